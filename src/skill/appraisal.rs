//! What people would play in one position.

use super::Rating;
use super::features::Choice;
use super::model::{LOGIT_ONE, Model};
use crate::board::Move;

/// All that is known of a position's moves before a rating is named, so that many ratings cost one look.
pub struct Appraisal {
    pub(super) choice: Choice,
}

impl Appraisal {
    /// Every legal move with the chance that a person of this rating plays it, likeliest first. They add up to 1.
    pub fn chances(&self, rating: Rating) -> Vec<(Move, f32)> {
        let logits = Model::embedded().logits(&self.choice, rating.number());
        let largest = logits.iter().copied().max().unwrap_or(0);
        let weight = |logit: &i32| ((logit - largest) as f32 / LOGIT_ONE as f32).exp();
        let total: f32 = logits.iter().map(weight).sum();
        let mut chances: Vec<_> =
            self.choice.moves.iter().zip(&logits).map(|((legal, _), logit)| (*legal, weight(logit) / total)).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }
}
