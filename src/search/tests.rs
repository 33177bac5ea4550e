//! The search as a whole.

use proptest::prelude::*;

use super::*;
use crate::board::Game;
use crate::board::tests::{game_from, random_game, seeded};

fn search(searcher: &mut Searcher, game: &Game, limits: &Limits) -> Report {
    searcher.search(&Request::plain(game, limits, &Signals::starting_now()), &mut |_| {})
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn lines_are_legal_and_node_limits_hold_in_any_position(seed: u64) {
        let mut searcher = Searcher::new(64).unwrap();
        random_game(seed, 25, |game| {
            let report = search(&mut searcher, game, &nodes(1500));
            assert!(report.nodes <= 1500);
            assert_eq!(report.best_move().is_none(), game.board().legal_moves().is_empty());
            let mut end = game.clone();
            for &played in &report.lines[0].moves {
                end.play(end.checked(played).expect("an illegal move in the line"));
            }
            assert!(score::plies_to_mate(report.lines[0].score).is_none() || end.board().is_checkmate());
        });
    }
}

#[test]
fn a_smothered_mate_is_found_at_its_true_length() {
    for fen in ["r6k/6pp/8/6N1/2Q5/8/8/6K1 w", "4r2k/6pp/8/3Q2N1/8/8/7P/6K1 w"] {
        let report = search(&mut Searcher::new(1024).unwrap(), &game_from(fen, ""), &nodes(20_000));
        assert_eq!(score::moves_to_mate(report.lines[0].score), Some(4), "{fen}");
    }
}

#[test]
fn a_cornered_king_is_mated_by_quiet_moves_and_sacrifices() {
    for fen in ["2b5/1p1p1B2/1p1p4/1PpP1p2/3PkP2/4B3/4K3/8 w", "1K3b2/p1B1p1p1/2k1P1P1/P1p3R1/2P5/8/5P2/8 w"] {
        let report = search(&mut Searcher::new(1024).unwrap(), &game_from(fen, ""), &nodes(150_000));
        assert!(score::moves_to_mate(report.lines[0].score).is_some_and(|moves| moves > 0), "{fen}");
    }
}

#[test]
fn a_bare_king_is_mated_by_a_queen_a_rook_and_two_bishops() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w", "8/8/8/4k3/8/8/8/KBB5 w"] {
        let mut game = game_from(fen, "");
        let mut searcher = Searcher::new(1024).unwrap();
        while let Some(best) = search(&mut searcher, &game, &nodes(20_000)).best_move() {
            game.play(game.checked(best).unwrap());
            assert!(game.moves().len() < 100, "{fen}");
        }
        assert!(game.board().is_checkmate(), "{fen}");
    }
}

#[test]
fn a_stalemate_at_the_horizon_is_no_win() {
    let one_ply = Limits { depth: Some(1), ..Limits::default() };
    for fen in ["8/1K5Q/8/8/8/8/8/k7 w", "8/8/5K2/6Bk/8/8/3N4/8 w", "7k/5K2/8/7p/7P/8/8/1Q6 w"] {
        let game = game_from(fen, "");
        let after = game.board().after(search(&mut Searcher::new(64).unwrap(), &game, &one_ply).best_move().unwrap());
        assert!(after.in_check() || !after.legal_moves().is_empty(), "{fen}");
    }
}

#[test]
fn an_empty_clock_still_pays_for_a_few_hundred_nodes() {
    let zero = std::time::Duration::ZERO;
    let clock = Some(Clock { remaining: zero, increment: zero, moves_to_go: None });
    let report = search(&mut Searcher::new(64).unwrap(), &Game::default(), &Limits { clock, ..Limits::default() });
    assert!((500..1100).contains(&report.nodes), "{}", report.nodes);
}

#[test]
fn a_queen_wins_a_rook_from_the_middle_of_the_board() {
    let mut game = game_from("8/8/2r5/4k3/8/8/8/3QK3 w", "");
    let mut searcher = Searcher::new(4096).unwrap();
    while game.board().occupied().count() == 4
        && let Some(best) = search(&mut searcher, &game, &nodes(30_000)).best_move()
    {
        game.play(game.checked(best).unwrap());
        assert!(!game.is_drawn());
    }
    assert!(game.board().role(shakmaty::Role::Queen).any());
}

#[test]
fn a_pawn_that_queens_and_is_taken_at_the_horizon_wins_nothing() {
    for fen in ["7k/8/8/7P/8/3B4/8/4K3 w", "7k/8/7P/7P/8/3B4/8/4K3 w"] {
        let report = search(&mut Searcher::new(1024).unwrap(), &game_from(fen, ""), &nodes(100_000));
        assert!(report.lines[0].score.abs() < 80, "{fen}: {}", report.lines[0].score);
    }
}
