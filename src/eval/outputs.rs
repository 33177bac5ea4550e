//! The choice of the network's output layer, by the number of pieces and the balance of material.
//!
//! What a hidden unit is worth depends on who leads, and with what. A layer for each case costs no speed, where
//! working it out would need a second hidden layer.

use shakmaty::{Bitboard, Role};

/// Ranges of the piece count, each four pieces wide.
pub const STAGES: usize = 8;
/// The kinds of material balance. With pieces of equal worth: down, level or up in pawns, each with queens, with
/// opposite bishops or with neither. With pieces of unequal worth: down or up, each with or without queens.
pub const BALANCES: usize = 3 * 3 + 2 * 2;
pub const OUTPUT_BUCKETS: usize = STAGES * BALANCES;

/// `role` gives both sides' men of a role, and `ours` are the men of the side to move.
#[inline(always)]
pub fn output_bucket(role: impl Fn(Role) -> Bitboard, [ours, theirs]: [Bitboard; 2]) -> usize {
    let stage = ((ours | theirs).count().saturating_sub(1) / 4).min(STAGES - 1);
    let surplus = |men: Bitboard| (men & ours).count() as i32 - (men & theirs).count() as i32;
    let bishops = role(Role::Bishop);
    let queens = role(Role::Queen);
    let pieces = 3 * surplus(role(Role::Knight) | bishops) + 5 * surplus(role(Role::Rook)) + 9 * surplus(queens);
    let balance = if pieces == 0 {
        let has_one_bishop = |squares: Bitboard| (bishops & squares).count() == 1;
        let are_opposite = has_one_bishop(ours) && has_one_bishop(theirs) && has_one_bishop(Bitboard::DARK_SQUARES);
        let kind = if queens.any() { 0 } else { 2 - usize::from(are_opposite) };
        3 * (surplus(role(Role::Pawn)).signum() + 1) as usize + kind
    } else {
        3 * 3 + 2 * usize::from(pieces > 0) + usize::from(queens.any())
    };
    stage * BALANCES + balance
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn each_balance_of_material_has_its_own_layer_as_the_side_to_move_sees_it() {
        let bucket = |fen: String| {
            let board = game_from(&fen, "").board().clone();
            output_bucket(|role| board.role(role), [board.side(board.turn()), board.side(!board.turn())])
        };
        for (pieces, for_white, for_black) in [
            ("3qk3/p7/8/8/8/8/PP6/3QK3", 6, 0),
            ("2b1k3/p7/8/8/8/8/PP6/2B1K3", 7, 1),
            ("2b1k3/p7/8/8/8/8/PP6/4KB2", 8, 2),
            ("3qk3/p7/8/8/8/8/P7/3QK3", 3, 3),
            ("2b1k3/p7/8/8/8/8/P7/2B1K3", 4, 4),
            ("1n2k3/p7/8/8/8/8/P7/2B1K3", 5, 5),
            ("1n2k3/pp6/8/8/8/8/8/R3K3", 11, 9),
            ("r3k3/p7/8/8/8/8/8/3QK3", 12, 10),
        ] {
            let buckets = ["w", "b"].map(|turn| bucket(format!("{pieces} {turn}")));
            assert_eq!(buckets, [BALANCES + for_white, BALANCES + for_black], "{pieces}");
        }
    }
}
