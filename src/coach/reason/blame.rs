//! Weighs the punishment against the better line, to tell whether a move is bad for what it allowed or what it missed.

use shakmaty::{Board, Move, Position};

use super::course::{Course, material_lead};
use super::draw::Draw;
use super::haul::{Haul, Spoils, lasting_lead};
use super::motif::{Motif, Tactic};
use super::{Outcome, Reason, Standing, features, tactics};
use crate::board::Game;
use crate::coach::Score;

/// A line shows at least so many plies, and a mate within the second number is shown whole.
const SHOWN_PLIES: usize = 4;
const SHOWN_MATE_PLIES: usize = 13;
/// A sentence spells out a mate within so many plies.
const TOLD_MATE_PLIES: usize = 7;
/// Material is the reason only if each pawn of it has to account for no more than so many points of winning chances.
const MOST_POINTS_A_PAWN: f32 = 35.0;
/// A threat is one if ignoring it would cost so many points.
const THREAT_POINTS: f32 = 8.0;
/// It is told only if it makes its point within so many plies.
const THREAT_PLIES: usize = 3;

/// A line of best play, with its score for the side that begins it.
pub struct Variation {
    pub moves: Vec<Move>,
    pub score: Score,
}

/// A short search, to learn what a move threatens.
pub type BestPlay<'a> = &'a mut dyn FnMut(&Game) -> Option<Variation>;

pub struct Blame {
    pub allowed: Option<Reason>,
    pub missed: Option<Reason>,
    /// The two lines, cut where they have shown their point and are quiet.
    pub better: Vec<Move>,
    pub punishment: Vec<Move>,
}

/// One of the two lines.
struct Branch {
    game: Game,
    course: Course,
    score: Score,
}

/// A reason, with how much it explains in pawns and the plies that show it.
struct Finding {
    reason: Reason,
    weight: i32,
    plies: usize,
}

const MATE_WEIGHT: i32 = 100;
const DRAW_WEIGHT: i32 = 50;

impl Branch {
    fn new(game: Game, variation: &Variation) -> Self {
        Self { course: Course::new(&game, &variation.moves), game, score: variation.score }
    }

    fn mate(&self) -> Option<Finding> {
        let course = &self.course;
        let plies = course.moves.len();
        if !self.score.is_win() || plies == 0 {
            return None;
        }
        let is_shown = course.positions[plies].is_checkmate();
        let outcome = Outcome::Mate(is_shown.then_some(plies.div_ceil(2)));
        let tactics = if is_shown { tactics::of_mate(course) } else { Vec::new() };
        let reason =
            Reason::new(course, outcome, &tactics, if is_shown && plies <= TOLD_MATE_PLIES { plies } else { 1 });
        Some(Finding { reason, weight: MATE_WEIGHT, plies: if plies <= SHOWN_MATE_PLIES { plies } else { 0 } })
    }

    fn draw(&self) -> Option<Finding> {
        let (draw, plies) = Draw::of_line(&self.game, &self.course).filter(|_| self.score.is_draw())?;
        Some(Finding { reason: Reason::new(&self.course, Outcome::Draw(draw), &[], plies), weight: DRAW_WEIGHT, plies })
    }

    /// Counted from the material on `base`.
    fn material(&self, base: &Board) -> Option<Finding> {
        let course = &self.course;
        let haul = Haul::of(course, base)?;
        let end = course.board(haul.plies);
        let queens = |board: &Board| board.by_piece(course.side().queen()).count();
        let regained = course.victim(0).filter(|victim| course.profit(0) <= 0 && haul.gain <= victim.value());
        let spoils = Spoils::between(base, end, course.side());
        let (outcome, tactics) = match regained.filter(|_| course.avenged(0).is_some() && base == course.board(0)) {
            Some(victim) => return Some(self.finding(Outcome::Regains(victim), &[], 1, haul)),
            None if queens(end) > queens(base) => (Outcome::Promotes, tactics::of_haul(course, haul, None)),
            None => (Outcome::Wins(spoils.clone()), tactics::of_haul(course, haul, spoils.as_ref())),
        };
        let last_gain = course.own_plies(haul.plies).rfind(|&ply| course.lead(ply + 1) > course.lead(ply))?;
        Some(self.finding(outcome, &tactics, last_gain + 1, haul))
    }

    fn finding(&self, outcome: Outcome, tactics: &[Tactic], told_plies: usize, haul: Haul) -> Finding {
        Finding {
            reason: Reason::new(&self.course, outcome, tactics, told_plies),
            weight: haul.gain,
            plies: haul.plies,
        }
    }

    /// The mate or the combination that the first move would carry out if it were followed by another.
    fn threat(&self, best_play: BestPlay) -> Option<Reason> {
        let passed = self.game.after(*self.course.moves.first()?).after_passing()?;
        let threat = Self::new(passed.clone(), &best_play(&passed)?);
        let is_grave = threat.score.percent() - self.score.percent() >= THREAT_POINTS;
        let material = || threat.material(threat.course.board(0)).filter(|finding| is_grave && finding.weight > 1);
        let reason = threat.mate().or_else(material)?.reason;
        (reason.line.len() <= THREAT_PLIES && !reason.motif.is_some_and(Motif::is_plain_capture)).then_some(reason)
    }

