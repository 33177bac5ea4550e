//! Numeric annotation glyphs, such as `$4` for a blunder.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nag(pub u8);

impl Nag {
    pub const GOOD_MOVE: Self = Self(1);
    pub const MISTAKE: Self = Self(2);
    pub const BLUNDER: Self = Self(4);
    pub const DUBIOUS_MOVE: Self = Self(6);
}

impl fmt::Display for Nag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "${}", self.0)
    }
}
