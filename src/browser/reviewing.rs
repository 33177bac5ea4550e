//! The coach's review of a game, as the page is told it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rayon::ThreadPool;
use serde_json::{Value, json};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Color, EnPassantMode, Position};

use super::listing::{listed, name};
use super::notation::{line, score_text, steps, uci};
use super::retries::Puzzle;
use crate::archive::{Preferences, player_in};
use crate::board::to_fen;
use crate::coach::{
    Judgement, LONGEST_GAME_PLIES, Moves, Orders, Progress, Pupil, Review, Side, USUAL_NODES, Verdict, tagged_rating,
};
use crate::language::Language;
use crate::pgn::{Ply, Record};
use crate::skill::{Rating, Strength};

const PROGRESS_TICK: Duration = Duration::from_millis(80);

/// Tells the game at once, then the progress, and at last the report.
pub fn stream_review(
    record: &Record,
    pool: &ThreadPool,
    language: Language,
    progress: &Progress,
    tell: &dyn Fn(Value),
) -> Result<()> {
    ensure!(record.main.plies.len() <= LONGEST_GAME_PLIES, "a game of over {LONGEST_GAME_PLIES} plies is not reviewed");
    tell(json!({ "game": {
        "listed": listed(record, language),
        "line": line(&record.start, &Vec::from_iter(record.moves()), language),
        "comments": Vec::from_iter(record.main.plies.iter().map(prose)),
    } }));
    let review = pool.in_place_scope(|scope| {
        let (sender, finished) = channel();
        scope.spawn(move |_| drop(sender.send(review(record, &Color::ALL, progress))));
        loop {
            match finished.recv_timeout(PROGRESS_TICK) {
                Err(RecvTimeoutError::Timeout) => tell(json!({ "progress": progress.share() })),
                result => return result,
            }
        }
    })??;
    tell(json!({ "report": report(record, &review, language) }));
    Ok(())
}

/// Call it inside the pool.
pub fn review(record: &Record, sides: &[Color], progress: &Progress) -> Result<Review> {
    let pupils = sides.iter().map(|&color| Pupil { color, rating: known_rating(record, color) }).collect();
    let orders = Orders { pupils, nodes: USUAL_NODES, all_odds: false, exercises: false };
    Review::new(Moves::of(record), &orders, progress).context("the review was stopped, or ran out of memory")
}

/// A player whom Ladya has not followed is taken to be a match for the opponent that they chose.
fn known_rating(record: &Record, side: Color) -> Option<Rating> {
    tagged_rating(record, side).map(|rating| Rating::clamped(rating.into())).or_else(|| {
        let player = player_in(&record.tags)?;
        let followed = Preferences::read(&record.tags).followed.filter(|_| side == player.color);
        followed.or(match player.opponent.settings(0).strength() {
            Strength::Person(rating) => Some(rating),
            Strength::Random | Strength::Material | Strength::Full => None,
        })
    })
}

fn report(record: &Record, review: &Review, language: Language) -> Value {
    let mut verdicts = vec![Value::Null; record.main.plies.len()];
    for verdict in review.sides.iter().flat_map(|side| &side.verdicts) {
        verdicts[verdict.ply] = verdict_view(verdict, language);
    }
    let side_view = |color| {
        let side = review.sides.iter().find(|side| side.color == color)?;
        let lessons = side.lessons.iter().zip(puzzles(record, side, language));
        let lessons = lessons.map(|(lesson, puzzle)| json!({ "ply": lesson.verdict.ply, "puzzle": puzzle }));
        Some(json!({ "accuracy": side.accuracy, "rating": side.rating.number(), "lessons": Vec::from_iter(lessons) }))
    };
    json!({
        "id": game_id(record),
        "chances": Vec::from_iter(review.analysis.white_scores().map(|score| score.percent())),
        "scores": Vec::from_iter(review.analysis.white_scores().map(score_text)),
        "verdicts": verdicts,
        "white": side_view(Color::White),
        "black": side_view(Color::Black),
    })
}

pub fn verdict_view(verdict: &Verdict, language: Language) -> Value {
    let judgement = verdict.judgement.map(|judgement| match judgement {
        Judgement::Inaccuracy => "inaccuracy",
        Judgement::Mistake => "mistake",
        Judgement::Blunder => "blunder",
    });
    json!({
        "judgement": judgement,
        "reason": verdict.reason(&language).unwrap_or_default(),
        "better": steps(&verdict.position, &verdict.better, language),
        "punishment": steps(&verdict.position_after(), &verdict.punishment, language),
    })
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
        source: format!("{white} – {black}"),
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
