//! Packing and unpacking, and the states that releases wrote.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use shakmaty::Move;

use super::*;
use crate::blindfold::fuzz::converse;
use crate::blindfold::{Message, Pending, Request, Topic};
use crate::board::tests::seeded;
use crate::session::record::record;

fn new_state() -> State {
    State::new(Player::default(), Game::default())
}

fn table_of(state: State) -> Table {
    Table::new(state, Venue::Talk)
}

fn pack_alone(state: &State) -> String {
    pack(&table_of(state.clone()), &Talk::default())
}

fn unpack_alone(text: &str) -> State {
    unpack(text).unwrap().0.state
}

/// Plays a random move that neither checks nor ends the game. Captures and pawn moves are saved until the fifty-move
/// rule is near.
fn prolong(state: &mut State, rng: &mut ChaCha8Rng) -> Move {
    let mut moves = state.game.position().legal_moves();
    moves.shuffle(rng);
    let must_zero = state.game.position().halfmoves() > 80;
    moves.sort_by_key(|legal| legal.is_zeroing() != must_zero);
    let goes_on = |&legal: &Move| {
        let mut next = state.clone();
        next.game.play(legal);
        next.ending().is_none() && !next.game.board().in_check()
    };
    let legal = moves.into_iter().find(goes_on).unwrap();
    state.game.play(legal);
    legal
}

#[test]
fn a_game_of_any_length_fits_and_goes_on_and_600_plies_stay_whole() {
    let mut whole = new_state();
    let mut travelled = whole.clone();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for ply in 1..=1200 {
        travelled.game.play(prolong(&mut whole, &mut rng));
        let text = pack_alone(&travelled);
        assert!(text.len() <= 960);
        travelled = unpack_alone(&text);
        let kept = travelled.game.moves().len();
        assert!(if ply <= 600 { kept == ply } else { kept > 500 });
        assert_eq!(travelled.game.repeatable_keys(), whole.game.repeatable_keys());
        assert_eq!(travelled.game.position().fullmoves(), whole.game.position().fullmoves());
        assert_eq!(travelled.losses_after(kept), whole.losses_after(ply));
    }
}

#[test]
fn state_of_version_1_opens() {
    let (table, talk) = unpack("AQMFsAQBAAAAAAAAAAAAAAAAAAAAAAEBDRIVP4bKmw").unwrap();
    let state = table.state;
    let switches = Switches { quiz_every: 5, ..Switches::default() };
    let opponent = Opponent::Rated(Rating::clamped(1200));
    assert_eq!(state.player, Player { color: Color::Black, opponent, switches, ..Player::default() });
    assert_eq!(record(&state).movetext(0), "1. e4 Nf6 2. d3 *\n");
    assert_eq!((state.streak, talk.pending), (1, Pending::Order(Request::new(Topic::Resign))));
}

#[test]
fn the_games_that_the_first_release_stored_open() {
    let board = |state| unpack_alone(state).game.position().board().to_string();
    let first = "AQAAAgADAAAAAAAAAAAAAAAAAAAAAAANBQ0GBhJKEH0C";
    assert_eq!(board(first), "rn1qkbnr/pp2pppp/2pp4/5b2/2B1P3/5N2/PPPP1PPP/RNBQK2R");
    let second = "AQMA0gQBAAAAAAAAAAAAAAAAAAAAAAANCQ06lHb7";
    assert_eq!(board(second), "rnbqkbnr/pppp1ppp/4p3/8/4P3/5N2/PPPP1PPP/RNBQKB1R");
}

/// Each reply must be the one that a table which was never packed would give.
#[test]
fn the_context_of_a_talk_travels_with_the_game() {
    let lines = "е4 | нет, дэ четыре | где мои кони | а твои | повтори | я запутался | дальше | дальше | \
        что если конь эф три | а цэ три | давай | нет | да | короче | что на диагонали а1 аш8 | повтори | \
        новая игра за чёрных | нет | поменяемся цветами | отмена | а3 | подожди, аш три | да | какой был \
        первый ход | а второй | конь на | эф три | отмени | верни как было | уровень 1 | отмени | \
        отмени два хода | новая игра | е4 | отмени | отмени | верни как было | переспрашивай ходы | д4 | да";
    let mut kept = (table_of(new_state()), Talk::default());
    let mut travelled = kept.clone();
    for line in lines.split(" | ") {
        let reply = converse(&mut kept.0, &mut kept.1, line);
        assert!(!matches!(reply[0], Message::NotUnderstood | Message::NameAMove), "{line}");
        assert_eq!(format!("{:?}", converse(&mut travelled.0, &mut travelled.1, line)), format!("{reply:?}"), "{line}");
        travelled = unpack(&pack(&travelled.0, &travelled.1)).unwrap();
    }
    assert_eq!(travelled.0.state.game.moves(), kept.0.state.game.moves());
}

#[test]
fn a_long_game_that_was_left_fits_beside_the_new_one_and_comes_back() {
    let mut long = new_state();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..800).for_each(|_| _ = prolong(&mut long, &mut rng));
    let mut table = table_of(long.clone());
    let mut talk = Talk::default();
    converse(&mut table, &mut talk, "новая игра за чёрных");
    let text = pack(&table, &talk);
    (table, talk) = unpack(&text).unwrap();
    assert!(text.len() <= 960 && table.state.game.moves().len() == 1);
    converse(&mut table, &mut talk, "нет");
    assert!(table.state.game.moves().len() > 500 && table.state.game.position() == long.game.position());
}

#[test]
fn castling_rights_of_chess960_survive() {
    let start = parse_fen("r4k1r/8/8/8/8/8/8/RR2K2R w BHah -", false).unwrap();
    let state = unpack_alone(&pack_alone(&State::new(Player::default(), Game::new(start.clone()))));
    assert_eq!((state.game.start().castles().castling_rights().count(), state.game.start()), (4, &start));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn forged_state_with_a_good_checksum_is_refused_or_packs_again(
        head in proptest::collection::vec(any::<u8>(), 20), question in proptest::collection::vec(0..7u8, 0..3), moves in proptest::collection::vec(0..24u8, 0..12)
    ) {
        let body = [&[VERSION][..], &head, &[0, question.len() as u8], &question, &[0; 4], &moves].concat();
        crate::alice::fuzz::state(&body);
        if let Some((table, talk)) = decode(&body) {
            let text = pack(&table, &talk);
            prop_assert_eq!(unpack(&text).map(|again| again.0.state.game.moves().len()), Some(moves.len()));
            prop_assert!(unpack(&text[..text.len() - 2]).is_none());
        }
    }
}
