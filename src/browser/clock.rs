//! Which clock is running. The times themselves are saved with the game.

use std::time::{Duration, Instant};

use shakmaty::Color;

use crate::archive::GameClock;

#[derive(Clone, Copy)]
pub struct Running {
    pub side: Color,
    since: Instant,
}

impl Running {
    pub fn start(side: Color) -> Self {
        Self { side, since: Instant::now() }
    }

    pub fn time_left(self, clock: &GameClock) -> Duration {
        clock.left[self.side].saturating_sub(self.since.elapsed())
    }

    /// Takes the time spent so far off the clock, and runs on.
    pub fn charge(&mut self, clock: &mut GameClock) {
        clock.left[self.side] = self.time_left(clock);
        self.since = Instant::now();
    }
}
