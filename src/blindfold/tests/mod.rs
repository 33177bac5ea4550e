//! The dialogue as a whole: against its cases, and against what must hold in any position.

mod cases;
mod pauses;
mod properties;
mod transcripts;

use std::fmt::Debug;
use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::message::Answer;
use super::talk::{Context, Pending};
use super::*;
use crate::board::{Game, parse_fen};
use crate::engine::Thinker;
use crate::language::Language;
use crate::session::{self, Ending, Opponent, Player, State, Venue};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

#[derive(Clone)]
struct Conversation {
    table: session::Table,
    talk: Talk,
}

impl Conversation {
    /// The player has the side to move.
    fn at(game: Game) -> Self {
        let player = Player { color: game.position().turn(), ..Player::default() };
        Self { table: session::Table::new(State::new(player, game), Venue::Talk), talk: Talk::default() }
    }

    fn context(&self) -> Context<'_> {
        Context { table: &self.table, talk: &self.talk }
    }
}

impl std::ops::Deref for Conversation {
    type Target = State;

    fn deref(&self) -> &State {
        &self.table.state
    }
}

struct Table {
    conversation: Conversation,
    thinker: Thinker,
    language: Language,
    time: Duration,
    has_deadline: bool,
}

impl Table {
    fn new(start: Chess, language: Language) -> Self {
        let conversation = Conversation::at(Game::new(start));
        Self { conversation, thinker: Thinker::new(1).unwrap(), language, time: Duration::ZERO, has_deadline: false }
    }

    fn of_case(code: &str, fen: &str) -> Self {
        Self::new(parse_fen(if fen.starts_with("start") { START } else { fen }, false).unwrap(), language(code))
    }

    fn messages(&mut self, text: &str) -> Vec<Message> {
        let adviser = Adviser { thinker: &mut self.thinker, seed: 1, time: self.time, has_deadline: self.has_deadline };
        fuzz::exchange(&mut self.conversation.table, &mut self.conversation.talk, adviser, text)
    }

    /// All that undoing and redoing must keep.
    fn state(&self) -> impl PartialEq + Debug + use<> {
        let State { player, game, declared, .. } = &*self.conversation;
        (Player { best_streak: 0, ..*player }, game.start().clone(), game.moves().to_vec(), *declared)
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
