//! What bounds a search, and the signals that reach it while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::board::{Board, Move};

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// The tightest limit wins. With none, the search goes on until it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u8>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Time lost outside the engine on each move.
    pub overhead: Duration,
    /// Legal moves to choose among; empty for all.
    pub only_moves: Vec<Move>,
}

impl Limits {
    /// A fixed amount of work, cut short only by a tighter depth or node limit or by the hard time limit.
    pub fn within(&self, depth: Option<u8>, nodes: u64) -> Self {
        let depth = self.depth.into_iter().chain(depth).min();
        let nodes = self.nodes.unwrap_or(nodes).min(nodes);
        let move_time = self.hard_time();
        Self { depth, nodes: Some(nodes), move_time, only_moves: self.only_moves.clone(), ..Self::default() }
    }

    pub fn allowed_moves(&self, board: &Board) -> Vec<Move> {
        let is_allowed = |legal: &Move| self.only_moves.is_empty() || self.only_moves.contains(legal);
        board.legal_moves().into_iter().filter(is_allowed).collect()
    }

    pub fn is_bounded(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.mate.is_some() || self.hard_time().is_some()
    }
}

/// A signal to one clone reaches them all.
#[derive(Clone, Debug)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    started: Instant,
    /// Unset while the engine ponders on the opponent's time.
    clock_started: Arc<OnceLock<Instant>>,
}

impl Signals {
    pub fn starting_now() -> Self {
        Self::new(Instant::now(), false)
    }

    pub fn new(started: Instant, pondering: bool) -> Self {
        let clock_started = if pondering { OnceLock::new() } else { started.into() };
        Self { stop: Arc::default(), started, clock_started: Arc::new(clock_started) }
    }

    /// A copy on the same clock that no later signal reaches.
    pub fn unstoppable(&self) -> Self {
        Self { stop: Arc::default(), started: self.started, clock_started: Arc::new((*self.clock_started).clone()) }
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Time since the search began, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Time spent from our own clock; `None` while pondering.
    pub fn on_the_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}
