//! The entry to the search: it owns the table and each thread's memory, and runs the threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::root::root_moves;
use super::table::Table;
use super::tablebase::show_ranks;
use super::worker::{Memory, Shared, Worker};
use super::{Limits, Report, Signals, Tablebases};
use crate::board::Game;
use crate::eval::cpu::{Cpu, Portable, vector_cpu};

/// Stack for a thread that searches: the deepest line with room to spare, in a debug build too.
pub const STACK_BYTES: usize = 16 << 20;

pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    /// How many of the best moves get a line of their own; one at least.
    pub lines: usize,
    pub threads: usize,
    pub tablebases: Option<&'a Tablebases>,
}

impl<'a> Request<'a> {
    /// One line, on one thread, without tablebases.
    pub fn plain(game: &'a Game, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self { game, limits, signals, lines: 1, threads: 1, tablebases: None }
    }
}

pub struct Searcher {
    table: Table,
    memories: Vec<Box<Memory>>,
}

impl Searcher {
    /// `None` if the memory for the table cannot be had.
    pub fn new(table_kilobytes: usize) -> Option<Self> {
        Some(Self { table: Table::new(table_kilobytes)?, memories: Vec::new() })
    }

    /// Returns false, and keeps the old table, if the memory cannot be had.
    pub fn resize_table(&mut self, kilobytes: usize) -> bool {
        let Some(table) = Table::new(kilobytes) else { return false };
        self.table = table;
        self.table.commit();
        true
    }

    /// Forgets everything, so that the next search is as the first.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(|memory| bytemuck::write_zeroes(&mut **memory));
    }

    /// Returns the last report; the earlier ones go to `on_report`.
    pub fn search(&mut self, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Report {
        match vector_cpu() {
            Some(cpu) => self.search_on(cpu, request, on_report),
            None => self.search_on(Portable, request, on_report),
        }
    }

    pub(super) fn search_on(&mut self, cpu: impl Cpu, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = root_moves(request.game.board(), request.limits);
        self.memories.resize_with(request.threads.max(1), bytemuck::zeroed_box);
        let Some((own_memory, helper_memories)) = self.memories.split_first_mut().filter(|_| !moves.is_empty()) else {
            return Report::game_over(request.game);
        };
        let ranked = request.tablebases.is_some_and(|tables| tables.rank(request.game, &mut moves));
        self.table.begin_search();
        let shared = Shared {
            request,
            table: &self.table,
            tablebases: request.tablebases.filter(|_| !ranked),
            hard_time: request.limits.hard_time(),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if ranked { moves.len() as u64 } else { 0 }),
            finished: AtomicBool::new(false),
        };
        let with_ranks = |mut report: Report| {
            if ranked {
                show_ranks(&mut report, &moves);
            }
            report
        };
        std::thread::scope(|scope| {
            for memory in helper_memories {
                let help = || Worker::new(cpu, &shared, memory).help(moves.clone());
                if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads than were asked for: {error}");
                    break;
                }
            }
            let mut on_report = |report: &Report| on_report(&with_ranks(report.clone()));
            let report = Worker::new(cpu, &shared, own_memory).lead(moves.clone(), &mut on_report);
            shared.finished.store(true, Ordering::Relaxed);
            with_ranks(report)
        })
    }
}
