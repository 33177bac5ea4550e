//! The one reader and writer of PGN.
//!
//! [`Reader`] streams any input as [`Record`]s, and a record prints as standard PGN. For a file that is edited in
//! place, [`sources`] finds where each game lies and [`Source::amended`] changes one without touching the rest of it.
//!
//! The crate pgn-reader passes over any word that it does not know, so that `2. Кf3` would be read as a different
//! game, and it gives no positions for an error or an edit.

mod amend;
mod bounds;
mod cause;
mod closing;
mod foreign;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod movetext;
mod nag;
mod notation;
pub mod players;
mod reader;
mod record;
mod scan;
mod source;
mod start;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

pub use cause::{Cause, Foreign, WordFault};
pub use foreign::is_json;
pub use nag::Nag;
pub use reader::{Passage, Reader};
pub use record::{Ply, Record, Variation, parse_time};
pub use source::{Fault, Source, sources};
pub use start::StartError;
pub use tags::{OWN_TAG, Tags};
