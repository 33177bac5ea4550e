//! A board and a terminal on one file, with random actions and restarts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::discriminant;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use shakmaty::{Move, Outcome, Position};

use super::*;
use crate::pgn::OWN_TAG;
use crate::session::archive::own_tag::number;
use crate::session::archive::{GameKey, player_in, record_with_own_tag};
use crate::session::clock::GameClock;
use crate::skill::{Dice, Level, Style};

const SEEDS: u64 = 12;
const STEPS: usize = 250;
const VENUES: [Venue; 2] = [Venue::Board, Venue::Talk];

/// All that a take-back must restore.
#[derive(PartialEq, Debug)]
struct Turn {
    clock: Option<GameClock>,
    followed: Option<Rating>,
    is_held: bool,
    ending: Option<Ending>,
}

impl Turn {
    fn of(session: &Session) -> Self {
        let State { clock, is_held, .. } = session.state().clone();
        Self { clock, followed: session.followed_rating(), is_held, ending: session.state().ending() }
    }
}

fn random_action(state: &State, rng: &mut ChaCha8Rng) -> Action {
    let color = Color::from_white(rng.random());
    let level = Opponent::Level(Level::clamped(rng.random_range(1..=20)));
    let mut moves = state.game.position().legal_moves();
    // A mate is always taken, so that some games end by one.
    if let Some(&mate) = moves.iter().find(|&&legal| state.game.after(legal).position().is_checkmate()) {
        moves = [mate].into_iter().collect();
    }
    let time_taken = Duration::from_millis(rng.random_range(0..5000));
    match (rng.random_range(0..100), moves.choose(rng).copied()) {
        (0..55, Some(legal)) if state.is_players_turn() => Action::Move(legal),
        (0..55, Some(chosen)) if state.awaits_reply() => Action::Reply(Reply { chosen, score: 0, time_taken }),
        (0..55, _) if state.is_held => Action::KeepMove,
        (55..65, _) => Action::Elapse(time_taken * 4),
        (65..76, _) => Action::TakeBack(rng.random_range(1..3)),
        (76..80, _) => Action::Undo { keeps_settings: rng.random() },
        (80..84, _) => Action::Redo,
        (84..87, _) => Action::Resign,
        (87..89, _) => Action::OfferDraw { ladyas_lead: rng.random_range(-400..0) },
        (89..91, _) => Action::PlayAs(color),
        (91, _) => Action::SetOpponent(level),
        (92..94, _) => Action::SetSwitches(Switches { has_tutor: rng.random_ratio(1, 4), ..Switches::default() }),
        (94, _) => Action::EndStreak,
        (95, _) => Action::SetFace(Face { style: Style::CHARACTERS[rng.random_range(0..5)], ..Face::default() }),
        _ => {
            let mut setup = if rng.random() { timed_game(40, 3) } else { usual_game() };
            if rng.random_ratio(1, 4) {
                let mut dice = Dice::new(rng.random_range(1..1000), 0, &Game::default());
                setup.game = Game::new(Drill::TwoRooks.position(color, &mut dice));
                setup.drill = Some(Drill::TwoRooks);
            } else if rng.random_ratio(1, 3) {
                setup.game = crate::opening_names::find("Italian").unwrap().game();
                setup.exercise = Some(Exercise::opening(&setup.game));
            }
            Action::NewGame(Setup { color, opponent: rng.random_ratio(1, 4).then_some(level), ..setup }.into())
        }
    }
}

/// Ladya's games in the file, by number. The games of `prelude` must stand before them, untouched.
fn own_games(home: &Home, prelude: &str) -> BTreeMap<u32, Record> {
    let text = home.text();
    let games =
        Vec::from_iter(sources(text.strip_prefix(prelude).unwrap().as_bytes()).map(|game| game.read().unwrap()));
    let count = games.len();
    let numbered = BTreeMap::from_iter(games.into_iter().map(|game| (number(&game.tags, "game"), game)));
    assert_eq!(numbered.len(), count, "two games have one number: {text}");
    numbered
}

/// All that the file says of a game, but for its number and its count of saves.
fn content(game: &Record) -> (String, Vec<String>) {
    let words = game
        .tags
        .get(OWN_TAG)
        .unwrap()
        .split(' ')
        .filter(|word| !word.starts_with("game=") && !word.starts_with("saves="));
    (format!("{} {}", crate::board::to_fen(&game.start), game.movetext(0)), words.map(str::to_owned).collect())
}

fn is_worth_keeping(game: &Record) -> bool {
    let set_plies = number(&game.tags, "opening");
    let waits = player_in(&game.tags).unwrap().color != game.position_after(set_plies).turn();
    let first_own_ply = set_plies + usize::from(waits);
    game.main.plies.len() > first_own_ply || game.outcome != Outcome::Unknown
}

