//! Lessons as puzzles: gathering them from the archive, posing them, and judging a try.

use anyhow::{Context, Result};
use chrono::{Local, NaiveDate};
use rayon::ThreadPool;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Color, Outcome};

use super::notation::{Diagram, Step, legal_move, legal_steps, position};
use super::retries::{Puzzle, Retries, RetryFile};
use super::reviewing::{game_id, puzzles, review, verdict_view};
use crate::archive::player_in;
use crate::board::Game;
use crate::coach::{Coach, LONGEST_GAME_PLIES, Progress, USUAL_NODES};
use crate::language::Language;
use crate::pgn::{Record, sources};

/// One move can be given a longer look than each of a game's.
const JUDGING_NODES: u64 = 3 * USUAL_NODES;

fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// Reviews the player's games that have not given their lessons yet, the latest first, and tells what is due after each.
pub fn gather(
    archive: &[u8],
    file: &RetryFile,
    pool: &ThreadPool,
    language: Language,
    progress: &Progress,
    tell: &dyn Fn(Value),
) -> Result<()> {
    let mut retries = file.read()?;
    let mut waiting = own_games(archive);
    waiting.retain(|(record, _)| !retries.games.contains(&game_id(record)));
    loop {
        tell(json!({ "gamesLeft": waiting.len(), "agenda": agenda(&retries, language) }));
        let Some((record, player)) = waiting.pop() else { return Ok(()) };
        let review = pool.install(|| review(&record, &[player], progress))?;
        let found = review.sides.iter().flat_map(|side| puzzles(&record, side, language)).collect();
        retries = file.change(|retries| retries.add(game_id(&record), found, today()))?;
    }
}

/// Each with the player's side, but not the one that is still being played.
fn own_games(archive: &[u8]) -> Vec<(Record, Color)> {
    let own = sources(archive).filter_map(|source| {
        let player = player_in(&source.tags())?;
        Some((source.read().ok()?, player.color))
    });
    let mut games = Vec::from_iter(own);
    games.pop_if(|(last, _)| last.outcome == Outcome::Unknown);
    games.retain(|(record, _)| (1..=LONGEST_GAME_PLIES).contains(&record.main.plies.len()));
    games
}

fn agenda(retries: &Retries, language: Language) -> Value {
    let today = today();
    let (due, later): (Vec<_>, Vec<_>) = retries.cards.iter().partition(|card| card.is_due(today));
    json!({
        "next": due.iter().find_map(|card| pose(&card.puzzle, language).ok()),
        "due": due.len(),
        "later": later.len(),
        "nextDay": later.iter().map(|card| &card.due).min(),
    })
}

fn pose(puzzle: &Puzzle, language: Language) -> Result<Value> {
    let position = position(&puzzle.fen)?;
    Ok(json!({
        "puzzle": puzzle,
        "diagram": Diagram::new(&position),
        "legal": legal_steps(&position, language),
        "played": Step::new(&position, legal_move(&position, &puzzle.played)?, language),
    }))
}

/// The lessons of a review, which the player wants to retry now.
#[derive(Deserialize)]
pub struct Lessons {
    game: String,
    puzzles: Vec<Puzzle>,
}

impl Lessons {
    pub fn put_first(self, file: &RetryFile) -> Result<()> {
        self.puzzles.iter().try_for_each(|puzzle| pose(puzzle, Language::English).map(drop))?;
        let change = |retries: &mut Retries| {
            retries.add(self.game, self.puzzles.clone(), today());
            retries.bring_forward(&self.puzzles, today());
        };
        file.change(change).map(drop)
    }
}

#[derive(Deserialize)]
pub struct Attempt {
    puzzle: Puzzle,
    /// `None` asks for the solution.
    uci: Option<String>,
}

impl Attempt {
    /// Any move that the coach would not mark is good. About the review's own two moves, the review has the last word.
    pub fn judge(&self, file: &RetryFile, progress: &Progress, language: Language) -> Result<Value> {
        let game = Game::new(position(&self.puzzle.fen)?);
        let mistake = legal_move(game.position(), &self.puzzle.played)?;
        let better = legal_move(game.position(), &self.puzzle.better)?;
        let tried = self.uci.as_ref().map_or(Ok(mistake), |uci| legal_move(game.position(), uci))?;
        let mut coach = Coach::new(JUDGING_NODES).context("out of memory")?.watched_by(progress);
        let mut verdict = coach.judge(&game, tried).context("the search was stopped")?;
        if verdict.better[0] == mistake {
            verdict.better = vec![better];
        }
        let is_good = tried != mistake && (verdict.judgement.is_none() || tried == better);
        file.change(|retries| retries.note(&self.puzzle, is_good, today()))?;
        Ok(json!({ "isGood": is_good, "verdict": verdict_view(&verdict, language) }))
    }
}
