//! From words to meaning. The two languages use different letters, so one vocabulary serves both.

mod description;
mod fit;
mod lexicon;
mod request;
mod tokens;
mod utterance;
mod word;

pub use description::Description;
pub use fit::{Heard, hear_move, narrow};
pub use lexicon::piece;
pub use request::{Request, Whose, hear_request, whose};
pub use utterance::Utterance;
