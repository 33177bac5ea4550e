//! When and by how much a node's outcome changes the histories.

use super::history::{HistoryContext, HistoryIndex, bonus, malus};
use super::parameters::*;
use super::pruning::{Node, Outcome};
use super::tt::Entry;
use super::worker::Worker;
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

impl<C: Cpu> Worker<'_, C> {
    /// A bonus for the best move, and a malus for the moves before it. A best capture gives quiet moves no malus.
    #[inline(always)]
    pub fn learn_from_best_move(&mut self, board: &Board, context: &HistoryContext, node: &Node, outcome: &Outcome) {
        let is_surprise = node.static_eval.is_some_and(|eval| eval <= node.alpha)
            || outcome.best_score > node.beta + history_bonus_margin();
        let depth = node.depth + i32::from(is_surprise);
        let is_quiet = !board.is_noisy(outcome.best_move);
        if is_quiet {
            self.frames[self.ply].killer = outcome.best_move;
        }
        // A cut node was expected to fail high, so it proves less.
        let reward = bonus(depth) - cut_node_bonus_discount() * i32::from(node.cut_node);
        self.memory.histories.reward(board, context, outcome.best_move, reward);
        for (earlier, &failure) in (0..).zip(&outcome.failures) {
            if is_quiet || board.is_noisy(failure) {
                let amount = malus(depth) * history_malus_halving() / (history_malus_halving() + earlier);
                self.memory.histories.reward(board, context, failure, -amount);
            }
        }
        if self.ply > 0 && !node.is_pv && self.frames[self.ply - 1].move_number == 1 {
            self.learn_from_refutation(depth);
        }
    }

    /// Rewards the quiet move just made, which beat alpha both in its reduced search and in the re-search.
    #[inline(always)]
    pub fn learn_from_research(&mut self, depth: i32) {
        let amount = bonus(depth) * research_bonus_percent() / 100;
        for plies in [2, 3] {
            self.memory.histories.reward_continuation(self.move_back(plies), self.move_back(1), amount);
        }
    }

    /// A TT fail high rewards a quiet TT move, if the move that it refutes was one of the parent's first.
    #[inline(always)]
    pub fn learn_from_tt_cutoff(&mut self, board: &Board, entry: &Entry, depth: i32, beta: i32) {
        if entry.score < beta || self.frames[self.ply - 1].move_number > tt_cutoff_early_move() {
            return;
        }
        let best = entry.best;
        if best != Move::NONE && !board.is_noisy(best) && board.is_generated(best) {
            let context = self.history_context(board.threats());
            self.memory.histories.reward(board, &context, best, bonus(depth) * tt_cutoff_bonus_percent() / 100);
        }
        self.learn_from_refutation(depth);
    }

    /// Penalises the parent's quiet move, which was tried early and has been refuted.
    #[inline(always)]
    fn learn_from_refutation(&mut self, depth: i32) {
        if let Some(HistoryIndex::Quiet(_)) = self.frames[self.ply - 1].history_index {
            let amount = -malus(depth) * refutation_malus_percent() / 100;
            for plies in [2, 3] {
                self.memory.histories.reward_continuation(self.move_back(plies), self.move_back(1), amount);
            }
        }
    }

    /// A fail low rewards the parent's move: a quiet one the more if it came late or beat the static evaluation.
    #[inline(always)]
    pub fn learn_from_fail_low(&mut self, node: &Node, best: i32) {
        let parent = &self.frames[self.ply - 1];
        match parent.history_index {
            Some(HistoryIndex::Quiet(quiet)) => {
                let surprises = i32::from(parent.move_number > fail_low_late_move())
                    + i32::from(node.static_eval.is_some_and(|eval| best < eval - fail_low_margin()));
                let percent = fail_low_bonus_percent() + surprises * fail_low_surprise_percent();
                let amount = bonus(node.depth) * percent / 100;
                self.memory.histories.reward_butterfly(quiet, amount);
                self.memory.histories.reward_continuation(self.move_back(2), self.move_back(1), amount / 2);
            }
            Some(HistoryIndex::Noisy(capture)) => {
                self.memory.histories.reward_capture(capture, bonus(node.depth) * fail_low_capture_percent() / 100);
            }
            None => {}
        }
    }

    /// A quiet move that raised the evaluation is tried sooner from now on.
    #[inline(always)]
    pub fn learn_from_gain(&mut self, gain: i32) {
        if let Some(HistoryIndex::Quiet(quiet)) = self.frames[self.ply - 1].history_index {
            self.memory.histories.note_gain(quiet, gain);
        }
    }

    /// Correction history: skip captures, and bounds that agree with the evaluation.
    #[inline(always)]
    pub fn learn_correction(&mut self, board: &Board, static_eval: Option<i32>, result: &Entry) {
        let by_capture = result.best != Move::NONE && board.is_noisy(result.best);
        if let Some(eval) = static_eval
            && !by_capture
            && result.bound.settles(result.score, eval)
        {
            self.shared.corrections.learn(board, self.recent_moves(), result.depth, result.score - eval);
        }
    }
}
