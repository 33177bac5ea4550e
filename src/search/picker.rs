//! Hands out a node's legal moves, likeliest first, generating each stage only when it is reached.

use arrayvec::ArrayVec;
use shakmaty::Role;

use super::history::{Histories, HistoryContext};
use super::parameters::*;
use crate::board::{Board, MAX_MOVES, Move, PieceCode, Tactics, exchange_value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    tt_move: Move,
    killer: Move,
    wants_quiets: bool,
    /// False for a picker of noisy moves alone, whose caller applies its own SEE threshold.
    defers_bad_captures: bool,
    /// A score in the upper half and a move in the lower, so that the largest number is the next move.
    ranked: ArrayVec<i32, MAX_MOVES>,
    taken: usize,
    last_taken: i32,
    /// Captures that lose material, held back until after the quiet moves.
    deferred: ArrayVec<Move, MAX_MOVES>,
    deferred_given: usize,
}

impl Picker {
    #[inline(always)]
    pub fn new(tt_move: Move, killer: Move, wants_quiets: bool) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            wants_quiets,
            defers_bad_captures: wants_quiets,
            ranked: ArrayVec::new(),
            taken: 0,
            last_taken: i32::MIN,
            deferred: ArrayVec::new(),
            deferred_given: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn is_past_good_captures(&self) -> bool {
        matches!(self.stage, Stage::GenerateQuiet | Stage::Quiet | Stage::BadNoisy)
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board, histories: &Histories, context: &HistoryContext) -> Option<Move> {
        loop {
            let candidate = self.next_generated(board, histories, context)?;
            if board.is_safe(candidate) {
                return Some(candidate);
            }
        }
    }

    #[inline(always)]
    fn next_generated(&mut self, board: &Board, histories: &Histories, context: &HistoryContext) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            let wanted = self.tt_move != Move::NONE && (self.wants_quiets || board.is_noisy(self.tt_move));
            if wanted && board.is_generated(self.tt_move) {
                return Some(self.tt_move);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.rank_noisy(board, histories);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(noisy) = self.take_best() {
                if !self.defers_bad_captures
                    || board.see_at_least(noisy, -histories.noisy(board, noisy) / capture_history_exchange_divisor())
                {
                    return Some(noisy);
                }
                self.deferred.push(noisy);
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.wants_quiets {
            if self.stage == Stage::GenerateQuiet {
                self.stage = Stage::Quiet;
                self.rank_quiets(board, histories, context);
            }
            if self.stage == Stage::Quiet
                && let Some(quiet) = self.take_best()
            {
                return Some(quiet);
            }
        }
        self.stage = Stage::BadNoisy;
        self.deferred_given += 1;
        self.deferred.get(self.deferred_given - 1).copied()
    }

    #[inline(always)]
    fn rank_noisy(&mut self, board: &Board, histories: &Histories) {
        let mut moves = ArrayVec::new();
        board.noisy_moves(&mut moves);
        for &noisy in &moves {
            if noisy != self.tt_move {
                let crowned = noisy.promotion().map_or(0, |role| exchange_value(PieceCode::new(board.turn(), role)));
                self.rank(
                    noisy,
                    victim_weight() * (exchange_value(board.victim(noisy)) + crowned) + histories.noisy(board, noisy),
                );
            }
        }
    }

    #[inline(always)]
    fn rank_quiets(&mut self, board: &Board, histories: &Histories, context: &HistoryContext) {
        let mut moves = ArrayVec::new();
        board.quiet_moves(&mut moves);
        let tactics = board.tactics(&context.threats);
        for &quiet in &moves {
            if quiet != self.tt_move {
                let bonus =
                    tactical_bonus(board, &tactics, quiet) + killer_order_bonus() * i32::from(quiet == self.killer);
                self.rank(quiet, histories.quiet(board, context, quiet) + bonus);
            }
        }
    }

    /// Scores stay within ±2¹⁷, so a score divided by four fits the upper sixteen bits.
    #[inline(always)]
    fn rank(&mut self, candidate: Move, score: i32) {
        self.ranked.push(score >> 2 << 16 | i32::from(candidate.0));
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        if self.taken == self.ranked.len() {
            self.ranked.clear();
            self.last_taken = i32::MIN;
            self.taken = 0;
            return None;
        }
        // The next best is the nearest below the last one taken. Those already taken wrap round to a large distance, so
        // one pass with no stores finds it.
        let below = |&ranked: &i32| self.last_taken.wrapping_sub(1).wrapping_sub(ranked) as u32;
        let nearest = self.ranked.iter().map(below).fold(u32::MAX, u32::min);
        let best = self.last_taken.wrapping_sub(1).wrapping_sub(nearest as i32);
        self.last_taken = best;
        self.taken += 1;
        Some(Move(best as u16))
    }
}

/// A bonus on a quiet move's history, for ordering only: using it in pruning and reductions gains nothing.
#[inline(always)]
fn tactical_bonus(board: &Board, tactics: &Tactics, quiet: Move) -> i32 {
    let Tactics { en_prise, discoverers, perils, checks, attacks } = tactics;
    let (origin, target) = (quiet.origin(), quiet.target());
    let mover = board.piece_on(origin);
    let role = mover.role_index();
    let flight = if mover.is(Role::Pawn) { pawn_flight_order_bonus() } else { flight_order_bonus() };
    check_order_bonus() * i32::from(checks[role].contains(target) | discoverers.contains(origin))
        + attack_order_bonus() * i32::from(attacks[role].contains(target))
        + flight * i32::from(en_prise.contains(origin))
        - peril_order_malus() * i32::from(perils[role].contains(target))
}
