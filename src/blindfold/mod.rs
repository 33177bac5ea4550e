//! Blindfold chess by words: one dialogue in Russian and English, with no input or output of its own.
//!
//! It is an adapter of the `session`, and owns only the talk. `hearing` reads a phrase, `intent` and `continuation`
//! settle what it means after what was just said, and `dialogue` and `orders` turn that into an action or a question.
//! `narration` tells what came of an action, `answers` finds what was asked for, and `speech` puts both into a language.

mod adviser;
mod answers;
mod continuation;
mod dialogue;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hearing;
mod intent;
mod message;
mod narration;
mod obstacle;
mod orders;
mod quiz;
mod speech;
mod talk;
#[cfg(test)]
mod tests;
mod tutor;
mod twins;

pub use adviser::Adviser;
pub use dialogue::Dialogue;
#[cfg(feature = "alice")]
pub use hearing::{Request, Spot, Subject, Topic, Which, Whose};
pub use message::Message;
pub use speech::character;
pub use speech::{Medium, say};
pub use talk::Talk;
#[cfg(feature = "alice")]
pub use talk::{Pending, Question, Recent};
