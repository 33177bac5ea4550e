//! Nothing is lost from the files, and what earlier releases stored opens whole.

use shakmaty::{ByColor, Outcome};

use super::*;
use crate::board::Draw;
use crate::session::archive::GameKey;

fn with_tutor(session: &mut Session) {
    session.act(Action::SetSwitches(Switches { has_tutor: true, ..Switches::default() }));
}

#[test]
fn only_a_game_that_has_nothing_but_ladyas_own_tags_gives_way_to_the_next() {
    let own_tag = "[Ladya \"player=white level=2 board=true game=1\"]";
    let position = "[FEN \"7k/8/8/8/8/8/R7/K7 w - - 0 1\"]";
    for study in [
        format!("[Event \"Study\"]\n{position}\n\n{{ Cut the king off. }} *\n"),
        format!("[Event \"Game with Ladya\"]\n{position}\n{own_tag}\n\n{{ Cut the king off. }} *\n"),
        format!("[Event \"Game with Ladya\"]\n{position}\n[Annotator \"Ann\"]\n{own_tag}\n\n*\n"),
    ] {
        let home = Home::with(&study);
        let mut board = home.open(Venue::Board);
        with_tutor(&mut board);
        board.begin(timed_game(60, 0));
        board.begin(usual_game());
        assert!(home.text().starts_with(&study) && home.games().len() == 2, "{}", home.text());
    }
}

#[test]
fn games_that_the_file_refuses_are_saved_once_it_takes_them_or_else_given_back() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.play("e4 e5");
    home.set_read_only(true);
    board.play("Nf3 Nc6");
    board.act(Action::Resign);
    board.begin(usual_game());
    board.play("d4");
    let printed = board.close().unwrap_err().to_string();
    assert!(["read-only", "2. Nf3 Nc6 0-1", "1. d4 *"].iter().all(|part| printed.contains(part)), "{printed}");

    home.set_read_only(false);
    board.close().unwrap();
    let movetexts = Vec::from_iter(home.games().iter().map(|game| game.movetext(0)));
    assert_eq!(movetexts, ["1. e4 e5 2. Nf3 Nc6 0-1\n", "1. d4 *\n"]);
}

#[test]
fn a_board_takes_up_the_moves_of_a_terminal_in_a_new_game_its_own_or_another_programs() {
    for games in ["", "[Event \"Club\"]\n\n1. a3 a6 *\n"] {
        let home = Home::with(games);
        let mut board = home.open(Venue::Board);
        let before = board.plies();
        home.open(Venue::Talk).play("e4 e5 Nf3 Nc6");
        assert_eq!(board.look(), [Event::TakenUp]);
        board.play("Bc4");
        assert_eq!(Vec::from_iter(home.games().iter().map(|game| game.main.plies.len())), [before + 5]);
    }
}

#[test]
fn an_action_that_was_chosen_before_another_process_moved_is_not_carried_out() {
    let home = Home::with("1. e4 e5 *");
    let mut board = home.open(Venue::Board);
    home.open(Venue::Talk).play("Nf3 Nc6");
    assert_eq!(board.apply(Action::Resign), [Event::TakenUp]);
    assert_eq!(home.games()[0].outcome, Outcome::Unknown);
}

#[test]
fn moves_that_could_not_be_saved_and_those_of_another_process_are_both_kept() {
    let home = Home::with("1. e4 e5 *");
    let mut board = home.open(Venue::Board);
    home.set_read_only(true);
    board.play("Nf3");
    home.set_read_only(false);
    home.open(Venue::Talk).play("Bc4");
    board.look();
    assert!(home.text().contains("2. Bc4") && home.text().contains("2. Nf3"), "{}", home.text());
}

#[test]
fn an_editor_that_saves_an_older_copy_keeps_its_note_and_loses_no_later_move_result_or_game() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.play("e4 e5");
    let in_editor = home.text().replace("e4", "e4 { Best by test. }");
    board.play("Nf3 Nc6");
    board.act(Action::Resign);
    board.begin(usual_game());
    board.play("d4");
    fs::write(&home.path, in_editor).unwrap();
    assert_eq!(board.look(), []);
    let movetexts = Vec::from_iter(home.games().iter().map(|game| game.movetext(0)));
    assert_eq!(movetexts, ["1. e4 { Best by test. } 1... e5 2. Nf3 Nc6 0-1\n", "1. d4 *\n"]);

    fs::remove_file(&home.path).unwrap();
    board.close().unwrap();
    assert_eq!(Vec::from_iter(home.games().iter().map(|game| game.movetext(0))), movetexts);
}

