//! What moves the followed rating, and what does not.

use super::*;
use crate::board::tests::game_from;
use crate::skill::Level;

const QUEEN_ODDS: &str = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn learnt(session: &Session) -> i32 {
    session.followed_rating().unwrap().number()
}

#[test]
fn a_lost_game_lowers_it_however_well_it_began() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    for _ in 0..3 {
        let before = learnt(&board);
        board.play("d4 Nf6 c4 e6 Nc3 Bb4");
        assert!(learnt(&board) > before, "these are the moves of stronger players");
        board = home.open(Venue::Board);
        let last_met = format!("Ladya rated {}", learnt(&board));
        board.act(Action::Resign);
        assert!(learnt(&board) < before, "{} after {before}", learnt(&board));
        assert_eq!(home.games().last().unwrap().tags.get("Black"), Some(last_met.as_str()));
        board.begin(usual_game());
    }
}

#[test]
fn a_result_that_is_taken_back_does_not_count_and_one_that_is_restored_counts_once() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    for _ in 0..3 {
        board.play("e4 e5");
        board.act(Action::Resign);
        let after_loss = learnt(&board);
        board.act(Action::TakeBack(1));
        assert_eq!(learnt(&board), 1000);
        board.act(Action::Redo);
        assert_eq!(learnt(&board), after_loss);
        board.begin(usual_game());
        board.act(Action::Undo { keeps_settings: true });
        board.act(Action::TakeBack(1));
        assert_eq!(board.state().player.opponent.number(), 1000);
    }
}

#[test]
fn a_fixed_strength_leaves_what_was_learnt_alone() {
    let home = Home::with("");
    let mut board = home.open(Venue::Board);
    board.play("h4 e5");
    let before = learnt(&board);
    let opponent = Some(Opponent::Rated(Rating::clamped(2500)));
    Session::open(Launch { opponent, ..home.launch(Venue::Talk) }).unwrap().play("Rh3 d5");
    board.begin(usual_game());
    assert_eq!(board.state().player.opponent.number() as i32, before);

    board.act(Action::SetOpponent(Opponent::Level(Level::clamped(2))));
    board.play("e4 e5");
    board.act(Action::Resign);
    assert_eq!(learnt(&home.open(Venue::Board)), before);
}

#[test]
fn a_game_at_odds_counts_in_no_front_end() {
    for venue in [Venue::Board, Venue::Talk] {
        let home = Home::with("");
        let start = Some(game_from(QUEEN_ODDS, "").position().clone());
        let mut session = Session::open(Launch { follows: true, start, ..home.launch(venue) }).unwrap();
        let before = learnt(&session);
        session.play("h4 e5");
        session.act(Action::Resign);
        assert_eq!(learnt(&session), before);
    }
}
