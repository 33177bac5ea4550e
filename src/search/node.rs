//! A node of the alpha-beta tree.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::mate_hunt::Hunt;
use super::parameters::*;
use super::picker::Picker;
use super::pruning::{Candidate, Node, Verdict};
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_DEPTH, MAX_PLY, score};
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

impl<C: Cpu> Worker<'_, C> {
    /// The score of `board` for the side to move. It means nothing once `self.stopped` is set.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, board: &Board, depth: i32, alpha: i32, beta: i32, cut_node: bool) -> i32 {
        if depth <= 0 && !board.in_check() {
            return self.quiesce::<PV>(board, alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            || self.node::<PV>(board, depth.clamp(1, MAX_DEPTH.into()), alpha, beta, cut_node),
        )
    }

    #[inline(always)]
    fn node<const PV: bool>(&mut self, board: &Board, depth: i32, mut alpha: i32, beta: i32, cut_node: bool) -> i32 {
        let ply = self.ply;
        if PV {
            self.begin_pv();
        }
        if self.stopped || ply >= MAX_PLY - 1 || self.is_draw(board) {
            return score::DRAW;
        }

        // Upcoming repetition: a side that can repeat has a draw at least.
        let excluded = self.frames[ply].excluded;
        let has_excluded_move = excluded != Move::NONE;
        if !PV && beta <= score::DRAW && !has_excluded_move && self.can_repeat(board) {
            return score::DRAW;
        }

        // Mate distance pruning: nothing here can beat a mate that is already nearer.
        alpha = alpha.max(-score::mate_in(ply));
        let beta = beta.min(score::mate_in(ply + 1));
        if alpha >= beta {
            return alpha;
        }

        // Transposition table cut-off.
        let entry = self.shared.table.probe(board.key(), ply);
        if !PV && !has_excluded_move && entry.depth >= depth && entry.cuts_off(board, beta) {
            self.learn_from_table_cutoff(board, &entry, depth, beta);
            return entry.score;
        }
        if !has_excluded_move && let Some(value) = self.tablebase_score(board) {
            return value;
        }

        let (raw_eval, eval) = self.evaluate(board, &entry);
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        let mut node = Node {
            depth,
            eval,
            improving: self.is_improving(),
            is_pv: PV,
            cut_node,
            was_pv: PV || entry.was_pv,
            table_move_is_noisy: entry.best != Move::NONE && board.is_noisy(entry.best),
            table_is_deep: entry.depth >= depth,
            uncertainty: (eval - raw_eval).abs(),
            hunt: Hunt::of(alpha, beta),
        };
        let mut result = Entry { eval: raw_eval, depth: 0, was_pv: node.was_pv, ..Entry::MISSING };
        if !has_excluded_move {
            if entry.depth < 0 {
                self.shared.table.store(board.key(), ply, result);
            }
            if let Some(gain) = self.last_moves_gain() {
                self.learn_from_gain(gain);
                node.depth += node.hindsight(self.frames[ply - 1].reduction, gain);
            }
            if !PV
                && !board.in_check()
                && !score::is_decisive(beta)
                && let Some(value) = self.prune_before_moves(board, &node, Entry { eval: raw_eval, ..entry }, beta)
            {
                return value;
            }
        }

        // Internal iterative reduction: with no table move the ordering is poor, so a cheaper search goes first.
        if (PV || cut_node) && node.depth >= iterative_reduction_depth() && entry.best == Move::NONE {
            node.depth -= 1;
        }

        let situation = self.situation(board.attacked_by(!board.turn()));
        let killer = self.frames[ply].killer;
        let mut picker = Picker::new(entry.best, killer, true);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (first_alpha, mut best, mut number) = (alpha, -score::INFINITE, 0);
        while let Some(played) = picker.next(board, &self.memory.histories, &situation) {
            if played == excluded {
                continue;
            }
            number += 1;
            self.prefetch(board.likely_key_after(played));
            let mut candidate = self.candidate(board, &situation, played, number);

            // Until one move is known to avoid mate, every move must be tried.
            let is_good_capture = candidate.is_noisy && !picker.is_past_good_captures();
            if !score::is_loss(best) && !is_good_capture && board.has_pieces(board.turn()) {
                match node.judge(board, &candidate, alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipAllQuiets => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }

            let mut child_depth = node.depth - 1;
            // In a mate hunt many moves win alike, so none is singular.
            if played == entry.best && !has_excluded_move && self.may_extend() && node.hunt == Hunt::None {
                match self.singular_extension(board, &node, &entry, beta) {
                    Continue(extension) => child_depth += extension,
                    Break(value) => return value,
                }
            }

            let mut child = board.clone();
            self.descend(&mut child, played);
            candidate.replies = node.replies_to_hunter(&child);
            let is_forcing = node.extends_forcing_move(&candidate, child.in_check());
            child_depth += i32::from(is_forcing && child_depth < node.depth && self.may_extend());
            self.frames[ply].tried = candidate.tried(board, &situation);
            let value = self.search_move::<PV>(&child, &node, &candidate, child_depth, (alpha, beta), best);
            self.ascend();
            if self.stopped {
                return score::DRAW;
            }

            best = best.max(value);
            if value > alpha {
                (alpha, result.best) = (value, played);
                if PV {
                    self.extend_pv(played);
                }
                if value >= beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
                // A later move is now less likely to be the best.
                node.depth -=
                    i32::from((3..=alpha_raise_reduction_depth()).contains(&node.depth) && !score::is_decisive(value));
            } else if !failures.is_full() {
                failures.push(played);
            }
        }

        if number == 0 {
            return match (has_excluded_move, board.in_check()) {
                (true, _) => alpha,
                (false, true) => -score::mate_in(ply),
                (false, false) => score::DRAW,
            };
        }
        if result.best != Move::NONE {
            let is_surprise = eval <= first_alpha || best > beta + history_bonus_margin();
            self.learn_from_best_move(board, &situation, node.depth + i32::from(is_surprise), result.best, &failures);
        } else if !has_excluded_move {
            self.learn_from_fail_low(&node, best);
        }
        // A shallow fail high overshoots, so it is drawn back towards beta.
        if best > beta && !score::is_decisive(best) && !score::is_decisive(beta) {
            best = (best * node.depth + beta) / (node.depth + 1);
        }
        if !has_excluded_move {
            result = Entry { score: best, depth: node.depth, bound: Bound::of(best, first_alpha, beta), ..result };
            self.shared.table.store(board.key(), ply, result);
            self.learn_correction(board, eval, &result);
        }
        best
    }

    /// Principal variation search with late move reductions: a cheap test comes before each dearer one.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        child: &Board,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
        (alpha, beta): (i32, i32),
        best: i32,
    ) -> i32 {
        let is_first = candidate.number == 1;
        let mut value = score::INFINITE;
        if !is_first && node.depth >= 2 {
            let reduction = node.reduction(candidate, child.in_check(), self.frames[self.ply].cutoffs)
                + node.mate_hunt_reduction(candidate, child.in_check());
            // A negative reduction may extend by one ply.
            let deepest = depth + i32::from((PV || node.cut_node) && self.may_extend() && node.hunt == Hunt::None);
            let reduced = (depth - reduction).clamp(1, deepest.max(1));
            self.frames[self.ply - 1].reduction = depth - reduced;
            value = -self.search::<false>(child, reduced, -alpha - 1, -alpha, true);
            self.frames[self.ply - 1].reduction = 0;
            if value > alpha && reduced < depth {
                depth += i32::from(value > best + deeper_research_margin())
                    - i32::from(value < best + shallower_research_margin());
                if reduced < depth {
                    value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.cut_node);
                    if value > alpha && !candidate.is_noisy {
                        self.learn_from_research(depth);
                    }
                }
            }
        } else if !PV || !is_first {
            value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.cut_node);
        }
        if PV && value > alpha {
            value = -self.search::<true>(child, depth, -beta, -alpha, false);
        }
        value
    }

    /// Extensions end at twice the root's depth, so that no line runs away.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root_depth
    }

    #[inline(always)]
    fn is_improving(&self) -> bool {
        let eval_back =
            |plies| self.ply.checked_sub(plies).map(|ply| self.frames[ply].eval).filter(|&eval| eval != score::NONE);
        eval_back(0).is_some_and(|now| eval_back(2).or(eval_back(4)).is_none_or(|before| now > before))
    }

    /// How much the last move raised the evaluation for its maker, unless either position was a check.
    #[inline(always)]
    fn last_moves_gain(&self) -> Option<i32> {
        let (before, now) = (self.frames[self.ply - 1].eval, self.frames[self.ply].eval);
        (before != score::NONE && now != score::NONE).then_some(-now - before)
    }

    #[inline(always)]
    fn tablebase_score(&self, board: &Board) -> Option<i32> {
        let value = self.shared.tablebases?.score(board, self.ply)?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        Some(value)
    }
}
