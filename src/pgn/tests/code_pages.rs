//! Games that are not in UTF-8.

use encoding_rs::{Encoding, IBM866, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::{Reader, fuzz, record, sources};

const CASES: [(&Encoding, &str); 11] = [
    (WINDOWS_1251, "[Site \"Тверь\"]\n[White \"Иван\"]\n\n1. e4 {Да} *"),
    (WINDOWS_1251, "[White \"Иван\"]\n\n1. Кf3 Кf6 2. Кc3 Кc6 3. Лb1 Лb8 1–0"),
    (WINDOWS_1251, "[White \"A\"]\n\n1. е4 с5"),
    (WINDOWS_1252, "[White \"Böhm\"]\n[Black \"Müller\"]\n\n1. e4 *"),
    (WINDOWS_1252, "[White \"A\"]\n\n1. e2–e4 d7–d5 2. e×d5± ½–½"),
    (WINDOWS_1252, "[White \"A\"]\n\n1. e4 e5 ½-½"),
    (WINDOWS_1252, "[White\u{a0}\"A\"]\u{a0}\n[Black \"B\"]\n\n1.\u{a0}e4\u{a0}e5 1-0"),
    (WINDOWS_1252, "[White “Ann”]\n[Black “Bob”]\n\n1. e4 1… e5 1–0"),
    (WINDOWS_1250, "[White \"Dvořák\"]\n\n1. e4 {Bílý útočí na pěšce.} *"),
    (KOI8_R, "[Event \"Первенство города\"]\n[White \"Иванов\"]\n\n1. e4 *"),
    (IBM866, "[Event \"Первенство города\"]\n[White \"Иванов\"]\n\n1. e4 *"),
];

#[test]
fn each_game_of_a_joined_file_is_read_in_its_own_code_page() {
    let bytes = CASES.map(|(encoding, text)| encoding.encode(text).0).join(&b"\n\n"[..]);
    fuzz::games(&bytes);
    let games: Vec<_> = Reader::new(&bytes[..]).map(|game| game.unwrap().unwrap().to_string()).collect();
    assert_eq!(games, CASES.map(|(_, text)| record(text).to_string()));
}

#[test]
fn an_amended_game_keeps_its_code_page_while_that_has_its_letters() {
    let bytes = WINDOWS_1251.encode(CASES[0].1).0;
    let source = sources(&bytes).next().unwrap();
    for (name, encoding) in [("Олег", WINDOWS_1251), ("Dvořák", encoding_rs::UTF_8)] {
        let mut game = source.read().unwrap();
        game.tags.set("Black", name);
        let amended = source.amended(&game, Some(1));
        let text = encoding.decode(&amended).0;
        assert!(["Иван", "{Да}", name].iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_title_that_looks_like_a_move_only_in_its_code_page_does_not_split_an_amended_game() {
    fuzz::games(&[b"1. ", &[0xff; 32][..], b"c6"].concat());
}
