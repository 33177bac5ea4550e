//! The rating that follows the player, with a trail of its updates so that a take-back can undo them too.

use serde::{Deserialize, Serialize};
use shakmaty::Position;

use super::State;
use crate::engine::{Estimate, GameResult};
use crate::skill::{Person, Rating};

/// Where following begins for a new player on the board.
pub const FIRST_RATING: i64 = 1000;
/// A drill or a game at odds, which starts with fewer pieces, says nothing of the player's rating.
const FULL_SET: usize = 32;
/// The most updates that are kept: more than all but the longest games make.
const LONGEST_TRAIL: usize = 150;

/// The field names are stored in the player's record, so they must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Following {
    estimate: Estimate,
    /// The latest updates, the latest last.
    trail: Vec<Update>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Update {
    cause: Cause,
    before: Estimate,
}

/// What caused an update. Each variant holds the fingerprint of the game up to that point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cause {
    Move(u64),
    Result(u64),
}

impl Cause {
    fn move_at(state: &State, ply: usize) -> Self {
        Self::Move(state.game.fingerprint(ply + 1))
    }

    fn result_of(state: &State) -> Self {
        Self::Result(state.game.fingerprint(state.game.moves().len()))
    }
}

impl Following {
    pub fn starting_at(rating: Rating) -> Self {
        Self { estimate: Estimate::starting_at(rating), trail: Vec::new() }
    }

    pub fn rating(&self) -> Rating {
        self.estimate.rating()
    }

    /// Forgets the moves and the result that a change within one game has undone, and learns from those that it added.
    pub fn update(&mut self, before: &State, after: &State, onlooker: &mut Person) {
        let shared = before.game.moves().iter().zip(after.game.moves()).take_while(|(old, new)| old == new).count();
        let has_changed = before.game.moves() != after.game.moves() || before.ending() != after.ending();
        if has_changed && before.ending().is_some() {
            self.forget(Cause::result_of(before));
        }
        (shared..before.game.moves().len()).rev().for_each(|ply| self.forget(Cause::move_at(before, ply)));
        if !has_changed || !after.player.is_followed || after.game.start().board().occupied().count() != FULL_SET {
            return;
        }
        let new_plies = Vec::from_iter(after.plies_of(after.player.color).take_while(|&ply| ply >= shared));
        for &ply in new_plies.iter().rev() {
            let played = after.game.moves()[ply].into();
            let learnt = self.estimate.after_move(onlooker, &after.game.truncated(ply), played);
            self.learn(Cause::move_at(after, ply), learnt);
        }
        if let Some(ending) = after.ending() {
            let result = GameResult::of(after.player.color, ending.outcome().winner());
            self.learn(Cause::result_of(after), self.estimate.after_game(self.before_game(after), result));
        }
    }

    fn learn(&mut self, cause: Cause, estimate: Estimate) {
        self.trail.push(Update { cause, before: std::mem::replace(&mut self.estimate, estimate) });
        self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
    }

    /// Only the latest update can be undone. One that other games have built on stays.
    fn forget(&mut self, cause: Cause) {
        if let Some(update) = self.trail.pop_if(|update| update.cause == cause) {
            self.estimate = update.before;
        }
    }

    /// The estimate as it was before this game's moves, as far as they are at the end of the trail.
    fn before_game(&self, state: &State) -> Estimate {
        let mut without = self.clone();
        (0..state.game.moves().len()).rev().for_each(|ply| without.forget(Cause::move_at(state, ply)));
        without.estimate
    }
}
