//! What a player can learn from a game, as data. It has no input or output of its own.
//!
//! [`Review::new`] reviews a game, in pieces that do not depend on each other, so any number of threads gives the same
//! result. On the calling thread, [`Coach::judge`] gives the [`Verdict`] on one move and [`lessons`] one side's lessons.

mod accuracy;
mod analysis;
mod doubt;
mod exercise;
mod lesson;
mod look;
mod moves;
mod notation;
mod odds;
mod phase;
mod progress;
mod rating;
mod reason;
mod review;
mod score;
#[cfg(test)]
mod tests;
mod theme;
mod verdict;
mod warning;

use std::time::{Duration, Instant};

use crate::search::Searcher;
use crate::skill::Person;
use look::Effort;

pub use accuracy::accuracy;
pub use analysis::Analysis;
pub use exercise::{Exercise, Task};
pub use lesson::{Budget, Find, Lesson, lessons};
pub use moves::Moves;
pub use notation::{Notation, capitalised};
pub use odds::Odds;
pub use phase::Phase;
pub use progress::Progress;
pub use rating::{Estimate, Evidence, tagged_rating};
pub use reason::{Habit, Reason};
pub use review::{LONGEST_GAME_PLIES, Orders, Pupil, Review, Side};
pub use score::{Judgement, Score};
pub use theme::{Theme, Themes};
pub use verdict::Verdict;

/// The nodes of a first look at a position, unless the user asks for more.
pub const USUAL_NODES: u64 = 6000;
/// The nodes of a search that is made after the deadline.
const HURRIED_NODES: u64 = 100;

/// The tools of one thread.
pub struct Coach {
    searcher: Searcher,
    person: Person,
    /// The nodes of a first look at each position. A move that seems costly gets several times as many.
    nodes: u64,
    deadline: Option<Instant>,
    progress: Progress,
}

impl Coach {
    /// `None` if the memory cannot be had.
    pub fn new(nodes: u64) -> Option<Self> {
        let table_kilobytes = (nodes / 4).clamp(512, 64 << 10) as usize;
        Some(Self {
            searcher: Searcher::new(table_kilobytes)?,
            person: Person::new()?,
            nodes,
            deadline: None,
            progress: Progress::default(),
        })
    }

    /// Lets `progress` cancel this coach's work.
    pub fn watched_by(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// What is left to do after this long gets only a glance.
    pub fn hurried_after(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    fn nodes(&self, effort: Effort) -> u64 {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late { HURRIED_NODES } else { effort.nodes(self.nodes) }
    }
}
