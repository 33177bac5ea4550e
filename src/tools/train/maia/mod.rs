//! The policy of a Maia network, which labels positions for the model of human choice. scripts/maia.py is the plain form.
//!
//! The network is a residual tower of 64 channels with squeeze-and-excitation, and a head of two convolutions.

mod encoding;
mod file;
#[cfg(test)]
pub mod tests;
mod winograd;

use std::path::Path;

use bytemuck::{Zeroable, zeroed_box};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

pub use encoding::{History, Input};
use encoding::{PLANES, POLICY_PLANES};
use file::{Error, Filters, Weights};
use winograd::{BATCH, CHANNELS, Channels, Convolution, Planes, Tiles, VECTORS, scatter};

use crate::skill::intuition::{add_scaled, dot};

pub struct Network {
    input: InputLayer,
    blocks: Vec<Block>,
    head: Convolution,
    /// For each plane of the policy, its nine taps and its bias.
    policy: Vec<([Channels; 9], f32)>,
}

/// The input is sparse, so this layer adds up what each piece and each filled plane brings.
struct InputLayer {
    /// By plane.
    taps: Vec<[Channels; 9]>,
    /// By plane: what a 1 on every square brings to each square.
    filled: Vec<[Channels; 64]>,
    biases: Channels,
}

struct Block {
    first: Convolution,
    second: Convolution,
    /// Each squeezed unit's weights and bias.
    squeeze: Vec<(Channels, f32)>,
    /// What each squeezed unit adds to the gates and to the shifts.
    excite: Vec<[Channels; 2]>,
    excite_biases: [Channels; 2],
}

/// The activations of one batch.
#[derive(Clone, Copy, Zeroable)]
struct Workspace {
    trunks: [Planes; BATCH],
    tiles: [Tiles; BATCH],
    branch: Planes,
}

impl Network {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::new(&Weights::read(path)?)
    }

    fn new(weights: &Weights) -> Result<Self, Error> {
        let policy = weights.policy.filters(CHANNELS, POLICY_PLANES)?;
        let by_tap = |taps: &Vec<[f32; 9]>| std::array::from_fn(|tap| channels(|input| taps[input][tap]));
        Ok(Self {
            input: InputLayer::new(&weights.input.filters(PLANES, CHANNELS)?),
            blocks: weights.blocks.iter().map(Block::new).collect::<Result<_, _>>()?,
            head: Convolution::new(&weights.head.filters(CHANNELS, CHANNELS)?),
            policy: policy.taps.iter().map(by_tap).zip(policy.biases).collect(),
        })
    }

    /// For each input, the logarithm of each move's chance, up to a constant.
    pub fn logits(&self, inputs: &[&Input]) -> Vec<Vec<f32>> {
        let mut workspace = zeroed_box::<Workspace>();
        let mut logits = Vec::with_capacity(inputs.len());
        for batch in inputs.chunks(BATCH) {
            dispatch!(Level::new(), simd => self.run(simd, batch, &mut workspace, &mut logits));
        }
        logits
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, inputs: &[&Input], workspace: &mut Workspace, logits: &mut Vec<Vec<f32>>) {
        let Workspace { trunks, tiles, branch } = workspace;
        tiles[inputs.len()..].fill(Zeroable::zeroed());
        for (index, input) in inputs.iter().enumerate() {
            self.input.apply(simd, input, branch, &mut trunks[index]);
            scatter(simd, &trunks[index], &mut tiles[index]);
        }
        // The input layer has spilt over the rim.
        *branch = Zeroable::zeroed();
        for block in &self.blocks {
            block.first.multiply(simd, tiles);
            for tiles in &mut tiles[..inputs.len()] {
                block.first.gather(simd, tiles, 0.0, branch);
                scatter(simd, branch, tiles);
            }
            block.second.multiply(simd, tiles);
            for (tiles, trunk) in tiles[..inputs.len()].iter_mut().zip(&mut *trunks) {
                block.second.gather(simd, tiles, f32::MIN, branch);
                block.join(simd, branch, trunk);
                scatter(simd, trunk, tiles);
            }
        }
        self.head.multiply(simd, tiles);
        for (input, tiles) in inputs.iter().zip(&*tiles) {
            self.head.gather(simd, tiles, 0.0, branch);
            let mut moves = Vec::with_capacity(input.moves.len());
            for &(plane, origin) in &input.moves {
                let (taps, bias) = &self.policy[plane];
                let mut sums = f32x16::splat(simd, 0.0);
                for (tap, weights) in taps.iter().enumerate() {
                    let square = &branch[origin.rank() as usize + tap / 3][origin.file() as usize + tap % 3];
                    for vector in 0..VECTORS {
                        sums = weights.load(simd, vector).mul_add(square.load(simd, vector), sums);
                    }
                }
                moves.push(bias + <[f32; 16]>::from(sums).iter().sum::<f32>());
            }
            logits.push(moves);
        }
    }
}

