//! What can be said of a line that wins no material for good: only what stands on the board.

use shakmaty::{Board, Color, Position, Role, Square};

use super::course::Course;
use super::motif::{Motif, Tactic};
use super::pressure::{capture_gain, targets, threat_to, value};
use super::tactics::plain_capture;

/// A feature must show within so many plies.
const SOON: usize = 5;
/// A passed pawn matters when no side has more pieces than this, the king included.
const ENDING_PIECES: usize = 3;

pub fn of_line(course: &Course) -> Option<Tactic> {
    [gainful_capture, pawn_ending, king_hunt, passed_pawn, attack].into_iter().find_map(|feature| feature(course))
}

/// The first move takes more than the exchange on its square costs, and than the move before it took there.
pub fn gainful_capture(course: &Course) -> Option<Tactic> {
    let first = course.moves.first()?;
    let paid = course.avenged(0).and_then(|earlier| earlier.capture()).map_or(0, value);
    plain_capture(course)
        .filter(|_| first.from().is_some_and(|from| capture_gain(course.board(0), from, first.to()) > paid))
}

fn pieces(board: &Board, side: Color) -> usize {
    (board.by_color(side) & !board.pawns()).count()
}

fn pawn_ending(course: &Course) -> Option<Tactic> {
    let has_only_pawns = |ply| Color::ALL.into_iter().all(|side| pieces(course.board(ply), side) == 1);
    let last_trade = (0..course.moves.len().min(SOON)).find(|&ply| has_only_pawns(ply + 1))?;
    (!has_only_pawns(0) && course.board(last_trade + 1).pawns().any()).then(|| Motif::PawnEnding.at(last_trade))
}

fn king_hunt(course: &Course) -> Option<Tactic> {
    let checks: Vec<usize> = course.own_plies(SOON + 2).filter(|&ply| course.gives_check(ply)).collect();
    let &[0, _, ..] = &checks[..] else { return None };
    let end = course.board(course.moves.len());
    // A lone queen's checks are no attack.
    let has_force = end.by_piece(course.side().queen()).any() && pieces(end, course.side()) >= ENDING_PIECES;
    let king = course.board(0).king_of(!course.side())?;
    has_force.then(|| Motif::KingHunt(king).at(0))
}

/// The first move takes a passed pawn on in the enemy's half, in an ending or close to promotion.
fn passed_pawn(course: &Course) -> Option<Tactic> {
    let side = course.side();
    let pawn = course.mover(0).filter(|mover| mover.role == Role::Pawn && !course.moves[0].is_capture())?.square;
    let board = course.board(1);
    let steps_left = pawn.rank().distance((!side).backrank());
    let is_ahead = |other: Square| other.rank().distance((!side).backrank()) < steps_left;
    let stops = |other: Square| other.file().distance(pawn.file()) <= 1 && is_ahead(other);
    let is_passed = !board.by_piece((!side).pawn()).into_iter().any(stops);
    let matters = steps_left <= if pieces(board, !side) <= ENDING_PIECES { 3 } else { 2 };
    (is_passed && matters && threat_to(board, pawn) == 0).then(|| Motif::PassedPawn(pawn).at(0))
}

/// The first move threatens to win a piece, which then has to give way.
fn attack(course: &Course) -> Option<Tactic> {
    let attacker = course.mover(0).filter(|_| !course.gives_check(0) && !course.positions[0].is_check())?;
    let board = course.board(1);
    let fled = course.moves.get(1).filter(|reply| reply.to() != attacker.square)?.from()?;
    let target = targets(board, attacker.square).find(|man| man.square == fled && man.role != Role::Pawn)?;
    (capture_gain(board, attacker.square, fled) > 0).then(|| Motif::Attack { attacker, target }.at(0))
}
