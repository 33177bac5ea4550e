//! Ladya, a chess engine that aims to be the best opponent at every strength.
//!
//! The public surface is small on purpose: [`uci::serve`] runs the engine inside another program, and [`main`] is
//! the command line.
//!
//! Imports run one way: `cli` → front ends (`uci`, `browser`, `terminal`, `review`, `alice`, `tools`) → `blindfold` →
//! `session` → `engine` and `coach` → `skill` → `search` → `eval` → `pgn` → `board` → shakmaty. docs/architecture.md
//! has the whole table.

// The lower modules serve every front end, so a build that leaves one out has parts to spare.
#![cfg_attr(not(all(feature = "board", feature = "play", feature = "review")), allow(dead_code, unused_imports))]

#[cfg(feature = "alice")]
mod alice;
#[cfg(feature = "blindfold")]
mod blindfold;
mod board;
#[cfg(feature = "board")]
mod browser;
mod cli;
#[cfg(feature = "coach")]
mod coach;
mod engine;
mod eval;
mod files;
mod input;
#[cfg(feature = "blindfold")]
mod json_file;
#[cfg(feature = "coach")]
mod language;
mod lines;
#[cfg(feature = "coach")]
mod opening_names;
mod pgn;
#[cfg(feature = "review")]
mod review;
mod search;
#[cfg(feature = "blindfold")]
mod session;
mod skill;
#[cfg(feature = "blindfold")]
mod stop_signal;
#[cfg(feature = "play")]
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
