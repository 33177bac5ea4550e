//! The coach's searches.
//!
//! A game is searched from its end. What the move played was worth is then known from the next position, so the
//! search spends all its nodes on the other moves, and a position is worth the better of the two.

use std::ops::Range;

use shakmaty::{Move, Position};

use super::reason::is_quiet;
use super::{Coach, Judgement, Moves, Score};
use crate::board::Game;
use crate::search::{Limits, Report, Request};

/// How many positions share one transposition table. Longer stretches search better, and shorter ones keep more cores
/// busy.
const STRETCH: usize = 16;
/// A move that seems to lose this many points gets a second look.
const SUSPECT_LOSS: f32 = 4.0;
/// A line is extended to at least this length, and then on until it ends quietly, up to `MOST_LINE_PLIES`.
const LEAST_LINE_PLIES: usize = 10;
const MOST_LINE_PLIES: usize = 24;
/// The first plies of a deep search's line are kept, as they are better than a new, shorter search would find.
const TRUSTED_PLIES: usize = 3;

/// How hard a position is searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Effort {
    /// To carry a line on.
    Glance,
    First,
    /// For the moves that people choose among, all together, and for checking a line.
    Candidates,
    Second,
    /// For an error that is no plain loss.
    Third,
    /// For mates and endings, where a short search is often wrong and sure of it.
    Deep,
    /// For an exercise, whose answer a pupil takes on trust.
    Proof,
}

impl Effort {
    pub fn nodes(self, first_look: u64) -> u64 {
        match self {
            Self::Glance => first_look.div_ceil(4),
            Self::First => first_look,
            Self::Candidates => 2 * first_look,
            Self::Second => 5 * first_look,
            Self::Third => 16 * first_look,
            Self::Deep => 20 * first_look,
            Self::Proof => 80 * first_look,
        }
    }
}

/// The best line that begins with another move than the one played.
pub struct Alternative {
    pub line: Vec<Move>,
    pub score: Score,
    pub effort: Effort,
}

/// Splits the game's positions, the last one too, into ranges of at most `STRETCH`.
pub fn stretches(moves: &Moves) -> Vec<Range<usize>> {
    let positions = moves.played.len() + 1;
    (0..positions).step_by(STRETCH).map(|first| first..positions.min(first + STRETCH)).collect()
}

impl Coach {
    /// An alternative for each position, or `None` where the move played was the only one.
    pub(super) fn search_stretch(&mut self, moves: &Moves, stretch: Range<usize>) -> Vec<Option<Alternative>> {
        self.searcher.clear();
        let following = (stretch.end <= moves.played.len()).then(|| moves.before(stretch.end));
        let mut later = following.and_then(|game| self.alternative(&game, None, Effort::First)).map(|best| best.score);
        let mut alternatives = Vec::new();
        for ply in stretch.rev() {
            let game = moves.before(ply);
            let played = moves.played.get(ply).copied();
            let played_score = played.zip(later).map(|(played, later)| later.of_move(game.after(played).is_drawn()));
            // No later move tells anything of the last position, so it is searched harder.
            let mut other =
                self.alternative(&game, played, if played.is_some() { Effort::First } else { Effort::Second });
            if let (Some(Alternative { score, .. }), Some(played_score)) = (&other, played_score)
                && (score.percent() - played_score.percent() >= SUSPECT_LOSS
                    || Judgement::of(*score, played_score).is_some())
            {
                other = self.alternative(&game, played, Effort::Second);
            }
            later = played_score.max(other.as_ref().map(|other| other.score));
            alternatives.push(other);
        }
        alternatives.reverse();
        alternatives
    }

    /// The best line that does not begin with `played`. `None` if that is the only move.
    pub(super) fn alternative(&mut self, game: &Game, played: Option<Move>, effort: Effort) -> Option<Alternative> {
        let mut others = game.position().legal_moves();
        others.retain(|legal| Some(*legal) != played);
        if others.is_empty() && played.is_some() {
            return None;
        }
        let best = self.search(game, others.into_iter().map(Into::into).collect(), 1, effort).lines.swap_remove(0);
        let mut ahead = game.clone();
        let line = best.moves.iter().map_while(|&next| ahead.checked(next).inspect(|&legal| ahead.play(legal)));
        Some(Alternative { line: line.collect(), score: Score(best.score), effort })
    }

    pub(super) fn search(
        &mut self,
        game: &Game,
        only_moves: Vec<crate::board::Move>,
        lines: usize,
        effort: Effort,
    ) -> Report {
        let limits = Limits { nodes: Some(self.nodes(effort)), only_moves, ..Limits::default() };
        let request = Request { lines, ..Request::plain(game, &limits, &self.progress.signals) };
        self.searcher.search(&request, &mut |_| {})
    }

    /// The line with the defender's moves searched anew, as the search of that `effort` gave its far moves little thought.
    pub(super) fn rechecked(&mut self, game: &Game, line: &[Move], effort: Option<Effort>) -> Vec<Move> {
        let mut ahead = game.clone();
        let mut checked = Vec::new();
        let trusted = if effort >= Some(Effort::Third) { TRUSTED_PLIES } else { 1 };
        let mut next_moves = Vec::from_iter(line.iter().copied().take(trusted));
        while !next_moves.is_empty() {
            for next in next_moves.drain(..) {
                if checked.is_empty() || !is_over(&ahead) {
                    ahead.play(next);
                    checked.push(next);
                }
            }
            if checked.len() < LEAST_LINE_PLIES - 1 && !is_over(&ahead) {
                let best = self.alternative(&ahead, None, Effort::Candidates);
                next_moves.extend(best.into_iter().flat_map(|best| best.line).take(2));
            }
        }
        checked
    }

    /// The line carried on until its outcome can be seen, and cut where the game would end.
    pub(super) fn completed(&mut self, game: &Game, line: Vec<Move>) -> Vec<Move> {
        let mut ahead = game.clone();
        let mut known = line.into_iter();
        let plies = |ahead: &Game| ahead.moves().len() - game.moves().len();
        // Players may go on from a draw that nobody claimed, but a line stops at the next one.
        while plies(&ahead) == 0 || !is_over(&ahead) {
            let is_enough =
                plies(&ahead) >= if is_quiet(ahead.position()) { LEAST_LINE_PLIES } else { MOST_LINE_PLIES };
            if known.len() == 0 && !is_enough {
                known = self
                    .alternative(&ahead, None, Effort::Glance)
                    .map(|best| best.line)
                    .unwrap_or_default()
                    .into_iter();
            }
            let Some(next) = known.next() else { break };
            ahead.play(next);
        }
        ahead.moves()[game.moves().len()..].to_vec()
    }
}

/// Whether the game has ended by mate or by any kind of draw, claimed or not.
pub fn is_over(game: &Game) -> bool {
    game.position().is_checkmate() || game.is_drawn() || game.board().is_dead()
}
