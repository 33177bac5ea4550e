//! The file of games, which any number of processes may share.
//!
//! Each save puts the game in play at the end. A game that the file will not take waits here until it does.

mod entry;
pub(super) mod own_tag;
mod saved_game;
mod tail;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use shakmaty::Outcome;

use super::record::record;
use super::state::GameId;
use super::{Face, State};
use crate::files::{self, named};
use crate::pgn::{OWN_TAG, Record, Source, Tags, sources};
use entry::{Entry, Found};
use own_tag::game_numbers;
pub use own_tag::player_in;
pub use tail::as_text;
use tail::{LARGEST_FILE, Tail};

pub struct Archive {
    path: PathBuf,
    /// The games that this process has had in play, if they have been in the file.
    entries: HashMap<GameId, Entry>,
    /// The games that the next save writes, in this order.
    unsaved: Vec<State>,
    /// Games that were left before the player moved. The next save takes them out of the file.
    discarded: Vec<GameId>,
    /// The file's length and time when it was last seen.
    stamp: Option<(u64, SystemTime)>,
    polled_stamp: Option<(u64, SystemTime)>,
    /// Whether `stamp` was taken under the lock. After a save it is not, so it may hide another process's write.
    pub is_stamp_sure: bool,
}

/// The file's last game, with its tags.
pub struct LastGame {
    pub state: State,
    pub tags: Tags,
}

/// The lock on the file, needed to read or edit it. Holds `None` while there is no file.
pub struct Lock(Option<io::Result<Tail>>);

/// Names one game of the file for as long as no move is made in it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameKey {
    number: Option<u32>,
    moves: u32,
}

impl GameKey {
    pub fn of(game: &Record) -> Self {
        let played = saved_game::state(game, GameId::default()).game;
        let number = own_tag::word(&game.tags, "game").and_then(|number| number.parse().ok());
        Self { number, moves: played.fingerprint(played.moves().len()) as u32 }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("that game is over, or has been played on since the list was made")]
pub struct NotResumable;

impl Archive {
    pub fn usual_path() -> Result<PathBuf> {
        Ok(files::state_folder().context("games cannot be saved; give --pgn FILE")?.join("games.pgn"))
    }

    pub fn open(path: &Path) -> Result<(Self, Option<LastGame>)> {
        let content = read(path)?;
        let mut archive = Self {
            path: path.to_owned(),
            entries: HashMap::new(),
            unsaved: Vec::new(),
            discarded: Vec::new(),
            stamp: None,
            polled_stamp: None,
            is_stamp_sure: false,
        };
        let Some(source) = tail::last_game(&content) else { return Ok((archive, None)) };
        let tags = source.tags();
        if source.is_closed() {
            return Ok((archive, Some(LastGame { state: saved_game::closed_state(&tags), tags })));
        }
        // Only a reading from the file's start can say which game and line are at fault.
        let game = source.read().or_else(|fault| sources(&content).last().map_or(Err(fault), |last| last.read()));
        let game = game.map_err(|fault| anyhow!("{fault}; the file is left as it is")).with_context(named(path))?;
        let entry = Entry::new(source.bytes(), game);
        let state = entry.state(GameId::default());
        archive.entries.insert(state.id, entry);
        Ok((archive, Some(LastGame { state, tags })))
    }

    /// Whether the file has changed, and then stayed the same since the last call. An editor takes no lock, so a file
    /// that is still changing may be half written.
    pub fn has_settled_change(&mut self) -> bool {
        let now = self.read_stamp();
        std::mem::replace(&mut self.polled_stamp, now) == now && now != self.stamp
    }

    fn read_stamp(&self) -> Option<(u64, SystemTime)> {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    }

    /// Waits for any other process to finish its step.
    pub fn lock(&mut self) -> Lock {
        let lock = Lock(self.path.exists().then(|| Tail::lock(&self.path)));
        self.stamp = self.read_stamp();
        self.is_stamp_sure = true;
        lock
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &State> {
        self.unsaved.iter()
    }

    pub fn key_of(&self, id: GameId) -> Option<GameKey> {
        self.entries.get(&id).map(|entry| GameKey::of(&entry.game))
    }

    /// Our game as another process has changed it. If `is_idle`, this may instead be a game that the other process has
    /// begun since, whose id comes from `new_id`.
    pub fn newer_version(
        &mut self,
        lock: &mut Lock,
        ours: &State,
        is_idle: bool,
        new_id: impl FnOnce() -> GameId,
    ) -> Option<State> {
        // Moves of ours that the file lacks must not be replaced. The next save sorts the two versions out.
        if self.unsaved.iter().any(|state| state.id == ours.id) {
            return None;
        }
        let Some(tail) = lock.0.as_mut() else {
            self.restore_lost_games(None, ours);
            return None;
        };
        let tail = tail.as_mut().ok()?;
        let found = self.entries.get_mut(&ours.id).map(|entry| entry.find(tail)).transpose().ok()?;
        let (id, entry) = match found {
            Some(Found::Changed(_, theirs)) if !theirs.is_stale_copy_of(&self.entries[&ours.id]) => (ours.id, *theirs),
            Some(Found::Changed(..) | Found::Gone) => {
                self.restore_lost_games(Some(tail), ours);
                if !is_idle || !self.unsaved.is_empty() {
                    return None;
                }
                self.game_begun_elsewhere(tail, new_id)?
            }
            _ if is_idle => self.game_begun_elsewhere(tail, new_id)?,
            _ => return None,
        };
        let mut state = entry.state(id);
        if !entry.has_own_tag() {
            state.player = ours.player;
        }
        self.entries.insert(id, entry);
        Some(state)
    }

    fn game_begun_elsewhere(&self, tail: &Tail, new_id: impl FnOnce() -> GameId) -> Option<(GameId, Entry)> {
        let is_known = |last: &Source| self.entries.values().any(|entry| entry.is_same_game(last));
        let last = tail.last_game().filter(|last| !is_known(last) && !last.is_closed())?;
        let game = last.read().ok().filter(|game| player_in(&game.tags).is_some())?;
        Some((new_id(), Entry::new(last.bytes(), game)))
    }

    /// The file was deleted, or an editor has saved an older copy over it. The next save puts back what this process
    /// had saved and the file now lacks.
    fn restore_lost_games(&mut self, mut tail: Option<&mut Tail>, in_play: &State) {
        let mut ids = Vec::from_iter(self.entries.keys().copied().filter(|&id| id != in_play.id));
        ids.sort_by_key(|id| id.0);
        for id in ids.into_iter().chain([in_play.id]) {
            let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.was_written || id == in_play.id) else {
                continue;
            };
            let is_lost = match tail.as_mut().map(|tail| entry.find(tail)) {
                None | Some(Ok(Found::Gone)) => true,
                Some(Ok(Found::Changed(_, theirs))) => theirs.is_stale_copy_of(entry),
                Some(Ok(Found::Unchanged(_)) | Err(_)) => false,
            };
            let state = if id == in_play.id { in_play.clone() } else { entry.state(id) };
            if is_lost && is_blank(&state) {
                self.entries.remove(&id);
            } else if is_lost && self.unsaved.iter().all(|waiting| waiting.id != id) {
                self.unsaved.push(state);
            }
        }
    }

