//! Where games end, and what becomes of the words between them.

use super::{Reader, read, sources};

#[test]
fn games_are_told_apart_without_tags_or_results() {
    assert_eq!(read("1. d4 d5\n\n1. e4\n\n1... c5\n\n2. Nf3"), ["1. d4 d5 *", "1. e4 c5 2. Nf3 *"]);
    assert_eq!(read("1. d4 d5\n1. e4 c5\n2. Nf3\nd6"), ["1. d4 d5 *", "1. e4 c5 2. Nf3 d6 *"]);
    assert_eq!(read("e4 e5\nNf3 1-0 d4"), ["1. e4 e5 2. Nf3 1-0", "1. d4 *"]);
    assert_eq!(read("[Event \"a\"]\n\n[Site \"b\"]\n\n[Event \"c\"]\n\n1. e4 * *"), ["*", "1. e4 *"]);
    assert_eq!(read("\u{feff}; nothing\n{here}\x1a"), [""; 0]);
}

#[test]
fn a_file_that_was_cut_anywhere_spares_the_one_joined_to_it() {
    let cut = "[Event \"Cup\"]\n[Round \"4\"]\n[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 { [%clk 0:03:00] } e5 *";
    let whole = "[Event \"Club\"]\n[Round \"1\"]\n[White \"Cy\"]\n[Black \"Di\"]\n\n1. d4 { Ok. } *";
    for length in cut.find("[Round").unwrap() + 1..cut.len() {
        let text = [&cut[..length], whole].concat();
        let last = sources(text.as_bytes()).last().unwrap();
        assert_eq!(read(&text).last().unwrap(), "1. d4 { Ok. } *", "{text}");
        assert_eq!(last.tags().get("White"), Some("Cy"), "{text}");
    }
}

#[test]
fn a_long_tag_without_its_bracket_is_a_tag_however_it_arrives() {
    let text = format!("[Event \"a\"]\nSite \"after 1-0 e4 {}\"]\n\n1. d4 *", "and more ".repeat(100));
    assert_eq!(read(text), ["1. d4 *"]);
}

#[test]
fn a_game_without_moves_keeps_its_own_tags() {
    // Each word is a tag: its name, and the game that it belongs to. `_` is a blank line.
    for tags in [
        "Event1 White1 Black1 Result1 Event2 White2 Black2",
        "White1 Black1 _ Site2 White2 Black2",
        "White1 Black1 Event2 Site2 Black2 White2",
        "Date1 White1 Black1 Date2 White2",
        "White1 Black1 White2 Black2",
        "Event1 _ White1 _ Black1 _ White2 _ Black2",
        "Event1 White1 Black1 Event1 White1Elo _ ECO1",
    ] {
        let tag = |word: &str| match word.find(['1', '2']) {
            Some(at) => format!("[{}{} \"{}\"]\n", &word[..at], &word[at + 1..], &word[at..=at]),
            None => "\n".to_owned(),
        };
        let text = tags.split(' ').map(tag).collect::<String>() + "\n1. e4 *";
        let values: Vec<String> =
            sources(text.as_bytes()).map(|game| game.tags().0.into_iter().map(|tag| tag.1).collect()).collect();
        let right = ["1", "2"].map(|game| game.repeat(tags.matches(game).count()));
        assert_eq!(values, right[..1 + usize::from(tags.contains('2'))], "{tags}");
        assert_eq!(read(&text).last().unwrap(), "1. e4 *");
    }
}

#[test]
fn remarks_between_games_stay_with_the_game_that_they_are_about() {
    for (between, first, second) in [
        ("1-0 {a}\n\n{b}\n", "1. e4 { a } 1-0", "{ b } 1. d4 *"),
        ("1-0\n{a}\n\n; b\n\n{c}\n\n", "1. e4 { a } 1-0", "{ b } { c } 1. d4 *"),
        ("\n\n{a}\n\n{b}\n", "1. e4 { a } *", "{ b } 1. d4 *"),
        ("\n\n{a}\n\n", "1. e4 { a } *", "1. d4 *"),
        ("1-0 (on time)\n\n*** Round2 ***\n", "1. e4 { (on time) } 1-0", "{ *** Round2 *** } 1. d4 *"),
        (
            "1-0 in view of 2. Qh5\n\n2. Runde, 1.3.2024: Cid - Dan 0-1\n",
            "1. e4 { in view of 2. Qh5 } 1-0",
            "{ 2. Runde, 1.3.2024: Cid - Dan 0-1 } 1. d4 *",
        ),
        ("[/pgn]\n\n[PGN flip=true]", "1. e4 *", "1. d4 *"),
        ("*\u{feff}", "1. e4 *", "1. d4 *"),
    ] {
        assert_eq!(read(format!("[Event \"1\"]\n\n1. e4 {between}[Event \"2\"]\n\n1. d4 *")), [first, second]);
    }
    assert_eq!(read("Mine\n\nFrench: 1. e4 e6 *\n\nThe end"), ["{ Mine } { French: } 1. e4 e6 { The end } *"]);
}

#[test]
fn a_list_of_openings_may_mix_numbered_lines_with_bare_ones() {
    let lines = |text: &str| {
        let games = Reader::new(text.as_bytes()).with_game_to_a_line();
        Vec::from_iter(games.map(|game| game.unwrap().unwrap().main.plies.len()))
    };
    assert_eq!(lines("French: 1. e4 e6 2. d4 d5\nd4 d5 c4\n1.e4 e5\nNf3\n1. e4\nd4 d5"), [4, 3, 2, 1, 1, 2]);
    assert_eq!(lines("1. e4 e6 2.\nd4 d5 3. e5 $1 (3. Nc3 Bb4\n4. e5)\nc5 4.c3\nNc6\n5. Nf3"), [9]);
}

