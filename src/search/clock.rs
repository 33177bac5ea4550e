//! How long to think.

use std::time::Duration;

use super::parameters::*;
use super::{Clock, Limits, Line};

const RESERVE: Duration = Duration::from_millis(60);

fn percent(number: i32) -> f64 {
    f64::from(number) / 100.0
}

impl Limits {
    /// The time at which the search stops, even in the middle of an iteration.
    pub fn hard_time(&self) -> Option<Duration> {
        let fixed = self.move_time.map(|time| time.saturating_sub(self.overhead).max(time / 4));
        let by_clock = self.clock.map(|clock| {
            let most = clock.usable(self.overhead).mul_f64(percent(time_largest_share()));
            clock.usual_share(self.overhead).mul_f64(percent(time_hard_factor())).min(most)
        });
        fixed.into_iter().chain(by_clock).min()
    }

    /// The time after which no iteration starts, before [`Trend`] scales it.
    pub fn soft_time(&self) -> Option<Duration> {
        self.clock.map(|clock| clock.usual_share(self.overhead).mul_f64(percent(time_soft_factor())))
    }
}

impl Clock {
    /// The time that may be spent. The increment comes only after the move. A reserve covers a busy machine's pauses.
    fn usable(self, overhead: Duration) -> Duration {
        self.remaining.saturating_sub(overhead).saturating_sub(RESERVE.min(self.remaining * 3 / 4))
    }

    fn usual_share(self, overhead: Duration) -> Duration {
        let ahead = time_moves_ahead() as u32;
        let moves = self.moves_to_go.map_or(ahead, |moves| moves.saturating_add(1).min(ahead));
        let usable = self.usable(overhead);
        (usable / moves + self.increment.mul_f64(percent(time_increment_share()))).min(usable / 2)
    }
}

/// How a search has gone so far, which decides how much longer it gets.
pub struct Trend {
    move_number: u32,
    /// The score of the search before this one.
    last_moves_score: i32,
    stable_iterations: u32,
    /// A weighted sum of the score's drops since the last iteration and since the last move.
    score_drop: i32,
    /// Changes of the best move. Each iteration halves the weight of the earlier ones.
    best_move_changes: f64,
}

impl Trend {
    pub fn new(move_number: u32, last_moves_score: i32) -> Self {
        Self { move_number, last_moves_score, stable_iterations: 0, score_drop: 0, best_move_changes: 0.0 }
    }

    /// Records an iteration that changed the best line from `before` to `after`.
    pub fn add(&mut self, before: &Line, after: &Line, best_move_changes: u32) {
        self.stable_iterations = if before.moves[0] == after.moves[0] { self.stable_iterations + 1 } else { 0 };
        self.score_drop =
            before.score - after.score + (self.last_moves_score - after.score) * time_last_move_share() / 100;
        self.best_move_changes = self.best_move_changes / 2.0 + f64::from(best_move_changes);
    }

    /// Stretches the soft limit when the choice is unclear and shrinks it when it is plain.
    pub fn soft_time_factor(&self, best_move_node_share: f64) -> f64 {
        // Early in the game more moves are still to be paid for.
        let progress = f64::from(self.move_number) / f64::from(time_late_move());
        let phase =
            percent(time_opening_factor()) + progress.min(1.0) * percent(time_late_factor() - time_opening_factor());
        let effort = (percent(time_effort_base()) - best_move_node_share) * percent(time_effort_scale());
        let stability = percent(time_unstable_factor())
            - percent(time_stability_step())
                * f64::from(self.stable_iterations.min(time_most_stability_steps() as u32));
        let changes = 1.0 + self.best_move_changes.min(4.0) * percent(time_change_step());
        let worry = (1.0 + f64::from(self.score_drop) * percent(time_score_drop_scale()) / 100.0)
            .clamp(percent(time_least_worry()), percent(time_most_worry()));
        phase * effort * stability * changes * worry
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_later_move_a_change_of_mind_and_a_drop_since_the_last_move_each_get_more_time() {
        let line = Line::unsearched(vec![crate::board::Move(1)], 20);
        let factor = |move_number, last_moves_score, changes| {
            let mut trend = Trend::new(move_number, last_moves_score);
            trend.add(&line, &line, changes);
            trend.soft_time_factor(0.7)
        };
        for longer in [factor(30, 20, 0), factor(5, 90, 0), factor(5, 20, 2)] {
            assert!(longer > 1.1 * factor(5, 20, 0));
        }
    }

    proptest! {
        #![proptest_config(crate::board::tests::seeded(2000))]

        #[test]
        fn the_hard_limit_leaves_time_on_any_clock(
            remaining in 1..10_000_000u64, shift in 0..20u32, increment in 0..100_000u64, moves_to_go in proptest::option::of(1..600u32)
        ) {
            let remaining = Duration::from_millis((remaining >> shift).max(1));
            let clock = Clock { remaining, increment: Duration::from_millis(increment), moves_to_go };
            let limits = Limits { clock: Some(clock), overhead: Duration::from_millis(10), ..Limits::default() };
            prop_assert!(limits.hard_time().unwrap() < remaining);
            prop_assert!(limits.soft_time() <= limits.hard_time());
        }
    }
}
