//! The one rule by which every level chooses:
//!
//! chance ∝ people's chance ^ power × e ^ (−weight × winning chances lost).
//!
//! Moves drawn one by one from people's chances lack a strong player's steadiness, and the rule makes up for that.
//! The weight alone would leave too few blunders, and the power alone too many obvious moves. So both follow from one
//! number, the care, which `ladya train rule` fits in rule.json.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::level::Rating;

/// A care of 1 makes a move e times rarer for this many points of winning chances.
const POINTS_PER_CARE: f32 = 6.0;
/// A higher power would play the obvious move more often than people do.
const MOST_POWER: f32 = 1.25;
/// Strength grows about evenly with a care under this, and with the logarithm of a larger one.
const SMALL_CARE: f32 = 0.1;
/// A negative care acts by the power alone, so it takes twice as much for the same effect.
const CARE_PER_EFFECT_OF_POWER: f32 = 2.0 * SMALL_CARE;
/// The search that finds what a move loses has this many nodes at the lowest rating, and doubles with the rating.
const FEWEST_NODES: f32 = 260.0;
const POINTS_TO_DOUBLE_NODES: f32 = 500.0;

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub rating: i32,
    /// 0 is a plain draw from people's chances.
    pub care: f32,
}

impl Rule {
    /// The fitted rules, by rising rating from the lowest to the highest.
    pub fn fitted() -> &'static [Self] {
        static FITTED: LazyLock<Vec<Rule>> =
            LazyLock::new(|| serde_json::from_str(include_str!("rule.json")).expect("rule.json is well formed"));
        &FITTED
    }

    /// Between the two nearest fitted rules.
    pub fn of(rating: Rating) -> Self {
        let rating = rating.number();
        let fitted = Self::fitted();
        let next = fitted.iter().position(|rule| rule.rating > rating).unwrap_or(fitted.len() - 1);
        let [below, above] = [fitted[next - 1], fitted[next]];
        let share = (rating - below.rating) as f32 / (above.rating - below.rating) as f32;
        Self::with_effect(rating, below.effect() + share * (above.effect() - below.effect()))
    }

    /// The care on a scale where equal steps add about equal strength.
    pub fn effect(self) -> f32 {
        if self.care < 0.0 { self.care / CARE_PER_EFFECT_OF_POWER } else { libm::asinhf(self.care / SMALL_CARE) }
    }

    pub fn with_effect(rating: i32, effect: f32) -> Self {
        let care = if effect < 0.0 { effect * CARE_PER_EFFECT_OF_POWER } else { SMALL_CARE * libm::sinhf(effect) };
        Self { rating, care }
    }

    /// Over 1 it leans to the usual move, and under 1 it strays further than people in rated games do.
    pub fn power(self) -> f32 {
        (1.0 + self.care).clamp(0.0, MOST_POWER)
    }

    /// The power that gives people's own chances. It is 1, but under the ratings that the model has learnt it stands for
    /// how much further people stray.
    pub fn peoples_power(self) -> f32 {
        let learnt = Rating::clamped(self.rating.into()).within_learnt();
        if self.rating < learnt.number() { self.power() / Self::of(learnt).power() } else { 1.0 }
    }

    /// For each point of winning chances. It is never negative: a weak level fails to see things, and does not seek a loss.
    pub fn weight(self) -> f32 {
        self.care.max(0.0) / POINTS_PER_CARE
    }

    pub fn nodes(self) -> u64 {
        (FEWEST_NODES * libm::exp2f((self.rating - Rating::LOWEST) as f32 / POINTS_TO_DOUBLE_NODES)) as u64
    }

    /// Draws a move by the rule, and returns its place among `logits`, which are of people's chances.
    ///
    /// With Gumbel noise added to each logit, the largest sum is a fair draw. A loss can only lower a sum, so
    /// `loss` is asked only about the few moves that could still come out on top.
    pub fn draw(
        self,
        logits: &[f32],
        power: f32,
        dice: &mut Dice,
        mut loss: impl FnMut(usize) -> f32,
    ) -> Option<usize> {
        let mut ideas: Vec<(usize, f32)> =
            logits.iter().map(|logit| power * logit + dice.gumbel()).enumerate().collect();
        ideas.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut chosen = None;
        let mut best_appeal = f32::NEG_INFINITY;
        for (index, first_appeal) in ideas {
            if first_appeal <= best_appeal {
                break;
            }
            let appeal = first_appeal - self.weight() * loss(index).max(0.0);
            if appeal > best_appeal {
                best_appeal = appeal;
                chosen = Some(index);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;

    #[test]
    fn moves_are_drawn_in_the_rules_proportions_and_few_are_searched() {
        let rule = Rule { rating: 2000, care: 0.6 };
        let logits = [0.6f32, 0.3, 0.1].map(f32::ln);
        let losses = [10.0, 0.0, -5.0];
        let mut dice = Dice::new(1, 1, &Game::default());
        let mut counts = [0.0f32; 3];
        let mut searches = 0;
        for _ in 0..20_000 {
            let loss = |index: usize| {
                searches += 1;
                losses[index]
            };
            counts[rule.draw(&logits, rule.power(), &mut dice, loss).unwrap()] += 1.0 / 20_000.0;
        }
        let odds = [0.6f32.powf(1.25) * (-1f32).exp(), 0.3f32.powf(1.25), 0.1f32.powf(1.25)];
        for (count, own) in counts.into_iter().zip(odds) {
            assert!((count - own / odds.iter().sum::<f32>()).abs() < 0.012, "{counts:?}");
        }
        assert!(searches < 33_000, "{searches}");
        assert_eq!(rule.draw(&[], 1.0, &mut dice, |_| 0.0), None);
    }

    #[test]
    fn peoples_chances_are_the_models_own_at_every_rating_that_it_has_learnt() {
        let power = |rating| Rule::of(Rating::clamped(rating)).peoples_power();
        assert_eq!([700, 1100, 2800].map(power), [1.0; 3]);
        assert!(power(400) < power(550) && power(550) < 1.0);
    }

    #[test]
    fn a_rating_between_two_fitted_rules_gets_a_care_between_theirs_and_more_nodes_than_the_lower() {
        for &[below, above] in Rule::fitted().array_windows() {
            let rule = Rule::of(Rating::clamped(below.rating.midpoint(above.rating).into()));
            assert!((rule.care - below.care) * (above.care - rule.care) >= 0.0, "{rule:?}");
            assert!(below.nodes() < rule.nodes());
        }
        assert_eq!(Rule::fitted().first().map(|rule| rule.rating), Some(Rating::LOWEST));
        assert_eq!(Rule::fitted().last().map(|rule| rule.rating), Some(Rating::HIGHEST));
    }
}
