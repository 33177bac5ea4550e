//! Why a move is bad: what it allowed and what it missed, as data and as sentences.
//!
//! A reason is read from the two lines of best play, and claims only what they show.

mod blame;
mod branch;
mod cause;
mod chief;
mod course;
mod draw;
mod english;
mod habit;
mod material_win;
mod motif;
mod pressure;
mod russian;
mod sideline;
mod tactics;
#[cfg(test)]
mod tests;

use shakmaty::{Chess, Color, Move, Position, Role};

use super::{Notation, Score, Theme, Themes, capitalised};
use crate::board::Game;
use crate::language::Language;
use cause::{Asset, Cause, Contrast, Matter};
use course::Course;
use draw::Draw;
use material_win::Spoils;
use motif::{Motif, Tactic};
use pressure::Man;

pub(super) use blame::{Blame, Charge};
pub(super) use branch::ScoredLine;
pub(super) use course::is_quiet;
pub use habit::Habit;

/// A reason that is complete in itself gets a sequel only within this many plies of its line's end.
const NEAR_PLIES: usize = 2;
/// Any other reason gets the loss of a pawn as a sequel within this many plies, and any other sequel within
/// `SEQUEL_PLIES`.
const PAWN_SEQUEL_PLIES: usize = 4;
const SEQUEL_PLIES: usize = 6;

/// What a line achieves, and how.
#[derive(Clone, Debug)]
pub struct Reason {
    start: Chess,
    /// The line up to the move that makes the point. Empty if the game is drawn at the start.
    line: Vec<Move>,
    motif: Option<Motif>,
    /// What the line's only move threatens.
    threat: Option<Box<Self>>,
    /// The line could have been played before the move under review too, and that move does nothing against it.
    was_threatened: bool,
    /// Why the man who moves first cannot simply be taken: the sideline in which he is taken.
    if_taken: Option<Box<Self>>,
    outcome: Outcome,
    /// What is wrong with the move before the line, if that is not the outcome itself.
    fault: Option<Cause>,
    sequel: Option<Sequel>,
    themes: Themes,
}

/// What a slight gain leads to.
#[derive(Clone, Debug)]
struct Sequel {
    /// The moves after the reason's own line. Empty if that line brings the cause about already.
    moves: Vec<Move>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
enum Outcome {
    /// The number of moves, if the search has spelt the mate out.
    Mate(Option<usize>),
    /// The material won, or `None` if it is too much to list.
    Wins(Option<Spoils>),
    /// A man is taken back.
    Regains(Man),
    Promotes,
    Draw(Draw),
    /// The motif or the threat is all that can be claimed.
    Blow,
    /// The line gains something quiet.
    Edge(Cause),
    /// The move before the line gave away something quiet.
    Concession(Cause),
    /// The move that punishes the move played, and the answer to it that the line's only move makes possible.
    Parry([Move; 2]),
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

/// The kind of thing that a line gains.
#[derive(Clone, Copy)]
enum Prize {
    Mate,
    Material,
    Draw,
    Position,
}

/// How a line stands to the move played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Allowed,
    Missed,
    /// The line is told for its own sake, as an exercise's answer.
    Neutral,
}

/// One language's sentences. Moves come already written.
trait Wording {
    /// The line, and what it achieves.
    fn point(&self, reason: &Reason, stance: Stance) -> String;

    /// The cause as a clause. `side` is the side that gains by it.
    fn cause(&self, cause: Cause, side: Color) -> String;

    /// Says that a move misses the prize, with no word of how it is won.
    fn hint(&self, prize: Prize) -> &'static str;

    fn sequel(&self, moves: &str, cause: &str) -> String;

