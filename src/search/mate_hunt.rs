//! The mate hunt: once a game is won, the search follows the moves that leave the loser the fewest replies.
//!
//! The hunter's checks are also safe from exchange pruning and razoring, and the hunted side may not stand on its
//! evaluation. Those rules are beside the others in `pruning.rs`.

use super::parameters::*;
use crate::board::Board;

/// Whether the side to move is winning by enough to look for mate, or losing by as much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hunt {
    None,
    Hunter,
    Hunted,
}

impl Hunt {
    #[inline(always)]
    pub fn of(alpha: i32, beta: i32) -> Self {
        if alpha >= mate_hunt_score() {
            Self::Hunter
        } else if beta <= -mate_hunt_score() {
            Self::Hunted
        } else {
            Self::None
        }
    }

    /// The legal replies to the hunter's move. At the horizon only a check is worth counting them for.
    #[inline(always)]
    pub fn count_replies(self, child: &Board, depth: i32) -> Option<i32> {
        (self == Self::Hunter && (child.in_check() || depth >= 2)).then(|| child.legal_moves().len() as i32)
    }

    /// Plies that are added to a move's late move reduction.
    #[inline(always)]
    pub fn reduction(self, replies: Option<i32>, gives_check: bool) -> i32 {
        match replies {
            Some(replies) if !gives_check => i32::from(replies > few_replies()) + i32::from(replies > many_replies()),
            _ => i32::from(self == Self::Hunted),
        }
    }
}
