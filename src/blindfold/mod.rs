//! Blindfold chess by words: one dialogue in Russian and English, with no input or output of its own.
//!
//! `hearing` reads a phrase, `intent` and `continuation` settle what it means after what was just said, `dialogue`
//! acts on that, `answers` finds what was asked for, and `speech` puts the reply into a language.

mod answers;
mod continuation;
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
pub mod undo;

pub use dialogue::{Action, Dialogue};
#[cfg(feature = "alice")]
pub use hearing::{Request, Spot, Subject, Topic, Which, Whose};
pub use message::{Answer, Message};
pub use mind::Mind;
pub use sitting::{Ending, Opponent, Player, Sitting};
#[cfg(feature = "alice")]
pub use sitting::{Pending, Question, Recent, Talk};
pub use speech::{Medium, say};
