//! The conditions and amounts of pruning, reducing and extending.

use super::history::{Route, Situation};
use super::mate_hunt::Hunt;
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
    pub is_pv: bool,
    /// The node is expected to fail high.
    pub cut_node: bool,
    /// The node is on the principal variation, or once was.
    pub was_pv: bool,
    pub table_move_is_noisy: bool,
    /// The table's entry is as deep as this search.
    pub table_is_deep: bool,
    /// How far the evaluation was corrected. A position that is often misjudged is pruned less.
    pub uncertainty: i32,
    pub hunt: Hunt,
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
    /// Counted in a mate hunt, once the move is made.
    pub replies: Option<i32>,
}

/// What a child node needs to know of the quiet move that led to it.
#[derive(Clone, Copy)]
pub struct TriedQuiet {
    pub route: Route,
    pub number: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn tried(&self, board: &Board, situation: &Situation) -> Option<TriedQuiet> {
        (!self.is_noisy).then(|| TriedQuiet { route: situation.route(board, self.played), number: self.number })
    }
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
    reduction_base() + reduction_scale() * logarithm(depth) * logarithm(number) / 256
}

impl Node {
    /// Hindsight: a reduced move that proves good gets a ply back, and one that proves bad loses another.
    #[inline(always)]
    pub fn hindsight(&self, reduction: i32, last_moves_gain: i32) -> i32 {
        i32::from(reduction >= hindsight_extension_plies() && last_moves_gain > 0)
            - i32::from(reduction >= 1 && self.depth >= 2 && last_moves_gain < -hindsight_reduction_margin())
    }

    /// Razoring: so far below beta that only a capture could help.
    #[inline(always)]
    pub fn razoring(&self, estimate: i32, beta: i32) -> bool {
        estimate + razoring_base() + razoring_margin() * self.depth * self.depth < beta && self.hunt != Hunt::Hunter
    }

    /// The score that a capture must reach for ProbCut, if the trial is worth it.
    #[inline(always)]
    pub fn probcut_target(&self, entry: &Entry, beta: i32) -> Option<i32> {
        let target = beta + probcut_margin() - probcut_improving() * i32::from(self.improving);
        let is_refuted = entry.bound != Bound::None && entry.score < target;
        (self.hunt == Hunt::None && self.depth >= probcut_depth() && !is_refuted && !score::is_decisive(target))
            .then_some(target)
    }

    /// Reverse futility: so far above beta that no reply will bring it back.
    #[inline(always)]
    pub fn reverse_futility(&self, estimate: i32, beta: i32) -> bool {
        let margin = (reverse_futility_margin() + reverse_futility_growth() * self.depth) * self.depth
            - reverse_futility_improving() * i32::from(self.improving)
            + reverse_futility_uncertainty() * self.uncertainty / 16;
        self.hunt != Hunt::Hunted
            && self.depth <= reverse_futility_depth()
            && estimate - margin >= beta
            && !score::is_decisive(estimate)
    }

    /// The depth at which to try passing, unless that is unlikely to work or zugzwang is likely.
    #[inline(always)]
    pub fn null_move_depth(&self, board: &Board, estimate: i32, beta: i32) -> Option<i32> {
        if self.depth < null_move_depth() || estimate < beta || !board.has_pieces(board.turn()) {
            return None;
        }
        if self.hunt == Hunt::Hunted {
            // Quiescence would not see a quiet mating move.
            return Some(
                (self.depth - hunted_null_move_reduction() - self.depth / hunted_null_move_depth_divisor()).max(1),
            );
        }
        let for_surplus = ((estimate - beta) / null_move_surplus_divisor()).min(null_move_surplus_plies());
        let is_likely =
            self.cut_node && self.eval >= beta + null_move_margin() - null_move_margin_per_ply() * self.depth;
        is_likely.then_some(self.depth - null_move_reduction() - self.depth / null_move_depth_divisor() - for_surplus)
    }

