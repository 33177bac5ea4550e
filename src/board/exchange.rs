//! Static exchange evaluation (SEE): what a run of captures on one square comes to.

use shakmaty::{Bitboard, Role, attacks};

use super::{Board, Move, PieceCode};

/// By role index; the king and an empty square are worth nothing.
const VALUES: [i32; 8] = [100, 320, 320, 500, 950, 0, 0, 0];

#[inline(always)]
pub fn exchange_value(piece: PieceCode) -> i32 {
    VALUES[piece.role_index()]
}

impl Board {
    /// The exchange value of the men on these squares.
    #[inline(always)]
    pub fn material(&self, squares: Bitboard) -> i32 {
        squares.into_iter().map(|square| exchange_value(self.piece_on(square))).sum()
    }

    /// Whether the move nets at least `threshold` if both sides go on capturing on its square while that pays.
    #[inline(always)]
    pub fn see_at_least(&self, candidate: Move, threshold: i32) -> bool {
        if candidate.is_castling() || candidate.is_en_passant() {
            return threshold <= 0;
        }
        let from = candidate.origin();
        let to = candidate.target();
        let mover = self.piece_on(from);
        let arrival = candidate.promotion().map_or(mover, |role| PieceCode::new(self.turn, role));
        let gain = exchange_value(self.piece_on(to)) + exchange_value(arrival) - exchange_value(mover);
        if gain < threshold {
            return false;
        }
        // The surplus of the side that captured last, should it lose the piece that it captured with.
        let mut surplus = gain - threshold - exchange_value(arrival);
        if surplus >= 0 {
            return true;
        }

        let mut occupied = self.occupied().without(from).with(to);
        let mut attackers = self.attackers(to, occupied) & occupied;
        let mut side = !self.turn;
        loop {
            let own = attackers & self.side(side);
            let Some(role) = Role::ALL.into_iter().find(|&role| (own & self.role(role)).any()) else { break };
            if role == Role::King && (attackers & self.side(!side)).any() {
                break;
            }
            side = !side;
            surplus = -surplus - 1 - VALUES[role as usize - 1];
            if surplus >= 0 {
                break;
            }
            occupied ^= (own & self.role(role)).isolate_first();
            attackers |= attacks::bishop_attacks(to, occupied) & self.diagonal_sliders()
                | attacks::rook_attacks(to, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        side != self.turn
    }
}
