//! One thread's state in a search, and the steps that every kind of node shares.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use shakmaty::Bitboard;

use super::correction::{Corrections, StaticEval};
use super::history::{Histories, HistoryContext, HistoryIndex, PieceTo};
use super::pruning::Candidate;
use super::tablebase::{Prober, Verdict};
use super::tt::{self, Entry, TranspositionTable};
use super::vote::Ballots;
use super::{MAX_PLY, Progress, Request};
use crate::board::{Board, Move, Threats};
use crate::eval::Evaluator;
use crate::eval::cpu::Cpu;

const NODES_BETWEEN_CHECKS: u64 = 512;
const TIME_BETWEEN_PROGRESS: Duration = Duration::from_secs(1);

/// What a thread has learnt, kept from move to move.
#[derive(Zeroable)]
pub struct Memory {
    pub histories: Histories,
    /// The score of the last search.
    pub last_score: i32,
}

/// What the threads have learnt together, kept from move to move.
pub struct Tables {
    pub tt: TranspositionTable,
    pub corrections: Box<Corrections>,
}

/// What every thread of one search writes to.
#[derive(Default)]
pub struct Totals {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    pub finished: AtomicBool,
    pub ballots: Ballots,
}

/// What the threads of one search share.
pub struct Shared<'a> {
    pub request: &'a Request<'a>,
    pub tt: &'a TranspositionTable,
    pub corrections: &'a Corrections,
    /// `None` also when the root is itself in the tables, where the search is left to find the mate.
    pub tablebases: Option<Prober<'a>>,
    hard_time: Option<Duration>,
    pub totals: &'a Totals,
}

impl<'a> Shared<'a> {
    pub fn new(request: &'a Request, tables: &'a Tables, totals: &'a Totals, verdict: Verdict) -> Self {
        let tablebases = request.tablebases.and_then(|tablebases| tablebases.for_search(verdict));
        let Tables { tt, corrections } = tables;
        Self { request, tt, corrections, tablebases, hard_time: request.limits.hard_time(), totals }
    }
}

/// One ply of the line under search.
#[derive(Clone)]
pub struct Frame {
    pub static_eval: Option<i32>,
    occupied: Bitboard,
    /// The move made from here.
    pub piece_to: PieceTo,
    /// That move's history slot. Only the move loop sets it, not the null move, ProbCut or quiescence.
    pub history_index: Option<HistoryIndex>,
    /// That move's number in the move loop, from 1; 0 for a move made elsewhere.
    pub move_number: i32,
    /// The plies by which the search of that move is reduced.
    pub reduction: i32,
    /// Fail highs at this ply since the grandparent node began.
    pub cutoffs: i32,
    pub killer: Move,
    pub tt_pv: bool,
    /// The move that a singular search leaves out.
    pub excluded: Move,
    /// Plies since a capture, a pawn move or a null move.
    reversible_plies: usize,
}

impl Frame {
    #[inline(always)]
    fn begin_move(&mut self, piece_to: PieceTo) {
        self.piece_to = piece_to;
        self.history_index = None;
        self.move_number = 0;
    }
}

