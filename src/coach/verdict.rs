//! What there is to say about one move.

use shakmaty::{Chess, Move, Position};

use super::{Analysis, Coach, Judgement, Moves, Notation, Score, Theme, Themes};
use crate::board::Game;

/// What a line achieves, and how.
#[derive(Clone, Debug)]
pub struct Reason {
    start: Chess,
    line: Vec<Move>,
    themes: Themes,
}

impl Reason {
    pub fn themes(&self) -> Themes {
        self.themes
    }

    pub fn sentence(&self, notation: &dyn Notation) -> String {
        let first = notation.move_name(&self.start, self.line[0]);
        notation.language().pick(format!("{first} leads to mate."), format!("{first} ведёт к мату."))
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The move's index in the game.
    pub ply: usize,
    /// The position before it.
    pub position: Chess,
    pub played: Move,
    /// `None` for a good move.
    pub judgement: Option<Judgement>,
    /// What the mover could have had, and what the mover got.
    pub best_score: Score,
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

    /// Why the move is bad, in a sentence or two. Every mistake and blunder has one, and so has a missed mate in one.
    pub fn reason(&self, notation: &dyn Notation) -> Option<String> {
        self.allowed.as_ref().or(self.missed.as_ref()).map(|reason| reason.sentence(notation))
    }
}

impl Analysis {
    pub(super) fn verdict(&self, ply: usize) -> Verdict {
        let mate = |ply: usize, score: Score| {
            let reason = Reason {
                start: self.moves.before(ply).position().clone(),
                line: self.best_line(ply),
                themes: Theme::Mate.into(),
            };
            (score.is_mate() && score.0 > 0 && !reason.line.is_empty()).then_some(reason)
        };
        let judgement = self.judgement(ply);
        Verdict {
            ply,
            position: self.moves.before(ply).position().clone(),
            played: self.moves.played[ply],
            judgement,
            best_score: self.best_score(ply),
            played_score: self.played_score(ply),
            better: self.best_line(ply),
            punishment: self.best_line(ply + 1),
            allowed: judgement.and_then(|_| mate(ply + 1, -self.played_score(ply))),
            missed: judgement.and_then(|_| mate(ply, self.best_score(ply))),
        }
    }
}

impl Coach {
    /// The verdict on a legal move at the end of a game. `None` if the work was cancelled.
    pub fn judge(&mut self, game: &Game, played: Move) -> Option<Verdict> {
        let ply = game.moves().len();
        let moves = Moves { start: game.truncated(0).position().clone(), played: game.after(played).moves().to_vec() };
        let last = self.search_stretch(&moves, ply..ply + 2);
        let analysis = Analysis::new(moves, vec![(0..ply).map(|_| None).collect(), last]);
        (!self.progress.is_cancelled()).then(|| analysis.verdict(ply))
    }
}
