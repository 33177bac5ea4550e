//! The player's side, opponent and switches.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::Face;
use crate::engine::Settings;
use crate::skill::{Level, Rating};

/// What carries over from game to game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Player {
    pub color: Color,
    pub opponent: Opponent,
    /// The opponent's rating is the one that following has come to.
    pub is_followed: bool,
    pub face: Face,
    pub switches: Switches,
    pub best_streak: u16,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            color: Color::White,
            opponent: Opponent::Level(Level::clamped(2)),
            is_followed: false,
            face: Face::default(),
            switches: Switches::default(),
            best_streak: 0,
        }
    }
}

impl Player {
    /// The engine's settings for Ladya's moves against this player.
    pub fn settings(self, seed: u32) -> Settings {
        Settings { style: self.face.style, ..self.opponent.settings(seed) }
    }
}

/// The field names are stored in the player's record, so they must not change.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Switches {
    /// Moves between memory questions; 0 for none.
    pub quiz_every: u8,
    pub wants_brevity: bool,
    pub confirms_moves: bool,
    pub has_tutor: bool,
    /// The board hides its pieces.
    pub is_blindfold: bool,
    pub is_muted: bool,
}

/// A strength as the player chose it. Level 7 and a rating of 1000 play alike, but each is announced and stepped on its
/// own scale.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Opponent {
    Level(Level),
    Rated(Rating),
}

impl Opponent {
    /// The level or the rating.
    pub fn number(self) -> u32 {
        match self {
            Self::Level(level) => level.number().into(),
            Self::Rated(rating) => rating.number() as u32,
        }
    }

    pub fn settings(self, seed: u32) -> Settings {
        let settings = Settings { seed, ..Settings::default() };
        match self {
            Self::Level(level) => Settings { level, ..settings },
            Self::Rated(rating) => Settings { rating, plays_to_rating: true, ..settings },
        }
    }

    pub fn stepped(self, levels: i8) -> Self {
        let number = i64::from(self.number());
        let levels = i64::from(levels);
        match self {
            Self::Level(_) => Self::Level(Level::clamped(number + levels)),
            Self::Rated(_) => Self::Rated(Rating::clamped(number + levels * i64::from(Rating::PER_LEVEL))),
        }
    }
}
