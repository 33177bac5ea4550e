//! Holds the fast board equal to shakmaty, on random games from usual, Chess960 and unreachable positions.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Chess, Color, Position, Role, Setup, Square};

use super::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

pub fn game_from(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(parse_fen(fen, true).unwrap());
    for text in moves.split_whitespace() {
        game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
    }
    game
}

/// Calls `visit` at each position of a random game.
pub fn random_game(seed: u64, plies: usize, mut visit: impl FnMut(&Game)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(match seed % 3 {
        0 => Chess::default(),
        1 => open_back_ranks(&mut rng),
        _ => scattered(&mut rng),
    });
    for _ in 0..plies {
        visit(&game);
        match game.position().legal_moves().choose(&mut rng) {
            Some(&legal) => game.play(legal),
            None => return,
        }
    }
}

/// Shuffled back ranks with gaps and few pawns, where every kind of castling and its hindrances come early.
fn open_back_ranks(rng: &mut ChaCha8Rng) -> Chess {
    loop {
        let mut rank = *b"rrkqb111";
        rank.shuffle(rng);
        let rank = str::from_utf8(&rank).unwrap();
        let fen = format!("{rank}/p2p2p1/8/1P2P3/2p4p/8/1P1P2P1/{} w KQkq - 0 1", rank.to_uppercase());
        if let Ok(position) = parse_fen(&fen, true) {
            return position;
        }
    }
}

fn scattered(rng: &mut ChaCha8Rng) -> Chess {
    loop {
        let mut squares = Square::ALL;
        squares.shuffle(rng);
        let mut setup = Setup { castling_rights: Bitboard::CORNERS, ..Setup::empty() };
        for (index, &square) in squares[..rng.random_range(3..=48)].iter().enumerate() {
            let lowest = usize::from(Bitboard::BACKRANKS.contains(square));
            let role = if index < 2 { Role::King } else { Role::ALL[rng.random_range(lowest..5)] };
            setup.board.set_piece_at(square, role.of(Color::from_white(index % 2 == 0)));
        }
        setup.ep_square = Some(Square::new(rng.random_range(40..48)));
        let fen = Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore());
        if let Ok(position) = parse_fen(&fen.to_string(), true) {
            return position;
        }
    }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<u16> {
    let mut bits: Vec<u16> = moves.into_iter().map(|legal| legal.0).collect();
    bits.sort_unstable();
    bits
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn moves_and_their_results_are_shakmatys(seed: u64) {
        random_game(seed, 100, |game| {
            let expected = game.position().legal_moves().into_iter().map(Move::from);
            assert_eq!(sorted(game.board().legal_moves()), sorted(expected), "{:?}", game.position());
            assert_eq!(game.board(), &Board::from(game.position()));
            assert_eq!(game.board().lacks_mating_material(), game.position().is_insufficient_material());
        });
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_plain_move_checks_if_and_only_if_it_does_so_directly_or_by_discovery(seed: u64) {
        random_game(seed, 120, |game| {
            let board = game.board();
            let is_plain = |legal: &shakmaty::Move| !(legal.is_castle() || legal.is_en_passant() || legal.is_promotion());
            for legal in game.position().legal_moves().into_iter().filter(is_plain).map(Move::from) {
                assert_eq!(board.checks_directly(legal) || board.discovers_check(legal), board.after(legal).in_check());
            }
        });
    }

    #[test]
    fn any_sixteen_bits_pass_as_a_move_only_if_legal(seed: u64) {
        random_game(seed, 30, |game| {
            let board = game.board();
            let accepted = (0..=u16::MAX).map(Move).filter(|&bits| board.is_generated(bits) && board.is_safe(bits));
            assert_eq!(sorted(accepted), sorted(board.legal_moves()), "{:?}", game.position());
        });
    }
}

#[test]
fn exchanges_count_x_rays_promotions_and_a_king_that_may_not_recapture() {
    for (fen, text, value) in [
        ("4k3/8/2p5/3p4/8/8/8/3QK3 w", "d1d5", -850),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
        ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "d2d7", 100),
        ("4k3/3p4/8/8/8/8/3R4/4K3 w", "d2d7", -400),
        ("1r2k3/P7/8/8/8/8/8/4K3 w", "a7a8q", -100),
    ] {
        let board = game_from(fen, "").board().clone();
        let candidate = game_from(fen, text).moves()[0].into();
        assert!(board.see_at_least(candidate, value), "{fen}");
        assert!(!board.see_at_least(candidate, value + 1), "{fen}");
    }
}

#[test]
fn the_most_mobile_material_is_accepted_only_while_its_moves_fit() {
    let twenty_queens = game_from("BQQQQKBk/Q5RB/Q4Q1B/Q6Q/Q6R/Q6Q/Q6Q/BQQQQQQB w", "");
    assert!(twenty_queens.position().legal_moves().len() > 255);
    assert_eq!(twenty_queens.board().legal_moves().len(), twenty_queens.position().legal_moves().len());
    for fen in ["KQQQQQQB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q5RB/BQQQQQBk w", "k7/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/K7 w"] {
        assert!(parse_fen(fen, false).unwrap_err().to_string().contains("queens and pawns"), "{fen}");
    }
}

#[test]
fn a_line_stops_at_the_third_repetition() {
    let start = "4k1n1/8/8/8/8/8/8/4K1N1 w";
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    let line: Vec<Move> = game_from(start, &shuffle.repeat(3)).moves().iter().map(|&played| played.into()).collect();
    assert_eq!(game_from(start, "").playable_length(&line), 8);
    assert_eq!(game_from(start, shuffle).playable_length(&line), 4);
    assert_eq!(game_from("4k1n1/8/8/8/8/8/8/4K1N1 w - - 98 70", "").playable_length(&line), 2);
}
