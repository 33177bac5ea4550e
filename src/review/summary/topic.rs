//! The kinds of mistake that a player is compared in.

use enumset::EnumSet;

use super::performance::{Mistake, Turn};
use crate::coach::{Habit, Phase, Theme, Themes};
use crate::review::words::Words;

/// A player with less than this share of the starting time is short of time.
pub const SHORT_OF_TIME: f32 = 0.1;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Topic {
    Habit(Habit),
    Allowed(Theme),
    Missed(Theme),
    Phase(Phase),
    ShortOfTime,
}

pub fn phase_key(phase: Phase) -> &'static str {
    ["opening", "middlegame", "endgame"][phase as usize]
}

impl Topic {
    pub fn all() -> impl Iterator<Item = Self> {
        let themes = Themes::all().into_iter().flat_map(|theme| [Self::Allowed(theme), Self::Missed(theme)]);
        let habits = EnumSet::all().into_iter().map(Self::Habit);
        habits.chain(themes).chain(Phase::ALL.map(Self::Phase)).chain([Self::ShortOfTime])
    }

    /// The topic's row in baselines.tsv.
    pub fn key(self) -> String {
        match self {
            Self::Habit(habit) => habit.key().to_owned(),
            Self::Allowed(theme) => format!("allowed {}", theme.key()),
            Self::Missed(theme) => format!("missed {}", theme.key()),
            Self::Phase(phase) => phase_key(phase).to_owned(),
            Self::ShortOfTime => "short of time".to_owned(),
        }
    }

    /// Whether the topic tells when mistakes are made, and not what they are.
    pub fn is_circumstance(self) -> bool {
        matches!(self, Self::Phase(_) | Self::ShortOfTime)
    }

    /// Whether a mistake of this kind could have been made on this move.
    pub fn applies_to(self, turn: &Turn) -> bool {
        match self {
            Self::Habit(_) | Self::Allowed(_) | Self::Missed(_) => true,
            Self::Phase(phase) => turn.phase == phase,
            Self::ShortOfTime => turn.time_left.is_some_and(|share| share < SHORT_OF_TIME),
        }
    }

    pub fn mistake_in(self, turn: &Turn) -> Option<&Mistake> {
        turn.mistake.as_deref().filter(|mistake| match self {
            Self::Habit(habit) => mistake.habit == Some(habit),
            Self::Allowed(theme) => mistake.allowed.contains(theme),
            Self::Missed(theme) => mistake.missed.contains(theme),
            Self::Phase(_) | Self::ShortOfTime => self.applies_to(turn),
        })
    }

    /// For a list whose heading gives the kind.
    pub fn name(self, words: Words) -> &'static str {
        match self {
            Self::Habit(habit) => (words.phrases().habit)(habit).0,
            Self::Allowed(theme) | Self::Missed(theme) => theme.name(words.0),
            Self::Phase(phase) => words.phrases().in_phase[phase as usize],
            Self::ShortOfTime => words.phrases().when_short_of_time,
        }
    }

    /// The advice for a habit. Other topics have none.
    pub fn remedy(self, words: Words) -> Option<&'static str> {
        let Self::Habit(habit) = self else { return None };
        Some((words.phrases().habit)(habit).1)
    }

    pub fn title(self, words: Words) -> String {
        let kind = match self {
            Self::Habit(_) => return self.name(words).to_owned(),
            Self::Allowed(_) => words.phrases().tactics_allowed_label,
            Self::Missed(_) => words.phrases().chances_missed_label,
            Self::Phase(_) | Self::ShortOfTime => words.phrases().mistakes,
        };
        format!("{kind} {}", self.name(words))
    }
}
