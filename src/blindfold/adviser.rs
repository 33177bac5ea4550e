//! The engine's part in the dialogue: Ladya's moves, and her opinion of a position.

use std::time::Duration;

use shakmaty::Move;

use crate::board::Game;
use crate::coach::{Budget, Coach, Lesson, Score, Verdict, lessons};
use crate::engine::{Preparation, Settings, Thinker};
use crate::eval::to_centipawns;
use crate::search::{Limits, Signals, score};
use crate::session::{Reply, Session, State};
use crate::skill::{Rating, Strength};

const OPINION_NODES: u64 = 100_000;
/// An answer needs two searches at most, so each gets half of the time.
const OPINIONS_IN_ANSWER: u32 = 2;
/// The nodes for the coach's first look at a move that it judges.
const VERDICT_NODES: u64 = 20_000;
const LESSON_NODES: u64 = 500_000;
/// For lessons, the player is assumed to be rated like the chosen opponent, within these bounds.
const PUPIL_RATINGS: (i32, i32) = (800, 2000);
/// The centipawn score that stands for a forced win.
const WON_CENTIPAWNS: i32 = 10_000;

/// The engine, and how long it may think.
pub struct Adviser<'a> {
    pub thinker: &'a mut Thinker,
    pub seed: u32,
    pub time: Duration,
    /// If false, `time` limits only full strength. Every other search has a fixed node count, so that a seeded game
    /// replays however slow the machine is.
    pub has_deadline: bool,
}

/// A search's result, with scores for the side to move.
pub struct Opinion {
    pub score: i32,
    pub centipawns: i32,
    pub is_mate: bool,
    pub best: Option<Move>,
}

impl Adviser<'_> {
    fn think(&mut self, settings: Settings, game: &Game, limits: Limits, preparation: &Preparation) -> Opinion {
        let report = self.thinker.play(&settings, game, &limits, &Signals::starting_now(), preparation);
        let score = report.lines.first().map_or(0, |line| line.score);
        let centipawns = if score::is_decisive(score) { score.signum() * WON_CENTIPAWNS } else { to_centipawns(score) };
        Opinion {
            score,
            centipawns,
            is_mate: Score(score).is_mate(),
            best: report.best_move().and_then(|best| game.checked(best)),
        }
    }

    /// Ladya's move, for a front end that waits for it and runs no clock.
    pub(super) fn reply(&mut self, session: &Session) -> Option<Reply> {
        let Opinion { score, best, .. } = self.choose(session.state(), &session.preparation(self.seed));
        Some(Reply { chosen: best?, score, time_taken: Duration::ZERO })
    }

    /// In centipawns, as Ladya's own level sees it.
    pub fn ladyas_lead(&mut self, state: &State) -> i32 {
        let for_mover = self.choose(state, &Preparation::default()).centipawns;
        if state.is_ladyas_turn() { for_mover } else { -for_mover }
    }

    /// What Ladya thinks at her own strength.
    fn choose(&mut self, state: &State, preparation: &Preparation) -> Opinion {
        let settings = state.player.settings(self.seed);
        let is_timed = self.has_deadline || settings.strength() == Strength::Full;
        let limits = Limits { move_time: is_timed.then_some(self.time), ..Limits::default() };
        self.think(settings, &state.game, limits, preparation)
    }

    fn time_allowed(&self) -> Duration {
        if self.has_deadline { self.time } else { Duration::MAX }
    }

    pub(super) fn judge(&self, game: &Game, played: Move) -> Option<Verdict> {
        Coach::new(VERDICT_NODES)?.hurried_after(self.time_allowed() / OPINIONS_IN_ANSWER).judge(game, played)
    }

    pub(super) fn lessons(&self, state: &State) -> Vec<Lesson> {
        let (lowest, highest) = PUPIL_RATINGS;
        let rating = match state.player.opponent.settings(self.seed).strength() {
            Strength::Person(rating) => rating.number().clamp(lowest, highest),
            Strength::Full => highest,
            Strength::Random | Strength::Material => lowest,
        };
        let budget = Budget { nodes: LESSON_NODES, time: self.time_allowed() };
        lessons(state.game.start(), state.game.moves(), state.player.color, Rating::clamped(rating.into()), budget)
            .unwrap_or_default()
    }

    /// Searches at full strength: only the moves in `among`, or every move if it is empty.
    pub(super) fn consider(&mut self, game: &Game, among: &[Move]) -> Opinion {
        let limits = Limits {
            nodes: Some(OPINION_NODES),
            move_time: self.has_deadline.then_some(self.time / OPINIONS_IN_ANSWER),
            only_moves: among.iter().map(|&legal| legal.into()).collect(),
            ..Limits::default()
        };
        self.think(Settings::default(), game, limits, &Preparation::default())
    }
}
