//! What each level plays.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

use crate::support::{best_moves, code_paths, ladya, replies, run, text};

const DRAWS_PER_MOVE: usize = 25;

fn is_over_after(fen: &str, played: &str) -> bool {
    let mut position: Chess = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
    position.play_unchecked(played.parse::<UciMove>().unwrap().to_move(&position).unwrap());
    position.is_game_over() || position.halfmoves() >= 100
}

/// Checks that exactly the moves in a column of levels.tsv are played, and about equally often.
fn check_choices(level: u8, column: usize, rows: usize) {
    let mut chi_square = 0.0;
    let mut freedom = 0.0;
    for row in include_str!("../cases/levels.tsv").lines().skip(1).take(rows) {
        let fields: Vec<&str> = row.split('\t').collect();
        let right: BTreeSet<&str> = fields[column].split(' ').collect();
        let draws: String = (1..=DRAWS_PER_MOVE * right.len())
            .map(|seed| format!("setoption name Seed value {seed}\ngo depth 9\n"))
            .collect();
        let session = replies(format!("setoption name Skill Level value {level}\nposition fen {}\n{draws}", fields[0]));
        let mut seen = BTreeMap::new();
        best_moves(&session).into_iter().for_each(|played| *seen.entry(played).or_insert(0.0) += 1.0);
        assert_eq!(seen.keys().copied().collect::<BTreeSet<_>>(), right, "{}", fields[0]);
        if level == 2 {
            let score = format!(" score cp {} ", 10 * fields[1].parse::<i32>().unwrap());
            let ends_game = [" score cp 0 ", " score mate 1 "].iter().any(|score| session[1].contains(score))
                && is_over_after(fields[0], best_moves(&session)[0]);
            assert!(session[1].contains(&score) || ends_game, "{}: {}", fields[0], session[1]);
        }
        let expected = DRAWS_PER_MOVE as f64;
        chi_square += seen.values().map(|count: &f64| (count - expected).powi(2) / expected).sum::<f64>();
        freedom += (right.len() - 1) as f64;
    }
    assert!(chi_square < freedom + 5.0 * (2.0 * freedom).sqrt(), "uneven: {chi_square} on {freedom}");
}

#[test]
fn level_1_chooses_evenly_among_all_moves() {
    check_choices(1, 3, 60);
}

#[test]
fn level_2_chooses_evenly_among_the_moves_that_leave_most_material() {
    check_choices(2, 2, 500);
}

/// The opening of a game that the level plays against itself, each move in a new session.
fn seeded_game(level: u8, plies: usize, options: &str) -> String {
    (0..plies).fold(String::new(), |moves, _| {
        let setup = format!("setoption name Skill Level value {level}\nsetoption name Seed value 2026\n{options}");
        let session = replies(format!("{setup}\nposition startpos moves {moves}\ngo"));
        format!("{moves} {}", best_moves(&session)[0]).trim().to_owned()
    })
}

#[test]
fn seeded_games_are_the_recorded_ones_on_every_code_path() {
    for row in include_str!("../cases/seeded_games.tsv").lines() {
        let (level, game) = row.split_once('\t').unwrap();
        let moves: Vec<&str> = game.split(' ').collect();
        let script: String =
            (0..moves.len()).map(|ply| format!("position startpos moves {}\ngo\n", moves[..ply].join(" "))).collect();
        for path in code_paths() {
            let output = run(ladya(&["--seed=2026", "--skill", level]).env("LADYA_CODE_PATH", &path), &script);
            let session: Vec<String> = text(&output.stdout).lines().map(str::to_owned).collect();
            assert_eq!(best_moves(&session).join(" "), game, "level {level} on {path}");
        }
    }
}

#[test]
fn threads_hash_and_lines_do_not_change_a_limited_level() {
    let options = "setoption name Threads value 3\nsetoption name Hash value 1\nsetoption name MultiPV value 4";
    assert_eq!(seeded_game(12, 16, options), seeded_game(12, 16, ""));
}

#[test]
fn without_a_seed_every_go_is_freshly_random() {
    let script = format!("setoption name Skill Level value 1\n{}", "go\n".repeat(40));
    let first = replies(script.as_str());
    let second = replies(script);
    assert_ne!(best_moves(&first), best_moves(&second));
    assert!(best_moves(&first).iter().collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn a_level_is_its_rating_and_neither_pace_nor_stop_nor_the_clock_changes_its_move() {
    for seed in 1..=8 {
        let choice = |commands: &str| {
            best_moves(&replies(format!("setoption name Seed value {seed}\n{commands}")))[0].to_owned()
        };
        let level = "setoption name Skill Level value 17";
        let position = "position startpos moves e2e4 c7c5 g1f3 h7h6";
        let plain = choice(&format!("{level}\n{position}\ngo"));
        let by_rating = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 2500";
        assert_eq!(choice(&format!("{by_rating}\n{position}\ngo wtime 9000000 btime 9000000")), plain);
        assert_eq!(choice(&format!("{level}\nsetoption name Human Pace value true\n{position}\ngo\nstop")), plain);
    }
}

#[test]
fn the_top_level_drives_a_bare_king_out_of_the_wrong_corner_and_mates_with_bishop_and_knight() {
    let fen = "k7/2K5/8/8/8/B7/8/1N6 w - - 0 1";
    let mut moves = String::new();
    let mates = (0..100).any(|ply| {
        let (level, limit) = if ply % 2 == 0 { (19, "") } else { (20, "nodes 3000") };
        let setup = format!("setoption name Skill Level value {level}\nsetoption name Seed value 1");
        let session = replies(format!("{setup}\nposition fen {fen} moves{moves}\ngo {limit}"));
        moves = format!("{moves} {}", best_moves(&session)[0]);
        session.iter().any(|line| line.contains(" score mate 1 "))
    });
    assert!(mates, "{moves}");
}

/// How often in 40 seeds the level plays the move.
fn times_played(level: u8, position: &str, wanted: &str) -> usize {
    let draws: String = (1..=40).map(|seed| format!("setoption name Seed value {seed}\ngo\n")).collect();
    let session = replies(format!("setoption name Skill Level value {level}\nposition {position}\n{draws}"));
    best_moves(&session).into_iter().filter(|&played| played == wanted).count()
}

#[test]
fn a_level_that_knows_the_ending_does_not_put_off_a_mate_for_ever() {
    assert!(times_played(9, "fen 3k4/P6R/8/8/7P/4K3/7P/8 w - - 1 42", "a7a8q") >= 12);
    assert!(times_played(17, "fen 8/8/8/8/p1N5/8/2Q4K/k7 w - - 0 89", "c2b2") >= 12);
}

#[test]
fn a_check_on_a_bare_king_is_not_taken_for_a_mate() {
    let fen = "rn5r/3k2pp/5p2/2p5/2b5/5q2/p2K3b/8 b - - 1 38";
    let draws: String = (1..=20).map(|seed| format!("setoption name Seed value {seed}\ngo\n")).collect();
    for level in [4, 19] {
        let session = replies(format!("setoption name Skill Level value {level}\nposition fen {fen}\n{draws}"));
        for line in session.iter().filter(|line| line.contains(" score mate 1 ")) {
            assert!(is_over_after(fen, line.rsplit(' ').next().unwrap()), "{line}");
        }
        assert_eq!(best_moves(&session).len(), 20);
    }
}