    /// Late move, futility, history and exchange pruning.
    #[inline(always)]
    pub fn judge(&self, board: &Board, candidate: &Candidate, alpha: i32) -> Verdict {
        // Sacrifices look futile by every other rule here, and most of the sound ones are checks.
        let checks = board.checks_directly(candidate.played);
        if self.hunt == Hunt::Hunter && (checks || board.discovers_check(candidate.played)) {
            return Verdict::Search;
        }
        let exchange_threshold = if checks {
            check_exchange_margin() * self.depth
        } else if candidate.is_noisy {
            noisy_exchange_margin() * self.depth - candidate.history / capture_history_exchange_divisor()
        } else {
            let reduction =
                base_reduction(self.depth, candidate.number) - candidate.history / reduction_history_divisor();
            let likely_depth = (self.depth - reduction / PLY).max(0);
            let late = candidate.number > (late_move_base() + self.depth * self.depth) >> i32::from(!self.improving);
            let futile = likely_depth <= futility_depth()
                && self.eval + futility_base() + futility_margin() * likely_depth <= alpha;
            if late || futile {
                return Verdict::SkipAllQuiets;
            }
            if self.depth <= history_pruning_depth() && candidate.history < history_pruning_margin() * self.depth {
                return Verdict::Skip;
            }
            quiet_exchange_margin() * likely_depth * likely_depth
        };
        if board.exchange_reaches(candidate.played, exchange_threshold) { Verdict::Search } else { Verdict::Skip }
    }

    /// Late move reduction, in whole plies.
    #[inline(always)]
    pub fn reduction(&self, candidate: &Candidate, gives_check: bool, sibling_cutoffs: i32) -> i32 {
        let adjustments = reduction_noisy() * i32::from(candidate.is_noisy)
            + reduction_on_pv() * i32::from(self.was_pv)
            + reduction_at_cut_node() * i32::from(self.cut_node)
            + reduction_not_improving() * i32::from(!self.improving)
            + reduction_check() * i32::from(gives_check)
            + reduction_noisy_table_move() * i32::from(self.table_move_is_noisy && !candidate.is_noisy)
            + reduction_killer() * i32::from(candidate.is_killer)
            + reduction_deep_table() * i32::from(self.was_pv && self.table_is_deep)
            + reduction_many_cutoffs() * i32::from(sibling_cutoffs > 2)
            + reduction_uncertainty() * self.uncertainty.min(200);
        (base_reduction(self.depth, candidate.number) + adjustments - candidate.history / reduction_history_divisor())
            / PLY
    }

    /// The score that every other move must stay under for the table's move to be singular, if the test is worth it.
    #[inline(always)]
    pub fn singular_threshold(&self, entry: &Entry) -> Option<i32> {
        let trusted =
            entry.depth >= self.depth - singular_entry_slack() && matches!(entry.bound, Bound::Lower | Bound::Exact);
        (self.depth >= singular_depth() && trusted && !score::is_decisive(entry.score))
            .then_some(entry.score - singular_margin() * self.depth / 16)
    }

    /// The single, double or triple extension of a move that is singular by `lead` beyond the threshold.
    #[inline(always)]
    pub fn singular_plies(&self, lead: i32) -> i32 {
        let is_double = lead > if self.is_pv { pv_double_extension_margin() } else { double_extension_margin() };
        let is_triple = !self.is_pv && !self.table_move_is_noisy && lead > triple_extension_margin();
        1 + i32::from(is_double) + i32::from(is_triple)
    }

    /// Low-depth singular extension: a move that fails high from a poor evaluation is likely the only one that does.
    #[inline(always)]
    pub fn seems_singular(&self, entry: &Entry, beta: i32) -> bool {
        self.depth < singular_depth()
            && self.cut_node
            && entry.bound == Bound::Lower
            && self.eval <= beta - low_depth_extension_margin()
    }
}
