//! One game's review, with the pieces of work spread over rayon's threads.

use rayon::prelude::*;
use shakmaty::Color;

use super::lesson::without_repeats;
use super::look::stretches;
use super::{Analysis, Coach, Evidence, Exercise, Find, Judgement, Lesson, Moves, Odds, Progress, Verdict, accuracy};
use crate::opening_names::Theory;
use crate::skill::Rating;

/// Longer games are not reviewed.
pub const LONGEST_GAME_PLIES: usize = 2000;
/// The shares of a review's time that go to scoring the positions, and to searching the doubtful ones again.
const SCORING_SHARE: f32 = 0.55;
const DOUBTS_SHARE: f32 = 0.2;

/// A side to review.
#[derive(Clone, Copy, Debug)]
pub struct Pupil {
    pub color: Color,
    /// `None` for the rating that the moves suggest.
    pub rating: Option<Rating>,
}

pub struct Orders {
    pub pupils: Vec<Pupil>,
    /// The nodes of a first look at each position.
    pub nodes: u64,
    /// Whether to work out the odds of every move, and not only of those that a lesson or a find needs.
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

/// One side's review. All its lists are in the game's order.
pub struct Side {
    pub color: Color,
    /// The rating that came with the orders. `None` if it had to be estimated from the moves.
    pub given_rating: Option<Rating>,
    /// The rating that the odds are for, given or estimated.
    pub rating: Rating,
    pub accuracy: f32,
    pub evidence: Evidence,
    /// Each with its ply.
    pub odds: Vec<(usize, Odds)>,
    /// The moves that have a mark, and those that have only a note on a mate that was overlooked.
    pub verdicts: Vec<Verdict>,
    pub lessons: Vec<Lesson>,
    pub finds: Vec<Find>,
    pub exercises: Vec<Exercise>,
}

struct Work<'a> {
    orders: &'a Orders,
    progress: &'a Progress,
}

impl Work<'_> {
    /// Does the jobs in parallel, each with its thread's coach, and keeps their order. Together they advance the
    /// progress by `share`.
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

    fn analysis(&self, moves: Moves) -> Option<Analysis> {
        let found =
            self.each(stretches(&moves), SCORING_SHARE, |coach, stretch| coach.search_stretch(&moves, stretch))?;
        let mut analysis = Analysis::new(moves, found.into_iter().flatten().collect());
        // The first round of doubts is nearly all of them.
        let mut share = DOUBTS_SHARE;
        while let doubts = analysis.doubts(0..analysis.moves.played.len())
            && !doubts.is_empty()
        {
            let answers =
                self.each(doubts, std::mem::take(&mut share), |coach, doubt| coach.answer(&analysis, doubt))?;
            analysis.learn(answers);
        }
        self.progress.advance(share);
        Some(analysis)
    }

    fn side(&self, analysis: &Analysis, pupil: Pupil, accuracy: f32) -> Option<Side> {
        let moves = &analysis.moves;
        let plies = || moves.plies_of(pupil.color);
        let share = (1.0 - SCORING_SHARE - DOUBTS_SHARE) / 3.0 / self.orders.pupils.len() as f32;
        let by_move = self.each(plies().collect(), share, |coach, ply| coach.evidence(moves, ply))?;
        let mut evidence = Evidence::default();
        by_move.iter().for_each(|of_move| evidence += of_move);
        let rating = pupil.rating.unwrap_or_else(|| evidence.estimate().rating);

        let may_be_find = |ply: usize| analysis.may_be_find(ply, by_move[ply / 2].chance(rating));
        let wanted = plies().filter(|&ply| self.orders.all_odds || analysis.is_costly(ply) || may_be_find(ply));
        let odds = self.each(wanted.collect(), share, |coach, ply| (ply, coach.odds(analysis, ply, rating)))?;
        let rare: Vec<_> = odds.iter().copied().filter(|&(ply, _)| may_be_find(ply)).collect();

        let noted = plies().filter(|&ply| analysis.judgement(ply).is_some() || analysis.overlooks_mate(ply));
        let verdicts = self.each(noted.collect(), share, |coach, ply| coach.verdict(analysis, ply))?;
        let lesson = |verdict: &Verdict| {
            let &(_, odds) = odds.iter().find(|&&(ply, _)| ply == verdict.ply && analysis.is_costly(ply))?;
            Some(Lesson { verdict: verdict.clone(), odds })
        };
        Some(Side {
            color: pupil.color,
            given_rating: pupil.rating,
            rating,
            accuracy,
            evidence,
            lessons: analysis.lessons(pupil.color, verdicts.iter().filter_map(lesson).collect()),
            finds: analysis.finds(&rare),
            exercises: if self.orders.exercises { self.exercises(analysis, &verdicts)? } else { Vec::new() },
            odds,
            verdicts,
        })
    }

    fn exercises(&self, analysis: &Analysis, verdicts: &[Verdict]) -> Option<Vec<Exercise>> {
        let found = self.each(verdicts.iter().collect(), 0.0, |coach, verdict| coach.exercise(analysis, verdict))?;
        Some(without_repeats(found.into_iter().flatten().collect(), |exercise| &exercise.verdict))
    }
}

impl Review {
    /// `None` if it is cancelled, or memory runs out. Call it inside a rayon pool whose threads have a search's stack.
    pub fn new(moves: Moves, orders: &Orders, progress: &Progress) -> Option<Self> {
        let work = Work { orders, progress };
        let analysis = work.analysis(moves)?;
        let mut sides = Vec::new();
        for &pupil in &orders.pupils {
            if let Some(accuracy) = accuracy(&analysis, pupil.color) {
                sides.push(work.side(&analysis, pupil, accuracy)?);
            }
        }
        Some(Self { theory: analysis.theory, analysis, sides })
    }
}

impl Side {
    /// The other mistakes that have the same cause as this one.
    pub fn repeats_of<'a>(&'a self, verdict: &'a Verdict) -> impl Iterator<Item = &'a Verdict> {
        let errors = self.verdicts.iter().filter(|other| other.judgement >= Some(Judgement::Mistake));
        errors.filter(|other| other.ply != verdict.ply && other.repeats(verdict))
    }

    pub fn judged(&self, judgement: Judgement) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(move |verdict| verdict.judgement == Some(judgement))
    }
}
