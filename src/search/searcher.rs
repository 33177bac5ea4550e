//! The entry to the search: it owns the tables and the threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::helpers::Helpers;
use super::promotion::prefer_queens;
use super::root_move::{RootMove, root_moves};
use super::tablebase::Verdict;
use super::tt::TranspositionTable;
use super::worker::{Memory, Shared, Tables, Totals, Worker};
use super::{Bound, Report, Request, score};
use crate::eval::cpu::{Cpu, on_cpu};

/// Stack for a thread that searches: the deepest line with room to spare, in a debug build too.
pub const STACK_BYTES: usize = 16 << 20;

/// Ends the helpers' search when the main thread's ends, by a panic too.
struct FinishOnDrop<'a>(&'a Totals);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

pub struct Searcher {
    tables: Arc<Tables>,
    table_kilobytes: usize,
    memory: Box<Memory>,
    helpers: Helpers,
    /// No page of the tables has been written yet, and the system maps a page only on its first write.
    is_untouched: bool,
}

impl Searcher {
    /// Searches on the calling thread alone. `None` if the memory cannot be had.
    pub fn new(table_kilobytes: usize) -> Option<Self> {
        let tables =
            Tables { tt: TranspositionTable::new(table_kilobytes)?, corrections: bytemuck::try_zeroed_box().ok()? };
        Some(Self {
            tables: Arc::new(tables),
            table_kilobytes,
            memory: bytemuck::try_zeroed_box().ok()?,
            helpers: Helpers::default(),
            is_untouched: true,
        })
    }

    /// Returns how many threads will search, the calling one included: fewer if the system has no more to give.
    pub fn set_threads(&mut self, wanted: usize) -> usize {
        1 + self.helpers.resize(wanted.saturating_sub(1))
    }

    pub fn table_kilobytes(&self) -> usize {
        self.table_kilobytes
    }

    /// Returns false, and goes back to the old size, if the memory cannot be had.
    pub fn resize_table(&mut self, kilobytes: usize) -> bool {
        // The old table goes first, so that there need never be room for both.
        let Some(placeholder) = TranspositionTable::new(0) else { return false };
        self.idle_tables().tt = placeholder;
        let spare = if kilobytes > self.table_kilobytes { self.helpers.spare_memory() } else { Some(Vec::new()) };
        let wanted = spare.and_then(|_held| Some((TranspositionTable::new(kilobytes)?, kilobytes)));
        let succeeded = wanted.is_some();
        let mut smaller = (0..usize::BITS).map(|halvings| kilobytes.min(self.table_kilobytes) >> halvings);
        if let Some((table, size)) =
            wanted.or_else(|| smaller.find_map(|size| Some((TranspositionTable::new(size)?, size))))
        {
            (self.idle_tables().tt, self.table_kilobytes) = (table, size);
        }
        self.is_untouched = true;
        self.prepare();
        succeeded
    }

    /// Takes the memory from the system now, so that the first search does not wait for it.
    pub fn prepare(&mut self) {
        if std::mem::take(&mut self.is_untouched) {
            self.idle_tables().tt.commit();
            bytemuck::write_zeroes(&mut *self.idle_tables().corrections);
            bytemuck::write_zeroes(&mut *self.memory);
        }
    }

    /// Clears the TT and the histories, so that the next search behaves like the first.
    pub fn clear(&mut self) {
        if !self.is_untouched {
            self.idle_tables().tt.clear();
            bytemuck::write_zeroes(&mut *self.idle_tables().corrections);
            self.helpers.run(usize::MAX, bytemuck::write_zeroes);
            bytemuck::write_zeroes(&mut *self.memory);
            self.helpers.wait();
        }
    }

    /// Returns the last report; the earlier ones go to `on_report`.
    pub fn search(&mut self, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Report {
        on_cpu!(|cpu| self.search_on(cpu, request, on_report))
    }

    fn search_on(&mut self, cpu: impl Cpu + 'static, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = root_moves(request.game.board(), request.limits);
        if moves.is_empty() {
            return Report::game_over(request.game);
        }
        let verdict = request.tablebases.map_or(Verdict::Unknown, |tables| tables.rank(request.game, &mut moves));
        self.is_untouched = false;
        self.idle_tables().tt.begin_search();
        let totals = Arc::new(Totals::default());
        totals.tablebase_hits.store(if verdict == Verdict::Unknown { 0 } else { moves.len() as u64 }, Relaxed);
        // The result is returned without waiting for the helpers to stop. The next use of the tables waits instead.
        let _finish = FinishOnDrop(&totals);
        self.wake_helpers(cpu, request, &moves, &totals, verdict);

        let annotated = |mut report: Report| {
            prefer_queens(&mut report.lines, request.game.board(), request.limits);
            if let Some(tablebases) = request.tablebases {
                tablebases.annotate(&mut report, request.game, if verdict == Verdict::Unknown { &[] } else { &moves });
            }
            if request.game.board().is_dead() {
                report.lines.iter_mut().for_each(|line| (line.score, line.bound) = (score::DRAW, Bound::Exact));
            }
            report
        };
        let shared = Shared::new(request, &self.tables, &totals, verdict);
        let mut on_report = |report: &Report| on_report(&annotated(report.clone()));
        annotated(Worker::new(cpu, &shared, &mut self.memory).lead(moves.clone(), &mut on_report))
    }

    /// The helpers outlive the request, so they share a copy of it.
    fn wake_helpers(
        &mut self,
        cpu: impl Cpu + 'static,
        request: &Request,
        moves: &[RootMove],
        totals: &Arc<Totals>,
        verdict: Verdict,
    ) {
        let count = self.helpers.affordable(request.limits.hard_time());
        if count == 0 {
            return;
        }
        let Request { game, limits, signals, lines, tablebases, .. } = *request;
        let copy = Arc::new((game.clone(), limits.clone(), signals.clone(), tablebases.cloned(), moves.to_vec()));
        let tables = self.tables.clone();
        let totals = totals.clone();
        self.helpers.run(count, move |memory| {
            let (game, limits, signals, tablebases, moves) = &*copy;
            let request = Request { lines, tablebases: tablebases.as_ref(), ..Request::plain(game, limits, signals) };
            let shared = Shared::new(&request, &tables, &totals, verdict);
            Worker::new(cpu, &shared, memory).help(moves.clone());
        });
    }

    fn idle_tables(&mut self) -> &mut Tables {
        self.helpers.wait();
        Arc::get_mut(&mut self.tables).expect("an idle helper holds no table")
    }
}
