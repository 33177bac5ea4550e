//! The AdamW optimiser.

const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;

/// Moves `weights` one step against `gradient`, keeps them within `bound`, and clears the gradient.
#[inline(always)]
pub fn step(weights: &mut [f32], gradient: &mut [f32], [means, variances]: [&mut [f32]; 2], rate: f32, bound: f32) {
    for (((weight, slope), mean), variance) in weights.iter_mut().zip(gradient).zip(means).zip(variances) {
        // The tiny terms keep the moments of an unused weight from decaying into slow subnormal numbers.
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * *slope + 1e-20;
        *variance = VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * *slope * *slope + 1e-20;
        let moved = *weight * (1.0 - rate * WEIGHT_DECAY) - rate * *mean / (variance.sqrt() + 1e-8);
        *weight = moved.max(-bound).min(bound);
        *slope = 0.0;
    }
}

/// The learning rate: a short warm-up, then a straight fall to nearly nothing at the last step.
pub fn rate(peak: f32, step: u64, steps: u64) -> f32 {
    let warm_up = ((step + 1) as f32 / (steps as f32 / 20.0).clamp(1.0, 300.0)).min(1.0);
    peak * warm_up * (1.0 - 0.995 * step as f32 / steps as f32)
}

/// All the weights of a struct that holds nothing else.
pub fn floats(weights: &mut impl bytemuck::Pod) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}
