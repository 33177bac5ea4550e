//! The ways in which a line draws.

use shakmaty::{Move, Position, Square};

use super::course::Course;
use crate::board::Game;

/// A draw further off than this is not the point of a move.
const HORIZON: usize = 8;
/// So many checks in a row, in a line that is scored as a draw, are taken for perpetual check.
const PERPETUAL_CHECKS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Draw {
    /// With the square of the king who cannot move.
    Stalemate(Square),
    Repetition,
    FiftyMoves,
    /// For want of material, or behind a wall of pawns.
    NoMate,
    /// With the square of the king who is checked.
    Perpetual(Square),
}

impl Draw {
    /// The rule by which the game is drawn as it stands.
    pub fn by_rule(game: &Game) -> Option<Self> {
        let position = game.position();
        if position.is_stalemate() {
            position.board().king_of(position.turn()).map(Self::Stalemate)
        } else if game.board().is_dead() {
            Some(Self::NoMate)
        } else if game.repetitions() >= 3 {
            Some(Self::Repetition)
        } else {
            game.is_drawn().then_some(Self::FiftyMoves)
        }
    }

    /// For a line that is scored as a draw: how it draws, and the plies that show it.
    pub fn of_line(game: &Game, course: &Course) -> Option<(Self, usize)> {
        let by_rule = first_by_rule(game, &course.moves[..course.moves.len().min(HORIZON)]);
        let perpetual = perpetual_check(course);
        by_rule.filter(|&(draw, _)| draw != Self::Repetition || perpetual.is_none()).or(perpetual)
    }
}

fn first_by_rule(game: &Game, line: &[Move]) -> Option<(Draw, usize)> {
    let mut game = game.clone();
    for (plies, next) in line.iter().map(Some).chain([None]).enumerate() {
        if let Some(draw) = Draw::by_rule(&game) {
            return Some((draw, plies));
        }
        game.play(*next?);
    }
    None
}

fn perpetual_check(course: &Course) -> Option<(Draw, usize)> {
    let checks: Vec<usize> = course.own_plies(usize::MAX).rev().take_while(|&ply| course.gives_check(ply)).collect();
    let first = *checks.last().filter(|&&first| first < HORIZON && checks.len() >= PERPETUAL_CHECKS)?;
    Some((Draw::Perpetual(course.board(first).king_of(!course.side())?), first + 1))
}
