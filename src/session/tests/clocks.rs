//! Time is neither given back nor made up.

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Position};

use super::*;
use crate::board::tests::game_from;

fn left(session: &Session) -> ByColor<u64> {
    session.state().clock.as_ref().unwrap().left.map(|left| left.as_secs())
}

#[test]
fn take_backs_earn_no_increments() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.begin(timed_game(60, 30));
    for _ in 0..5 {
        board.play("e4 e5");
        board.act(Action::TakeBack(1));
    }
    assert_eq!(left(&board), ByColor { white: 60, black: 60 });
}

#[test]
fn after_a_restart_time_stays_spent_and_a_take_back_finds_the_earlier_clocks() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.begin(timed_game(60, 2));
    board.play("e4 e5");
    board.act(seconds(10));
    board.play("Nf3 Nc6");
    board.act(seconds(30));

    let mut board = home.open(Venue::Board);
    assert_eq!(left(&board), ByColor { white: 24, black: 62 });
    board.act(Action::TakeBack(1));
    assert_eq!(left(&board), ByColor { white: 62, black: 61 });
}

#[test]
fn a_fallen_flag_is_saved_and_no_undoing_lifts_it() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.begin(timed_game(60, 0));
    board.play("e4 e5");
    assert_eq!(board.act(seconds(60)), [Event::Ended(Ending::Time { winner: Some(Color::Black) })]);
    for undoing in [Action::TakeBack(1), Action::Undo { keeps_settings: false }] {
        assert_eq!(board.act(undoing), [Event::FlagStands]);
    }
    assert!(home.text().contains("time forfeit") && home.text().ends_with("0-1\n"), "{}", home.text());
}

#[test]
fn a_talk_leaves_the_clocks_standing() {
    let home = Home::with("");
    home.open(Venue::Board).begin(timed_game(60, 5));
    let mut talk = home.open(Venue::Talk);
    talk.play("e4 e5");
    talk.act(seconds(100));
    assert_eq!(left(&talk), ByColor { white: 60, black: 60 });
}

#[test]
fn a_flag_in_a_dead_position_is_a_draw() {
    for row in include_str!("../../../tests/cases/flags.tsv").lines().skip(1) {
        let [fen, own_move, result, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game = game_from(fen, "");
        let own_move = own_move.parse::<UciMove>().unwrap().to_move(game.position()).unwrap();
        let chosen = game.after(own_move).position().legal_moves()[0];
        let home = Home::with("");
        let mut board = home.open(Venue::Board);
        board.begin(Setup { color: game.position().turn(), game, ..timed_game(2, 0) });
        board.act(Action::Move(own_move));
        board.act(Action::Reply(Reply { chosen, score: 0, time_taken: Duration::ZERO }));
        board.act(seconds(2));
        assert_eq!(home.games()[0].outcome.as_str(), result, "{fen}");
    }
}