impl InputLayer {
    fn new(filters: &Filters) -> Self {
        let by_tap = |plane: usize| std::array::from_fn(|tap| channels(|output| filters.taps[output][plane][tap]));
        let taps: Vec<[Channels; 9]> = (0..PLANES).map(by_tap).collect();
        let fill = |taps: &[Channels; 9]| {
            std::array::from_fn(|square| {
                let is_on_board = |tap: &usize| {
                    (1..=8).contains(&(square / 8 + tap / 3)) && (1..=8).contains(&(square % 8 + tap % 3))
                };
                channels(|output| (0..9).filter(is_on_board).map(|tap| taps[tap].0[output]).sum())
            })
        };
        Self { filled: taps.iter().map(fill).collect(), taps, biases: channels(|output| filters.biases[output]) }
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &Input, sums: &mut Planes, trunk: &mut Planes) {
        sums.as_flattened_mut().fill(self.biases);
        for &(plane, squares) in &input.pieces {
            for square in squares {
                for (tap, weights) in self.taps[plane].iter().enumerate() {
                    let sum = &mut sums[square.rank() as usize + 2 - tap / 3][square.file() as usize + 2 - tap % 3];
                    for vector in 0..VECTORS {
                        sum.store(vector, sum.load(simd, vector) + weights.load(simd, vector));
                    }
                }
            }
        }
        for square in 0..64 {
            for vector in 0..VECTORS {
                let mut sum = sums[1 + square / 8][1 + square % 8].load(simd, vector);
                for &(plane, value) in &input.filled {
                    sum = self.filled[plane][square].load(simd, vector).mul_add(value, sum);
                }
                trunk[1 + square / 8][1 + square % 8].store(vector, sum.max(0.0));
            }
        }
    }
}

impl Block {
    fn new(block: &file::Block) -> Result<Self, Error> {
        let excitation = &block.excitation;
        let units = excitation.squeeze_biases.steps.len() / 2;
        let squeeze_weights = excitation.squeeze_weights.numbers(units * CHANNELS)?;
        let squeeze_weights = squeeze_weights.as_chunks().0.iter().copied().map(Channels);
        let excite_weights = excitation.excite_weights.numbers(2 * CHANNELS * units)?;
        let excite_biases = excitation.excite_biases.numbers(2 * CHANNELS)?;
        let excite = |unit| [0, CHANNELS].map(|first| channels(|index| excite_weights[(first + index) * units + unit]));
        Ok(Self {
            first: Convolution::new(&block.first.filters(CHANNELS, CHANNELS)?),
            second: Convolution::new(&block.second.filters(CHANNELS, CHANNELS)?),
            squeeze: squeeze_weights.zip(excitation.squeeze_biases.numbers(units)?).collect(),
            excite: (0..units).map(excite).collect(),
            excite_biases: [0, CHANNELS].map(|first| channels(|index| excite_biases[first + index])),
        })
    }

    /// Gates and shifts the branch by its own means, and adds it to the trunk.
    #[inline(always)]
    fn join<S: Simd>(&self, simd: S, branch: &Planes, trunk: &mut Planes) {
        let mut means = [0.0; CHANNELS];
        for square in 0..64 {
            add_scaled(&mut means, &branch[1 + square / 8][1 + square % 8].0, 1.0 / 64.0);
        }
        let [mut gates, mut shifts] = self.excite_biases;
        for ((weights, bias), [to_gates, to_shifts]) in self.squeeze.iter().zip(&self.excite) {
            let unit = (dot(&weights.0, &means) + bias).max(0.0);
            add_scaled(&mut gates.0, &to_gates.0, unit);
            add_scaled(&mut shifts.0, &to_shifts.0, unit);
        }
        for gate in &mut gates.0 {
            *gate = 1.0 / (1.0 + (-*gate).exp());
        }
        for square in 0..64 {
            let added = &branch[1 + square / 8][1 + square % 8];
            let sum = &mut trunk[1 + square / 8][1 + square % 8];
            for vector in 0..VECTORS {
                let gated = added.load(simd, vector).mul_add(gates.load(simd, vector), shifts.load(simd, vector));
                sum.store(vector, (gated + sum.load(simd, vector)).max(0.0));
            }
        }
    }
}

fn channels(value: impl Fn(usize) -> f32) -> Channels {
    Channels(std::array::from_fn(value))
}
