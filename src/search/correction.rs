//! Learns, during a game, how far the evaluation misjudges positions that share a feature.

use bytemuck::Zeroable;
use shakmaty::Color;

use super::history::{PieceTo, add_with_gravity};
use super::parameters::*;
use crate::board::Board;
use crate::eval::cpu::Cpu;

const SLOTS: usize = 8192;
const FEATURES: usize = 4;

#[derive(Clone, Copy)]
pub struct StaticEval {
    /// The network's score.
    pub raw: i32,
    /// As the search should believe it: faded by the fifty-move count, and corrected.
    pub corrected: i32,
    pub correction: i32,
}

#[derive(Zeroable)]
pub struct Corrections([[[i16; SLOTS]; FEATURES]; 2]);

impl Corrections {
    #[inline(always)]
    pub fn apply(&self, board: &Board, last_two: [PieceTo; 2], raw: i32) -> StaticEval {
        let tables = self.0[board.turn() as usize].iter().zip(slots(board, last_two));
        let correction = tables.map(|(table, slot)| i32::from(table[slot])).sum::<i32>() / correction_divisor();
        let faded = raw * (fifty_move_fade() - i32::from(board.halfmoves().min(100))) / fifty_move_fade();
        StaticEval { raw, corrected: faded + correction, correction }
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, board: &Board, last_two: [PieceTo; 2]) {
        for (table, slot) in self.0[board.turn() as usize].iter().zip(slots(board, last_two)) {
            cpu.prefetch(&table[slot]);
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, board: &Board, last_two: [PieceTo; 2], depth: i32, error: i32) {
        let bonus = (error * depth).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for (table, slot) in self.0[board.turn() as usize].iter_mut().zip(slots(board, last_two)) {
            add_with_gravity(&mut table[slot], bonus, CORRECTION_LIMIT);
        }
    }
}

/// The pawns, each side's pieces, and the last two moves.
#[inline(always)]
fn slots(board: &Board, [last, before]: [PieceTo; 2]) -> [usize; FEATURES] {
    let moves = ((last.index() << 10 | before.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    [
        board.pawn_key() as usize % SLOTS,
        board.piece_key(Color::White) as usize % SLOTS,
        board.piece_key(Color::Black) as usize % SLOTS,
        moves as usize % SLOTS,
    ]
}