pub struct Worker<'a, C> {
    pub cpu: C,
    pub shared: &'a Shared<'a>,
    pub memory: &'a mut Memory,
    pub evaluator: Evaluator,
    pub frames: [Frame; MAX_PLY + 2],
    pub pvs: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The keys of the game's last positions, then of the line.
    keys: Vec<u64>,
    pub ply: usize,
    pub root_depth: i32,
    /// The width of the root's window.
    pub root_window: i32,
    /// Which of the MultiPV lines is under search, from 0.
    pub pv_index: usize,
    /// The root move under search and its number from 1, for `currmove`.
    pub current_move: Option<(Move, usize)>,
    pub selective_depth: usize,
    /// While a null move cut-off is being verified, no null move is tried before this ply.
    pub null_move_floor: usize,
    /// How often the root's best move has changed in this iteration.
    pub best_move_changes: u32,
    /// A helper's number in the vote. The main thread has none.
    pub voter: Option<usize>,
    pub nodes: u64,
    nodes_shared: u64,
    next_check: u64,
    next_progress: Duration,
    pub stopped: bool,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub fn new(cpu: C, shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        let game = shared.request.game;
        let mut keys = game.repeatable_keys().to_vec();
        keys.reserve(MAX_PLY);
        let reversible_plies = keys.len() - 1;
        let frame = Frame {
            static_eval: None,
            occupied: game.board().occupied(),
            piece_to: PieceTo::NONE,
            history_index: None,
            move_number: 0,
            reduction: 0,
            cutoffs: 0,
            killer: Move::NONE,
            tt_pv: true,
            excluded: Move::NONE,
            reversible_plies,
        };
        let mut evaluator = Evaluator::new(MAX_PLY);
        evaluator.reset(game.board());
        Self {
            cpu,
            shared,
            memory,
            evaluator,
            frames: std::array::from_fn(|_| frame.clone()),
            pvs: vec![ArrayVec::new(); MAX_PLY + 1],
            keys,
            ply: 0,
            root_depth: 0,
            root_window: 1,
            pv_index: 0,
            current_move: None,
            selective_depth: 0,
            null_move_floor: 0,
            best_move_changes: 0,
            voter: None,
            nodes: 0,
            nodes_shared: 0,
            // Even a search that is stopped at once gets this far, so that its move is no blind guess.
            next_check: NODES_BETWEEN_CHECKS,
            next_progress: TIME_BETWEEN_PROGRESS,
            stopped: false,
        }
    }

    /// Plays a move on `child`, a copy of the present board. Each move made is one node.
    #[inline(always)]
    pub fn descend(&mut self, child: &mut Board, legal: Move) {
        self.frames[self.ply].begin_move(PieceTo::of(child, legal));
        self.evaluator.push(child.play(legal));
        let reversible_plies = (self.frames[self.ply].reversible_plies + 1).min(child.halfmoves().into());
        self.enter(child, reversible_plies);
        self.shared.corrections.prefetch(self.cpu, child, self.recent_moves());
        self.count_node();
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += u64::from(!self.stopped);
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    #[inline(always)]
    pub fn ascend(&mut self) {
        self.evaluator.pop();
        self.leave();
    }

    /// Plays a null move on `child`, a copy of the present board. [`Worker::leave`] undoes it.
    #[inline(always)]
    pub fn pass(&mut self, child: &mut Board) {
        self.frames[self.ply].begin_move(PieceTo::NONE);
        child.pass();
        self.prefetch(tt::key(child));
        self.enter(child, 0);
    }

    #[inline(always)]
    fn enter(&mut self, child: &Board, reversible_plies: usize) {
        self.ply += 1;
        self.frames[self.ply].reversible_plies = reversible_plies;
        self.frames[self.ply].occupied = child.occupied();
        self.keys.push(child.key());
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.ply -= 1;
        self.keys.pop();
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.cpu.prefetch(&self.shared.tt.cluster(key)[0]);
    }

    /// A position that comes twice inside the search is a draw, as either side could repeat it. One from the game
    /// must come a third time.
    #[inline(always)]
    pub fn is_draw(&self, board: &Board) -> bool {
        if board.lacks_mating_material() || board.halfmoves() >= 100 && !board.is_checkmate() {
            return true;
        }
        let mut back = 4;
        let mut seen = false;
        while back <= self.frames[self.ply].reversible_plies {
            if self.keys[self.keys.len() - 1 - back] == board.key() {
                if back < self.ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether one move would repeat a position of the search.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, board: &Board) -> bool {
        let farthest = self.frames[self.ply].reversible_plies.min(self.ply - 1);
        let mut back = 3;
        while back <= farthest {
            // One piece at most may stand elsewhere than it did.
            let moved = board.occupied() ^ self.frames[self.ply - back].occupied;
            if let Some(from) = (moved & board.side(board.turn())).single_square()
                && let Some(to) = moved.without(from).single_square()
                && board.piece_on(from).attacks(from, board.occupied()).contains(to)
                && board.likely_key_after(Move::normal(from, to)) == self.keys[self.keys.len() - 1 - back]
            {
                return true;
            }
            back += 2;
        }
        false
    }

    #[inline(always)]
    pub fn candidate(&self, board: &Board, context: &HistoryContext, played: Move, number: i32) -> Candidate {
        let is_noisy = board.is_noisy(played);
        let histories = &self.memory.histories;
        let history = if is_noisy { histories.noisy(board, played) } else { histories.quiet(board, context, played) };
        let is_killer = played == self.frames[self.ply].killer;
        Candidate { played, number, is_noisy, is_bad_capture: false, is_killer, history, replies: None }
    }

    /// `None` in check, where there is no static evaluation.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board, entry: &Entry) -> Option<StaticEval> {
        if board.in_check() {
            return None;
        }
        // A `match`, because a closure would not be compiled for this instruction set.
        let raw = match entry.raw_eval {
            Some(stored) => stored,
            None => {
                let raw = self.evaluator.evaluate(self.cpu, board);
                #[cfg(feature = "train")]
                if let Some(watcher) = self.shared.request.watcher {
                    watcher(board, self.ply, raw);
                }
                raw
            }
        };
        Some(self.shared.corrections.apply(board, self.recent_moves(), raw))
    }

    /// Helper threads reduce a little at random, so that they do not all search the same tree.
    #[inline(always)]
    pub fn reduction_noise(&self) -> i32 {
        if self.voter.is_some() { (self.nodes % 256) as i32 - 128 } else { 0 }
    }

    #[inline(always)]
    pub fn move_back(&self, plies: usize) -> PieceTo {
        self.ply.checked_sub(plies).map_or(PieceTo::NONE, |ply| self.frames[ply].piece_to)
    }

    #[inline(always)]
    pub fn recent_moves(&self) -> [PieceTo; 3] {
        [self.move_back(1), self.move_back(2), self.move_back(3)]
    }

    #[inline(always)]
    pub fn history_context(&self, threats: Threats) -> HistoryContext {
        HistoryContext { threats, earlier: [self.move_back(1), self.move_back(2), self.move_back(4)] }
    }

    pub fn begin_pv(&mut self) {
        self.pvs[self.ply].clear();
        self.selective_depth = self.selective_depth.max(self.ply);
    }

    pub fn extend_pv(&mut self, best: Move) {
        let (own, later) = self.pvs.split_at_mut(self.ply + 1);
        own[self.ply].clear();
        own[self.ply].push(best);
        own[self.ply].extend(later[0].iter().copied());
    }

    /// Adds this thread's new nodes to the shared count, and returns the total.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.totals.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Whether the search has had its minimum of nodes. Any clock can afford them, and they see the simplest traps.
    pub fn has_had_a_look(&self) -> bool {
        self.nodes >= NODES_BETWEEN_CHECKS
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let Request { limits, signals, .. } = self.shared.request;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.total_nodes());
        let out_of_time = self.has_had_a_look()
            && self.shared.hard_time.is_some_and(|limit| signals.on_the_clock().is_some_and(|spent| spent >= limit));
        self.stopped |=
            nodes_left == 0 || out_of_time || signals.is_stopped() || self.shared.totals.finished.load(Relaxed);
        self.next_check = self.nodes + nodes_left.min(NODES_BETWEEN_CHECKS);
        self.tell_progress();
    }

    fn tell_progress(&mut self) {
        let Request { on_progress: Some(on_progress), signals, .. } = self.shared.request else { return };
        let elapsed = signals.elapsed();
        if elapsed >= self.next_progress && !self.stopped {
            self.next_progress = elapsed + TIME_BETWEEN_PROGRESS;
            on_progress(Progress {
                depth: self.root_depth,
                current_move: self.current_move,
                nodes: self.total_nodes(),
                elapsed,
                table_permille: self.shared.tt.fullness(),
                tablebase_hits: self.shared.totals.tablebase_hits.load(Relaxed),
            });
        }
    }
}
