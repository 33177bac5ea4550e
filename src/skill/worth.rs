//! What a score means to a player.

use crate::search::score;

/// Roughly the chance of winning, in points. The straight term keeps material worth fighting for when the game is as
/// good as decided, and makes a quicker mate better than a slower one.
pub fn worth(value: i32) -> f32 {
    let value = score::plies_to_mate(value)
        .map_or(value.clamp(-7000, 7000), |plies| value.signum() * (12_000 - 300 * plies.min(15) as i32));
    let value = value as f32;
    60.0 * value / (value.abs() + 500.0) + 0.015 * value
}
