//! The coach's review of a game, as the page is told it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::ThreadPool;
use serde::Serialize;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Color, EnPassantMode, Position};

use super::explanation::{Explanation, VerdictView};
use super::library::{Digest, GameNumber, Library, Slip};
use super::listing::{Listed, name};
use super::notation::{Playback, score_text, uci};
use super::refusal::Refusal;
use super::retries::{BETWEEN_NAMES, Puzzle};
use crate::board::to_fen;
use crate::coach::{
    Judgement, LONGEST_GAME_PLIES, Moves, Orders, Progress, Pupil, Review, Side, USUAL_NODES, Verdict, tagged_rating,
};
use crate::language::Language;
use crate::pgn::Record;
use crate::review::annotation::annotated;
use crate::review::game::Game;
use crate::review::signature::{prose, remove_earlier};
use crate::review::summary::Performance;
use crate::review::words::Words;
use crate::session::archive::{player_in, set_plies};
use crate::skill::{Rating, Strength};

const PROGRESS_TICK: Duration = Duration::from_millis(80);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ReviewEvent {
    Game(Box<Reviewed>),
    Progress(f32),
    Report(Report),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    listed: Listed,
    line: Playback,
    comments: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    id: String,
    /// White's winning chances in each position.
    chances: Vec<f32>,
    scores: Vec<String>,
    /// For each move.
    verdicts: Vec<Option<VerdictView>>,
    /// None for a side that made no move.
    white: Option<SideReport>,
    black: Option<SideReport>,
    /// With the marks, as `ladya review --out` writes it.
    pgn: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideReport {
    accuracy: f32,
    rating: i32,
    lessons: Vec<LessonView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonView {
    ply: usize,
    puzzle: Puzzle,
}

/// A game to review.
pub enum Subject {
    InLibrary(GameNumber),
    /// The game in play, or a position.
    Other(Box<Record>),
}

/// Reviews games, and keeps in the library what it finds of the user's side.
pub struct Reviewer<'a> {
    pub library: &'a Library,
    pub pool: &'a ThreadPool,
    /// The player's rating, as "follow me" games have estimated it.
    pub followed: Option<Rating>,
    pub progress: &'a Progress,
}

impl Reviewer<'_> {
    /// Tells the game at once, then the progress, and at last the report.
    pub fn stream(&self, subject: Subject, language: Language, tell: &dyn Fn(ReviewEvent)) -> Result<()> {
        let (number, user, listed, mut record) = match subject {
            Subject::InLibrary(number) => {
                let game = self.library.game(number)?;
                let record = game.record()?;
                (Some(number), game.side, Listed::in_library(&game, &record, language), record)
            }
            Subject::Other(record) => {
                let user = player_in(&record.tags).map(|player| player.color);
                (None, user, Listed::new(&record, user, language), *record)
            }
        };
        ensure!(record.main.plies.len() <= LONGEST_GAME_PLIES, Refusal::LongGame);
        remove_earlier(&mut record, &Color::ALL);
        tell(ReviewEvent::Game(Box::new(Reviewed {
            listed,
            line: Playback::new(&record.start, &Vec::from_iter(record.moves()), language),
            comments: record.main.plies.iter().map(|ply| prose(&ply.comments)).collect(),
        })));
        let record = &record;
        let review = self.pool.in_place_scope(|scope| {
            let (sender, finished) = channel();
            scope.spawn(move |_| drop(sender.send(self.review(record, &Color::ALL))));
            loop {
                match finished.recv_timeout(PROGRESS_TICK) {
                    Err(RecvTimeoutError::Timeout) => tell(ReviewEvent::Progress(self.progress.share())),
                    result => return result,
                }
            }
        })??;
        if let Some(side) = review.sides.iter().find(|side| Some(side.color) == user) {
            self.keep(number, record, &review, side)?;
        }
        tell(ReviewEvent::Report(report(record, &review, language)));
        Ok(())
    }

    /// Reviews the user's side alone.
    pub fn digest(&self, number: GameNumber) -> Result<Digest> {
        let game = self.library.game(number)?;
        let record = game.record()?;
        let review = self.pool.install(|| self.review(&record, game.side.as_slice()))?;
        self.keep(Some(number), &record, &review, review.sides.first().ok_or(Refusal::GameGone)?)
    }

    /// Must be called inside `self.pool`.
    fn review(&self, record: &Record, sides: &[Color]) -> Result<Review> {
        let pupil = |&color| Pupil { color, rating: known_rating(record, color, self.followed) };
        let pupils = sides.iter().map(pupil).collect();
        let orders = Orders { pupils, nodes: USUAL_NODES, all_odds: false, exercises: false };
        let mut review = Review::new(Moves::of(record), &orders, self.progress).ok_or(Refusal::SearchFailed)?;
        // Nobody is to blame for the moves that set up an exercise.
        let first_ply = set_plies(record);
        for side in &mut review.sides {
            side.verdicts.retain(|verdict| verdict.ply >= first_ply);
            side.lessons.retain(|lesson| lesson.verdict.ply >= first_ply);
        }
        Ok(review)
    }

    fn keep(&self, number: Option<GameNumber>, record: &Record, review: &Review, side: &Side) -> Result<Digest> {
        let is_lesson = |verdict: &Verdict| side.lessons.iter().any(|lesson| lesson.verdict.ply == verdict.ply);
        let mistakes = side.verdicts.iter().filter(|verdict| verdict.judgement >= Some(Judgement::Mistake));
        let slip = |verdict: &Verdict| Slip {
            ply: verdict.ply,
            is_lesson: is_lesson(verdict),
            puzzle: puzzle(record, side, verdict),
        };
        let game = Game { number: number.unwrap_or_default() as usize, record: record.clone(), review: None };
        let digest = Digest {
            side: side.color,
            slips: mistakes.clone().map(slip).collect(),
            evidence: side.evidence.clone(),
            english: Performance::new(&game, review, side, Words(Language::English)),
            russian: Performance::new(&game, review, side, Words(Language::Russian)),
        };
        let explanations = Vec::from_iter(mistakes.map(|verdict| Explanation::new(verdict, &review.analysis.moves)));
        self.library.keep_review(number.zip(Some(&game_id(record))), &digest, &explanations)?;
        Ok(digest)
    }
}

