//! What a move does, with the men and squares that a sentence names.

use shakmaty::{Role, Square};

use super::pressure::{LineUp, Man};
use crate::coach::Theme;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motif {
    Undefended(Man),
    /// The man is attacked more often than he is defended.
    Outnumbered(Man),
    /// The attacker is the cheaper, so no defence helps.
    Capture {
        attacker: Man,
        victim: Man,
    },
    EnPassant(Man),
    /// The victim has just taken a defended man, the bait.
    Poisoned {
        bait: Role,
        victim: Man,
        is_undefended: bool,
    },
    Fork {
        forker: Man,
        targets: [Man; 2],
    },
    /// The front man is lost because he cannot leave, or the one behind because he does.
    Pin(LineUp),
    /// But for the pin, the front man would take on the square.
    PinnedDefender(LineUp, Square),
    Skewer(LineUp),
    Discovery {
        attacker: Man,
        target: Man,
    },
    DoubleCheck,
    Trapped(Man),
    Deflection {
        defender: Man,
        square: Square,
    },
    /// The defender has to take back in an even trade, and so leaves the square.
    Overloaded {
        defender: Man,
        square: Square,
    },
    CapturingDefender {
        defender: Man,
        ward: Man,
    },
    Promotion(Square),
    BackRank(Square),
    /// A threat of mate on the square, with an attack on a man besides if there is one.
    MateThreat(Square, Option<Man>),
}

impl Motif {
    pub fn at(self, ply: usize) -> Tactic {
        Tactic { ply, motif: self }
    }

    pub fn is_plain_capture(self) -> bool {
        matches!(
            self,
            Self::Undefended(_)
                | Self::Outnumbered(_)
                | Self::Capture { .. }
                | Self::EnPassant(_)
                | Self::Poisoned { .. }
        )
    }

    pub fn theme(self) -> Option<Theme> {
        match self {
            Self::Undefended(victim) | Self::Poisoned { victim, is_undefended: true, .. } => {
                (victim.role != Role::Pawn).then_some(Theme::HangingPiece)
            }
            Self::Fork { .. } => Some(Theme::Fork),
            Self::Pin(_) | Self::PinnedDefender(..) => Some(Theme::Pin),
            Self::Skewer(_) => Some(Theme::Skewer),
            Self::Discovery { .. } => Some(Theme::DiscoveredAttack),
            Self::Trapped(_) => Some(Theme::TrappedPiece),
            Self::Deflection { .. } => Some(Theme::Deflection),
            Self::CapturingDefender { .. } => Some(Theme::CapturingDefender),
            Self::Promotion(_) => Some(Theme::Promotion),
            Self::BackRank(_) => Some(Theme::BackRankMate),
            _ => None,
        }
    }
}

/// A motif, and the move of the line that carries it out.
#[derive(Clone, Copy, Debug)]
pub struct Tactic {
    pub ply: usize,
    pub motif: Motif,
}
