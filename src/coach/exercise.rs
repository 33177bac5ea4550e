//! Mistakes that make a task with one right answer.

use shakmaty::Move;

use super::look::{Effort, is_over};
use super::{Analysis, Coach, Judgement, Reason, Score, Verdict};
use crate::board::Game;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Task {
    /// The chance that was missed.
    FindBestMove,
    /// What the move played allows.
    BlunderCheck,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub task: Task,
    pub verdict: Verdict,
    /// From the verdict's position, so a blunder check's begins with the move played. It ends with a move of the side
    /// that strikes, each of whose moves is the only good one.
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

fn is_clearly_better(one: Score, other: Score) -> bool {
    one.percent() - other.percent() >= Judgement::Blunder.least_loss()
}

impl Coach {
    pub(super) fn exercise(&mut self, analysis: &Analysis, verdict: &Verdict) -> Option<Exercise> {
        if verdict.best_score.is_lost() || !is_clearly_better(verdict.best_score, verdict.played_score) {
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

    /// The line up to its point, for as long as its side has only one good move.
    fn solution(&mut self, game: &Game, line: &[Move], reason: Option<&Reason>) -> Option<Vec<Move>> {
        let reason = reason.filter(|reason| reason.is_concrete() && !reason.is_recapture())?;
        self.searcher.clear();
        let mut ahead = game.clone();
        let mut plies = 0;
        for (index, &next) in line.iter().enumerate().take(reason.plies_to_point()) {
            if index % 2 == 0 {
                // Most lines fail the quicker search already.
                let efforts = [Effort::Second, if index == 0 { Effort::Proof } else { Effort::Deep }];
                if !efforts.into_iter().all(|effort| self.is_only_move(&ahead, next, effort)) {
                    break;
                }
                plies = index + 1;
            }
            ahead.play(next);
        }
        (plies > 0).then(|| line[..plies].to_vec())
    }

    fn is_only_move(&mut self, game: &Game, candidate: Move, effort: Effort) -> bool {
        let after = game.after(candidate);
        let Some(reply) = self.alternative(&after, None, effort) else { return false };
        let score = reply.score.of_move(is_over(&after) && !reply.score.is_checkmate());
        self.alternative(game, Some(candidate), effort).is_some_and(|second| is_clearly_better(score, second.score))
    }
}
