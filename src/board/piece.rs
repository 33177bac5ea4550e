//! A coloured piece in one byte.

use shakmaty::{Bitboard, Color, Piece, Role, Square, attacks};

/// White's pieces are 0 to 5 and Black's 8 to 13, as in bulletformat, so that four bits index a table unchecked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PieceCode(u8);

impl PieceCode {
    pub const COUNT: usize = 16;
    pub const NONE: Self = Self(6);

    #[inline(always)]
    pub fn new(color: Color, role: Role) -> Self {
        Self((role as u8 - 1) | (u8::from(color.is_black()) << 3))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// Pawn 0 to king 5, and 6 for no piece.
    #[inline(always)]
    pub fn role_index(self) -> usize {
        usize::from(self.0 & 7)
    }

    #[inline(always)]
    pub fn is(self, role: Role) -> bool {
        self.0 & 7 == role as u8 - 1
    }

    #[inline(always)]
    pub fn color(self) -> Color {
        Color::from_black(self.0 & 8 != 0)
    }

    /// Repeats shakmaty's `attacks`, which is not inlined and so not compiled for the search's instruction set.
    #[inline(always)]
    pub fn attacks(self, from: Square, occupied: Bitboard) -> Bitboard {
        match self.role_index() {
            0 => attacks::pawn_attacks(self.color(), from),
            1 => attacks::knight_attacks(from),
            2 => attacks::bishop_attacks(from, occupied),
            3 => attacks::rook_attacks(from, occupied),
            4 => attacks::bishop_attacks(from, occupied) | attacks::rook_attacks(from, occupied),
            5 => attacks::king_attacks(from),
            _ => Bitboard::EMPTY,
        }
    }

    pub fn piece(self) -> Option<Piece> {
        Role::ALL.get(self.role_index()).map(|role| role.of(self.color()))
    }
}
