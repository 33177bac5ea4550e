//! The tactics that have names.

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
        self.words()[0]
    }

    /// In lower case.
    pub fn name(self, language: Language) -> &'static str {
        let [_, english, russian] = self.words();
        language.pick(english, russian)
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Mate => ["mate", "mate", "мат"],
            Self::BackRankMate => ["backRankMate", "back-rank mate", "мат по последней горизонтали"],
            Self::HangingPiece => ["hangingPiece", "hanging piece", "незащищённая фигура"],
            Self::Fork => ["fork", "fork", "вилка"],
            Self::Pin => ["pin", "pin", "связка"],
            Self::Skewer => ["skewer", "skewer", "сквозной удар"],
            Self::DiscoveredAttack => ["discoveredAttack", "discovered attack", "вскрытое нападение"],
            Self::TrappedPiece => ["trappedPiece", "trapped piece", "ловля фигуры"],
            Self::Deflection => ["deflection", "deflection", "отвлечение"],
            Self::CapturingDefender => ["capturingDefender", "removing the defender", "уничтожение защиты"],
            Self::Promotion => ["promotion", "promotion", "превращение пешки"],
        }
    }
}
