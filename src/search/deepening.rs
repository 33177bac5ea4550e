//! Iterative deepening with aspiration windows, and the decision to stop.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::clock::soft_time_factor;
use super::parameters::*;
use super::root::RootMove;
use super::table::Entry;
use super::worker::Worker;
use super::{Line, MAX_DEPTH, Report, score};
use crate::eval::cpu::Cpu;

/// With one legal move and a clock running, this is enough for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: i32 = 6;
/// Plies of depth beyond a mate's length that it may take the selective search to see it.
const MATE_DEPTH_SLACK: i32 = 12;

impl<C: Cpu> Worker<'_, C> {
    /// A helper thread only fills the table, until the main thread finishes.
    pub fn help(&mut self, mut moves: Vec<RootMove>) {
        for depth in 1..=MAX_DEPTH.into() {
            self.iterate(&mut moves, depth);
        }
        self.total_nodes();
    }

    /// The main thread's search. The last report is returned, and the others go to `on_report`.
    pub fn lead(&mut self, mut moves: Vec<RootMove>, on_report: &mut dyn FnMut(&Report)) -> Report {
        let request = self.shared.request;
        let by_mate = request.limits.mate.map(|mate| 2 * i32::from(mate) + MATE_DEPTH_SLACK);
        let last_depth =
            request.limits.depth.map(i32::from).into_iter().chain(by_mate).fold(MAX_DEPTH.into(), i32::min);
        let eval = self.evaluate(request.game.board(), &Entry::MISSING).1;
        moves[0].line.score = if eval == score::NONE { score::DRAW } else { eval };

        let mut lines = vec![moves[0].line.clone()];
        let mut stable_iterations = 0;
        for depth in 1..=last_depth.max(1) {
            self.iterate(&mut moves, depth);
            if self.stopped {
                lines = self.salvage(lines, &moves[0].line);
                break;
            }
            stable_iterations = if moves[0].first() == lines[0].moves[0] { stable_iterations + 1 } else { 0 };
            let score_drop = lines[0].score - moves[0].line.score;
            lines = moves.iter().take(request.lines).map(|root| root.line.clone()).collect();
            self.check_limits();
            let share = moves[0].nodes as f64 / self.nodes as f64;
            if self.stopped
                || depth == last_depth
                || self.has_enough(&moves, soft_time_factor(share, stable_iterations, score_drop))
            {
                break;
            }
            on_report(&self.report(&lines));
        }
        self.current_move = None;
        if let Some(mate) = self.prove_missed_mate(&moves) {
            lines.retain(|line| line.moves[0] != mate.moves[0]);
            lines.insert(0, mate);
            lines.truncate(request.lines);
        }
        self.report(&lines)
    }

    fn iterate(&mut self, moves: &mut [RootMove], depth: i32) {
        self.root_depth = depth;
        for index in 0..self.shared.request.lines.min(moves.len()) {
            let rank = moves[index].rank;
            let peers = moves[index..].iter().take_while(|root| root.rank == rank).count();
            (self.pv_index, self.selective_depth) = (index, 0);
            self.aspire(&mut moves[index..index + peers], depth);
            if self.stopped {
                return;
            }
            moves[..=index].sort_by_key(|root| Reverse((root.rank, root.line.score)));
        }
    }

    /// Searches in a narrow window around the last score, and widens it until the score falls inside.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let expected = moves[0].line.score;
        let is_predictable = depth >= aspiration_depth() && !score::is_decisive(expected);
        let divisor = if expected.abs() < mate_hunt_score() {
            aspiration_score_divisor()
        } else {
            mate_hunt_aspiration_divisor()
        };
        let mut margin =
            if is_predictable { aspiration_window() + expected.abs() / divisor } else { 2 * score::INFINITE };
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        let mut reduced = depth;
        while !self.stopped {
            (alpha, beta) = (alpha.max(-score::INFINITE), beta.min(score::INFINITE));
            let value = self.search_root(moves, reduced, alpha, beta);
            if value <= alpha {
                (alpha, beta, reduced) = (value - margin, (alpha + beta) / 2, depth);
            } else if value >= beta {
                beta = value + margin;
                reduced = if score::is_decisive(value) { depth } else { (reduced - 1).max(depth - 3).max(1) };
            } else {
                return;
            }
            margin += margin / 2;
        }
    }

    /// The lines to give when an iteration was cut short: the finished ones, unless it had already bettered them.
    fn salvage(&self, finished: Vec<Line>, leader: &Line) -> Vec<Line> {
        // A loss is proved only once every move has been tried, and several lines must share one depth.
        let usable = !score::is_loss(leader.score) && (self.shared.request.lines == 1 || self.root_depth == 1);
        let is_news = leader.bound == super::Bound::Exact || leader.moves[0] != finished[0].moves[0];
        if usable && is_news { vec![leader.clone()] } else { finished }
    }

    fn has_enough(&self, moves: &[RootMove], time_factor: f64) -> bool {
        let (request, best) = (self.shared.request, &moves[0].line);
        if request.limits.mate.is_some_and(|wanted| best.mates_within(wanted)) {
            return true;
        }
        let Some(soft) = request.limits.soft_time().filter(|_| request.signals.on_the_clock().is_some()) else {
            return false;
        };
        let forced = moves.len() == 1 && self.root_depth >= FORCED_MOVE_DEPTH;
        let mate_is_settled =
            score::plies_to_mate(best.score).is_some_and(|plies| self.root_depth >= plies as i32 + MATE_DEPTH_SLACK);
        forced || mate_is_settled || request.signals.elapsed() >= soft.mul_f64(time_factor)
    }

    fn report(&mut self, lines: &[Line]) -> Report {
        let request = self.shared.request;
        Report {
            lines: lines.iter().map(|line| line.clone().presentable(request.game)).collect(),
            nodes: self.total_nodes(),
            elapsed: request.signals.elapsed(),
            table_permille: self.shared.table.fullness(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
        }
    }
}
