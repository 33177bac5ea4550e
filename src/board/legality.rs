//! Whether a single move may be played, and whether it checks.

use shakmaty::{Bitboard, Rank, Role, Square, attacks};

use super::{Board, Move};

impl Board {
    /// Whether a generated move leaves the mover's king unattacked.
    #[inline(always)]
    pub fn is_safe(&self, generated: Move) -> bool {
        let from = generated.origin();
        let to = generated.target();
        let king = self.king(self.turn);
        if generated.is_castling() || generated.is_en_passant() {
            self.special_move_is_safe(generated)
        } else if from == king {
            !self.is_attacked(to, self.occupied().without(king))
        } else {
            !self.pinned.contains(from) || attacks::aligned(from, to, king)
        }
    }

    /// Whether arbitrary bits, such as a TT move, are a pseudo-legal move: one that the generator would give here.
    #[inline(always)]
    pub fn is_generated(&self, candidate: Move) -> bool {
        let us = self.turn;
        let from = candidate.origin();
        let to = candidate.target();
        if !self.side(us).contains(from) {
            return false;
        }
        if !candidate.is_normal() {
            return self.special_move_is_generated(candidate);
        }
        let mover = self.piece_on(from);
        let occupied = self.occupied();
        let reach = if mover.is(Role::Pawn) {
            self.pawn_reach(from) & !Bitboard::BACKRANKS
        } else {
            mover.attacks(from, occupied)
        };
        (reach & !self.side(us)).contains(to) && (mover.is(Role::King) || self.check_answers().contains(to))
    }

    /// Whether the moved piece itself gives check. Discovered checks are not seen.
    #[inline(always)]
    pub fn checks_directly(&self, candidate: Move) -> bool {
        let occupied = self.occupied().without(candidate.origin());
        self.piece_on(candidate.origin()).attacks(candidate.target(), occupied).contains(self.king(!self.turn))
    }

    /// By role index, the squares from which a piece of the mover would attack the other king.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 8] {
        let king = self.king(!self.turn);
        let pawn = attacks::pawn_attacks(!self.turn, king);
        let bishop = attacks::bishop_attacks(king, self.occupied());
        let rook = attacks::rook_attacks(king, self.occupied());
        let none = Bitboard::EMPTY;
        [pawn, attacks::knight_attacks(king), bishop, rook, bishop | rook, none, none, none]
    }

    /// Whether the move opens a line from another piece to the other king. Castling and en passant may be misjudged.
    #[inline(always)]
    pub fn discovers_check(&self, candidate: Move) -> bool {
        let king = self.king(!self.turn);
        let origin = candidate.origin();
        let occupied = self.occupied().without(origin).with(candidate.target());
        attacks::ray(king, origin).any()
            && (self.attackers(king, occupied) & self.side(self.turn).without(origin)).any()
    }

    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().is_empty()
    }

    /// The common kind of stalemate, which costs little to rule out: that of a king with nothing but blocked pawns.
    #[inline(always)]
    pub fn is_stalemate_without_pieces(&self) -> bool {
        let us = self.turn;
        let king = self.king(self.turn);
        !self.has_pieces(us)
            && self.pieces(us, Role::Pawn).shift(us.fold_wb(8, -8)).is_subset(self.occupied())
            && (attacks::king_attacks(king) & !self.side(us)).is_subset(self.attacked_by(!us))
            && !self.in_check()
            && self.legal_moves().is_empty()
    }

    #[inline(always)]
    fn is_attacked(&self, square: Square, occupied: Bitboard) -> bool {
        (self.attackers(square, occupied) & self.side(!self.turn) & occupied).any()
    }

    #[inline(always)]
    fn pawn_reach(&self, from: Square) -> Bitboard {
        let us = self.turn;
        let empty = !self.occupied();
        let step = Bitboard::from(from).shift(us.fold_wb(8, -8)) & empty;
        let leap = (step & us.relative_rank(Rank::Third)).shift(us.fold_wb(8, -8)) & empty;
        step | leap | attacks::pawn_attacks(us, from) & self.side(!us)
    }

    fn special_move_is_safe(&self, special: Move) -> bool {
        let (from, to) = (special.origin(), special.target());
        if special.is_en_passant() {
            let occupied = self.occupied().without(from).without(special.passed_pawn()).with(to);
            return !self.is_attacked(self.king(self.turn), occupied);
        }
        // In Chess960 the castling rook may have been shielding the king's new square.
        let king_to = special.castling_targets().0;
        let occupied = self.occupied().without(from).without(to);
        attacks::between(from, king_to).with(king_to).into_iter().all(|square| !self.is_attacked(square, occupied))
    }

    fn special_move_is_generated(&self, special: Move) -> bool {
        let mut moves = arrayvec::ArrayVec::new();
        if self.is_noisy(special) {
            self.noisy_moves(&mut moves);
        } else {
            self.quiet_moves(&mut moves);
        }
        moves.contains(&special)
    }
}
