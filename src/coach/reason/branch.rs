//! What one line of best play achieves.

use shakmaty::{Board, Move, Position, Role};

use super::cause::{Asset, Cause, Contrast};
use super::course::Course;
use super::draw::Draw;
use super::haul::{Haul, Spoils};
use super::motif::{Motif, Tactic};
use super::pressure::{Man, threat_to, value};
use super::{Outcome, Reason, Sequel, tactics};
use crate::board::Game;
use crate::coach::Score;

/// A line shows at least so many plies, and a mate within the second number is shown whole.
const SHOWN_PLIES: usize = 4;
const SHOWN_MATE_PLIES: usize = 13;
/// A sentence spells out a mate within so many plies.
const TOLD_MATE_PLIES: usize = 7;
/// A threat is one if ignoring it would cost so many points.
const THREAT_POINTS: f32 = 8.0;
/// It is told only if it makes its point within so many plies.
const THREAT_PLIES: usize = 3;
/// Beside the quiet causes, in pawns.
const BLOW_WORTH: f32 = 1.4;
const STROKE_WORTH: f32 = 1.3;
const CAPTURE_WORTH: f32 = 0.35;
const THREAT_WORTH: f32 = 0.95;
/// A fault or a sequel is told beside the chief cause from this worth.
const SECOND_CAUSE_WORTH: f32 = 0.45;
const MATE_WEIGHT: i32 = 100;
const DRAW_WEIGHT: i32 = 50;

/// A line of best play, with its score for the side that begins it.
pub struct Variation {
    pub moves: Vec<Move>,
    pub score: Score,
}

/// A short search, to learn what a move threatens or why it cannot be taken.
pub type BestPlay<'a> = &'a mut dyn FnMut(&Game) -> Option<Variation>;

/// The better line or the punishment.
pub struct Branch {
    game: Game,
    pub course: Course,
    pub score: Score,
}

/// A reason, with how much it explains in pawns and the plies that show it.
pub struct Finding {
    pub reason: Reason,
    pub weight: i32,
    plies: usize,
}

impl Branch {
    pub fn new(game: Game, variation: &Variation) -> Self {
        Self { course: Course::new(&game, &variation.moves), game, score: variation.score }
    }

