//! Counting the move tree, through the generator that the search uses.

use std::sync::atomic::{AtomicBool, Ordering};

use shakmaty::CastlingMode;

use super::{Board, Move};

/// The number of lines of `depth` plies that start with each legal move; `None` if `stop` was raised meanwhile.
pub fn perft_by_move(board: &Board, depth: u8, stop: &AtomicBool) -> Option<Vec<(Move, u64)>> {
    let count = |first| Some((first, perft(&board.after(first), depth.saturating_sub(1), stop)?));
    board.legal_moves().into_iter().map(count).collect()
}

/// Laid out as by Stockfish, for the tools that compare the two.
pub fn perft_table(counts: &[(Move, u64)], castling: CastlingMode) -> String {
    let rows: String = counts.iter().map(|(first, count)| format!("{}: {count}\n", first.to_uci(castling))).collect();
    format!("{rows}\nNodes searched: {}", counts.iter().map(|(_, count)| count).sum::<u64>())
}

fn perft(board: &Board, depth: u8, stop: &AtomicBool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(board.legal_moves().len() as u64),
        _ if stop.load(Ordering::Relaxed) => None,
        _ => board.legal_moves().into_iter().map(|next| perft(&board.after(next), depth - 1, stop)).sum(),
    }
}
