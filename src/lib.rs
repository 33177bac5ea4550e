//! Ladya, a chess engine that aims to be the best opponent at every strength.
//!
//! The public surface is small on purpose: [`uci::serve`] runs the engine inside another program, and [`main`] is
//! the command line.
//!
//! Imports run one way: `cli` → front ends (`uci`, `tools`) → `engine` → `skill` → `search` → `eval` → `board` →
//! shakmaty. Only the front ends read input or write output, with the help of `lines` and `files`.

mod board;
mod cli;
mod engine;
mod eval;
#[cfg(feature = "train")]
mod files;
mod lines;
mod search;
mod skill;
mod tools;
pub mod uci;

pub use cli::main;
