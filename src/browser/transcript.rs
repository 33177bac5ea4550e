//! What has been said in the game in play. It is kept as messages, as two tabs may differ in language.

use std::collections::VecDeque;

use serde::Serialize;

use crate::blindfold::{Medium, Message, say};
use crate::language::Language;

const MOST_LINES: usize = 60;

pub enum Said {
    Player(String),
    Ladya(Message),
}

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<Said>,
    next_id: usize,
    /// The id of the first line since the player last did something.
    pub exchange: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TalkLine {
    id: usize,
    kind: LineKind,
    text: String,
    voice: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Player,
    Routine,
    Diagram,
    Answer,
}

impl Transcript {
    pub fn begin_exchange(&mut self) {
        self.exchange = self.next_id;
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn add(&mut self, said: Said) {
        self.lines.push_back(said);
        self.next_id += 1;
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    pub fn view(&self, language: Language) -> Vec<TalkLine> {
        let view = |(id, said): (usize, &Said)| TalkLine {
            id,
            kind: said.kind(),
            text: said.sentence(language, Medium::Terminal),
            // Only Alice's voice knows `+` as a mark of stress.
            voice: said.sentence(language, Medium::Voice).replace('+', ""),
        };
        (self.next_id - self.lines.len()..).zip(&self.lines).map(view).collect()
    }
}

impl Said {
    fn sentence(&self, language: Language, medium: Medium) -> String {
        match self {
            Self::Player(words) => words.clone(),
            Self::Ladya(message) => say(message, language, medium),
        }
    }

    fn kind(&self) -> LineKind {
        match self {
            Self::Player(_) => LineKind::Player,
            Self::Ladya(message) if message.is_diagram() => LineKind::Diagram,
            Self::Ladya(message) if message.is_routine() => LineKind::Routine,
            Self::Ladya(_) => LineKind::Answer,
        }
    }
}
