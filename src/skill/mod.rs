//! The levels, and the players of those under full strength.

mod appraisal;
mod dice;
pub mod features;
mod glance;
mod level;
pub mod model;
pub mod original;
mod pace;
mod person;
mod profile;

pub use appraisal::Appraisal;
pub use dice::Dice;
pub use level::{Level, Rating, Strength};
pub use person::Person;
