//! Why a move that the player described cannot be played.

use shakmaty::{Bitboard, CastlingSide, Chess, Position, Rank, Role, Square, attacks};

use super::hearing::Description;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Obstacle {
    NoSuchPiece(Option<Role>, Option<Square>),
    OutOfReach(Role, Square),
    OwnPieceThere(Square),
    Blocked(Square),
    NothingToTake,
    OtherVictim(Role, Square),
    Pinned(Role, Square),
    InCheck,
    KingWouldBeAttacked,
    BadPromotion,
    NoCastlingRight,
    CastlingThroughCheck,
    NoSuchMove,
}

pub fn find(position: &Chess, said: &Description) -> Obstacle {
    if said.castles {
        return castling(position, said.wing());
    }
    let board = position.board();
    let movers = position.us() & said.from.squares() & said.mover.map_or(Bitboard::FULL, |role| board.by_role(role));
    if movers.is_empty() {
        return Obstacle::NoSuchPiece(said.mover, said.from.square());
    }
    let Some(to) = said.to.square() else {
        return match (position.is_check(), said.takes) {
            (true, _) => Obstacle::InCheck,
            (false, true) => Obstacle::NothingToTake,
            (false, false) => Obstacle::NoSuchMove,
        };
    };
    // Of several pieces, the one that comes nearest to making the move is the one that the player meant.
    let attempts = movers.into_iter().filter_map(|from| Some(attempt(position, said, board.role_at(from)?, from, to)));
    match attempts.max_by_key(|&(progress, _)| progress) {
        Some((0, _)) if said.mover.is_none() && movers.more_than_one() => Obstacle::NoSuchMove,
        best => best.map_or(Obstacle::NoSuchMove, |(_, obstacle)| obstacle),
    }
}

/// How far the move gets through the checks of legality, and the obstacle that stops it.
fn attempt(position: &Chess, said: &Description, role: Role, from: Square, to: Square) -> (u8, Obstacle) {
    let board = position.board();
    let us = position.turn();
    let is_push = role == Role::Pawn && from.file() == to.file();
    let steps = us.relative_rank(to.rank()) as i32 - us.relative_rank(from.rank()) as i32;
    let in_reach = if is_push {
        steps == 1 || steps == 2 && from.rank() == us.relative_rank(Rank::Second)
    } else {
        attacks::attacks(from, role.of(us), Bitboard::EMPTY).contains(to)
    };
    let blockers = (attacks::between(from, to) | if is_push { to.into() } else { Bitboard::EMPTY }) & board.occupied();
    let victim =
        board.role_at(to).or((role == Role::Pawn && position.maybe_ep_square() == Some(to)).then_some(Role::Pawn));
    let is_plain_pawn_move = role == Role::Pawn && !is_push && !said.takes && said.from.file.is_none();
    if !in_reach || is_push && said.takes || is_plain_pawn_move && victim.is_none() {
        (0, Obstacle::OutOfReach(role, to))
    } else if let Some(blocker) = blockers.into_iter().min_by_key(|blocker| blocker.distance(from)) {
        (1, Obstacle::Blocked(blocker))
    } else if position.us().contains(to) {
        (2, Obstacle::OwnPieceThere(to))
    } else if victim.is_none() && (said.takes || said.victim.is_some() || role == Role::Pawn && !is_push) {
        (3, Obstacle::NothingToTake)
    } else if let Some(actual) = victim.filter(|&actual| said.victim.is_some_and(|named| named != actual)) {
        (3, Obstacle::OtherVictim(actual, to))
    } else if position.legal_moves().iter().any(|legal| legal.from() == Some(from) && legal.to() == to) {
        (5, if said.promotes { Obstacle::BadPromotion } else { Obstacle::NoSuchMove })
    } else if role == Role::King {
        (4, Obstacle::KingWouldBeAttacked)
    } else if position.is_check() {
        (4, Obstacle::InCheck)
    } else {
        (4, Obstacle::Pinned(role, from))
    }
}

fn castling(position: &Chess, wing: Option<CastlingSide>) -> Obstacle {
    let castles = position.castles();
    let us = position.turn();
    let sides =
        CastlingSide::ALL.into_iter().filter(|&side| castles.has(us, side) && wing.is_none_or(|wing| wing == side));
    let blockers = sides
        .clone()
        .map(|side| castles.path(us, side) & position.board().occupied())
        .min_by_key(|blockers| blockers.count());
    match blockers.map(Bitboard::first) {
        None => Obstacle::NoCastlingRight,
        Some(Some(blocker)) => Obstacle::Blocked(blocker),
        Some(None) if position.is_check() => Obstacle::InCheck,
        Some(None) if sides.clone().any(|side| position.castling_moves(side).len() == 1) => Obstacle::NoSuchMove,
        Some(None) => Obstacle::CastlingThroughCheck,
    }
}
