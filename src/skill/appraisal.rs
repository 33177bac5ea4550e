//! What people would play in one position.

use super::Rating;
use super::calculation::{Calculation, Finding, calculate};
use super::features::Choice;
use super::impression::{Impression, impressions};
use super::lookahead::Lookahead;
use super::model::{Model, softmax};
use super::patterns::{Appeal, appeals};
use crate::board::Move;
use crate::search::Line;

/// The rating whose first impressions pick the moves to search.
const MIDDLE_RATING: i64 = 1600;
/// Below the lowest learnt rating, logits are extrapolated from their change over this span above it.
const EXTRAPOLATED_SPAN: i32 = 700;

/// The part of the model's work that does not depend on the rating, so that one appraisal serves many ratings.
pub struct Appraisal {
    pub(crate) choice: Choice,
    /// In the order of the choice's moves, as the findings are.
    appeals: Vec<Appeal>,
    pub(crate) findings: Vec<Finding>,
}

impl Appraisal {
    pub(crate) fn new(model: &Model, lookahead: &mut Lookahead) -> Self {
        let moves = lookahead.limits.allowed_moves(lookahead.game.board());
        let choice = Choice::new(lookahead.game, &moves);
        let appeals = appeals(lookahead.game, &moves);
        let middling = impressions(&model.intuition, &choice, &appeals, Rating::clamped(MIDDLE_RATING));
        let mut likings: Vec<f32> = middling.iter().map(|impression| impression.logit).collect();
        softmax(&mut likings);
        let findings = if likings.is_empty() { Vec::new() } else { calculate(lookahead, &choice, &likings) };
        Self { choice, appeals, findings }
    }

    /// Every legal move with the chance that a person of this rating plays it, likeliest first. They add up to 1.
    pub fn chances(&self, rating: Rating) -> Vec<(Move, f32)> {
        let chances = self.chances_in_order(rating.number());
        let mut chances: Vec<_> = self.choice.prospects.iter().map(|prospect| prospect.played).zip(chances).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }

    /// The best line found for each move.
    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.findings.iter().map(|finding| &finding.line)
    }

    /// In the order of the choice's moves. The rating may lie under the scale.
    pub(super) fn chances_in_order(&self, rating: i32) -> Vec<f32> {
        let logits_at = |rating: i32| self.logits(Model::embedded(), Rating::clamped(rating.into()));
        let mut logits = logits_at(rating);
        if rating < Rating::LOWEST_LEARNT {
            let spans = (Rating::LOWEST_LEARNT - rating) as f32 / EXTRAPOLATED_SPAN as f32;
            for (logit, stronger) in logits.iter_mut().zip(logits_at(Rating::LOWEST_LEARNT + EXTRAPOLATED_SPAN)) {
                *logit += spans * (*logit - stronger);
            }
        }
        softmax(&mut logits);
        logits
    }

    fn logits(&self, model: &Model, rating: Rating) -> Vec<f32> {
        let spreads = Calculation::spreads(rating);
        let logit = |(impression, finding): (Impression, &Finding)| {
            model.calculation.logit(impression, &finding.evidence, spreads)
        };
        self.impressions(model, rating).into_iter().zip(&self.findings).map(logit).collect()
    }

    pub(crate) fn impressions(&self, model: &Model, rating: Rating) -> Vec<Impression> {
        impressions(&model.intuition, &self.choice, &self.appeals, rating.within_learnt())
    }
}
