//! Who attacks what, and so which pieces can be won.

use shakmaty::{Bitboard, ByColor, Color, File, Role, Square, attacks};

use crate::board::{Board, Move};

#[derive(Clone, Copy, Default)]
pub struct Attacks {
    pub by_role: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
}

pub struct AttackMap {
    pub of: ByColor<Attacks>,
    /// Pieces of either side that a cheaper one attacks.
    outranked: Bitboard,
    /// The outranked pieces, and those that are attacked and undefended. No king is among them.
    pub endangered: Bitboard,
}

impl AttackMap {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let mut of = ByColor::<Attacks>::default();
        for color in Color::ALL {
            let side = &mut of[color];
            for role in Role::ALL {
                for square in board.pieces(color, role) {
                    let reach = attacks::attacks(square, role.of(color), board.occupied());
                    side.twice |= side.all & reach;
                    side.all |= reach;
                    side.by_role[role as usize - 1] |= reach;
                }
            }
        }
        let mut outranked = Bitboard::EMPTY;
        let mut loose = Bitboard::EMPTY;
        for color in Color::ALL {
            let [pawns, knights, bishops, rooks, ..] = of[!color].by_role;
            let pieces = board.side(color) & !board.role(Role::King);
            let by_cheaper = pawns & !board.role(Role::Pawn)
                | (knights | bishops) & board.straight_sliders()
                | rooks & board.role(Role::Queen);
            outranked |= pieces & by_cheaper;
            loose |= pieces & of[!color].all & !of[color].all;
        }
        Self { of, outranked, endangered: outranked | loose }
    }

    /// Not attacked: 0 undefended, 1 defended. Attacked: 2 covered, 3 outnumbered, 4 undefended, 5 by a cheaper piece.
    #[inline(always)]
    pub fn status(&self, square: Square, owner: Color) -> usize {
        let (own, other) = (&self.of[owner], &self.of[!owner]);
        if !other.all.contains(square) {
            usize::from(own.all.contains(square))
        } else if self.outranked.contains(square) {
            5
        } else if !own.all.contains(square) {
            4
        } else {
            2 + usize::from(other.twice.contains(square) && !own.twice.contains(square))
        }
    }

    /// A bit for each role of `color` that attacks the square.
    #[inline(always)]
    pub fn roles_on(&self, square: Square, color: Color) -> usize {
        self.of[color].by_role.iter().rev().fold(0, |bits, reach| 2 * bits + usize::from(reach.contains(square)))
    }

    /// 0 if nothing of `owner` can be won, else the dearest such piece's role, from 1.
    #[inline(always)]
    pub fn dearest_endangered(&self, board: &Board, owner: Color) -> usize {
        let pieces = self.endangered & board.side(owner);
        Role::ALL.into_iter().rposition(|role| (pieces & board.role(role)).any()).map_or(0, |index| index + 1)
    }

    #[inline(always)]
    pub fn flights(&self, board: &Board, owner: Color) -> Bitboard {
        attacks::king_attacks(board.king(owner)) & !board.side(owner) & !self.of[!owner].all
    }

    /// The direct checks by pieces of `color`, were it to move: how many are safe, and whether one mates.
    #[inline(always)]
    pub fn checks(&self, board: &Board, color: Color) -> (usize, bool) {
        let king = board.king(!color);
        let occupied = board.occupied();
        let flights = self.flights(board, !color);
        let may_move = board.turn() == color || !board.in_check();
        let mut safe = 0;
        let mut mates = false;
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let reach = |square| attacks::attacks(square, role.of(color), occupied);
            for to in reach(king) & self.of[color].by_role[role as usize - 1] & !board.side(color) {
                let guards = self.roles_on(to, !color);
                let is_safe = guards == 0 || guards == KING_BIT && self.of[color].twice.contains(to);
                safe += usize::from(is_safe);
                let covered = attacks::attacks(to, role.of(color), occupied.without(king));
                if is_safe && may_move && !mates && flights.is_subset(covered) {
                    let mut origins = (reach(to) & board.pieces(color, role)).into_iter();
                    mates = origins.any(|from| is_mate(board, color, Move::normal(from, to)));
                }
            }
        }
        (safe, mates)
    }
}

const KING_BIT: usize = 1 << 5;

fn is_mate(board: &Board, color: Color, check: Move) -> bool {
    let mut board = board.clone();
    if board.turn() != color {
        board.pass();
    }
    board.is_generated(check) && board.is_safe(check) && board.after(check).is_checkmate()
}

/// The squares that the piece on `square` attacks.
#[inline(always)]
pub fn reach(board: &Board, square: Square) -> Bitboard {
    board.piece_on(square).piece().map_or(Bitboard::EMPTY, |piece| attacks::attacks(square, piece, board.occupied()))
}

/// The squares that pawns of `color` on these squares attack.
#[inline(always)]
pub fn pawn_reach(pawns: Bitboard, color: Color) -> Bitboard {
    let sideways = Bitboard(pawns.without(File::A).0 >> 1 | pawns.without(File::H).0 << 1);
    sideways.shift(color.fold_wb(8, -8))
}

/// These squares, and all those ahead of them for `color`.
#[inline(always)]
pub fn and_ahead(squares: Bitboard, color: Color) -> Bitboard {
    [8, 16, 32].into_iter().fold(squares, |filled, step| filled | filled.shift(color.fold_wb(step, -step)))
}

#[inline(always)]
pub fn passed_pawns(board: &Board, color: Color) -> Bitboard {
    let blockers = and_ahead(board.pieces(!color, Role::Pawn), !color);
    board.pieces(color, Role::Pawn) & !blockers & !pawn_reach(blockers, !color)
}
