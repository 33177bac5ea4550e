//! Making moves.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{Board, Move, PieceCode, keys};

/// The pieces that a move lifted and set down. A second slot that is not needed holds [`PieceCode::NONE`].
#[derive(Clone, Copy)]
pub struct Changes {
    pub removed: [(PieceCode, Square); 2],
    pub added: [(PieceCode, Square); 2],
}

impl Changes {
    pub const NONE: Self =
        Self { removed: [(PieceCode::NONE, Square::A1); 2], added: [(PieceCode::NONE, Square::A1); 2] };

    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        self.removed[1].0 != PieceCode::NONE && self.added[1].0 == PieceCode::NONE
    }
}

impl Board {
    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, legal: Move) -> Self {
        let mut next = self.clone();
        next.play(legal);
        next
    }

    #[inline(always)]
    pub fn play(&mut self, legal: Move) -> Changes {
        let us = self.turn;
        let from = legal.origin();
        let to = legal.target();
        let mover = self.piece_on(from);
        let victim = self.victim(legal);
        let mut changes = Changes::NONE;
        changes.removed[0] = (mover, from);
        self.remove(mover, from);
        if legal.is_castling() {
            let (rook, (king_to, rook_to)) = (PieceCode::new(us, Role::Rook), legal.castling_targets());
            changes.removed[1] = (rook, to);
            changes.added = [(mover, king_to), (rook, rook_to)];
            self.remove(rook, to);
            self.put(mover, king_to);
            self.put(rook, rook_to);
        } else {
            if victim != PieceCode::NONE {
                let square = if legal.is_en_passant() { legal.passed_pawn() } else { to };
                changes.removed[1] = (victim, square);
                self.remove(victim, square);
            }
            let arrival = legal.promotion().map_or(mover, |role| PieceCode::new(us, role));
            changes.added[0] = (arrival, to);
            self.put(arrival, to);
        }

        let home_rank = if mover.is(Role::King) { us.backrank().into() } else { Bitboard::EMPTY };
        let lost_rights = self.castling_rooks & home_rank.with(from).with(to);
        self.castling_rooks ^= lost_rights;
        self.key ^= keys::castling(lost_rights);

        let irreversible = mover.is(Role::Pawn) || victim != PieceCode::NONE;
        self.halfmoves = if irreversible { 0 } else { self.halfmoves.saturating_add(1) };
        self.pass();
        if mover.is(Role::Pawn) && from as u32 ^ to as u32 == 16 {
            self.offer_en_passant(Square::new(to as u32 ^ 8));
        }
        changes
    }

    /// Hands the move to the other side.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.key ^= keys::black_to_move() ^ keys::en_passant(self.en_passant.take());
        self.turn = !self.turn;
        self.find_checks_and_pins();
    }

    /// The key after a normal move, ignoring castling rights and en passant: enough for prefetching the TT entry.
    #[inline(always)]
    pub fn likely_key_after(&self, candidate: Move) -> u64 {
        let (from, to) = (candidate.origin(), candidate.target());
        let mover = self.piece_on(from);
        let victim = self.piece_on(to);
        let capture = if victim == PieceCode::NONE { 0 } else { keys::piece(victim, to) };
        self.key ^ keys::black_to_move() ^ keys::piece(mover, from) ^ keys::piece(mover, to) ^ capture
    }

    #[inline(always)]
    fn offer_en_passant(&mut self, square: Square) {
        let takers = attacks::pawn_attacks(!self.turn, square) & self.pieces(self.turn, Role::Pawn);
        if takers.into_iter().any(|from| self.is_safe(Move::en_passant(from, square))) {
            self.en_passant = Some(square);
            self.key ^= keys::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let king = self.king(self.turn);
        let theirs = self.side(!self.turn);
        self.pinned = Bitboard::EMPTY;
        self.checkers = theirs
            & (attacks::knight_attacks(king) & self.role(Role::Knight)
                | attacks::pawn_attacks(self.turn, king) & self.role(Role::Pawn));
        let snipers = attacks::rook_attacks(king, theirs) & self.straight_sliders()
            | attacks::bishop_attacks(king, theirs) & self.diagonal_sliders();
        for sniper in snipers & theirs {
            let shields = attacks::between(king, sniper) & self.side(self.turn);
            if shields.is_empty() {
                self.checkers.add(sniper);
            } else if !shields.more_than_one() {
                self.pinned |= shields;
            }
        }
    }
}
