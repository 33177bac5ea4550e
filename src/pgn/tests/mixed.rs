//! Random games in mixed notations, glyphs, encodings and line ends.

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position};

use crate::board::tests::{random_game, seeded};
use crate::board::{Game, to_fen};
use crate::pgn::{Reader, fuzz};

/// King, queen, rook, bishop and knight.
const ALPHABETS: [[&str; 5]; 4] =
    [["K", "Q", "R", "B", "N"], ["Кр", "Ф", "Л", "С", "К"], ["♔", "♕", "♖", "♗", "♘"], ["♚", "♛", "♜", "♝", "♞"]];
const SUFFIXES: [&str; 11] = ["", "", "", "!", "?!", "±", " +-", " $14", " {так; (не) [%clk 0:01:00]}", "⩲", " ∞"];
const STRANGERS: [&str; 7] = ["--", "Z0", "Sf3", "Фz9", "¤f3", "P-K4", "}"];

struct Scribe {
    rng: ChaCha8Rng,
    letters: [&'static str; 5],
    is_unicode: bool,
}

impl Scribe {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices.choose(&mut self.rng).unwrap()
    }

    fn spell(&mut self, before: &Chess, played: Move) -> String {
        let san = SanPlus::from_move(before.clone(), played).to_string();
        let long = played.to_string();
        let word = match self.rng.random_range(0..4) {
            0 => played.to_uci(before.castles().mode()).to_string(),
            1 if !played.is_castle() => long,
            _ => san,
        };
        let word: String = word
            .chars()
            .map(|c| match c {
                'K' | 'Q' | 'R' | 'B' | 'N' => self.letters["KQRBN".find(c).unwrap()].to_owned(),
                'x' => self.pick(&["x", ":", "х", ""]).to_owned(),
                '=' => self.pick(&["=", "", "/"]).to_owned(),
                '-' => self.pick(&["-", "–", "—"]).to_owned(),
                'O' => self.pick(&["O", "0"]).to_owned(),
                'e' => self.pick(&["e", "е"]).to_owned(),
                _ => c.to_string(),
            })
            .collect();
        let mark = if played.is_en_passant() { self.pick(&["", "ep", " e.p."]) } else { "" };
        word + mark + self.pick(&SUFFIXES[..if self.is_unicode { 11 } else { 9 }])
    }

    fn words(&mut self, start: &Chess, moves: &[Move]) -> Vec<String> {
        let mut position = start.clone();
        let spell = |&played: &Move| {
            let dots =
                self.pick(if position.turn().is_white() { &[".", ". ", " "] } else { &["...", "… ", ". ... "] });
            let number = if self.rng.random() { format!("{}{dots}", position.fullmoves()) } else { String::new() };
            let word = number + &self.spell(&position, played);
            position.play_unchecked(played);
            word
        };
        moves.iter().map(spell).collect()
    }
}

/// A game, and a file that has it after a sound one. With `stranger`, one word of it is no move.
fn written(seed: u64, stranger: Option<&str>) -> (Game, Vec<u8>) {
    let mut start = None;
    let mut game = Game::default();
    random_game(seed, 90, |now| {
        start.get_or_insert_with(|| now.position().clone());
        game = now.clone();
    });
    let start = start.unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let encoding = rng.random_range(0..5);
    let is_unicode = encoding > 0;
    let letters = *ALPHABETS[..if is_unicode { 4 } else { 2 }].choose(&mut rng).unwrap();
    let mut scribe = Scribe { rng, letters, is_unicode };
    let mut words = scribe.words(&start, game.moves());
    if let Some(stranger) = stranger {
        words.insert(scribe.rng.random_range(0..=words.len()), format!("\n{stranger}"));
    }
    let fen = to_fen(&start);
    let mut text = format!("1. e4 1-0\n\n[White \"Иванов\"]\n[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n");
    for word in words {
        text = text + &word + scribe.pick(&[" ", " ", "\n", "\t", "\u{a0}", "  "]);
    }
    let text = (text + scribe.pick(&["*", "1-0\n", "0–1", ""])).replace('\n', scribe.pick(&["\n", "\r\n", "\r"]));
    let marked = format!("\u{feff}{text}");
    let bytes = match encoding {
        0 => encoding_rs::WINDOWS_1251.encode(&text).0.into_owned(),
        1 => text.into_bytes(),
        2 => marked.into_bytes(),
        3 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    };
    (game, bytes)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_in_any_spelling_is_read_as_that_game(seed: u64) {
        let (game, bytes) = written(seed, None);
        fuzz::games(&bytes);
        let games: Vec<_> = Reader::new(&bytes[..]).map(Result::unwrap).collect();
        prop_assert_eq!(games.len(), 2);
        let record = games[1].as_ref().unwrap();
        prop_assert_eq!(record.moves().collect::<Vec<_>>(), game.moves());
        prop_assert_eq!(record.tags.get("White"), Some("Иванов"));
    }

    #[test]
    fn a_word_that_is_no_move_is_named(seed: u64, stranger in proptest::sample::select(&STRANGERS[..])) {
        let (_, bytes) = written(seed, Some(stranger));
        let games: Vec<_> = Reader::new(&bytes[..]).map(Result::unwrap).collect();
        prop_assert!(games.len() == 2 && games[0].is_ok());
        let fault = games[1].as_ref().unwrap_err();
        prop_assert!(fault.cause.to_string().starts_with(&format!("'{stranger}'")) && fault.line > 7, "{}", fault);
    }
}
