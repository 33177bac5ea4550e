//! Mistakes that make a task with one right answer.

use shakmaty::Move;

use super::look::{Effort, is_over};
use super::{Analysis, Coach, Judgement, Reason, Verdict};
use crate::board::Game;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Task {
    /// Find the move that the player missed.
    FindBestMove,
    /// Find the refutation of the move played.
    BlunderCheck,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub task: Task,
    pub verdict: Verdict,
    /// The moves from the verdict's position, so a blunder check's solution begins with the move played. The last move
    /// is the solver's, and each of the solver's moves is the only good one.
    pub solution: Vec<Move>,
}

impl Exercise {
    /// Why the solution works.
    pub fn reason(&self) -> Option<&Reason> {
        match self.task {
            Task::FindBestMove => self.verdict.missed.as_ref(),
            Task::BlunderCheck => self.verdict.allowed.as_ref(),
        }
    }
}

/// The points of winning chances by which a solution must beat every other move.
const CLEAR_LEAD: f32 = Judgement::Blunder.least_loss();
/// The lead asked of a quick search, which weeds out most lines. Its scores wander, so it asks for less than the deep
/// search that decides.
const PROMISING_LEAD: f32 = Judgement::Mistake.least_loss();

impl Coach {
    pub(super) fn exercise(&mut self, analysis: &Analysis, verdict: &Verdict) -> Option<Exercise> {
        if verdict.best_score.is_lost() || verdict.best_score.percent() - verdict.played_score.percent() < CLEAR_LEAD {
            return None;
        }
        let game = analysis.moves.before(verdict.ply);
        let exercise = |task, solution| Exercise { task, verdict: verdict.clone(), solution };
        if let Some(solution) = self.solution(&game, &verdict.better, verdict.missed.as_ref()) {
            return Some(exercise(Task::FindBestMove, solution));
        }
        let refutation = self.solution(&game.after(verdict.played), &verdict.punishment, verdict.allowed.as_ref())?;
        Some(exercise(Task::BlunderCheck, [vec![verdict.played], refutation].concat()))
    }

    /// The line up to its point, for as long as the solver has only one good move.
    fn solution(&mut self, game: &Game, line: &[Move], reason: Option<&Reason>) -> Option<Vec<Move>> {
        let reason = reason.filter(|reason| reason.is_concrete() && !reason.is_recapture())?;
        self.searcher.clear();
        let mut ahead = game.clone();
        let mut plies = 0;
        for (index, &next) in line.iter().enumerate().take(reason.plies_to_point()) {
            if index % 2 == 0 {
                let deep = if index == 0 { Effort::Proof } else { Effort::Deep };
                let mut leads_by =
                    |least, effort| self.lead_over_others(&ahead, next, effort).is_some_and(|lead| lead >= least);
                if !(leads_by(PROMISING_LEAD, Effort::Second) && leads_by(CLEAR_LEAD, deep)) {
                    break;
                }
                plies = index + 1;
            }
            ahead.play(next);
        }
        (plies > 0).then(|| line[..plies].to_vec())
    }

    /// The points of winning chances by which `candidate` beats the best other move. `None` if there is no other move.
    fn lead_over_others(&mut self, game: &Game, candidate: Move, effort: Effort) -> Option<f32> {
        let after = game.after(candidate);
        let reply = self.alternative(&after, None, effort)?;
        let score = reply.score.of_move(is_over(&after) && !reply.score.is_checkmate());
        Some(score.percent() - self.alternative(game, Some(candidate), effort)?.score.percent())
    }
}
