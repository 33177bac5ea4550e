//! What decides how the engine plays.

use crate::search::MOST_TABLEBASE_PIECES;
use crate::skill::{Habit, Level, Persona, Rating, Strength, Style};

/// Chess programs keep an option's number in a signed 32-bit integer.
pub const LARGEST_SEED: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub level: Level,
    /// Overrides `level` while `plays_to_rating` is set.
    pub rating: Rating,
    pub plays_to_rating: bool,
    /// The rating that `Follow Opponent` has come to. It overrides both `level` and `rating`.
    pub followed: Option<Rating>,
    /// The rating of the player who is imitated. It overrides `level` alone.
    pub imitated: Option<Rating>,
    pub style: Style,
    pub human_pace: bool,
    pub seed: u32,
    /// Tablebases are used for positions of up to this many pieces.
    pub probe_limit: usize,
    /// How many lines are reported; one at least.
    pub lines: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::FULL,
            rating: Rating::clamped(1500),
            plays_to_rating: false,
            followed: None,
            imitated: None,
            style: Style::Usual,
            human_pace: false,
            seed: 0,
            probe_limit: MOST_TABLEBASE_PIECES,
            lines: 1,
        }
    }
}

impl Settings {
    /// The settings for a level, a rating and a seed from outside, each clamped. A rating wins over a level.
    pub fn starting_with(level: Option<u8>, rating: Option<u16>, seed: u32) -> Self {
        let usual = Self::default();
        Self {
            level: level.map_or(usual.level, |level| Level::clamped(level.into())),
            rating: rating.map_or(usual.rating, |rating| Rating::clamped(rating.into())),
            plays_to_rating: rating.is_some(),
            seed: seed.min(LARGEST_SEED),
            ..usual
        }
    }

    /// The rating of the person whom the engine plays like, or else `rating`.
    pub fn rating_in_force(&self) -> Rating {
        if let Strength::Person(rating) = self.strength() { rating } else { self.rating }
    }

    pub fn strength(&self) -> Strength {
        let rating = self.followed.or(self.plays_to_rating.then_some(self.rating)).or(self.imitated);
        rating.map_or(self.level.strength(), Strength::Person)
    }

    /// Levels 1, 2 and 20 have no style and imitate nobody.
    pub fn plays_like_a_person(&self) -> bool {
        matches!(self.strength(), Strength::Person(_))
    }

    /// With a seed the persona ignores time trouble, as a seeded game must replay whatever the clock shows.
    pub fn persona<'a>(&self, habits: Option<&'a [Habit]>) -> Persona<'a> {
        let style = if self.plays_like_a_person() { self.style } else { Style::Usual };
        Persona { rating: self.rating_in_force(), style, habits, feels_clock: self.human_pace && self.seed == 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_felt_only_at_a_human_pace_without_a_seed() {
        let feels = |human_pace, seed| Settings { human_pace, seed, ..Settings::default() }.persona(None).feels_clock;
        assert_eq!([feels(true, 0), feels(true, 1), feels(false, 0)], [true, false, false]);
    }
}
