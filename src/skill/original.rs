//! Levels 1 and 2, the two players of the original Alice skill. They are frozen for good.

use shakmaty::{Position, Role};

use super::Dice;
use crate::board::{Game, Move};

/// Level 1: every move is equally likely.
pub fn random(game: &Game, only: &[Move], dice: &mut Dice) -> Option<shakmaty::Move> {
    choose(candidates(game, only), dice)
}

/// Level 2: the most material one ply ahead, and nothing else.
pub fn material(game: &Game, only: &[Move], dice: &mut Dice) -> Option<shakmaty::Move> {
    let mut moves = candidates(game, only);
    let most = moves.iter().map(|&legal| gain(legal)).max()?;
    moves.retain(|legal| gain(*legal) == most);
    choose(moves, dice)
}

/// The mover's lead in material after a move, in centipawns.
pub fn balance_after(game: &Game, legal: shakmaty::Move) -> i32 {
    let board = game.position().board();
    let mover = game.position().turn();
    let before: i32 =
        board.iter().map(|(_, piece)| if piece.color == mover { value(piece.role) } else { -value(piece.role) }).sum();
    10 * (before + gain(legal))
}

fn gain(legal: shakmaty::Move) -> i32 {
    legal.capture().map_or(0, value) + legal.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 10,
        Role::Knight | Role::Bishop => 30,
        Role::Rook => 50,
        Role::Queen => 90,
        Role::King => 900,
    }
}

fn candidates(game: &Game, only: &[Move]) -> shakmaty::MoveList {
    let mut moves = game.position().legal_moves();
    moves.retain(|legal| only.is_empty() || only.contains(&Move::from(*legal)));
    moves
}

/// Sorts first, so that a seeded game does not depend on the order in which shakmaty lists moves.
fn choose(mut moves: shakmaty::MoveList, dice: &mut Dice) -> Option<shakmaty::Move> {
    moves.sort_unstable_by_key(|&legal| Move::from(legal).0);
    moves.get(dice.below(moves.len())).copied()
}
