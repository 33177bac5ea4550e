//! Weighs the punishment against the better line, to tell whether a move is bad for what it allowed or what it missed.

use shakmaty::{Move, Position};

use super::branch::{Branch, Finding, ScoredLine};
use super::cause::{Cause, Contrast};
use super::course::{Course, material_lead};
use super::material_win::lasting_lead;
use super::motif::Motif;
use super::sideline::BestPlay;
use super::{Outcome, Reason, Standing};
use crate::board::Game;

/// While there are pieces, one pawn does not explain a loss of more points of winning chances than this.
const MOST_POINTS_A_PAWN: f32 = 30.0;
const PIECE_PAWNS: i32 = 3;
const LEAST_FELT_PAWNS: f32 = 0.5;
/// A capture that the better line makes within so many plies was due anyway.
const DUE_PLIES: usize = 5;
/// A capture that is taken back within this many plies is an exchange.
const TAKE_BACK_PLIES: usize = 3;
/// A quiet cause that is worth fewer pawns is not told.
const LEAST_WORTH: f32 = 0.2;
/// To be told beside a greater cause in the other line, a cause needs this worth, and `LEAST_SHARE` of the greater
/// one's.
const WORTH_BESIDE_OTHER: f32 = 0.45;
const LEAST_SHARE: f32 = 0.45;
/// Where the other line wins a pawn, a cause of this worth is told too, if the score falls by `FALL_BEYOND_PAWN` pawns.
const WORTH_BESIDE_PAWN: f32 = 0.9;
const FALL_BEYOND_PAWN: f32 = 1.8;
/// How much more a cause counts in the line that holds all of the loss, and less in the other.
const LEANING: f32 = 0.25;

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
        better: &ScoredLine,
        punishment: &ScoredLine,
        charge: Charge,
        best_play: BestPlay,
    ) -> Self {
        let better = Branch::new(game.clone(), better);
        let punishment = Branch::new(game.after(played), punishment);
        let (allowed, missed) = match charge {
            Charge::Nothing => (None, None),
            Charge::OverlookedMate => (punishment.mate(), better.mate()),
            Charge::Slip => concrete_findings(played, &better, &punishment),
            Charge::Error => error_findings(game, played, &better, &punishment, best_play),
        };
        Self {
            better: better.shown(missed.as_ref()),
            punishment: punishment.shown(allowed.as_ref()),
            allowed: allowed.map(|finding| finding.reason),
            missed: missed.map(|finding| finding.reason),
        }
    }

    /// Blames the move for the material that it loses in the given line. `None` unless that is more than a pawn.
    pub fn for_loss_in(game: &Game, played: Move, punishment: &ScoredLine) -> Option<Self> {
        let punishment = Branch::new(game.after(played), punishment);
        let lost = punishment.material(game.position().board()).filter(|finding| finding.weight > 1)?;
        let shown = punishment.shown(Some(&lost));
        Some(Self { allowed: Some(lost.reason), missed: None, better: Vec::new(), punishment: shown })
    }
}

/// What was allowed and what was missed.
type Findings = (Option<Finding>, Option<Finding>);

