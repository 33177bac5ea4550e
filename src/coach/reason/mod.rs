//! Why a move is bad: what it allowed and what it missed, as data and as sentences.
//!
//! A reason is read from the two lines of best play, and claims only what they show.

mod blame;
mod branch;
mod course;
mod draw;
mod english;
mod features;
mod haul;
mod motif;
mod pressure;
mod russian;
mod tactics;
#[cfg(test)]
mod tests;

use shakmaty::{Chess, Color, Move, Position};

use super::{Notation, Score, Theme, Themes};
use crate::board::Game;
use crate::language::Language;
use course::Course;
use draw::Draw;
use haul::Spoils;
use motif::{Motif, Tactic};
use pressure::Man;

pub(super) use blame::{Blame, Charge};
pub(super) use branch::Variation;
pub(super) use course::is_quiet;

/// What a line achieves, and how.
#[derive(Clone, Debug)]
pub struct Reason {
    start: Chess,
    /// As far as the move that makes the point. Empty if the game is drawn at the start.
    line: Vec<Move>,
    motif: Option<Motif>,
    /// What the line's only move threatens.
    threat: Option<Box<Self>>,
    /// Why the man who moves first cannot simply be taken: a line in which he is.
    if_taken: Option<Box<Self>>,
    outcome: Outcome,
    themes: Themes,
}

#[derive(Clone, Debug, PartialEq)]
enum Outcome {
    /// In so many moves, if the search has spelt it out.
    Mate(Option<usize>),
    /// `None` if it is too much to list.
    Wins(Option<Spoils>),
    /// A man is taken back.
    Regains(Man),
    Promotes,
    Draw(Draw),
    /// Only the search's opinion changes, from that of the best move to that of the one played.
    Shift {
        best: Standing,
        played: Standing,
        mover: Color,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Level,
    Slight(Color),
    Clear(Color),
    Won(Color),
}

impl Standing {
    fn of(score: Score, side: Color) -> Self {
        let leader = side ^ (score.0 < 0);
        match (score.percent() - 50.0).abs() {
            ..5.0 => Self::Level,
            ..14.0 => Self::Slight(leader),
            ..29.0 => Self::Clear(leader),
            _ => Self::Won(leader),
        }
    }

    fn leader(self) -> Option<Color> {
        match self {
            Self::Level => None,
            Self::Slight(leader) | Self::Clear(leader) | Self::Won(leader) => Some(leader),
        }
    }
}

/// How a line stands to the move played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Allowed,
    Missed,
    /// The line is told for its own sake, as an exercise's answer.
    Neutral,
}

impl Reason {
    /// The first of the tactics is the one told. Without any, the first `plies` of the line are.
    fn new(course: &Course, outcome: Outcome, tactics: &[Tactic], plies: usize) -> Self {
        let mut themes: Themes = tactics.iter().filter_map(|tactic| tactic.motif.theme()).collect();
        let is_mate = matches!(outcome, Outcome::Mate(_));
        themes.extend(is_mate.then_some(Theme::Mate));
        let told = tactics.first().filter(|tactic| !is_mate || tactic.ply < plies && !tactic.motif.is_plain_capture());
        let plies = told.filter(|_| !is_mate).map_or(plies, |tactic| tactic.ply + 1);
        Self {
            start: course.positions[0].clone(),
            line: course.moves[..plies].to_vec(),
            motif: told.map(|tactic| tactic.motif),
            threat: None,
            if_taken: None,
            outcome,
            themes,
        }
    }

    pub fn themes(&self) -> Themes {
        self.themes
    }

    /// Whether the line ends in something that can be pointed at: mate, material or a draw.
    pub(super) fn is_concrete(&self) -> bool {
        !matches!(self.outcome, Outcome::Shift { .. })
    }

    /// Whether it says more than that the search likes one move better.
    pub(super) fn has_point(&self) -> bool {
        self.is_concrete() || self.motif.is_some() || self.threat.is_some()
    }

    /// Whether its line strikes a blow, and is not merely good play.
    pub fn is_punishment(&self) -> bool {
        self.is_concrete() || !self.themes.is_empty() || self.motif.is_some_and(Motif::is_plain_capture)
    }

    /// Whether both make their point with the same tactic, or with the same moves.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.is_concrete() && (self.line == other.line || self.motif.is_some() && self.motif == other.motif)
    }

    /// Whether its sentence spells out just this line.
    pub fn tells(&self, line: &[Move]) -> bool {
        self.line == line
    }

    pub(super) fn is_recapture(&self) -> bool {
        matches!(self.outcome, Outcome::Regains(_))
    }

    /// The line and its point, with no word of the move that was played.
    pub fn sentence(&self, notation: &dyn Notation) -> String {
        self.told(Stance::Neutral, notation)
    }

    pub(super) fn told(&self, stance: Stance, notation: &dyn Notation) -> String {
        let told = match notation.language() {
            Language::English => english::told(self, stance, notation),
            Language::Russian => russian::told(self, stance, notation),
        };
        let Some(sideline) = &self.if_taken else { return told };
        let course = Course::new(&Game::new(sideline.start.clone()), &sideline.line);
        let capture = notation.line(&course.positions[1], &sideline.line[1..2]);
        let answer = notation.line(&course.positions[2], &sideline.line[2..]);
        let aside = match notation.language() {
            Language::English => english::aside(&capture, &answer, sideline.motif, notation),
            Language::Russian => russian::aside(&capture, &answer, sideline.motif, notation),
        };
        format!("{told} {aside}")
    }

    fn is_material(&self) -> bool {
        matches!(self.outcome, Outcome::Wins(_) | Outcome::Regains(_) | Outcome::Promotes)
    }

    fn side(&self) -> Color {
        self.start.turn()
    }

    fn tells_whole_mate(&self) -> bool {
        self.outcome == Outcome::Mate(Some(self.line.len().div_ceil(2)))
    }

    fn motif_says_all(&self) -> bool {
        self.is_simple_capture()
            || matches!((self.motif, &self.outcome), (Some(Motif::Promotion(_)), Outcome::Promotes))
    }

    /// Whether one man is taken with the first move, and nothing else changes hands.
    fn is_simple_capture(&self) -> bool {
        let (Some(Motif::Undefended(victim)), Outcome::Wins(Some(spoils))) = (self.motif, &self.outcome) else {
            return false;
        };
        spoils.won == [(victim.role, 1)] && spoils.given.is_empty()
    }
}
