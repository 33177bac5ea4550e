//! The `position` command.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::words::split_at_word;
use crate::board::{Game, parse_fen};
use crate::text::quote;

/// The game that the words after `position` describe, or what is wrong with them.
pub fn parse_game(text: &str, chess960: bool) -> Result<Game, String> {
    let (start, _, moves) = split_at_word(text, &["moves"]).unwrap_or((text, "", ""));
    let mut game = match split_at_word(start, &["startpos", "fen"]) {
        Some((_, "startpos", "")) => Game::default(),
        Some((_, "fen", fen)) => {
            Game::new(parse_fen(fen, chess960).map_err(|error| format!("bad FEN {}: {error}", quote(fen)))?)
        }
        _ => return Err(format!("position needs 'startpos' or 'fen FEN', then 'moves', not {}", quote(start))),
    };
    for (index, text) in moves.split_whitespace().enumerate() {
        let illegal = || format!("illegal move {} at ply {}", quote(text), index + 1);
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
