//! What a search tells of its progress.

use std::time::Duration;

use super::{Bound, score};
use crate::board::{Game, Move};

#[derive(Clone, Debug)]
pub struct Line {
    /// Empty only when there is no legal move.
    pub moves: Vec<Move>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub selective_depth: usize,
    pub is_tablebase_draw: bool,
}

impl Line {
    pub fn unsearched(moves: Vec<Move>, score: i32) -> Self {
        Self { moves, score, bound: Bound::Exact, depth: 0, selective_depth: 0, is_tablebase_draw: false }
    }

    pub fn mates_within(&self, moves: u8) -> bool {
        score::moves_to_mate(self.score).is_some_and(|needed| (1..=moves.into()).contains(&needed))
    }

    /// Ends the line where the game would end, and claims a mate only if the line shows it.
    pub(super) fn presentable(mut self, game: &Game) -> Self {
        self.moves.truncate(game.playable_length(&self.moves));
        if let Some(plies) = score::plies_to_mate(self.score) {
            let end = self.moves.iter().fold(game.board().clone(), |board, &legal| board.after(legal));
            if self.moves.len() != plies || !end.is_checkmate() {
                self.score = self.score.signum() * score::SLOWEST_WIN;
            }
        }
        self
    }
}

/// A progress report from inside an iteration.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub depth: i32,
    /// The root move under search, and its number from 1.
    pub current_move: Option<(Move, usize)>,
    pub nodes: u64,
    pub elapsed: Duration,
    pub table_permille: usize,
    pub tablebase_hits: u64,
}

#[derive(Clone, Debug)]
pub struct Report {
    /// Best first, and never empty.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub elapsed: Duration,
    pub table_permille: usize,
    pub tablebase_hits: u64,
}

impl Report {
    pub fn of_one_line(line: Line, nodes: u64, elapsed: Duration) -> Self {
        Self { lines: vec![line], nodes, elapsed, table_permille: 0, tablebase_hits: 0 }
    }

    /// The report for a position with no legal move.
    pub fn game_over(game: &Game) -> Self {
        let score = if game.board().in_check() { -score::MATE } else { score::DRAW };
        Self::of_one_line(Line::unsearched(Vec::new(), score), 0, Duration::ZERO)
    }

    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].moves.first().copied()
    }
}
