//! How long a person would think about a move.

use std::time::Duration;

use shakmaty::Position;

use super::Dice;
use super::model::LOGIT_ONE;
use crate::board::{Game, Move};
use crate::search::Limits;

/// For an ordinary move when there is no clock, and the most that a long clock makes of it.
const USUAL: Duration = Duration::from_secs(4);
const LONGEST_USUAL: Duration = Duration::from_secs(15);
const QUICK_OPENING_MOVES: u32 = 6;
/// Moves this near the likeliest make the choice hard.
const RIVAL_MARGIN: i32 = 3 * LOGIT_ONE / 2;

pub fn thinking_time(game: &Game, chosen: Option<Move>, logits: &[i32], limits: &Limits, dice: &mut Dice) -> Duration {
    let Some(chosen) = chosen else { return Duration::ZERO };
    let likeliest = logits.iter().copied().max().unwrap_or(0);
    let rivals = logits.iter().filter(|&&logit| logit > likeliest - RIVAL_MARGIN).count().min(8) as u32;
    let recaptures = game.moves().last().is_some_and(|last| last.is_capture() && last.to() == chosen.target());
    let percent = if recaptures || logits.len() == 1 {
        15
    } else if game.position().fullmoves().get() <= QUICK_OPENING_MOVES {
        25
    } else {
        15 + 22 * rivals
    };
    let usual = limits.soft_time().map_or(USUAL, |share| share.min(LONGEST_USUAL));
    let time = usual * percent / 100 * (60 + dice.below(81) as u32) / 100;
    limits.hard_time().map_or(time, |most| time.min(most * 3 / 4))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn a_recapture_is_quick_a_hard_choice_slow_and_both_within_the_limit() {
        let game = game_from("4k3/8/2p5/3p4/4P3/8/8/4K3 w - - 0 30", "e4d5");
        let moves = game.board().legal_moves();
        let (recapture, king_move) = (moves[0], moves[moves.len() - 1]);
        let time = |chosen, logits: &[i32], limits: &Limits| {
            thinking_time(&game, Some(chosen), logits, limits, &mut Dice::new(1, 1, &game))
        };
        let (free, hard_choice) = (Limits::default(), [0; 6]);
        let plain = time(king_move, &[9000, 0, 0], &free);
        assert!(time(recapture, &hard_choice, &free) < plain && plain < time(king_move, &hard_choice, &free));
        let move_time = Duration::from_millis(100);
        assert!(time(king_move, &hard_choice, &Limits { move_time: Some(move_time), ..free }) < move_time);
    }
}
