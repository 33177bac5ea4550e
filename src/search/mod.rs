//! Iterative-deepening alpha-beta, on one thread or several that share a table.

mod clock;
mod correction;
mod deepening;
mod history;
mod huge_pages;
mod limits;
mod mate_proof;
mod node;
mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
pub mod score;
mod searcher;
mod table;
mod tablebase;
#[cfg(test)]
mod tests;
mod worker;

pub use limits::{Clock, Limits, Signals};
pub use report::{Line, Report};
pub use searcher::{Request, STACK_BYTES, Searcher};
pub use table::Bound;
pub use tablebase::Tablebases;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 160;
/// The deepest iteration.
pub const MAX_DEPTH: u8 = 127;
