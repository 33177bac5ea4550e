//! Blindfold chess by words: one dialogue in Russian and English, with no input or output of its own.

mod answers;
mod dialogue;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hearing;
mod message;
mod obstacle;
pub mod pgn;
mod quiz;
mod sitting;
mod speech;
#[cfg(test)]
mod tests;

pub use dialogue::{Dialogue, Mind};
pub use message::Message;
pub use sitting::{Opponent, Player, Sitting};
#[cfg(feature = "alice")]
pub use sitting::{Pending, Question};
pub use speech::{Language, Medium, say};
