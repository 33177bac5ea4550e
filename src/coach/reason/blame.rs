//! Weighs the punishment against the better line, to tell whether a move is bad for what it allowed or what it missed.

use shakmaty::{Move, Position};

use super::branch::{BestPlay, Branch, Finding, Variation};
use super::course::material_lead;
use super::haul::lasting_lead;
use super::{Outcome, Reason, Standing};
use crate::board::Game;

/// One pawn is not the reason for a loss of more points of winning chances than this, while there are pieces.
const MOST_POINTS_A_PAWN: f32 = 30.0;
const PIECE_PAWNS: i32 = 3;
const LEAST_FELT_PAWNS: f32 = 0.5;
/// A capture that the better line makes within so many plies was due anyway.
const DUE_PLIES: usize = 5;
/// One that is answered within so many is an exchange.
const TAKE_BACK_PLIES: usize = 3;

pub struct Blame {
    pub allowed: Option<Reason>,
    pub missed: Option<Reason>,
    /// The two lines, cut where they have shown their point and are quiet.
    pub better: Vec<Move>,
    pub punishment: Vec<Move>,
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
            Charge::Slip => concrete_findings(played, &better, &punishment),
            Charge::Error => error_findings(played, &better, &punishment, best_play),
        };
        Self {
            better: better.shown(missed.as_ref()),
            punishment: punishment.shown(allowed.as_ref()),
            allowed: allowed.map(|finding| finding.reason),
            missed: missed.map(|finding| finding.reason),
        }
    }

    /// For the material that the move loses in one given line, if that is more than a pawn.
    pub fn for_loss_in(game: &Game, played: Move, punishment: &Variation) -> Option<Self> {
        let punishment = Branch::new(game.after(played), punishment);
        let lost = punishment.material(game.position().board()).filter(|finding| finding.weight > 1)?;
        let shown = punishment.shown(Some(&lost));
        Some(Self { allowed: Some(lost.reason), missed: None, better: Vec::new(), punishment: shown })
    }
}

/// What was allowed and what was missed.
type Findings = (Option<Finding>, Option<Finding>);

fn error_findings(played: Move, better: &Branch, punishment: &Branch, best_play: BestPlay) -> Findings {
    let mover = better.course.side();
    let best = Standing::of(better.score, mover);
    let shift = || Outcome::Shift { best, played: Standing::of(punishment.score, !mover), mover };
    let (allowed, missed) = concrete_findings(played, better, punishment);
    // A side that is still well ahead has not been punished, nor has one that only missed a chance and stands level.
    let is_punished = match Standing::of(punishment.score, !mover) {
        Standing::Won(leader) | Standing::Clear(leader) if leader != mover => true,
        Standing::Won(_) => false,
        _ => missed.is_none(),
    };
    let allowed = allowed.or_else(|| punishment.blow(shift()).filter(|_| is_punished));
    let (allowed, missed) = match (allowed, missed) {
        (None, None) => match better.blow(shift()) {
            None if let Some(capture) = punishment.capture_avoided_in(better, shift()) => (Some(capture), None),
            // An advantage that was let go is told by the better line, and any other loss by the punishment.
            None if better.score > punishment.score || punishment.course.moves.is_empty() => {
                (None, better.shift(shift(), best_play))
            }
            None => (punishment.shift(shift(), best_play), None),
            missed => (None, missed),
        },
        findings => findings,
    };
    (
        allowed.map(|finding| punishment.with_capture_answered(finding, best_play)),
        missed.map(|finding| better.with_capture_answered(finding, best_play)),
    )
}

fn concrete_findings(played: Move, better: &Branch, punishment: &Branch) -> Findings {
    let (lost, won) = material_findings(played, better, punishment);
    let allowed = punishment.mate().or_else(|| punishment.draw()).or(lost);
    let missed = better.mate().or_else(|| better.draw()).or(won);

    // A pawn is not worth a word beside more, nor a gain that takes several moves.
    let [lost, won] = [&allowed, &missed].map(|finding| finding.as_ref().map_or(0, |finding| finding.weight));
    let is_direct = |finding: &Finding| finding.reason.line.len() == 1 || !finding.reason.is_material();
    (allowed.filter(|_| lost >= won || lost > 1), missed.filter(|finding| won > lost || won > 1 && is_direct(finding)))
}

fn material_findings(played: Move, better: &Branch, punishment: &Branch) -> Findings {
    let before = better.course.board(0);
    let after = punishment.course.board(0);
    let mover = better.course.side();
    let with_played = -lasting_lead(&punishment.course);
    let with_better = lasting_lead(&better.course);
    // Material that goes the same way in both lines is not why one is worse. But a line's end is a shallow guess, so
    // the fall of the score has the last word: by all of a piece it is proof, and by under half it is disproof.
    let fall = better.score.pawns() + punishment.score.pawns();
    let explains = |difference: i32, finding: &Finding| {
        let weight = finding.weight.min(4);
        let is_proved = weight > 1 && fall >= weight.min(3) as f32;
        is_proved || 2 * difference >= weight && 2.0 * fall >= weight as f32
    };

    // A capture that the better line makes too was due anyway, so what follows is counted from after it.
    let takes_there = |branch: &Branch, plies| branch.course.takes_within(played.to(), plies);
    let is_due = played.is_capture() && takes_there(better, DUE_PLIES) && !takes_there(punishment, TAKE_BACK_PLIES);
    let base = if is_due { after } else { before };
    let lost = punishment.material(base).filter(|finding| {
        let left = material_lead(base, mover) - finding.weight;
        // A side that would be a piece down and is no worse for it wins something back beyond the line's end.
        let is_felt = left > -PIECE_PAWNS || punishment.score.pawns() >= LEAST_FELT_PAWNS;
        better.score.is_win() || is_felt && explains(with_better - left.min(with_played), finding)
    });
    let won = better.material(before).filter(|finding| {
        let lead = material_lead(before, mover) + finding.weight;
        lead > material_lead(base, mover) && explains(lead - with_played, finding)
    });

    let pawns: i32 = lost.iter().chain(&won).map(|finding| finding.weight).sum();
    let loss = better.score.percent() - (-punishment.score).percent();
    let has_pieces = (before.occupied() & !before.pawns() & !before.kings()).any();
    if has_pieces && pawns == 1 && loss > MOST_POINTS_A_PAWN { (None, None) } else { (lost, won) }
}
