//! `Follow Opponent` and its options: when following starts afresh, what it keeps, and when it weighs a move.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::words::parse_number;
use crate::board::Game;
use crate::engine::{FollowFile, Followed, Follower, Settings};
use crate::search::{Limits, Line};
use crate::skill::Rating;

/// With less time than this for our move, the opponent's last move is weighed after we have moved.
const SHORTEST_TIME_TO_SHARE: Duration = Duration::from_millis(200);
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Opponent {
    name: String,
    rating: Option<Rating>,
}

impl Opponent {
    /// Reads UCI's `GM 2800 human Gary Kasparov` or `none none computer Shredder`. An empty text is nobody known.
    pub fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let number = match words.get(1) {
            None if words.is_empty() => 0,
            Some(word) if word.eq_ignore_ascii_case("none") => 0,
            word => parse_number(word?)?,
        };
        let name = words.get(3..).unwrap_or_default().join(" ");
        Some(Self { name, rating: (number > 0).then(|| Rating::clamped(number)) })
    }
}

/// The value of `Follow File`.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Usual,
    Named(PathBuf),
    Off,
}

impl Storage {
    pub fn parse(text: &str) -> Self {
        match text.to_ascii_lowercase().as_str() {
            "" => Self::Usual,
            "none" | "off" => Self::Off,
            _ => Self::Named(text.into()),
        }
    }

    fn open(&self) -> io::Result<Option<FollowFile>> {
        match self {
            Self::Usual => FollowFile::usual().map(Some),
            Self::Named(path) => Ok(Some(FollowFile::at(path))),
            Self::Off => Ok(None),
        }
    }
}

#[derive(Default)]
pub struct Following {
    pub is_on: bool,
    pub opponent: Opponent,
    pub storage: Storage,
    /// Why the file is no longer used. Kept until the client has been told.
    pub complaint: Option<String>,
    may_use_state_folder: bool,
    current: Option<Current>,
}

/// The following of one opponent.
struct Current {
    opponent: Followed,
    follower: Follower,
    storage: Storage,
    /// `None` if no file is used, or after a read or a write has failed.
    file: Option<FollowFile>,
}

impl Following {
    pub fn new(may_use_state_folder: bool) -> Self {
        Self { may_use_state_folder, ..Self::default() }
    }

    /// Brings `settings` up to date. Another opponent, starting rating or file begins the following anew.
    pub fn apply(&mut self, settings: &mut Settings) {
        settings.followed = None;
        if !self.is_on {
            self.current = None;
            return;
        }
        let start = self.opponent.rating.unwrap_or(settings.rating_in_force());
        let opponent = Followed::new(&self.opponent.name, start);
        // A seeded game must not depend on what other processes have played.
        let is_off = settings.seed != 0 || self.storage == Storage::Usual && !self.may_use_state_folder;
        let storage = if is_off { Storage::Off } else { self.storage.clone() };
        // Clients name the opponent again before each game, with the rating that the last one left.
        let is_same = |known: &Followed| match self.opponent.rating {
            Some(_) => known.is_same_person(&opponent),
            None => *known == opponent,
        };
        if !self.current.as_ref().is_some_and(|current| current.storage == storage && is_same(&current.opponent)) {
            self.begin(opponent, start, storage);
        }
        settings.followed = Some(self.current.as_ref().map_or(start, |current| current.follower.rating()));
    }

    fn begin(&mut self, opponent: Followed, start: Rating, storage: Storage) {
        let file = storage.open().unwrap_or_else(|error| self.give_up_file(&error));
        self.current = Follower::new(start).map(|follower| Current { opponent, follower, storage, file });
        self.new_game();
    }

    /// Counts the last game's result, and takes up what other processes have learnt since.
    pub fn new_game(&mut self) {
        let recalled = self.with_file(|file, current| file.recall(&current.opponent)).flatten();
        if let Some(Current { follower, .. }) = &mut self.current {
            follower.resume(recalled.unwrap_or_else(|| follower.learnt()));
        }
    }

    /// Weighs the opponent's new moves, if there is time. Not to be called for a ponder search, whose last move is a
    /// guess.
    pub fn before_move(&mut self, game: &Game, limits: &Limits) {
        match limits.hard_time() {
            Some(time) if time < SHORTEST_TIME_TO_SHARE => {}
            time => self.watch(game, time.map_or(Duration::MAX, |time| time / 8)),
        }
    }

    /// Saves each time, as a client may kill the process without a word.
    pub fn after_move(&mut self, game: &Game, line: &Line) {
        self.watch(game, TIME_AFTER_A_MOVE);
        if let (Some(current), Some(&played)) = (&mut self.current, line.moves.first()) {
            current.follower.answer(played, line.score);
        }
        self.with_file(|file, current| file.keep(&current.opponent, current.follower.learnt()));
    }

    fn watch(&mut self, game: &Game, time: Duration) {
        if let Some(current) = &mut self.current {
            let started = Instant::now();
            current.follower.watch(game, &|| started.elapsed() < time);
        }
    }

    fn with_file<T>(&mut self, action: impl FnOnce(&FollowFile, &Current) -> io::Result<T>) -> Option<T> {
        let current = self.current.as_ref()?;
        action(current.file.as_ref()?, current).map_or_else(|error| self.give_up_file(&error), Some)
    }

    fn give_up_file<T>(&mut self, error: &io::Error) -> Option<T> {
        self.complaint = Some(format!("Follow Opponent goes on without its file: {error}"));
        if let Some(current) = &mut self.current {
            current.file = None;
        }
        None
    }
}
