//! A person's form, which holds for a game and varies from one game to the next.
//!
//! Form is seeded by the game's first moves, so every front end and process agrees on it with no state to keep.

use super::Dice;
use crate::board::Game;

/// By this ply nearly every game is unlike any other.
const FIRST_PLY: usize = 12;
/// The standard deviation, in points of asked rating. It is our judgement, and is worth about 100 points of strength.
const SPREAD: f32 = 150.0;
/// Any seed would do but 0, which means unseeded dice.
const SEED: u32 = 1;

/// What the mover's form adds to the asked rating.
pub fn of(game: &Game) -> f32 {
    if game.moves().len() < FIRST_PLY {
        return 0.0;
    }
    SPREAD * Dice::new(SEED, game.board().turn() as u64, &game.truncated(FIRST_PLY)).normal()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn form_begins_after_the_opening_holds_for_the_game_and_differs_by_side_and_by_game() {
        let opening = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1";
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
        let form = |moves| of(&game_from(start, &format!("{opening} {moves}")));
        assert_eq!(form(""), 0.0);
        assert_eq!(form("b7b5"), form("b7b5 a4b3 d7d6"));
        assert_ne!(form("b7b5"), form("b7b5 a4b3"));
        assert_ne!(form("b7b5"), form("d7d6"));
    }
}
