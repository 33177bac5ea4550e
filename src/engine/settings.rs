//! What decides how the engine plays.

use crate::skill::{Level, Strength};

/// Chess programs keep an option's number in a signed 32-bit integer.
pub const LARGEST_SEED: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub level: Level,
    pub seed: u32,
    pub threads: usize,
    /// How many lines full strength reports.
    pub lines: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Level::FULL, seed: 0, threads: 1, lines: 1 }
    }
}

impl Settings {
    pub fn strength(&self) -> Strength {
        self.level.strength()
    }
}
