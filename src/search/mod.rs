//! Iterative-deepening alpha-beta, on one thread or several that share a table.

mod clock;
mod correction;
mod deepening;
mod forward_pruning;
mod helpers;
mod history;
mod huge_pages;
mod learning;
mod limits;
mod mate_hunt;
mod mate_proof;
mod node;
mod parameters;
mod picker;
mod promotion;
mod pruning;
mod quiescence;
mod report;
mod request;
mod root;
mod root_move;
pub mod score;
mod searcher;
mod tablebase;
mod tablebase_files;
#[cfg(test)]
mod tablebase_tests;
#[cfg(test)]
mod tests;
mod tt;
mod tuning;
mod vote;
mod worker;

pub use limits::{Clock, Limits, Signals};
#[cfg(feature = "tune")]
pub use parameters::PARAMETERS;
pub use report::{Line, Progress, Report};
pub use request::Request;
pub use searcher::{STACK_BYTES, Searcher};
pub use tablebase::{MOST_TABLEBASE_PIECES, Tablebases};
pub use tt::Bound;
#[cfg(feature = "tune")]
pub use tuning::Parameter;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 160;
/// The deepest iteration.
pub const MAX_DEPTH: u8 = 127;
#[cfg(feature = "train")]
pub use huge_pages::request as request_huge_pages;