#[test]
fn a_title_may_follow_a_game_without_a_result() {
    let games = read("Italian\n1. e4 e5\n\nПартия 2\n1. d4\n\nGame 3: Ann - Bob\n[White \"Ann\"]\n\n1. c4");
    assert_eq!(games, ["{ Italian } 1. e4 e5 *", "{ Партия 2 } 1. d4 *", "{ Game 3: Ann - Bob } 1. c4 *"]);
    let list = read("C20\tKing's Pawn\t1. e4 e5\nQGD: 1. d4\nEnglish\n1. c4");
    assert_eq!(list, ["{ C20 King's Pawn } 1. e4 e5 *", "{ QGD: } 1. d4 *", "{ English } 1. c4 *"]);
    assert_eq!(read("1. e4 d5 2.\ned\n1. d4"), ["1. e4 d5 2. exd5 *", "1. d4 *"]);
    assert_eq!(read("1. e4 (=) e5\n\nAdjourned"), ["1. e4 { (=) } 1... e5 { Adjourned } *"]);
    assert_eq!(read("Bye {no game} *"), ["{ Bye } { no game } *"]);
    for hiding in ["Then came 2. Nf3", "Rochade\nNc6"] {
        let games = read(format!("1. e4 e5\n\n{hiding}"));
        assert!(games.len() == 1 && games[0].ends_with("is not a move"), "{games:?}");
    }
}

#[test]
fn a_broken_tag_is_a_fault_with_or_without_its_line_end() {
    for end in ["", "\n"] {
        assert!(read(format!("Cup [White “Ann{end}"))[0].ends_with("is not a whole tag"));
    }
}

#[test]
fn a_tag_that_only_begins_like_a_players_ends_no_game() {
    assert_eq!(read("[White \"Ann\"]\n[White\u{a0}Elo \"1500\"]\n\n1. e4 0,5-0,5"), ["1. e4 1/2-1/2"]);
    assert_eq!(read("[White \"Ann\"]\n[Whiteé \"Bob\"]\n[Black\x1c\"Cid\"]\n\n1. e4"), ["1. e4 *"]);
}

#[test]
fn what_is_meant_as_a_game_is_never_taken_for_a_title() {
    for (text, cause) in [
        ("1. P-K4 P-K4", "'P-K4' is not a move"),
        ("1. e4 1-0\n\nSf3 d5", "'Sf3' is not a move"),
        ("1. e4 * 12. Nf3", "'12.' stands where move 1 is due"),
        ("Dear diary,\nnothing today.", "'Dear diary,' begins no game"),
    ] {
        assert!(read(text).last().unwrap().ends_with(cause), "{:?}", read(text));
    }
}

#[test]
fn a_forfeit_is_a_result_only_as_the_last_word() {
    let before = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (tag, written, right) in [
        ("0-0", "0-0", "*"),
        ("0-0", "4. 0-0", "4. O-O *"),
        ("0-0", "0-0 {c} 0-0 0-0", "4. O-O { c } 4... O-O *"),
        ("0-0", "4. d3 0-0\n\n5. c3 0-0\n\nThe end", "4. d3 O-O 5. c3 { The end } *"),
        ("*", "0-0", "4. O-O *"),
        ("-/+", "-/+ {late}", "{ late } 0-1"),
        ("+:-", "+/- 4. d3 +:-", "$16 4. d3 1-0"),
        ("1-0", "+/-", "$16 1-0"),
    ] {
        assert_eq!(read(format!("[Result \"{tag}\"]\n{before} {written}")), [format!("{before} {right}")]);
    }
    assert_eq!(read("[White \"A\"]\n\n-/+\n\n[White \"B\"]\n\n-/-"), ["0-1", "*"]);
    assert!(super::record("[Result \"0-0\"] 0-0").to_string().contains("[Termination \"double forfeit\"]"));
}

#[test]
fn passages_give_back_every_game() {
    let games = ["Title\n[White \"Иван\"]\n\n1. Кf3 Ke7 *", "[White \"A\"]", "1. e4 {a} *"];
    let text = format!("{}\n\n{}\n\n\n[White \"B\"] {}", games[0], games[1], games[2]);
    let bytes = encoding_rs::WINDOWS_1251.encode(&text).0;
    let copy: Vec<u8> = Reader::new(&bytes[..]).passages().flat_map(|passage| passage.unwrap().text).collect();
    assert_eq!(String::from_utf8(copy).unwrap(), text + "\n\n");
}

#[test]
fn a_download_that_is_cut_anywhere_gives_only_whole_games() {
    let game = "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 { [%eval 0.2] } 1... e5 2. Nf3 Nc6 1-0\n\n";
    let text = game.repeat(2);
    for length in game.len()..text.len() {
        let games = Reader::new(&text.as_bytes()[..length]).refusing_cut_game().flatten().flatten();
        let whole = 1 + usize::from(length >= text.trim_end().len());
        let plies: Vec<usize> = games.map(|game| game.main.plies.len()).filter(|&plies| plies > 0).collect();
        assert_eq!(plies, vec![4; whole], "{length}");
    }
}
