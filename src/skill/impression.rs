//! The first impression that a move makes, before any calculation: the geometric mean of two networks' chances.
//!
//! Intuition is told what each move does, and the pattern network sees only the board. They err in different places.

use super::Rating;
use super::features::Choice;
use super::intuition::{Intuition, Player};
use super::patterns::Appeal;

#[derive(Clone, Copy)]
pub struct Impression {
    /// The move's logit minus the likeliest move's.
    pub logit: f32,
    /// How much more the patterns like the move than intuition does.
    pub disagreement: f32,
}

/// In the order of the choice's moves, as `appeals` is.
pub fn impressions(intuition: &Intuition, choice: &Choice, appeals: &[Appeal], rating: Rating) -> Vec<Impression> {
    let intuitions = intuition.logits(choice, &Player::in_rapid_game(rating));
    let blend = |(intuition, appeal): (f32, &Appeal)| {
        let pattern = appeal.logit(rating);
        Impression { logit: intuition.midpoint(pattern), disagreement: pattern - intuition }
    };
    let mut impressions: Vec<Impression> = intuitions.into_iter().zip(appeals).map(blend).collect();
    if let Some(likeliest) = impressions.iter().copied().max_by(|a, b| a.logit.total_cmp(&b.logit)) {
        for impression in &mut impressions {
            impression.logit -= likeliest.logit;
            impression.disagreement -= likeliest.disagreement;
        }
    }
    impressions
}
