//! Games as people write them, and faults as they should be named.

mod bounds;
mod code_pages;
mod mixed;
mod repairs;

use shakmaty::san::SanPlus;

use super::source::LONGEST_GAME;
use super::*;

/// Each game's movetext as we write it, or its fault.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    fuzz::games(text.as_ref());
    let shown = |game: Record| game.movetext(0).trim().replace('\n', " ");
    Reader::new(text.as_ref()).map(|game| game.unwrap().map_or_else(|fault| fault.to_string(), shown)).collect()
}

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()
}

#[test]
fn every_notation_gives_its_move() {
    let fen = "[FEN \"r1n1k3/1P6/8/3pP3/8/5N2/8/R3K2R w KQ d6 0 9\"]";
    for (right, spellings) in [
        ("bxa8=Q", "bxa8Q ba8Q b:a8Ф bxa8(Q) bxa8/Q b7a8q b7xa8=♕ ba=Q"),
        ("b8=B", "b8B b7b8b b8=С"),
        ("exd6", "exd6ep exd6e.p. e5d6 ed e:d6 е×d6 Pxd6"),
        ("Nd4", "Кd4 ♘d4 ♞d4 Nf3-d4 f3–d4 9.Nd4 9…Nd4 Nd4,"),
        ("Ke2", "Крe2 Кре2 Kpe2 ♔e2"),
        ("Rxa8", "Л:a8 Ra8 Ra8: Лха8 a1a8"),
        ("O-O", "0-0 o-o OO О–О e1g1 e1h1 Ke1-g1"),
        ("O-O-O", "0-0-0 0—0—0+ e1c1"),
    ] {
        for word in spellings.split(' ') {
            let game = record(&format!("{fen} {word}"));
            let sans: Vec<_> = game.moves().map(|played| SanPlus::from_move(game.start.clone(), played).san).collect();
            assert_eq!(sans, [right.parse().unwrap()], "{word}");
        }
    }
}

#[test]
fn annotations_are_all_kept() {
    for (text, right) in [
        ("1.e4!? e5⩲ 2.Nf3+- N $32 1-0", "1. e4 $5 e5 $14 2. Nf3 $18 $146 $32 1-0"),
        ("{a} 1. e4 {b} ;c\n%d\n e5 ½–½ {e}", "{ a } 1. e4 { b } { c } { d } 1... e5 { e } 1/2-1/2"),
        ("1. e4 (⌓ 1. d4 d5 (1... f5 0-1)) e5", "1. e4 ( 1. d4 $142 d5 ( 1... f5 { 0-1 } ) ) 1... e5 *"),
        ("1. e4 (1. d4 -- 2. c4 {x} (2. e4)) e5", "1. e4 ( 1. d4 { -- 2. c4 (x) (2. e4) } ) 1... e5 *"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 30\"] 1... Kd7 2. Ra2 Kd6 32. Ra3", "30... Kd7 31. Ra2 Kd6 32. Ra3 *"),
        ("[Ladya \"\"] 1. e4 (1. e5) e5 7. d4", "1. e4 { 1. e5 } 1... e5 2. d4 *"),
        ("0. e4 e5 1. d4 (=) {} 1/2 - 1/2", "1. e4 e5 2. d4 { (=) } { } 1/2-1/2"),
        ("1. f3 e5 2. g4 Фh4Х! 0 : 1", "1. f3 e5 2. g4 Qh4# $1 0-1"),
    ] {
        assert_eq!(read(text), [right]);
    }
    let ply = &record("1. e4 { [%evaluation 3] } { [%clk 0:10:00] [%eval -0.26] }").main.plies[0];
    assert_eq!(["eval", "clk", "emt"].map(|name| ply.command(name)), [Some("-0.26"), Some("0:10:00"), None]);
}

