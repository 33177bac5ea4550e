//! The coach's review of a game, as the page is told it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::ThreadPool;
use serde::Serialize;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Color, EnPassantMode, Position};

use super::listing::{Listed, listed, name};
use super::notation::{Line, Step, score_text, steps, uci};
use super::refusal::Refusal;
use super::retries::{BETWEEN_NAMES, Puzzle};
use crate::board::to_fen;
use crate::coach::{
    Judgement, LONGEST_GAME_PLIES, Moves, Orders, Progress, Pupil, Review, Side, USUAL_NODES, Verdict, tagged_rating,
};
use crate::language::Language;
use crate::pgn::{Ply, Record};
use crate::session::archive::player_in;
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
    line: Line,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Verdict"))]
pub struct VerdictView {
    judgement: Option<Mark>,
    reason: String,
    better: Vec<Step>,
    punishment: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Judgement"))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Tells the game at once, then the progress, and at last the report.
pub fn stream_review(
    record: &Record,
    followed: Option<Rating>,
    pool: &ThreadPool,
    language: Language,
    progress: &Progress,
    tell: &dyn Fn(ReviewEvent),
) -> Result<()> {
    ensure!(record.main.plies.len() <= LONGEST_GAME_PLIES, Refusal::LongGame);
    tell(ReviewEvent::Game(Box::new(Reviewed {
        listed: listed(record, language),
        line: Line::new(&record.start, &Vec::from_iter(record.moves()), language),
        comments: record.main.plies.iter().map(prose).collect(),
    })));
    let review = pool.in_place_scope(|scope| {
        let (sender, finished) = channel();
        scope.spawn(move |_| drop(sender.send(review(record, &Color::ALL, followed, progress))));
        loop {
            match finished.recv_timeout(PROGRESS_TICK) {
                Err(RecvTimeoutError::Timeout) => tell(ReviewEvent::Progress(progress.share())),
                result => return result,
            }
        }
    })??;
    tell(ReviewEvent::Report(report(record, &review, language)));
    Ok(())
}

/// Call it inside the pool. `followed` is what following has learnt of the player.
pub fn review(record: &Record, sides: &[Color], followed: Option<Rating>, progress: &Progress) -> Result<Review> {
    let pupils = sides.iter().map(|&color| Pupil { color, rating: known_rating(record, color, followed) }).collect();
    let orders = Orders { pupils, nodes: USUAL_NODES, all_odds: false, exercises: false };
    Ok(Review::new(Moves::of(record), &orders, progress).ok_or(Refusal::SearchFailed)?)
}

/// The opponent who follows the player has the player's rating. One who was never followed is taken to be a match for
/// the opponent that they chose.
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
    for verdict in review.sides.iter().flat_map(|side| &side.verdicts) {
        verdicts[verdict.ply] = Some(VerdictView::new(verdict, language));
    }
    let side_report = |color| {
        let side = review.sides.iter().find(|side| side.color == color)?;
        let lessons = side.lessons.iter().zip(puzzles(record, side, language));
        let lessons = lessons.map(|(lesson, puzzle)| LessonView { ply: lesson.verdict.ply, puzzle }).collect();
        Some(SideReport { accuracy: side.accuracy, rating: side.rating.number(), lessons })
    };
    Report {
        id: game_id(record),
        chances: review.analysis.white_scores().map(|score| score.percent()).collect(),
        scores: review.analysis.white_scores().map(score_text).collect(),
        verdicts,
        white: side_report(Color::White),
        black: side_report(Color::Black),
    }
}

impl VerdictView {
    pub fn new(verdict: &Verdict, language: Language) -> Self {
        Self {
            judgement: verdict.judgement.map(|judgement| match judgement {
                Judgement::Inaccuracy => Mark::Inaccuracy,
                Judgement::Mistake => Mark::Mistake,
                Judgement::Blunder => Mark::Blunder,
            }),
            reason: verdict.reason(&language).unwrap_or_default(),
            better: steps(&verdict.position, &verdict.better, language),
            punishment: steps(&verdict.position_after(), &verdict.punishment, language),
        }
    }
}

/// One for each lesson.
pub fn puzzles(record: &Record, side: &Side, language: Language) -> Vec<Puzzle> {
    const LONGEST_NAME: usize = 40;
    let [white, black] =
        Color::ALL.map(|color| name(record, color, language).chars().take(LONGEST_NAME).collect::<String>());
    let puzzle = |verdict: &Verdict| Puzzle {
        fen: to_fen(&verdict.position),
        played: uci(verdict.played),
        better: uci(verdict.better[0]),
        rating: side.rating.number(),
        source: [white.as_str(), &black].join(BETWEEN_NAMES),
    };
    side.lessons.iter().map(|lesson| puzzle(&lesson.verdict)).collect()
}

/// It follows from the positions alone, by Polyglot's keys, so it is the same in every release.
pub fn game_id(record: &Record) -> String {
    let mut position = record.start.clone();
    let mut id = 0u64;
    for played in record.moves() {
        position.play_unchecked(played);
        id = id.rotate_left(5).wrapping_add(position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0);
    }
    format!("{id:016x}")
}

/// A move's comments without commands such as `[%clk 0:05:00]`.
fn prose(ply: &Ply) -> String {
    let comments = ply.comments.join(" ");
    let mut parts = comments.split("[%");
    let first = parts.next();
    let text: String =
        first.into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest))).collect();
    text.trim().to_owned()
}
