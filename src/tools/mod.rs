//! Commands for those who work on the engine.

pub mod bench;
pub mod perft;
#[cfg(feature = "train")]
pub mod train;
