//! Correction history: learns, during a game, how far the evaluation misjudges positions that share a feature.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use shakmaty::{Color, Role};

use super::history::{PieceTo, add_with_gravity};
use super::parameters::*;
use crate::board::Board;
use crate::eval::cpu::Cpu;

const SLOTS: usize = 16_384;
const FEATURES: usize = 5;
const MOST_PIECES_IN_SIMPLE_ENDING: usize = 2;

#[derive(Clone, Copy)]
pub struct StaticEval {
    /// The network's score.
    pub raw: i32,
    /// The score that the search uses: faded by the fifty-move count, plus `correction`.
    pub corrected: i32,
    pub correction: i32,
}

/// Shared by the threads without locks: a race loses one update at worst.
#[derive(Zeroable)]
pub struct Corrections([[[AtomicI16; SLOTS]; FEATURES]; 2]);

impl Corrections {
    #[inline(always)]
    pub fn apply(&self, board: &Board, recent: [PieceTo; 3], raw: i32) -> StaticEval {
        let tables = self.0[board.turn() as usize].iter().zip(slots(board, recent));
        let correction =
            tables.map(|(table, slot)| i32::from(table[slot].load(Relaxed))).sum::<i32>() / correction_divisor();
        StaticEval { raw, corrected: faded(board, raw) + correction, correction }
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, board: &Board, recent: [PieceTo; 3]) {
        for (table, slot) in self.0[board.turn() as usize].iter().zip(slots(board, recent)) {
            cpu.prefetch(&table[slot]);
        }
    }

    #[inline(always)]
    pub fn learn(&self, board: &Board, recent: [PieceTo; 3], depth: i32, error: i32) {
        let bonus = (error * depth * correction_rate() / 16).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for (table, slot) in self.0[board.turn() as usize].iter().zip(slots(board, recent)) {
            let mut value = table[slot].load(Relaxed);
            add_with_gravity(&mut value, bonus, CORRECTION_LIMIT);
            table[slot].store(value, Relaxed);
        }
    }
}

/// A lead fades as the fifty-move count rises. In a simple ending with pawns a real lead soon brings a capture or a
/// pawn move, so there it fades faster, which exposes fortresses. Without pawns even a sure win may take many moves.
#[inline(always)]
fn faded(board: &Board, score: i32) -> i32 {
    let pawns = board.role(Role::Pawn);
    let pieces = board.occupied() ^ pawns ^ board.role(Role::King);
    let is_simple_ending = pawns.any() && pieces.count() <= MOST_PIECES_IN_SIMPLE_ENDING;
    let halfmoves = i32::from(board.halfmoves().min(100));
    let over = |plies: i32| score * (plies - halfmoves) / plies;
    if is_simple_ending { over(simple_ending_fade()) } else { over(fifty_move_fade()) }
}

/// The slot in each table, keyed by the pawns, each side's pieces, and the last move paired with each of two earlier
/// ones.
#[inline(always)]
fn slots(board: &Board, [last, second, third]: [PieceTo; 3]) -> [usize; FEATURES] {
    let with_last = |earlier: PieceTo| {
        (((last.index() << 11 | earlier.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % SLOTS
    };
    [
        board.pawn_key() as usize % SLOTS,
        board.piece_key(Color::White) as usize % SLOTS,
        board.piece_key(Color::Black) as usize % SLOTS,
        with_last(second),
        with_last(third),
    ]
}

#[cfg(test)]
mod tests {
    use super::faded;
    use crate::board::tests::game_from;

    #[test]
    fn a_lead_that_makes_no_progress_fades_fastest_in_a_simple_ending_with_pawns() {
        let left = |pieces, halfmoves| faded(game_from(&format!("{pieces} w - - {halfmoves} 80"), "").board(), 1000);
        let simple = "4k3/4p3/3r4/8/8/8/8/4K1Q1";
        assert_eq!(left(simple, 0), 1000);
        for other in ["4k3/8/3r4/8/8/8/8/4K1Q1", "3nk3/4p3/3r4/8/8/8/8/4K1Q1"] {
            assert!(left(simple, 50) < 650 && left(other, 50) > 700, "{other}");
        }
    }
}
