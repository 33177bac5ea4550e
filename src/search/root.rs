//! The root: its moves, and one pass over them.

use super::mate_hunt::Hunt;
use super::pruning::Node;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{Limits, Line, score};
use crate::board::{Board, Move, exchange_value};
use crate::eval::cpu::Cpu;

#[derive(Clone)]
pub struct RootMove {
    /// The last result for this move that was not a failure against alpha.
    pub line: Line,
    /// Higher is better by the tablebases. A move is compared only with those of its own rank.
    pub rank: i32,
    pub nodes: u64,
}

impl RootMove {
    pub fn first(&self) -> Move {
        self.line.moves[0]
    }
}

/// The moves to choose among, with the captures that look best first.
pub fn root_moves(board: &Board, limits: &Limits) -> Vec<RootMove> {
    let mut moves = limits.allowed_moves(board);
    moves.sort_by_key(|&legal| (!board.exchange_reaches(legal, 0), -exchange_value(board.victim(legal))));
    let unsearched = |legal| RootMove { line: Line::unsearched(vec![legal], score::DRAW), rank: 0, nodes: 0 };
    moves.into_iter().map(unsearched).collect()
}

impl<C: Cpu> Worker<'_, C> {
    /// Searches the moves and brings the best to the front. A pass that is cut short keeps what it has proved.
    pub fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let board = self.shared.request.game.board();
        let eval = self.evaluate(board, &Entry::MISSING).1;
        self.frames[0].eval = eval;
        let node = Node {
            depth,
            eval,
            improving: true,
            is_pv: true,
            cut_node: false,
            was_pv: true,
            table_move_is_noisy: false,
            table_is_deep: false,
            uncertainty: 0,
            hunt: Hunt::of(alpha, beta),
        };
        let situation = self.situation(board.attacked_by(!board.turn()));
        self.frames[1].cutoffs = 0;
        self.frames[2].cutoffs = 0;
        let mut best = -score::INFINITE;
        for index in 0..moves.len() {
            let (played, nodes_before) = (moves[index].first(), self.nodes);
            let mut candidate = self.candidate(board, &situation, played, index as i32 + 1);
            self.current_move = Some((played, self.pv_index + index + 1));
            let mut child = board.clone();
            self.descend(&mut child, played);
            candidate.replies = node.replies_to_hunter(&child);
            self.frames[0].tried = candidate.tried(board, &situation);
            let value = self.search_move::<true>(&child, &node, &candidate, depth - 1, (alpha, beta), best);
            self.ascend();
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > alpha {
                self.extend_pv(played);
                let line = &mut moves[index].line;
                line.moves.clear();
                line.moves.extend(&self.pvs[0]);
                (line.score, line.bound) = (value, Bound::of(value, alpha, beta));
                (line.depth, line.selective_depth) = (self.root_depth, self.selective_depth);
                moves[..=index].rotate_right(1);
                alpha = value;
                if value >= beta {
                    break;
                }
            }
        }
        best
    }
}
