//! The gradient of intuition's cross-entropy on one move of a person.

use rand::RngExt;
use rand::rngs::SmallRng;

use crate::skill::features::Choice;
use crate::skill::intuition::{
    Activations, FIRST, Intuition, Player, SECOND, Summary, SummaryLanes, TRUNK, add_scaled, dot,
};
use crate::skill::model::softmax;

/// A smaller gradient at a logit is raised to this size, and applied that much less often. That saves most of the work
/// and adds no bias.
const LEAST_GRADIENT: f32 = 0.04;

pub struct Learner<'a> {
    pub network: &'a Intuition,
    pub gradient: &'a mut Intuition,
    pub rng: SmallRng,
    pub activations: Vec<Activations>,
}

impl Learner<'_> {
    /// Adds the move's part to the gradient, and returns the cross-entropy.
    #[inline(always)]
    pub fn learn(&mut self, choice: &Choice, player: &Player, played: usize) -> f32 {
        let network = self.network;
        let gradient = &mut *self.gradient;
        let trunk = network.trunk(choice, player);
        let summary = network.summarise(&trunk, player);
        let mut chances = Vec::with_capacity(choice.prospects.len());
        self.activations.clear();
        for prospect in &choice.prospects {
            self.activations.push(network.activations(&summary, choice, prospect));
            chances.push(network.logit(&summary, &self.activations[chances.len()]));
        }
        softmax(&mut chances);

        // One running remainder for all the moves keeps the gradients' sum near 0, which independent draws would not.
        let (mut back, mut remainder): (Summary, f32) =
            (bytemuck::Zeroable::zeroed(), self.rng.random::<f32>() * LEAST_GRADIENT);
        for (index, (prospect, units)) in choice.prospects.iter().zip(&self.activations).enumerate() {
            let mut at_logit = chances[index] - f32::from(index == played);
            if index != played && at_logit < LEAST_GRADIENT {
                remainder += at_logit;
                if remainder < LEAST_GRADIENT {
                    continue;
                }
                at_logit = LEAST_GRADIENT;
                remainder -= LEAST_GRADIENT;
            }
            add_scaled(&mut back.plan, &units.squares, at_logit);
            for row in prospect.plan_rows {
                add_scaled(&mut gradient.plan_rows[usize::from(row)], &summary.plan, at_logit);
            }
            add_scaled(&mut gradient.output_weights, &units.second, at_logit);
            let mut second = [0.0; SECOND];
            for unit in 0..SECOND {
                second[unit] = if units.second[unit] > 0.0 { at_logit * network.output_weights[unit] } else { 0.0 };
            }
            add_scaled(&mut back.second_shift, &second, 1.0);
            let mut first = [0.0; FIRST];
            for &unit in active(&units.first, &mut [0; FIRST]) {
                let unit = usize::from(unit);
                first[unit] = dot(&network.second_weights[unit], &second);
                add_scaled(&mut gradient.second_weights[unit], &second, units.first[unit]);
            }
            add_scaled(&mut back.first_shift, &first, 1.0);
            for &row in choice.rows_of(prospect) {
                add_scaled(&mut gradient.move_rows[usize::from(row)], &first, 1.0);
            }
        }

        let lanes: &SummaryLanes = bytemuck::cast_ref(&back);
        let mut trunk_gradients = [0.0; TRUNK];
        for &unit in active(&trunk, &mut [0; TRUNK]) {
            let unit = usize::from(unit);
            trunk_gradients[unit] = dot(bytemuck::cast_ref(&network.summary_weights[unit]), lanes);
            add_scaled(bytemuck::cast_mut(&mut gradient.summary_weights[unit]), lanes, trunk[unit]);
        }
        for (row, weight) in player.0 {
            add_scaled(&mut gradient.position_rows[usize::from(row)], &trunk_gradients, weight);
            add_scaled(&mut gradient.move_rows[usize::from(row)], &back.first_shift, weight);
        }
        for &row in &choice.position_rows {
            add_scaled(&mut gradient.position_rows[usize::from(row)], &trunk_gradients, 1.0);
        }
        -chances[played].ln()
    }
}

/// The units above 0, listed without a branch on each.
#[inline(always)]
fn active<'a, const N: usize>(units: &[f32; N], list: &'a mut [u16; N]) -> &'a [u16] {
    let mut count = 0;
    for (index, &unit) in units.iter().enumerate() {
        list[count % N] = index as u16;
        count += usize::from(unit > 0.0);
    }
    &list[..count]
}
