//! What the levels say of their moves: lines, scores and `policy`.

use std::collections::BTreeSet;

use crate::support::{best_moves, replies};

const LEVELS: [u8; 6] = [1, 2, 3, 10, 19, 20];
const ITALIAN: &str = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5";
const MOVES_IN_THE_ITALIAN: usize = 33;

fn at_level(level: u8, script: &str) -> Vec<String> {
    replies(format!("setoption name Seed value 7\nsetoption name Skill Level value {level}\n{script}"))
}

pub fn word_after<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

/// The first moves of the last report's lines, which must be numbered from 1, of one depth, and led by the move played.
pub fn last_lines(session: &[String]) -> Vec<&str> {
    let first = session.iter().rposition(|line| line.contains(" multipv 1 ")).unwrap();
    let lines = &session[first..session.len() - 1];
    for (line, rank) in lines.iter().zip(1..) {
        assert_eq!(word_after(line, "multipv"), rank.to_string());
        assert_eq!(word_after(line, "depth"), word_after(&lines[0], "depth"), "{session:?}");
    }
    let moves: Vec<&str> = lines.iter().map(|line| word_after(line, "pv")).collect();
    assert_eq!(moves.iter().collect::<BTreeSet<_>>().len(), moves.len(), "{moves:?}");
    assert_eq!(best_moves(session), moves[..1]);
    moves
}

#[test]
fn every_level_gives_the_lines_asked_for_and_plays_the_same_move() {
    for level in LEVELS {
        let session = |lines, go| at_level(level, &format!("setoption name MultiPV value {lines}\n{ITALIAN}\n{go}"));
        let alone = session(1, "go depth 4");
        for (asked, given) in [(2, 2), (7, 7), (256, MOVES_IN_THE_ITALIAN)] {
            let several = session(asked, "go depth 4");
            assert_eq!(last_lines(&several).len(), given, "level {level}");
            assert!(level == 20 || best_moves(&several) == best_moves(&alone), "level {level}");
        }
        assert_eq!(last_lines(&session(5, "go depth 4 searchmoves a2a3 e1g1")).len(), 2, "level {level}");
    }
}

#[test]
fn the_score_is_that_of_the_move_played() {
    for level in LEVELS {
        for (played, score) in [("g1g6", "score cp 0 "), ("g1g7", "score mate 1 ")] {
            let script = format!("position fen 7k/5K2/8/8/8/8/8/6Q1 w\ngo depth 3 searchmoves {played}");
            let session = at_level(level, &script);
            assert!(session[session.len() - 2].contains(score), "level {level}: {session:?}");
        }
    }
}

#[test]
fn analysis_below_full_strength_says_whose_view_it_is() {
    let view =
        |level, go| at_level(level, go).into_iter().find(|line| line.starts_with("info string this is the view"));
    assert!(view(2, "go infinite").unwrap().contains("Skill Level 2,"));
    assert!(view(7, "go infinite").unwrap().contains("rated 1000"));
    assert_eq!((view(20, "go infinite"), view(7, "go depth 1")), (None, None));
}

#[test]
fn policy_gives_every_legal_move_its_chance_likeliest_first() {
    let policy = at_level(10, &format!("{ITALIAN}\npolicy")).pop().unwrap();
    let words: Vec<&str> = policy.strip_prefix("policy ").unwrap().split(' ').collect();
    let moves: BTreeSet<&str> = words.iter().copied().step_by(2).collect();
    let chances: Vec<f64> = words[1..].iter().step_by(2).map(|chance| chance.parse().unwrap()).collect();
    assert!(moves.len() == MOVES_IN_THE_ITALIAN && moves.contains("e1g1"), "{policy}");
    assert!(chances.is_sorted_by(|a, b| a >= b) && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{policy}");
    assert_eq!(replies("position fen 7k/5Q2/8/8/8/8/8/K7 b\npolicy"), ["policy"]);
}

#[test]
fn policy_is_for_the_rating_in_force_or_else_for_uci_elo() {
    let policy = |level, elo| at_level(level, &format!("setoption name UCI_Elo value {elo}\n{ITALIAN}\npolicy")).pop();
    for level in [1, 2, 20] {
        assert_eq!(policy(level, 1000), policy(7, 2500));
        assert_ne!(policy(level, 1000), policy(level, 2500));
    }
}
