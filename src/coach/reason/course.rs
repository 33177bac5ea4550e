//! A line of best play with all its positions, seen by the side that begins it.

use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::pressure::{Man, threat_to, value};
use crate::board::Game;

pub struct Course {
    pub moves: Vec<Move>,
    /// The position before each move, and the final position.
    pub positions: Vec<Chess>,
    /// The move that led to the first position.
    pub previous: Option<Move>,
}

/// The side's material less its opponent's, in pawns.
pub fn material_lead(board: &Board, side: Color) -> i32 {
    let sum = |color| Man::all(board, board.by_color(color)).map(Man::value).sum::<i32>();
    sum(side) - sum(!side)
}

/// No check stands, and the side to move can win nothing by a capture.
pub fn is_quiet(position: &Chess) -> bool {
    let board = position.board();
    !position.is_check() && position.them().into_iter().all(|square| threat_to(board, square) == 0)
}

impl Course {
    pub fn new(game: &Game, moves: &[Move]) -> Self {
        let mut position = game.position().clone();
        let mut positions = vec![position.clone()];
        for &next in moves {
            position.play_unchecked(next);
            positions.push(position.clone());
        }
        Self { moves: moves.to_vec(), positions, previous: game.moves().last().copied() }
    }

    /// The same line from its second position on, as the other side sees it.
    pub fn rest(&self) -> Self {
        let skipped = self.moves.len().min(1);
        Self {
            moves: self.moves[skipped..].to_vec(),
            positions: self.positions[skipped..].to_vec(),
            previous: self.moves.first().copied(),
        }
    }

    pub fn side(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    /// The board before the move with this index.
    pub fn board(&self, ply: usize) -> &Board {
        self.positions[ply].board()
    }

    pub fn lead(&self, ply: usize) -> i32 {
        material_lead(self.board(ply), self.side())
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        self.positions[ply + 1].is_check()
    }

    /// Whether a move attacks a piece, which then moves away.
    pub fn drives_away(&self, ply: usize) -> bool {
        let flight = self.moves.get(ply + 1).filter(|reply| reply.role() != Role::Pawn && reply.role() != Role::King);
        flight
            .and_then(|flight| flight.from())
            .is_some_and(|left| threat_to(self.board(ply + 1), left) > 0 && threat_to(self.board(ply), left) == 0)
    }

    /// The indices of the side's own moves among the first `plies`.
    pub fn own_plies(&self, plies: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (0..plies.min(self.moves.len())).step_by(2)
    }

    /// Whether material can be counted here: no check stands, and best play goes on without a capture or promotion.
    pub fn is_settled(&self, ply: usize) -> bool {
        let is_calm = |next: &Move| !next.is_capture() && !next.is_promotion();
        !self.positions[ply].is_check() && self.moves.get(ply).is_none_or(is_calm)
    }

    /// The man that a move takes, where he stood.
    pub fn victim(&self, ply: usize) -> Option<Man> {
        let played = self.moves.get(ply)?;
        let square = match *played {
            Move::EnPassant { from, to } => Square::from_coords(to.file(), from.rank()),
            _ => played.to(),
        };
        Some(Man { role: played.capture()?, square })
    }

    /// The man that a move moves, where he arrives. `None` for castling.
    pub fn mover(&self, ply: usize) -> Option<Man> {
        let played = self.moves.get(ply).filter(|played| !played.is_castle())?;
        Man::on(self.board(ply + 1), played.to())
    }

    /// The capture that this move answers by taking back.
    pub fn avenged(&self, ply: usize) -> Option<Move> {
        let answer = self.moves.get(ply)?;
        let earlier = if ply == 0 { self.previous } else { Some(self.moves[ply - 1]) };
        earlier.filter(|earlier| earlier.is_capture() && earlier.to() == answer.to())
    }

    /// What a capture or promotion nets, with the capture that it avenges and the exchange that follows it.
    pub fn profit(&self, ply: usize) -> i32 {
        let played = self.moves[ply];
        let is_taken_back = self.victim(ply + 1).is_some_and(|victim| victim.square == played.to());
        let paid_before = self.avenged(ply).and_then(Move::capture).map_or(0, value);
        let paid_after = if is_taken_back { threat_to(self.board(ply + 1), played.to()) } else { 0 };
        self.lead(ply + 1) - self.lead(ply) - paid_before - paid_after
    }

    /// The man who stands on `square` before the move `ply`, as he stood before the move `earlier`.
    pub fn traced_back(&self, square: Square, ply: usize, earlier: usize) -> Option<Man> {
        let step_back = |square, played: &Move| played.from().filter(|_| played.to() == square).unwrap_or(square);
        Man::on(self.board(earlier), self.moves[earlier..ply].iter().rev().fold(square, step_back))
    }

    /// The ply at which the side takes the man who starts on `square`, if that is within `plies`.
    pub fn capture_within(&self, square: Square, plies: usize) -> Option<usize> {
        let origin = |ply| self.traced_back(self.victim(ply)?.square, ply, 0);
        self.own_plies(plies).find(|&ply| origin(ply).is_some_and(|victim| victim.square == square))
    }

    pub fn takes_within(&self, square: Square, plies: usize) -> bool {
        self.capture_within(square, plies).is_some()
    }

    /// How many moves to show: `least` or more, up to a quiet position or the line's end.
    pub fn shown_length(&self, least: usize) -> usize {
        let length = self.moves.len();
        let is_restful = |&ply: &usize| self.is_settled(ply) && is_quiet(&self.positions[ply]);
        (least.max(1)..=length).find(is_restful).unwrap_or(length)
    }
}
