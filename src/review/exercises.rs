//! A player's missed chances as exercises, and their PGN.

use std::collections::{BTreeMap, HashSet};

use shakmaty::zobrist::Zobrist64;
use shakmaty::{ByColor, EnPassantMode, Outcome, Position};

use super::game::{Game, player_key, tag_text};
use super::signature::TAG;
use super::summary::Report;
use super::words::Words;
use crate::coach::{Notation, Review, Verdict};
use crate::pgn::{Line, Nag, Record, Tags, sources};

/// The value of the review's tag, by which a file of exercises is told from a file of games.
const SIGNATURE: &str = "version=1 kind=exercise";

pub struct Exercise {
    pub game: usize,
    pub names: ByColor<String>,
    pub date: Option<String>,
    player_key: String,
    /// The task is its position, and the solution its better line.
    pub verdict: Verdict,
}

impl Exercise {
    pub fn all_of(game: &Game, review: &Review, words: Words) -> Vec<Self> {
        let verdicts = review.sides.iter().flat_map(|side| &side.exercises);
        let exercise = |verdict: &Verdict| Self {
            game: game.number,
            names: ByColor::new_with(|color| words.name(&game.record, color)),
            date: tag_text(&game.record, "Date"),
            player_key: player_key(&game.record, verdict.position.turn()),
            verdict: verdict.clone(),
        };
        verdicts.map(exercise).collect()
    }

    pub fn player(&self) -> &str {
        self.names.get(self.verdict.position.turn())
    }

    pub fn task(&self, words: Words) -> &'static str {
        words.to_move(self.verdict.position.turn())
    }

    pub fn solution(&self, words: Words) -> String {
        words.0.line(&self.verdict.position, &self.verdict.better)
    }

    /// Why the solution works, and what was played instead.
    pub fn explanation(&self, words: Words) -> String {
        let reason = self.verdict.missed.as_ref().map(|reason| reason.sentence(&words.0) + " ");
        reason.unwrap_or_default() + &words.game_went(&words.marked_move(&self.verdict))
    }

    fn record(&self, number: usize, words: Words) -> Record {
        let mut tags = Tags::default();
        tags.set("Event", format!("{} {number}", words.pick("Exercise", "Упражнение")));
        tags.set("White", &self.names.white);
        tags.set("Black", &self.names.black);
        if let Some(date) = &self.date {
            tags.set("Date", date);
        }
        // A Lichess study turns the board by this tag.
        tags.set("Orientation", self.verdict.position.turn());
        tags.set(TAG, SIGNATURE);
        let mut main: Line = self.verdict.better.iter().copied().collect();
        main.comments.push(format!(
            "{}. {}",
            self.task(words),
            words.pick("Find the best move.", "Найдите лучший ход.")
        ));
        main.plies[0].glyphs.push(Nag::GOOD_MOVE);
        main.plies[0].comments.push(self.explanation(words));
        Record { tags, start: self.verdict.position.clone(), main, outcome: Outcome::Unknown }
    }
}

/// One set for each player whom the report is about, with each position once.
pub fn by_player(exercises: Vec<Exercise>, report: &Report) -> Vec<Vec<Exercise>> {
    let mut seen = HashSet::new();
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for exercise in exercises.into_iter().filter(|exercise| !report.is_opponent(&exercise.player_key)) {
        let position: Zobrist64 = exercise.verdict.position.zobrist_hash(EnPassantMode::Legal);
        if seen.insert((exercise.player_key.clone(), position)) {
            sets.entry(exercise.player_key.clone()).or_default().push(exercise);
        }
    }
    sets.into_values().collect()
}

pub fn are_exercises(content: &[u8]) -> bool {
    let mut games = sources(content).peekable();
    games.peek().is_some() && games.all(|game| game.tags().get(TAG) == Some(SIGNATURE))
}

pub fn as_pgn(sets: &[Vec<Exercise>], words: Words) -> String {
    let numbered = sets.iter().flat_map(|set| set.iter().zip(1..));
    numbered.map(|(exercise, number)| exercise.record(number, words).to_string()).collect()
}
