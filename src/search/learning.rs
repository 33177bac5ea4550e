//! When and by how much a node's outcome changes the histories.

use super::history::{Situation, bonus, malus};
use super::parameters::*;
use super::pruning::Node;
use super::table::Entry;
use super::worker::Worker;
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

impl<C: Cpu> Worker<'_, C> {
    /// The best move gains, and those tried before it lose. A capture does not count against quiet moves.
    #[inline(always)]
    pub fn learn_from_best_move(
        &mut self,
        board: &Board,
        situation: &Situation,
        depth: i32,
        best: Move,
        tried: &[Move],
    ) {
        let is_quiet = !board.is_noisy(best);
        if is_quiet {
            self.frames[self.ply].killer = best;
        }
        self.memory.histories.reward(board, situation, best, bonus(depth));
        for (earlier, &failure) in (0..).zip(tried) {
            if is_quiet || board.is_noisy(failure) {
                let amount = malus(depth) * history_malus_halving() / (history_malus_halving() + earlier);
                self.memory.histories.reward(board, situation, failure, -amount);
            }
        }
    }

    /// The quiet move just made beat alpha both reduced and in full.
    #[inline(always)]
    pub fn learn_from_research(&mut self, depth: i32) {
        let amount = bonus(depth) * research_bonus_percent() / 100;
        for plies in [2, 3] {
            self.memory.histories.reward_continuation(self.step_back(plies), self.step_back(1), amount);
        }
    }

    #[inline(always)]
    pub fn learn_from_table_cutoff(&mut self, board: &Board, entry: &Entry, depth: i32, beta: i32) {
        let best = entry.best;
        if entry.score >= beta && best != Move::NONE && !board.is_noisy(best) && board.is_generated(best) {
            let situation = self.situation(board.attacked_by(!board.turn()));
            self.memory.histories.reward(board, &situation, best, bonus(depth) * table_cutoff_bonus_percent() / 100);
        }
    }

    /// A fail low speaks for the quiet move that led here, the more so if it came late or beat its evaluation.
    #[inline(always)]
    pub fn learn_from_fail_low(&mut self, node: &Node, best: i32) {
        let parent = &self.frames[self.ply - 1];
        if let Some(tried) = parent.tried {
            let surprises =
                i32::from(tried.number > fail_low_late_move()) + i32::from(best < node.eval - fail_low_margin());
            let amount = bonus(node.depth) * (fail_low_bonus_percent() + surprises * fail_low_surprise_percent()) / 100;
            self.memory.histories.reward_route(tried.route, amount);
            self.memory.histories.reward_continuation(self.step_back(2), self.step_back(1), amount / 2);
        }
    }

    /// A quiet move that raised the evaluation is tried sooner from now on.
    #[inline(always)]
    pub fn learn_from_gain(&mut self, gain: i32) {
        if let Some(tried) = self.frames[self.ply - 1].tried {
            let amount =
                (gain_bonus_base() + gain * gain_bonus_scale() / 16).clamp(-largest_gain_bonus(), largest_gain_bonus());
            self.memory.histories.reward_route(tried.route, amount);
        }
    }

    /// Correction history: skip captures, and bounds that agree with the evaluation.
    #[inline(always)]
    pub fn learn_correction(&mut self, board: &Board, eval: i32, result: &Entry) {
        let by_capture = result.best != Move::NONE && board.is_noisy(result.best);
        if !board.in_check() && !by_capture && result.bound.settles(result.score, eval) {
            let last_two = self.last_two_steps();
            self.memory.corrections.learn(board, last_two, result.depth, result.score - eval);
        }
    }
}
