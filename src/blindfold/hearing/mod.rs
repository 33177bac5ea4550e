//! From words to meaning. The two languages use different letters, so one vocabulary serves both.
//!
//! A phrase is read by two grammars: `rules` for requests, and `description` for moves. Under both, a reading must
//! account for every word. A word that is left over either rules the reading out, or makes Ladya ask first.
//! Where the words make no move, `mishearing` tries their `sound`.

mod choice;
mod correction;
mod description;
mod fit;
mod follow_up;
mod marking;
mod mishearing;
mod pronoun;
mod request;
mod rules;
mod sound;
mod spot;
mod subject;
mod tokens;
mod topic;
mod utterance;
mod word;
pub mod words;

pub use choice::{MOST_CHOICES_READ, narrow};
pub use correction::Correction;
pub use description::Description;
pub use fit::{Heard, amend, describes, fit_move, hear_move, target};
pub use follow_up::follow_up;
pub use mishearing::{by_sound, sound_alike};
pub use pronoun::with_referent;
pub use request::{Request, guess_request, hear_request, recollection, statement};
pub use sound::Likeness;
pub use spot::Spot;
pub use subject::{Subject, Whose};
pub use tokens::Which;
pub use topic::Topic;
pub use utterance::Utterance;
