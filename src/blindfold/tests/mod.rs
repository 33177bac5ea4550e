//! The dialogue as a whole: against its cases, and against what must hold in any position.

mod cases;
mod pauses;
mod properties;
mod transcripts;

use std::fmt::Debug;
use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::sitting::Pending;
use super::*;
use crate::board::parse_fen;
use crate::engine::Thinker;
use crate::language::Language;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

struct Table {
    sitting: Sitting,
    thinker: Thinker,
    language: Language,
    time: Duration,
    has_deadline: bool,
}

impl Table {
    /// The player has the side to move.
    fn new(start: Chess, language: Language) -> Self {
        let sitting = Sitting::new(Player { color: start.turn(), ..Player::default() }, start);
        Self { sitting, thinker: Thinker::new(1).unwrap(), language, time: Duration::ZERO, has_deadline: false }
    }

    fn of_case(code: &str, fen: &str) -> Self {
        Self::new(parse_fen(if fen.starts_with("start") { START } else { fen }, false).unwrap(), language(code))
    }

    fn messages(&mut self, text: &str) -> Vec<Message> {
        let mind = Mind { thinker: &mut self.thinker, seed: 1, time: self.time, has_deadline: self.has_deadline };
        let mut dialogue = Dialogue::new(&mut self.sitting, mind);
        dialogue.hear(text);
        dialogue.reply();
        dialogue.messages
    }

    /// All that undoing and redoing must keep.
    fn state(&self) -> impl PartialEq + Debug + use<> {
        let Sitting { player, start, game, declared, .. } = &self.sitting;
        (Player { best_streak: 0, ..*player }, start.clone(), game.moves().to_vec(), *declared)
    }

    fn answer(&mut self, text: &str) -> String {
        self.messages(text).iter().map(|message| say(message, self.language, Medium::Terminal) + " ").collect()
    }
}

/// The rows of a table in tests/cases, without its heading.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

fn utterances() -> Vec<Vec<String>> {
    [rows("utterances.tsv"), rows("utterances_more.tsv")].concat()
}

fn language(code: &str) -> Language {
    if code == "ru" { Language::Russian } else { Language::English }
}

fn uci(legal: Move) -> String {
    UciMove::from_standard(legal).to_string()
}
