//! `Follow Opponent` and `UCI_Opponent`: when following starts afresh, and which searches are moves in a game.

use std::time::{Duration, Instant};

use super::words::parse_number;
use crate::board::Game;
use crate::engine::{Follower, Settings};
use crate::search::{Limits, Line};
use crate::skill::Rating;

/// A server moves a rating a little after each game, which does not make its owner somebody else.
const LARGEST_CHANGE_OF_RATING: i32 = 100;
/// With less time than this for a move, the opponent's last one is weighed after it.
const SHORTEST_TIME_TO_SHARE: Duration = Duration::from_millis(200);
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(50);

#[derive(Default, PartialEq, Eq)]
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

    fn is_same_person(&self, other: &Self) -> bool {
        let change = self.rating.zip(other.rating).map(|(old, new)| (old.number() - new.number()).abs());
        self == other || self.name == other.name && change.is_some_and(|change| change <= LARGEST_CHANGE_OF_RATING)
    }
}

#[derive(Default)]
pub struct Following {
    pub is_on: bool,
    opponent: Opponent,
    start: Option<Rating>,
    /// Made at the first move, as the options may come in any order.
    follower: Option<Follower>,
}

impl Following {
    /// Clients name the opponent again before each game, and what was learnt must outlast that.
    pub fn meet(&mut self, opponent: Opponent) {
        if self.follower.is_none() || !self.opponent.is_same_person(&opponent) {
            (self.opponent, self.follower) = (opponent, None);
        }
    }

    /// Brings `settings` up to date. A change in the starting rating begins the following anew.
    pub fn apply(&mut self, settings: &mut Settings) {
        let otherwise = Settings { followed: None, ..*settings }.rating_in_force();
        let start = self.is_on.then(|| self.opponent.rating.unwrap_or(otherwise));
        if std::mem::replace(&mut self.start, start) != start {
            self.follower = None;
        }
        settings.followed = self.follower.as_ref().map(Follower::rating).or(start);
    }

    pub fn end_game(&mut self) {
        self.follower.iter_mut().for_each(Follower::guess_result);
    }

    /// Not for a ponder search, whose last move is a guess.
    pub fn before_move(&mut self, game: &Game, limits: &Limits) {
        match limits.hard_time() {
            Some(time) if time < SHORTEST_TIME_TO_SHARE => {}
            time => self.watch(game, time.map_or(Duration::MAX, |time| time / 8)),
        }
    }

    pub fn after_move(&mut self, game: &Game, line: &Line) {
        self.watch(game, TIME_AFTER_A_MOVE);
        if let (Some(follower), Some(&played)) = (&mut self.follower, line.moves.first()) {
            follower.answer(played, line.score);
        }
    }

    fn watch(&mut self, game: &Game, time: Duration) {
        self.follower = self.follower.take().or_else(|| Follower::new(self.start?));
        if let Some(follower) = &mut self.follower {
            let started = Instant::now();
            follower.watch(game, &|| started.elapsed() < time);
        }
    }
}