    /// Why the man who moves first cannot be taken.
    fn aside(&self, capture: &str, answer: &str, motif: Option<Motif>) -> String;
}

impl Reason {
    /// The first of the tactics is the one told, with the line up to it. For a mate, or with no tactic, the first
    /// `plies` of the line are told.
    fn new(course: &Course, outcome: Outcome, tactics: &[Tactic], plies: usize) -> Self {
        let is_mate = matches!(outcome, Outcome::Mate(_));
        // As in Lichess's puzzles, a deflection is a theme only where something is taken or promoted by it.
        let is_theme = |tactic: &&Tactic| {
            !(is_mate && matches!(tactic.motif, Motif::Deflection { .. }) && course.victim(tactic.ply + 2).is_none())
        };
        let mut themes: Themes = tactics.iter().filter(is_theme).filter_map(|tactic| tactic.motif.theme()).collect();
        themes.extend(is_mate.then_some(Theme::Mate));
        let told = tactics.first().filter(|tactic| !is_mate || tactic.ply < plies && !tactic.motif.is_plain_capture());
        let plies = told.filter(|_| !is_mate).map_or(plies, |tactic| tactic.ply + 1);
        Self {
            start: course.positions[0].clone(),
            line: course.moves[..plies].to_vec(),
            motif: told.map(|tactic| tactic.motif),
            threat: None,
            was_threatened: false,
            if_taken: None,
            outcome,
            fault: None,
            sequel: None,
            themes,
        }
    }

    pub fn themes(&self) -> Themes {
        self.themes
    }

    /// Whether the line ends in something that can be pointed at: mate, material or a draw.
    pub(super) fn is_concrete(&self) -> bool {
        self.is_material() || matches!(self.outcome, Outcome::Mate(_) | Outcome::Draw(_))
    }

    /// Whether the reason says more than that the search likes one move better.
    pub(super) fn has_point(&self) -> bool {
        !matches!(self.outcome, Outcome::Shift { .. })
    }

    /// Whether the line strikes a blow, and is not merely good play.
    pub fn is_punishment(&self) -> bool {
        self.is_concrete() || self.motif.is_some()
    }

    /// Whether the line wins something, or sets about that with a pin or a double attack.
    fn is_sharp(&self) -> bool {
        let strikes =
            |cause| matches!(cause, Cause::DoubleAttack(_) | Cause::Pins(_) | Cause::Falls(_) | Cause::Wins(_));
        !self.line.is_empty() && (self.is_punishment() || self.cause().is_some_and(strikes))
    }

    /// Whether both reasons have one cause: the same first move, tactic or quiet gain.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let first_move = |reason: &Self| reason.line.first().map(|first| (first.role(), first.to(), first.capture()));
        first_move(self) == first_move(other)
            || self.motif.is_some() && self.motif == other.motif
            || self.cause().is_some() && self.cause() == other.cause()
    }

    fn cause(&self) -> Option<Cause> {
        match self.outcome {
            Outcome::Edge(cause) | Outcome::Concession(cause) => Some(cause),
            _ => None,
        }
    }

    /// Whether the asset is worth telling beside what the reason tells already.
    fn is_filled_out_by(&self, asset: &Asset, contrast: &Contrast) -> bool {
        let motifs = [self.motif, self.threat.as_ref().and_then(|threat| threat.motif)];
        let matter = match self.cause() {
            Some(cause) => cause.matter(),
            None if motifs.iter().any(|motif| matches!(motif, Some(Motif::Trapped(_)))) => Some(Matter::Material),
            None => (self.is_material() || self.motif.is_some_and(Motif::is_plain_capture)).then_some(Matter::Material),
        };
        let reach = match asset.cause {
            _ if matter.is_some() && !contrast.is_wide() => NEAR_PLIES,
            Cause::Falls(victim) if victim.role == Role::Pawn => PAWN_SEQUEL_PLIES,
            _ => SEQUEL_PLIES,
        };
        let is_news = match asset.cause {
            Cause::LeavesGuard(..) => {
                self.has_point() && self.line.len() == 1 && !matches!(self.motif, Some(Motif::Undefended(_)))
            }
            Cause::NeglectsDevelopment(_) | Cause::Loosens(_) | Cause::OnRim(_) if matter == Some(Matter::Material) => {
                false
            }
            Cause::Heads(_) => self.line.len() == 1 && matter.is_none() && self.threat.is_none(),
            Cause::Falls(_) | Cause::Wins(_) if asset.plies <= self.line.len() => false,
            cause => matter.is_none() || cause.matter() != matter,
        };
        is_news && self.cause() != Some(asset.cause) && asset.plies <= self.line.len() + reach
    }