fn error_findings(game: &Game, played: Move, better: &Branch, punishment: &Branch, best_play: BestPlay) -> Findings {
    let mover = better.course.side();
    // A side that is still well ahead has not been punished, nor has one that only missed a chance and stands level.
    let is_punished = matches!(
        Standing::of(punishment.score, !mover),
        Standing::Won(leader) | Standing::Clear(leader) if leader != mover
    );
    let avoided = better.course.rest();
    let as_played = Course::new(game, &[&[played], &punishment.course.moves[..]].concat());
    let allowing = Contrast::new(game.position(), (&punishment.course, punishment.score), (&avoided, -better.score));
    let missing = Contrast::new(game.position(), (&better.course, better.score), (&as_played, -punishment.score));
    let sides = [(punishment, allowing.as_ref()), (better, missing.as_ref())];
    let is_pawn =
        |finding: &Finding| finding.weight == 1 && better.score.pawns() + punishment.score.pawns() >= FALL_BEYOND_PAWN;
    let (allowed, missed) = concrete_findings(played, better, punishment);
    let allowed = allowed.filter(|finding| punishment.keeps_spoils(finding, best_play));
    let missed = missed.filter(|finding| better.keeps_spoils(finding, best_play));
    let mut beside_pawn =
        |side| chief(side, best_play).filter(|&(_, worth)| worth >= WORTH_BESIDE_PAWN).map(|(finding, _)| finding);
    let findings = match (allowed, missed) {
        (None, None) => quiet_findings(sides, best_play),
        (None, Some(won)) if is_pawn(&won) => (beside_pawn(sides[0]), Some(won)),
        (Some(lost), None) if is_pawn(&lost) => (Some(lost), beside_pawn(sides[1])),
        (None, missed) if is_punished => (punishment.blow(), missed),
        findings => findings,
    };
    let mut completed = |(branch, contrast): Compared, finding: Option<Finding>| {
        let mut finding = branch.with_capture_answered(branch.with_threat(finding?, best_play), best_play);
        if let Some(contrast) = contrast {
            branch.fill_out(&mut finding, contrast);
        }
        Some(finding)
    };
    with_defence((completed(sides[0], findings.0), completed(sides[1], findings.1)), better, punishment, best_play)
}

/// Adds whether the punishment was a threat already, and how the better move meets it.
fn with_defence(
    (mut allowed, missed): Findings,
    better: &Branch,
    punishment: &Branch,
    best_play: BestPlay,
) -> Findings {
    let Some(Finding { reason, .. }) = &mut allowed else { return (None, missed) };
    let is_sharp = reason.is_sharp();
    reason.was_threatened = is_sharp
        && reason.fault.is_none()
        && reason.threat.is_none()
        && punishment.was_threatened(&better.game, best_play);
    let needs_parry = (is_sharp || reason.threat.is_some() || reason.cause().is_some_and(Cause::is_tempo))
        && !reason.motif.is_some_and(Motif::is_plain_capture);
    (allowed, missed.or_else(|| needs_parry.then(|| better.parry(punishment, best_play))?))
}

/// A line, and its contrast with the other line. The contrast is `None` if the line has no move.
type Compared<'a> = (&'a Branch, Option<&'a Contrast<'a>>);

/// What a line has and the other lacks, with its worth in pawns.
fn chief((branch, contrast): Compared, best_play: BestPlay) -> Option<(Finding, f32)> {
    let (mut finding, worth) = branch.chief_asset(contrast?, best_play)?;
    let more = branch.fill_out(&mut finding, contrast?);
    Some((finding, worth + more))
}

/// For a move that neither mate, a draw nor a plain win of material explains.
fn quiet_findings(sides: [Compared; 2], best_play: BestPlay) -> Findings {
    let [(punishment, _), (better, _)] = sides;
    // An advantage that was let go is best explained by the better line, and any other loss by the punishment.
    let best = better.score.percent();
    let got = (-punishment.score).percent();
    let let_go = ((best - 50.0) / (best - got).max(1.0)).clamp(0.0, 1.0);
    let leaning = LEANING * (2.0 * let_go - 1.0);
    let mut weighed = |side, weight: f32| chief(side, best_play).map(|(finding, worth)| (finding, worth * weight));
    let found = [weighed(sides[0], 1.0 - leaning), weighed(sides[1], 1.0 + leaning)];
    let most = found.iter().flatten().map(|&(_, worth)| worth).fold(0.0, f32::max);
    let least = (LEAST_SHARE * most).max(WORTH_BESIDE_OTHER).min(most).max(LEAST_WORTH);
    let mover = better.course.side();
    let shift = Outcome::Shift {
        best: Standing::of(better.score, mover),
        played: Standing::of(punishment.score, !mover),
        mover,
    };
    match found.map(|found| found.filter(|&(_, worth)| worth >= least).map(|(finding, _)| finding)) {
        [None, None] if leaning > 0.0 || punishment.course.moves.is_empty() => (None, better.shift(shift)),
        [None, None] => (punishment.shift(shift), None),
        findings => findings.into(),
    }
}

