//! How long to think.

use std::time::Duration;

use super::parameters::*;
use super::{Clock, Limits};

const RESERVE: Duration = Duration::from_millis(60);

fn percent(number: i32) -> f64 {
    f64::from(number) / 100.0
}

impl Limits {
    /// The search is cut off here, wherever it is.
    pub fn hard_time(&self) -> Option<Duration> {
        let fixed = self.move_time.map(|time| time.saturating_sub(self.overhead).max(time / 4));
        let by_clock = self.clock.map(|clock| {
            let most = clock.usable(self.overhead).mul_f64(percent(time_largest_share()));
            clock.usual_share(self.overhead).mul_f64(percent(time_hard_factor())).min(most)
        });
        fixed.into_iter().chain(by_clock).min()
    }

    /// In an ordinary position no iteration starts after this.
    pub fn soft_time(&self) -> Option<Duration> {
        self.clock.map(|clock| clock.usual_share(self.overhead).mul_f64(percent(time_soft_factor())))
    }
}

impl Clock {
    /// The increment comes after the move, so it is no part of this. A reserve covers a busy machine's pauses.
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

/// Stretches the soft limit when the choice is unclear and shrinks it when it is plain.
pub fn soft_time_factor(best_move_node_share: f64, stable_iterations: u32, score_drop: i32) -> f64 {
    let effort = (percent(time_effort_base()) - best_move_node_share) * percent(time_effort_scale());
    let stability = percent(time_unstable_factor())
        - percent(time_stability_step()) * f64::from(stable_iterations.min(time_most_stability_steps() as u32));
    let worry = (1.0 + f64::from(score_drop) * percent(time_score_drop_scale()) / 100.0)
        .clamp(percent(time_least_worry()), percent(time_most_worry()));
    effort * stability * worry
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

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