    /// Whether the reason's sentences spell out exactly this line.
    pub fn tells(&self, line: &[Move]) -> bool {
        self.line.iter().chain(self.sequel.iter().flat_map(|sequel| &sequel.moves)).eq(line)
    }

    /// The plies that are told, and one more full move if they end with a tactic that has yet to take something.
    pub(super) fn plies_to_point(&self) -> usize {
        let is_pending = self.is_material() && self.motif.is_some_and(|motif| !motif.is_plain_capture());
        self.line.len() + if is_pending { 2 } else { 0 }
    }

    pub(super) fn is_recapture(&self) -> bool {
        matches!(self.outcome, Outcome::Regains(_))
    }

    /// The line and its point, with no word of the move that was played.
    pub fn sentence(&self, notation: &dyn Notation) -> String {
        self.told(Stance::Neutral, notation)
    }

    /// What is missed by not playing the line, without giving it away.
    pub(super) fn hint(&self, notation: &dyn Notation) -> &'static str {
        let prize = match self.outcome {
            Outcome::Mate(_) => Prize::Mate,
            Outcome::Draw(_) => Prize::Draw,
            _ if self.is_material() => Prize::Material,
            _ => Prize::Position,
        };
        notation.language().pick(english::Words(notation).hint(prize), russian::Words(notation).hint(prize))
    }

    pub(super) fn told(&self, stance: Stance, notation: &dyn Notation) -> String {
        match notation.language() {
            Language::English => self.told_in(&english::Words(notation), stance, notation),
            Language::Russian => self.told_in(&russian::Words(notation), stance, notation),
        }
    }

    fn told_in(&self, words: &impl Wording, stance: Stance, notation: &dyn Notation) -> String {
        let sentence = |cause| format!("{}.", capitalised(&words.cause(cause, self.side())));
        let sequel = self.sequel.as_ref().map(|Sequel { moves, cause }| match &moves[..] {
            [] => sentence(*cause),
            _ => {
                words.sequel(&notation.line(&self.position_after(&self.line), moves), &words.cause(*cause, self.side()))
            }
        });
        let aside = self.if_taken.as_ref().map(|sideline| {
            let [capture, answer] = self.attempt_and_answer(&sideline.line, notation);
            words.aside(&capture, &answer, sideline.motif)
        });
        let sentences = [self.fault.map(sentence), Some(words.point(self, stance)), sequel, aside];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn position_after(&self, line: &[Move]) -> Chess {
        Course::new(&Game::new(self.start.clone()), line).end().clone()
    }

    /// The second move of a sideline, and the moves after it, each written out.
    fn attempt_and_answer(&self, sideline: &[Move], notation: &dyn Notation) -> [String; 2] {
        [1..2, 2..sideline.len()]
            .map(|plies| notation.line(&self.position_after(&sideline[..plies.start]), &sideline[plies]))
    }

    fn is_repetition(&self) -> bool {
        self.outcome == Outcome::Draw(Draw::Repetition)
    }

    fn is_material(&self) -> bool {
        matches!(self.outcome, Outcome::Wins(_) | Outcome::Regains(_) | Outcome::Promotes)
    }

    fn wins_piece(&self) -> bool {
        matches!(self.outcome, Outcome::Wins(Some(spoils)) if spoils.pieces_won() > 0)
    }

    fn side(&self) -> Color {
        self.start.turn()
    }

    fn tells_whole_mate(&self) -> bool {
        self.outcome == Outcome::Mate(Some(self.line.len().div_ceil(2)))
    }

    fn motif_says_all(&self) -> bool {
        self.is_simple_capture()
            || self.outcome == Outcome::Blow
            || matches!((self.motif, &self.outcome), (Some(Motif::Promotion(_)), Outcome::Promotes))
    }

    /// Whether one man is taken with the first move, and nothing else changes hands.
    fn is_simple_capture(&self) -> bool {
        let (Some(Motif::Undefended(victim)), Outcome::Wins(Some(spoils))) = (self.motif, &self.outcome) else {
            return false;
        };
        spoils.won() == [(victim.role, 1)] && spoils.given().is_empty()
    }
}
