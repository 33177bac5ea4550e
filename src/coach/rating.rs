//! The rating that moves suggest: the one at which the model of people finds them likeliest.

use std::ops::AddAssign;

use super::{Coach, Moves};
pub use crate::pgn::players::tagged_rating;
use crate::skill::Rating;

const STEP: i32 = 100;
const RATINGS: usize = ((Rating::HIGHEST - Rating::LOWEST) / STEP + 1) as usize;
/// No single move, such as a slip of the mouse, counts as less likely than this.
const LEAST_CHANCE: f32 = 1e-4;
/// The prior: the mean and spread of ratings before any move is seen.
const USUAL_RATING: f64 = 1600.0;
const USUAL_SPREAD: f64 = 500.0;
/// The moves of one player are not independent, so each counts for less than a whole observation.
const MOVE_WEIGHT: f64 = 0.7;
/// How far a player's moves stay from their rating however many are seen: style, speed and form.
const PLAYER_SPREAD: f64 = 160.0;
/// The standard deviations that hold nine cases in ten.
const NINE_IN_TEN: f64 = 1.645;

/// The log-likelihood of some moves at each rating.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Evidence([f64; RATINGS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub rating: Rating,
    /// `rating ± margin` is meant to hold the true rating nine times in ten.
    pub margin: i32,
}

fn rating_at(index: usize) -> i32 {
    Rating::LOWEST + STEP * index as i32
}

impl Coach {
    pub(super) fn evidence(&mut self, moves: &Moves, ply: usize) -> Evidence {
        let appraisal = self.person.appraise(&moves.before(ply));
        let played = moves.played[ply].into();
        Evidence(std::array::from_fn(|index| {
            let chances = appraisal.chances(Rating::clamped(rating_at(index).into()));
            let chance = chances.iter().find(|(legal, _)| *legal == played).map_or(0.0, |&(_, chance)| chance);
            f64::from(chance + LEAST_CHANCE).ln()
        }))
    }
}

impl Evidence {
    /// For the evidence of one move: the share of people near this rating who play it.
    pub fn chance(&self, rating: Rating) -> f32 {
        self.0[((rating.number() - Rating::LOWEST + STEP / 2) / STEP) as usize].exp() as f32
    }

    /// The mean and the spread of the posterior.
    pub fn estimate(&self) -> Estimate {
        let ratings: [f64; RATINGS] = std::array::from_fn(|index| rating_at(index).into());
        let prior = |rating: f64| -((rating - USUAL_RATING) / USUAL_SPREAD).powi(2) / 2.0;
        let logs: [f64; RATINGS] = std::array::from_fn(|index| prior(ratings[index]) + MOVE_WEIGHT * self.0[index]);
        let top = logs.into_iter().fold(f64::MIN, f64::max);
        let weights = logs.map(|log| (log - top).exp());
        let moment =
            |power| ratings.iter().zip(weights).map(|(rating, weight)| weight * rating.powi(power)).sum::<f64>();
        let mean = moment(1) / moment(0);
        let variance = moment(2) / moment(0) - mean * mean + PLAYER_SPREAD * PLAYER_SPREAD;
        let tens = |value: f64| (value / 10.0).round() as i32 * 10;
        Estimate { rating: Rating::clamped(tens(mean).into()), margin: tens(NINE_IN_TEN * variance.sqrt()) }
    }
}

impl AddAssign<&Self> for Evidence {
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, log)| *sum += log);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_moves_bring_the_estimate_to_their_rating_but_a_margin_stays() {
        let one_game =
            Evidence(std::array::from_fn(|index| -(f64::from(rating_at(index) - 900) / 300.0).powi(2) / 2.0));
        let mut all = Evidence::default();
        (0..1000).for_each(|_| all += &one_game);
        let [none, one, many] = [Evidence::default(), one_game, all].map(|evidence| evidence.estimate());
        assert!(none.rating.number() > one.rating.number() && one.rating.number() > many.rating.number());
        assert!(none.margin > one.margin && one.margin > many.margin && f64::from(many.margin) > PLAYER_SPREAD);
        assert_eq!(many.rating.number(), 900);
    }
}
