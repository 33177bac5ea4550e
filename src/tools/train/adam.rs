//! The AdamW optimiser, on rows of 64 weights.

use bytemuck::{Pod, Zeroable};

pub const LANES: usize = 64;
const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.998;

pub type Lanes = [f32; LANES];

/// Weights, with the running mean and variance of their gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tracked {
    pub weights: Lanes,
    means: Lanes,
    variances: Lanes,
}

#[derive(Clone, Copy)]
pub struct Hyperparameters {
    pub rate: f32,
    pub weight_decay: f32,
    /// Gradients as small as this move a weight less, which steadies those that are seldom used.
    pub epsilon: f32,
}

impl Tracked {
    /// Moves the weights one step against `gradients`, and keeps them within `bound`.
    #[inline(always)]
    pub fn descend(
        &mut self,
        gradients: &Lanes,
        Hyperparameters { rate, weight_decay, epsilon }: Hyperparameters,
        bound: f32,
    ) {
        for (lane, gradient) in gradients.iter().enumerate() {
            // The tiny terms keep the moments of an unused weight from decaying into slow subnormal numbers.
            let mean = MEAN_DECAY * self.means[lane] + (1.0 - MEAN_DECAY) * gradient + 1e-20;
            let variance = VARIANCE_DECAY * self.variances[lane] + (1.0 - VARIANCE_DECAY) * gradient * gradient + 1e-20;
            let moved = self.weights[lane] * (1.0 - rate * weight_decay) - rate * mean / (variance.sqrt() + epsilon);
            (self.weights[lane], self.means[lane], self.variances[lane]) = (within(moved, bound), mean, variance);
        }
    }
}

/// Clamps to ±`bound`, in a form that is two vector instructions.
#[inline(always)]
pub fn within(value: f32, bound: f32) -> f32 {
    let capped = if value < bound { value } else { bound };
    if capped > -bound { capped } else { -bound }
}

/// The nearest whole number, for a value under 2²². Unlike a cast it vectorises: the sum's low bits are the answer.
#[inline(always)]
pub fn nearest(value: f32) -> i32 {
    const SHIFTER: f32 = 12_582_912.0;
    (value + SHIFTER).to_bits() as i32 - SHIFTER.to_bits() as i32
}

#[inline(always)]
pub fn sum<'a>(rows: impl Iterator<Item = &'a Lanes>) -> Lanes {
    let mut total = [0.0; LANES];
    for row in rows {
        for lane in 0..LANES {
            total[lane] += row[lane];
        }
    }
    total
}

#[inline(always)]
pub fn round(weights: &Lanes, one: i16) -> [i16; LANES] {
    weights.map(|weight| nearest(weight * f32::from(one)) as i16)
}

/// The learning rate: a short warm-up, then a straight fall to nearly nothing at the last step.
pub fn rate(peak: f32, step: u64, steps: u64) -> f32 {
    let warm_up = ((step + 1) as f32 / (steps as f32 / 20.0).clamp(1.0, 500.0)).min(1.0);
    peak * warm_up * (1.0 - 0.995 * step as f32 / steps as f32)
}
