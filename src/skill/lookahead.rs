//! The searches of one decision, which share a table and whatever limits the client set.

use crate::board::{Game, Move};
use crate::search::{Limits, Line, Report, Request, Searcher, Signals};

/// The depth limit: past it a search of a few nodes only goes round in circles.
const DEEPEST: u8 = 40;

pub struct Lookahead<'a> {
    searcher: &'a mut Searcher,
    pub game: &'a Game,
    pub limits: &'a Limits,
    signals: Signals,
    pub nodes: u64,
}

impl<'a> Lookahead<'a> {
    /// The searches heed the clock but not `stop`: they are short, and stopping them would change the move.
    pub fn new(searcher: &'a mut Searcher, game: &'a Game, limits: &'a Limits, signals: &Signals) -> Self {
        searcher.clear();
        Self { searcher, game, limits, signals: signals.unstoppable(), nodes: 0 }
    }

    /// The best line that begins with one of `moves`, or with any if there are none.
    pub fn best_of(&mut self, moves: &[Move], nodes: u64, depth: Option<i32>) -> Option<Line> {
        self.search(moves, 1, nodes, depth, &mut |_| {}).pop()
    }

    /// The best `lines` of `moves`, or none if the limits allow no search. Shallower results go to `on_report`.
    pub fn search(
        &mut self,
        moves: &[Move],
        lines: usize,
        nodes: u64,
        depth: Option<i32>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Vec<Line> {
        let nodes = nodes.min(self.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes)));
        let spent = self.signals.on_the_clock();
        if nodes == 0 || self.limits.hard_time().zip(spent).is_some_and(|(most, spent)| spent >= most) {
            return Vec::new();
        }
        let mut limits = self.limits.within(Some(depth.map_or(DEEPEST, |depth| depth as u8)), nodes);
        if !moves.is_empty() {
            limits.only_moves = moves.to_vec();
        }
        let request = Request { lines, ..Request::plain(self.game, &limits, &self.signals) };
        let mut report = self.searcher.search(&request, on_report);
        self.nodes += report.nodes;
        report.lines.retain(|line| line.depth > 0);
        report.lines
    }
}
