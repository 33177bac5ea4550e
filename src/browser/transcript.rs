//! What has been said in the game in play. It is kept as messages, as two tabs may differ in language.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::blindfold::{Answer, Medium, Message, say};
use crate::coach::Verdict;
use crate::language::Language;

const MOST_LINES: usize = 60;

pub enum Said {
    Player(String),
    Ladya(Message),
    Tutor(Box<Verdict>),
}

struct Line {
    id: usize,
    said: Said,
    /// It makes sense only to someone who cannot see the board and its buttons.
    is_for_blindfold: bool,
}

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<Line>,
    next_id: usize,
    /// The id of the first line since the player last did something.
    pub exchange: usize,
}

impl Transcript {
    pub fn begin_exchange(&mut self) {
        self.exchange = self.next_id;
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn add(&mut self, said: Said) {
        let in_exchange = |line: &&Line| line.id >= self.exchange;
        let has_ended =
            self.lines.iter().filter(in_exchange).any(|line| matches!(line.said, Said::Ladya(Message::Ended(..))));
        let is_for_blindfold = has_ended || matches!(said, Said::Ladya(Message::Welcome));
        self.lines.push_back(Line { id: self.next_id, said, is_for_blindfold });
        self.next_id += 1;
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    /// Ladya's answers in the present exchange.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.lines.iter().filter(|line| line.id >= self.exchange).filter_map(|line| match &line.said {
            Said::Ladya(Message::Answer(answer)) => Some(answer),
            _ => None,
        })
    }

    pub fn view(&self, is_blindfold: bool, language: Language) -> Vec<Value> {
        let shown = self.lines.iter().filter(|line| is_blindfold || !line.is_for_blindfold);
        let view = |Line { id, said, .. }: &Line| {
            // Only Alice's voice knows `+` as a mark of stress.
            let voice = said.sentence(language, Medium::Voice).replace('+', "");
            json!({ "id": id, "kind": said.kind(), "text": said.sentence(language, Medium::Terminal), "voice": voice })
        };
        shown.map(view).collect()
    }
}

impl Said {
    fn sentence(&self, language: Language, medium: Medium) -> String {
        match self {
            Self::Player(words) => words.clone(),
            Self::Ladya(message) => say(message, language, medium),
            Self::Tutor(verdict) => verdict.reason(&language).unwrap_or_default(),
        }
    }

    /// A routine line tells what the board and its panel show anyway.
    fn kind(&self) -> &'static str {
        use Message::*;
        match self {
            Self::Player(_) => "player",
            Self::Ladya(
                YourMove { .. } | MyMove { .. } | YourTurn | YourTurnInCheck | MyTurn | TakenBack(..) | BackAt(..),
            )
            | Self::Ladya(NewGame(..) | Resumed(..) | Ended(..))
            | Self::Tutor(_) => "routine",
            Self::Ladya(_) => "answer",
        }
    }
}
