//! What there is to say about one move.

use shakmaty::{Chess, Move, Position};

use super::look::{Effort, is_over};
use super::reason::{Blame, Charge, ScoredLine, Stance};
use super::{Analysis, Coach, Habit, Judgement, Moves, Notation, Reason, Score, Themes};
use crate::board::Game;

/// Further apart than this, two mistakes that look alike are not one oversight.
const LASTING_PLIES: usize = 20;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The move's index in the game.
    pub ply: usize,
    /// The position before the move.
    pub position: Chess,
    pub played: Move,
    /// `None` for a good move.
    pub judgement: Option<Judgement>,
    /// The score that the mover could have had with the best move.
    pub best_score: Score,
    /// The mover's score after the move played.
    pub played_score: Score,
    /// The best move and what follows it. Never empty; it begins with the move played if that was the best.
    pub better: Vec<Move>,
    /// Best play after the move that was played. Empty if that move ended the game.
    pub punishment: Vec<Move>,
    /// What the punishment achieves, if that is why the move is bad.
    pub allowed: Option<Reason>,
    /// What the better line achieves, if that is why the move is bad.
    pub missed: Option<Reason>,
}

impl Verdict {
    /// Where the punishment starts.
    pub fn position_after(&self) -> Chess {
        let mut position = self.position.clone();
        position.play_unchecked(self.played);
        position
    }

    pub fn allowed_themes(&self) -> Themes {
        self.allowed.as_ref().map_or_else(Themes::new, Reason::themes)
    }

    pub fn missed_themes(&self) -> Themes {
        self.missed.as_ref().map_or_else(Themes::new, Reason::themes)
    }

    /// Why the move is bad, in a few sentences. Every mistake and blunder has one, and so has an overlooked mate.
    pub fn reason(&self, notation: &dyn Notation) -> Option<String> {
        let allowed = self.allowed.iter().map(|reason| reason.told(Stance::Allowed, notation));
        let missed = self.missed.iter().map(|reason| reason.told(Stance::Missed, notation));
        allowed.chain(missed).reduce(|first, second| format!("{first} {second}"))
    }

    /// Why the move is bad, for someone who is still looking for the better one.
    pub fn harm(&self, notation: &dyn Notation) -> Option<String> {
        let allowed = self.allowed.as_ref().map(|reason| reason.told(Stance::Allowed, notation));
        allowed.or_else(|| Some(self.missed.as_ref()?.hint(notation).to_owned()))
    }

    /// Why the better move is good, for someone who has found it.
    pub fn merit(&self, notation: &dyn Notation) -> Option<String> {
        self.missed.as_ref().filter(|reason| reason.has_point()).map(|reason| reason.sentence(notation))
    }

    /// The kind of fault behind the move. In a game that was lost already, a fault tells nothing of the player.
    pub fn habit(&self) -> Option<Habit> {
        let reasons = [(&self.allowed, Stance::Allowed), (&self.missed, Stance::Missed)];
        let habits = reasons.into_iter().filter_map(|(reason, stance)| {
            reason.as_ref().and_then(|reason| Some((!reason.is_punishment(), reason.habit(stance)?)))
        });
        habits.min_by_key(|&(is_quiet, _)| is_quiet).map(|(_, habit)| habit).filter(|_| !self.best_score.is_lost())
    }

    /// Whether either reason points at something on the board.
    pub(super) fn has_point(&self) -> bool {
        self.allowed.iter().chain(&self.missed).any(Reason::has_point)
    }

    /// Whether two verdicts say the same: one position, or one chance that stood for several moves.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let is_same = |[one, other]: [&Option<Reason>; 2]| {
            one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| one.repeats(other))
        };
        let is_near = self.ply.abs_diff(other.ply) <= LASTING_PLIES;
        self.position == other.position
            || is_near && (is_same([&self.allowed, &other.allowed]) || is_same([&self.missed, &other.missed]))
    }
}

impl Coach {
    /// The verdict on a legal move at the end of a game. `None` if the work was cancelled.
    pub fn judge(&mut self, game: &Game, played: Move) -> Option<Verdict> {
        let analysis = self.analyse_move(game, played);
        Some(self.verdict(&analysis, game.moves().len())).filter(|_| !self.progress.is_cancelled())
    }

    /// The analysis of `game` with `played` added. Only that move is searched.
    pub(super) fn analyse_move(&mut self, game: &Game, played: Move) -> Analysis {
        let ply = game.moves().len();
        let moves = Moves { start: game.start().clone(), played: game.after(played).moves().to_vec() };
        let unsearched = (0..ply).map(|_| None);
        let alternatives = unsearched.chain(self.search_stretch(&moves, ply..ply + 2)).collect();
        let mut analysis = Analysis::new(moves, alternatives);
        self.settle(&mut analysis, ply..ply + 1);
        analysis
    }

    pub(super) fn verdict(&mut self, analysis: &Analysis, ply: usize) -> Verdict {
        let charge = match analysis.judgement(ply) {
            Some(Judgement::Inaccuracy) => Charge::Slip,
            Some(_) => Charge::Error,
            None if analysis.overlooks_mate(ply) => Charge::OverlookedMate,
            None => Charge::Nothing,
        };
        self.verdict_on_charge(analysis, ply, charge)
    }

    pub(super) fn verdict_on_charge(&mut self, analysis: &Analysis, ply: usize, charge: Charge) -> Verdict {
        self.searcher.clear();
        let game = analysis.moves.before(ply);
        let played = analysis.moves.played[ply];
        let after = game.after(played);
        let best_score = analysis.best_score(ply);
        let played_score = analysis.played_score(ply);
        let mut variation = |start: &Game, ply: usize, score: Score| {
            let line = analysis.best_line(ply);
            let effort = analysis.alternatives[analysis.parting(ply)].as_ref().map(|other| other.effort);
            // The line of a mate or a draw is what its score rests on, to its last move.
            let is_guess = charge == Charge::Error && !(score.is_win() || (-score).is_win() || score.is_draw());
            let line = if is_guess { self.rechecked(start, &line, effort) } else { line };
            ScoredLine { moves: self.completed(start, line), score }
        };
        let better = variation(&game, ply, best_score);
        let punishment = if is_over(&after) {
            ScoredLine { moves: Vec::new(), score: -played_score }
        } else {
            variation(&after, ply + 1, -played_score)
        };
        let judgement = analysis.judgement(ply);
        let Blame { allowed, missed, better, punishment } =
            Blame::new(&game, played, &better, &punishment, charge, &mut |passed| self.best_play(passed));
        let position = game.position().clone();
        Verdict { ply, position, played, judgement, best_score, played_score, better, punishment, allowed, missed }
    }

    pub(super) fn best_play(&mut self, game: &Game) -> Option<ScoredLine> {
        let best = self.alternative(game, None, Effort::Candidates)?;
        Some(ScoredLine { moves: self.completed(game, best.line), score: best.score })
    }
}
