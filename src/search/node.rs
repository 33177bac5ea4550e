//! A node of the alpha-beta tree.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::history::{self, Situation, Step};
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
    pub fn search<const PV: bool>(
        &mut self,
        board: &Board,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cutoff: bool,
    ) -> i32 {
        if depth <= 0 && !board.in_check() {
            return self.quiesce::<PV>(board, alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            || self.node::<PV>(board, depth.clamp(1, MAX_DEPTH.into()), alpha, beta, expects_cutoff),
        )
    }

    #[inline(always)]
    fn node<const PV: bool>(&mut self, board: &Board, depth: i32, alpha: i32, beta: i32, expects_cutoff: bool) -> i32 {
        let ply = self.ply;
        if PV {
            self.begin_pv();
        }
        if self.stopped || ply >= MAX_PLY - 1 || self.is_draw(board) {
            return score::DRAW;
        }

        // Mate distance: nothing here can beat a mate that is already nearer.
        let (mut alpha, beta) = (alpha.max(-score::mate_in(ply)), beta.min(score::mate_in(ply + 1)));
        if alpha >= beta {
            return alpha;
        }

        // The table. Its scores do not know of the fifty-move rule, so they are not trusted near it.
        let excluded = self.frames[ply].excluded;
        let is_whole = excluded == Move::NONE;
        let entry = self.shared.table.probe(board.key(), ply);
        if !PV && is_whole && entry.depth >= depth && entry.bound.settles(entry.score, beta) && board.halfmoves() < 90 {
            return entry.score;
        }
        if is_whole && let Some(value) = self.tablebase_score(board) {
            return value;
        }

        let (raw_eval, eval) = self.evaluate(board, &entry);
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::NONE;
        let mut node = Node {
            depth,
            eval,
            improving: self.is_improving(),
            expects_cutoff,
            was_pv: PV || entry.was_pv,
            table_move_is_noisy: entry.best != Move::NONE && board.is_noisy(entry.best),
        };
        let mut result = Entry { eval: raw_eval, depth: 0, was_pv: node.was_pv, ..Entry::MISSING };
        if entry.depth < 0 && is_whole {
            self.shared.table.store(board.key(), ply, result);
        }
        if !PV
            && is_whole
            && !board.in_check()
            && !score::is_decisive(beta)
            && let Some(value) = self.cut_before_moving(board, &node, entry.refine(eval), beta)
        {
            return value;
        }

        // With no move from the table the ordering is poor, so a cheaper search goes first and supplies one.
        if (PV || expects_cutoff) && depth >= unguided_reduction_depth() && entry.best == Move::NONE {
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
            let (is_noisy, histories) = (board.is_noisy(played), &self.memory.histories);
            let history =
                if is_noisy { histories.noisy(board, played) } else { histories.quiet(board, &situation, played) };
            let candidate = Candidate { played, number, is_noisy, is_killer: played == killer, history };

            // Until one move is known to avoid mate, every move must be tried.
            let is_good_capture = is_noisy && !picker.is_past_good_captures();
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
            if played == entry.best && is_whole {
                match self.singular_extension::<PV>(board, &node, &entry, beta) {
                    Continue(extension) => child_depth += extension,
                    Break(value) => return value,
                }
            }

            let mut child = board.clone();
            self.descend(&mut child, played);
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
                    self.reward_cutoff(board, &situation, &node, played, &failures);
                    break;
                }
            } else if !failures.is_full() {
                failures.push(played);
            }
        }

        if number == 0 {
            return match (is_whole, board.in_check()) {
                (false, _) => alpha,
                (true, true) => -score::mate_in(ply),
                (true, false) => score::DRAW,
            };
        }
        if is_whole {
            result = Entry { score: best, depth: node.depth, bound: Bound::of(best, first_alpha, beta), ..result };
            self.shared.table.store(board.key(), ply, result);
            self.correct_evaluation(board, eval, &result);
        }
        best
    }

    /// Principal variation search: after the first move, a cheap test comes before each dearer one.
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
            let reduced = (depth - node.reduction(candidate, child.in_check())).clamp(1, depth.max(1));
            value = -self.search::<false>(child, reduced, -alpha - 1, -alpha, true);
            if value > alpha && reduced < depth {
                depth += i32::from(value > best + deeper_research_margin())
                    - i32::from(value < best + shallower_research_margin());
                if reduced < depth {
                    value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.expects_cutoff);
                }
            }
        } else if !PV || !is_first {
            value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.expects_cutoff);
        }
        if PV && value > alpha {
            value = -self.search::<true>(child, depth, -beta, -alpha, false);
        }
        value
    }

    /// Reverse futility and the null move: ways to settle a null-window node without trying its moves.
    #[inline(always)]
    fn cut_before_moving(&mut self, board: &Board, node: &Node, estimate: i32, beta: i32) -> Option<i32> {
        if node.is_safely_ahead(estimate, beta) {
            return Some((estimate + beta) / 2);
        }
        let may_pass = self.step_back(1) != Step::NONE && self.ply >= self.null_move_floor;
        let depth = node.null_move_depth(board, estimate, beta).filter(|_| may_pass)?;
        let mut child = board.clone();
        self.pass(&mut child);
        let value = -self.search::<false>(&child, depth, -beta, 1 - beta, !node.expects_cutoff);
        self.leave();
        if value < beta {
            return None;
        }
        // Deep nodes confirm the cutoff with real moves, in case passing was the only good one.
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

    /// Extends the table's move if no other comes near it. Breaks with a score if another move beats beta too.
    #[inline(always)]
    fn singular_extension<const PV: bool>(
        &mut self,
        board: &Board,
        node: &Node,
        entry: &Entry,
        beta: i32,
    ) -> ControlFlow<i32, i32> {
        let Some(threshold) = node.singular_threshold(entry).filter(|_| (self.ply as i32) < 2 * self.root_depth) else {
            return Continue(0);
        };
        self.frames[self.ply].excluded = entry.best;
        let others = self.search::<false>(board, (node.depth - 1) / 2, threshold - 1, threshold, node.expects_cutoff);
        self.frames[self.ply].excluded = Move::NONE;
        if others < threshold {
            Continue(1 + i32::from(!PV && others < threshold - double_extension_margin()))
        } else if !PV && others >= beta && !score::is_decisive(others) {
            Break(others)
        } else if entry.score >= beta || node.expects_cutoff {
            Continue(if PV { -1 } else { -2 })
        } else {
            Continue(0)
        }
    }

    #[inline(always)]
    fn is_improving(&self) -> bool {
        let eval_back =
            |plies| self.ply.checked_sub(plies).map(|ply| self.frames[ply].eval).filter(|&eval| eval != score::NONE);
        eval_back(0).is_some_and(|now| eval_back(2).or(eval_back(4)).is_none_or(|before| now > before))
    }

    #[inline(always)]
    fn tablebase_score(&self, board: &Board) -> Option<i32> {
        let value = self.shared.tablebases?.score(board, self.ply)?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        Some(value)
    }

    #[inline(always)]
    fn reward_cutoff(&mut self, board: &Board, situation: &Situation, node: &Node, cutter: Move, failures: &[Move]) {
        let (bonus, is_quiet) = (history::bonus(node.depth), !board.is_noisy(cutter));
        if is_quiet {
            self.frames[self.ply].killer = cutter;
        }
        self.memory.histories.reward(board, situation, cutter, bonus);
        for &failure in failures {
            if is_quiet || board.is_noisy(failure) {
                self.memory.histories.reward(board, situation, failure, -bonus);
            }
        }
    }

    /// Only a result that disproves the evaluation, and that no capture explains, says anything about it.
    #[inline(always)]
    fn correct_evaluation(&mut self, board: &Board, eval: i32, result: &Entry) {
        let by_capture = result.best != Move::NONE && board.is_noisy(result.best);
        if !board.in_check() && !by_capture && result.bound.settles(result.score, eval) {
            let last_two = self.last_two_steps();
            self.memory.corrections.learn(board, last_two, result.depth, result.score - eval);
        }
    }
}
