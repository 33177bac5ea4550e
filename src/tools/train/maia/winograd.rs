//! A 3 × 3 convolution of 64 channels by Winograd's method, which takes a quarter of the multiplications.
//!
//! Each quarter of the board, with its rim, is a tile of 6 × 6 squares. Once tiles and filters are transformed, the
//! convolution is one product of matrices at each of the 36 points.

use bytemuck::{Pod, Zeroable, zeroed_box};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::file::Filters;

pub const CHANNELS: usize = 64;
pub const VECTORS: usize = CHANNELS / 16;
const POINTS: usize = 36;
/// The tiles that are multiplied at once. Their sums fill 24 of AVX-512's 32 registers.
const TILES_AT_ONCE: usize = 6;
/// The positions that pass through a layer together, so that its weights are fetched once for all.
pub const BATCH: usize = 9;
const FILTER_TRANSFORM: [[f32; 3]; 6] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Channels(pub [f32; CHANNELS]);

/// One position's channels by rank and file, inside a rim that stays zero.
pub type Planes = [[Channels; 10]; 10];
/// One position's four tiles, transformed.
pub type Tiles = [[Channels; POINTS]; 4];

pub struct Convolution {
    /// By point, then by input.
    weights: Box<[[Channels; CHANNELS]; POINTS]>,
    biases: Channels,
}

impl Channels {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, vector: usize) -> f32x16<S> {
        f32x16::simd_from(simd, self.0.as_chunks::<16>().0[vector])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: usize, value: f32x16<S>) {
        self.0.as_chunks_mut::<16>().0[vector] = value.into();
    }
}

impl Convolution {
    pub fn new(filters: &Filters) -> Self {
        let mut weights = zeroed_box::<[[Channels; CHANNELS]; POINTS]>();
        for (point, weights) in weights.iter_mut().enumerate() {
            let factor = |tap: usize| FILTER_TRANSFORM[point / 6][tap / 3] * FILTER_TRANSFORM[point % 6][tap % 3];
            for (input, weights) in weights.iter_mut().enumerate() {
                for (weight, taps) in weights.0.iter_mut().zip(&filters.taps) {
                    *weight = (0..9).map(|tap| factor(tap) * taps[input][tap]).sum();
                }
            }
        }
        Self { weights, biases: Channels(std::array::from_fn(|output| filters.biases[output])) }
    }

    /// Turns the tiles of the inputs into those of the outputs.
    #[inline(always)]
    pub fn multiply<S: Simd>(&self, simd: S, batch: &mut [Tiles; BATCH]) {
        const { assert!((4 * BATCH).is_multiple_of(TILES_AT_ONCE)) };
        for (point, weights) in self.weights.iter().enumerate() {
            for tiles in batch.as_flattened_mut().as_chunks_mut::<TILES_AT_ONCE>().0 {
                let mut sums = [[f32x16::splat(simd, 0.0); VECTORS]; TILES_AT_ONCE];
                for input in 0..CHANNELS {
                    for tile in 0..TILES_AT_ONCE {
                        let value = f32x16::splat(simd, tiles[tile][point].0[input]);
                        for vector in 0..VECTORS {
                            sums[tile][vector] = weights[input].load(simd, vector).mul_add(value, sums[tile][vector]);
                        }
                    }
                }
                for tile in 0..TILES_AT_ONCE {
                    for vector in 0..VECTORS {
                        tiles[tile][point].store(vector, sums[tile][vector]);
                    }
                }
            }
        }
    }

    /// Turns multiplied tiles back into planes, adds the biases, and raises each value to `floor`.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, tiles: &Tiles, floor: f32, planes: &mut Planes) {
        let floor = f32x16::splat(simd, floor);
        for (index, tile) in tiles.iter().enumerate() {
            for vector in 0..VECTORS {
                let mut rows = [[floor; 4]; 6];
                for row in 0..6 {
                    let mut line = [floor; 6];
                    for column in 0..6 {
                        line[column] = tile[6 * row + column].load(simd, vector);
                    }
                    rows[row] = output_transform(line);
                }
                let bias = self.biases.load(simd, vector);
                for column in 0..4 {
                    let values = output_transform(column_of(&rows, column));
                    for row in 0..4 {
                        let square = &mut planes[1 + index / 2 * 4 + row][1 + index % 2 * 4 + column];
                        square.store(vector, (values[row] + bias).max(floor));
                    }
                }
            }
        }
    }
}

