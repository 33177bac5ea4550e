//! The evaluation network in floating point, with its optimiser. Each step rounds it into the engine's form.

use bytemuck::{Pod, Zeroable, zeroed_box};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::adam::{Hyperparameters, LANES, Tracked, nearest, round, sum, within};
use super::gradient::{Aligned, Block, SLICES};
use super::output_layers::{BIAS_BOUND, Stage};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::eval::hidden::HIDDEN_ONE;
use crate::eval::inputs::{BUCKET_MAP, INPUT_BUCKETS, INPUTS, PHASES, PIECE_INPUTS};
use crate::eval::network::{Network, ONE, OUTPUT_ONE};
use crate::eval::outputs::{BALANCES, STAGES};

const WEIGHT_DECAY: f32 = 0.01;
/// Stronger than `WEIGHT_DECAY`, so that a rare king bucket falls back on the weights that its phase shares.
const KING_WEIGHT_DECAY: f32 = 0.04;
/// In the units of [`Block::gather`], where one position gives a gradient of some tens.
const EPSILON: f32 = 10.0;
pub const OWN_KING_INPUTS: std::ops::Range<usize> = 5 * 64..6 * 64;

/// A factoriser: an input's weight is a part that all buckets of its phase share, plus a part of its own bucket.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Factorised {
    by_phase: [Tracked; PHASES.len()],
    by_bucket: [Tracked; INPUT_BUCKETS],
}

/// The weights into [`LANES`] hidden units.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slice {
    inputs: [Factorised; PIECE_INPUTS],
    biases: Tracked,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Student {
    slices: [Slice; SLICES],
    stages: [Stage; STAGES],
}

/// The weights of one hidden unit.
pub struct Unit<I, O> {
    /// By input bucket and piece input.
    pub input: I,
    pub bias: f32,
    /// By output bucket, output and side.
    pub output: O,
}

impl Student {
    pub fn randomise(&mut self, output_size: f32) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for unit in 0..SLICES * LANES {
            let inputs: [f32; PIECE_INPUTS] = std::array::from_fn(|_| rng.random_range(-0.08..0.08));
            let outputs = [(); 2].map(|()| output_size * rng.random_range(-1.0..1.0));
            let output = |_, output: usize, side: usize| if output == 0 { outputs[side] } else { 0.0 };
            self.set_unit(unit, Unit { input: |_, input: usize| inputs[input], bias: 0.1, output });
        }
    }

    pub fn copy(&mut self, network: &Network) {
        let hidden_one = f32::from(HIDDEN_ONE);
        for unit in 0..SLICES * LANES {
            let input = |bucket: usize, input: usize| {
                f32::from(network.input_weights[bucket * PIECE_INPUTS + input][unit]) / hidden_one
            };
            let output = |bucket: usize, output: usize, side: usize| {
                f32::from(network.output_weights[bucket][output][side].0[unit]) / f32::from(OUTPUT_ONE)
            };
            self.set_unit(unit, Unit { input, bias: f32::from(network.hidden_biases.0[unit]) / hidden_one, output });
        }
        self.set_output_biases(|bucket, output| network.output_biases[bucket][output] as f32 / ONE as f32);
    }

    pub fn set_unit(
        &mut self,
        unit: usize,
        weights: Unit<impl Fn(usize, usize) -> f32, impl Fn(usize, usize, usize) -> f32>,
    ) {
        let (slice, lane) = (unit / LANES, unit % LANES);
        for (input, Factorised { by_phase, by_bucket }) in self.slices[slice].inputs.iter_mut().enumerate() {
            let whole: [f32; INPUT_BUCKETS] = std::array::from_fn(|bucket| within((weights.input)(bucket, input), 1.0));
            for (shared, buckets) in by_phase.iter_mut().zip(PHASES) {
                shared.weights[lane] = whole[buckets.clone()].iter().sum::<f32>() / buckets.len() as f32;
                buckets.for_each(|bucket| by_bucket[bucket].weights[lane] = whole[bucket] - shared.weights[lane]);
            }
        }
        self.slices[slice].biases.weights[lane] = within(weights.bias, BIAS_BOUND);
        for (index, stage) in self.stages.iter_mut().enumerate() {
            stage.set_unit(unit, |balance, output, side| (weights.output)(index * BALANCES + balance, output, side));
        }
    }

    /// By output bucket and output.
    pub fn set_output_biases(&mut self, bias: impl Fn(usize, usize) -> f32) {
        for (index, stage) in self.stages.iter_mut().enumerate() {
            stage.set_biases(|balance, output| bias(index * BALANCES + balance, output));
        }
    }

    pub fn rounded(&mut self) -> Box<Network> {
        let mut network = zeroed_box();
        self.descend(&[], 0.0, &mut network);
        network
    }

    /// Takes one step against the gradient of `blocks`, if there are any, and rounds the result into `network`.
    pub fn descend(&mut self, blocks: &[Block], rate: f32, network: &mut Network) {
        let step =
            (!blocks.is_empty()).then_some(Hyperparameters { rate, weight_decay: WEIGHT_DECAY, epsilon: EPSILON });
        let mut columns: [Vec<&mut [i8; LANES]>; SLICES] = std::array::from_fn(|_| Vec::with_capacity(INPUTS));
        for row in &mut network.input_weights {
            columns.iter_mut().zip(row.as_chunks_mut().0).for_each(|(column, part)| column.push(part));
        }
        self.slices.par_iter_mut().zip(columns).with_max_len(1).enumerate().for_each(|(index, (slice, mut column))| {
            on_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || slice.descend(cpu, blocks, index, step, &mut column)
            ));
        });

        for (biases, slice) in network.hidden_biases.0.as_chunks_mut().0.iter_mut().zip(&self.slices) {
            *biases = round(&slice.biases.weights, HIDDEN_ONE);
        }
        let weights = network.output_weights.par_chunks_mut(BALANCES);
        let layers = weights.zip(network.output_biases.par_chunks_mut(BALANCES));
        self.stages.par_iter_mut().zip(layers).enumerate().for_each(|(index, (stage, (weights, biases)))| {
            on_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || {
                    if let Some(step) = step {
                        stage.descend(blocks, index * BALANCES, step);
                    }
                    stage.round(weights, biases);
                }
            ));
        });
    }
}

