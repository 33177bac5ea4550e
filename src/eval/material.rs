//! A lead is worth more while there are pieces left to press it with, and the network's labels leave that out.

use shakmaty::Role;

use crate::board::Board;

/// Added to the material, in pawns. A full board's material is 80.
const BARE: i32 = 178;
/// `BARE` plus the material of a usual middlegame, where a score stays as it is.
const USUAL: i32 = 230;

#[inline(always)]
pub fn scale(board: &Board, score: i32) -> i32 {
    let count = |role| board.role(role).count() as i32;
    let minors = count(Role::Knight) + count(Role::Bishop);
    let material = count(Role::Pawn) + 3 * minors + 5 * count(Role::Rook) + 10 * count(Role::Queen);
    score * (BARE + material) / USUAL
}

#[cfg(test)]
mod tests {
    use super::scale;
    use crate::board::tests::game_from;

    #[test]
    fn a_score_grows_on_a_full_board_and_shrinks_in_an_ending_for_either_side() {
        for (fen, scaled) in [("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 112), ("r3k3/8/8/8/8/8/P7/R3K3 b", 82)]
        {
            let game = game_from(fen, "");
            assert_eq!([100, -100].map(|score| scale(game.board(), score)), [scaled, -scaled]);
        }
    }
}
