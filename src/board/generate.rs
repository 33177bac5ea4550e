//! Pseudo-legal move generation, noisy and quiet. The moves heed checks, but each still needs [`Board::is_safe`].

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use super::{Board, Move};

/// Room for the moves of any position that `parse_fen` accepts.
pub const MAX_MOVES: usize = 320;

const UNDERPROMOTIONS: [Role; 3] = [Role::Knight, Role::Rook, Role::Bishop];

/// The squares that pawns attack towards the a-file and towards the h-file.
#[inline(always)]
pub(super) fn pawn_captures(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    let ahead = advance(color, pawns);
    [Bitboard(ahead.without(File::A).0 >> 1), Bitboard(ahead.without(File::H).0 << 1)]
}

#[inline(always)]
fn advance(color: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.0.rotate_left(color.fold_wb(8, 56)))
}

#[inline(always)]
fn shifted(square: Square, by: i32) -> Square {
    Square::new((square as i32 + by) as u32 & 63)
}

impl Board {
    pub fn legal_moves(&self) -> ArrayVec<Move, MAX_MOVES> {
        let mut moves = ArrayVec::new();
        self.noisy_moves(&mut moves);
        self.quiet_moves(&mut moves);
        moves.retain(|candidate| self.is_safe(*candidate));
        moves
    }

    /// Captures, and promotions to a queen.
    #[inline(always)]
    pub fn noisy_moves(&self, moves: &mut ArrayVec<Move, MAX_MOVES>) {
        let us = self.turn;
        let theirs = self.side(!self.turn);
        let pawns = self.pieces(us, Role::Pawn);
        let allowed = self.check_answers();
        let back = us.fold_wb(-8, 8);
        for (targets, sideways) in pawn_captures(us, pawns).into_iter().zip([1, -1]) {
            for to in targets & theirs & allowed & !Bitboard::BACKRANKS {
                moves.push(Move::normal(shifted(to, back + sideways), to));
            }
            for to in targets & theirs & allowed & Bitboard::BACKRANKS {
                moves.push(Move::promoting(shifted(to, back + sideways), to, Role::Queen));
                moves.extend(UNDERPROMOTIONS.map(|role| Move::promoting(shifted(to, back + sideways), to, role)));
            }
        }
        for to in advance(us, pawns) & !self.occupied() & allowed & Bitboard::BACKRANKS {
            moves.push(Move::promoting(shifted(to, back), to, Role::Queen));
        }
        if let Some(to) = self.en_passant {
            for from in attacks::pawn_attacks(!us, to) & pawns {
                moves.push(Move::en_passant(from, to));
            }
        }
        self.piece_moves(theirs, allowed, moves);
    }

    /// All that [`Board::noisy_moves`] leaves out.
    #[inline(always)]
    pub fn quiet_moves(&self, moves: &mut ArrayVec<Move, MAX_MOVES>) {
        let us = self.turn;
        let empty = !self.occupied();
        let allowed = self.check_answers();
        let back = us.fold_wb(-8, 8);
        let steps = advance(us, self.pieces(us, Role::Pawn)) & empty;
        for to in steps & allowed & !Bitboard::BACKRANKS {
            moves.push(Move::normal(shifted(to, back), to));
        }
        for to in advance(us, steps & us.relative_rank(Rank::Third)) & empty & allowed {
            moves.push(Move::normal(shifted(to, 2 * back), to));
        }
        for to in steps & allowed & Bitboard::BACKRANKS {
            moves.extend(UNDERPROMOTIONS.map(|role| Move::promoting(shifted(to, back), to, role)));
        }
        self.piece_moves(empty, allowed, moves);
        for rook in self.castling_rooks & self.side(us) {
            let castling = Move::castling(self.king(us), rook);
            if self.castling_path_is_clear(castling) {
                moves.push(castling);
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, targets: Bitboard, allowed: Bitboard, moves: &mut ArrayVec<Move, MAX_MOVES>) {
        let ours = self.side(self.turn);
        let occupied = self.occupied();
        let king = self.king(self.turn);
        for from in ours & self.role(Role::Knight) {
            push_all(from, attacks::knight_attacks(from) & targets & allowed, moves);
        }
        for from in ours & self.diagonal_sliders() {
            push_all(from, attacks::bishop_attacks(from, occupied) & targets & allowed, moves);
        }
        for from in ours & self.straight_sliders() {
            push_all(from, attacks::rook_attacks(from, occupied) & targets & allowed, moves);
        }
        push_all(king, attacks::king_attacks(king) & targets, moves);
    }

    /// Where a piece other than the king may land without leaving a check standing.
    #[inline(always)]
    pub(super) fn check_answers(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker).with(checker),
        }
    }

    #[inline(always)]
    fn castling_path_is_clear(&self, castling: Move) -> bool {
        let (king, rook, (king_to, rook_to)) = (castling.origin(), castling.target(), castling.castling_targets());
        let path = (attacks::between(king, king_to) | attacks::between(rook, rook_to)).with(king_to).with(rook_to);
        !self.in_check() && (path & self.occupied().without(king).without(rook)).is_empty()
    }
}

#[inline(always)]
fn push_all(from: Square, targets: Bitboard, moves: &mut ArrayVec<Move, MAX_MOVES>) {
    for to in targets {
        moves.push(Move::normal(from, to));
    }
}
