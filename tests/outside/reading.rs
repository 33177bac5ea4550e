//! Files as people and other programs save them, through `ladya review --out`.
//!
//! Each row of cases/reading/expected.tsv asks what its filled cells say. `game` and `ply` count from 1. A pattern is a
//! regular expression that ignores case and line breaks, and `not PATTERN` must not be found.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use regex_lite::Regex;

use crate::support::{ladya, run, text};

const GAME: &str = "[White \"Ann\"]\n\n1. e4 e5 1-0\n\n";

struct Outcome {
    is_success: bool,
    said: String,
    written: String,
}

fn review(content: &[u8], arguments: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.pgn"), content).unwrap();
    let mut command = ladya(&["review", "in.pgn", "--out", "out.pgn", "--lang=en", "--threads=1", "--effort=1"]);
    let output = run(command.args(arguments).current_dir(folder.path()), "");
    Outcome {
        is_success: output.status.success(),
        said: [text(&output.stdout), text(&output.stderr)].concat(),
        written: fs::read_to_string(folder.path().join("out.pgn")).unwrap_or_default(),
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let wanted = Regex::new(&format!("(?i){}", pattern.strip_prefix("not ").unwrap_or(pattern))).unwrap();
    wanted.is_match(&text.split_whitespace().collect::<Vec<_>>().join(" ")) != pattern.starts_with("not ")
}

#[derive(Default)]
struct Ply {
    glyphs: String,
    comment: String,
}

/// What stands before the first move, and then each move of the main line.
fn main_line(game: &str) -> Vec<Ply> {
    let mut plies = vec![Ply::default()];
    let mut depth = 0;
    let movetext = game.split_once("\n\n").unwrap().1;
    for word in Regex::new(r"\{[^}]*\}|\S+").unwrap().find_iter(movetext).map(|word| word.as_str()) {
        match word.as_bytes()[0] {
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ if depth > 0 => {}
            b'$' => plies.last_mut().unwrap().glyphs += &format!("{word} "),
            b'{' => plies.last_mut().unwrap().comment += word,
            letter if letter.is_ascii_alphabetic() => plies.push(Ply::default()),
            _ => {}
        }
    }
    plies
}

#[test]
fn each_case_is_read_and_written_rightly() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/reading");
    let table = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    let (header, rows) = table.split_once('\n').unwrap();
    for line in rows.lines() {
        let row: HashMap<&str, &str> = header.split('\t').zip(line.split('\t')).collect();
        let number = |column| row[column].parse::<usize>().ok();
        let arguments =
            row["args"].split_once(' ').map_or(vec![], |(flag, value)| vec![flag, value.trim_matches('\'')]);
        let Outcome { is_success, said, written } = review(&fs::read(cases.join(row["file"])).unwrap(), &arguments);
        if !is_success {
            assert!(!row["may_refuse"].is_empty() && fits(row["may_refuse"], &said), "{line}\n{said}");
            continue;
        }
        let games: Vec<&str> = written.split("[Event ").skip(1).collect();
        let game = games[number("game").unwrap_or(1) - 1];
        let plies = main_line(game);
        let ply = &plies[number("ply").unwrap_or(0)];
        let has_tag = |(name, values): (&str, &str)| {
            values.split('|').any(|value| game.contains(&format!("[{name} \"{value}\"]")))
        };
        assert!(number("games").is_none_or(|count| count == games.len()), "{line}\n{written}");
        assert!(number("plies").is_none_or(|count| count == plies.len() - 1), "{line}\n{written}");
        assert!(row["tag"].split_once('=').is_none_or(has_tag), "{line}\n{written}");
        for (column, found) in [("glyph", &ply.glyphs), ("comment", &ply.comment), ("text", &written), ("says", &said)]
        {
            assert!(fits(row[column], found), "{line}\n{found}");
        }
        assert!(written.lines().all(|line| line.chars().count() < 80), "{written}");
    }
}

#[test]
fn compressed_games_are_read_under_any_name() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(GAME.as_bytes()).unwrap();
    let zstd = zstd::encode_all(GAME.as_bytes(), 0).unwrap();
    // Lichess packs with pzstd, which puts a skippable frame before each of the others.
    let lichess = [b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0", &zstd[..]].concat();
    let plain = review(GAME.as_bytes(), &[]).written;
    assert_eq!(plain.matches("[White \"Ann\"]").count(), 1);
    for packed in [gzip.finish().unwrap(), zstd, lichess] {
        let outcome = review(&packed.repeat(2), &[]);
        assert!(outcome.written == plain && outcome.said.contains("repeated: 1"), "{}", outcome.said);
    }
}

#[test]
fn what_cannot_be_unpacked_is_named() {
    for (content, format) in [(&b"BZh91AY&SY"[..], "bz2"), (b"PK\x03\x04\x14\0\0\0", "zip"), (b"{\\rtf1 1. e4}", "RTF")]
    {
        let outcome = review(content, &[]);
        assert!(!outcome.is_success && outcome.said.contains(format), "{}", outcome.said);
    }
}
