//! The levels, and the players of those under full strength.

mod dice;
mod level;
pub mod original;

pub use dice::Dice;
pub use level::{Level, Strength};