/// One game at most may have lost moves or a result, and only by undoing.
fn assert_nothing_lost(before: &BTreeMap<u32, Record>, after: &BTreeMap<u32, Record>, events: &[Event]) {
    let undoes =
        |event: &Event| matches!(event, Event::TakenBack(_) | Event::Undone(_) | Event::Redone(_) | Event::Resumed);
    let kept = Vec::from_iter(before.iter().filter(|(_, game)| is_worth_keeping(game)));
    assert!(kept.iter().all(|(number, _)| after.contains_key(number)), "a game is gone");
    let has_lost = |(number, old): &&(&u32, &Record)| {
        !after[number].continues(old) || old.outcome != Outcome::Unknown && after[number].outcome != old.outcome
    };
    assert!(
        kept.iter().filter(has_lost).count() <= usize::from(events.iter().any(undoes)),
        "moves or a result are gone"
    );
}

fn walk(seed: u64, seen: &mut HashSet<std::mem::Discriminant<Event>>) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // Covers the other ways to save: a long file is edited at its end, and a hard-linked one in place.
    let prelude = "[Event \"Club\"]\n\n1. d4 d5 1-0\n\n".repeat(if seed % 3 == 1 { 3000 } else { 0 });
    let home = Home::with(&prelude);
    if seed % 3 == 2 {
        fs::hard_link(&home.path, home.path.with_extension("link")).unwrap();
    }
    let mut sessions = VENUES.map(|venue| home.open(venue));
    let mut active = 0;
    let mut turns: HashMap<Vec<Move>, Turn> = HashMap::new();
    let mut take_backs = 0;
    for step in 0..STEPS {
        active ^= usize::from(rng.random_ratio(1, 8));
        if rng.random_ratio(1, 15) {
            sessions[active] = home.open(VENUES[active]);
        }
        let session = &mut sessions[active];
        let unseen = own_games(&home, &prelude);
        let mut events = session.look();
        let before = own_games(&home, &prelude);
        assert_nothing_lost(&unseen, &before, &[]);
        let turn_now = turns.get(session.state().game.moves());
        let key_before = session.store.as_ref().unwrap().key_of(session.state());
        let is_last = key_before.is_some() && key_before == home.games().last().map(GameKey::of);
        if !is_last || turn_now.is_some_and(|turn| turn.followed != session.followed_rating()) {
            turns.clear();
        }
        let unfinished = Vec::from_iter(before.values().filter(|game| game.outcome == Outcome::Unknown));
        match unfinished.choose(&mut rng).filter(|_| rng.random_ratio(1, 25)) {
            Some(game) => events.extend(session.resume(GameKey::of(game)).unwrap_or_default()),
            None => events.extend(session.act(random_action(session.state(), &mut rng))),
        }
        eprintln!("seed {seed}, step {step}, {:?}: {events:?}", VENUES[active]);
        assert!(session.is_saved());
        seen.extend(events.iter().map(discriminant));

        let after = own_games(&home, &prelude);
        assert_nothing_lost(&before, &after, &events);
        // A game is written a second time only if the other session has taken it back to its start and left it.
        let was_removed = key_before.is_some_and(|key| before.values().all(|game| GameKey::of(game) != key));
        let is_back = events.iter().any(|event| matches!(event, Event::Undone(_) | Event::Redone(_)));
        let mut added = after.iter().filter(|(number, _)| !before.contains_key(number));
        let is_new = |game: &Record| game.main.plies.len() <= number::<usize>(&game.tags, "opening") + 1;
        assert!(was_removed || is_back || added.all(|(_, game)| is_new(game)), "a game has been split");
        let state = session.state();
        let shown = record_with_own_tag(state);
        let is_in_file = after.values().any(|game| content(game) == content(&shown));
        assert!(is_in_file || !is_worth_keeping(&shown), "{shown}is not in\n{}", &home.text()[prelude.len()..]);

        let moves = state.game.moves().to_vec();
        match events.last() {
            Some(Event::TakenBack(_)) if turns.contains_key(&moves) => {
                assert_eq!(Turn::of(session), turns[&moves]);
                take_backs += 1;
            }
            Some(Event::LadyaMoved(_)) => drop(turns.insert(moves, Turn::of(session))),
            Some(Event::Began { .. }) if is_in_file => turns = HashMap::from([(moves, Turn::of(session))]),
            Some(
                Event::Began { .. } | Event::Resumed | Event::Undone(_) | Event::Redone(_) | Event::SidesChanged { .. },
            ) => turns.clear(),
            _ => {}
        }
    }
    take_backs
}

#[test]
fn nothing_is_lost_a_take_back_restores_all_and_the_file_has_the_game_that_is_shown() {
    let mut seen = HashSet::new();
    let take_backs: usize = (0..SEEDS).map(|seed| walk(seed, &mut seen)).sum();
    assert!(take_backs > 50, "only {take_backs} take-backs were compared");
    for event in [Event::TakenUp, Event::Resumed, Event::MoveHeld, Event::Ended(Ending::Agreement)] {
        assert!(seen.contains(&discriminant(&event)), "{event:?} never happened");
    }
}
