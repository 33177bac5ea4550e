//! What people would play in one position.

use super::Rating;
use super::calculation::{Calculation, Finding, calculate};
use super::features::Choice;
use super::intuition::Player;
use super::model::{Model, softmax};
use super::rule::Rule;
use super::sight::Sight;
use crate::board::Move;
use crate::search::Line;

/// Whose intuition picks the moves to search.
const MIDDLE_RATING: i64 = 1600;

/// All that is known of a position's moves before a rating is named, so that many ratings cost one look.
pub struct Appraisal {
    pub(crate) choice: Choice,
    /// In the order of the choice's moves.
    pub(crate) findings: Vec<Finding>,
}

impl Appraisal {
    pub(crate) fn new(model: &Model, sight: &mut Sight) -> Self {
        let choice = Choice::new(sight.game, &sight.limits.allowed_moves(sight.game.board()));
        let mut likings = model.intuition.logits(&choice, &Player::in_rapid_game(Rating::clamped(MIDDLE_RATING)));
        softmax(&mut likings);
        let findings = if likings.is_empty() { Vec::new() } else { calculate(sight, &choice, &likings) };
        Self { choice, findings }
    }

    /// Every legal move with the chance that a person of this rating plays it, likeliest first. They add up to 1.
    pub fn chances(&self, rating: Rating) -> Vec<(Move, f32)> {
        let power = Rule::of(rating).peoples_power();
        let mut chances: Vec<f32> = self.logits(Model::embedded(), rating).iter().map(|logit| power * logit).collect();
        softmax(&mut chances);
        let mut chances: Vec<_> = self.choice.prospects.iter().map(|prospect| prospect.played).zip(chances).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }

    /// The best line found for each move.
    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.findings.iter().map(|finding| &finding.line)
    }

    pub(crate) fn logits(&self, model: &Model, rating: Rating) -> Vec<f32> {
        let intuitions = self.intuitions(model, rating);
        let spreads = Calculation::spreads(rating);
        let logit = |(intuition, finding): (f32, &Finding)| model.calculation.logit(intuition, &finding.rows, spreads);
        intuitions.into_iter().zip(&self.findings).map(logit).collect()
    }

    /// Intuition's logits, less the largest.
    pub(crate) fn intuitions(&self, model: &Model, rating: Rating) -> Vec<f32> {
        let logits = model.intuition.logits(&self.choice, &Player::in_rapid_game(rating.within_learnt()));
        let largest = logits.iter().copied().fold(f32::MIN, f32::max);
        logits.iter().map(|logit| logit - largest).collect()
    }
}
