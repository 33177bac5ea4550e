//! `ladya review`.

mod annotation;
mod copies;
mod files;
mod report;

use std::fs;
use std::path::Path;

use regex_lite::Regex;

use crate::support::{ladya, run, text};

/// Black puts the queen where a knight takes her.
const LOST_QUEEN: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1200?\"]\n\n\
    1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 4. Nf3 1-0\n\n";
/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "[White \"Morphy\"]\n[Black \"Allies\"]\n\n1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 \
    6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n\n";
const OTHER_VARIANT: &str = "[Event \"x\"]\n[Variant \"Atomic\"]\n\n1. e4   e5 {as it was} *\n\n";

struct Written {
    said: String,
    errors: String,
    /// On one line.
    pgn: String,
    page: String,
}

fn read(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn review_in(folder: impl AsRef<Path>, games: &str, more: &[&str]) -> Written {
    let mut command = ladya(&["review", "--effort", "2", "--out", "out.pgn", "--html", "out.html"]);
    let output = run(command.args(more).current_dir(&folder).env("LANGUAGE", "en"), games);
    assert!(output.status.success(), "{output:?}");
    Written {
        said: text(&output.stdout).to_owned(),
        errors: text(&output.stderr).to_owned(),
        pgn: one_line(&read(&folder, "out.pgn")),
        page: read(&folder, "out.html").replace('\u{a0}', " "),
    }
}

fn review(games: &str, more: &[&str]) -> Written {
    review_in(tempfile::tempdir().unwrap(), games, more)
}

#[track_caller]
fn assert_has(text: &str, patterns: &[&str]) {
    for pattern in patterns {
        assert!(Regex::new(pattern).unwrap().is_match(text), "{pattern} in {text}");
    }
}

/// A short game of Black's, who is rated 1500.
fn game_of(black: &str, white: &str, day: usize, moves: &str) -> String {
    format!("[Date \"2025.01.{day:02}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[BlackElo \"1500\"]\n\n{moves}\n\n")
}

/// Another game with the same players and moves.
fn in_round(round: usize, game: &str) -> String {
    format!("[Round \"{round}\"]\n{game}")
}

fn played_twice(game: &str) -> String {
    in_round(1, game) + &in_round(2, game)
}
