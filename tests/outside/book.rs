//! `BookFile`.

use std::collections::BTreeMap;

use crate::lines::last_lines;
use crate::support::{best_moves, replies};

const REPERTOIRE: &str = "1. a3 h6 (1... a5 2. h3 (2. Nc3 Ra6) h5) 2. Ra2 Rh7 *\n\n1. a3 h6 2. Ra2 Rh7 3. Ra1 *\n";
/// Polyglot keys, as python-chess gives them.
const START: u64 = 0x463b_9618_1691_fc9c;
const AFTER_E4_D5_E5_F5: u64 = 0x22a4_8b5a_8e47_ff78;
const ENDING: (&str, u64) = ("4k3/P7/8/8/8/8/8/4K2R w K -", 0x0722_a3dd_c528_7f7f);

fn with_book(content: impl AsRef<[u8]>, script: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("моя книга");
    std::fs::write(&path, content).unwrap();
    replies(format!("setoption name BookFile value {}\n{script}", path.display()))
}

fn polyglot(entries: &[(u64, &str, u16)]) -> Vec<u8> {
    let entry = |&(key, text, weight): &(u64, &str, u16)| {
        let square = |at: usize| u16::from(text[at..at + 2].parse::<shakmaty::Square>().unwrap());
        let promotion = ["", "n", "b", "r", "q"].iter().position(|&letter| letter == &text[4..]).unwrap() as u16;
        let code = promotion << 12 | square(0) << 6 | square(2);
        [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    entries.iter().flat_map(entry).collect()
}

/// How often each move is played in 200 tries.
fn choices(content: impl AsRef<[u8]>, position: &str) -> BTreeMap<String, usize> {
    let tries: String = (1..=200).map(|seed| format!("setoption name Seed value {seed}\ngo\n")).collect();
    let session = with_book(content, &format!("setoption name Skill Level value 1\nposition {position}\n{tries}"));
    let mut counts = BTreeMap::new();
    best_moves(&session).into_iter().for_each(|played| *counts.entry(played.to_owned()).or_default() += 1);
    counts
}

fn moves(content: impl AsRef<[u8]>, position: &str) -> Vec<String> {
    choices(content, position).into_keys().collect()
}

#[test]
fn every_level_follows_the_book_with_its_lines_and_then_plays_on() {
    for level in [1, 2, 3, 12, 19, 20] {
        let session = |moves| {
            let options = format!("setoption name Skill Level value {level}\nsetoption name MultiPV value 3");
            with_book(REPERTOIRE, &format!("{options}\nposition startpos moves {moves}\ngo depth 3"))
        };
        let inside = session("a2a3 h7h6");
        assert_eq!((last_lines(&inside)[0], last_lines(&inside).len()), ("a1a2", 3), "level {level}");
        assert!(inside.contains(&"info string book move a1a2".to_owned()));
        let outside = session("e2e4");
        assert!(last_lines(&outside).len() == 3 && !outside.concat().contains("book move"), "{outside:?}");
    }
}

#[test]
fn variations_and_transpositions_count_in_any_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}{REPERTOIRE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [REPERTOIRE.as_bytes(), &utf16] {
        assert_eq!(moves(content, "startpos moves a2a3"), ["a7a5", "h7h6"]);
        assert_eq!(moves(content, "startpos moves a2a3 a7a5"), ["b1c3", "h2h3"]);
        assert_eq!(moves(content, "startpos moves b1c3 a7a5 a2a3"), ["a8a6"]);
    }
    let ending = format!("[FEN \"{} 0 1\"]\n\n1. O-O (1. a8=N) *", ENDING.0);
    assert_eq!(moves(ending, &format!("fen {}", ENDING.0)), ["a7a8n", "e1g1"]);
}

#[test]
fn polyglot_moves_come_by_weight_and_only_if_legal() {
    let mut entries = [
        (0, "a1a1", 9),
        (AFTER_E4_D5_E5_F5, "e5f6", 1),
        (START, "e2e4", 30_000),
        (START, "e2e5", 60_000),
        (START, "g2g4", 0),
        (START, "b2b3", 10_000),
        (ENDING.1, "e1h1", 1),
        (ENDING.1, "a7a8r", 1),
    ];
    entries.sort_by_key(|entry| entry.0);
    let book = polyglot(&entries);
    let first = choices(&book, "startpos");
    assert!(first.len() == 2 && (30..70).contains(&first["b2b3"]) && first["e2e4"] > 130, "{first:?}");
    assert_eq!(moves(&book, "startpos moves e2e4 d7d5 e4e5 f7f5"), ["e5f6"]);
    assert_eq!(moves(&book, &format!("fen {}", ENDING.0)), ["a7a8r", "e1g1"]);
}

#[test]
fn analysis_searchmoves_an_empty_path_and_a_third_repetition_leave_the_book() {
    let is_followed = |script: &str| with_book("1. Nf3 Nf6 2. Ng1 Ng8 *", script).concat().contains("book move");
    let twice_round = "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6";
    assert!(is_followed(&format!("{twice_round}\ngo depth 1")));
    assert!(!is_followed(&format!("{twice_round} f3g1\ngo depth 1")));
    for script in [
        "go infinite",
        "setoption name UCI_AnalyseMode value true\ngo depth 1",
        "go depth 1 searchmoves e2e4",
        "setoption name BookFile value <empty>\ngo depth 1",
    ] {
        assert!(!is_followed(script), "{script}");
    }
}

#[test]
fn a_missing_or_damaged_book_is_named_and_play_goes_on() {
    let sound = polyglot(&[(START, "a2a3", 1), (START, "a2a4", 1)]);
    let mut sessions = vec![
        (replies("setoption name BookFile value no such book\ngo depth 1"), "'no such book'"),
        (replies("setoption name BookFile value .\ngo depth 1"), "not a plain file"),
    ];
    for (content, cause) in [
        (&sound[..20], "no multiple of 16"),
        (&polyglot(&[(START, "a2a3", 1), (1, "a2a4", 1)]), "entry 2 is out of order"),
        (&[1, 0, 0, 0, 0, 0, 0, 0, 255, 255, 0, 1, 0, 0, 0, 0], "entry 1 is no move"),
        (b"", "it has no moves"),
        (b"1. e4 e5 2. Ke3 *", "Ke3"),
        (&vec![b' '; (32 << 20) + 1], "32 MB at most"),
    ] {
        sessions.push((with_book(content, "go depth 1"), cause));
    }
    for (session, cause) in sessions {
        let said = session.concat();
        assert!(said.contains(cause) && said.contains("play goes on without a book"), "{session:?}");
        assert_ne!(best_moves(&session), ["(none)"]);
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_are_followed() {
    let session = with_book("[Event \"a\"]\n\n1. e4 e5 2. Ke3 *\n\n[Event \"b\"]\n\n1. h4 *\n", "go depth 1");
    assert!(session[0].contains("game 1, line 3") && session[1].ends_with("games left out: 1"), "{session:?}");
    assert_eq!(best_moves(&session), ["h2h4"]);
}

#[test]
fn a_text_may_have_an_opening_to_each_line() {
    for content in [
        "1. e4 e5 2. Nf3\n1. d4 d5\n1.c4",
        "e4 e5 Nf3\r\nd4 d5\r\nc4\r\n",
        "e2e4 e7e5 g1f3\n\nd2d4 d7d5\nc2c4",
        "1. e4\ne5 2. Nf3\n1. d4 d5 *\n1. c4",
    ] {
        assert_eq!(moves(content, "startpos"), ["c2c4", "d2d4", "e2e4"], "{content}");
        assert_eq!(moves(content, "startpos moves e2e4 e7e5"), ["g1f3"], "{content}");
    }
    assert_eq!(moves("e4 e5\nd4 d5", "startpos"), ["d2d4", "e2e4"]);
}
