//! The mate hunt: once a game is won, the search follows the moves that leave the loser the fewest replies.
//!
//! The hunter's checks are also safe from exchange pruning and razoring, and the hunted side may not stand on its
//! evaluation. Those rules are beside the others in `pruning.rs`.

use super::parameters::*;
use super::pruning::Node;
use crate::board::Board;

/// The part of the side to move.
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
}

impl Node {
    /// A forcing move costs few nodes. Near the horizon only a check is worth counting the replies to.
    #[inline(always)]
    pub fn extends_forcing_move(&self, child: &Board) -> bool {
        self.hunt == Hunt::Hunter && (child.in_check() || self.depth > 2) && replies(child) <= forcing_replies()
    }

    /// Plies that are added to the late move reduction of the move that led to `child`.
    #[inline(always)]
    pub fn mate_hunt_reduction(&self, child: &Board) -> i32 {
        match self.hunt {
            Hunt::Hunter if !child.in_check() => {
                let replies = replies(child);
                i32::from(replies > few_replies()) + i32::from(replies > many_replies())
            }
            hunt => i32::from(hunt == Hunt::Hunted),
        }
    }
}

#[inline(always)]
fn replies(child: &Board) -> i32 {
    child.legal_moves().len() as i32
}
