//! The ways in which a game ends.

use shakmaty::{Color, KnownOutcome, Position};

use crate::board::{Draw, Game};

/// A game that ends on time has no winner if the other side cannot mate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    Checkmate { winner: Color },
    Resignation { winner: Color },
    Time { winner: Option<Color> },
    Agreement,
    ByRule(Draw),
}

impl Ending {
    /// Repetition and the fifty-move rule end a game without a claim, as a blindfold player could not count them.
    pub fn shown_by(game: &Game) -> Option<Self> {
        let position = game.position();
        if position.is_checkmate() {
            Some(Self::Checkmate { winner: !position.turn() })
        } else {
            game.draw().map(Self::ByRule)
        }
    }

    pub fn on_time(game: &Game, flagged: Color) -> Self {
        let cannot_mate = game.position().has_insufficient_material(!flagged) || game.board().is_dead();
        Self::Time { winner: (!cannot_mate).then_some(!flagged) }
    }

    pub fn outcome(self) -> KnownOutcome {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } | Self::Time { winner: Some(winner) } => {
                KnownOutcome::Decisive { winner }
            }
            Self::Time { winner: None } | Self::Agreement | Self::ByRule(_) => KnownOutcome::Draw,
        }
    }
}