    /// The state of an unfinished game, as game `id`. `None` if it is the game `in_play`.
    pub fn unfinished_game(&mut self, key: GameKey, id: GameId, in_play: GameId) -> Result<Option<State>> {
        let is_wanted = |source: &Source| {
            game_numbers(source.bytes()).next() == key.number
                && source.read().is_ok_and(|game| game.outcome == Outcome::Unknown && GameKey::of(&game) == key)
        };
        let mut tail = Tail::lock(&self.path).with_context(named(&self.path))?;
        let span = tail.find(is_wanted).with_context(named(&self.path))?.ok_or(NotResumable)?;
        let text = tail.text(span);
        if self.entries.get(&in_play).is_some_and(|entry| entry.has_text(text)) {
            return Ok(None);
        }
        let entry = Entry::new(text, sources(text).next().ok_or(NotResumable)?.read()?);
        let state = entry.state(id);
        self.entries.insert(id, entry);
        Ok(Some(state))
    }

    /// Has the next save write the game in play, if the file does not hold it as it now is.
    pub fn note_change(&mut self, state: &State) {
        self.unsaved.retain(|other| other.id != state.id);
        if !self.entries.get(&state.id).map_or_else(|| is_blank(state), |entry| entry.holds(state)) {
            self.unsaved.push(state.clone());
        }
    }

    /// Only the file's last game resumes, so a game that comes back into play is written again. On the board even a
    /// game without moves is written, to keep the clock and starting position that were set up.
    pub fn put_in_play(&mut self, state: &State) {
        self.discarded.retain(|&id| id != state.id);
        self.unsaved.retain(|other| other.id != state.id);
        if state.began_on_board || !is_blank(state) || self.entries.contains_key(&state.id) {
            self.unsaved.push(state.clone());
        }
    }

    pub fn leave(&mut self, state: &State) {
        if !state.has_own_move() && state.ending().is_none() {
            self.unsaved.retain(|other| other.id != state.id);
            self.discarded.push(state.id);
        }
    }

    /// After an error the file is as it was, and the next save tries the same again.
    pub fn save(&mut self, lock: Lock) -> Result<()> {
        self.discarded.retain(|id| self.entries.get(id).is_some_and(Entry::is_all_ladyas));
        if self.unsaved.is_empty() && self.discarded.is_empty() {
            return Ok(());
        }
        let tail = lock.0.unwrap_or_else(|| Tail::lock(&self.path));
        let written = self.write(tail).with_context(named(&self.path))?;
        self.discarded.drain(..).for_each(|id| drop(self.entries.remove(&id)));
        self.entries.extend(written);
        self.stamp = self.read_stamp();
        self.is_stamp_sure = false;
        self.unsaved.clear();
        Ok(())
    }

    fn write(&self, tail: io::Result<Tail>) -> Result<Vec<(GameId, Entry)>> {
        let mut tail = tail?;
        for mut entry in self.discarded.iter().filter_map(|id| self.entries.get(id).cloned()) {
            // A game that someone else has changed meanwhile stays.
            if let Found::Unchanged(span) = entry.find(&mut tail)? {
                tail.remove(span);
            }
        }
        let mut written = Vec::new();
        for state in &self.unsaved {
            written.push((state.id, Entry::write(&mut tail, state, self.entries.get(&state.id).cloned())?));
        }
        tail.commit()?;
        Ok(written)
    }
}

fn is_blank(state: &State) -> bool {
    state.game.moves().is_empty() && state.declared.is_none() && state.player.face == Face::default()
}

/// How many of a saved game's first plies were made for the player, as an exercise.
pub fn set_plies(game: &Record) -> usize {
    saved_game::state(game, GameId::default()).set_plies()
}

/// A game as it would be written if it were new to the file, but without a number.
pub fn record_with_own_tag(state: &State) -> Record {
    let mut record = record(state);
    record.tags.set(OWN_TAG, own_tag::words(state));
    record
}

/// The text of an archive. A missing file reads as empty, provided that its folder exists.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let has_folder = || path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    match files::read_shared(path, LARGEST_FILE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && has_folder() => Ok(Vec::new()),
        other => other.and_then(as_text).with_context(named(path)),
    }
}
