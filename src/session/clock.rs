//! A game's two clocks, with what they showed after each move.

use std::time::Duration;

use shakmaty::{ByColor, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameClock {
    pub control: TimeControl,
    pub left: ByColor<Duration>,
    /// The mover's time after each ply. A saved game may lack some.
    pub readings: Vec<Option<Duration>>,
}

impl GameClock {
    /// For a game whose first `plies` are made for the players, at no cost in time.
    pub fn new(control: TimeControl, plies: usize) -> Self {
        Self { control, left: ByColor::new_with(|_| control.base), readings: vec![Some(control.base); plies] }
    }

    /// Returns whether the flag has fallen. Times are whole milliseconds, as they are saved.
    pub fn charge(&mut self, side: Color, time: Duration) -> bool {
        self.left[side] = Duration::from_millis(self.left[side].saturating_sub(time).as_millis() as u64);
        self.left[side].is_zero()
    }

    /// Ends a move. One that was made off the clock earns no increment.
    pub fn press(&mut self, side: Color, is_on_the_clock: bool) {
        if is_on_the_clock {
            self.left[side] += self.control.increment;
        }
        self.readings.push(Some(self.left[side]));
    }

    /// Sets both clocks to what they showed after the game's first `plies`.
    pub fn rewind(&mut self, plies: usize, first_mover: Color) {
        for side in Color::ALL {
            let is_own = |ply: &usize| ply.is_multiple_of(2) == (side == first_mover);
            let undone = (plies..self.readings.len()).filter(is_own).count() as u32;
            let without_increments = self.left[side].checked_sub(self.control.increment * undone);
            self.left[side] = match (0..plies).rfind(is_own) {
                None => self.control.base,
                Some(last) => {
                    self.readings[last].or(without_increments.filter(|left| !left.is_zero())).unwrap_or(self.left[side])
                }
            };
        }
        self.readings.truncate(plies);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_take_back_to_a_move_without_a_reading_still_returns_the_increments() {
        let seconds = Duration::from_secs;
        let control = TimeControl { base: seconds(60), increment: seconds(30) };
        let mut clock =
            GameClock { control, left: ByColor { white: seconds(100), black: seconds(20) }, readings: vec![None; 4] };
        clock.rewind(2, Color::White);
        assert_eq!(clock.left, ByColor { white: seconds(70), black: seconds(20) });
    }
}
