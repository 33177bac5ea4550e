//! Cheap trial searches that settle a node early, or single out its one good move.

use std::ops::ControlFlow::{self, Break, Continue};

use super::history::Step;
use super::parameters::*;
use super::picker::Picker;
use super::pruning::Node;
use super::score;
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;
use crate::eval::to_centipawns;

impl<C: Cpu> Worker<'_, C> {
    /// Settles a null-window node that is not in check without a full search of its moves, if it can.
    #[inline(always)]
    pub fn prune_before_moves(&mut self, board: &Board, node: &Node, entry: Entry, beta: i32) -> Option<i32> {
        let estimate = entry.refine(node.eval);
        if node.reverse_futility(estimate, beta) {
            return Some((estimate + beta) / 2);
        }
        if node.razoring(estimate, beta) {
            let value = self.quiesce::<false>(board, beta - 1, beta);
            if value < beta {
                return Some(value);
            }
        }
        if let Some(value) = self.null_move(board, node, estimate, beta) {
            return Some(value);
        }
        self.probcut(board, node, entry, beta)
    }

    /// Null move pruning: if passing holds beta, a real move nearly always will.
    #[inline(always)]
    fn null_move(&mut self, board: &Board, node: &Node, estimate: i32, beta: i32) -> Option<i32> {
        let may_pass = self.step_back(1) != Step::NONE && self.ply >= self.null_move_floor;
        let depth = node.null_move_depth(board, estimate, beta).filter(|_| may_pass)?;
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
    fn probcut(&mut self, board: &Board, node: &Node, entry: Entry, beta: i32) -> Option<i32> {
        let target = node.probcut_target(&entry, beta)?;
        let (situation, depth) = (self.situation(Default::default()), node.depth - probcut_reduction());
        let mut picker = Picker::new(entry.best, Move::NONE, false);
        while let Some(played) = picker.next(board, &self.memory.histories, &situation) {
            if !board.exchange_reaches(played, to_centipawns(target - node.eval)) {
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
                    Entry { best: played, score: value, depth: depth.max(0) + 1, bound: Bound::Lower, ..entry };
                self.shared.table.store(board.key(), self.ply, result);
                return Some(if score::is_decisive(value) { value } else { value - (target - beta) });
            }
        }
        None
    }

    /// Extends the table move if no other comes near it. Breaks with a score if another beats beta too (multi-cut).
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        board: &Board,
        node: &Node,
        entry: &Entry,
        beta: i32,
    ) -> ControlFlow<i32, i32> {
        let Some(threshold) = node.singular_threshold(entry) else {
            return Continue(node.seems_singular(entry, beta).into());
        };
        self.frames[self.ply].excluded = entry.best;
        let others = self.search::<false>(board, (node.depth - 1) / 2, threshold - 1, threshold, node.cut_node);
        self.frames[self.ply].excluded = Move::NONE;
        if others < threshold {
            Continue(node.singular_plies(threshold - others))
        } else if !node.is_pv && others >= beta && !score::is_decisive(others) {
            Break(others)
        } else if entry.score >= beta || node.cut_node {
            Continue(if node.is_pv { -1 } else { -2 })
        } else {
            Continue(0)
        }
    }
}
