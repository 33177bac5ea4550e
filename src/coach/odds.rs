//! How many people of a rating find a good move in a position. A good move is one that is not even an inaccuracy.

use super::{Analysis, Coach, Judgement, Score};
use crate::board::Move;
use crate::skill::Rating;

/// How far above the player "a little stronger" is.
const STRONGER_BY: i32 = 200;
const GOOD_LOSS: f32 = Judgement::Inaccuracy.least_loss();
/// The likeliest moves are searched until they cover this share of people, but no more than so many.
const COVERED_SHARE: f32 = 0.95;
const MOST_CANDIDATES: usize = 10;
const EFFORT: u64 = 2;

/// Shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub rating: Rating,
    pub share: f32,
    pub stronger_rating: Rating,
    pub stronger_share: f32,
}

impl Coach {
    pub fn odds(&mut self, analysis: &Analysis, ply: usize, rating: Rating) -> Odds {
        let stronger_rating = Rating::clamped((rating.number() + STRONGER_BY).into());
        let appraisal = self.person.appraise(&analysis.moves.before(ply));
        let (chances, stronger_chances) = (appraisal.chances(rating), appraisal.chances(stronger_rating));
        let verdicts = self.verdicts(analysis, ply, likeliest(&chances));

        // The rare moves that were not searched are taken to be good as often as the others that were.
        let others = &verdicts[1..];
        let rare = others.iter().filter(|(_, is_good)| *is_good).count() as f32 / others.len().max(1) as f32;
        let goodness = |legal| verdicts.iter().find(|(known, _)| *known == legal).map_or(rare, |&(_, is)| is.into());
        let share = |chances: &[(Move, f32)]| chances.iter().map(|&(legal, chance)| chance * goodness(legal)).sum();
        Odds { rating, share: share(&chances), stronger_rating, stronger_share: share(&stronger_chances) }
    }

    /// Whether each move is good, the one played first. The analysis has the last word on that one and on the best.
    fn verdicts(&mut self, analysis: &Analysis, ply: usize, mut candidates: Vec<Move>) -> Vec<(Move, bool)> {
        let (played, best) = (Move::from(analysis.moves.played[ply]), analysis.best_score(ply).percent());
        let mut verdicts = vec![(played, analysis.loss(ply) < GOOD_LOSS)];
        let Some(other) = &analysis.alternatives[ply] else { return verdicts };
        let has_other_good_move = best - other.score.percent() < GOOD_LOSS;
        verdicts.extend(other.line.first().map(|&first| (first.into(), has_other_good_move)));
        if !has_other_good_move {
            return verdicts;
        }
        candidates.retain(|candidate| verdicts.iter().all(|(known, _)| known != candidate));
        let searched: Vec<Move> = verdicts.iter().map(|&(known, _)| known).chain(candidates.clone()).collect();
        self.searcher.clear();
        let lines = self.search(&analysis.moves.before(ply), searched.clone(), searched.len(), EFFORT).lines;

        // Scores of one depth compare best with each other, unless this search has missed the point of the best move.
        let top = Score(lines[0].score).percent();
        let standard = if best - top < GOOD_LOSS { top } else { best };
        let lines = lines.iter().filter(|line| candidates.contains(&line.moves[0]));
        verdicts.extend(lines.map(|line| (line.moves[0], standard - Score(line.score).percent() < GOOD_LOSS)));
        verdicts
    }
}

fn likeliest(chances: &[(Move, f32)]) -> Vec<Move> {
    let mut covered = 0.0;
    let is_needed = |&(_, chance): &(Move, f32)| {
        covered += chance;
        covered - chance < COVERED_SHARE
    };
    chances.iter().copied().take_while(is_needed).take(MOST_CANDIDATES).map(|(legal, _)| legal).collect()
}
