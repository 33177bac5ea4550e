//! The entry to the search: it owns the table and the threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::helpers::Helpers;
use super::root::{RootMove, root_moves};
use super::table::Table;
use super::tablebase::Verdict;
use super::worker::{Memory, Shared, Worker};
use super::{Bound, Limits, Progress, Report, Signals, Tablebases, score};
use crate::board::Game;
use crate::eval::cpu::{Cpu, on_cpu};

/// Stack for a thread that searches: the deepest line with room to spare, in a debug build too.
pub const STACK_BYTES: usize = 16 << 20;

pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    /// How many of the best moves get a line of their own; one at least.
    pub lines: usize,
    pub tablebases: Option<&'a Tablebases>,
    /// Called about once a second, on the calling thread.
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

impl<'a> Request<'a> {
    /// One line, without tablebases.
    pub fn plain(game: &'a Game, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self { game, limits, signals, lines: 1, tablebases: None, on_progress: None }
    }
}

/// What every thread of one search writes to.
#[derive(Default)]
struct Totals {
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    finished: AtomicBool,
}

impl Totals {
    fn share<'a>(&'a self, request: &'a Request, table: &'a Table, verdict: Verdict) -> Shared<'a> {
        Shared {
            request,
            table,
            tablebases: request.tablebases.and_then(|tablebases| tablebases.for_search(verdict)),
            hard_time: request.limits.hard_time(),
            nodes: &self.nodes,
            tablebase_hits: &self.tablebase_hits,
            finished: &self.finished,
        }
    }
}

/// Ends the helpers' search when the main thread's ends, by a panic too.
struct FinishOnDrop<'a>(&'a Totals);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

pub struct Searcher {
    table: Arc<Table>,
    table_kilobytes: usize,
    memory: Box<Memory>,
    helpers: Helpers,
    /// The system hands over a page only when it is first written, and none has been yet.
    is_untouched: bool,
}

impl Searcher {
    /// Searches on the calling thread alone. `None` if the memory cannot be had.
    pub fn new(table_kilobytes: usize) -> Option<Self> {
        Some(Self {
            table: Arc::new(Table::new(table_kilobytes)?),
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
        let Some(placeholder) = Table::new(0) else { return false };
        *self.idle_table() = placeholder;
        let spare = if kilobytes > self.table_kilobytes { self.helpers.spare_memory() } else { Some(Vec::new()) };
        let wanted = spare.and_then(|_held| Some((Table::new(kilobytes)?, kilobytes)));
        let succeeded = wanted.is_some();
        let mut smaller = (0..usize::BITS).map(|halvings| kilobytes.min(self.table_kilobytes) >> halvings);
        if let Some((table, size)) = wanted.or_else(|| smaller.find_map(|size| Some((Table::new(size)?, size)))) {
            (*self.idle_table(), self.table_kilobytes) = (table, size);
        }
        self.is_untouched = true;
        self.prepare();
        succeeded
    }

    /// Takes the memory from the system now, so that the first search does not wait for it.
    pub fn prepare(&mut self) {
        if std::mem::take(&mut self.is_untouched) {
            self.idle_table().commit();
            bytemuck::write_zeroes(&mut *self.memory);
        }
    }

    /// Forgets everything, so that the next search is as the first.
    pub fn clear(&mut self) {
        if !self.is_untouched {
            self.idle_table().clear();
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
        self.idle_table().begin_search();
        let totals = Arc::new(Totals::default());
        totals.tablebase_hits.store(if verdict == Verdict::Unknown { 0 } else { moves.len() as u64 }, Relaxed);
        // The move does not wait for the helpers to stop: the next use of the table does.
        let _finish = FinishOnDrop(&totals);
        self.wake_helpers(cpu, request, &moves, &totals, verdict);

        let annotated = |mut report: Report| {
            if let Some(tablebases) = request.tablebases {
                tablebases.annotate(&mut report, request.game, if verdict == Verdict::Unknown { &[] } else { &moves });
            }
            if request.game.board().is_dead() {
                report.lines.iter_mut().for_each(|line| (line.score, line.bound) = (score::DRAW, Bound::Exact));
            }
            report
        };
        let shared = totals.share(request, &self.table, verdict);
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
        let (table, totals) = (self.table.clone(), totals.clone());
        self.helpers.run(count, move |memory| {
            let (game, limits, signals, tablebases, moves) = &*copy;
            let request = Request { lines, tablebases: tablebases.as_ref(), ..Request::plain(game, limits, signals) };
            let shared = totals.share(&request, &table, verdict);
            let mut worker = Worker::new(cpu, &shared, memory);
            worker.check_limits();
            worker.help(moves.clone());
        });
    }

    fn idle_table(&mut self) -> &mut Table {
        self.helpers.wait();
        Arc::get_mut(&mut self.table).expect("an idle helper holds no table")
    }
}
