//! The search's position, and what can be read off it.

use shakmaty::{Bitboard, CastlingMode, Chess, Color, EnPassantMode, Position, Role, Setup, Square, attacks};

use super::{Move, PieceCode, keys};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Board {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    squares: [PieceCode; 64],
    pub(super) turn: Color,
    pub(super) castling_rooks: Bitboard,
    /// Set only when the capture is legal, because repetition is judged that way.
    pub(super) en_passant: Option<Square>,
    pub(super) halfmoves: u8,
    pub(super) key: u64,
    pawn_key: u64,
    piece_keys: [u64; 2],
    pub(super) checkers: Bitboard,
    /// The mover's pieces that shield its king from a slider.
    pub(super) pinned: Bitboard,
}

impl From<&Chess> for Board {
    fn from(position: &Chess) -> Self {
        let castling_rooks = position.castles().castling_rights();
        let en_passant = position.ep_square(EnPassantMode::Legal);
        let turn_key = position.turn().fold_wb(0, keys::black_to_move());
        let mut board = Self {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            squares: [PieceCode::NONE; 64],
            turn: position.turn(),
            castling_rooks,
            en_passant,
            halfmoves: position.halfmoves().try_into().unwrap_or(u8::MAX),
            key: turn_key ^ keys::castling(castling_rooks) ^ keys::en_passant(en_passant),
            pawn_key: 0,
            piece_keys: [0; 2],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
        };
        for (square, piece) in position.board() {
            board.put(PieceCode::new(piece.color, piece.role), square);
        }
        board.find_checks_and_pins();
        board
    }
}

impl Board {
    /// The position for shakmaty, without the move number. `None` if shakmaty rejects it as unreachable.
    pub fn to_chess(&self) -> Option<Chess> {
        let pieces = self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square).piece()?)));
        let setup = Setup {
            board: pieces.collect(),
            turn: self.turn,
            castling_rights: self.castling_rooks,
            ep_square: self.en_passant,
            halfmoves: self.halfmoves.into(),
            ..Setup::empty()
        };
        setup.position(CastlingMode::Chess960).ok()
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub fn halfmoves(&self) -> u8 {
        self.halfmoves
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// A key of one side's pieces other than pawns.
    #[inline(always)]
    pub fn piece_key(&self, color: Color) -> u64 {
        self.piece_keys[color as usize]
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    pub fn may_castle(&self) -> bool {
        self.castling_rooks.any()
    }

    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> PieceCode {
        self.squares[square as usize]
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize - 1]
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::new(self.pieces(color, Role::King).0.trailing_zeros() & 63)
    }

    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Whether `color` has more than its king and pawns.
    #[inline(always)]
    pub fn has_pieces(&self, color: Color) -> bool {
        (self.side(color) & !self.role(Role::Pawn)).more_than_one()
    }

    /// No series of moves could mate: there is one knight at most, or only bishops on squares of one colour.
    #[inline(always)]
    pub fn lacks_mating_material(&self) -> bool {
        if (self.role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            bishops.is_subset(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::LIGHT_SQUARES)
        }
    }

    /// The piece that a move takes, or [`PieceCode::NONE`].
    #[inline(always)]
    pub fn victim(&self, candidate: Move) -> PieceCode {
        if candidate.is_castling() {
            PieceCode::NONE
        } else if candidate.is_en_passant() {
            PieceCode::new(!self.turn, Role::Pawn)
        } else {
            self.piece_on(candidate.target())
        }
    }

    /// A capture or a promotion to a queen.
    #[inline(always)]
    pub fn is_noisy(&self, candidate: Move) -> bool {
        self.victim(candidate) != PieceCode::NONE || candidate.promotion() == Some(Role::Queen)
    }

    /// The pieces of both sides that attack a square, with sliders blocked by `occupied`.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::rook_attacks(square, occupied) & self.straight_sliders()
            | attacks::bishop_attacks(square, occupied) & self.diagonal_sliders()
            | attacks::knight_attacks(square) & self.role(Role::Knight)
            | attacks::king_attacks(square) & self.role(Role::King)
            | attacks::pawn_attacks(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::pawn_attacks(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
    }

    /// Every square that `color` attacks.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        let own = self.side(color);
        let occupied = self.occupied();
        let [west, east] = super::generate::pawn_captures(color, self.pieces(color, Role::Pawn));
        let mut attacked = west | east | attacks::king_attacks(self.king(color));
        for square in own & self.role(Role::Knight) {
            attacked |= attacks::knight_attacks(square);
        }
        for square in own & self.diagonal_sliders() {
            attacked |= attacks::bishop_attacks(square, occupied);
        }
        for square in own & self.straight_sliders() {
            attacked |= attacks::rook_attacks(square, occupied);
        }
        attacked
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: PieceCode, square: Square) {
        self.toggle(piece, square);
        self.squares[square as usize] = piece;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: PieceCode, square: Square) {
        self.toggle(piece, square);
        self.squares[square as usize] = PieceCode::NONE;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: PieceCode, square: Square) {
        self.by_role[piece.role_index()].toggle(square);
        self.by_color[piece.color() as usize].toggle(square);
        let key = keys::piece(piece, square);
        let pawn_key = if piece.is(Role::Pawn) { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.piece_keys[piece.color() as usize] ^= key ^ pawn_key;
    }
}