    pub fn mate(&self) -> Option<Finding> {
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

    pub fn draw(&self) -> Option<Finding> {
        let (draw, plies) = Draw::of_line(&self.game, &self.course).filter(|_| self.score.is_draw())?;
        Some(Finding { reason: Reason::new(&self.course, Outcome::Draw(draw), &[], plies), weight: DRAW_WEIGHT, plies })
    }

    /// Counted from the material on `base`.
    pub fn material(&self, base: &Board) -> Option<Finding> {
        let course = &self.course;
        let haul = Haul::of(course, base)?;
        let end = course.board(haul.plies);
        let queens = |board: &Board| board.by_piece(course.side().queen()).count();
        let spoils = Spoils::between(base, end, course.side());
        let promotes = queens(end) > queens(base)
            || course
                .own_plies(haul.plies)
                .any(|ply| course.moves[ply].is_promotion() && course.profit(ply) > haul.gain / 2);
        let tactics = tactics::of_haul(course, haul, spoils.filter(|_| !promotes));
        let takes_back = course.avenged(0).is_some() && course.profit(0) <= 0 && base == course.board(0);
        let is_all = |victim: &Man| haul.gain <= victim.value() || tactics.is_empty();
        if let Some(victim) = course.victim(0).filter(|victim| takes_back && is_all(victim)) {
            return Some(self.finding(Outcome::Regains(victim), &[], 1, haul));
        }
        // "The rook is undefended" does not go with "wins a bishop".
        let is_taken_first = |&(role, _): &(Role, usize)| course.victim(0).is_some_and(|victim| victim.role == role);
        let is_plain = tactics.first().is_some_and(|told| told.motif.is_plain_capture());
        let spoils = spoils.filter(|spoils| !is_plain || spoils.won().iter().any(is_taken_first));
        let pieces = spoils.filter(|spoils| spoils.given().is_empty()).map_or(0, Spoils::pieces_won);
        // A piece of which only a pawn's worth is kept was given up for play.
        if pieces > 0 && haul.gain == 1 && tactics.is_empty() {
            return None;
        }
        // After a quiet move the loser mostly has the choice of which piece to lose.
        let spoils = spoils.filter(|_| pieces < 2 || course.victim(0).is_some() || course.gives_check(0));
        let outcome = if promotes { Outcome::Promotes } else { Outcome::Wins(spoils) };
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

    /// A combination that does not end with more material than there was, or whose gain comes too late to count.
    pub fn blow(&self) -> Option<Finding> {
        let (tactics, plies) = tactics::of_opening_blow(&self.course)?;
        Some(Finding { reason: Reason::new(&self.course, Outcome::Blow, &tactics, 1), weight: 0, plies })
    }

    /// What weighs most, with its worth, of all that this line has and the rival one lacks.
    pub fn chief_asset(&self, contrast: &Contrast, best_play: BestPlay) -> Option<(Finding, f32)> {
        let course = &self.course;
        let brief = |reason: Reason| Finding { plies: reason.line.len(), reason, weight: 0 };
        let blow = self.blow().map(|blow| (blow, BLOW_WORTH));
        let stroke = tactics::of_first_moves(course)
            .map(|stroke| (brief(Reason::new(course, Outcome::Blow, &[stroke], 1)), STROKE_WORTH));
        // What the rival line takes at once too is not what the two differ in, nor is a piece that costs one at once.
        let is_traded = course
            .victim(0)
            .zip(course.victim(1))
            .is_some_and(|(won, given)| won.role != Role::Pawn && given.value() >= won.value());
        let capture = tactics::gainful_capture(course).filter(|_| !contrast.takes_alike() && !is_traded).map(
            |(capture, gain)| (brief(Reason::new(course, Outcome::Blow, &[capture], 1)), CAPTURE_WORTH + gain as f32),
        );
        let threat = self.threat(best_play).map(|threat| {
            (
                brief(Reason { threat: Some(Box::new(threat)), ..Reason::new(course, Outcome::Blow, &[], 1) }),
                THREAT_WORTH,
            )
        });
        let weighed = |(finding, worth): (Finding, f32)| {
            let worth = worth * contrast.weight(finding.reason.line.len());
            (finding, worth)
        };
        // A fault is told before what the line gains, and stands alone only if that is next to nothing.
        let gains = contrast.assets().any(|asset| asset.plies > 0 && asset.worth >= SECOND_CAUSE_WORTH);
        let quiet = contrast
            .assets()
            .filter(|asset| asset.plies > 0 || !gains && !matches!(asset.cause, Cause::LeavesGuard(..)))
            .map(|Asset { cause, plies, worth }| {
                let outcome = if plies == 0 { Outcome::Concession(cause) } else { Outcome::Edge(cause) };
                (brief(Reason::new(course, outcome, &[], plies.max(1))), worth)
            });
        // A man that is taken where it seems to be guarded is a combination, even if the line gives some of it back.
        let immune = course
            .victim(0)
            .filter(|_| course.victim(1).is_none() && self.if_taken(best_play).is_some())
            .map(|victim| (brief(Reason::new(course, Outcome::Edge(Cause::Falls(victim)), &[], 1)), STROKE_WORTH));
        let sharp = [blow, stroke, capture, threat, immune].into_iter().flatten().map(weighed);
        quiet.chain(sharp).max_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    /// A pawn or a tempo is only part of the story. This adds the fault that allows it and what it leads to, and returns
    /// what they are worth.
    pub fn fill_out(&self, finding: &mut Finding, contrast: &Contrast) -> f32 {
        let reason = &mut finding.reason;
        if finding.weight > 1 || finding.weight == 0 && !reason.themes.is_empty() {
            return 0.0;
        }
        let is_news = |asset: &Asset| asset.worth >= SECOND_CAUSE_WORTH && reason.is_filled_out_by(asset, contrast);
        let by_worth = |one: &Asset, other: &Asset| one.worth.total_cmp(&other.worth);
        let fault = contrast.assets().filter(|asset| asset.plies == 0).filter(is_news).max_by(by_worth);
        let sequel = contrast.sequels().filter(is_news).max_by(by_worth);
        reason.fault = fault.map(|fault| fault.cause);
        reason.sequel = sequel.map(|Asset { cause, plies, .. }| Sequel {
            moves: self.course.moves.get(reason.line.len()..plies).unwrap_or_default().to_vec(),
            cause,
        });
        finding.plies = finding.plies.max(sequel.map_or(0, |sequel| sequel.plies));
        fault.iter().chain(&sequel).map(|asset| asset.worth).sum()
    }

    /// Material may be given up only to meet a threat, which the line then never shows.
    pub fn with_threat(&self, mut finding: Finding, best_play: BestPlay) -> Finding {
        let reason = &mut finding.reason;
        let is_quiet =
            self.course.moves.first().is_some_and(|first| !first.is_capture() && !self.course.gives_check(0));
        if is_quiet && reason.motif.is_none() && matches!(reason.outcome, Outcome::Wins(_)) {
            let mate = self.threat(best_play).filter(|threat| matches!(threat.outcome, Outcome::Mate(_)));
            if let Some(mate) = mate {
                reason.line.truncate(1);
                reason.threat = Some(Box::new(mate));
            }
        }
        finding
    }

    /// Best play often declines a man that a person would take, and so hides the point. This shows it.
    pub fn with_capture_answered(&self, mut finding: Finding, best_play: BestPlay) -> Finding {
        let reason = &mut finding.reason;
        if reason.themes.is_empty() && reason.threat.is_none() && finding.weight < DRAW_WEIGHT {
            reason.if_taken = self.if_taken(best_play).map(Box::new);
            // The mate of a sideline is not forced.
            let sideline = reason.if_taken.iter().filter(|sideline| sideline.is_material() && finding.weight > 0);
            reason.themes.extend(sideline.flat_map(|sideline| sideline.themes));
        }
        finding
    }

    /// Whether a piece that the first move takes stays won if the man who took it is taken back. A line in which the
    /// loser declines to do so may only show the least of several evils.
    pub fn keeps_spoils(&self, finding: &Finding, best_play: BestPlay) -> bool {
        let is_bare = finding.reason.motif.is_none() && finding.reason.line.len() == 1 && finding.reason.is_material();
        let taken = (is_bare && finding.weight > 1).then(|| self.with_mover_taken(best_play)).flatten();
        taken.is_none_or(|taken| taken.gain().is_some())
    }

    /// The line in which the man who moves first is taken, if he can be and best play declines.
    fn with_mover_taken(&self, best_play: BestPlay) -> Option<Self> {
        let course = &self.course;
        let square = course.mover(0)?.square;
        let is_declined = course.moves.get(1)?.to() != square;
        if !is_declined || threat_to(course.board(1), square) < course.victim(0).map_or(1, Man::value) {
            return None;
        }
        let captures = course.positions[1].legal_moves().into_iter().filter(|legal| legal.to() == square);
        let opening = [course.moves[0], captures.min_by_key(|capture| value(capture.role()))?];
        let rest = best_play(&self.game.after(opening[0]).after(opening[1]))?;
        let moves = [&opening, &rest.moves[..]].concat();
        Some(Self::new(self.game.clone(), &Variation { moves, score: rest.score }))
    }

    fn gain(&self) -> Option<Finding> {
        self.mate().or_else(|| self.material(self.course.board(0)))
    }

    fn if_taken(&self, best_play: BestPlay) -> Option<Reason> {
        let taken = self.with_mover_taken(best_play)?;
        let finding = taken.gain()?;
        let reason = finding.reason;
        let is_told_whole = reason.tells_whole_mate() || finding.weight < MATE_WEIGHT;
        let is_plain = reason.motif.is_none() && reason.is_material() && taken.course.moves.get(2)?.is_capture();
        let plies = if is_plain { 0 } else { reason.line.len() };
        let line = taken.course.moves.get(..plies.max(3))?.to_vec();
        (is_told_whole && line.len() <= TOLD_MATE_PLIES).then_some(Reason { line, ..reason })
    }

    /// The mate or the combination that the first move would carry out if it were followed by another.
    fn threat(&self, best_play: BestPlay) -> Option<Reason> {
        // In the middle of a trade, a second move would only save the man who has taken.
        let first = self.course.moves.first().filter(|_| self.course.avenged(1).is_none())?;
        let passed = self.game.after(*first).after_passing()?;
        let threat = Self::new(passed.clone(), &best_play(&passed)?);
        let is_grave = threat.score.percent() - self.score.percent() >= THREAT_POINTS;
        let material = || threat.material(threat.course.board(0)).filter(|finding| is_grave && finding.weight > 1);
        let reason = threat.mate().or_else(material)?.reason;
        (reason.line.len() <= THREAT_PLIES && !reason.motif.is_some_and(Motif::is_plain_capture)).then_some(reason)
    }

    /// For a line of which only the first move can be told.
    pub fn shift(&self, outcome: Outcome) -> Option<Finding> {
        let reason = (!self.course.moves.is_empty()).then(|| Reason::new(&self.course, outcome, &[], 1))?;
        Some(Finding { reason, weight: 0, plies: 1 })
    }

    pub fn shown(&self, finding: Option<&Finding>) -> Vec<Move> {
        let point = finding.map(|finding| finding.plies).or_else(|| Some(self.mate()?.plies));
        self.course.moves[..self.course.shown_length(point.unwrap_or(0).max(SHOWN_PLIES))].to_vec()
    }
}