/// Cuts planes into transformed tiles.
#[inline(always)]
pub fn scatter<S: Simd>(simd: S, planes: &Planes, tiles: &mut Tiles) {
    let zero = f32x16::splat(simd, 0.0);
    for (index, tile) in tiles.iter_mut().enumerate() {
        for vector in 0..VECTORS {
            let mut rows = [[zero; 6]; 6];
            for row in 0..6 {
                for column in 0..6 {
                    rows[row][column] = planes[index / 2 * 4 + row][index % 2 * 4 + column].load(simd, vector);
                }
                rows[row] = input_transform(rows[row]);
            }
            for column in 0..6 {
                let values = input_transform(column_of(&rows, column));
                for row in 0..6 {
                    tile[6 * row + column].store(vector, values[row]);
                }
            }
        }
    }
}

#[inline(always)]
fn column_of<T: Copy, const N: usize>([a, b, c, d, e, f]: &[[T; N]; 6], column: usize) -> [T; 6] {
    [a[column], b[column], c[column], d[column], e[column], f[column]]
}

#[inline(always)]
fn input_transform<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; 6]) -> [f32x16<S>; 6] {
    let even_at_one = c.mul_add(-4.0, e);
    let odd_at_one = b.mul_add(-4.0, d);
    let even_at_two = e - c;
    let odd_at_two = (d - b) * 2.0;
    [
        a.mul_add(4.0, even_at_one - c),
        even_at_one + odd_at_one,
        even_at_one - odd_at_one,
        even_at_two + odd_at_two,
        even_at_two - odd_at_two,
        d.mul_add(-4.0, f - odd_at_one),
    ]
}

#[inline(always)]
fn output_transform<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; 6]) -> [f32x16<S>; 4] {
    let even_at_one = b + c;
    let odd_at_one = b - c;
    let even_at_two = d + e;
    let odd_at_two = d - e;
    [
        a + even_at_one + even_at_two,
        odd_at_two.mul_add(2.0, odd_at_one),
        even_at_two.mul_add(4.0, even_at_one),
        odd_at_two.mul_add(8.0, odd_at_one + f),
    ]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_the_plain_sum_over_inputs_and_taps() {
        let mut rng = SmallRng::seed_from_u64(1);
        let mut random = || rng.random_range(-1.0..1.0f32);
        let taps = (0..CHANNELS).map(|_| (0..CHANNELS).map(|_| [(); 9].map(|()| random())).collect()).collect();
        let filters = Filters { taps, biases: (0..CHANNELS).map(|_| random()).collect() };
        let mut inputs = zeroed_box::<Planes>();
        (0..64).for_each(|square| inputs[1 + square / 8][1 + square % 8].0.fill_with(&mut random));

        let convolution = Convolution::new(&filters);
        let mut batch = zeroed_box::<[Tiles; BATCH]>();
        let mut outputs = zeroed_box::<Planes>();
        dispatch!(Level::new(), simd => {
            scatter(simd, &inputs, &mut batch[BATCH - 1]);
            convolution.multiply(simd, &mut batch);
            convolution.gather(simd, &batch[BATCH - 1], f32::MIN, &mut outputs);
        });
        for (rank, file) in (0..64).map(|square| (square / 8, square % 8)) {
            for (output, taps) in filters.taps.iter().enumerate() {
                let term =
                    |input: usize, tap: usize| taps[input][tap] * inputs[rank + tap / 3][file + tap % 3].0[input];
                let sum: f32 = (0..9 * CHANNELS).map(|index| term(index / 9, index % 9)).sum();
                assert!((sum + filters.biases[output] - outputs[1 + rank][1 + file].0[output]).abs() < 0.002);
            }
        }
    }
}
