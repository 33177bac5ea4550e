//! The engine's part in the dialogue: Ladya's moves, and her opinion of a position.

use std::time::Duration;

use shakmaty::Move;

use super::sitting::{Opponent, Sitting};
use crate::board::Game;
use crate::coach::{Budget, Lesson, Score, lessons};
use crate::engine::{Settings, Thinker};
use crate::eval::to_centipawns;
use crate::search::{Limits, Signals, score};
use crate::skill::{Rating, Strength};

const OPINION_NODES: u64 = 100_000;
/// An answer takes two opinions at most.
const OPINIONS_IN_ANSWER: u32 = 2;
const LESSON_NODES: u64 = 500_000;
/// The player is taken to be rated like the chosen opponent, within these bounds.
const PUPIL_RATINGS: (i32, i32) = (800, 2000);
/// Stands for a forced win.
const WON_CENTIPAWNS: i32 = 10_000;

/// The engine, and how long it may think.
pub struct Mind<'a> {
    pub thinker: &'a mut Thinker,
    pub seed: u32,
    pub time: Duration,
    /// Without a deadline `time` binds only full strength. All other work is fixed, so that a seeded game replays
    /// however slow the machine is.
    pub has_deadline: bool,
}

/// What full strength thinks, for the side to move.
pub struct Opinion {
    pub score: Score,
    pub centipawns: i32,
    pub best: Option<Move>,
    pub reply: Option<Move>,
}

impl Mind<'_> {
    fn settings(&self, opponent: Opponent) -> Settings {
        let mut settings = Settings { seed: self.seed, ..Settings::default() };
        match opponent {
            Opponent::Level(level) => settings.level = level,
            Opponent::Rated(rating) => (settings.rating, settings.plays_to_rating) = (rating, true),
        }
        settings
    }

    pub(super) fn choose(&mut self, opponent: Opponent, game: &Game) -> Option<Move> {
        let settings = self.settings(opponent);
        let is_timed = self.has_deadline || settings.strength() == Strength::Full;
        let limits = Limits { move_time: is_timed.then_some(self.time), ..Limits::default() };
        game.checked(self.thinker.think(&settings, game, &limits, &Signals::starting_now(), &mut |_| {}).best_move()?)
    }

    pub(super) fn lessons(&self, sitting: &Sitting) -> Vec<Lesson> {
        let (lowest, highest) = PUPIL_RATINGS;
        let rating = match self.settings(sitting.player.opponent).strength() {
            Strength::Person(rating) => rating.number().clamp(lowest, highest),
            Strength::Full => highest,
            Strength::Random | Strength::Material => lowest,
        };
        let budget = Budget { nodes: LESSON_NODES, time: if self.has_deadline { self.time } else { Duration::MAX } };
        lessons(&sitting.start, sitting.game.moves(), sitting.player.color, Rating::clamped(rating.into()), budget)
            .unwrap_or_default()
    }

    /// Looks only at the moves `among`, or at all if there are none.
    pub(super) fn consider(&mut self, game: &Game, among: &[Move]) -> Opinion {
        let limits = Limits {
            nodes: Some(OPINION_NODES),
            move_time: self.has_deadline.then_some(self.time / OPINIONS_IN_ANSWER),
            only_moves: among.iter().map(|&legal| legal.into()).collect(),
            ..Limits::default()
        };
        let report = self.thinker.think(&Settings::default(), game, &limits, &Signals::starting_now(), &mut |_| {});
        let line = &report.lines[0];
        let best = report.best_move().and_then(|best| game.checked(best));
        let reply = best.zip(line.moves.get(1)).and_then(|(best, &reply)| {
            let mut after = game.clone();
            after.play(best);
            after.checked(reply)
        });
        let is_decisive = score::is_decisive(line.score);
        let centipawns = if is_decisive { line.score.signum() * WON_CENTIPAWNS } else { to_centipawns(line.score) };
        Opinion { score: Score(line.score), centipawns, best, reply }
    }
}
