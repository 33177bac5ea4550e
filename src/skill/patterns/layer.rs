//! The layers of the pattern network.
//!
//! A weight is a byte, and an input keeps sixteen bits, so their product is exact in an `f32`. A fused multiply-add
//! then rounds like a separate multiply and add, so every processor finds the same sums at its own best speed.

use std::array::from_ref;

use bytemuck::{Pod, Zeroable, zeroed_box};
use fearless_simd::prelude::*;

pub const CHANNELS: usize = 96;
/// The kernel keeps the sums of this many squares, by this many vectors, in registers.
const SQUARES_AT_ONCE: usize = 4;
const VECTORS_AT_ONCE: usize = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Channels(pub [f32; CHANNELS]);

/// By square, from a1.
pub type Squares = [Channels; 64];

/// Weights by input channel, then output channel.
type Matrix = [[i8; CHANNELS]; CHANNELS];

/// Each output is a sum over the square and its eight neighbours.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Convolution {
    /// By the neighbour's rank and file.
    taps: [[Matrix; 3]; 3],
    scaling: Scaling,
}

/// Each output is a sum over its own square alone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Linear {
    matrix: Matrix,
    scaling: Scaling,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scaling {
    scales: Channels,
    biases: Channels,
}

impl Channels {
    /// Sets each channel to `merge` of itself and the other's.
    #[inline(always)]
    pub fn merge(&mut self, other: &Self, merge: impl Fn(f32, f32) -> f32) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = merge(*own, other);
        }
    }
}

impl Convolution {
    pub fn apply(&self, simd: impl Simd, inputs: &Squares) -> Box<Squares> {
        simd.vectorize(
            #[inline(always)]
            || convolve(simd, &self.taps, &self.scaling, inputs),
        )
    }
}

impl Linear {
    /// The count of squares must be a multiple of [`SQUARES_AT_ONCE`].
    pub fn apply<const SQUARES: usize>(
        &self,
        simd: impl Simd,
        inputs: &[Channels; SQUARES],
    ) -> Box<[Channels; SQUARES]> {
        simd.vectorize(
            #[inline(always)]
            || convolve(simd, from_ref(from_ref(&self.matrix)), &self.scaling, inputs),
        )
    }

    pub fn apply_to_one(&self, simd: impl Simd, input: &Channels) -> Channels {
        self.apply(simd, &[*input; SQUARES_AT_ONCE])[0]
    }
}

#[inline(always)]
fn convolve<const WIDTH: usize, const SQUARES: usize>(
    simd: impl Simd,
    taps: &[[Matrix; WIDTH]; WIDTH],
    scaling: &Scaling,
    inputs: &[Channels; SQUARES],
) -> Box<[Channels; SQUARES]> {
    let rim = WIDTH / 2;
    let mut padded = zeroed_box::<[[Channels; 10]; 8]>();
    for (square, input) in inputs.iter().enumerate() {
        padded[square / 8][square % 8 + rim].merge(input, |_, input| f32::from_bits(input.to_bits() & !0xff));
    }
    let mut sums = zeroed_box::<[Channels; SQUARES]>();
    let mut matrix = zeroed_box::<[Channels; CHANNELS]>();
    for (up, row) in taps.iter().enumerate() {
        for (across, bytes) in row.iter().enumerate() {
            for (weights, bytes) in matrix.iter_mut().zip(bytes) {
                weights.0.iter_mut().zip(bytes).for_each(|(weight, &byte)| *weight = byte.into());
            }
            for (index, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
                let square = index * SQUARES_AT_ONCE;
                if let Some(rank) = padded.get((square / 8 + up).wrapping_sub(rim)) {
                    let inputs = rank[square % 8 + across..].first_chunk().expect("a rank has its rim");
                    add_products(simd, sums, inputs, &matrix);
                }
            }
        }
    }
    for sums in &mut *sums {
        sums.merge(&scaling.scales, |sum, scale| sum * scale);
        sums.merge(&scaling.biases, |sum, bias| sum + bias);
    }
    sums
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "loops of a fixed length are what stays in registers")]
fn add_products<S: Simd>(
    simd: S,
    totals: &mut [Channels; SQUARES_AT_ONCE],
    inputs: &[Channels; SQUARES_AT_ONCE],
    matrix: &[Channels; CHANNELS],
) {
    let lanes = S::f32s::LEN;
    for first in (0..CHANNELS).step_by(VECTORS_AT_ONCE * lanes) {
        let place = |vector: usize| first + vector * lanes..first + (vector + 1) * lanes;
        let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS_AT_ONCE]; SQUARES_AT_ONCE];
        for input in 0..CHANNELS {
            for square in 0..SQUARES_AT_ONCE {
                let value = S::f32s::splat(simd, inputs[square].0[input]);
                for vector in 0..VECTORS_AT_ONCE {
                    let weights = S::f32s::from_slice(simd, &matrix[input].0[place(vector)]);
                    sums[square][vector] = weights.mul_add(value, sums[square][vector]);
                }
            }
        }
        for square in 0..SQUARES_AT_ONCE {
            for vector in 0..VECTORS_AT_ONCE {
                let total = &mut totals[square].0[place(vector)];
                (S::f32s::from_slice(simd, total) + sums[square][vector]).store_slice(total);
            }
        }
    }
}
