//! Runs a [`Thinker`] without blocking the caller, on a thread that is started once and sleeps between tasks.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use super::{Preparation, Settings, Thinker};
use crate::board::{Game, Move};
use crate::search::{Limits, Progress, Report, STACK_BYTES, Signals, Tablebases};
use crate::skill::{Rating, Strength};

pub struct Job {
    pub game: Arc<Game>,
    pub limits: Limits,
    pub signals: Signals,
    pub preparation: Preparation,
}

pub enum Event {
    /// An iteration has ended.
    Report(Report),
    Progress(Progress),
    /// Something that the user should know.
    Notice(String),
    /// How often people of the rating play the first move of each line that is about to be reported.
    Shares(Rating, Vec<(Move, f32)>),
    /// The last event of a search.
    Finished(Report),
    /// A line from a task that is no search.
    Text(String),
    /// The last event of a task that is not a search.
    Done,
    /// The task panicked, and no other will run.
    Failed,
}

/// Sends events as it goes, and returns the last.
type Task = Box<dyn FnOnce(&dyn Fn(Event)) -> Event + Send>;

pub struct Engine {
    pub settings: Settings,
    thinker: Arc<Mutex<Thinker>>,
    /// `None` only while the engine is dropped.
    thread: Option<(Sender<Task>, JoinHandle<()>)>,
    latest_signals: Signals,
}

impl Engine {
    /// `listener` is called from the engine's own thread.
    pub fn new(thinker: Thinker, listener: impl Fn(Event) + Send + 'static) -> io::Result<Self> {
        let (tasks, inbox) = channel::<Task>();
        let serve = move || {
            if catch_unwind(AssertUnwindSafe(|| inbox.iter().for_each(|task| listener(task(&listener))))).is_err() {
                listener(Event::Failed);
            }
        };
        Ok(Self {
            settings: Settings::default(),
            thinker: Arc::new(Mutex::new(thinker)),
            thread: Some((tasks, Builder::new().stack_size(STACK_BYTES).spawn(serve)?)),
            latest_signals: Signals::starting_now(),
        })
    }

    /// Waits for a search in progress.
    pub fn thinker(&self) -> MutexGuard<'_, Thinker> {
        lock(&self.thinker)
    }

    /// Takes full strength's memory from the system now, so that its first search spends no clock time on that.
    pub fn prepare(&self) {
        if self.settings.strength() == Strength::Full {
            self.thinker().prepare();
        }
    }

    /// Starts a search. Levels 1 and 2 take less time than waking a thread, so their report is returned instead.
    pub fn go(&mut self, Job { game, limits, signals, preparation }: Job) -> Option<Report> {
        let settings = self.settings;
        let thinker = self.thinker.clone();
        if let Some(chosen) = preparation.book_move {
            self.run(signals, move |signals, _| {
                Event::Finished(lock(&thinker).explain(&settings, &game, &limits, signals, chosen))
            });
            return None;
        }
        if matches!(settings.strength(), Strength::Random | Strength::Material) {
            return Some(self.thinker().think(&settings, &game, &limits, &signals, &mut |_| {}));
        }
        self.run(signals, move |signals, tell| {
            let mut thinker = lock(&thinker);
            if let Strength::Person(rating) = settings.strength() {
                let decision = thinker.imitate(&settings, &game, &limits, signals, preparation.habits.as_deref());
                if settings.lines > 1 && !decision.shares.is_empty() {
                    tell(Event::Shares(rating, decision.shares));
                }
                return Event::Finished(decision.report);
            }
            let tablebases = thinker.tablebases().cloned();
            let tell_faults = || tablebases.iter().flat_map(Tablebases::take_faults).map(Event::Notice).for_each(tell);
            let mut on_report = |report: &Report| {
                tell_faults();
                tell(Event::Report(report.clone()));
            };
            let on_progress = |progress| tell(Event::Progress(progress));
            let report = thinker.think_aloud(&settings, &game, &limits, signals, &mut on_report, Some(&on_progress));
            tell_faults();
            Event::Finished(report)
        });
        None
    }

    /// Starts any long task in the place of a search. It should end soon after `signals` are stopped.
    pub fn run(&mut self, signals: Signals, task: impl FnOnce(&Signals, &dyn Fn(Event)) -> Event + Send + 'static) {
        std::mem::replace(&mut self.latest_signals, signals.clone()).stop();
        if let Some((tasks, _)) = &self.thread {
            let _ = tasks.send(Box::new(move |tell| task(&signals, tell)));
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.latest_signals.stop();
        if let Some((tasks, thread)) = self.thread.take() {
            drop(tasks);
            let _ = thread.join();
        }
    }
}

fn lock(thinker: &Mutex<Thinker>) -> MutexGuard<'_, Thinker> {
    thinker.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_that_panics_is_reported_and_not_waited_for() {
        let (sender, events) = channel();
        let mut engine = Engine::new(Thinker::new(0).unwrap(), move |event| drop(sender.send(event))).unwrap();
        engine.run(Signals::starting_now(), |_, _| panic!("on purpose"));
        assert!(matches!(events.recv(), Ok(Event::Failed)));
    }
}
