//! What a line of best play does not show, and a short search beside it does: a threat and its parry, why a man cannot
//! be taken, and a zugzwang.

use shakmaty::Position;

use super::branch::{Branch, DRAW_WEIGHT, Finding, MATE_WEIGHT, ScoredLine, TOLD_MATE_PLIES};
use super::cause::is_pawn_ending;
use super::motif::Motif;
use super::pressure::{Man, threat_to, value};
use super::{Outcome, Reason};
use crate::board::Game;
use crate::coach::look::is_over;

/// A threat counts if ignoring it would cost at least this many pawns.
const THREAT_PAWNS: f32 = 1.0;
/// A threat is told only if it makes its point within this many plies.
const THREAT_PLIES: usize = 5;
/// Replaces `THREAT_PLIES` for a threat that is no mate and has no tactic to name.
const BARE_THREAT_PLIES: usize = 3;
/// A zugzwang is looked for within this many plies, and counts if passing would save `ZUGZWANG_PAWNS` pawns.
const ZUGZWANG_PLIES: usize = 7;
const ZUGZWANG_PAWNS: f32 = 3.0;

/// A short search, to learn what a move threatens or why it cannot be taken.
pub type BestPlay<'a> = &'a mut dyn FnMut(&Game) -> Option<ScoredLine>;

impl Branch {
    /// Adds the mate that a quiet first move threatens. The loser may give up material only to meet that threat, which
    /// the line then never shows.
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

    /// Adds the sideline in which the man who moves first is taken. Best play often declines a man that a person would
    /// take, and so hides the point.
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
        Some(Self::new(self.game.clone(), &ScoredLine { moves, score: rest.score }))
    }

    fn gain(&self) -> Option<Finding> {
        self.mate().or_else(|| self.material(self.course.board(0)))
    }

    pub fn if_taken(&self, best_play: BestPlay) -> Option<Reason> {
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
    pub fn threat(&self, best_play: BestPlay) -> Option<Reason> {
        // In the middle of a trade, a second move would only save the man who has taken.
        let first = self.course.moves.first().filter(|_| self.course.avenged(1).is_none())?;
        let passed = self.game.after(*first).after_passing()?;
        let threat = Self::new(passed.clone(), &best_play(&passed)?);
        let cost = if threat.score.is_certain() { f32::MAX } else { threat.score.pawns() - self.score.pawns() };
        let is_grave = |finding: &Finding| cost >= THREAT_PAWNS.max(finding.weight as f32 / 2.0);
        let Finding { reason, weight, .. } =
            threat.mate().or_else(|| threat.material(threat.course.board(0)).filter(is_grave))?;
        // A man who simply stands attacked needs no sideline, nor does a trade that is offered.
        let board = threat.course.board(0);
        let is_attack = passed.position().them().into_iter().any(|square| threat_to(board, square) >= weight);
        let is_offer = threat.course.victim(0).is_some_and(|victim| victim.role == threat.course.moves[0].role());
        let is_plain = is_attack || is_offer || reason.motif.is_some_and(Motif::is_plain_capture);
        let most_plies = if reason.motif.is_some() || weight == MATE_WEIGHT { THREAT_PLIES } else { BARE_THREAT_PLIES };
        (reason.line.len() <= most_plies && !is_plain).then_some(reason)
    }

    /// Whether this line's first move was in the air before the move that it punishes: with a pass in its place, the
    /// same move is best, and does as well.
    pub fn was_threatened(&self, before: &Game, best_play: BestPlay) -> bool {
        let threat = before.after_passing().and_then(|passed| best_play(&passed));
        threat.is_some_and(|threat| {
            threat.moves.first() == self.course.moves.first()
                && threat.score.pawns() > self.score.pawns() - THREAT_PAWNS
        })
    }

    /// How this line's first move would draw the sting of the move with which the `punishment` begins.
    pub fn parry(&self, punishment: &Self, best_play: BestPlay) -> Option<Finding> {
        let first = *self.course.moves.first()?;
        let prepared = self.game.after(first);
        let attempt = prepared.checked((*punishment.course.moves.first()?).into())?;
        let tried = prepared.after(attempt);
        let answer = *best_play(&tried).filter(|_| !is_over(&tried))?.moves.first()?;
        let takes_attempt = answer.to() == attempt.to();
        let is_same_attempt = attempt == punishment.course.moves[0]
            && (takes_attempt || tried.position().is_check() == punishment.course.gives_check(0));
        let is_new = punishment.course.moves.get(1) != Some(&answer);
        // An answer that takes another man shows only that the attempt is beside the point there.
        let is_to_the_point = takes_attempt || !answer.is_capture();
        let reason = Reason::new(&self.course, Outcome::Parry([attempt, answer]), &[], 1);
        (is_same_attempt && is_new && is_to_the_point && !first.is_capture()).then_some(Finding {
            reason,
            weight: 0,
            plies: 1,
        })
    }

    /// In a pawn ending, the plies after which the enemy loses only by having to move.
    pub fn zugzwang(&self, best_play: BestPlay) -> Option<usize> {
        let mut game = self.game.clone();
        let plies = if self.score.is_draw() { 0 } else { ZUGZWANG_PLIES };
        for (&played, plies) in self.course.moves.iter().zip(1..=plies) {
            game.play(played);
            if plies % 2 == 1
                && is_pawn_ending(game.position().board())
                && let Some(passed) = game.after_passing()
            {
                let gain = best_play(&passed)?.score.pawns();
                let is_lost_as_it_is = (-best_play(&game)?.score).pawns() - gain >= ZUGZWANG_PAWNS;
                if is_lost_as_it_is && self.score.pawns() - gain >= ZUGZWANG_PAWNS {
                    return Some(plies);
                }
            }
        }
        None
    }
}
