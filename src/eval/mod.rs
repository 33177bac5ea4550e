//! Static evaluation: a small quantised network, updated move by move.

mod accumulator;
pub mod cpu;
mod drawish;
pub mod hidden;
pub mod inputs;
mod material;
mod mop_up;
pub mod network;
pub mod outputs;
pub mod wdl;
pub mod weights_file;

pub use accumulator::Evaluator;

use crate::board::Board;

/// Scores are finer than centipawns, which are for display.
const UNITS_PER_PAWN: i32 = 160;

pub fn to_centipawns(score: i32) -> i32 {
    score * 100 / UNITS_PER_PAWN
}

/// Exact for whole tenths of a pawn.
pub fn from_centipawns(centipawns: i32) -> i32 {
    centipawns * UNITS_PER_PAWN / 100
}

/// Whether the side to move faces a bare king with the pieces to mate it.
#[cfg(feature = "train")]
pub fn is_sure_win(board: &Board) -> bool {
    !board.side(!board.turn()).more_than_one() && mop_up::score(board).is_some()
}

/// The score of one position for the side to move, with no search.
pub fn static_score(board: &Board) -> i32 {
    let mut evaluator = Evaluator::new(0);
    evaluator.reset(board);
    evaluator.evaluate(cpu::Portable, board)
}
