//! Runs a [`Thinker`] without blocking the caller.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use super::{Settings, Thinker};
use crate::board::{Game, Move, perft_by_move};
use crate::search::{Limits, Report, STACK_BYTES, Signals};
use crate::skill::Strength;

pub struct Job {
    pub game: Arc<Game>,
    pub limits: Limits,
    pub signals: Arc<Signals>,
}

pub enum Event {
    Progress(Report),
    /// Something that the user should know.
    Notice(String),
    /// The last event of a search.
    Finished(Report),
    /// The only event of a perft: the count for each move, or `None` if it was stopped.
    Counted(Option<Vec<(Move, u64)>>),
}

type Listener = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Engine {
    pub settings: Settings,
    thinker: Arc<Mutex<Thinker>>,
    listener: Listener,
    running: Option<(JoinHandle<()>, Arc<Signals>)>,
}

impl Engine {
    /// `listener` is called from the engine's own thread.
    pub fn new(thinker: Thinker, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            settings: Settings::default(),
            thinker: Arc::new(Mutex::new(thinker)),
            listener: Arc::new(listener),
            running: None,
        }
    }

    /// Waits for a search in progress.
    pub fn thinker(&self) -> MutexGuard<'_, Thinker> {
        lock(&self.thinker)
    }

    /// Starts a search. Levels 1 and 2 take less time than starting a thread, so their report is returned instead.
    pub fn go(&mut self, Job { game, limits, signals }: Job) -> io::Result<Option<Report>> {
        let (settings, thinker) = (self.settings, self.thinker.clone());
        if matches!(settings.strength(), Strength::Random | Strength::Material) {
            return Ok(Some(self.thinker().think(&settings, &game, &limits, &signals, &mut |_| {})));
        }
        self.spawn(signals, move |signals, listener| {
            let mut thinker = lock(&thinker);
            let report = thinker
                .think(&settings, &game, &limits, signals, &mut |report| listener(Event::Progress(report.clone())));
            if let Some(fault) = thinker.take_tablebase_fault() {
                listener(Event::Notice(fault));
            }
            Event::Finished(report)
        })?;
        Ok(None)
    }

    pub fn perft(&mut self, Job { game, signals, .. }: Job, depth: u8) -> io::Result<()> {
        self.spawn(signals, move |signals, _| Event::Counted(perft_by_move(game.board(), depth, signals.stop_flag())))
    }

    fn spawn(
        &mut self,
        signals: Arc<Signals>,
        work: impl FnOnce(&Signals, &Listener) -> Event + Send + 'static,
    ) -> io::Result<()> {
        self.halt();
        let (listener, own_signals) = (self.listener.clone(), signals.clone());
        let thread = Builder::new().stack_size(STACK_BYTES).spawn(move || listener(work(&own_signals, &listener)))?;
        self.running = Some((thread, signals));
        Ok(())
    }

    fn halt(&mut self) {
        if let Some((thread, signals)) = self.running.take() {
            signals.stop();
            let _ = thread.join();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
    }
}

fn lock(thinker: &Mutex<Thinker>) -> MutexGuard<'_, Thinker> {
    thinker.lock().unwrap_or_else(PoisonError::into_inner)
}
