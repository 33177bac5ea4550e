//! The one rule by which every level chooses:
//!
//! chance ∝ people's chance ^ power × e ^ (−weight × winning chances lost).
//!
//! Moves drawn one by one from people's chances lack a strong player's steadiness, and the rule makes up for that.
//! `ladya train rule` fits the numbers in rule.json.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::level::Rating;

/// Strength grows about evenly with the logarithm of the weight plus this.
const WEIGHT_OFFSET: f32 = 0.01;
/// The search that finds what a move loses has this many nodes at the lowest rating, and doubles with the rating.
const FEWEST_NODES: f32 = 260.0;
const POINTS_TO_DOUBLE_NODES: f32 = 500.0;

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub rating: i32,
    /// Over 1 it leans to the usual move, and under 1 it strays further than people in rated games do.
    pub power: f32,
    /// For each point of winning chances.
    pub weight: f32,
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
        let power = below.power + share * (above.power - below.power);
        Self { rating, power, ..below }.with_care(below.care() + share * (above.care() - below.care()))
    }

    /// The weight on a scale where equal steps add about equal strength. It is 0 for no weight.
    pub fn care(self) -> f32 {
        libm::log1pf(self.weight / WEIGHT_OFFSET)
    }

    pub fn with_care(self, care: f32) -> Self {
        Self { weight: WEIGHT_OFFSET * libm::expm1f(care.max(0.0)), ..self }
    }

    pub fn nodes(self) -> u64 {
        (FEWEST_NODES * libm::exp2f((self.rating - Rating::LOWEST) as f32 / POINTS_TO_DOUBLE_NODES)) as u64
    }

    /// Draws a move by the rule, and returns its place among `logits`, which are of people's chances.
    ///
    /// With Gumbel noise added to each logit, the largest sum is a fair draw. A loss can only lower a sum, so
    /// `loss` is asked only about the few moves that could still come out on top.
    pub fn draw(self, logits: &[f32], dice: &mut Dice, mut loss: impl FnMut(usize) -> f32) -> Option<usize> {
        let mut ideas: Vec<(usize, f32)> =
            logits.iter().map(|logit| self.power * logit + dice.gumbel()).enumerate().collect();
        ideas.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut chosen = None;
        let mut best_appeal = f32::NEG_INFINITY;
        for (index, first_appeal) in ideas {
            if first_appeal <= best_appeal {
                break;
            }
            let appeal = first_appeal - if self.weight > 0.0 { self.weight * loss(index).max(0.0) } else { 0.0 };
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
        let rule = Rule { rating: 2000, power: 2.0, weight: 0.1 };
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
            counts[rule.draw(&logits, &mut dice, loss).unwrap()] += 1.0 / 20_000.0;
        }
        let odds = [0.36 * (-1f32).exp(), 0.09, 0.01];
        for (count, own) in counts.into_iter().zip(odds) {
            assert!((count - own / odds.iter().sum::<f32>()).abs() < 0.012, "{counts:?}");
        }
        assert!(searches < 30_000, "{searches}");
        assert_eq!(rule.draw(&[], &mut dice, |_| 0.0), None);
    }

    #[test]
    fn power_weight_and_nodes_never_fall_as_the_rating_rises() {
        let ratings = (Rating::LOWEST..=Rating::HIGHEST).step_by(10);
        let rules: Vec<Rule> = ratings.map(|rating| Rule::of(Rating::clamped(rating.into()))).collect();
        assert!(rules.is_sorted_by(|a, b| a.power <= b.power && a.weight <= b.weight + 1e-6 && a.nodes() < b.nodes()));
        assert_eq!(Rule::fitted().first().map(|rule| rule.rating), Some(Rating::LOWEST));
        assert_eq!(Rule::fitted().last().map(|rule| rule.rating), Some(Rating::HIGHEST));
    }
}
