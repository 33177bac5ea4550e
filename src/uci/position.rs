//! The `position` command.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::words::split_at_word;
use crate::board::{Game, PositionError, parse_fen};
use crate::text::quote;

#[derive(Debug, thiserror::Error)]
pub enum BadPosition {
    #[error("position needs 'startpos' or 'fen FEN', then 'moves', not {}", quote(.0))]
    NoStart(String),
    #[error("bad FEN {}: {cause}", quote(fen))]
    Fen { fen: String, cause: PositionError },
    #[error("illegal move {} at ply {ply}", quote(text))]
    IllegalMove { text: String, ply: usize },
}

/// The game that the words after `position` describe.
pub fn parse_game(text: &str, chess960: bool) -> Result<Game, BadPosition> {
    let (start, _, moves) = split_at_word(text, &["moves"]).unwrap_or((text, "", ""));
    let mut game = match split_at_word(start, &["startpos", "fen"]) {
        Some((_, "startpos", "")) => Game::default(),
        Some((_, "fen", fen)) => {
            Game::new(parse_fen(fen, chess960).map_err(|cause| BadPosition::Fen { fen: fen.into(), cause })?)
        }
        _ => return Err(BadPosition::NoStart(start.into())),
    };
    for (index, text) in moves.split_whitespace().enumerate() {
        let illegal = || BadPosition::IllegalMove { text: text.into(), ply: index + 1 };
        if text == "0000" {
            game = game.after_passing().ok_or_else(illegal)?;
        } else {
            game.play(parse_move(text, game.position()).ok_or_else(illegal)?);
        }
    }
    Ok(game)
}

/// Castling may be written as the king's step or as king takes rook.
pub fn parse_move(text: &str, position: &Chess) -> Option<Move> {
    let uci = text.parse::<UciMove>().or_else(|_| text.to_ascii_lowercase().parse()).ok()?;
    uci.to_move(position).ok()
}
