//! The level table.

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
            level => Strength::Budget(64 << ((level - 3) * 3 / 4)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Strength {
    Random,
    Material,
    /// The search, held to this many nodes.
    Budget(u64),
    Full,
}
