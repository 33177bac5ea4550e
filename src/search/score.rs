//! The bands of a score: evaluations, then tablebase wins, then mates.

use super::MAX_PLY;

pub const DRAW: i32 = 0;
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;
pub const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
pub const SLOWEST_WIN: i32 = TABLEBASE_WIN - MAX_PLY as i32;

pub const fn mate_in(plies: usize) -> i32 {
    MATE - plies as i32
}

pub const fn is_win(score: i32) -> bool {
    score >= SLOWEST_WIN
}

pub const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

pub const fn is_decisive(score: i32) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// Plies to the mate, whoever gives it.
pub fn plies_to_mate(score: i32) -> Option<usize> {
    (SLOWEST_MATE..=MATE).contains(&score.abs()).then(|| (MATE - score.abs()) as usize)
}

/// Moves to the mate as UCI counts them: negative for the side that is mated.
pub fn moves_to_mate(score: i32) -> Option<i32> {
    plies_to_mate(score).map(|plies| score.signum() * plies.div_ceil(2) as i32)
}
