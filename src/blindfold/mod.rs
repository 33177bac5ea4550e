//! Blindfold chess by words: one dialogue in Russian and English, with no input or output of its own.
//!
//! `hearing` reads a phrase, `intent` settles what it means after what was just said, `dialogue` acts on that,
//! `answers` finds what was asked for, and `speech` puts the reply into a language.

mod answers;
mod dialogue;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hearing;
mod intent;
mod message;
mod mind;
mod obstacle;
mod orders;
pub mod pgn;
mod quiz;
mod sitting;
mod speech;
#[cfg(test)]
mod tests;
mod twins;

pub use dialogue::Dialogue;
#[cfg(feature = "alice")]
pub use hearing::{Request, Spot, Subject, Topic, Which, Whose};
pub use message::Message;
pub use mind::Mind;
pub use sitting::{Opponent, Player, Sitting};
#[cfg(feature = "alice")]
pub use sitting::{Pending, Question, Recent, Reversal};
pub use speech::{Language, Medium, say};