#[test]
fn a_take_back_keeps_ones_notes_and_makes_a_second_game_only_for_a_note_on_a_move_taken_back() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.play("e4 e5 Nf3 Nc6 Bc4 Bc5");
    fs::write(&home.path, home.text().replace("e4", "e4 { First. }").replace("Nf3", "Nf3 { Second. }")).unwrap();
    let mut movetexts_after_take_back = || {
        board.act(Action::TakeBack(1));
        Vec::from_iter(home.games().iter().map(|game| game.movetext(0)))
    };
    let with_both_notes = "1. e4 { First. } 1... e5 2. Nf3 { Second. } 2... Nc6 *\n";
    assert_eq!(movetexts_after_take_back(), [with_both_notes]);
    assert_eq!(movetexts_after_take_back(), [with_both_notes, "1. e4 { First. } 1... e5 *\n"]);
}

#[test]
fn the_tutor_holds_a_stalemate_which_ends_the_game_only_if_it_is_kept() {
    let home = Home::with("[FEN \"7k/8/8/8/8/8/8/K5Q1 w - - 0 1\"]\n\n*");
    let mut board = home.open(Venue::Board);
    with_tutor(&mut board);
    board.play("Qg6");
    assert_eq!(home.games()[0].outcome, Outcome::Unknown);
    let events = home.open(Venue::Board).act(Action::KeepMove);
    assert_eq!(events, [Event::MoveKept, Event::Ended(Ending::ByRule(Draw::Stalemate))]);
    assert_eq!(home.games()[0].outcome.as_str(), "1/2-1/2");
}

#[test]
fn a_game_that_was_left_resumes_with_its_clocks_however_far_back_it_lies() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.begin(timed_game(60, 0));
    board.play("e4 e5");
    board.act(seconds(20));
    board.begin(usual_game());
    let key = board.left_game().unwrap();
    assert_eq!(key, GameKey::of(&home.games()[0]));
    fs::write(&home.path, home.text() + &"\n[Event \"Club\"]\n\n1. d4 d5 1-0\n".repeat(5000)).unwrap();

    let mut board = home.open(Venue::Board);
    assert_eq!(board.resume(key).unwrap(), [Event::Resumed]);
    let resumed = home.open(Venue::Board);
    assert_eq!((resumed.plies(), resumed.state().clock.as_ref().unwrap().left.white.as_secs()), (2, 40));
    assert_eq!(home.text().matches("1. e4").count(), 1);
    board.act(Action::Resign);
    assert!(board.resume(key).is_err());
}

#[test]
fn a_held_move_is_still_held_after_a_restart_and_in_a_terminal() {
    let home = Home::with("1. e4 e5 *");
    let mut board = home.open(Venue::Board);
    with_tutor(&mut board);
    board.play("Ba6");
    for venue in [Venue::Board, Venue::Talk] {
        let session = home.open(venue);
        assert!(session.table().warning.is_some() && !session.state().awaits_reply());
    }
    board.act(Action::KeepMove);
    assert!(home.open(Venue::Board).state().awaits_reply());
}

#[test]
fn what_release_83ca50c_kept_in_the_last_game_moves_into_the_players_record() {
    let stored = include_str!("../../../tests/cases/stored-83ca50c/games.pgn");
    let stored = stored.replace("quiz=0", "quiz=4").replace("best=0", "best=9 brief=true confirm=true blindfold=true");
    let home = Home::with(&stored);
    let mut board = home.open(Venue::Board);
    board.look();
    assert_eq!(home.text(), stored);
    let left = ByColor { white: 303_996, black: 298_386 }.map(Duration::from_millis);
    assert_eq!((board.plies(), board.state().clock.as_ref().unwrap().left), (4, left));

    board.begin(Setup { opponent: Some(Player::default().opponent), ..usual_game() });
    let later = home.open(Venue::Board);
    let switches = Switches {
        quiz_every: 4,
        wants_brevity: true,
        confirms_moves: true,
        has_tutor: true,
        is_blindfold: true,
        is_muted: false,
    };
    assert_eq!(later.state().player, Player { switches, best_streak: 9, ..Player::default() });
    assert_eq!(later.followed_rating(), Some(Rating::clamped(760)));
    assert!(home.text().starts_with(&stored));
}

#[test]
fn the_first_version_of_the_players_record_opens_whole() {
    let home = Home::with("[Ladya \"player=white rating=1037 follow=true game=1\"]\n\n1. d4 d5 *\n");
    fs::write(home.path.with_extension("player.json"), include_str!("../../../tests/cases/player-1.json")).unwrap();
    let mut board = home.open(Venue::Board);
    let Player { switches, best_streak, opponent, .. } = board.state().player;
    assert_eq!((switches.quiz_every, switches.is_muted, best_streak, opponent.number()), (3, true, 12, 1037));
    board.act(Action::TakeBack(1));
    assert_eq!(board.followed_rating(), Some(Rating::clamped(1000)));
}

#[test]
fn a_record_that_cannot_be_read_is_named_and_left_alone() {
    let home = Home::with("");
    let path = home.path.with_extension("player.json");
    for (content, cause) in [("{\"version\": 2}", "version 2"), ("{\"version\": 1, \"swi", "damaged")] {
        fs::write(&path, content).unwrap();
        let error = format!("{:#}", Session::open(home.launch(Venue::Talk)).err().unwrap());
        assert!(error.contains("games.player.json") && error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}
