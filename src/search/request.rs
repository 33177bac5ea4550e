//! What a search is asked for.

use super::limits::{Limits, Signals};
use super::report::Progress;
use super::tablebase::Tablebases;
use crate::board::Game;

/// A callback for each position that the network evaluates, with its ply and its score.
#[cfg(feature = "train")]
pub type Watcher<'a> = &'a dyn Fn(&crate::board::Board, usize, i32);

pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    /// How many of the best moves get a line of their own; one at least.
    pub lines: usize,
    pub tablebases: Option<&'a Tablebases>,
    /// Called about once a second, on the calling thread.
    pub on_progress: Option<&'a dyn Fn(Progress)>,
    /// Called only from the calling thread's search, not from the helpers'.
    #[cfg(feature = "train")]
    pub watcher: Option<Watcher<'a>>,
}

impl<'a> Request<'a> {
    /// One line, without tablebases.
    pub fn plain(game: &'a Game, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self {
            game,
            limits,
            signals,
            lines: 1,
            tablebases: None,
            on_progress: None,
            #[cfg(feature = "train")]
            watcher: None,
        }
    }
}