impl Slice {
    #[inline(always)]
    fn descend(
        &mut self,
        cpu: impl Cpu,
        blocks: &[Block],
        index: usize,
        step: Option<Hyperparameters>,
        rounded: &mut [&mut [i8; LANES]],
    ) {
        let mut gradient = vec![Aligned([0.0; LANES]); INPUTS];
        for block in blocks {
            block.gather(cpu, index, &mut gradient);
        }
        let mut bias_gradients = [0.0; LANES];
        for (input, Factorised { by_phase, by_bucket }) in self.inputs.iter_mut().enumerate() {
            let row = |bucket: usize| bucket * PIECE_INPUTS + input;
            for (phase, shared) in by_phase.iter_mut().enumerate() {
                let shared_gradients = sum(PHASES[phase].clone().map(|bucket| &gradient[row(bucket)].0));
                // The bias's gradient is the sum over all perspectives, and each has exactly one own-king input.
                if OWN_KING_INPUTS.contains(&input) {
                    bias_gradients = sum([&bias_gradients, &shared_gradients].into_iter());
                }
                if let Some(step) = step {
                    shared.descend(&shared_gradients, step, 1.0);
                }
                for bucket in buckets_with(input, phase) {
                    let own = &mut by_bucket[bucket];
                    if let Some(step) = step {
                        own.descend(
                            &gradient[row(bucket)].0,
                            Hyperparameters { weight_decay: KING_WEIGHT_DECAY, ..step },
                            2.0,
                        );
                    }
                    let mut bytes = [0; LANES];
                    for lane in 0..LANES {
                        let whole = within(shared.weights[lane] + own.weights[lane], 1.0);
                        own.weights[lane] = whole - shared.weights[lane];
                        bytes[lane] = nearest(whole * f32::from(HIDDEN_ONE)) as i8;
                    }
                    *rounded[row(bucket)] = bytes;
                }
            }
        }
        if let Some(step) = step {
            self.biases.descend(&bias_gradients, step, BIAS_BOUND);
        }
    }
}

/// The buckets of a phase in which an input can occur. Its weights in the others stay zero, so the file packs smaller.
#[inline(always)]
fn buckets_with(input: usize, phase: usize) -> std::ops::Range<usize> {
    let (rank, file) = (input / 8 % 8, input % 8);
    let is_pawn = (input / 64).is_multiple_of(6);
    if OWN_KING_INPUTS.contains(&input) {
        BUCKET_MAP[phase][rank].get(file).map_or(0..0, |&bucket| bucket.into()..usize::from(bucket) + 1)
    } else if is_pawn && (rank == 0 || rank == 7) {
        0..0
    } else {
        PHASES[phase].clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_can_go_on_from_the_embedded_weights_with_none_of_them_changed() {
        let mut student = zeroed_box::<Student>();
        student.copy(Network::embedded());
        assert!(bytemuck::bytes_of(&*student.rounded()) == bytemuck::bytes_of(Network::embedded()));
    }
}
