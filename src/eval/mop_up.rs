//! Mating a bare king, and winning a rook with a queen. Every such position is simply won to the network, which leaves
//! the search no slope to follow.

use shakmaty::{Bitboard, Color, File, Role, Square};

use crate::board::Board;

/// Above anything that the network may say, so that the search trades down into these endings.
pub const SURE_WIN: i32 = 5000;
/// About the network's score for queen against rook, so that the search neither seeks nor shuns that ending.
const QUEEN_FOR_ROOK: i32 = 600;

/// The score for the side to move, if a bare king can be mated by force or a queen faces a rook.
#[inline(always)]
pub fn score(board: &Board) -> Option<i32> {
    let (winner, score) = match Color::ALL.into_iter().find(|&color| !board.side(!color).more_than_one()) {
        Some(winner) => (winner, against_bare_king(board, winner)?),
        None => queen_against_rook(board)?,
    };
    Some(if winner == board.turn() { score } else { -score })
}

/// The winner's score, if their pieces can force mate.
fn against_bare_king(board: &Board, winner: Color) -> Option<i32> {
    let bishops = board.role(Role::Bishop);
    let hunted = board.king(!winner);
    let on_dark = (bishops & Bitboard::DARK_SQUARES).any();
    let on_light = (bishops & Bitboard::LIGHT_SQUARES).any();
    let confinement = if board.straight_sliders().any() || on_dark && on_light {
        12 * distance_from_centre(hunted)
    } else if bishops.any() && board.role(Role::Knight).any() {
        // Mate is forced only in a corner of the bishop's colour. The slope must outweigh the room that the king gains
        // as it is driven out of the wrong corner.
        let square = if on_dark { hunted } else { hunted.flip_horizontal() };
        let steps_to_corner = 7 - (square.file() as i32 + square.rank() as i32 - 7).abs();
        5 * distance_from_centre(hunted) - 240 * steps_to_corner
    } else {
        return None;
    };
    let material = board.material(board.side(winner));
    let apart = steps_apart(board.king(winner), hunted);
    let pawns_progress: i32 =
        board.role(Role::Pawn).into_iter().map(|pawn| winner.relative_rank(pawn.rank()) as i32).sum();
    Some(SURE_WIN + material + confinement - 12 * apart + 8 * (64 - room(board, winner)) + 40 * pawns_progress)
}

/// The queen's side and its score. The win is to press the king to the edge until the rook must leave its king's side,
/// and falls to a fork.
#[inline(always)]
fn queen_against_rook(board: &Board) -> Option<(Color, i32)> {
    if board.occupied().count() != 4 {
        return None;
    }
    let winner = board.piece_on(board.role(Role::Queen).single_square()?).color();
    let rook = board.pieces(!winner, Role::Rook).single_square()?;
    let hunted = board.king(!winner);
    let pressure = 40 * distance_from_centre(hunted) - 20 * steps_apart(board.king(winner), hunted);
    Some((winner, QUEEN_FOR_ROOK + pressure + 10 * hunted.distance(rook) as i32))
}

fn steps_apart(first: Square, second: Square) -> i32 {
    (first.file().distance(second.file()) + first.rank().distance(second.rank())) as i32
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
