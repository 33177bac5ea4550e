//! Forward pruning: settling a node without a full search of its moves.

use super::history::PieceTo;
use super::parameters::*;
use super::picker::Picker;
use super::pruning::Node;
use super::score;
use super::tt::{self, Bound, Entry};
use super::worker::Worker;
use crate::board::{Board, Move, Threats};
use crate::eval::cpu::Cpu;
use crate::eval::to_centipawns;

impl<C: Cpu> Worker<'_, C> {
    /// A null-window node's score, if it can be pruned. `eval_entry` is the TT entry with its static evaluation.
    #[inline(always)]
    pub fn prune_forward(&mut self, board: &Board, node: &Node, entry: &Entry, eval_entry: Entry) -> Option<i32> {
        let beta = node.beta;
        let estimate = entry.estimate(node.static_eval.filter(|_| !score::is_decisive(beta))?);
        if node.reverse_futility(estimate) {
            return Some((beta + estimate) / 2);
        }
        if node.razoring(estimate) {
            let value = self.quiesce::<false>(board, beta - 1, beta);
            if value < beta {
                return Some(value);
            }
        }
        if let Some(value) = self.null_move(board, node, estimate) {
            return Some(value);
        }
        self.probcut(board, node, entry, eval_entry)
    }

    /// Null move pruning (NMP): if passing holds beta, a real move nearly always will.
    #[inline(always)]
    fn null_move(&mut self, board: &Board, node: &Node, estimate: i32) -> Option<i32> {
        let beta = node.beta;
        let may_pass = self.move_back(1) != PieceTo::NONE && self.ply >= self.null_move_floor;
        let depth = node.null_move_depth(board, estimate).filter(|_| may_pass)?;
        let mut child = board.clone();
        self.pass(&mut child);
        let value = -self.search::<false>(&child, depth, -beta, 1 - beta, !node.cut_node);
        self.leave();
        if value < beta {
            return None;
        }
        // Deep nodes confirm the cut-off with real moves, in case of zugzwang.
        if node.depth >= null_move_verification_depth() && self.null_move_floor == 0 {
            self.null_move_floor = self.ply + 1 + depth.max(0) as usize * 3 / 4;
            let confirmed = self.search::<false>(board, depth, beta - 1, beta, false) >= beta;
            self.null_move_floor = 0;
            if !confirmed {
                return None;
            }
        }
        Some(if score::is_win(value) { beta } else { value })
    }

    /// ProbCut: a capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, board: &Board, node: &Node, entry: &Entry, eval_entry: Entry) -> Option<i32> {
        let target = node.probcut_beta(entry)?;
        let see_threshold = to_centipawns(target - node.static_eval?);
        let context = self.history_context(Threats::default());
        let depth = node.depth - probcut_reduction();
        let mut picker = Picker::new(entry.best, Move::NONE, false);
        while let Some(played) = picker.next(board, &self.memory.histories, &context) {
            if !board.see_at_least(played, see_threshold) {
                continue;
            }
            let mut child = board.clone();
            self.descend(&mut child, played);
            let mut value = -self.quiesce::<false>(&child, -target, 1 - target);
            if value >= target && depth > 0 {
                value = -self.search::<false>(&child, depth, -target, 1 - target, !node.cut_node);
            }
            self.ascend();
            if self.stopped {
                return Some(score::DRAW);
            }
            if value >= target {
                let result =
                    Entry { best: played, score: value, depth: depth.max(0) + 1, bound: Bound::Lower, ..eval_entry };
                self.shared.tt.store(tt::key(board), self.ply, result);
                return Some(if score::is_decisive(value) { value } else { value - (target - node.beta) });
            }
        }
        None
    }
}
