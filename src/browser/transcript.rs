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
    /// It tells what the board and its panel show anyway.
    is_routine: bool,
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
        let has_ended = self.messages().any(|message| matches!(message, Message::Ended(..)));
        let is_for_blindfold = has_ended || matches!(said, Said::Ladya(Message::Welcome));
        let is_recap = matches!(self.messages().last(), Some(Message::Resumed(..)));
        let follows_words = self.lines.back().is_some_and(|line| matches!(line.said, Said::Player(_)));
        let is_asked_for = follows_words && matches!(said, Said::Ladya(Message::NewGame(..)));
        let is_routine = is_recap || said.is_routine() && !is_asked_for;
        self.lines.push_back(Line { id: self.next_id, said, is_for_blindfold, is_routine });
        self.next_id += 1;
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    /// What Ladya has said in the present exchange.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.lines.iter().filter(|line| line.id >= self.exchange).filter_map(|line| match &line.said {
            Said::Ladya(message) => Some(message),
            _ => None,
        })
    }

    pub fn view(&self, is_blindfold: bool, language: Language) -> Vec<Value> {
        let shown = self.lines.iter().filter(|line| is_blindfold || !line.is_for_blindfold);
        let view = |Line { id, said, is_routine, .. }: &Line| {
            let kind = match said {
                Said::Player(_) => "player",
                Said::Ladya(Message::Answer(Answer::Diagram(..))) => "diagram",
                _ if *is_routine => "routine",
                _ => "answer",
            };
            // Only Alice's voice knows `+` as a mark of stress.
            let voice = said.sentence(language, Medium::Voice).replace('+', "");
            json!({ "id": id, "kind": kind, "text": said.sentence(language, Medium::Terminal), "voice": voice })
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

    fn is_routine(&self) -> bool {
        use Message::*;
        let Self::Ladya(message) = self else { return true };
        matches!(message, YourMove { .. } | MyMove { .. } | YourTurn | YourTurnInCheck | MyTurn)
            || matches!(message, TakenBack(..) | BackAt(..) | NewGame(..) | Resumed(..) | Ended(..))
    }
}
