//! The levels, and the players of those under full strength.

mod appraisal;
pub mod calculation;
mod dice;
pub mod features;
mod form;
pub mod glance;
pub mod intuition;
mod level;
pub mod model;
pub mod opening_memory;
pub mod original;
mod pace;
mod person;
mod recollection;
mod rule;
mod sight;
mod technique;
mod worth;

pub use appraisal::Appraisal;
pub use dice::Dice;
pub use level::{Level, Rating, Strength};
pub use person::{Decision, Person};
pub use rule::Rule;
#[cfg(feature = "train")]
pub use worth::worth;
