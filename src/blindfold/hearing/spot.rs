//! Squares, files and ranks among the tokens of a reading.

use shakmaty::{Bitboard, File, Rank, Square};

use super::tokens::Token;

/// A square, a file, a rank, or by default anywhere.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Spot {
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

impl Spot {
    pub fn square(self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    pub fn squares(self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::from) & self.rank.map_or(Bitboard::FULL, Bitboard::from)
    }

    pub fn is_file(self) -> bool {
        self.file.is_some() && self.rank.is_none()
    }
}

/// A spot, with its place among the tokens and the token before it.
#[derive(Clone, Copy)]
pub struct Placed {
    pub spot: Spot,
    pub index: usize,
    pub marker: Option<Token>,
}

pub fn spots(tokens: &[Token]) -> Vec<Placed> {
    let mut found: Vec<Placed> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let marker = index.checked_sub(1).map(|before| tokens[before]);
        match (token, marker, found.last_mut()) {
            (Token::Rank(rank), Some(Token::File(_)), Some(last)) => last.spot.rank = Some(rank),
            (Token::File(_) | Token::Rank(_), ..) => {
                found.push(Placed { spot: Spot { file: token.file(), rank: token.rank() }, index, marker })
            }
            _ => {}
        }
    }
    found
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self { file: Some(square.file()), rank: Some(square.rank()) }
    }
}
