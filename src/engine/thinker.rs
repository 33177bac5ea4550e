//! Chooses a move at any strength, on the calling thread.

use std::time::Duration;

use super::Settings;
use crate::board::Game;
use crate::eval::from_centipawns;
use crate::search::{Limits, Line, Report, Request, Searcher, Signals, Tablebases};
use crate::skill::{Dice, Person, Strength, original};

const PACE_TICK: Duration = Duration::from_millis(1);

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

    /// Returns false, and keeps the old table, if the memory cannot be had.
    pub fn resize_table(&mut self, megabytes: usize) -> bool {
        self.searcher.resize_table(megabytes.saturating_mul(1024))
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

    pub fn take_tablebase_fault(&self) -> Option<String> {
        self.tablebases.as_ref()?.take_fault().map(str::to_owned)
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
        let dice = |player| Dice::new(settings.seed, player, game);
        let by_material = |choice: Option<shakmaty::Move>| {
            let Some(legal) = choice else { return Report::game_over(game) };
            let score = from_centipawns(original::balance_after(game, legal));
            let line = Line { depth: 1, selective_depth: 1, ..Line::unsearched(vec![legal.into()], score) };
            Report::of_one_line(line, 1, signals.elapsed())
        };
        match settings.strength() {
            Strength::Random => by_material(original::random(game, &limits.only_moves, &mut dice(1))),
            Strength::Material => by_material(original::material(game, &limits.only_moves, &mut dice(2))),
            Strength::Person(rating) => {
                let mut decision = self.person.decide(rating, game, limits, signals, dice(rating.number() as u64));
                while settings.human_pace && !signals.is_stopped() && signals.elapsed() < decision.thinking_time {
                    std::thread::sleep(PACE_TICK);
                    decision.report.elapsed = signals.elapsed();
                }
                decision.report
            }
            Strength::Full => {
                let (lines, threads, tablebases) = (settings.lines, settings.threads, self.tablebases.as_ref());
                self.searcher.search(&Request { game, limits, signals, lines, threads, tablebases }, on_report)
            }
        }
    }
}
