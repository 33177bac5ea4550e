//! A move in sixteen bits.

use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, CastlingSide, Role, Square};

const CASTLING: u16 = 1 << 12;
const EN_PASSANT: u16 = 2 << 12;
const PROMOTION: u16 = 4 << 12;
const KIND: u16 = 7 << 12;

/// Origin, target and kind. As in shakmaty, castling targets the rook's square.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Move(pub u16);

impl Move {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn normal(from: Square, to: Square) -> Self {
        Self(from as u16 | (to as u16) << 6)
    }

    #[inline(always)]
    pub fn castling(king: Square, rook: Square) -> Self {
        Self(Self::normal(king, rook).0 | CASTLING)
    }

    #[inline(always)]
    pub fn en_passant(from: Square, to: Square) -> Self {
        Self(Self::normal(from, to).0 | EN_PASSANT)
    }

    #[inline(always)]
    pub fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self(Self::normal(from, to).0 | PROMOTION | (role as u16 - Role::Knight as u16) << 12)
    }

    #[inline(always)]
    pub fn origin(self) -> Square {
        Square::new(u32::from(self.0 & 63))
    }

    #[inline(always)]
    pub fn target(self) -> Square {
        Square::new(u32::from(self.0 >> 6 & 63))
    }

    /// Origin and target as one number below 4096.
    #[inline(always)]
    pub fn route(self) -> usize {
        usize::from(self.0 & 4095)
    }

    #[inline(always)]
    pub fn is_normal(self) -> bool {
        self.0 >> 12 == 0
    }

    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.0 & KIND == CASTLING
    }

    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.0 & KIND == EN_PASSANT
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        (self.0 & PROMOTION != 0).then(|| roles[usize::from(self.0 >> 12 & 3)])
    }

    /// Where the king and the rook of a castling move end up.
    #[inline(always)]
    pub fn castling_targets(self) -> (Square, Square) {
        let side = CastlingSide::from_king_side(self.origin() < self.target());
        let rank = self.origin().rank();
        (Square::from_coords(side.king_to_file(), rank), Square::from_coords(side.rook_to_file(), rank))
    }

    /// The square of the pawn that an en passant move takes.
    #[inline(always)]
    pub fn passed_pawn(self) -> Square {
        Square::from_coords(self.target().file(), self.origin().rank())
    }

    pub fn to_uci(self, mode: CastlingMode) -> UciMove {
        let to = if self.is_castling() && mode.is_standard() { self.castling_targets().0 } else { self.target() };
        UciMove::Normal { from: self.origin(), to, promotion: self.promotion() }
    }
}

impl From<shakmaty::Move> for Move {
    fn from(checked: shakmaty::Move) -> Self {
        match checked {
            shakmaty::Move::Normal { from, to, promotion: None, .. } => Self::normal(from, to),
            shakmaty::Move::Normal { from, to, promotion: Some(role), .. } => Self::promoting(from, to, role),
            shakmaty::Move::EnPassant { from, to } => Self::en_passant(from, to),
            shakmaty::Move::Castle { king, rook } => Self::castling(king, rook),
            shakmaty::Move::Put { .. } => Self::NONE,
        }
    }
}
