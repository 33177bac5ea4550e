//! Dead positions: those in which no series of legal moves ends in mate.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use super::Board;

impl Board {
    /// Dead for want of material, or behind a wall of pawns. Rarer kinds are missed, but no live position counts as
    /// dead.
    pub fn is_dead(&self) -> bool {
        self.lacks_mating_material() || self.is_walled_off()
    }

    /// No pawn can ever move, take or be taken, and no piece can ever give check.
    fn is_walled_off(&self) -> bool {
        let pawns = self.role(Role::Pawn);
        let is_harmless = |color: Color| {
            let own_pawns = self.pieces(color, Role::Pawn);
            let their_pawns = self.pieces(!color, Role::Pawn);
            let guarded = self.guarded_by_pawns(!color);
            let their_kings_range = || self.range(self.king(!color), self.guarded_by_pawns(color));
            let stays_apart =
                |piece| self.range(piece, Bitboard::EMPTY).is_disjoint(their_pawns | guarded | their_kings_range());
            own_pawns.shift(color.fold_wb(8, -8)).is_subset(pawns)
                && own_pawns.is_disjoint(guarded)
                && self.range(self.king(color), guarded).is_disjoint(their_pawns)
                && (self.side(color) & !pawns & !self.role(Role::King)).into_iter().all(stays_apart)
        };
        !self.in_check() && !self.may_castle() && self.en_passant.is_none() && Color::ALL.into_iter().all(is_harmless)
    }

    fn guarded_by_pawns(&self, color: Color) -> Bitboard {
        self.pieces(color, Role::Pawn).into_iter().flat_map(|pawn| attacks::pawn_attacks(color, pawn)).collect()
    }

    /// The squares that a piece could ever reach, were pawns and `forbidden` squares all that stood in its way.
    fn range(&self, start: Square, forbidden: Bitboard) -> Bitboard {
        let Some(piece) = self.piece_on(start).piece() else { return Bitboard::EMPTY };
        let closed = forbidden | self.pieces(piece.color, Role::Pawn);
        let mut reached = Bitboard::from(start);
        let mut frontier = Bitboard::from(start);
        while let Some(square) = frontier.pop_front() {
            let fresh = attacks::attacks(square, piece, self.role(Role::Pawn)) & !closed & !reached;
            reached |= fresh;
            frontier |= fresh;
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::game_from;

    #[test]
    fn a_wall_is_dead_only_while_nothing_can_pass_take_or_check() {
        for (fen, is_dead) in [
            ("8/4k3/8/p2p2p1/P2P2P1/8/4K3/8 w", true),
            ("8/2b1k3/8/p1p1p1p1/P1P1P1P1/3B4/4K3/8 b", true),
            ("8/4k3/8/p3p2p/P3P2P/8/4K3/8 w", false),
            ("8/4k3/8/p2p2p1/P2P2P1/8/4K2P/8 w", false),
            ("8/4k3/8/p2p2p1/P2P2P1/8/4K3/2B5 w", false),
            ("8/4k3/8/p2p2p1/P2P2P1/8/4K3/N7 w", false),
            ("8/4k3/8/p2pp1p1/P2PP1P1/8/4K3/8 w", false),
            ("8/4K3/8/p2p2p1/P2P2P1/8/4k3/8 w", false),
            ("4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - -", true),
            ("4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - d6", false),
            ("8/8/8/4k3/8/8/8/1N2K1N1 w", false),
        ] {
            assert_eq!(game_from(fen, "").board().is_dead(), is_dead, "{fen}");
        }
    }
}
