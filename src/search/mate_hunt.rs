//! The mate hunt: once a game is won, the search follows the moves that leave the loser the fewest replies.
//!
//! The hunter's checks are also never pruned, its other sacrifices seldom, and its nodes are not razored. The hunted
//! side gets no reverse futility pruning, and no null move when it has few moves. Those rules are in `pruning.rs`.

use shakmaty::{Role, attacks};

use super::parameters::*;
use crate::board::{Board, Move};

/// Whether the side to move is winning by enough to look for mate, or losing by as much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hunt {
    None,
    Hunter,
    Hunted,
}

impl Hunt {
    #[inline(always)]
    pub fn of(alpha: i32, beta: i32) -> Self {
        if alpha >= mate_hunt_score() {
            Self::Hunter
        } else if beta <= -mate_hunt_score() {
            Self::Hunted
        } else {
            Self::None
        }
    }

    /// The number of legal replies to the hunter's move. At the horizon they are counted only after a check.
    #[inline(always)]
    pub fn count_replies(self, child: &Board, depth: i32) -> Option<i32> {
        (self == Self::Hunter && (child.in_check() || depth >= 2)).then(|| child.legal_moves().len() as i32)
    }

    /// Plies that are added to a move's late move reduction.
    #[inline(always)]
    pub fn reduction(self, replies: Option<i32>, gives_check: bool) -> i32 {
        match replies {
            Some(replies) if !gives_check => i32::from(replies > few_replies()) + i32::from(replies > many_replies()),
            _ => i32::from(self == Self::Hunted),
        }
    }
}

/// A mate by a piece's quiet check, for a side that is not in check. Only a checker that covers all of the king's flight
/// squares is tried, which rules out nearly every move at little cost.
#[inline(always)]
pub fn quiet_mate(board: &Board) -> Option<Move> {
    let us = board.turn();
    let occupied = board.occupied();
    let king = board.king(!us);
    let flights = attacks::king_attacks(king) & !board.side(!us) & !board.attacked_by(us);
    let checking_squares = board.checking_squares();
    for from in board.side(us) & !board.role(Role::Pawn) & !board.role(Role::King) {
        let piece = board.piece_on(from);
        for to in piece.attacks(from, occupied) & checking_squares[piece.role_index()] & !occupied {
            let covered = piece.attacks(to, occupied.without(from).without(king));
            let check = Move::normal(from, to);
            if flights.is_subset(covered) && board.is_safe(check) && board.after(check).is_checkmate() {
                return Some(check);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn a_quiet_check_is_a_mate_only_if_nothing_answers_it() {
        for (fen, mate) in [
            ("6k1/5ppp/8/8/8/8/8/R5K1 w", Some("a1a8")),
            ("6rk/6pp/8/6N1/8/8/8/6K1 w", Some("g5f7")),
            ("4k3/8/4K3/8/7Q/8/8/8 w", Some("h4e7")),
            ("6k1/5pp1/7p/8/8/8/8/R5K1 w", None),
            ("6k1/4bppp/8/8/8/8/8/R5K1 w", None),
            ("6k1/5ppp/8/8/8/8/r1R3K1/8 w", None),
        ] {
            let found = quiet_mate(game_from(fen, "").board());
            assert_eq!(found.map(|mate| format!("{}{}", mate.origin(), mate.target())).as_deref(), mate, "{fen}");
        }
    }
}
