//! Material that cannot win, or seldom does, however far ahead it is. The search still finds any mate that there is.

use shakmaty::{Bitboard, Color, File, Role, Square};

use crate::board::Board;

/// What is left of a lead, in sixteenths, in an ending that is drawn but for tricks.
const SELDOM_WON: i32 = 3;
const WHOLE: i32 = 16;
const MINOR_PIECE: i32 = 320;
const ROOK_AND_MINOR: i32 = 820;

/// `score`, which is for the side to move, shrunk if the side that it favours lacks the means to win.
#[inline(always)]
pub fn scale(board: &Board, score: i32) -> i32 {
    let leader = board.turn() ^ (score < 0);
    let pawns = board.pieces(leader, Role::Pawn);
    if pawns.is_subset(File::A) || pawns.is_subset(File::H) { score * sixteenths(board, leader) / WHOLE } else { score }
}

/// The sixteenths of the lead that count, for a leader with no pawns or with all of them on one rook's file.
fn sixteenths(board: &Board, leader: Color) -> i32 {
    let pieces = board.side(leader) & !board.role(Role::Pawn) & !board.role(Role::King);
    let only_bishops_on = |squares: Bitboard| pieces.is_subset(board.role(Role::Bishop) & squares);
    if let Some(pawn) = board.pieces(leader, Role::Pawn).first() {
        // The wrong bishop, or none: nothing can drive the king from the corner.
        let corner = Square::from_coords(pawn.file(), (!leader).backrank());
        let other_colour = if corner.is_dark() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        return if only_bishops_on(other_colour) && board.king(!leader).distance(corner) <= 1 { 0 } else { WHOLE };
    }
    let (knights, bishops) = (board.pieces(leader, Role::Knight), board.pieces(leader, Role::Bishop));
    if only_bishops_on(Bitboard::DARK_SQUARES) || only_bishops_on(Bitboard::LIGHT_SQUARES) {
        return 0;
    }
    if pieces == knights && knights.count() <= 2 {
        // Two knights can mate only while a pawn's moves prevent stalemate.
        return if knights.more_than_one() && board.role(Role::Pawn).any() { SELDOM_WON } else { 0 };
    }
    let material = |color| board.material(board.side(color) & !board.role(Role::Pawn));
    let own = material(leader);
    let lead = material(leader) - material(!leader);
    let is_pair_against_knight = pieces == bishops && board.pieces(!leader, Role::Knight).any();
    let is_too_little = lead <= MINOR_PIECE && own <= ROOK_AND_MINOR || lead == 0 && !pieces.more_than_one();
    if is_too_little && !is_pair_against_knight { SELDOM_WON } else { WHOLE }
}

#[cfg(test)]
mod tests {
    use super::scale;
    use crate::board::tests::game_from;

    #[test]
    fn a_lead_counts_only_as_far_as_the_material_can_win_for_either_colour() {
        for (pieces, left) in [
            ("8/8/8/4k3/8/8/8/1N2K1N1", 0),
            ("8/p7/8/4k3/8/8/8/1N2K1N1", 300),
            ("8/8/3k4/8/8/2B1B3/8/4K3", 0),
            ("8/8/3k4/8/8/2BB4/8/4K3", 1600),
            ("8/pp6/3k4/8/8/2B5/8/4K3", 0),
            ("7k/8/7P/7P/8/3B4/8/4K3", 0),
            ("7k/8/7P/7P/8/4B3/8/4K3", 1600),
            ("7k/8/8/6PP/8/3B4/8/4K3", 1600),
            ("k7/8/8/7P/8/3B4/8/4K3", 1600),
            ("1k6/8/P7/8/8/8/8/4K3", 0),
            ("2b1k3/8/8/8/8/8/8/R3K3", 300),
            ("r3k3/8/8/8/8/8/8/R1B1K3", 300),
            ("r3k3/8/8/8/8/8/8/Q3K3", 1600),
            ("1n2k3/8/8/8/8/8/8/2B1KB2", 1600),
        ] {
            let swap_case = |letter: char| if letter.is_alphabetic() { (letter as u8 ^ 32) as char } else { letter };
            let mirrored: String = pieces.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap_case).collect();
            assert_eq!(scale(game_from(&format!("{pieces} w"), "").board(), 1600), left, "{pieces}");
            assert_eq!(scale(game_from(&format!("{mirrored} w"), "").board(), -1600), -left, "{mirrored}");
        }
    }
}
