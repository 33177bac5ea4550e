//! The game between a person and Ladya, under every front end: actions in, events out, and no words.
//!
//! A [`Table`] holds the game in play with its history, and does no input or output. A [`Session`] puts a table
//! together with the player's files, and is the one place where games are saved and the rating follows the player.

mod action;
pub mod archive;
mod clock;
mod drill;
mod ending;
mod event;
mod face;
mod following;
pub mod history;
mod manners;
mod player;
mod player_record;
mod preparation;
pub mod record;
mod shelf;
mod state;
mod store;
mod table;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use shakmaty::{Chess, Color};

pub use action::{Action, Reply, Setup};
pub use clock::TimeControl;
pub use drill::Drill;
pub use ending::Ending;
pub use event::{Event, Played};
pub use face::{Exercise, Face, Guide, ShelfId};
pub use player::{Opponent, Player, Switches};
use shelf::Shelf;
pub use state::State;
use store::Store;
pub use store::Unsaved;
pub use table::{Table, Venue};

use crate::board::Game;
use crate::skill::Rating;

/// What the command line asks of the game that a session opens with.
pub struct Launch {
    /// The file of games. The player's record lies beside it.
    pub path: PathBuf,
    pub venue: Venue,
    /// `None` keeps the opponent of the last game.
    pub opponent: Option<Opponent>,
    /// The rating follows the player: from `opponent` if there is one, or else from what it has learnt.
    pub follows: bool,
    pub color: Option<Color>,
    pub start: Option<Chess>,
    /// An unfinished game from `start` goes on, and is not begun again.
    pub resumes_from_start: bool,
    /// The first moves of an opening to practise. An unfinished game of that exercise goes on.
    pub opening: Option<Game>,
}

impl Launch {
    /// A launch that changes no setting, and asks for no particular game.
    pub fn plain(path: PathBuf, venue: Venue) -> Self {
        Self {
            path,
            venue,
            opponent: None,
            follows: false,
            color: None,
            start: None,
            resumes_from_start: false,
            opening: None,
        }
    }
}

pub struct Session {
    table: Table,
    store: Option<Store>,
    shelf: Option<Shelf>,
    /// The running clock has been charged up to this moment.
    charged_until: Instant,
}

impl Session {
    /// Resumes the file's last game if that is unfinished, and otherwise begins one.
    pub fn open(launch: Launch) -> Result<Self> {
        let mut shelf = Shelf::beside(&launch.path);
        let (store, table) = Store::open(launch)?;
        shelf.fetch(table.state.player.face);
        Ok(Self { table, store: Some(store), shelf: Some(shelf), charged_until: Instant::now() })
    }

    /// For a front end that stores the table itself.
    #[cfg(any(test, feature = "alice"))]
    pub fn without_files(table: Table) -> Self {
        Self { table, store: None, shelf: None, charged_until: Instant::now() }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn state(&self) -> &State {
        &self.table.state
    }

    /// Whatever the action changes is saved before this returns. If another process has changed the game since the
    /// last [`Session::refresh`], the action was meant for another position, and is not carried out.
    pub fn apply(&mut self, action: Action) -> Vec<Event> {
        self.step(Some(action), Instant::now())
    }

    /// Takes up what other processes have saved, charges the clock, and saves what could not be saved before.
    pub fn refresh(&mut self) -> Vec<Event> {
        self.step(None, Instant::now())
    }

    /// As [`Session::refresh`], but cheap enough to call many times a second.
    pub fn poll(&mut self) -> Vec<Event> {
        let uncharged = self.charged_until.elapsed();
        let time_left = self.table.time_to_flag();
        let is_clock_due = time_left.is_some_and(|left| uncharged >= left.min(store::SAVE_INTERVAL));
        let is_store_due = self.store.as_mut().is_some_and(|store| store.is_due(uncharged));
        if is_clock_due || is_store_due { self.refresh() } else { Vec::new() }
    }

    /// Goes on with an unfinished game of the file.
    pub fn resume(&mut self, key: archive::GameKey) -> Result<Vec<Event>> {
        let Some(store) = &mut self.store else { return Err(archive::NotResumable.into()) };
        let state = store.unfinished_game(key, &mut self.table)?;
        Ok(state.map_or_else(Vec::new, |state| self.apply(Action::Resume(state.into()))))
    }

    /// The unfinished game that the one in play took the place of, until the player moves in this one.
    pub fn left_game(&self) -> Option<archive::GameKey> {
        let left = self.table.history.latest_change_of_game(self.state())?;
        self.store.as_ref()?.key_of(left).filter(|_| left.is_under_way() && self.state().ending().is_none())
    }

    /// What is left on the player's clock at this moment, if it is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        Some(self.table.time_to_flag()?.saturating_sub(self.charged_until.elapsed()))
    }

    /// What following has learnt, if the player has ever been followed.
    pub fn followed_rating(&self) -> Option<Rating> {
        self.store.as_ref()?.followed_rating()
    }

    pub fn is_saved(&self) -> bool {
        self.store.as_ref().is_none_or(Store::is_saved)
    }

    /// What could not be saved at the last try.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.store.as_ref()?.unsaved()
    }

    /// The last save. Its error shows every game that would otherwise be lost.
    pub fn close(&mut self) -> Result<(), Unsaved> {
        self.refresh();
        self.unsaved().map_or(Ok(()), Err)
    }

    fn step(&mut self, action: Option<Action>, now: Instant) -> Vec<Event> {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.charged_until, now));
        let mut events = match &mut self.store {
            Some(store) => store.step(&mut self.table, elapsed, action),
            None => action.map_or_else(Vec::new, |action| self.table.apply(action)),
        };
        if let Some(shelf) = &mut self.shelf {
            shelf.fetch(self.table.state.player.face);
        }
        if let Some(moved) =
            events.iter().position(|event| matches!(event, Event::PlayerMoved(_) | Event::LadyaMoved(_)))
        {
            events.splice(moved + 1..moved + 1, self.departures());
        }
        events
    }
}
