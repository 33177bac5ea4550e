//! One game's review, with the pieces of work spread over rayon's threads.

use rayon::prelude::*;
use shakmaty::Color;

use super::{Analysis, Coach, Evidence, Find, Judgement, Lesson, Moves, Odds, Progress, Verdict, accuracy};
use crate::opening_names::Theory;
use crate::skill::Rating;

/// Longer games are not reviewed.
pub const LONGEST_GAME_PLIES: usize = 2000;
/// The share of a review's time that goes to scoring the positions.
const SCORING_SHARE: f32 = 0.7;

/// A side to review.
#[derive(Clone, Copy, Debug)]
pub struct Pupil {
    pub color: Color,
    /// `None` for the rating that the moves suggest.
    pub rating: Option<Rating>,
}

pub struct Orders {
    pub pupils: Vec<Pupil>,
    /// For a first look at each position.
    pub nodes: u64,
    /// The odds of every move, and not only those that a lesson or a find needs.
    pub all_odds: bool,
    pub exercises: bool,
}

pub struct Review {
    pub analysis: Analysis,
    /// `None` if no position of the game has a name.
    pub theory: Option<Theory>,
    /// The pupils who made a move.
    pub sides: Vec<Side>,
}

/// All its lists are in the game's order.
pub struct Side {
    pub color: Color,
    /// `None` if only the moves tell it.
    pub given_rating: Option<Rating>,
    /// The one that the odds are for.
    pub rating: Rating,
    pub accuracy: f32,
    pub evidence: Evidence,
    /// By ply.
    pub odds: Vec<(usize, Odds)>,
    /// The moves that have a mark, and those that have only a note for a missed mate in one.
    pub verdicts: Vec<Verdict>,
    pub lessons: Vec<Lesson>,
    pub finds: Vec<Find>,
    /// Missed chances with one clearly best move: the task is `position`, and the solution `better`.
    pub exercises: Vec<Verdict>,
}

struct Work<'a> {
    orders: &'a Orders,
    progress: &'a Progress,
}

impl Work<'_> {
    /// Does each job with a coach of its thread's, and keeps their order. Together they are `share` of the review.
    fn each<J: Send, R: Send>(
        &self,
        jobs: Vec<J>,
        share: f32,
        work: impl Fn(&mut Coach, J) -> R + Sync,
    ) -> Option<Vec<R>> {
        let share = share / jobs.len().max(1) as f32;
        let new_coach = || Some(Coach::new(self.orders.nodes)?.watched_by(self.progress));
        let run = |coach: &mut Option<Coach>, job| {
            let result = work(coach.as_mut()?, job);
            self.progress.advance(share);
            (!self.progress.is_cancelled()).then_some(result)
        };
        jobs.into_par_iter().map_init(new_coach, run).collect()
    }

    fn side(&self, analysis: &Analysis, pupil: Pupil, accuracy: f32) -> Option<Side> {
        let moves = &analysis.moves;
        let plies = || moves.plies_of(pupil.color);
        let share = (1.0 - SCORING_SHARE) / 2.0 / self.orders.pupils.len() as f32;
        let by_move = self.each(plies().collect(), share, |coach, ply| coach.evidence(moves, ply))?;
        let mut evidence = Evidence::default();
        by_move.iter().for_each(|of_move| evidence += of_move);
        let rating = pupil.rating.unwrap_or_else(|| evidence.estimate().rating);

        let matters =
            |ply: usize| analysis.is_costly(ply) || analysis.may_be_find(ply, by_move[ply / 2].chance(rating));
        let wanted = plies().filter(|&ply| self.orders.all_odds || matters(ply)).collect();
        let odds = self.each(wanted, share, |coach, ply| (ply, coach.odds(analysis, ply, rating)))?;
        let mattering: Vec<_> = odds.iter().copied().filter(|&(ply, _)| matters(ply)).collect();
        let marked = plies().filter(|&ply| analysis.judgement(ply).is_some());
        let verdicts: Vec<_> = marked.map(|ply| analysis.verdict(ply)).collect();
        let exercises = verdicts.iter().filter(|verdict| self.orders.exercises && verdict.missed.is_some());
        Some(Side {
            color: pupil.color,
            given_rating: pupil.rating,
            rating,
            accuracy,
            evidence,
            odds,
            lessons: analysis.lessons(&mattering),
            finds: analysis.finds(&mattering),
            exercises: exercises.cloned().collect(),
            verdicts,
        })
    }
}

impl Review {
    /// `None` if it is cancelled, or memory runs out. Call it inside a rayon pool whose threads have a search's stack.
    pub fn new(moves: Moves, orders: &Orders, progress: &Progress) -> Option<Self> {
        let work = Work { orders, progress };
        let stretches =
            work.each(moves.stretches(), SCORING_SHARE, |coach, stretch| coach.search_stretch(&moves, stretch))?;
        let theory = Theory::of(&moves.start, &moves.played);
        let analysis = Analysis::new(moves, stretches);
        let mut sides = Vec::new();
        for &pupil in &orders.pupils {
            if let Some(accuracy) = accuracy(&analysis, pupil.color) {
                sides.push(work.side(&analysis, pupil, accuracy)?);
            }
        }
        Some(Self { analysis, theory, sides })
    }
}

impl Side {
    pub fn judged(&self, judgement: Judgement) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(move |verdict| verdict.judgement == Some(judgement))
    }
}
