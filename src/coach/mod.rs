//! What a player can learn from a game, as data. It has no input or output of its own.
//!
//! The work comes in pieces that do not depend on each other, so any number of threads gives the same result:
//! [`Coach::search_stretch`] for each stretch of the game makes an [`Analysis`], and [`Coach::odds`] then tells, for a
//! move that matters, how many people find a good one. [`lessons`] does it all for one side on the calling thread.

mod accuracy;
mod analysis;
mod lesson;
mod odds;
mod phase;
mod rating;
mod score;
#[cfg(test)]
mod tests;

use std::time::Instant;

use crate::search::Searcher;
use crate::skill::Person;

pub use accuracy::accuracy;
pub use analysis::{Analysis, Moves};
pub use lesson::{Budget, Find, Lesson, lessons};
pub use odds::Odds;
pub use phase::Phase;
pub use rating::{Estimate, Evidence};
pub use score::{Judgement, Score};

/// The nodes of a search that is made after the deadline.
const HURRIED_NODES: u64 = 100;

/// The tools of one thread.
pub struct Coach {
    searcher: Searcher,
    person: Person,
    /// For a first look at each position. A move that seems costly gets several times as many.
    nodes: u64,
    deadline: Option<Instant>,
}

impl Coach {
    /// `None` if the memory cannot be had.
    pub fn new(nodes: u64) -> Option<Self> {
        let table_kilobytes = (nodes / 4).clamp(512, 64 << 10) as usize;
        Some(Self { searcher: Searcher::new(table_kilobytes)?, person: Person::new()?, nodes, deadline: None })
    }

    fn nodes(&self, times: u64) -> u64 {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late { HURRIED_NODES } else { self.nodes * times }
    }
}
