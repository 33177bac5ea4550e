//! When Ladya resigns, and when she takes a draw.

use std::time::Duration;

use shakmaty::Position;

use crate::board::Game;
use crate::eval::to_centipawns;
use crate::search::score;
use crate::skill::Strength;

/// Below this rating Ladya plays on until she is mated, as people do.
const LEAST_RESIGNING_RATING: i32 = 1100;
/// From this rating on, she resigns at a smaller deficit.
const EXPERT_RATING: i32 = 1900;
const HOPELESS_CENTIPAWNS: i32 = -800;
const HOPELESS_TO_AN_EXPERT: i32 = -550;
const HOPELESS_MOVES: u8 = 3;
/// She has been in the game if she has ever stood better than this.
const PLAYABLE_CENTIPAWNS: i32 = -200;
/// A mate this near is left for the player to give.
const NEAR_MATE_MOVES: i32 = 2;
/// When the player has this much time or less, she plays for the flag and does not resign.
const TIME_TROUBLE: Duration = Duration::from_secs(30);

/// In centipawns: she takes a draw at any time when this far behind, and late in a game unless this far ahead.
const GLAD_OF_A_DRAW: i32 = -200;
const WORTH_PLAYING_ON: i32 = 40;
const LATE_MOVE: u32 = 25;
const FEW_PIECES: usize = 14;

pub fn accepts_draw(game: &Game, ladyas_lead: i32) -> bool {
    let is_late = game.position().fullmoves().get() >= LATE_MOVE || game.board().occupied().count() <= FEW_PIECES;
    ladyas_lead <= GLAD_OF_A_DRAW || is_late && ladyas_lead < WORTH_PLAYING_ON || game.board().is_dead()
}

/// Ladya resigns only a game that she has been in, so a drill or a game at heavy odds is played to its end.
#[derive(Clone, Debug, Default)]
pub struct Morale {
    has_been_in_game: bool,
    hopeless_moves: u8,
}

impl Morale {
    /// Whether she resigns now. It must be called with the score of each of her moves.
    pub fn resigns(&mut self, strength: Strength, score: i32, players_time: Option<Duration>) -> bool {
        let hopeless = match strength {
            Strength::Random | Strength::Material => return false,
            Strength::Person(rating) if rating.number() < LEAST_RESIGNING_RATING => return false,
            Strength::Person(rating) if rating.number() < EXPERT_RATING => HOPELESS_CENTIPAWNS,
            Strength::Person(_) | Strength::Full => HOPELESS_TO_AN_EXPERT,
        };
        let centipawns = to_centipawns(score);
        self.has_been_in_game |= centipawns > PLAYABLE_CENTIPAWNS;
        self.hopeless_moves = if centipawns <= hopeless { self.hopeless_moves.saturating_add(1) } else { 0 };
        self.has_been_in_game
            && self.hopeless_moves >= HOPELESS_MOVES
            && score::moves_to_mate(score).is_none_or(|moves| moves.abs() > NEAR_MATE_MOVES)
            && players_time.is_none_or(|left| left > TIME_TROUBLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::from_centipawns;
    use crate::skill::Rating;

    /// The index of the move at which she resigns.
    fn resignation(rating: i64, centipawns: &[i32], players_time: Option<Duration>) -> Option<usize> {
        let mut morale = Morale::default();
        let strength = Strength::Person(Rating::clamped(rating));
        centipawns.iter().position(|&lead| morale.resigns(strength, from_centipawns(lead), players_time))
    }

    #[test]
    fn the_stronger_she_is_the_sooner_she_resigns() {
        let decline = [0, -600, -600, -600, -900, -900, -900];
        assert_eq!([800, 1500, 2200].map(|rating| resignation(rating, &decline, None)), [None, Some(6), Some(3)]);
    }

    #[test]
    fn she_plays_on_in_a_drill_after_a_reprieve_and_against_a_short_clock() {
        assert_eq!(resignation(2200, &[-900; 10], None), None);
        assert_eq!(resignation(2200, &[0, -900, -900, 0, -900, -900], None), None);
        assert_eq!(resignation(2200, &[0, -900, -900, -900], Some(Duration::from_secs(10))), None);
    }
}
