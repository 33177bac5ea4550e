//! Iterative deepening with aspiration windows, and the decision to stop.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use shakmaty::Position;

use super::clock::Trend;
use super::parameters::*;
use super::root_move::RootMove;
use super::tt::Entry;
use super::worker::Worker;
use super::{Line, MAX_DEPTH, Report, score};
use crate::eval::cpu::Cpu;

/// With one legal move and a clock running, this is enough for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: i32 = 6;
/// The selective search may need this much depth beyond a mate's length to see the mate.
const MATE_DEPTH_SLACK: i32 = 12;

impl<C: Cpu> Worker<'_, C> {
    /// A helper thread fills the TT and casts its vote, until the main thread finishes.
    pub fn help(&mut self, mut moves: Vec<RootMove>) {
        self.voter = Some(self.shared.totals.ballots.register());
        self.check_limits();
        for depth in 1..=self.last_depth() {
            self.iterate(&mut moves, depth);
            if self.stopped {
                break;
            }
            self.vote_for(&moves[0].line);
        }
        self.total_nodes();
    }

    pub fn vote_for(&self, line: &Line) {
        if let Some(voter) = self.voter {
            self.shared.totals.ballots.cast(voter, line);
        }
    }

    /// The main thread's search. The last report is returned, and the others go to `on_report`.
    pub fn lead(&mut self, mut moves: Vec<RootMove>, on_report: &mut dyn FnMut(&Report)) -> Report {
        let request = self.shared.request;
        let eval = self.evaluate(request.game.board(), &Entry::MISSING);
        moves[0].line.score = eval.map_or(score::DRAW, |eval| eval.corrected);

        let mut lines = vec![moves[0].line.clone()];
        let mut trend = Trend::new(request.game.position().fullmoves().get(), self.memory.last_score);
        for depth in 1..=self.last_depth() {
            self.iterate(&mut moves, depth);
            if self.stopped {
                lines = self.salvage(lines, &moves[0].line);
                break;
            }
            trend.add(&lines[0], &moves[0].line, std::mem::take(&mut self.best_move_changes));
            lines = moves.iter().take(request.lines).map(|root| root.line.clone()).collect();
            self.check_limits();
            let time_factor = trend.soft_time_factor(moves[0].nodes as f64 / self.nodes as f64);
            if self.stopped || depth == self.last_depth() || self.has_enough(&moves, time_factor) {
                break;
            }
            on_report(&self.report(&lines));
        }
        self.current_move = None;
        // No vote with MultiPV, as its lines must all come from one thread's search.
        if let [line] = &mut lines[..] {
            self.shared.totals.ballots.elect(line);
        }
        if let Some(mate) = self.prove_missed_mate(&moves) {
            lines.retain(|line| line.moves[0] != mate.moves[0]);
            lines.insert(0, mate);
            lines.truncate(request.lines);
        }
        self.memory.last_score = lines[0].score;
        self.report(&lines)
    }

    fn last_depth(&self) -> i32 {
        let limits = self.shared.request.limits;
        let by_mate = limits.mate.map(|mate| 2 * i32::from(mate) + MATE_DEPTH_SLACK);
        limits.depth.map(i32::from).into_iter().chain(by_mate).fold(MAX_DEPTH.into(), i32::min).max(1)
    }

    fn iterate(&mut self, moves: &mut [RootMove], depth: i32) {
        self.root_depth = depth;
        for index in 0..self.shared.request.lines.min(moves.len()) {
            let rank = moves[index].rank;
            let peers = moves[index..].iter().take_while(|root| root.rank == rank).count();
            self.pv_index = index;
            self.selective_depth = 0;
            self.aspire(&mut moves[index..index + peers], depth);
            if self.stopped {
                return;
            }
            moves[..=index].sort_by_key(|root| Reverse((root.rank, root.line.score)));
        }
    }

    /// Searches in a narrow window around the mean of the last scores, and widens it until the score falls inside.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let last = moves[0].line.score;
        let expected = moves[0].mean_score.filter(|mean| mean.abs() < mate_hunt_score()).unwrap_or(last);
        let is_predictable = depth >= aspiration_depth() && !score::is_decisive(expected);
        let divisor = if expected.abs() < mate_hunt_score() {
            aspiration_score_divisor()
        } else {
            mate_hunt_aspiration_divisor()
        };
        let mut margin =
            if is_predictable { aspiration_window() + expected.abs() / divisor } else { 2 * score::INFINITE };
        let mut alpha = expected - margin;
        let mut beta = expected + margin;
        let mut reduced = depth;
        while !self.stopped {
            alpha = alpha.max(-score::INFINITE);
            beta = beta.min(score::INFINITE);
            let value = self.search_root(moves, reduced, alpha, beta);
            if value <= alpha {
                beta = (alpha + beta) / 2;
                alpha = value - margin;
                reduced = depth;
            } else if value >= beta {
                beta = value + margin;
                reduced = if score::is_decisive(value) { depth } else { (reduced - 1).max(depth - 3).max(1) };
            } else {
                return;
            }
            margin += margin / 2;
        }
    }

    /// The lines to report after an iteration was cut short: the last finished iteration's, unless `leader` is newer.
    fn salvage(&self, finished: Vec<Line>, leader: &Line) -> Vec<Line> {
        // A loss is proved only once every move has been tried, and several lines must share one depth.
        let usable = !score::is_loss(leader.score) && (self.shared.request.lines == 1 || self.root_depth == 1);
        let is_news = leader.bound == super::Bound::Exact || leader.moves[0] != finished[0].moves[0];
        if usable && is_news { vec![leader.clone()] } else { finished }
    }

    fn has_enough(&self, moves: &[RootMove], time_factor: f64) -> bool {
        let request = self.shared.request;
        let best = &moves[0].line;
        if request.limits.mate.is_some_and(|wanted| best.mates_within(wanted)) {
            return true;
        }
        let Some(soft) = request.limits.soft_time().filter(|_| request.signals.on_the_clock().is_some()) else {
            return false;
        };
        let forced = moves.len() == 1 && self.root_depth >= FORCED_MOVE_DEPTH;
        let mate_is_settled =
            score::plies_to_mate(best.score).is_some_and(|plies| self.root_depth >= plies as i32 + MATE_DEPTH_SLACK);
        let is_time_up = self.has_had_a_look() && request.signals.elapsed() >= soft.mul_f64(time_factor);
        forced || mate_is_settled || is_time_up
    }

    fn report(&mut self, lines: &[Line]) -> Report {
        let request = self.shared.request;
        Report {
            lines: lines.iter().map(|line| line.clone().presentable(request.game)).collect(),
            nodes: self.total_nodes(),
            elapsed: request.signals.elapsed(),
            table_permille: self.shared.tt.fullness(),
            tablebase_hits: self.shared.totals.tablebase_hits.load(Relaxed),
        }
    }
}
