//! The score of each position of a game, and what each move lost.

use std::collections::BTreeMap;

use shakmaty::Move;

use super::look::Alternative;
use super::{Judgement, Moves, Score};
use crate::opening_names::Theory;

/// The game's own moves are followed no further than this in a line of best play, unless they mate.
const MOST_FOLLOWED_PLIES: usize = 16;
const SHORT_MATE_MOVES: i32 = 3;
/// A gambit that leaves these winning chances is sound: its side has play for the pawn.
const SOUND_THEORY_CHANCES: f32 = 38.0;

pub struct Analysis {
    pub moves: Moves,
    pub(super) theory: Option<Theory>,
    /// One for each position.
    pub(super) alternatives: Vec<Option<Alternative>>,
    /// By ply, for the moves whose ending was played out: whether the move kept the draw after all.
    pub(super) holds_draw: BTreeMap<usize, bool>,
    /// For each position, whether a draw stands or can be claimed.
    is_drawn: Vec<bool>,
    /// Each position's score for the side to move, if it plays on and claims no draw.
    scores: Vec<Score>,
}

impl Analysis {
    pub(super) fn new(moves: Moves, alternatives: Vec<Option<Alternative>>) -> Self {
        let mut game = moves.before(0);
        let mut is_drawn = vec![game.is_drawn()];
        for &played in &moves.played {
            game.play(played);
            is_drawn.push(game.is_drawn());
        }
        let theory = Theory::of(&moves.start, &moves.played);
        let mut analysis =
            Self { moves, theory, alternatives, holds_draw: BTreeMap::new(), is_drawn, scores: Vec::new() };
        analysis.rescore();
        analysis
    }

    /// Carries the scores back from the game's end.
    pub(super) fn rescore(&mut self) {
        self.scores.clear();
        for (ply, other) in self.alternatives.iter().enumerate().rev() {
            let played = self.scores.last().map(|later| later.of_move(self.is_drawn[ply + 1]));
            self.scores.extend(played.max(other.as_ref().map(|other| other.score)));
        }
        self.scores.reverse();
    }

    /// The score of each position, the first and the last included.
    pub fn white_scores(&self) -> impl Iterator<Item = Score> {
        let score = |ply: usize| if self.is_drawn[ply] { Score::DRAW } else { self.scores[ply] };
        (0..self.scores.len()).map(move |ply| score(ply).for_white(self.moves.turn(ply)))
    }

    /// The score that the mover could have had with the best move.
    pub fn best_score(&self, ply: usize) -> Score {
        self.scores[ply]
    }

    /// The mover's score after the move played.
    pub fn played_score(&self, ply: usize) -> Score {
        self.scores[ply + 1].of_move(self.is_drawn[ply + 1])
    }

    fn is_excused(&self, ply: usize) -> bool {
        self.holds_draw.get(&ply) == Some(&true)
    }

    /// In points of winning chances.
    pub fn loss(&self, ply: usize) -> f32 {
        if self.is_excused(ply) { 0.0 } else { self.best_score(ply).percent() - self.played_score(ply).percent() }
    }

    pub fn judgement(&self, ply: usize) -> Option<Judgement> {
        let is_theory = self.theory.is_some_and(|theory| ply < theory.plies);
        let is_sound = self.played_score(ply).percent() >= SOUND_THEORY_CHANCES;
        let is_tolerated =
            |judgement| judgement == Judgement::Inaccuracy || judgement == Judgement::Mistake && is_sound;
        Judgement::of(self.best_score(ply), self.played_score(ply))
            .filter(|&judgement| !(self.is_excused(ply) || is_theory && is_tolerated(judgement)))
    }

    /// Whether a move misses a mate in one, or walks into a short mate that could wait. Such a move is worth a note
    /// even in a game that is decided, where it gets no mark.
    pub(super) fn overlooks_mate(&self, ply: usize) -> bool {
        let best = self.best_score(ply);
        let played = self.played_score(ply);
        best.mates_within(1) && played < best || (-played).mates_within(SHORT_MATE_MOVES) && !(-best).is_win()
    }

    /// The first ply from `ply` on at which the game parts from best play, or the game's end. The search there is what
    /// gives the score at `ply`.
    pub(super) fn parting(&self, ply: usize) -> usize {
        let plies = self.moves.played.len();
        (ply..plies).find(|&ply| self.played_score(ply) < self.best_score(ply)).unwrap_or(plies)
    }

    /// Best play from a position: the game's own moves for as long as they were best, and then the search's.
    pub(super) fn best_line(&self, ply: usize) -> Vec<Move> {
        let parting = self.parting(ply);
        let rest = self.alternatives[parting].iter().flat_map(|other| &other.line);
        let plies = if self.scores[ply].is_mate() { usize::MAX } else { MOST_FOLLOWED_PLIES };
        self.moves.played[ply..parting].iter().chain(rest).copied().take(plies).collect()
    }
}
