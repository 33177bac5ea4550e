//! The level table.

/// The Lichess rapid rating of a person to play like.
#[derive(Clone, Copy, PartialEq, Eq, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rating(i32);

impl Rating {
    pub const LOWEST: i32 = 400;
    pub const HIGHEST: i32 = 2800;
    pub const PER_LEVEL: i32 = 150;
    /// The model has seen enough games only between these two ratings.
    pub(super) const LOWEST_LEARNT: i32 = 700;
    pub(super) const HIGHEST_LEARNT: i32 = 2500;

    pub fn clamped(number: i64) -> Self {
        Self(number.clamp(Self::LOWEST.into(), Self::HIGHEST.into()) as i32)
    }

    /// The nearest rating that the model has seen enough games of.
    pub(super) fn within_learnt(self) -> Self {
        Self(self.0.clamp(Self::LOWEST_LEARNT, Self::HIGHEST_LEARNT))
    }

    pub fn number(self) -> i32 {
        self.0
    }
}

/// A `Skill Level`, 1 to 20.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Level(u8);

impl Level {
    pub const FULL: Self = Self(20);

    pub fn clamped(number: i64) -> Self {
        Self(number.clamp(1, Self::FULL.0.into()) as u8)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn strength(self) -> Strength {
        match self.0 {
            1 => Strength::Random,
            2 => Strength::Material,
            20 => Strength::Full,
            level => Strength::Person(Rating(Rating::LOWEST + Rating::PER_LEVEL * i32::from(level - 3))),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Strength {
    Random,
    Material,
    Person(Rating),
    Full,
}
