//! The conditions and amounts of pruning, reducing and extending.

use arrayvec::ArrayVec;

use super::mate_hunt::Hunt;
use super::parameters::*;
use super::tt::{Bound, Entry};
use super::{MAX_DEPTH, score};
use crate::board::{Board, Move};

pub const WHOLE_WINDOW: i32 = 64;

/// What the pruning, reduction and extension rules know of a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    /// The window with which the node was entered.
    pub alpha: i32,
    pub beta: i32,
    /// The corrected static evaluation; `None` in check.
    pub static_eval: Option<i32>,
    /// The evaluation has risen since our last move.
    pub improving: bool,
    pub is_pv: bool,
    /// The node is expected to fail high.
    pub cut_node: bool,
    /// The node is on the principal variation, or once was.
    pub tt_pv: bool,
    pub has_tt_move: bool,
    pub tt_move_is_noisy: bool,
    /// The TT's entry is as deep as this search.
    pub tt_is_deep: bool,
    /// The TT has a score, and it does not beat alpha.
    pub tt_fails_low: bool,
    /// The window's width relative to the root's, which counts as [`WHOLE_WINDOW`].
    pub window_share: i32,
    /// How far the evaluation was corrected. A position that is often misjudged is pruned less.
    pub uncertainty: i32,
    pub hunt: Hunt,
}

/// What the pruning, reduction and extension rules know of a move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Move,
    /// The move's place in the node's move order, from 1.
    pub number: i32,
    pub is_noisy: bool,
    /// A capture that loses material, and so comes after the quiet moves.
    pub is_bad_capture: bool,
    pub is_killer: bool,
    pub history: i32,
    /// The opponent's legal replies. They are counted only in a mate hunt, once the move is made.
    pub replies: Option<i32>,
}

pub enum Verdict {
    Search,
    Skip,
    /// Skip this move and all later quiet ones, which are taken to score no more than `at_most`.
    SkipQuiets {
        at_most: i32,
    },
}

/// What the move loop has found.
pub struct Outcome {
    pub best_score: i32,
    /// [`Move::NONE`] until a move beats alpha.
    pub best_move: Move,
    /// The moves that were searched and did not beat alpha.
    pub failures: ArrayVec<Move, 32>,
}

impl Outcome {
    #[inline(always)]
    pub fn new() -> Self {
        Self { best_score: -score::INFINITE, best_move: Move::NONE, failures: ArrayVec::new() }
    }
}

