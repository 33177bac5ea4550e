//! Picks the moves to talk about: mistakes that decided the game or could have been avoided, and good moves that few find.

use std::time::Duration;

use shakmaty::{Chess, Color, Move};

use super::look::stretches;
use super::{Analysis, Coach, Judgement, Moves, Odds, Verdict};
use crate::skill::Rating;

const MOST_LESSONS: usize = 3;
const MOST_FINDS: usize = 2;
/// A move can be a find only if at most this share of people find it.
const FEW: f32 = 1.0 / 3.0;
/// A mistake with a named tactic teaches as much as one so many times as costly.
const NAMED_TACTIC_WEIGHT: f32 = 2.0;
/// What a position costs on average, in first looks: the harder looks and the odds come on top.
const LOOKS_A_POSITION: u64 = 4;

/// The turning point, or a costly move where people a little stronger mostly find a good one.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The verdict on a mistake or a blunder.
    pub verdict: Verdict,
    pub odds: Odds,
}

/// The best move, where few people of the player's rating find a good one.
#[derive(Clone, Debug)]
pub struct Find {
    pub ply: usize,
    pub position: Chess,
    pub played: Move,
    pub odds: Odds,
}

impl Analysis {
    /// Whether a move could be a lesson: it lost much, in a game that was not yet lost.
    pub(super) fn is_costly(&self, ply: usize) -> bool {
        self.loss(ply) >= Judgement::Mistake.least_loss() && !self.best_score(ply).is_lost()
    }

    /// Whether a move that this share of people play could be a find.
    pub(super) fn may_be_find(&self, ply: usize, share: f32) -> bool {
        share <= FEW && self.played_score(ply) == self.best_score(ply)
    }

    /// The costliest of the side's mistakes that were never made good: no later turn gave back half of the loss.
    fn turning_point(&self, side: Color) -> Option<usize> {
        let is_for_good = |ply: usize| {
            let halfway = self.best_score(ply).percent() - self.loss(ply) / 2.0;
            self.moves.plies_of(side).all(|later| later <= ply || self.best_score(later).percent() < halfway)
        };
        let lasting = self.moves.plies_of(side).filter(|&ply| self.is_costly(ply) && is_for_good(ply));
        lasting.max_by(|&one, &other| self.loss(one).total_cmp(&self.loss(other)))
    }

    /// Chooses among one side's costly moves, and keeps the game's order.
    pub(super) fn lessons(&self, side: Color, mut candidates: Vec<Lesson>) -> Vec<Lesson> {
        let turning_point = self.turning_point(side);
        let worth = |Lesson { verdict, odds }: &Lesson| {
            let is_named = !(verdict.allowed_themes() | verdict.missed_themes()).is_empty();
            let worth = self.loss(verdict.ply) * odds.stronger_share * if is_named { NAMED_TACTIC_WEIGHT } else { 1.0 };
            if Some(verdict.ply) == turning_point { f32::INFINITY } else { worth }
        };
        candidates.retain(|lesson| lesson.odds.stronger_share > 0.5 || Some(lesson.verdict.ply) == turning_point);
        candidates.retain(|lesson| lesson.verdict.has_point());
        candidates.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        let mut chosen = without_repeats(candidates, |lesson| &lesson.verdict);
        chosen.truncate(MOST_LESSONS);
        chosen.sort_by_key(|lesson| lesson.verdict.ply);
        chosen
    }

    /// The best moves that fewest people find, in the game's order.
    pub(super) fn finds(&self, odds: &[(usize, Odds)]) -> Vec<Find> {
        let mut chosen = odds.to_vec();
        chosen.retain(|(ply, odds)| self.may_be_find(*ply, odds.share));
        chosen.sort_by(|(_, one), (_, other)| one.share.total_cmp(&other.share));
        chosen.truncate(MOST_FINDS);
        chosen.sort_by_key(|&(ply, _)| ply);
        let position = |ply| self.moves.before(ply).position().clone();
        let find = |(ply, odds)| Find { ply, position: position(ply), played: self.moves.played[ply], odds };
        chosen.into_iter().map(find).collect()
    }
}

/// Keeps only the first of the items whose verdicts repeat each other.
pub(super) fn without_repeats<T>(items: Vec<T>, verdict: impl Fn(&T) -> &Verdict) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if !kept.iter().any(|earlier| verdict(earlier).repeats(verdict(&item))) {
            kept.push(item);
        }
    }
    kept
}

/// The work for a whole game.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// About this many nodes are searched. Unlike a time limit, that gives the same result on each run.
    pub nodes: u64,
    /// On a machine too slow for `nodes`, the work that is left after this long gets only a glance.
    pub time: Duration,
}

/// Up to three lessons of one side, in the game's order. `None` if the memory cannot be had.
///
/// It searches on the calling thread, which needs a search's stack.
pub fn lessons(start: &Chess, played: &[Move], side: Color, rating: Rating, budget: Budget) -> Option<Vec<Lesson>> {
    let nodes = (budget.nodes / LOOKS_A_POSITION / (played.len() as u64 + 1)).max(1);
    let mut coach = Coach::new(nodes)?.hurried_after(budget.time);
    let moves = Moves { start: start.clone(), played: played.to_vec() };
    let alternatives =
        stretches(&moves).into_iter().flat_map(|stretch| coach.search_stretch(&moves, stretch)).collect();
    let mut analysis = Analysis::new(moves, alternatives);
    coach.settle(&mut analysis, 0..played.len());
    let costly = analysis.moves.plies_of(side).filter(|&ply| analysis.is_costly(ply));
    let lesson = |ply| Lesson { verdict: coach.verdict(&analysis, ply), odds: coach.odds(&analysis, ply, rating) };
    Some(analysis.lessons(side, costly.map(lesson).collect()))
}
