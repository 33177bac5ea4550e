//! The search past the horizon: captures and check evasions, until the position is quiet enough to evaluate.

use shakmaty::Bitboard;

use super::parameters::*;
use super::picker::Picker;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, score};
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    pub fn quiesce<const PV: bool>(&mut self, board: &Board, alpha: i32, beta: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || self.quiescence_node::<PV>(board, alpha, beta),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(&mut self, board: &Board, mut alpha: i32, beta: i32) -> i32 {
        if PV {
            self.begin_pv();
        }
        if self.stopped || self.ply >= MAX_PLY - 1 || self.is_draw(board) {
            return score::DRAW;
        }
        let entry = self.shared.table.probe(board.key(), self.ply);
        if !PV && entry.cuts_off(board, beta) {
            return entry.score;
        }

        // Standing pat: the mover need not capture.
        let (raw_eval, eval) = self.evaluate(board, &entry);
        let mut result = Entry { eval: raw_eval, depth: 0, was_pv: entry.was_pv, ..Entry::MISSING };
        let mut best = if board.in_check() { -score::mate_in(self.ply) } else { entry.refine(eval) };
        if best >= beta {
            if entry.eval == score::NONE && !board.in_check() {
                self.shared.table.store(board.key(), self.ply, result);
            }
            return if score::is_decisive(beta) { best } else { (best + beta) / 2 };
        }
        alpha = alpha.max(best);

        let situation = self.situation(Bitboard::EMPTY);
        let mut picker = Picker::new(entry.best, Move::NONE, board.in_check());
        let mut searched = 0;
        while let Some(played) = picker.next(board, &self.memory.histories, &situation) {
            // Until one move is known to avoid mate, every move must be tried.
            if !score::is_loss(best) {
                if searched >= quiescence_moves() || picker.is_past_good_captures() {
                    break;
                }
                let must_gain = eval + quiescence_futility_margin() <= alpha;
                if !board.exchange_reaches(played, if must_gain { 1 } else { quiescence_exchange_threshold() }) {
                    continue;
                }
            }
            searched += 1;
            self.prefetch(board.likely_key_after(played));
            let mut child = board.clone();
            self.descend(&mut child, played);
            let value = -self.quiesce::<PV>(&child, -beta, -alpha);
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
                    break;
                }
            }
            if !score::is_loss(best) {
                picker.skip_quiets();
            }
        }

        if best > beta && !score::is_decisive(best) && !score::is_decisive(beta) {
            best = (best + beta) / 2;
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.shared.table.store(board.key(), self.ply, Entry { score: best, bound, ..result });
        best
    }
}
