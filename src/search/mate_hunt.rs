//! The mate hunt: once a game is won, the search follows the moves that leave the loser the fewest replies.
//!
//! The hunter's checks are also safe from exchange pruning and razoring, and the hunted side may not stand on its
//! evaluation. Those rules are beside the others in `pruning.rs`.

use super::parameters::*;
use super::pruning::{Candidate, Node};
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
    /// The legal replies to the hunter's move. At the horizon only a check is worth counting them for.
    #[inline(always)]
    pub fn replies_to_hunter(&self, child: &Board) -> Option<i32> {
        (self.hunt == Hunt::Hunter && (child.in_check() || self.depth >= 2)).then(|| child.legal_moves().len() as i32)
    }

    /// A forcing move costs few nodes. Near the horizon it must be a check.
    #[inline(always)]
    pub fn extends_forcing_move(&self, candidate: &Candidate, gives_check: bool) -> bool {
        (gives_check || self.depth > 2) && candidate.replies.is_some_and(|replies| replies <= forcing_replies())
    }

    /// Plies that are added to a move's late move reduction.
    #[inline(always)]
    pub fn mate_hunt_reduction(&self, candidate: &Candidate, gives_check: bool) -> i32 {
        match candidate.replies {
            Some(replies) if !gives_check => i32::from(replies > few_replies()) + i32::from(replies > many_replies()),
            _ => i32::from(self.hunt == Hunt::Hunted),
        }
    }
}
