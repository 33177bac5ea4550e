//! The human-like player. Moves occur to it as they would to a person of its rating, it looks a little way into
//! those alone, and it weighs what it sees against what it likes. So it errs by not seeing, never on purpose.

use std::cmp::Reverse;
use std::time::Duration;

use super::features::describe;
use super::model::{LOGIT_ONE, Model};
use super::profile::Profile;
use super::{Appraisal, Dice, Rating, pace};
use crate::board::{Game, Move};
use crate::eval::is_sure_win;
use crate::search::{Limits, Line, Report, Request, Searcher, Signals, score};

const MOST_NODES: u64 = 200_000;
const TABLE_KILOBYTES: usize = 256;
const CANDIDATES: usize = 4;
/// Enough to drive a bare king to the edge and mate it.
const TECHNIQUE_NODES: u64 = 12_000;
/// A lead at which it should be getting on with it, and how many idle plies add as much judgement as `URGENCY`.
const WINNING_SCORE: i32 = 500;
const IDLE_PLIES: i32 = 8;
const URGENCY: i32 = 25;

/// Has a table of its own and one thread, so that no option or earlier search changes its play.
pub struct Person {
    searcher: Searcher,
}

pub struct Decision {
    pub report: Report,
    /// How long a person would have thought.
    pub thinking_time: Duration,
}

impl Person {
    pub fn new() -> Option<Self> {
        Some(Self { searcher: Searcher::new(TABLE_KILOBYTES)? })
    }

    pub fn appraise(&mut self, game: &Game) -> Appraisal {
        Appraisal { choice: describe(game, &game.board().legal_moves()) }
    }

    /// Reports `lines` lines, or one for each move if those are fewer. The first is the move played, whatever `lines` is.
    pub fn decide(
        &mut self,
        rating: Rating,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        lines: usize,
        mut dice: Dice,
    ) -> Decision {
        let (profile, moves) = (Profile::of(rating), limits.allowed_moves(game.board()));
        let logits = Model::embedded().logits(&describe(game, &moves), rating.number());
        let mut ideas: Vec<(Move, i32)> = moves
            .iter()
            .zip(&logits)
            .map(|(&legal, logit)| (legal, logit * 100 / profile.temperature + dice.gumbel(LOGIT_ONE)))
            .collect();
        ideas.sort_by_key(|&(_, liking)| Reverse(liking));
        let by_liking: Vec<Move> = ideas.iter().map(|&(legal, _)| legal).collect();
        ideas.truncate(CANDIDATES);

        let depth = (profile.depth + dice.below(100) as i32) / 100;
        let mut report = if is_sure_win(game.board()) && (dice.below(100) as i32) < profile.technique {
            self.look_ahead(game, &limits.within(None, TECHNIQUE_NODES), signals, 1)
        } else {
            let only_moves = ideas.iter().map(|&(legal, _)| legal).collect();
            self.look_ahead(
                game,
                &Limits { only_moves, ..limits.within(Some(depth as u8), MOST_NODES) },
                signals,
                CANDIDATES,
            )
        };

        let is_winning = report.lines[0].score >= WINNING_SCORE;
        let idleness = if is_winning { i32::from(game.board().halfmoves()) / IDLE_PLIES } else { 0 };
        let judgement = profile.judgement + idleness * URGENCY * profile.technique / 100;
        let appeal = |line: &Line| {
            let liking = ideas.iter().find(|(legal, _)| line.moves.first() == Some(legal)).map_or(0, |idea| idea.1);
            liking + judgement * worth(line.score) / 100
        };
        report.lines.sort_by_key(|line| Reverse(appeal(line)));
        report.lines.truncate(1);
        let others: Vec<Move> =
            by_liking.into_iter().filter(|&legal| Some(legal) != report.best_move()).take(lines - 1).collect();
        if !others.is_empty() {
            let limits = Limits { only_moves: others, ..limits.within(Some(depth as u8), MOST_NODES) };
            let more = self.look_ahead(game, &limits, signals, lines - 1);
            (report.nodes, report.elapsed) = (report.nodes + more.nodes, more.elapsed);
            report.lines.extend(more.lines);
        }
        let thinking_time = pace::thinking_time(game, report.best_move(), &logits, limits, &mut dice);
        Decision { report, thinking_time }
    }

    /// The look-ahead is short, so `stop` is not heeded: it would change the move. The clock is.
    fn look_ahead(&mut self, game: &Game, limits: &Limits, signals: &Signals, lines: usize) -> Report {
        self.searcher.clear();
        let signals = signals.unstoppable();
        self.searcher.search(&Request { lines, ..Request::plain(game, limits, &signals) }, &mut |_| {})
    }
}

/// Roughly the chance of winning, in hundredths of a point. The straight term keeps material worth fighting for
/// when the game is as good as decided, and makes a quicker mate better than a slower one.
fn worth(value: i32) -> i32 {
    let value = score::plies_to_mate(value)
        .map_or(value.clamp(-7000, 7000), |plies| value.signum() * (12_000 - 300 * plies.min(15) as i32));
    6000 * value / (value.abs() + 500) + 3 * value / 2
}
