//! The score of each position of a game.
//!
//! The game is searched from its end. What the move played was worth is then known from the next position, so the
//! search spends all its nodes on the other moves, and a position is worth the better of the two.

use std::ops::Range;

use shakmaty::{Chess, Color, Move, Position};

use super::{Coach, Judgement, Score};
use crate::board::Game;
use crate::pgn::Record;
use crate::search::{Limits, Report, Request};

/// The positions that share one table. Longer stretches search better, and shorter ones keep more cores busy.
const STRETCH: usize = 16;
/// A move that seems to lose this many points is searched again, with so many times the nodes.
const SUSPECT_LOSS: f32 = 4.0;
const SECOND_LOOK: u64 = 5;
/// The plies of a line that are shown. A mate within twice as many is shown to its end.
const SHOWN_PLIES: usize = 6;

/// A game's main line.
#[derive(Clone)]
pub struct Moves {
    pub start: Chess,
    pub played: Vec<Move>,
}

impl Moves {
    pub fn of(record: &Record) -> Self {
        Self { start: record.start.clone(), played: record.moves().collect() }
    }

    /// The game before the move with this index.
    pub fn before(&self, ply: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        self.played[..ply].iter().for_each(|&played| game.play(played));
        game
    }

    pub fn turn(&self, ply: usize) -> Color {
        self.start.turn() ^ (ply % 2 == 1)
    }

    pub fn plies_of(&self, side: Color) -> impl Iterator<Item = usize> + use<> {
        (usize::from(side != self.start.turn())..self.played.len()).step_by(2)
    }

    /// They cover every position, the last one too.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        let positions = self.played.len() + 1;
        (0..positions).step_by(STRETCH).map(|first| first..positions.min(first + STRETCH)).collect()
    }
}

/// The best line that begins with another move than the one played.
pub struct Alternative {
    pub(super) line: Vec<Move>,
    pub(super) score: Score,
}

impl Coach {
    /// An alternative for each position, or `None` where the move played was the only one.
    pub fn search_stretch(&mut self, moves: &Moves, stretch: Range<usize>) -> Vec<Option<Alternative>> {
        self.searcher.clear();
        let following = (stretch.end <= moves.played.len()).then(|| moves.before(stretch.end));
        let mut later = following.and_then(|game| self.alternative(&game, None, 1)).map(|best| best.score);
        let mut alternatives = Vec::new();
        for ply in stretch.rev() {
            let (game, played) = (moves.before(ply), moves.played.get(ply).copied());
            let played_score = later.map(Score::one_ply_earlier);
            let mut other = self.alternative(&game, played, 1);
            if let (Some(Alternative { score, .. }), Some(played_score)) = (&other, played_score)
                && (score.percent() - played_score.percent() >= SUSPECT_LOSS
                    || Judgement::of(*score, played_score).is_some())
            {
                other = self.alternative(&game, played, SECOND_LOOK);
            }
            later = played_score.max(other.as_ref().map(|other| other.score));
            alternatives.push(other);
        }
        alternatives.reverse();
        alternatives
    }

    fn alternative(&mut self, game: &Game, played: Option<Move>, effort: u64) -> Option<Alternative> {
        let mut others = game.position().legal_moves();
        others.retain(|legal| Some(*legal) != played);
        if others.is_empty() && played.is_some() {
            return None;
        }
        let best = self.search(game, others.into_iter().map(Into::into).collect(), 1, effort).lines.swap_remove(0);
        let mut ahead = game.clone();
        let line = best.moves.iter().map_while(|&next| ahead.checked(next).inspect(|&legal| ahead.play(legal)));
        Some(Alternative { line: line.take(2 * SHOWN_PLIES).collect(), score: Score(best.score) })
    }

    pub(super) fn search(
        &mut self,
        game: &Game,
        only_moves: Vec<crate::board::Move>,
        lines: usize,
        effort: u64,
    ) -> Report {
        let limits = Limits { nodes: Some(self.nodes(effort)), only_moves, ..Limits::default() };
        self.searcher.search(&Request { lines, ..Request::plain(game, &limits, &self.progress.signals) }, &mut |_| {})
    }
}

pub struct Analysis {
    pub moves: Moves,
    /// One for each position.
    pub(super) alternatives: Vec<Option<Alternative>>,
    /// For the side to move.
    scores: Vec<Score>,
}

impl Analysis {
    /// Takes what [`Coach::search_stretch`] found in each of the game's stretches, in their order.
    pub fn new(moves: Moves, stretches: Vec<Vec<Option<Alternative>>>) -> Self {
        let alternatives: Vec<_> = stretches.into_iter().flatten().collect();
        let mut scores: Vec<Score> = Vec::new();
        for other in alternatives.iter().rev() {
            let played = scores.last().map(|later| later.one_ply_earlier());
            scores.extend(played.max(other.as_ref().map(|other| other.score)));
        }
        scores.reverse();
        Self { moves, alternatives, scores }
    }

    /// The score of each position, the first and the last included.
    pub fn white_scores(&self) -> impl Iterator<Item = Score> {
        self.scores.iter().enumerate().map(|(ply, score)| score.for_white(self.moves.turn(ply)))
    }

    /// What the mover could have had.
    pub fn best_score(&self, ply: usize) -> Score {
        self.scores[ply]
    }

    /// What the mover got.
    pub fn played_score(&self, ply: usize) -> Score {
        self.scores[ply + 1].one_ply_earlier()
    }

    /// In points of winning chances.
    pub fn loss(&self, ply: usize) -> f32 {
        self.best_score(ply).percent() - self.played_score(ply).percent()
    }

    pub fn judgement(&self, ply: usize) -> Option<Judgement> {
        Judgement::of(self.best_score(ply), self.played_score(ply))
    }

    /// Best play from a position: the game's own moves for as long as they were best, and then the search's.
    pub fn best_line(&self, ply: usize) -> Vec<Move> {
        let played = &self.moves.played;
        let parting = (ply..played.len()).find(|&ply| self.played_score(ply) < self.best_score(ply));
        let parting = parting.unwrap_or(played.len());
        let rest = self.alternatives[parting].iter().flat_map(|other| &other.line);
        let mut line: Vec<Move> = played[ply..parting].iter().chain(rest).copied().collect();
        if !self.scores[ply].is_mate() || line.len() >= 2 * SHOWN_PLIES {
            line.truncate(SHOWN_PLIES);
        }
        line
    }
}