#[test]
fn a_fault_is_named_with_its_line_and_spares_the_games_around_it() {
    for (faulty, cause) in [
        ("1. e4 e5\n2. Ke3 *", "line 8: 'Ke3' is not a legal move, at White's move 2"),
        (
            "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 30\"] 1. Ra2 Kd7 2. Ra3 Kd5",
            "'Kd5' is not a legal move, at Black's move 2",
        ),
        ("1. e4 e5 2.nf3", "'2.nf3' is not a move; write pieces in capitals"),
        ("1. e4 E5", "'E5' is not a move; write pieces in capitals"),
        ("1. f3 e5 2. g4 Qh4# 3. Kf2", "'Kf2' is not a legal move"),
        ("1. f3 e5 2. g4 Qh4# 3. Sf3 resigns", "'Sf3' is not a move"),
        ("1. e4 e5 2. Sf3", "'Sf3' is not a move"),
        ("1. e4 d5 2. d5", "'d5' is not a legal move"),
        ("1. e4 e5 2. Nxf3", "'Nxf3' is not a legal move"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", "'Nd2' fits more than one move"),
        ("1. e4 d5 2. exd5 ep", "'ep' marks a move that is not en passant"),
        ("1. e4 e5 3. Bc4", "'3.' stands where move 2 is due"),
        ("1. e4 -- 2. d4", "'--' is a null move"),
        ("1. e4 Кc6 2. Ke2", "'Ke2' has a Latin K"),
        ("1. e4 (1. d4", "line 7: a variation is not closed"),
        ("1. e4 ) e5", "never began"),
        ("1. e4 {never closed", "line 7: '{never closed' begins a comment that is not closed"),
        ("1. e4 [1. d4 e5", "'[1. d4 e5' is not a whole tag"),
        ("1. e4 %e5", "'%e5' is not a move"),
        ("1. e4 e5 2. Knight f3 1-0", "'Knight' is not a move"),
        ("1. e4 e5 2. N f3 1-0", "'N' is not a move"),
        ("1. e4 e5 2. ¤ f3 1-0", "'¤' is not a move"),
        ("1. e4 e5 2. Nf", "'Nf' is not a move"),
        ("1. e4 d5 2. PxP resigns 1-0", "'PxP' is not a move"),
        ("1. e4 e5 resigns in view of 2. Qh5 1-0", "'resigns' is not a move"),
        ("1. e4 e5 2. Nf3 is best } 1-0", "'is' is not a move"),
        ("1. e4 e5 2. Nf3 is best ) 1-0", "'is' is not a move"),
        ("1. e4 e5 2. Ke4 *", "'Ke4' is not a legal move"),
        ("1. e4 e5 2. Ke4 Nc6 1-0", "'Ke4' is not a legal move"),
        ("1. Кc3 Кc6 2. Ke4 1-0", "'Ke4' has a Latin K"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3\n1. Ra2 *", "is not a whole tag"),
        ("[Site \"torn 1. e4 e5\n1-0", "is not a whole tag"),
        ("[Variant \"Atomic\"] 1. e4", "'Atomic' is not chess"),
        ("[Variant \"Crazyhouse 960\"] 1. e4", "is not chess"),
        ("[Variant \"Chess960\"] 1. e4", "needs a FEN"),
        ("[FEN \"8/8\"] *", "bad FEN"),
        ("[Site \"torn", "is not a whole tag"),
        (&format!("1. e4 {}", "(1. d4 ".repeat(200)), "more than 128 deep"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!(
                "[Event \"1\"]\n\n1. a3 *\n\n[White \"A\"]\n[Black \"B\"]\n{faulty}\n\n[Event \"3\"]\n\n1. h3 {{c}} *"
            );
            let games = read(text.replace('\n', line_end));
            assert_eq!([&games[0], &games[2]], ["1. a3 *", "1. h3 { c } *"], "{faulty}");
            assert!(games[1].starts_with("game 2 ('A' against 'B'), line ") && games[1].contains(cause), "{games:?}");
        }
    }
}

#[test]
fn a_misnumbered_variation_costs_no_game() {
    for (variation, right) in [
        ("(1. Bc4 Nf6 2. d3)", "( 2. Bc4 Nf6 3. d3 )"),
        ("(2. Bc4 Nf6 (3... Nc6) 3. d3)", "( 2. Bc4 Nf6 ( 2... Nc6 ) 3. d3 )"),
        ("(2. Bc4 Nf6 4. d3 d6)", "( 2. Bc4 Nf6 { 4. d3 d6 } )"),
        ("(1... c5 2. c3)", "{ 1... c5 2. c3 }"),
        ("(2... Nf6)", "{ 2... Nf6 }"),
    ] {
        assert_eq!(read(format!("1. e4 e5 2. Nf3 {variation} Nc6")), [format!("1. e4 e5 2. Nf3 {right} 2... Nc6 *")]);
    }
}

#[test]
fn the_export_format_is_written() {
    let long = "[%clk 0:10:00] % много слов [a] ".repeat(20);
    let mut game = record("[ECO \"C20\"] [black \"B\"] [Fen \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra2 Kd7");
    game.main.plies[0].comments = vec![long.clone(), format!("{long}}}")];
    let text = game.to_string();
    let names: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(names, ["Event", "Site", "Date", "Round", "White", "Black", "Result", "ECO", "FEN", "SetUp"]);
    assert!(text.lines().all(|line| line.chars().count() < 80 && !line.starts_with('%')), "{text}");
    assert_eq!(text.matches("[%clk 0:10:00]").count(), 40);
    fuzz::games(text.as_bytes());
}

#[test]
fn what_the_fuzzer_found() {
    let late_tag = format!("{{\n[Date \"{{ }} * e4 {:200}\"]", "");
    for bytes in [b"\xff\xfe4  e closed 0- 10&1", &b"[FEN\x01 \"x\"]"[..], late_tag.as_bytes(), b"+\n\n\x1a\n*"] {
        fuzz::games(bytes);
    }
    for text in [
        "[White \"A\"]\n\n+/-\nabsent\n*",
        "[Result \"0-1\"]%% 1. e4 1-0",
        "[White \"A\"] absent\n\nagain",
        "1. e4\n\nAdjourned\n{a} [b]",
    ] {
        fuzz::games(text.as_bytes());
    }
}

#[test]
fn tag_values_are_read_escaped_or_not() {
    for (written, right) in [
        (r#""D:\\games\\""#, r"D:\games\"),
        (r#""\\\\server""#, r"\\server"),
        (r#""C:\games\""#, r"C:\games\"),
        (r#""The "Big" [Cup]" "#, r#"The "Big" [Cup]"#),
        ("\u{a0}«Кубок»", "Кубок"),
        (r#""a \"] [b""#, r#"a "] [b"#),
    ] {
        let tags = record(&format!("[Site {written}] [Round \"2\"]")).tags;
        assert_eq!([tags.get("site"), tags.get("Round")], [Some(right), Some("2")]);
    }
}

#[test]
fn text_that_we_write_stays_text() {
    let mut game = record("1. e4 e5");
    game.tags.set("White", "x\"]\n[FEN \"8\\");
    game.main.plies[0].comments = vec!["} 1... c5 {".to_owned(), "a\n[Event \"b\"]\n{".to_owned()];
    let again = record(&game.to_string());
    assert_eq!(again.tags.get("White"), Some("x\"] [FEN \"8\\"));
    assert_eq!(again.main.plies[0].comments, ["} 1... c5 {", "a\n [Event \"b\"]\n{"]);
    assert!(again.moves().eq(game.moves()));
}

#[test]
fn a_game_past_the_limit_is_named_and_the_next_is_read() {
    let text = format!(
        "[Event \"1\"]\n1. e4 {}*\n[Event \"2\"]\n1. e5",
        format!("{{{:1000}}}\n", "").repeat(LONGEST_GAME / 200)
    );
    let faults: Vec<_> = Reader::new(text.as_bytes()).map(|game| game.unwrap().unwrap_err().to_string()).collect();
    let last = format!("game 2, line {}: 'e5' is not a legal move, at White's move 1", text.lines().count());
    assert_eq!(faults, ["game 1, line 1: the game is longer than 4 MB", &last]);
    let copy: Vec<u8> = Reader::new(text.as_bytes()).passages().flat_map(|passage| passage.unwrap().text).collect();
    assert!(str::from_utf8(&copy).unwrap().split_whitespace().eq(text.split_whitespace()));
}
