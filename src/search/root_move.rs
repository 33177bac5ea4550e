//! The moves of the root, and what is known of each.

use super::limits::Limits;
use super::report::Line;
use super::score;
use crate::board::{Board, Move, exchange_value};

#[derive(Clone)]
pub struct RootMove {
    /// This move's last result that did not fail low.
    pub line: Line,
    /// Higher is better by the tablebases. A move is compared only with those of its own rank.
    pub rank: i32,
    pub nodes: u64,
    /// The running mean of its exact scores, which is steadier than the last one.
    pub mean_score: Option<i32>,
}

impl RootMove {
    pub fn first(&self) -> Move {
        self.line.moves[0]
    }

    /// A mate is no estimate, so it is not averaged.
    pub fn update_mean_score(&mut self) {
        let last = self.line.score;
        self.mean_score = (!score::is_decisive(last)).then(|| self.mean_score.map_or(last, |mean| (mean + last) / 2));
    }
}

/// The moves to choose among, with the captures that look best first.
pub fn root_moves(board: &Board, limits: &Limits) -> Vec<RootMove> {
    let mut moves = limits.allowed_moves(board);
    moves.sort_by_key(|&legal| (!board.see_at_least(legal, 0), -exchange_value(board.victim(legal))));
    let unsearched =
        |legal| RootMove { line: Line::unsearched(vec![legal], score::DRAW), rank: 0, nodes: 0, mean_score: None };
    moves.into_iter().map(unsearched).collect()
}
