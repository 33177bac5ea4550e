//! Mating a bare king. Every such position is simply won to the network, which leaves the search no slope to follow.

use shakmaty::{Bitboard, Color, File, Role, Square};

use crate::board::Board;

/// Above anything that the network may say, so that the search trades down into these endings.
pub const SURE_WIN: i32 = 5000;

/// The score for the side to move, if one side has a bare king and the other can force mate with pieces.
#[inline(always)]
pub fn score(board: &Board) -> Option<i32> {
    let winner = Color::ALL.into_iter().find(|&color| !board.side(!color).more_than_one())?;
    winners_score(board, winner).map(|score| if winner == board.turn() { score } else { -score })
}

fn winners_score(board: &Board, winner: Color) -> Option<i32> {
    let (bishops, hunted) = (board.role(Role::Bishop), board.king(!winner));
    let (on_dark, on_light) = ((bishops & Bitboard::DARK_SQUARES).any(), (bishops & Bitboard::LIGHT_SQUARES).any());
    let confinement = if board.straight_sliders().any() || on_dark && on_light {
        12 * distance_from_centre(hunted)
    } else if bishops.any() && board.role(Role::Knight).any() {
        // Mate is forced only in a corner of the bishop's colour. The slope must outweigh the room that the king gains
        // as it is driven out of the other.
        let square = if on_dark { hunted } else { hunted.flip_horizontal() };
        let steps_to_corner = 7 - (square.file() as i32 + square.rank() as i32 - 7).abs();
        5 * distance_from_centre(hunted) - 240 * steps_to_corner
    } else {
        return None;
    };
    let material = board.material(board.side(winner));
    let hunter = board.king(winner);
    let apart = (hunter.file().distance(hunted.file()) + hunter.rank().distance(hunted.rank())) as i32;
    let pawns_progress: i32 =
        board.role(Role::Pawn).into_iter().map(|pawn| winner.relative_rank(pawn.rank()) as i32).sum();
    Some(SURE_WIN + material + confinement - 12 * apart + 8 * (64 - room(board, winner)) + 40 * pawns_progress)
}

fn distance_from_centre(square: Square) -> i32 {
    ((2 * square.file() as i32 - 7).abs() + (2 * square.rank() as i32 - 7).abs()) / 2
}

/// How many squares the bare king could walk to if nothing else moved.
fn room(board: &Board, winner: Color) -> i32 {
    let open = !(board.attacked_by(winner) | board.side(winner));
    let mut reached = board.side(!winner);
    loop {
        let row = reached.0 | reached.without(File::A).0 >> 1 | reached.without(File::H).0 << 1;
        let wider = reached | Bitboard(row | row << 8 | row >> 8) & open;
        if wider == reached {
            return reached.count() as i32;
        }
        reached = wider;
    }
}
