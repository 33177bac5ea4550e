//! The one rule by which every level chooses:
//!
//! chance ∝ floored(people's chance) ÷ (1 + points of winning chances lost) ^ care.
//!
//! The model keeps a few percent for moves that it cannot foresee. People spend that share on ideas, but a draw would
//! spend it on moves with no motive, so a soft floor takes it away. That makes the play stronger, and the model is
//! asked for a lower rating to make up for it. `ladya train rule` fits the asked ratings in rule.json.
//!
//! Moves drawn one by one lack a strong player's steadiness, so the top levels ask for more than their own rating.
//! The excess becomes care. A loss counts by its logarithm, because a strong player picks the best of several fair
//! moves more often than the model does, and yet overlooks nearly as much.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::dice::Dice;
use super::level::Rating;

/// Strength grows about linearly with care up to this value, and with its logarithm beyond.
const SMALL_CARE: f32 = 0.2;
/// A care of [`SMALL_CARE`] adds about as much strength as asking the model for this many more rating points.
const RATING_PER_SMALL_CARE: f32 = 500.0;
/// The search for a move's loss has this many nodes at the lowest rating, and doubles every `POINTS_TO_DOUBLE_NODES`.
const FEWEST_NODES: f32 = 260.0;
const POINTS_TO_DOUBLE_NODES: f32 = 500.0;

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub rating: i32,
    /// The rating to ask for, so that the play is as strong as `rating`. It may lie outside the scale.
    pub asked: f32,
    /// The floor halves a chance of this size, and leaves the proportions among likely moves nearly alone. It is set so that
    /// moves which Maia finds rare come as often as in people's games.
    pub floor: f32,
}

impl Rule {
    /// The fitted rules, by rising rating from the lowest to the highest.
    pub fn fitted() -> &'static [Self] {
        static FITTED: LazyLock<Vec<Rule>> =
            LazyLock::new(|| serde_json::from_str(include_str!("rule.json")).expect("rule.json is well formed"));
        &FITTED
    }

    /// Interpolates between the two nearest fitted rules.
    pub fn of(rating: Rating) -> Self {
        let rating = rating.number();
        let between = |number: fn(&Self) -> f32| {
            Curve(Self::fitted().iter().map(|rule| (rule.rating as f32, number(rule))).collect()).at(rating as f32)
        };
        Self { rating, asked: between(|rule| rule.asked), floor: libm::expf(between(|rule| libm::logf(rule.floor))) }
    }

    /// The rating whose chances are drawn from: the asked one, up to the level's own and to the model's highest.
    pub fn imitated(self) -> i32 {
        (self.asked as i32).min(self.rating).min(Rating::HIGHEST_LEARNT)
    }

    /// The exponent on a move's loss. It is never negative: a weak level fails to see things, and does not seek a loss.
    pub fn care(self) -> f32 {
        SMALL_CARE * libm::sinhf((self.asked as i32 - self.imitated()) as f32 / RATING_PER_SMALL_CARE)
    }

    pub fn nodes(self) -> u64 {
        (FEWEST_NODES * libm::exp2f((self.rating - Rating::LOWEST) as f32 / POINTS_TO_DOUBLE_NODES)) as u64
    }

    /// The logit of a move that people play with this chance, after the floor. A move from the memory of openings
    /// is one that someone had a motive for, so the floor spares it.
    pub fn lean(self, chance: f32, is_remembered: bool) -> f32 {
        let kept = if is_remembered { 1.0 } else { chance / (chance + self.floor) };
        libm::logf(chance * kept)
    }

    /// Draws a move by the rule, and returns its place among `logits`, which come from [`Rule::lean`].
    ///
    /// With Gumbel noise added to each logit, the largest sum is a fair draw. A loss can only lower a sum, so
    /// `loss` is asked only about the few moves that could still come out on top.
    pub fn draw(self, logits: &[f32], dice: &mut Dice, mut loss: impl FnMut(usize) -> f32) -> Option<usize> {
        let mut ideas: Vec<(usize, f32)> = logits.iter().map(|logit| logit + dice.gumbel()).enumerate().collect();
        ideas.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut chosen = None;
        let mut best_appeal = f32::NEG_INFINITY;
        for (index, first_appeal) in ideas {
            if first_appeal <= best_appeal {
                break;
            }
            let appeal = first_appeal - self.care() * libm::log1pf(loss(index).max(0.0));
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
        let rule = Rule { rating: 2000, asked: 2700.0, floor: 0.02 };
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
        let odds = [0.6 / 11f32.powf(rule.care()), 0.3, 0.1];
        assert!(odds[0] < 0.3, "{odds:?}");
        for (count, own) in counts.into_iter().zip(odds) {
            assert!((count - own / odds.iter().sum::<f32>()).abs() < 0.012, "{counts:?}");
        }
        assert!(searches < 33_000, "{searches}");
        assert_eq!(rule.draw(&[], &mut dice, |_| 0.0), None);
    }

    #[test]
    fn the_floor_cuts_the_tail_and_keeps_the_proportions_of_likely_moves() {
        let rule = Rule { rating: 1500, asked: 1300.0, floor: 0.02 };
        let kept = |chance: f32| rule.lean(chance, false).exp() / chance;
        assert!(kept(0.002) < 0.1);
        assert!(rule.lean(0.002, true).exp() > 0.0019);
        assert!(kept(0.25) / kept(0.5) > 0.95);
    }

    #[test]
    fn only_what_is_asked_beyond_the_levels_own_rating_becomes_care() {
        let weak = Rule { rating: 400, asked: -100.0, floor: 0.02 };
        assert_eq!((weak.imitated(), weak.care()), (-100, 0.0));
        let strong = Rule { rating: 2200, asked: 2400.0, floor: 0.02 };
        assert_eq!(strong.imitated(), 2200);
        assert!(strong.care() > 0.0);
    }

    #[test]
    fn a_higher_rating_asks_for_more_and_searches_more_nodes() {
        for &[below, above] in Rule::fitted().array_windows() {
            let rule = Rule::of(Rating::clamped(below.rating.midpoint(above.rating).into()));
            assert!(below.asked < rule.asked && rule.asked < above.asked, "{rule:?}");
            assert!(below.nodes() < rule.nodes());
        }
        assert_eq!(Rule::fitted().first().map(|rule| rule.rating), Some(Rating::LOWEST));
        assert_eq!(Rule::fitted().last().map(|rule| rule.rating), Some(Rating::HIGHEST));
    }
}
