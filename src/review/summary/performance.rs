//! What the report keeps of one side of one game.

use serde::{Deserialize, Serialize};
use shakmaty::{Color, KnownOutcome};

use super::stored;
use crate::coach::{Habit, Judgement, Phase, Review, Side, Themes};
use crate::review::game::{Game, outcome, tag_text, time_left, verdict_on};
use crate::review::words::Words;
use crate::skill::Rating;

/// The board's library keeps these between runs of one build, so the fields may change freely.
#[derive(Serialize, Deserialize)]
pub struct Performance {
    pub game: usize,
    #[serde(with = "stored::Side")]
    pub color: Color,
    #[serde(with = "stored::outcome")]
    pub outcome: Option<KnownOutcome>,
    /// `2025.03.09`.
    pub date: Option<String>,
    /// The time of day, which orders the games of one date.
    pub time: Option<String>,
    pub opening: Option<String>,
    pub given_rating: Option<Rating>,
    pub accuracy: f32,
    pub judged: [usize; Judgement::ALL.len()],
    pub turns: Vec<Turn>,
}

/// One of the player's moves.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub phase: Phase,
    /// As a share of the time at the start.
    pub time_left: Option<f32>,
    pub mistake: Option<Box<Mistake>>,
}

/// A mistake or a blunder.
#[derive(Serialize, Deserialize)]
pub struct Mistake {
    pub game: usize,
    pub ply: usize,
    /// `12... Nf6??`.
    pub label: String,
    /// In points of winning chances.
    pub loss: f32,
    pub allowed: Themes,
    pub missed: Themes,
    pub habit: Option<Habit>,
}

impl Performance {
    pub fn new(game: &Game, review: &Review, side: &Side, words: Words) -> Self {
        let record = &game.record;
        let phases = Phase::of_each(&review.analysis.moves);
        let time_left = time_left(record);
        let mistake = |ply| {
            let verdict = verdict_on(review, ply)?;
            (verdict.judgement? >= Judgement::Mistake).then(|| {
                Box::new(Mistake {
                    game: game.number,
                    ply,
                    label: words.marked_move(verdict),
                    loss: review.analysis.loss(ply),
                    allowed: verdict.allowed_themes(),
                    missed: verdict.missed_themes(),
                    habit: verdict.habit(),
                })
            })
        };
        let turn = |ply: usize| Turn { phase: phases[ply], time_left: time_left[ply], mistake: mistake(ply) };
        Self {
            game: game.number,
            color: side.color,
            outcome: outcome(record),
            date: tag_text(record, "UTCDate").or_else(|| tag_text(record, "Date")).filter(|date| is_sortable(date)),
            time: tag_text(record, "UTCTime").or_else(|| tag_text(record, "StartTime")),
            opening: review.theory.map(|theory| theory.opening.family(words.0).to_owned()),
            given_rating: side.given_rating,
            accuracy: side.accuracy,
            judged: Judgement::ALL.map(|judgement| side.judged(judgement).count()),
            turns: review.analysis.moves.plies_of(side.color).map(turn).collect(),
        }
    }

    pub fn mistakes(&self) -> usize {
        self.turns.iter().filter(|turn| turn.mistake.is_some()).count()
    }
}

/// Only a date that begins with its year sorts as text.
fn is_sortable(date: &str) -> bool {
    date.len() == "2025.03.09".len() && date.bytes().take(4).all(|digit| digit.is_ascii_digit())
}

impl Mistake {
    /// `Game 3, 12... Nf6??`.
    pub fn place(&self, words: Words) -> String {
        format!("{}, {}", words.game(self.game), self.label)
    }
}
