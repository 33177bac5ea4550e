//! Opening, middlegame and endgame.

use shakmaty::{Chess, Color, Position};

use super::Moves;

const LAST_OPENING_MOVE: u32 = 15;
/// Each phase begins once this few queens, rooks, bishops and knights are left, of both sides together.
const MIDDLEGAME_PIECES: usize = 10;
const ENDGAME_PIECES: usize = 6;
/// A side with fewer men than this on its first rank has developed.
const UNDEVELOPED_MEN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, serde::Serialize, serde::Deserialize)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// The phase in which each move was made. A game never goes back to an earlier one.
    pub fn of_each(moves: &Moves) -> Vec<Self> {
        let mut position = moves.start.clone();
        let mut phase = Self::Opening;
        let next = |&played| {
            phase = phase.max(Self::of(&position));
            position.play_unchecked(played);
            phase
        };
        moves.played.iter().map(next).collect()
    }

    fn of(position: &Chess) -> Self {
        let board = position.board();
        let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
        let has_developed = |side: Color| (board.by_color(side) & side.backrank()).count() < UNDEVELOPED_MEN;
        if pieces <= ENDGAME_PIECES {
            Self::Endgame
        } else if pieces <= MIDDLEGAME_PIECES
            || position.fullmoves().get() > LAST_OPENING_MOVE
            || Color::ALL.into_iter().any(has_developed)
        {
            Self::Middlegame
        } else {
            Self::Opening
        }
    }
}
