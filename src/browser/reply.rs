//! Ladya's move, and when she gives up instead.

use std::time::Duration;

use shakmaty::Move;

use crate::board::Game;
use crate::engine::{Settings, Thinker};
use crate::eval::to_centipawns;
use crate::search::{Clock, Limits, Signals, score};
use crate::skill::Strength;

/// For full strength without a clock.
const THINKING_TIME: Duration = Duration::from_millis(1500);
/// Even an instant move waits for the player's piece to land, unless the clock is short.
const LEAST_WAIT: Duration = Duration::from_millis(350);
const WAIT_TICK: Duration = Duration::from_millis(5);
/// For saving the move.
const OVERHEAD: Duration = Duration::from_millis(100);

/// Weaker people play on until they are mated.
const LEAST_RESIGNING_RATING: i32 = 1100;
/// From this rating on, a smaller deficit is enough.
const EXPERT_RATING: i32 = 1900;
const HOPELESS_CENTIPAWNS: i32 = -800;
const HOPELESS_TO_AN_EXPERT: i32 = -550;
const HOPELESS_MOVES: u8 = 3;
/// She has been in the game if she has ever stood better than this.
const PLAYABLE_CENTIPAWNS: i32 = -200;
/// A mate this near is left for the player to give.
const NEAR_MATE_MOVES: i32 = 2;
/// Against so little time she plays for the flag.
const TIME_TROUBLE: Duration = Duration::from_secs(30);

/// All that Ladya needs to think while the table is free for others.
pub struct Turn {
    pub settings: Settings,
    pub game: Game,
    pub clock: Option<Clock>,
    pub signals: Signals,
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub chosen: Move,
    /// As her own level sees it.
    pub score: i32,
}

impl Turn {
    /// `None` if she was stopped.
    pub fn think(&self, thinker: &mut Thinker) -> Option<Reply> {
        let needs_limit = self.clock.is_none() && self.settings.strength() == Strength::Full;
        let move_time = needs_limit.then_some(THINKING_TIME);
        let limits = Limits { clock: self.clock, move_time, overhead: OVERHEAD, ..Limits::default() };
        let settings = Settings { human_pace: true, ..self.settings };
        let report = thinker.think(&settings, &self.game, &limits, &self.signals, &mut |_| {});
        let least_wait = limits.soft_time().map_or(LEAST_WAIT, |share| LEAST_WAIT.min(share / 2));
        while self.signals.elapsed() < least_wait && !self.signals.is_stopped() {
            std::thread::sleep(WAIT_TICK);
        }
        let chosen = self.game.checked(report.best_move()?)?;
        (!self.signals.is_stopped()).then_some(Reply { chosen, score: report.lines[0].score })
    }
}

/// Ladya resigns only a game that she has been in, so a drill or a game at heavy odds is played to its end.
#[derive(Default)]
pub struct Morale {
    has_been_in_game: bool,
    hopeless_moves: u8,
}

impl Morale {
    /// Takes in the score of each of her moves.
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
