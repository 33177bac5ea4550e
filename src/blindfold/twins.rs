//! Telling a piece from its twin: the king's or the queen's, light or dark, left or right.

use shakmaty::{Bitboard, CastlingSide, Color, File, Move, Square};

use super::hearing::Which;
use crate::board::Game;

/// Where the piece on `square` stood when the remembered moves began.
pub fn home_square(game: &Game, square: Square) -> Square {
    game.moves().iter().rev().fold(square, |square, &played| match (played, played.castling_side()) {
        (Move::Castle { king, rook }, Some(side)) => {
            let on_rank = |file| Square::from_coords(file, king.rank());
            [(side.king_to_file(), king), (side.rook_to_file(), rook)]
                .into_iter()
                .find(|&(file, _)| on_rank(file) == square)
                .map_or(square, |found| found.1)
        }
        _ => played.from().filter(|_| played.to() == square).unwrap_or(square),
    })
}

/// Whether the piece on `square` is the king's or the queen's.
pub fn home_wing(game: &Game, square: Square) -> CastlingSide {
    CastlingSide::from_king_side(home_square(game, square).file() >= File::E)
}

/// Those of `pieces` that the name fits, for a player who sits on `side`.
pub fn pick(game: &Game, pieces: Bitboard, which: Which, side: Color) -> Bitboard {
    let files = || pieces.into_iter().map(Square::file);
    match which {
        Which::Wing(wing) => pieces.into_iter().filter(|&square| home_wing(game, square) == wing).collect(),
        Which::Corner => pieces & Bitboard::CORNERS,
        Which::Light => pieces & Bitboard::LIGHT_SQUARES,
        Which::Dark => pieces & Bitboard::DARK_SQUARES,
        Which::Left | Which::Right => {
            let outermost = if (which == Which::Left) == side.is_white() { files().min() } else { files().max() };
            outermost.map_or(Bitboard::EMPTY, |file| pieces & Bitboard::from(file))
        }
    }
}
