//! Chooses a move at any strength, on the calling thread.

use std::time::Duration;

use super::memory::free_megabytes;
use super::{Settings, reports};
use crate::board::{Game, Move};
use crate::search::{Limits, Progress, Report, Request, Searcher, Signals, Tablebases};
use crate::skill::{Decision, Dice, Habit, Person, Strength, original};

const PACE_TICK: Duration = Duration::from_millis(1);
/// Enough for a book move's score and a reply to ponder on.
const BOOK_DEPTH: u8 = 8;

/// What a front end has looked up for the position.
#[derive(Clone, Default)]
pub struct Preparation {
    pub book_move: Option<Move>,
    /// The imitated player's moves in this position; `None` if nobody is imitated.
    pub habits: Option<Vec<Habit>>,
}

pub struct Thinker {
    searcher: Searcher,
    person: Person,
    tablebases: Option<Tablebases>,
}

impl Thinker {
    /// `None` if the memory for the table cannot be had.
    pub fn new(table_megabytes: usize) -> Option<Self> {
        Some(Self {
            searcher: Searcher::new(table_megabytes.checked_mul(1024)?)?,
            person: Person::new()?,
            tablebases: None,
        })
    }

    /// Returns false, and keeps the old size, if the memory cannot be had.
    pub fn resize_table(&mut self, megabytes: usize) -> bool {
        let growth = megabytes.saturating_sub(self.table_megabytes()) as u64;
        let is_plausible = growth == 0 || free_megabytes().is_none_or(|free| growth < free);
        is_plausible && self.searcher.resize_table(megabytes.saturating_mul(1024))
    }

    pub fn table_megabytes(&self) -> usize {
        self.searcher.table_kilobytes() / 1024
    }

    /// Returns how many threads full strength has now: fewer than `wanted` if the system has no more to give.
    pub fn set_threads(&mut self, wanted: usize) -> usize {
        self.searcher.set_threads(wanted)
    }

    /// Takes full strength's memory from the system now, so that its first search does not wait for it.
    pub fn prepare(&mut self) {
        self.searcher.prepare();
    }

    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Returns what the user should be told about the folders.
    pub fn open_tablebases(&mut self, folders: &str) -> Vec<String> {
        let notices;
        (self.tablebases, notices) = Tablebases::open(folders);
        notices
    }

    pub fn tablebases(&self) -> Option<&Tablebases> {
        self.tablebases.as_ref()
    }

    /// Returns the last report, whose first line begins with the move to play. Earlier ones go to `on_report`.
    pub fn think(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        self.think_aloud(settings, game, limits, signals, on_report, None)
    }

    /// A move in a game, for a caller that wants no earlier reports.
    pub fn play(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        preparation: &Preparation,
    ) -> Report {
        match preparation.book_move {
            Some(chosen) => self.explain(settings, game, limits, signals, chosen),
            None if settings.plays_like_a_person() => {
                self.imitate(settings, game, limits, signals, preparation.habits.as_deref()).report
            }
            None => self.think(settings, game, limits, signals, &mut |_| {}),
        }
    }

    /// Reports on a move that is already chosen, and on as many others as the settings ask for.
    pub fn explain(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        chosen: Move,
    ) -> Report {
        let is_full = settings.strength() == Strength::Full;
        let limits = if is_full { limits.within(Some(BOOK_DEPTH), u64::MAX) } else { limits.clone() };
        let mut others = limits.allowed_moves(game.board());
        others.retain(|&legal| legal != chosen);
        let mut look_at = |only_moves, settings| {
            self.think(&settings, game, &Limits { only_moves, ..limits.clone() }, signals, &mut |_| {})
        };
        let mut report = look_at(vec![chosen], Settings { lines: 1, ..*settings });
        if settings.lines > 1 && !others.is_empty() {
            let more = look_at(others, Settings { lines: settings.lines - 1, human_pace: false, ..*settings });
            report.nodes += more.nodes;
            report.elapsed = more.elapsed;
            report.lines.extend(more.lines);
        }
        reports::settle(&mut report, game);
        report
    }

    /// Chooses as a person of the rating in force would, and takes as long if the settings ask for that.
    pub fn imitate(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        habits: Option<&[Habit]>,
    ) -> Decision {
        let persona = settings.persona(habits);
        let dice = Dice::new(settings.seed, persona.rating.number() as u64, game);
        let mut decision = self.person.decide(persona, game, limits, signals, settings.lines, dice);
        reports::settle(&mut decision.report, game);
        while settings.human_pace && !signals.is_stopped() && signals.elapsed() < decision.thinking_time {
            std::thread::sleep(PACE_TICK);
            decision.report.elapsed = signals.elapsed();
        }
        decision
    }

    /// As [`Thinker::think`], and full strength also calls `on_progress` about once a second.
    pub fn think_aloud(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
        on_progress: Option<&dyn Fn(Progress)>,
    ) -> Report {
        let dice = |player| Dice::new(settings.seed, player, game);
        let by_material = |played| reports::by_material(game, played, limits, signals, settings.lines);
        match settings.strength() {
            Strength::Random => by_material(original::random(game, &limits.only_moves, &mut dice(1))),
            Strength::Material => by_material(original::material(game, &limits.only_moves, &mut dice(2))),
            Strength::Person(_) => self.imitate(settings, game, limits, signals, None).report,
            Strength::Full => {
                let limited = self.tablebases().map(|tablebases| tablebases.limited_to(settings.probe_limit));
                let lines = settings.lines;
                let tablebases = limited.as_ref();
                let request = Request { lines, tablebases, on_progress, ..Request::plain(game, limits, signals) };
                self.searcher.search(&request, on_report)
            }
        }
    }
}
