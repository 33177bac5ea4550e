//! A node of the alpha-beta tree.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use super::history::HistoryContext;
use super::mate_hunt::Hunt;
use super::parameters::*;
use super::picker::Picker;
use super::pruning::{Candidate, Node, Outcome, Verdict, WHOLE_WINDOW};
use super::tt::{self, Bound, Entry};
use super::worker::Worker;
use super::{MAX_DEPTH, MAX_PLY, score};
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

const UNBOUNDED: (i32, i32) = (-score::INFINITE, score::INFINITE);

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
    fn node<const PV: bool>(&mut self, board: &Board, depth: i32, alpha: i32, beta: i32, cut_node: bool) -> i32 {
        let ply = self.ply;
        self.assert_window::<PV>(alpha, beta);
        debug_assert!(ply > 0 && !(PV && cut_node));
        let is_singular_search = self.frames[ply].excluded != Move::NONE;
        if PV {
            self.begin_pv();
        }

        // Draws. A side that can repeat the position has a draw at least.
        if self.stopped || ply >= MAX_PLY - 1 || self.is_draw(board) {
            return score::DRAW;
        }
        if !PV && beta <= score::DRAW && !is_singular_search && self.has_upcoming_repetition(board) {
            return score::DRAW;
        }

        // Mate distance pruning: nothing here can beat a mate that is already nearer.
        let alpha = alpha.max(-score::mate_in(ply));
        let beta = beta.min(score::mate_in(ply + 1));
        if alpha >= beta {
            return alpha;
        }

        // Transposition table (TT) cut-off. At low depth it must fail high at a cut node, and low at any other.
        let key = tt::key(board);
        let entry = self.shared.tt.probe(key, ply);
        let is_trusted = depth > tt_cutoff_doubt_depth() || cut_node == (entry.score >= beta);
        if !PV && !is_singular_search && entry.depth >= depth && is_trusted && entry.cuts_off(board, beta) {
            self.learn_from_tt_cutoff(board, &entry, depth, beta);
            return entry.score;
        }

        // Tablebases. They do not say how soon the mate comes, so a win is only a lower bound.
        let (least, most) = if is_singular_search { UNBOUNDED } else { self.tablebase_bounds(board) };
        if least >= beta || least == most {
            return least;
        }
        if most <= alpha {
            return most;
        }
        let asked_alpha = alpha;
        let alpha = alpha.max(least);

        // Static evaluation.
        let eval = self.evaluate(board, &entry);
        let static_eval = eval.map(|eval| eval.corrected);
        self.frames[ply].static_eval = static_eval;
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        let mut node = Node {
            depth,
            alpha,
            beta,
            static_eval,
            improving: self.is_improving(),
            is_pv: PV,
            cut_node,
            tt_pv: PV || entry.tt_pv,
            has_tt_move: entry.best != Move::NONE,
            tt_move_is_noisy: entry.best != Move::NONE && board.is_noisy(entry.best),
            tt_is_deep: entry.depth >= depth,
            tt_fails_low: entry.bound != Bound::None && entry.score <= alpha,
            window_share: if PV { WHOLE_WINDOW * (beta - alpha) / self.root_window } else { 0 },
            uncertainty: eval.map_or(0, |eval| eval.correction.abs()),
            hunt: Hunt::of(alpha, beta),
        };
        self.frames[ply].tt_pv = node.tt_pv;
        let eval_entry = Entry::of_eval(eval.map(|eval| eval.raw), node.tt_pv);

        if !is_singular_search {
            if entry.is_missing() {
                self.shared.tt.store(key, ply, eval_entry);
            }

            // The last move's change to the evaluation updates that move's history, and its reduction in hindsight.
            if let Some(gain) = self.last_moves_gain() {
                self.learn_from_gain(gain);
                node.depth += node.hindsight(self.frames[ply - 1].reduction, gain);
            }

            // Forward pruning: reverse futility, razoring, the null move and ProbCut.
            if !PV && let Some(value) = self.prune_forward(board, &node, &entry, eval_entry) {
                return value;
            }
        }

        // ProbCut by the TT: the entry fails high far above beta, and is nearly deep enough.
        if !PV
            && !is_singular_search
            && let Some(value) = node.tt_probcut(&entry)
        {
            return value;
        }
        node.improving |= static_eval.is_some_and(|eval| eval >= beta + improving_margin());

        // Internal iterative reduction (IIR): with no TT move the ordering is poor, so a cheaper search goes first.
        if (PV || cut_node) && node.depth >= iterative_reduction_depth() && !node.has_tt_move {
            node.depth -= 1;
        }

        // The move loop.
        let context = self.history_context(board.threats());
        let mut outcome = Outcome::new();
        if let Break(value) = self.search_moves::<PV>(board, &mut node, &entry, &context, &mut outcome) {
            return value;
        }
        let best_move = outcome.best_move;
        let mut best_score = outcome.best_score.clamp(least, most);

        // History updates.
        if best_move != Move::NONE {
            self.learn_from_best_move(board, &context, &node, &outcome);
        } else if !is_singular_search {
            self.learn_from_fail_low(&node, best_score);
        }

        // A shallow fail high overshoots, so it is drawn back towards beta.
        if best_score > beta && !score::is_decisive(best_score) && !score::is_decisive(beta) {
            best_score = (best_score * node.depth + beta) / (node.depth + 1);
        }

        // TT store and correction history.
        if !is_singular_search {
            let bound = Bound::of(best_score, asked_alpha, beta);
            // A fail low means that the parent's move was good, so this node inherits the parent's `tt_pv`.
            let tt_pv = node.tt_pv || bound == Bound::Upper && node.depth > 3 && self.frames[ply - 1].tt_pv;
            let result = Entry { best: best_move, score: best_score, depth: node.depth, bound, tt_pv, ..eval_entry };
            self.shared.tt.store(key, ply, result);
            self.learn_correction(board, static_eval, &result);
        }
        best_score
    }

    /// The move loop. Breaks with the node's score if that needs no history update and no TT store.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        board: &Board,
        node: &mut Node,
        entry: &Entry,
        context: &HistoryContext,
        outcome: &mut Outcome,
    ) -> ControlFlow<i32> {
        let ply = self.ply;
        let excluded = self.frames[ply].excluded;
        let mut picker = Picker::new(entry.best, self.frames[ply].killer, true);
        let mut alpha = node.alpha;
        let mut number = 0;
        while let Some(played) = picker.next(board, &self.memory.histories, context) {
            if played == excluded {
                continue;
            }
            number += 1;
            self.prefetch(tt::likely_key_after(board, played));
            let mut candidate = self.candidate(board, context, played, number);
            candidate.is_bad_capture = candidate.is_noisy && picker.is_past_good_captures();

            // Move pruning. Until one move is known to avoid mate, every move must be tried.
            let is_good_capture = candidate.is_noisy && !candidate.is_bad_capture;
            if !score::is_loss(outcome.best_score) && !is_good_capture && board.has_pieces(board.turn()) {
                match node.prune_move(board, &candidate, alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets { at_most } => {
                        outcome.best_score = outcome.best_score.max(at_most);
                        // The hunter's checks may be still to come: a sacrifice is ordered last.
                        if node.hunt != Hunt::Hunter {
                            picker.skip_quiets();
                        }
                        continue;
                    }
                }
            }

            // Singular extension. In a mate hunt many moves win alike, so none is singular.
            let mut depth = node.depth - 1;
            if played == entry.best && excluded == Move::NONE && self.may_extend() && node.hunt == Hunt::None {
                depth += self.singular_extension(board, node, entry)?;
            }

            // The move is made and searched, with the mate hunt's extension if it is forcing.
            let mut child = board.clone();
            self.descend(&mut child, played);
            candidate.replies = node.hunt.count_replies(&child, node.depth);
            depth +=
                i32::from(node.is_forcing(&candidate, child.in_check()) && depth < node.depth && self.may_extend());
            self.frames[ply].history_index = Some(context.index(board, played));
            self.frames[ply].move_number = number;
            let value = self.search_move::<PV>(&child, node, &candidate, depth, alpha, outcome.best_score);
            self.ascend();
            if self.stopped {
                return Break(score::DRAW);
            }

            // A new best move, or a beta cut-off.
            outcome.best_score = outcome.best_score.max(value);
            if value <= alpha {
                let _ = outcome.failures.try_push(played);
                continue;
            }
            alpha = value;
            outcome.best_move = played;
            if PV {
                self.extend_pv(played);
            }
            if value >= node.beta {
                self.frames[ply].cutoffs += 1;
                break;
            }
            // A later move is now less likely to be the best.
            if (3..=alpha_raise_reduction_depth()).contains(&node.depth) && !score::is_decisive(value) {
                node.depth -= 1;
            }
        }

        // Checkmate and stalemate.
        match number {
            0 if excluded != Move::NONE => Break(alpha),
            0 if board.in_check() => Break(-score::mate_in(ply)),
            0 => Break(score::DRAW),
            _ => Continue(()),
        }
    }

    /// Principal variation search (PVS): a reduced null window, then one at full depth, then the full window.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        child: &Board,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
        alpha: i32,
        best_score: i32,
    ) -> i32 {
        let is_first = candidate.number == 1;
        let mut value = score::INFINITE;
        if !is_first && node.depth >= 2 {
            // Late move reduction (LMR). A negative reduction may extend by one ply.
            let reduction =
                node.reduction(candidate, child.in_check(), self.frames[self.ply].cutoffs, self.reduction_noise());
            let deepest = depth + i32::from((PV || node.cut_node) && self.may_extend() && node.hunt == Hunt::None);
            let reduced = (depth - reduction).clamp(1, deepest.max(1));
            self.frames[self.ply - 1].reduction = depth - reduced;
            value = -self.search::<false>(child, reduced, -alpha - 1, -alpha, true);
            self.frames[self.ply - 1].reduction = 0;

            // The re-search, deeper after a clear gain and shallower after a slight one.
            if value > alpha && reduced < depth {
                depth += i32::from(value > best_score + deeper_research_margin());
                depth -= i32::from(value < best_score + shallower_research_margin());
                if reduced < depth {
                    value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.cut_node);
                    if value > alpha && !candidate.is_noisy {
                        self.learn_from_research(depth);
                    }
                }
            }
        } else if !PV || !is_first {
            // A null window at full depth. With no TT move, a first move with a large reduction loses one ply.
            if !node.has_tt_move && depth >= 2 && node.hunt == Hunt::None {
                let reduction = node.reduction(candidate, child.in_check(), self.frames[self.ply].cutoffs, 0);
                depth -= i32::from(reduction >= first_move_reduction_plies());
            }
            value = -self.search::<false>(child, depth, -alpha - 1, -alpha, !node.cut_node);
        }

        // The full window.
        if PV && value > alpha {
            value = -self.search::<true>(child, depth, -node.beta, -alpha, false);
        }
        value
    }

    /// Extends the TT move if no other comes near it. Breaks with a score if another beats beta too (multi-cut).
    #[inline(always)]
    fn singular_extension(&mut self, board: &Board, node: &Node, entry: &Entry) -> ControlFlow<i32, i32> {
        let Some(singular_beta) = node.singular_beta(entry) else {
            return Continue(node.seems_singular(entry).into());
        };
        self.frames[self.ply].excluded = entry.best;
        let others = self.search::<false>(board, (node.depth - 1) / 2, singular_beta - 1, singular_beta, node.cut_node);
        self.frames[self.ply].excluded = Move::NONE;
        if others < singular_beta {
            Continue(node.singular_plies(singular_beta - others))
        } else if !node.is_pv && others >= node.beta && !score::is_decisive(others) {
            Break(others)
        } else if entry.score >= node.beta || node.cut_node {
            Continue(if node.is_pv { -1 } else { -2 })
        } else {
            Continue(0)
        }
    }

    /// Only PV nodes have more than a null window. The tests play whole games with these assertions on.
    #[inline(always)]
    pub(super) fn assert_window<const PV: bool>(&self, alpha: i32, beta: i32) {
        debug_assert!(self.ply < MAX_PLY);
        debug_assert!(-score::INFINITE <= alpha && alpha < beta && beta <= score::INFINITE, "{alpha} to {beta}");
        debug_assert!(PV || alpha + 1 == beta, "{alpha} to {beta}");
    }

    /// Extensions end at twice the root's depth, so that no line runs away.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root_depth
    }

    #[inline(always)]
    fn is_improving(&self) -> bool {
        let eval_back = |plies| self.frames[self.ply.checked_sub(plies)?].static_eval;
        eval_back(0).is_some_and(|now| eval_back(2).or(eval_back(4)).is_none_or(|before| now > before))
    }

    /// How much the last move raised the evaluation for its maker; `None` if either position is a check.
    #[inline(always)]
    fn last_moves_gain(&self) -> Option<i32> {
        Some(-self.frames[self.ply].static_eval? - self.frames[self.ply - 1].static_eval?)
    }

    /// The lower and upper bounds on the score by the tablebases.
    #[inline(always)]
    fn tablebase_bounds(&self, board: &Board) -> (i32, i32) {
        let Some(value) = self.shared.tablebases.and_then(|tables| tables.score(board, self.ply)) else {
            return UNBOUNDED;
        };
        self.shared.totals.tablebase_hits.fetch_add(1, Relaxed);
        (
            if score::is_loss(value) { -score::INFINITE } else { value },
            if score::is_win(value) { score::INFINITE } else { value },
        )
    }
}
