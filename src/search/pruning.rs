//! The conditions and amounts of pruning, reducing and extending.

use super::parameters::*;
use super::table::{Bound, Entry};
use super::{MAX_DEPTH, score};
use crate::board::{Board, Move};

/// What the rules know of a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    /// The corrected static evaluation; [`score::NONE`] in check.
    pub eval: i32,
    /// The evaluation has risen since our last move.
    pub improving: bool,
    pub expects_cutoff: bool,
    /// The node is on the principal variation, or once was.
    pub was_pv: bool,
    pub table_move_is_noisy: bool,
}

/// What the rules know of a move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Move,
    /// Counted from 1.
    pub number: i32,
    pub is_noisy: bool,
    pub is_killer: bool,
    pub history: i32,
}

pub enum Verdict {
    Search,
    Skip,
    SkipAllQuiets,
}

/// Base-2 logarithms in sixteenths, on straight lines between the powers of two: integers, so alike on every platform.
static LOGARITHMS: [u8; 128] = {
    let mut table = [0; 128];
    let mut number = 1usize;
    while number < table.len() {
        let whole = number.ilog2() as usize;
        table[number] = (16 * whole + ((16 * number) >> whole) - 16) as u8;
        number += 1;
    }
    table
};

#[inline(always)]
pub fn base_reduction(depth: i32, number: i32) -> i32 {
    let logarithm = |value: i32| i32::from(LOGARITHMS[value.clamp(0, MAX_DEPTH.into()) as usize]);
    REDUCTION_BASE + REDUCTION_SCALE * logarithm(depth) * logarithm(number) / 256
}

impl Node {
    /// Reverse futility: so far above beta that no reply will bring it back.
    #[inline(always)]
    pub fn is_safely_ahead(&self, estimate: i32, beta: i32) -> bool {
        let margin = (REVERSE_FUTILITY_MARGIN + REVERSE_FUTILITY_GROWTH * self.depth) * self.depth
            - REVERSE_FUTILITY_IMPROVING * i32::from(self.improving);
        self.depth <= REVERSE_FUTILITY_DEPTH && estimate - margin >= beta && !score::is_decisive(estimate)
    }

    /// The depth at which to try passing, unless that is unlikely to work or zugzwang is likely.
    #[inline(always)]
    pub fn null_move_depth(&self, board: &Board, estimate: i32, beta: i32) -> Option<i32> {
        let for_surplus = ((estimate - beta) / NULL_MOVE_SURPLUS_DIVISOR).min(NULL_MOVE_SURPLUS_PLIES);
        (self.depth >= NULL_MOVE_DEPTH && estimate >= beta && board.has_pieces(board.turn()))
            .then_some(self.depth - NULL_MOVE_REDUCTION - self.depth / NULL_MOVE_DEPTH_DIVISOR - for_surplus)
    }

    /// Late move, futility, history and exchange pruning.
    #[inline(always)]
    pub fn judge(&self, board: &Board, candidate: &Candidate, alpha: i32) -> Verdict {
        // Sacrifices look futile by every other rule here, and most of the sound ones are checks.
        if board.checks_directly(candidate.played) {
            return Verdict::Search;
        }
        let exchange_threshold = if candidate.is_noisy {
            NOISY_EXCHANGE_MARGIN * self.depth - candidate.history / CAPTURE_HISTORY_EXCHANGE_DIVISOR
        } else {
            let reduction =
                base_reduction(self.depth, candidate.number) - candidate.history / REDUCTION_HISTORY_DIVISOR;
            let likely_depth = (self.depth - reduction / PLY).max(0);
            if candidate.number > (LATE_MOVE_BASE + self.depth * self.depth) >> i32::from(!self.improving) {
                return Verdict::SkipAllQuiets;
            }
            let futile =
                likely_depth <= FUTILITY_DEPTH && self.eval + FUTILITY_BASE + FUTILITY_MARGIN * likely_depth <= alpha;
            if futile {
                return Verdict::SkipAllQuiets;
            }
            if self.depth <= HISTORY_PRUNING_DEPTH && candidate.history < HISTORY_PRUNING_MARGIN * self.depth {
                return Verdict::Skip;
            }
            QUIET_EXCHANGE_MARGIN * likely_depth * likely_depth
        };
        if board.exchange_reaches(candidate.played, exchange_threshold) { Verdict::Search } else { Verdict::Skip }
    }

    /// Late move reduction, in whole plies.
    #[inline(always)]
    pub fn reduction(&self, candidate: &Candidate, gives_check: bool) -> i32 {
        let adjustments = REDUCTION_NOISY * i32::from(candidate.is_noisy)
            + REDUCTION_ON_PV * i32::from(self.was_pv)
            + REDUCTION_AT_CUT_NODE * i32::from(self.expects_cutoff)
            + REDUCTION_NOT_IMPROVING * i32::from(!self.improving)
            + REDUCTION_CHECK * i32::from(gives_check)
            + REDUCTION_NOISY_TABLE_MOVE * i32::from(self.table_move_is_noisy && !candidate.is_noisy)
            + REDUCTION_KILLER * i32::from(candidate.is_killer);
        (base_reduction(self.depth, candidate.number) + adjustments - candidate.history / REDUCTION_HISTORY_DIVISOR)
            / PLY
    }

    /// The score that every other move must stay under for the table's move to be singular, if the test is worth it.
    #[inline(always)]
    pub fn singular_threshold(&self, entry: &Entry) -> Option<i32> {
        let trusted =
            entry.depth >= self.depth - SINGULAR_ENTRY_SLACK && matches!(entry.bound, Bound::Lower | Bound::Exact);
        (self.depth >= SINGULAR_DEPTH && trusted && !score::is_decisive(entry.score))
            .then_some(entry.score - SINGULAR_MARGIN * self.depth / 16)
    }
}
