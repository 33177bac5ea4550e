//! Ladya, a chess engine that aims to be the best opponent at every strength.
//!
//! The public surface is small on purpose: [`uci::serve`] runs the engine inside another program, and [`main`] is
//! the command line.
//!
//! Imports run one way: `cli` → front ends (`uci`, `browser`, `terminal`, `review`, `alice`, `tools`) → `blindfold` →
//! `engine` and `coach` → `skill` → `search` → `eval` → `pgn` → `board` → shakmaty. docs/architecture.md has the whole
//! table.

#[cfg(feature = "alice")]
mod alice;
mod archive;
mod blindfold;
mod board;
mod browser;
mod cli;
mod coach;
mod engine;
mod eval;
mod files;
mod following;
mod input;
mod language;
mod lines;
mod opening_names;
mod pgn;
mod review;
mod search;
mod skill;
mod terminal;
mod text;
mod tools;
pub mod uci;

pub use cli::main;

/// For tests/fuzz alone: no other build has it.
#[cfg(fuzzing)]
pub mod fuzz {
    #[cfg(feature = "alice")]
    pub use crate::alice::fuzz::state;
    pub use crate::blindfold::fuzz::words;
    pub use crate::pgn::fuzz::games;
    pub use crate::uci::fuzz::script;
}
