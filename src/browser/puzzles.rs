//! Lessons as puzzles: gathering them from the archive, posing them, and judging a try.

use anyhow::Result;
use chrono::{Local, NaiveDate};
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Outcome};

use super::listing::translated_name;
use super::notation::{Diagram, Step, legal_move, legal_steps, position};
use super::refusal::Refusal;
use super::retries::{BETWEEN_NAMES, Puzzle, Retries, RetryFile};
use super::reviewing::{VerdictView, game_id, puzzles, review};
use crate::board::Game;
use crate::coach::{Coach, Judgement, LONGEST_GAME_PLIES, Progress, USUAL_NODES};
use crate::language::Language;
use crate::pgn::{Record, Source, sources};
use crate::session::archive::player_in;
use crate::skill::Rating;

/// One move can be given a longer look than each of a game's.
const JUDGING_NODES: u64 = 3 * USUAL_NODES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Gathered {
    games_left: usize,
    agenda: Agenda,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Agenda {
    next: Option<PuzzleView>,
    due: usize,
    later: usize,
    next_day: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    puzzle: Puzzle,
    diagram: Diagram,
    legal: Vec<Step>,
    played: Step,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct JudgedAttempt {
    is_good: bool,
    verdict: VerdictView,
}

fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// Reviews the player's games that have not given their lessons yet, the latest first, and tells what is due after each.
pub fn gather(
    archive: &[u8],
    file: &RetryFile,
    followed: Option<Rating>,
    pool: &ThreadPool,
    language: Language,
    progress: &Progress,
    tell: &dyn Fn(Gathered),
) -> Result<()> {
    let mut retries = file.read()?.unwrap_or_default();
    // Only each game's place is kept, as thousands of records would fill the memory.
    let mut waiting = Vec::new();
    let mut games = sources(archive).take_while(|_| !progress.is_cancelled()).peekable();
    while let Some(source) = games.next() {
        let is_in_play = |record: &Record| record.outcome == Outcome::Unknown && games.peek().is_none();
        let record =
            own_game(&source).map(|(record, _)| record).filter(|record| !retries.games.contains(&game_id(record)));
        if record.as_ref().map(is_in_play) == Some(false) {
            waiting.push(source);
        }
    }
    loop {
        tell(Gathered { games_left: waiting.len(), agenda: agenda(&retries, language) });
        let Some((record, player)) = waiting.pop().as_ref().and_then(own_game) else { return Ok(()) };
        let review = pool.install(|| review(&record, &[player], followed, progress))?;
        let found = review.sides.iter().flat_map(|side| puzzles(&record, side, language)).collect();
        retries = file.change(|retries| retries.add(game_id(&record), found, today()))?;
    }
}

/// With the player's side.
fn own_game(source: &Source) -> Option<(Record, Color)> {
    let player = player_in(&source.tags())?;
    let record = source.read().ok().filter(|record| (1..=LONGEST_GAME_PLIES).contains(&record.main.plies.len()))?;
    Some((record, player.color))
}

fn agenda(retries: &Retries, language: Language) -> Agenda {
    let today = today();
    let (due, later): (Vec<_>, Vec<_>) = retries.cards.iter().partition(|card| card.is_due(today));
    Agenda {
        next: due.iter().find_map(|card| pose(&card.puzzle, language).ok()),
        due: due.len(),
        later: later.len(),
        next_day: later.iter().map(|card| &card.due).min().cloned(),
    }
}

fn pose(puzzle: &Puzzle, language: Language) -> Result<PuzzleView> {
    let position = position(&puzzle.fen)?;
    let names = Vec::from_iter(puzzle.source.split(BETWEEN_NAMES).map(|name| translated_name(name, language)));
    Ok(PuzzleView {
        puzzle: Puzzle { source: names.join(BETWEEN_NAMES), ..puzzle.clone() },
        diagram: Diagram::new(&position),
        legal: legal_steps(&position, language),
        played: Step::new(&position, legal_move(&position, &puzzle.played)?, language),
    })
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
    /// Only a mistake or a blunder fails. About the review's own two moves, the review has the last word.
    pub fn judge(&self, file: &RetryFile, progress: &Progress, language: Language) -> Result<JudgedAttempt> {
        let game = Game::new(position(&self.puzzle.fen)?);
        let mistake = legal_move(game.position(), &self.puzzle.played)?;
        let better = legal_move(game.position(), &self.puzzle.better)?;
        let tried = self.uci.as_ref().map_or(Ok(mistake), |uci| legal_move(game.position(), uci))?;
        let mut coach = Coach::new(JUDGING_NODES).ok_or(Refusal::SearchFailed)?.watched_by(progress);
        let mut verdict = coach.judge(&game, tried).ok_or(Refusal::SearchFailed)?;
        if verdict.better[0] == mistake {
            verdict.better = vec![better];
        }
        if tried == better {
            verdict.judgement = None;
        }
        let is_good = tried != mistake && matches!(verdict.judgement, None | Some(Judgement::Inaccuracy));
        file.change(|retries| retries.note(&self.puzzle, is_good, today()))?;
        Ok(JudgedAttempt { is_good, verdict: VerdictView::new(&verdict, language) })
    }
}
