//! A game is read whenever the moves of its main line are in no doubt, and nothing of it is lost.

use shakmaty::Position;

use super::{Reader, Record, read, record, sources};
use crate::board::to_fen;

fn repairs(text: &str) -> Vec<String> {
    let passages = Reader::new(text.as_bytes()).passages();
    passages.flat_map(|passage| passage.unwrap().repairs).map(|repair| repair.to_string()).collect()
}

#[test]
fn what_is_no_move_is_kept_as_a_glyph_or_a_comment() {
    for (text, right) in [
        ("1. e4 ~ e5+-- 2. Nf3 =/& D ↑↑", "1. e4 $13 e5 $20 2. Nf3 $44 $201 $32 *"),
        ("1. e4 <= e5|^ 2. Nf3 $300", "1. e4 { <= } 1... e5 { |^ } 2. Nf3 { $300 } *"),
        ("1. e4 [#] e5 [1... c5] 2. Nf3", "1. e4 { [#] } 1... e5 { [1... c5] } 2. Nf3 *"),
        ("1. e4 (1. e5 d5) e5 (best by test) 2. Nf3", "1. e4 { 1. e5 d5 } 1... e5 { best by test } 2. Nf3 *"),
        ("1. e4 e5 2. resigns 0-1", "1. e4 e5 { resigns } 0-1"),
        ("a\"]\n[White \"A\"]\nb\"]\n[White \"A\"]\n1. e4", "1. e4 *"),
        (
            "[Result \"0-0\"] 1. e4 e5 2. Nf3 d6 3. Be2 h6 0-0 both late",
            "1. e4 e5 2. Nf3 d6 3. Be2 h6 4. O-O { both late } *",
        ),
        ("1. e4\n\n1. .c.5 adjourned", "1. e4 { .c.5 adjourned } *"),
        ("1. e4 A draw was agreed (in 5 minutes). {c} ½", "1. e4 { A draw was agreed (in 5 minutes). } { c } 1/2-1/2"),
        ("1. e4 e5\nБелые сдались\n0:1", "1. e4 e5 { Белые сдались } 0-1"),
        ("1. e4 e5 White exceeded the time 0-1", "1. e4 e5 { White exceeded the time } 0-1"),
        ("1. e4 e5 White resigned", "1. e4 e5 { White resigned } *"),
        ("1. e4 e5 2. Kd4 Kd5 0-1", "1. e4 e5 { Kd4 Kd5 } 0-1"),
        ("[Result \"1-0\"] 1. e4 Ke5 *", "1. e4 { Ke5 } 1-0"),
        ("1. e4 ½-0", "1. e4 { ½-0 } *"),
        ("[Result \"0-1/2\"] 1. e4 0 - 0.5", "1. e4 { 0-1/2 } *"),
        ("[Result \"0-1\"] 1. e4 1-0", "1. e4 { 1-0 } 0-1"),
    ] {
        assert_eq!(read(text), [right]);
    }
}

#[test]
fn after_a_mate_any_remark_is_kept_but_no_other_game_is_taken_for_one() {
    let mate = "1. f3 e5 2. g4 Qh4#";
    for remark in ["I lost :(", "I won :)", "I should have played e3", "gg", "Проиграл))"] {
        for gap in [" ", "\n"] {
            assert_eq!(read(format!("{mate}{gap}{remark}")), [format!("{mate} {{ {remark} }} *")]);
        }
    }
    assert_eq!(
        read(format!("{mate} Oh :( 0-1\n\n[White \"Ann\"]\n1. d4 *")),
        [&format!("{mate} {{ Oh :( }} 0-1"), "1. d4 *"]
    );
    assert!(read(format!("{mate} and then 1. d4 d5")).concat().contains("'and' is not a move"));
}

#[test]
fn closing_words_last_when_the_game_goes_on() {
    let source = sources(b"[Site \"Old Town\n\n1. e4 {a} e5 adjourned").next().unwrap();
    let longer = Record { tags: source.tags(), ..record("1. e4 e5 2. Nf3") };
    let text = String::from_utf8(source.amended(&longer, Some(2))).unwrap();
    assert_eq!(read(&text), ["1. e4 { a } 1... e5 { adjourned } 2. Nf3 *"]);
    assert!(text.starts_with("[Site \"Old Town\"]\n"), "{text}");
}

#[test]
fn a_broken_tag_is_mended() {
    for (written, name, value) in [
        ("[Site \"Old Town]", "Site", "Old Town"),
        ("[Site \"Old Town", "Site", "Old Town"),
        ("[Site \"Old Town\"", "Site", "Old Town"),
        ("[Site Old Town\"]", "Site", "Old Town"),
        ("Site \"Old Town\"]", "Site", "Old Town"),
        ("[Site: 'Old Town'] [Round 2]", "Site", "Old Town"),
        ("[Site \"Old\nTown\"]", "Remark", "Town"),
        ("[Round ]", "Round", ""),
        ("[FEN 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1]", "FEN", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"),
    ] {
        let text = format!("1. d4 *\n\n[White \"Ann\"]\n{written}\n[Black \"Bob\"]\n\n1. e4 1-0");
        assert_eq!(read(&text), ["1. d4 *", "1. e4 1-0"], "{written}");
        let tags = record(text.split_once('*').unwrap().1).tags;
        assert_eq!([tags.get(name), tags.get("Black")], [Some(value), Some("Bob")], "{written}");
        assert!(repairs(&text)[0].starts_with("game 2 ('Ann' against 'Bob'), line 4: "), "{written}");
    }
}

#[test]
fn castling_rights_are_those_of_chess960_where_the_position_or_the_moves_show_it() {
    let with_fen = |fen: &str, moves: &str| format!("[FEN \"{fen} w KQkq - 0 1\"]\n\n{moves} *");
    let start = with_fen("rkrnbbnq/pppppppp/8/8/8/8/PPPPPPPP/RKRNBBNQ", "1. e4");
    let [castled, careless] = ["1. O-O", "1. Ra2"].map(|moves| with_fen("r4k1r/8/8/8/8/8/8/R4K1R", moves));
    for text in [&start, &castled] {
        assert!(record(text).start.castles().castling_rights().count() == 4 && repairs(text).is_empty(), "{text}");
        assert!(record(text).to_string().contains("fischerandom"));
    }
    assert!(to_fen(&record(&careless).start).contains(" w - "));
    assert!(repairs(&careless)[0].ends_with("castling rights of the FEN that cannot hold were dropped"));
}

#[test]
fn what_is_not_pgn_is_named() {
    for (text, cause) in [
        ("[{\"moves\": \"e4 e6\"}]", "JSON"),
        ("https://lichess.org/e6Ab3dEf\n", "a link"),
        ("<!DOCTYPE html>\n<title>Not found</title>", "a web page"),
    ] {
        assert!(read(text)[0].contains(cause), "{:?}", read(text));
    }
    assert_eq!(read("{\"Best by test\", he said}\nhttps://example.org\n1. e4 *").len(), 1);
    assert!(!crate::pgn::is_json(b"{\"Best by test\", he said} 1. e4 *"));
}

#[test]
fn a_game_with_too_many_variations_is_refused() {
    let text = format!("1. e4 {}*", "(d4)".repeat(100_000));
    let fault = Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap_err();
    assert!(fault.cause.to_string().contains("more than 100000 half-moves"), "{fault}");
}
