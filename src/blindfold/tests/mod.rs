//! The dialogue as a whole: against its cases, and against what must hold in any position.

mod cases;
mod properties;

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::*;
use crate::board::parse_fen;
use crate::engine::Thinker;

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

    fn of_case(language: &str, fen: &str) -> Self {
        let language = if language == "ru" { Language::Russian } else { Language::English };
        Self::new(parse_fen(if fen.starts_with("start") { START } else { fen }, false).unwrap(), language)
    }

    fn messages(&mut self, text: &str) -> Vec<Message> {
        let mind = Mind { thinker: &mut self.thinker, seed: 1, time: self.time, has_deadline: self.has_deadline };
        let mut dialogue = Dialogue::new(&mut self.sitting, mind);
        dialogue.hear(text);
        dialogue.reply();
        dialogue.messages
    }

    fn answer(&mut self, text: &str) -> String {
        self.messages(text).iter().map(|message| say(message, self.language, Medium::Terminal) + " ").collect()
    }
}

fn uci(legal: Move) -> String {
    UciMove::from_standard(legal).to_string()
}
