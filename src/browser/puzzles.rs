//! Lessons as puzzles: gathering them from the user's games, posing them, and judging a try.

use anyhow::Result;
use chrono::{Local, NaiveDate};
use serde::{Deserialize, Serialize};

use super::explanation::VerdictView;
use super::library::{Disowned, Library};
use super::notation::{Diagram, Step, legal_move, legal_steps, position};
use super::refusal::Refusal;
use super::retries::{Puzzle, Retries, RetryFile};
use super::reviewing::Reviewer;
use crate::board::Game;
use crate::coach::{Coach, Judgement, Progress, USUAL_NODES};
use crate::language::Language;
use crate::review::words::Words;

/// Only this many of the user's latest games give their lessons unasked, or a large library would bury the day's
/// puzzles.
const RECENT_GAMES: usize = 30;
/// The older games that give their lessons each time that the user asks for more.
const OLDER_GAMES: usize = 10;
/// A single move can afford a longer search than each move of a whole game.
const JUDGING_NODES: u64 = 3 * USUAL_NODES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Gathered {
    games_left: usize,
    /// Older games have not given their lessons.
    has_older: bool,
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
    /// On the move that was tried. None for the two moves that `lesson` is about.
    verdict: Option<VerdictView>,
    /// On the mistake of the game.
    lesson: VerdictView,
}

fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// Takes the lessons of the user's games that have not given them yet, the latest first, and tells what is due after
/// each game.
pub fn gather(
    reviewer: &Reviewer,
    file: &RetryFile,
    wants_older: bool,
    language: Language,
    tell: &dyn Fn(Gathered),
) -> Result<()> {
    let mut retries = file.read()?.unwrap_or_default();
    let library = reviewer.library;
    let unread = library.follow_archive(RECENT_GAMES + OLDER_GAMES)?;
    let mut waiting = library.users_games()?;
    let mut older = waiting.split_off(RECENT_GAMES.min(waiting.len()));
    waiting.retain(|(_, id)| !retries.games.contains(id));
    older.retain(|(_, id)| !retries.games.contains(id));
    if wants_older {
        waiting.extend(older.drain(..OLDER_GAMES.min(older.len())));
    }
    let has_older = !older.is_empty() || unread > 0;
    let mut waiting = waiting.into_iter();
    loop {
        tell(Gathered { games_left: waiting.len(), has_older, agenda: agenda(&retries, language) });
        let Some((game, id)) = waiting.next().filter(|_| !reviewer.progress.is_cancelled()) else { return Ok(()) };
        let slips = match library.slips(&[game])?.pop().flatten() {
            Some(slips) => slips,
            None => reviewer.digest(game)?.slips,
        };
        let lessons = slips.into_iter().filter(|slip| slip.is_lesson).map(|slip| slip.puzzle).collect();
        retries = file.change(|retries| retries.add(Some(id), lessons, today()))?;
    }
}

/// Takes back the puzzles of games that have turned out not to be the user's.
pub fn withdraw(games: &[Disowned], file: &RetryFile) -> Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    let change = |retries: &mut Retries| {
        for game in games {
            retries.games.remove(&game.moves_id);
            game.slips.iter().for_each(|slip| retries.remove(&slip.puzzle));
        }
    };
    file.change(change).map(drop)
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
    Ok(PuzzleView {
        puzzle: puzzle.translated(language),
        diagram: Diagram::new(&position),
        legal: legal_steps(&position, language),
        played: Step::new(&position, legal_move(&position, &puzzle.played)?, language),
    })
}

/// The lessons of a review, or the positions of a finding, which the player wants to retry now.
#[derive(Deserialize)]
pub struct Lessons {
    game: Option<String>,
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
    /// Only a mistake or a blunder fails. The game's mistake and the review's better move are not judged again.
    pub fn judge(
        &self,
        library: &Library,
        file: &RetryFile,
        progress: &Progress,
        language: Language,
    ) -> Result<JudgedAttempt> {
        let explanation = library.explanation(&self.puzzle)?;
        let game = match &explanation {
            Some(explanation) => explanation.context.game()?,
            None => Game::new(position(&self.puzzle.fen)?),
        };
        let mistake = legal_move(game.position(), &self.puzzle.played)?;
        let better = legal_move(game.position(), &self.puzzle.better)?;
        let tried = self.uci.as_ref().map_or(Ok(mistake), |uci| legal_move(game.position(), uci))?;
        let mut coach = Coach::new(JUDGING_NODES).ok_or(Refusal::SearchFailed)?.watched_by(progress);
        let mut judge = |played| {
            let mut verdict = coach.judge(&game, played).ok_or(Refusal::SearchFailed)?;
            if verdict.better[0] == mistake {
                verdict.better = vec![better];
                verdict.missed = None;
            }
            anyhow::Ok(verdict)
        };
        let mut lesson = match &explanation {
            Some(explanation) => explanation.view(&game, language)?,
            None => VerdictView::new(&judge(mistake)?, language),
        };
        if lesson.telling.reason.is_empty() {
            lesson.telling.reason = Words(language).better(game.position(), &[better]);
        }
        let verdict = (tried != mistake && tried != better).then(|| judge(tried)).transpose()?;
        let is_good = tried != mistake && verdict.iter().all(|verdict| verdict.judgement < Some(Judgement::Mistake));
        file.change(|retries| retries.note(&self.puzzle, is_good, today()))?;
        Ok(JudgedAttempt { is_good, verdict: verdict.map(|verdict| VerdictView::new(&verdict, language)), lesson })
    }
}
