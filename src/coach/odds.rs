//! How many people of a rating find a good move in a position. A good move is one that is not even an inaccuracy.

use super::look::Effort;
use super::{Analysis, Coach, Judgement, Score};
use crate::board::Move;
use crate::skill::Rating;

/// How far above the player "a little stronger" is.
const STRONGER_BY: i32 = 200;
const GOOD_LOSS: f32 = Judgement::Inaccuracy.least_loss();
/// The likeliest moves are searched until they cover this share of people, but no more than `MOST_CANDIDATES` of them.
const COVERED_SHARE: f32 = 0.95;
const MOST_CANDIDATES: usize = 10;

/// These five are fitted to Lichess's analysis of held-back games; scripts/review_accuracy.py checks them.
const EVEN_CHANCE_LOSS: f32 = 6.5;
const LOSS_SPREAD: f32 = 2.0;
const LOGIT_SHIFT: f32 = -0.05;
const LOGIT_SLOPE: f32 = 1.1;
const LEAST_SHARE: f32 = 0.15;

/// Shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub rating: Rating,
    pub share: f32,
    pub stronger_rating: Rating,
    pub stronger_share: f32,
}

impl Coach {
    pub(super) fn odds(&mut self, analysis: &Analysis, ply: usize, rating: Rating) -> Odds {
        let stronger_rating = Rating::clamped((rating.number() + STRONGER_BY).into());
        let appraisal = self.person.appraise(&analysis.moves.before(ply));
        let chances = appraisal.chances(rating);
        let stronger_chances = appraisal.chances(stronger_rating);
        let losses = self.losses(analysis, ply, likeliest(&chances));

        // The rare moves that were not searched are taken to be good as often as the others that were.
        let others = &losses[1..];
        let rare = others.iter().map(|&(_, loss)| goodness(loss)).sum::<f32>() / others.len().max(1) as f32;
        let of = |legal| losses.iter().find(|(known, _)| *known == legal).map_or(rare, |&(_, loss)| goodness(loss));
        let share = |chances: &[(Move, f32)]| match chances {
            [_only] => 1.0,
            _ => calibrated(chances.iter().map(|&(legal, chance)| chance * of(legal)).sum()),
        };
        Odds { rating, share: share(&chances), stronger_rating, stronger_share: share(&stronger_chances) }
    }

    /// The points that each move loses, the move played first. The losses of that move and of the best alternative come
    /// from the analysis, and not from the search here.
    fn losses(&mut self, analysis: &Analysis, ply: usize, mut candidates: Vec<Move>) -> Vec<(Move, f32)> {
        let played = Move::from(analysis.moves.played[ply]);
        let best = analysis.best_score(ply).percent();
        let mut losses = vec![(played, analysis.loss(ply))];
        let Some(other) = &analysis.alternatives[ply] else { return losses };
        let least_loss = best - other.score.percent();
        losses.extend(other.line.first().map(|&first| (first.into(), least_loss)));
        candidates.retain(|candidate| losses.iter().all(|(known, _)| known != candidate));
        let searched: Vec<Move> = losses.iter().map(|&(known, _)| known).chain(candidates.clone()).collect();
        self.searcher.clear();
        let lines =
            self.search(&analysis.moves.before(ply), searched.clone(), searched.len(), Effort::Candidates).lines;

        // Scores of one depth compare best with each other, unless this search has missed the point of the best move.
        let top = Score(lines[0].score).percent();
        let standard = if best - top < GOOD_LOSS { top } else { best };
        let lines = lines.iter().filter(|line| candidates.contains(&line.moves[0]));
        losses.extend(lines.map(|line| (line.moves[0], least_loss.max(standard - Score(line.score).percent()))));
        losses
    }
}

/// The chance that a move is good, given what a short search says it loses.
fn goodness(loss: f32) -> f32 {
    1.0 / (1.0 + ((loss - EVEN_CHANCE_LOSS) / LOSS_SPREAD).exp())
}

/// Where a short search sees no good move among the likely ones, it has often missed one.
fn calibrated(share: f32) -> f32 {
    let share = share.clamp(0.002, 0.998);
    let logit = (share / (1.0 - share)).ln();
    LEAST_SHARE + (1.0 - LEAST_SHARE) / (1.0 + (-LOGIT_SHIFT - LOGIT_SLOPE * logit).exp())
}

fn likeliest(chances: &[(Move, f32)]) -> Vec<Move> {
    let mut covered = 0.0;
    let is_needed = |&(_, chance): &(Move, f32)| {
        covered += chance;
        covered - chance < COVERED_SHARE
    };
    chances.iter().copied().take_while(is_needed).take(MOST_CANDIDATES).map(|(legal, _)| legal).collect()
}
