//! Ladya's move, at the pace of a person.

use std::time::Duration;

use crate::board::Game;
use crate::engine::{Preparation, Settings, Thinker};
use crate::search::{Clock, Limits, Signals};
use crate::session::{Reply, Session};
use crate::skill::Strength;

/// The time for a move at full strength in a game without a clock.
const THINKING_TIME: Duration = Duration::from_millis(1500);
/// Even an instant move waits for the player's piece to land, unless the clock is short.
const LEAST_WAIT: Duration = Duration::from_millis(350);
const WAIT_TICK: Duration = Duration::from_millis(5);
/// The time kept back for saving the move.
const OVERHEAD: Duration = Duration::from_millis(100);

/// A copy of all that Ladya needs to think, so that the session need not stay locked.
pub struct Turn {
    settings: Settings,
    game: Game,
    preparation: Preparation,
    clock: Option<Clock>,
    signals: Signals,
}

impl Turn {
    pub fn new(session: &Session, seed: u32, signals: Signals) -> Self {
        let state = session.state();
        let clock = state.clock.as_ref().map(|clock| Clock {
            remaining: clock.left[!state.player.color],
            increment: clock.control.increment,
            moves_to_go: None,
        });
        let preparation = session.preparation(seed);
        Self { settings: state.player.settings(seed), game: state.game.clone(), preparation, clock, signals }
    }

    /// `None` if she was stopped.
    pub fn think(&self, thinker: &mut Thinker) -> Option<Reply> {
        let needs_limit = self.clock.is_none() && self.settings.strength() == Strength::Full;
        let move_time = needs_limit.then_some(THINKING_TIME);
        let limits = Limits { clock: self.clock, move_time, overhead: OVERHEAD, ..Limits::default() };
        let settings = Settings { human_pace: true, ..self.settings };
        let report = thinker.play(&settings, &self.game, &limits, &self.signals, &self.preparation);
        let least_wait = limits.soft_time().map_or(LEAST_WAIT, |share| LEAST_WAIT.min(share / 2));
        while self.signals.elapsed() < least_wait && !self.signals.is_stopped() {
            std::thread::sleep(WAIT_TICK);
        }
        let chosen = self.game.checked(report.best_move()?)?;
        let reply = Reply { chosen, score: report.lines[0].score, time_taken: self.signals.elapsed() };
        (!self.signals.is_stopped()).then_some(reply)
    }
}
