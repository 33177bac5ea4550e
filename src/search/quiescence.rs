//! The search past the horizon: captures, check evasions and a hunter's mates, until the position is quiet enough to
//! evaluate.

use super::mate_hunt::{Hunt, quiet_mate};
use super::parameters::*;
use super::picker::Picker;
use super::tt::{self, Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, score};
use crate::board::{Board, Move, Threats};
use crate::eval::cpu::Cpu;
use crate::eval::to_centipawns;

const FEW_MEN: usize = 10;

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
        self.assert_window::<PV>(alpha, beta);
        if PV {
            self.begin_pv();
        }
        if self.stopped || self.ply >= MAX_PLY - 1 || self.is_draw(board) {
            return score::DRAW;
        }
        if !PV && beta <= score::DRAW && self.has_upcoming_repetition(board) {
            return score::DRAW;
        }
        let key = tt::key(board);
        let entry = self.shared.tt.probe(key, self.ply);
        if !PV && entry.cuts_off(board, beta) {
            return entry.score;
        }

        if board.is_stalemate_without_pieces() {
            return score::DRAW;
        }

        // Standing pat: out of check, the mover need not capture.
        let eval = self.evaluate(board, &entry);
        let mut result = Entry::of_eval(eval.map(|eval| eval.raw), entry.tt_pv);
        let mut best = eval.map_or(-score::mate_in(self.ply), |eval| entry.estimate(eval.corrected));
        if best >= beta {
            if entry.raw_eval != result.raw_eval {
                self.shared.tt.store(key, self.ply, result);
            }
            return if score::is_decisive(beta) { best } else { (best + beta) / 2 };
        }
        if Hunt::of(alpha, beta) == Hunt::Hunter
            && !board.in_check()
            && let Some(mate) = quiet_mate(board)
        {
            if PV {
                self.pvs[self.ply].push(mate);
            }
            return score::mate_in(self.ply + 1);
        }
        alpha = alpha.max(best);

        let context = self.history_context(if board.in_check() { board.threats() } else { Threats::default() });
        let mut picker = Picker::new(entry.best, Move::NONE, board.in_check());
        let futility_score = eval.map(|eval| eval.corrected + quiescence_futility_margin());
        let mut searched = 0;
        while let Some(played) = picker.next(board, &self.memory.histories, &context) {
            // Until one move is known to avoid mate, every move must be tried.
            if !score::is_loss(best) {
                if searched >= quiescence_moves() {
                    break;
                }
                // Futility pruning: far below alpha a capture must win enough material. For a check any gain will do.
                if let Some(hope) = futility_score.filter(|&hope| hope <= alpha) {
                    let needed = to_centipawns(alpha - hope) * quiescence_needed_percent() / 100;
                    // With few men, any capture may turn a lost game into a dead draw.
                    let is_exempt = board.checks_directly(played) || board.occupied().count() <= FEW_MEN;
                    if !board.see_at_least(played, 1 + if is_exempt { 0 } else { needed }) {
                        best = best.max(hope);
                        continue;
                    }
                } else if !board.see_at_least(played, quiescence_exchange_threshold()) {
                    continue;
                }
            }
            searched += 1;
            self.prefetch(tt::likely_key_after(board, played));
            let mut child = board.clone();
            self.descend(&mut child, played);
            let value = -self.quiesce::<PV>(&child, -beta, -alpha);
            self.ascend();
            if self.stopped {
                return score::DRAW;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                result.best = played;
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
        self.shared.tt.store(key, self.ply, Entry { score: best, bound, ..result });
        best
    }
}
