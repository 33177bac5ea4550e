//! What a score means to a player.

use crate::search::score;

/// Roughly the chance of winning, in hundredths of a point. The straight term keeps material worth fighting for
/// when the game is as good as decided, and makes a quicker mate better than a slower one.
pub fn worth(value: i32) -> i32 {
    let value = score::plies_to_mate(value)
        .map_or(value.clamp(-7000, 7000), |plies| value.signum() * (12_000 - 300 * plies.min(15) as i32));
    6000 * value / (value.abs() + 500) + 3 * value / 2
}
