//! The record of retries: which puzzles are waiting and until when. It lies beside the archive, as JSON.

use std::collections::BTreeSet;
use std::path::Path;

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};

use super::listing::translated_name;
use crate::json_file::{JsonFile, Versioned};
use crate::language::Language;

/// Separates the two players' names in `Puzzle::source`.
pub const BETWEEN_NAMES: &str = " – ";
/// A failed puzzle comes back after the first of these intervals, and each solution moves it on to the next.
const DAYS_BETWEEN: [u64; 3] = [1, 3, 7];

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Puzzle {
    pub fen: String,
    /// The mistake that was made.
    pub played: String,
    /// The move that the review showed instead.
    pub better: String,
    /// The player's.
    pub rating: i32,
    /// Who played the game.
    pub source: String,
}

impl Puzzle {
    pub fn translated(&self, language: Language) -> Self {
        let names = Vec::from_iter(self.source.split(BETWEEN_NAMES).map(|name| translated_name(name, language)));
        Self { source: names.join(BETWEEN_NAMES), ..self.clone() }
    }

    fn is(&self, other: &Self) -> bool {
        self.fen == other.fen && self.played == other.played
    }
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// As `2026-12-31`, so that text order is the order of days.
    pub due: String,
    /// How often the puzzle has been solved since it was last failed; `None` if it has never been failed.
    solved: Option<usize>,
    /// The day of the last try that counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tried: Option<String>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Retries {
    /// The ids of the games whose lessons have been taken in.
    pub games: BTreeSet<String>,
    /// A puzzle that has been learnt is no longer here.
    pub cards: Vec<Card>,
}

impl Versioned for Retries {
    const VERSION: u32 = 1;
}

pub type RetryFile = JsonFile<Retries>;

impl Retries {
    pub fn file_beside(archive: &Path) -> RetryFile {
        JsonFile::at(archive.with_extension("retries.json"))
    }

    /// Adds the puzzles, due today; one that is here already keeps its day. With a `game` id, that game is marked as
    /// having given all its lessons.
    pub fn add(&mut self, game: Option<String>, puzzles: Vec<Puzzle>, today: NaiveDate) {
        self.games.extend(game);
        for puzzle in puzzles {
            if self.position(&puzzle).is_none() {
                self.cards.push(Card { puzzle, due: today.to_string(), solved: None, tried: None });
            }
        }
    }

    /// Makes these the first puzzles of today, in this order.
    pub fn bring_forward(&mut self, puzzles: &[Puzzle], today: NaiveDate) {
        let is_wanted = |card: &Card| puzzles.iter().any(|puzzle| puzzle.is(&card.puzzle));
        let rank = |card: &Card| puzzles.iter().position(|puzzle| puzzle.is(&card.puzzle)).unwrap_or(usize::MAX);
        self.cards.sort_by_cached_key(rank);
        self.cards.iter_mut().filter(|card| is_wanted(card)).for_each(|card| card.due = today.to_string());
    }

    /// Only the first try on a day that the puzzle is due counts.
    pub fn note(&mut self, puzzle: &Puzzle, is_solved: bool, today: NaiveDate) {
        let Some(index) = self.position(puzzle).filter(|&index| self.cards[index].is_due(today)) else { return };
        let card = &mut self.cards[index];
        // A puzzle that was brought forward can be due twice in a day.
        if card.tried != Some(today.to_string()) {
            card.tried = Some(today.to_string());
            card.solved = if is_solved { card.solved.map(|times| times.saturating_add(1)) } else { Some(0) };
        }
        match card.solved.and_then(|times| DAYS_BETWEEN.get(times)) {
            Some(&days) => card.due = (today + Days::new(days)).to_string(),
            None => drop(self.cards.remove(index)),
        }
    }

    /// Moves the puzzle behind the others, and counts no try.
    pub fn skip(&mut self, puzzle: &Puzzle) {
        self.cards.sort_by_key(|card| card.puzzle.is(puzzle));
    }

    pub fn remove(&mut self, puzzle: &Puzzle) {
        self.cards.retain(|card| !card.puzzle.is(puzzle));
    }

    fn position(&self, puzzle: &Puzzle) -> Option<usize> {
        self.cards.iter().position(|card| card.puzzle.is(puzzle))
    }
}

impl Card {
    pub fn is_due(&self, today: NaiveDate) -> bool {
        self.due <= today.to_string()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const FIRST_VERSION: &str = include_str!("../../tests/cases/retries-1.json");

    fn day(number: u32) -> NaiveDate {
        NaiveDate::from_ymd_opt(2027, 1, number).unwrap()
    }

    /// The day on which the puzzle is due after each try, for which the player has called it up.
    fn schedule(tries: &[(u32, bool)]) -> Vec<Option<String>> {
        let mut retries: Retries = serde_json::from_str(FIRST_VERSION).unwrap();
        let puzzle = retries.cards.remove(0).puzzle;
        retries.cards.clear();
        retries.add(None, vec![puzzle.clone()], day(1));
        let due_after = |&(today, is_solved): &(u32, bool)| {
            retries.bring_forward(std::slice::from_ref(&puzzle), day(today));
            retries.note(&puzzle, is_solved, day(today));
            retries.cards.first().map(|card| card.due.clone())
        };
        tries.iter().map(due_after).collect()
    }

    #[test]
    fn a_failed_puzzle_comes_back_until_it_is_solved_on_three_later_days() {
        let due = |number| Some(day(number).to_string());
        assert_eq!(schedule(&[(1, true)]), [None]);
        assert_eq!(schedule(&[(1, false), (2, true), (2, true), (2, true)]), [due(2), due(5), due(5), due(5)]);
        let tries = [(1, false), (1, true), (2, true), (5, false), (6, true), (9, true), (20, true)];
        assert_eq!(schedule(&tries), [due(2), due(2), due(5), due(6), due(9), due(16), None]);
    }

    #[test]
    fn writers_at_the_same_time_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let file = Retries::file_beside(&folder.path().join("games.pgn"));
        std::thread::scope(|scope| {
            for writer in 0..8 {
                let file = &file;
                scope.spawn(move || {
                    file.change(|retries| retries.add(Some(writer.to_string()), vec![], day(1))).unwrap()
                });
            }
        });
        assert_eq!(file.read().unwrap().unwrap().games.len(), 8);
    }

    #[test]
    fn a_later_version_or_a_damaged_file_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = Retries::file_beside(&folder.path().join("games.pgn"));
        for (content, cause) in [(r#"{"version": 2}"#, "version 2"), (&FIRST_VERSION[..40], "damaged")] {
            fs::write(&file.path, content).unwrap();
            let error = format!("{:#}", file.change(|_| {}).unwrap_err());
            assert!(error.contains(cause) && error.contains("games.retries.json"), "{error}");
            assert_eq!(fs::read_to_string(&file.path).unwrap(), content);
        }
    }
}
