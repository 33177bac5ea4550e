//! The threads' vote on the move to play.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::parameters::*;
use super::report::Line;
use super::score;

/// Each helper's best line so far. The main thread reads them without waiting for the helpers to stop.
#[derive(Default)]
pub struct Ballots(Mutex<Vec<Option<Line>>>);

impl Ballots {
    /// Returns the helper's number.
    pub fn register(&self) -> usize {
        let mut ballots = self.lock();
        ballots.push(None);
        ballots.len() - 1
    }

    pub fn cast(&self, voter: usize, line: &Line) {
        self.lock()[voter] = Some(line.clone());
    }

    /// Replaces the main thread's line if another is better backed. A vote weighs more for depth and for score.
    pub fn elect(&self, own: &mut Line) {
        let ballots = self.lock();
        // `max_by_key` takes the last of equals, so the main thread wins a tie.
        let lines: Vec<&Line> = ballots.iter().flatten().chain([&*own]).collect();
        let worst = lines.iter().map(|line| line.score).fold(own.score, i32::min);
        // A score above what a deeper search found is out of date, and would bring back the move that it refuted.
        let credible_score = |line: &Line| {
            let deeper = lines.iter().filter(|other| other.depth > line.depth).map(|other| other.score).max();
            deeper.map_or(line.score, |deeper| deeper.min(line.score))
        };
        let weight = |line: &Line| i64::from(credible_score(line) - worst + vote_base()) * i64::from(line.depth);
        let weights: Vec<_> = lines.iter().map(|line| (line.moves[0], weight(line))).collect();
        let votes = |line: &Line| -> i64 {
            weights.iter().filter(|(backed, _)| *backed == line.moves[0]).map(|(_, weight)| weight).sum()
        };
        let winner = if lines.iter().any(|line| score::is_win(line.score)) {
            lines.iter().max_by_key(|line| line.score)
        } else if score::is_loss(own.score) {
            // A helper that has not seen the loss has no way out of it.
            None
        } else {
            lines.iter().filter(|line| !score::is_loss(line.score)).max_by_key(|line| (votes(line), line.depth))
        };
        if let Some(winner) = winner.map(|&line| line.clone()) {
            *own = winner;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Option<Line>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Move;

    /// Each line is a move, a score and a depth. The first is the main thread's.
    fn elected(lines: &[(u16, i32, i32)]) -> u16 {
        let line =
            |&(played, score, depth): &(u16, i32, i32)| Line { depth, ..Line::unsearched(vec![Move(played)], score) };
        let ballots = Ballots::default();
        lines[1..].iter().for_each(|helper| ballots.cast(ballots.register(), &line(helper)));
        let mut own = line(&lines[0]);
        ballots.elect(&mut own);
        own.moves[0].0
    }

    #[test]
    fn depth_score_and_numbers_win_the_vote_and_the_quickest_mate_beats_them() {
        assert_eq!(elected(&[(1, 30, 12), (2, 30, 12)]), 1);
        assert_eq!(elected(&[(1, 30, 12), (2, 30, 13)]), 2);
        assert_eq!(elected(&[(1, 30, 12), (2, 60, 12)]), 2);
        assert_eq!(elected(&[(1, 33, 12), (2, 30, 12), (2, 30, 12)]), 2);
        assert_eq!(elected(&[(1, 900, 20), (2, score::mate_in(9), 9), (3, score::mate_in(7), 8)]), 3);
        assert_eq!(elected(&[(1, -score::mate_in(8), 12), (2, -500, 11)]), 1);
    }

    #[test]
    fn a_better_score_at_a_lesser_depth_does_not_bring_back_a_refuted_move() {
        assert_eq!(elected(&[(1, -40, 12), (2, 60, 11)]), 1);
        assert_eq!(elected(&[(1, 60, 12), (2, -40, 13)]), 2);
    }
}
