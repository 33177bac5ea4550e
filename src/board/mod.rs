//! Positions and games.
//!
//! The rules are shakmaty's: a [`Game`] holds its position and takes only its moves. [`Board`] is the search's
//! faster copy, built on shakmaty's attack tables, and the tests here hold the two equal.

mod dead;
mod exchange;
mod fen;
mod game;
mod generate;
mod keys;
mod legality;
mod moves;
mod perft;
mod piece;
mod play;
mod position;
mod tactics;
#[cfg(test)]
pub mod tests;
mod threats;

pub use exchange::exchange_value;
pub use fen::{CHESS960_STARTS, PositionError, is_chess960_start, parse_fen, parse_pasted_fen, to_fen};
pub use game::{Draw, Game};
pub use generate::MAX_MOVES;
pub use moves::Move;
pub use perft::{perft_by_move, perft_table};
pub use piece::PieceCode;
pub use play::Changes;
pub use position::Board;
pub use tactics::Tactics;
pub use threats::Threats;
