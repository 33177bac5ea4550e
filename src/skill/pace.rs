//! How long a person would think about a move.

use std::time::Duration;

use shakmaty::Position;

use super::Dice;
use crate::board::Game;
use crate::search::Limits;

/// For an ordinary move when there is no clock, and the most that a long clock makes of it.
const USUAL: Duration = Duration::from_secs(4);
const LONGEST_USUAL: Duration = Duration::from_secs(15);
/// People take this share of the usual time over an obvious move, and this much more for each nat of doubt.
const OBVIOUS_SHARE: f32 = 0.2;
const SHARE_PER_NAT: f32 = 0.3;
/// Thought lengthens from the first move up to this one.
const FIRST_SLOW_MOVE: u32 = 14;
/// The spread of the time's logarithm about its middle.
const SCATTER: f32 = 0.7;

/// `doubt` is the entropy of people's chances in the position.
pub fn thinking_time(game: &Game, doubt: f32, limits: &Limits, dice: &mut Dice) -> Duration {
    let opening = game.position().fullmoves().get().min(FIRST_SLOW_MOVE) as f32 / FIRST_SLOW_MOVE as f32;
    // Three even draws add up to nearly a normal one, with no long tail to lose a game by.
    let luck = libm::expf(SCATTER * 2.0 * (dice.fraction() + dice.fraction() + dice.fraction() - 1.5));
    let usual = limits.soft_time().map_or(USUAL, |share| share.min(LONGEST_USUAL));
    let time = usual.mul_f32((OBVIOUS_SHARE + SHARE_PER_NAT * doubt.max(0.0)) * opening * luck);
    limits.hard_time().map_or(time, |most| time.min(most * 3 / 4))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn an_obvious_move_and_the_opening_are_quick_a_hard_choice_slow_and_all_within_the_limit() {
        let (late, early) = (game_from("4k3/8/2p5/3p4/4P3/8/8/4K3 w - - 0 30", ""), Game::default());
        let time = |game, doubt, limits: &Limits| thinking_time(game, doubt, limits, &mut Dice::new(1, 1, &late));
        let free = Limits::default();
        assert!(time(&late, 0.0, &free) * 2 < time(&late, 2.0, &free));
        assert!(time(&early, 2.0, &free) * 2 < time(&late, 2.0, &free));
        let move_time = Duration::from_millis(100);
        assert!(time(&late, 3.0, &Limits { move_time: Some(move_time), ..free }) < move_time);
    }
}