fn concrete_findings(played: Move, better: &Branch, punishment: &Branch) -> Findings {
    let (lost, won) = material_findings(played, better, punishment);
    // With no lead to throw away, a draw some moves on is only how a level game ends, and the missed win is the point.
    let had_no_lead = material_lead(punishment.course.board(0), better.course.side()) <= 0;
    let missed_a_win = better.mate().is_some() || won.as_ref().is_some_and(|won| won.weight > 1);
    let is_idle = |draw: &Finding| had_no_lead && missed_a_win && draw.plies > 1;
    let allowed = punishment.mate().or_else(|| punishment.draw().filter(|draw| !is_idle(draw))).or(lost);
    // A level line often ends in a repetition, which says less than the loss that it avoids.
    let draw = better.draw().filter(|draw| allowed.is_none() || !draw.reason.is_repetition());
    let missed = better.mate().or(draw).or(won);

    // Beside a greater finding a pawn is not worth a word, nor is a missed gain that takes several moves.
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
    // the fall of the score has the last word: a fall by the material's value, up to a minor piece, proves the finding,
    // and a fall by under half disproves it.
    let fall = better.score.pawns() + punishment.score.pawns();
    let explains = |difference: i32, finding: &Finding| {
        let weight = finding.weight.min(4);
        let is_proved = weight > 1 && fall >= weight.min(3) as f32;
        is_proved || 2 * difference >= weight && 2.0 * fall >= weight as f32
    };

    // A piece that is lost some moves on, with no tactic, may be a sacrifice or be won back, so the score must show the
    // whole lead in material. After a tactic it must show half, or the line rests on a poor defence.
    let is_scored = |finding: &Finding, lead: i32, branch: &Branch| {
        let shown = if finding.reason.motif.is_some() { lead as f32 / 2.0 } else { lead as f32 };
        let is_pawn = finding.weight == 1 && !finding.reason.wins_piece();
        finding.reason.line.len() == 1 || is_pawn || lead <= 0 || branch.score.pawns() >= shown
    };

    // A capture that the better line makes too was due anyway, so what follows is counted from after it. That is not so
    // where the better line first pays for the man.
    let is_unpaid = |ply: usize| ply == 0 || better.course.avenged(ply).is_none();
    let is_due = played.is_capture()
        && better.course.capture_within(played.to(), DUE_PLIES).is_some_and(is_unpaid)
        && !punishment.course.takes_within(played.to(), TAKE_BACK_PLIES);
    let base = if is_due { after } else { before };
    let lost = punishment.material(base).filter(|finding| {
        let left = material_lead(base, mover) - finding.weight;
        // A side that would be a piece down and is no worse for it wins something back beyond the line's end.
        let is_felt = left > -PIECE_PAWNS || punishment.score.pawns() >= LEAST_FELT_PAWNS;
        let is_lost_anyway = finding.reason.line.len() == 1
            && better.course.moves.get(1) == finding.reason.line.first()
            && with_better <= left.min(with_played);
        better.score.is_win()
            || is_felt
                && !is_lost_anyway
                && is_scored(finding, -left, punishment)
                && explains(with_better - left.min(with_played), finding)
    });
    let won = better.material(before).filter(|finding| {
        let lead = material_lead(before, mover) + finding.weight;
        let first = better.course.moves[0];
        let is_taken_anyway = played.is_capture() && first.to() == played.to() && finding.reason.tells(&[first])
            || finding.weight > 1 && with_played >= lead - 1 && with_played >= with_better - 1;
        lead > material_lead(base, mover)
            && !is_taken_anyway
            && is_scored(finding, lead, better)
            && explains(lead - with_played, finding)
    });

    let pawns: i32 = lost.iter().chain(&won).map(|finding| finding.weight).sum();
    let loss = better.score.percent() - (-punishment.score).percent();
    let has_pieces = (before.occupied() & !before.pawns() & !before.kings()).any();
    if has_pieces && pawns == 1 && loss > MOST_POINTS_A_PAWN { (None, None) } else { (lost, won) }
}
