//! The report over many games: whom it is about, and each such player's summary.

mod baselines;
mod comparison;
mod performance;
mod player;
mod results;
mod stored;
mod topic;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::game::{Game, folded, player_key};
use super::words::Words;
use crate::coach::{Evidence, Review};
pub use comparison::Comparison;
pub use performance::{Mistake, Performance};
pub use player::Summary;
pub use results::Results;
pub use topic::phase_key;

const MOST_SUMMARIES: usize = 50;
/// A player whose opponents all have this many times as many games is in the file only as their opponent.
const OWNER_RATIO: usize = 4;

/// What the report keeps of the games so far: about a kilobyte for each side of each.
#[derive(Default)]
pub struct Tally {
    /// The games in which a move was reviewed.
    pub games: usize,
    pub passed_over: usize,
    /// Further copies of games, which are not reviewed again.
    pub repeated: usize,
    /// Several players were asked for by name. Then each has a summary, and none is a mere opponent.
    is_class: bool,
    players: HashMap<String, Player>,
}

#[derive(Default)]
struct Player {
    name: String,
    performances: Vec<Performance>,
    evidence: Evidence,
    /// The keys of the opponents whose moves were reviewed too.
    opponents: HashSet<String>,
}

pub struct Report<'a> {
    pub words: Words,
    tally: &'a Tally,
    /// The player with the most games is first.
    pub summaries: Vec<Summary<'a>>,
}

impl Tally {
    pub fn new(named_players: &[String]) -> Self {
        Self { is_class: named_players.len() > 1, ..Self::default() }
    }

    pub fn add(&mut self, game: &Game, review: &Review, words: Words) {
        self.games += 1;
        for side in &review.sides {
            let player = self.players.entry(player_key(&game.record, side.color)).or_default();
            if player.performances.is_empty() {
                player.name = words.name(&game.record, side.color);
            }
            player.performances.push(Performance::new(game, review, side, words));
            player.evidence += &side.evidence;
            if review.sides.len() == 2 && !self.is_class {
                player.opponents.insert(player_key(&game.record, !side.color));
            }
        }
    }

    pub fn has_player(&self, name: &str) -> bool {
        self.players.contains_key(&folded(name))
    }

    /// Whether the player is in the games only as someone's opponent. In one person's games everyone else is, and in
    /// the games of a class no pupil is.
    fn is_opponent(&self, player: &Player) -> bool {
        let games = player.performances.len();
        let least = if player.opponents.len() == 1 { games + 1 } else { OWNER_RATIO * games };
        let has_more = |key| self.players.get(key).is_some_and(|other: &Player| other.performances.len() >= least);
        !player.opponents.is_empty() && player.opponents.iter().all(has_more)
    }

    pub fn report(&self, words: Words) -> Report<'_> {
        let mut players: Vec<_> = self.players.values().collect();
        players.retain(|player| (player.performances.len() > 1 || self.is_class) && !self.is_opponent(player));
        players.sort_by_key(|player| (Reverse(player.performances.len()), &player.name));
        let summaries = players
            .into_iter()
            .take(MOST_SUMMARIES)
            .map(|player| Summary::new(&player.name, &player.performances, player.evidence.estimate(), words));
        Report { words, tally: self, summaries: summaries.collect() }
    }
}

impl Report<'_> {
    /// Whether this player is in the games only as someone's opponent.
    pub fn is_opponent(&self, player_key: &str) -> bool {
        self.tally.players.get(player_key).is_some_and(|player| self.tally.is_opponent(player))
    }

    pub fn heading(&self) -> String {
        let reviewed = format!("{}: {}", self.words.phrases().games_reviewed, self.tally.games);
        let others = [
            (self.words.phrases().passed_over, self.tally.passed_over),
            (self.words.phrases().repeated, self.tally.repeated),
        ];
        let others = others.into_iter().filter(|&(_, count)| count > 0);
        others.fold(reviewed, |heading, (label, count)| format!("{heading}, {label}: {count}"))
    }

    pub fn footnotes(&self) -> Vec<&'static str> {
        let mut performances = self.tally.players.values().flat_map(|player| &player.performances);
        let mut notes = Vec::new();
        if self.tally.games > 0 {
            notes.push(self.words.phrases().rating_scale);
        }
        if performances.any(|performance| performance.given_rating.is_none()) {
            notes.push(self.words.phrases().rating_is_guessed);
        }
        if self.summaries.len() == MOST_SUMMARIES {
            notes.push(self.words.phrases().other_summaries);
        }
        notes
    }
}
