//! A player's mistakes as exercises, and their PGN.

use std::collections::{BTreeMap, HashSet};

use shakmaty::zobrist::Zobrist64;
use shakmaty::{ByColor, Chess, EnPassantMode, Outcome, Position};

use super::game::{Game, player_key, tag_text};
use super::signature::TAG;
use super::summary::Report;
use super::words::Words;
use crate::coach::{self, Notation, Review, Task};
use crate::pgn::{Nag, Record, Tags, Variation, sources};

/// The value of the review's tag, by which a file of exercises is told from a file of games.
const SIGNATURE: &str = "version=1 kind=exercise";
/// Follows the signature, and precedes the file's checksum, which shows whether someone has edited the file since.
const CHECKSUM: &str = " crc=";

pub struct Exercise {
    pub game: usize,
    pub names: ByColor<String>,
    pub date: Option<String>,
    player_key: String,
    pub problem: coach::Exercise,
}

impl Exercise {
    pub fn all_of(game: &Game, review: &Review, words: Words) -> Vec<Self> {
        let problems = review.sides.iter().flat_map(|side| &side.exercises);
        let exercise = |problem: &coach::Exercise| Self {
            game: game.number,
            names: ByColor::new_with(|color| words.name(&game.record, color)),
            date: tag_text(&game.record, "Date"),
            player_key: player_key(&game.record, problem.verdict.position.turn()),
            problem: problem.clone(),
        };
        problems.map(exercise).collect()
    }

    fn position(&self) -> &Chess {
        &self.problem.verdict.position
    }

    pub fn player(&self) -> &str {
        self.names.get(self.position().turn())
    }

    pub fn turn(&self, words: Words) -> &'static str {
        words.to_move(self.position().turn())
    }

    pub fn question(&self, words: Words) -> String {
        match self.problem.task {
            Task::FindBestMove => words.phrases().find_the_best_move.to_owned(),
            Task::BlunderCheck => words.blunder_check(&self.problem.verdict),
        }
    }

    pub fn solution(&self, words: Words) -> String {
        words.0.line(self.position(), &self.problem.solution)
    }

    /// Why the solution works, and what was played instead or should have been.
    pub fn explanation(&self, words: Words) -> String {
        let verdict = &self.problem.verdict;
        let reason = self.problem.reason().map(|reason| reason.sentence(&words.0) + " ").unwrap_or_default();
        match self.problem.task {
            Task::FindBestMove => reason + &words.game_went(&words.marked_move(verdict)),
            Task::BlunderCheck => reason + &words.better(&verdict.position, &verdict.better[..1]),
        }
    }

    /// The explanation as it follows the solution, which it does not repeat.
    pub fn after_solution(&self, words: Words) -> String {
        let explanation = self.explanation(words);
        let blow = match self.problem.task {
            Task::FindBestMove => self.solution(words),
            Task::BlunderCheck => words.0.line(&self.problem.verdict.position_after(), &self.problem.solution[1..]),
        };
        explanation
            .strip_prefix(&blow)
            .filter(|rest| rest.starts_with([':', ',', '.']))
            .map_or_else(|| format!(". {explanation}"), str::to_owned)
    }

    /// As an interactive lesson, a Lichess study gives the reader the side that makes the last move, or the one that
    /// has the reader's name. So a blunder check, where the reader plays the opponent's moves, names no players.
    fn record(&self, number: usize, words: Words) -> Record {
        let title = format!("{} {number}", words.phrases().exercise);
        let is_blunder_check = self.problem.task == Task::BlunderCheck;
        let mut tags = Tags::default();
        tags.set("Event", &title);
        if !is_blunder_check {
            tags.set("White", &self.names.white);
            tags.set("Black", &self.names.black);
        }
        if let Some(date) = &self.date {
            tags.set("Date", date);
        }
        tags.set("ChapterName", format!("{title}: {}", self.player()));
        tags.set("ChapterMode", "gamebook");
        tags.set("Orientation", self.position().turn() ^ is_blunder_check);
        tags.set(TAG, SIGNATURE);
        let mut main: Variation = self.problem.solution.iter().copied().collect();
        main.comments.push(format!("{}. {}", self.turn(words), self.question(words)));
        main.plies[usize::from(is_blunder_check)].glyphs.push(Nag::GOOD_MOVE);
        // The explanation comes last, or it would give away the moves that are still to be found.
        main.plies[self.problem.solution.len() - 1].comments.push(self.explanation(words));
        Record { tags, start: self.position().clone(), main, outcome: Outcome::Unknown }
    }
}

/// One set for each player whom the report is about, with each position once.
pub fn by_player(exercises: Vec<Exercise>, report: &Report) -> Vec<Vec<Exercise>> {
    let mut seen = HashSet::new();
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for exercise in exercises.into_iter().filter(|exercise| !report.is_opponent(&exercise.player_key)) {
        let position: Zobrist64 = exercise.position().zobrist_hash(EnPassantMode::Legal);
        if seen.insert((exercise.player_key.clone(), position)) {
            sets.entry(exercise.player_key.clone()).or_default().push(exercise);
        }
    }
    sets.into_values().collect()
}

/// Whether the content is just as [`as_pgn`] wrote it.
pub fn are_unedited(content: &[u8]) -> bool {
    let signature = sources(content).next().and_then(|game| game.tags().get(TAG).map(str::to_owned));
    let text = String::from_utf8_lossy(content);
    signature.is_some_and(|signature| {
        signature.starts_with(&format!("{SIGNATURE}{CHECKSUM}"))
            && with_checksum(&text.replace(&signature, SIGNATURE)) == text
    })
}

pub fn as_pgn(sets: &[Vec<Exercise>], words: Words) -> String {
    let numbered = sets.iter().flat_map(|set| set.iter().zip(1..));
    with_checksum(&String::from_iter(numbered.map(|(exercise, number)| exercise.record(number, words).to_string())))
}

fn with_checksum(pgn: &str) -> String {
    pgn.replace(SIGNATURE, &format!("{SIGNATURE}{CHECKSUM}{:08x}", crc32fast::hash(pgn.as_bytes())))
}