    fn shift(&self, outcome: Outcome, best_play: BestPlay) -> Option<Finding> {
        let threat = self.threat(best_play).map(Box::new);
        let feature = Vec::from_iter(features::of_line(&self.course).filter(|_| threat.is_none()));
        let reason = (!self.course.moves.is_empty()).then(|| Reason::new(&self.course, outcome, &feature, 1))?;
        Some(Finding { plies: reason.line.len(), reason: Reason { threat, ..reason }, weight: 0 })
    }

    fn shown(&self, finding: Option<&Finding>) -> Vec<Move> {
        let point = finding.map(|finding| finding.plies).or_else(|| Some(self.mate()?.plies));
        self.course.moves[..self.course.shown_length(point.unwrap_or(0).max(SHOWN_PLIES))].to_vec()
    }
}

/// How much has to be said of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Charge {
    Nothing,
    /// The mate that either line gives, though the move has no mark.
    OverlookedMate,
    /// A reason, if there is a concrete one.
    Slip,
    /// A reason in any case.
    Error,
}

impl Blame {
    pub fn new(
        game: &Game,
        played: Move,
        better: &Variation,
        punishment: &Variation,
        charge: Charge,
        best_play: BestPlay,
    ) -> Self {
        let better = Branch::new(game.clone(), better);
        let punishment = Branch::new(game.after(played), punishment);
        let (allowed, missed) = match charge {
            Charge::Nothing => (None, None),
            Charge::OverlookedMate => (punishment.mate(), better.mate()),
            Charge::Slip | Charge::Error => match concrete_findings(played, &better, &punishment) {
                (None, None) if charge == Charge::Error => shift_findings(&better, &punishment, best_play),
                findings => findings,
            },
        };
        Self {
            better: better.shown(missed.as_ref()),
            punishment: punishment.shown(allowed.as_ref()),
            allowed: allowed.map(|finding| finding.reason),
            missed: missed.map(|finding| finding.reason),
        }
    }
}

/// What was allowed and what was missed.
type Findings = (Option<Finding>, Option<Finding>);

fn concrete_findings(played: Move, better: &Branch, punishment: &Branch) -> Findings {
    let before = better.course.board(0);
    let mover = better.course.side();
    let at_first = material_lead(before, mover);
    // Material that goes the same way in both lines is not why one is worse.
    let with_played = -lasting_lead(&punishment.course);
    let with_better = lasting_lead(&better.course);
    let loss = better.score.percent() - (-punishment.score).percent();
    let has_pieces = (before.occupied() & !before.pawns() & !before.kings()).any();
    let explains = |difference: i32, finding: &Finding| {
        difference >= (finding.weight.min(4) + 1) / 2 && (!has_pieces || difference as f32 * MOST_POINTS_A_PAWN >= loss)
    };

    // A capture that the better line makes too was due anyway, so what follows is counted from after it.
    let is_due = played.is_capture() && better.course.moves[0].to() == played.to();
    let is_taken_back = !punishment.course.moves.is_empty() && punishment.course.avenged(0).is_some();
    let after = punishment.course.board(0);
    let lost = || {
        let base = if is_due && !is_taken_back { after } else { before };
        let finding = punishment.material(base)?;
        let left = material_lead(base, mover) - finding.weight;
        (better.score.is_win() || explains(with_better - left.min(with_played), &finding)).then_some(finding)
    };
    let won = || {
        let finding = better.material(before)?;
        let is_beyond_played = !is_due || is_taken_back || at_first + finding.weight > material_lead(after, mover);
        (is_beyond_played && explains(at_first + finding.weight - with_played, &finding)).then_some(finding)
    };
    let allowed = punishment.mate().or_else(|| punishment.draw()).or_else(lost);
    let missed = better.mate().or_else(|| better.draw()).or_else(won);

    // A pawn is not worth a word beside more, nor a piece beside a mate or a draw.
    let weights = [&allowed, &missed].map(|finding| finding.as_ref().map_or(0, |finding| finding.weight));
    let stands_beside = |other: i32| move |finding: &Finding| finding.weight >= other || finding.weight > 1;
    (allowed.filter(stands_beside(weights[1])), missed.filter(stands_beside(weights[0] + 1)))
}

/// An advantage that was let go is told by the better line, and any other loss by the punishment.
fn shift_findings(better: &Branch, punishment: &Branch, best_play: BestPlay) -> Findings {
    let mover = better.course.side();
    let best = Standing::of(better.score, mover);
    let outcome = Outcome::Shift { best, played: Standing::of(punishment.score, !mover), mover };
    if better.score > punishment.score || punishment.course.moves.is_empty() {
        (None, better.shift(outcome, best_play))
    } else {
        (punishment.shift(outcome, best_play), None)
    }
}
