//! The fallback for `go mate N`: a search without pruning, for the quiet problem moves that the main search prunes.

use super::root_move::RootMove;
use super::worker::Worker;
use super::{Line, MAX_PLY, score};
use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;

/// The proof gives up here, so that a long mate that does not exist cannot hold a script for hours.
const NODE_BUDGET: u64 = 20_000_000;

impl<C: Cpu> Worker<'_, C> {
    pub fn prove_missed_mate(&mut self, moves: &[RootMove]) -> Option<Line> {
        let limits = &self.shared.request.limits;
        let wanted = limits.mate.filter(|&wanted| !moves[0].line.mates_within(wanted))?;
        let deepest = limits.depth.map_or(MAX_PLY - 2, usize::from).min((2 * usize::from(wanted)).saturating_sub(1));
        let board = self.shared.request.game.board();
        let last_node = self.nodes + NODE_BUDGET;
        let firsts: Vec<Move> = moves.iter().map(RootMove::first).collect();
        let plies =
            (1..=deepest).step_by(2).find(|&plies| self.mating_move(board, &firsts, plies, last_node).is_some())?;
        let line = self.mating_line(board.clone(), &firsts, plies)?;
        Some(Line { depth: self.root_depth, selective_depth: plies, ..Line::unsearched(line, score::mate_in(plies)) })
    }

    /// The line of a mate in exactly `plies`, against a defence that makes it take that long.
    fn mating_line(&mut self, mut board: Board, firsts: &[Move], plies: usize) -> Option<Vec<Move>> {
        let mut line = vec![self.mating_move(&board, firsts, plies, u64::MAX)?];
        board.play(line[0]);
        if plies > 1 {
            let defence = board.legal_moves().into_iter().find(|&defence| {
                let next = board.after(defence);
                plies == 3 || self.mating_move(&next, &next.legal_moves(), plies - 4, u64::MAX).is_none()
            })?;
            board.play(defence);
            line.push(defence);
            line.extend(self.mating_line(board.clone(), &board.legal_moves(), plies - 2)?);
        }
        Some(line)
    }

    fn mating_move(&mut self, board: &Board, attacks: &[Move], plies: usize, last_node: u64) -> Option<Move> {
        attacks.iter().copied().find(|&attack| {
            self.count_node();
            let next = board.after(attack);
            if self.stopped || self.nodes > last_node || plies == 1 && !next.in_check() {
                return false;
            }
            let defences = next.legal_moves();
            if defences.is_empty() {
                return next.in_check();
            }
            plies > 1
                && next.halfmoves() < 100
                && defences.into_iter().all(|defence| {
                    let next = next.after(defence);
                    next.halfmoves() < 100
                        && self.mating_move(&next, &next.legal_moves(), plies - 2, last_node).is_some()
                })
        })
    }
}
