//! The squares that the opponent attacks.

use shakmaty::{Bitboard, Role, attacks};

use super::Board;
use super::generate::pawn_captures;

/// The squares that the opponent attacks, by ever dearer pieces. Each set includes those before it.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    by_pawns: Bitboard,
    up_to_minors: Bitboard,
    up_to_rooks: Bitboard,
    pub all: Bitboard,
}

impl Threats {
    /// By role index, the squares that a cheaper piece attacks.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 8] {
        let none = Bitboard::EMPTY;
        [none, self.by_pawns, self.by_pawns, self.up_to_minors, self.up_to_rooks, none, none, none]
    }
}

impl Board {
    /// What the side that is not to move attacks.
    #[inline(always)]
    pub fn threats(&self) -> Threats {
        let them = !self.turn;
        let occupied = self.occupied();
        let [west, east] = pawn_captures(them, self.pieces(them, Role::Pawn));
        let by_pawns = west | east;
        let mut all = by_pawns;
        for square in self.pieces(them, Role::Knight) {
            all |= attacks::knight_attacks(square);
        }
        for square in self.pieces(them, Role::Bishop) {
            all |= attacks::bishop_attacks(square, occupied);
        }
        let up_to_minors = all;
        for square in self.pieces(them, Role::Rook) {
            all |= attacks::rook_attacks(square, occupied);
        }
        let up_to_rooks = all;
        for square in self.pieces(them, Role::Queen) {
            all |= attacks::bishop_attacks(square, occupied) | attacks::rook_attacks(square, occupied);
        }
        Threats { by_pawns, up_to_minors, up_to_rooks, all: all | attacks::king_attacks(self.king(them)) }
    }
}