/// Base-2 logarithms in sixteenths, linear between powers of two. Integers give the same result on every platform.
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
    pub fn razoring(&self, estimate: i32) -> bool {
        estimate + razoring_base() + razoring_margin() * self.depth * self.depth < self.beta
            && self.hunt != Hunt::Hunter
    }

    /// The score that a capture must reach for ProbCut, if ProbCut is worth trying.
    #[inline(always)]
    pub fn probcut_beta(&self, entry: &Entry) -> Option<i32> {
        let probcut_beta = self.beta + probcut_margin() - probcut_improving() * i32::from(self.improving);
        let is_refuted = entry.bound != Bound::None && entry.score < probcut_beta;
        let is_promising = self.cut_node && !is_refuted && (!self.has_tt_move || self.tt_move_is_noisy);
        (self.hunt == Hunt::None && self.depth >= probcut_depth() && is_promising && !score::is_decisive(probcut_beta))
            .then_some(probcut_beta)
    }

    /// ProbCut with no search, by what the TT already shows.
    #[inline(always)]
    pub fn tt_probcut(&self, entry: &Entry) -> Option<i32> {
        let target = self.beta + tt_probcut_margin();
        let is_shown = entry.depth >= self.depth - probcut_reduction() && entry.score >= target;
        let is_ordinary = self.hunt == Hunt::None && !score::is_decisive(entry.score) && !score::is_decisive(self.beta);
        (is_shown && is_ordinary && entry.bound.settles(entry.score, target)).then_some(target)
    }

    /// Reverse futility pruning (RFP): so far above beta that no reply will bring it back.
    #[inline(always)]
    pub fn reverse_futility(&self, estimate: i32) -> bool {
        let margin = (reverse_futility_margin() + reverse_futility_growth() * self.depth) * self.depth
            - reverse_futility_improving() * i32::from(self.improving)
            + reverse_futility_uncertainty() * self.uncertainty / 16;
        self.hunt != Hunt::Hunted
            && !self.tt_pv
            && self.depth <= reverse_futility_depth()
            && estimate - margin >= self.beta
            && !score::is_decisive(estimate)
    }

    /// The depth of the null move search; `None` if it is unlikely to fail high or zugzwang is likely.
    #[inline(always)]
    pub fn null_move_depth(&self, board: &Board, estimate: i32) -> Option<i32> {
        if self.depth < null_move_depth() || estimate < self.beta || !board.has_pieces(board.turn()) {
            return None;
        }
        if self.hunt == Hunt::Hunted {
            // A cornered side is often mated by zugzwang, which a pass would hide.
            let is_cornered = board.legal_moves().len() as i32 <= cornered_moves();
            let reduction = hunted_null_move_reduction() + self.depth / hunted_null_move_depth_divisor();
            // Quiescence would not see a quiet mating move.
            return (!is_cornered).then_some((self.depth - reduction).max(1));
        }
        let for_surplus = ((estimate - self.beta) / null_move_surplus_divisor()).min(null_move_surplus_plies());
        let is_likely = self.cut_node
            && self.static_eval? >= self.beta + null_move_margin() - null_move_margin_per_ply() * self.depth;
        is_likely.then_some(self.depth - null_move_reduction() - self.depth / null_move_depth_divisor() - for_surplus)
    }

    /// Whether a quiet move or a losing capture is worth a search.
    #[inline(always)]
    pub fn prune_move(&self, board: &Board, candidate: &Candidate, alpha: i32) -> Verdict {
        // Sacrifices look futile by every other rule here, and most of the sound ones are checks.
        let checks = board.checks_directly(candidate.played);
        if self.hunt == Hunt::Hunter && (checks || board.discovers_check(candidate.played)) {
            return Verdict::Search;
        }
        // Above the horizon, a hunter also has time for a quiet move or a sacrifice that only prepares the mate.
        let may_prepare = self.hunt == Hunt::Hunter && self.depth >= 2;
        let futile = |margin: i32| self.static_eval.map(|eval| eval + margin).filter(|&hope| hope <= alpha);
        let see_threshold = if checks {
            check_exchange_margin() * self.depth
        } else if candidate.is_noisy {
            // Futility pruning of losing captures.
            let margin = noisy_futility_base() + noisy_futility_margin() * self.depth;
            if self.depth <= noisy_futility_depth() && futile(margin).is_some() {
                return Verdict::Skip;
            }
            noisy_exchange_margin() * self.depth - candidate.history / capture_history_exchange_divisor()
        } else {
            // Late move pruning (LMP).
            if candidate.number > (late_move_base() + self.depth * self.depth) >> i32::from(!self.improving) {
                return Verdict::SkipQuiets { at_most: -score::INFINITE };
            }

            // Futility pruning, at the depth that is likely to be left after the reduction.
            let reduction =
                base_reduction(self.depth, candidate.number) - candidate.history / pruning_history_divisor();
            let lmr_depth = (self.depth - reduction / PLY).max(0);
            let margin =
                futility_base() + futility_margin() * lmr_depth + candidate.history / futility_history_divisor();
            if lmr_depth <= futility_depth()
                && !may_prepare
                && let Some(at_most) = futile(margin)
            {
                return Verdict::SkipQuiets { at_most };
            }

            // History pruning.
            if self.depth <= history_pruning_depth() && candidate.history < history_pruning_margin() * self.depth {
                return Verdict::Skip;
            }
            quiet_exchange_margin() * lmr_depth * lmr_depth
        };

        // Pruning by static exchange evaluation (SEE).
        if may_prepare || board.see_at_least(candidate.played, see_threshold) { Verdict::Search } else { Verdict::Skip }
    }

    /// The late move reduction, in whole plies.
    #[inline(always)]
    pub fn reduction(&self, candidate: &Candidate, gives_check: bool, sibling_cutoffs: i32, noise: i32) -> i32 {
        let adjustments = reduction_noisy() * i32::from(candidate.is_noisy)
            + reduction_bad_capture() * i32::from(candidate.is_bad_capture)
            + reduction_on_pv() * i32::from(self.tt_pv)
            + reduction_at_cut_node() * i32::from(self.cut_node)
            + reduction_cut_node_without_move() * i32::from(self.cut_node && !self.has_tt_move)
            + reduction_not_improving() * i32::from(!self.improving)
            + reduction_check() * i32::from(gives_check)
            + reduction_noisy_tt_move() * i32::from(self.tt_move_is_noisy && !candidate.is_noisy)
            + reduction_killer() * i32::from(candidate.is_killer)
            + reduction_deep_tt() * i32::from(self.tt_pv && self.tt_is_deep)
            + reduction_tt_fails_low() * i32::from(self.tt_pv && self.tt_fails_low)
            + reduction_wide_window() * self.window_share.min(WHOLE_WINDOW) / WHOLE_WINDOW
            + reduction_many_cutoffs() * i32::from(sibling_cutoffs > 2)
            + reduction_hunter() * i32::from(self.hunt == Hunt::Hunter)
            + reduction_uncertainty() * self.uncertainty.min(200)
            - candidate.history / reduction_history_divisor();
        (base_reduction(self.depth, candidate.number) + adjustments + noise) / PLY
            + self.hunt.reduction(candidate.replies, gives_check)
    }

    /// A hunter's move that leaves few replies costs few nodes to extend. Near the horizon it must be a check.
    #[inline(always)]
    pub fn is_forcing(&self, candidate: &Candidate, gives_check: bool) -> bool {
        (gives_check || self.depth > 2) && candidate.replies.is_some_and(|replies| replies <= forcing_replies())
    }

    /// The score that every other move must stay under for the TT move to be singular, if the test is worth it.
    #[inline(always)]
    pub fn singular_beta(&self, entry: &Entry) -> Option<i32> {
        let trusted =
            entry.depth >= self.depth - singular_entry_slack() && matches!(entry.bound, Bound::Lower | Bound::Exact);
        // A position that was on the PV is extended often enough already.
        let margin = singular_margin() + singular_former_pv_margin() * i32::from(self.tt_pv && !self.is_pv);
        (self.depth >= singular_depth() && trusted && !score::is_decisive(entry.score))
            .then_some(entry.score - margin * self.depth / 16)
    }

    /// The plies of singular extension, 1 to 3, when the other moves fall short of the singular beta by `lead`.
    #[inline(always)]
    pub fn singular_plies(&self, lead: i32) -> i32 {
        let is_double = lead > if self.is_pv { pv_double_extension_margin() } else { double_extension_margin() };
        let is_triple = !self.is_pv && !self.tt_move_is_noisy && lead > triple_extension_margin();
        1 + i32::from(is_double) + i32::from(is_triple)
    }

    /// Low-depth singular extension: a move that fails high from a poor evaluation is likely the only one that does.
    #[inline(always)]
    pub fn seems_singular(&self, entry: &Entry) -> bool {
        self.depth < singular_depth()
            && self.cut_node
            && entry.bound == Bound::Lower
            && self.static_eval.is_some_and(|eval| eval <= self.beta - low_depth_extension_margin())
    }
}
