//! The evaluation network's output layers in floating point. A weight is a part that all layers of its stage share,
//! plus a part of its own layer, so a rare balance of material falls back on what the common ones taught.

use bytemuck::{Pod, Zeroable};

use super::adam::{Hyperparameters, LANES, Tracked, nearest, round, sum, within};
use super::gradient::{Block, LAYER_GROUPS, SLICES, layer_group};
use crate::eval::hidden::{OUTPUTS, OutputWeights};
use crate::eval::network::{ONE, OUTPUT_ONE};
use crate::eval::outputs::BALANCES;

pub const BIAS_BOUND: f32 = 8.0;
/// A layer's own part sees few positions, so it has a lower learning rate and a stronger weight decay.
const OWN_RATE: f32 = 0.5;
const OWN_WEIGHT_DECAY: f32 = 0.3;
const BIASES: usize = LAYER_GROUPS - 1;

/// The output layers of one stage, a range of piece counts: one layer for each balance of material.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stage {
    groups: [Group; LAYER_GROUPS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    shared: Tracked,
    by_balance: [Tracked; BALANCES],
}

impl Group {
    fn set(&mut self, lane: usize, weight: impl Fn(usize) -> f32) {
        let mean = (0..BALANCES).map(&weight).sum::<f32>() / BALANCES as f32;
        self.shared.weights[lane] = mean;
        for (balance, own) in self.by_balance.iter_mut().enumerate() {
            own.weights[lane] = weight(balance) - mean;
        }
    }

    #[inline(always)]
    fn whole(&self, balance: usize, bound: f32) -> [f32; LANES] {
        let mut whole = self.by_balance[balance].weights;
        for (weight, shared) in whole.iter_mut().zip(self.shared.weights) {
            *weight = within(*weight + shared, bound);
        }
        whole
    }
}

impl Stage {
    /// `weight` is by balance, output and side.
    pub fn set_unit(&mut self, unit: usize, weight: impl Fn(usize, usize, usize) -> f32) {
        for output in 0..OUTPUTS {
            for side in 0..2 {
                let group = &mut self.groups[layer_group(output, side, unit / LANES)];
                group.set(unit % LANES, |balance| within(weight(balance, output, side), 1.0));
            }
        }
    }

    /// `bias` is by balance and output.
    pub fn set_biases(&mut self, bias: impl Fn(usize, usize) -> f32) {
        (0..OUTPUTS).for_each(|output| self.groups[BIASES].set(output, |balance| bias(balance, output)));
    }

    #[inline(always)]
    pub fn descend(&mut self, blocks: &[Block], first_bucket: usize, step: Hyperparameters) {
        let own_step = Hyperparameters { rate: OWN_RATE * step.rate, weight_decay: OWN_WEIGHT_DECAY, ..step };
        let parts: [Vec<_>; BALANCES] = std::array::from_fn(|balance| {
            blocks.iter().filter_map(|block| block.layer_gradients(first_bucket + balance)).collect()
        });
        for (index, group) in self.groups.iter_mut().enumerate() {
            let bound = if index == BIASES { BIAS_BOUND } else { 1.0 };
            let mut shared_gradients = [0.0; LANES];
            for (own, parts) in group.by_balance.iter_mut().zip(&parts) {
                let gradients = sum(parts.iter().map(|part| &part[index].0));
                own.descend(&gradients, own_step, 2.0 * bound);
                shared_gradients = sum([&shared_gradients, &gradients].into_iter());
            }
            group.shared.descend(&shared_gradients, step, bound);
        }
    }

    /// Quantises the layers into the engine's form, by balance.
    #[inline(always)]
    pub fn round(&self, weights: &mut [OutputWeights], biases: &mut [[i32; OUTPUTS]]) {
        for (balance, (weights, biases)) in weights.iter_mut().zip(biases).enumerate() {
            let rows = weights.as_flattened_mut();
            for (index, group) in self.groups[..BIASES].iter().enumerate() {
                rows[index / SLICES].0.as_chunks_mut().0[index % SLICES] =
                    round(&group.whole(balance, 1.0), OUTPUT_ONE);
            }
            for (bias, whole) in biases.iter_mut().zip(self.groups[BIASES].whole(balance, BIAS_BOUND)) {
                *bias = nearest(whole * ONE as f32);
            }
        }
    }
}
