//! The tactics that have names.

mod english;
mod russian;

use enumset::{EnumSet, EnumSetType};

use crate::language::Language;

pub type Themes = EnumSet<Theme>;

#[derive(EnumSetType, PartialOrd, Ord, Hash, Debug)]
pub enum Theme {
    Mate,
    BackRankMate,
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    Deflection,
    CapturingDefender,
    Promotion,
}

impl Theme {
    /// The theme's key in Lichess's puzzles, as in the address lichess.org/training/KEY.
    pub fn key(self) -> &'static str {
        match self {
            Self::Mate => "mate",
            Self::BackRankMate => "backRankMate",
            Self::HangingPiece => "hangingPiece",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::TrappedPiece => "trappedPiece",
            Self::Deflection => "deflection",
            Self::CapturingDefender => "capturingDefender",
            Self::Promotion => "promotion",
        }
    }

    /// In lower case.
    pub fn name(self, language: Language) -> &'static str {
        language.pick(english::name(self), russian::name(self))
    }
}
