//! How long a person would think about a move. scripts/fit_pace.py fits pace.json, with these same terms.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;
use shakmaty::Position;

use super::Dice;
use crate::board::{Game, Move};
use crate::search::{Clock, Limits};

/// A move's budget is the clock over this many moves, plus the increment.
const MOVES_AHEAD: u32 = 20;
/// A move's budget when there is no clock. `LONGEST_BUDGET` caps the budget on a long clock.
const UNTIMED_BUDGET: Duration = Duration::from_secs(6);
const LONGEST_BUDGET: Duration = Duration::from_secs(20);
const TIME_TROUBLE: Duration = Duration::from_secs(30);
const FIRST_MIDDLEGAME_MOVE: f32 = 14.0;

/// The logarithm of the mean time, in seconds, is the sum of these weights times their terms.
#[derive(Deserialize)]
struct Pace {
    base: f32,
    /// For the budget's logarithm.
    budget: f32,
    /// For the share of the last half minute that is gone.
    trouble: f32,
    /// For the share of the opening that is still to come.
    opening: f32,
    /// For the square root of the doubt.
    doubt: f32,
    /// Not a weight: the standard deviation of the time's logarithm.
    scatter: f32,
}

static PACE: LazyLock<Pace> =
    LazyLock::new(|| serde_json::from_str(include_str!("pace.json")).expect("pace.json is well formed"));

/// The entropy of people's chances, in nats: 0 for an obvious move.
pub fn doubt(chances: &[(Move, f32)]) -> f32 {
    chances.iter().map(|&(_, chance)| -chance * libm::logf(chance)).sum::<f32>().max(0.0)
}

/// What a person feels that they can spend on a move.
pub fn budget(clock: Clock) -> Duration {
    let moves = clock.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.saturating_add(1).min(MOVES_AHEAD));
    (clock.remaining / moves).saturating_add(clock.increment).min(LONGEST_BUDGET)
}

pub fn thinking_time(game: &Game, doubt: f32, limits: &Limits, dice: &mut Dice) -> Duration {
    let budget = limits.clock.map_or(UNTIMED_BUDGET, budget);
    let trouble = limits.clock.map_or(0.0, |clock| 1.0 - clock.remaining.div_duration_f32(TIME_TROUBLE));
    let opening = 1.0 - game.position().fullmoves().get() as f32 / FIRST_MIDDLEGAME_MOVE;
    let log_mean = PACE.base
        + PACE.budget * libm::logf(budget.as_secs_f32().max(f32::MIN_POSITIVE))
        + PACE.trouble * trouble.max(0.0)
        + PACE.opening * opening.max(0.0)
        + PACE.doubt * doubt.sqrt();
    let normal = dice.normal();
    let time = Duration::from_secs_f32(libm::expf(log_mean + PACE.scatter * (normal - PACE.scatter / 2.0)));
    // People do lose on time, but a level must not.
    let most = limits.soft_time().map(|usual| usual.saturating_mul(4)).into_iter();
    most.chain(limits.hard_time().map(|hard| hard * 3 / 4)).fold(time, Duration::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn an_obvious_move_and_the_opening_are_quick_a_hard_choice_slow_and_all_within_the_limit() {
        let late = game_from("4k3/8/2p5/3p4/4P3/8/8/4K3 w - - 0 30", "");
        let early = Game::default();
        let time = |game, doubt, limits: &Limits| thinking_time(game, doubt, limits, &mut Dice::new(1, 1, &late));
        let free = Limits::default();
        assert!(time(&late, 0.0, &free) * 2 < time(&late, 2.0, &free));
        assert!(time(&early, 2.0, &free) * 2 < time(&late, 2.0, &free));
        let move_time = Duration::from_millis(100);
        assert!(time(&late, 3.0, &Limits { move_time: Some(move_time), ..free }) < move_time);
    }
}