/// The rating in the tags, or else a guess for a game with Ladya. Where she follows the player, both sides have her
/// rating. Otherwise the player has the `followed` rating, or failing that is taken to be a match for the opponent that
/// they chose.
fn known_rating(record: &Record, side: Color, followed: Option<Rating>) -> Option<Rating> {
    tagged_rating(record, side).map(|rating| Rating::clamped(rating.into())).or_else(|| {
        let player = player_in(&record.tags)?;
        let followed = followed.filter(|_| side == player.color && !player.is_followed);
        followed.or(match player.opponent.settings(0).strength() {
            Strength::Person(rating) => Some(rating),
            Strength::Random | Strength::Material | Strength::Full => None,
        })
    })
}

fn report(record: &Record, review: &Review, language: Language) -> Report {
    let mut verdicts = Vec::from_iter(record.main.plies.iter().map(|_| None));
    let words = Words(language);
    for side in &review.sides {
        for verdict in &side.verdicts {
            let mut view = VerdictView::new(verdict, language);
            view.odds = side.odds.iter().find(|(ply, _)| *ply == verdict.ply).map(|(_, odds)| words.odds(odds));
            verdicts[verdict.ply] = Some(view);
        }
    }
    let side_report = |color| {
        let side = review.sides.iter().find(|side| side.color == color)?;
        let lessons = side.lessons.iter().map(|lesson| &lesson.verdict);
        let lessons =
            lessons.map(|verdict| LessonView { ply: verdict.ply, puzzle: puzzle(record, side, verdict) }).collect();
        Some(SideReport { accuracy: side.accuracy, rating: side.rating.number(), lessons })
    };
    Report {
        id: game_id(record),
        chances: review.analysis.white_scores().map(|score| score.percent()).collect(),
        scores: review.analysis.white_scores().map(score_text).collect(),
        verdicts,
        white: side_report(Color::White),
        black: side_report(Color::Black),
        pgn: annotated(record, review, words).to_string(),
    }
}

fn puzzle(record: &Record, side: &Side, verdict: &Verdict) -> Puzzle {
    const LONGEST_NAME: usize = 40;
    let name = |color| name(record, color, Language::English).chars().take(LONGEST_NAME).collect::<String>();
    Puzzle {
        fen: to_fen(&verdict.position),
        played: uci(verdict.played),
        better: uci(verdict.better[0]),
        rating: side.rating.number(),
        source: Color::ALL.map(name).join(BETWEEN_NAMES),
    }
}

/// The id depends only on the positions' Polyglot keys, so it is the same in every release.
pub fn game_id(record: &Record) -> String {
    let mut position = record.start.clone();
    let mut id = 0u64;
    for played in record.moves() {
        position.play_unchecked(played);
        id = id.rotate_left(5).wrapping_add(position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0);
    }
    format!("{id:016x}")
}
