//! The skill levels, and the players of the levels under full strength.

mod appraisal;
pub mod calculation;
mod curve;
mod dice;
pub mod features;
mod form;
pub mod glance;
pub mod impression;
pub mod intuition;
mod level;
mod lookahead;
pub mod model;
pub mod opening_memory;
pub mod original;
mod pace;
pub mod patterns;
mod person;
mod persona;
mod recollection;
mod rule;
mod style;
mod technique;
mod traits;
mod worth;

pub use appraisal::Appraisal;
pub use curve::Curve;
pub use dice::Dice;
pub use level::{Level, Rating, Strength};
pub use person::{Decision, Person};
pub use persona::{Habit, Persona};
pub use rule::Rule;
pub use style::{Style, StyleCosts};
#[cfg(feature = "train")]
pub use worth::worth;
