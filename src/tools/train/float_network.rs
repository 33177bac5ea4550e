//! The evaluation network in floating point: its forward and backward passes, and quantisation.

use arrayvec::ArrayVec;
use bulletformat::ChessBoard;
use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use shakmaty::{Color, Square};

use crate::eval::cpu::Portable;
use crate::eval::network::{BUCKETS, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, Row, SCALE, View, bucket};
use crate::eval::to_centipawns;

/// Thirty-three weights of this size still fit a sixteen-bit sum.
pub const WEIGHT_BOUND: f32 = 3.0;
const OUTPUT_BOUND: f32 = 127.0 / OUTPUT_ONE as f32;
/// Hidden units are summed this many at a time, so that the sums stay in registers.
const BLOCK: usize = 128;
const LANES: usize = 16;

type FloatRow = [f32; HIDDEN];
/// The active inputs for the side to move, then for the other.
type Inputs = [ArrayVec<u16, 32>; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct FloatNetwork {
    input_weights: [FloatRow; INPUTS],
    hidden_biases: FloatRow,
    output_weights: [[FloatRow; 2]; BUCKETS],
    output_biases: [f32; 16],
}

impl FloatNetwork {
    pub fn randomise(&mut self, rng: &mut ChaCha8Rng) {
        self.input_weights.as_flattened_mut().fill_with(|| rng.random_range(-0.08..0.08));
        self.hidden_biases.fill(0.1);
        let shared = [(); 2].map(|()| std::array::from_fn(|_| rng.random_range(-0.05..0.05)));
        self.output_weights.fill(shared);
    }

    pub fn bound_output_weights(&mut self) {
        for weight in self.output_weights.as_flattened_mut().as_flattened_mut() {
            *weight = weight.clamp(-OUTPUT_BOUND, OUTPUT_BOUND);
        }
    }

    /// Adds the slope of one position's squared error to `gradient`, and returns that error.
    #[inline(always)]
    pub fn learn(&self, record: &ChessBoard, result_weight: f32, gradient: &mut Self) -> f32 {
        let (inputs, bucket) = (inputs(record), bucket(record.occ.count_ones() as usize));
        let mut hidden = [[0.0; HIDDEN]; 2];
        let predicted = sigmoid(self.forward(&inputs, bucket, &mut hidden));
        let miss = predicted - target(record, result_weight);
        let slope = miss * predicted * (1.0 - predicted);
        gradient.output_biases[bucket] += slope;
        for side in 0..2 {
            let (weights, weight_slopes) =
                (&self.output_weights[bucket][side], &mut gradient.output_weights[bucket][side]);
            let mut slopes = [0.0; HIDDEN];
            for unit in 0..HIDDEN {
                let clipped = hidden[side][unit];
                weight_slopes[unit] += slope * clipped * clipped;
                slopes[unit] = if clipped < 1.0 { 2.0 * slope * weights[unit] * clipped } else { 0.0 };
            }
            add(&mut gradient.hidden_biases, &slopes);
            for (block, &slopes) in slopes.as_chunks::<BLOCK>().0.iter().enumerate() {
                for &input in &inputs[side] {
                    add(&mut gradient.input_weights[usize::from(input)].as_chunks_mut().0[block], &slopes);
                }
            }
        }
        miss * miss
    }

    pub fn output(&self, record: &ChessBoard) -> f32 {
        self.forward(&inputs(record), bucket(record.occ.count_ones() as usize), &mut [[0.0; HIDDEN]; 2])
    }

    pub fn error(&self, record: &ChessBoard, result_weight: f32) -> f32 {
        (sigmoid(self.output(record)) - target(record, result_weight)).powi(2)
    }

    /// Leaves the clipped hidden layer in `hidden`.
    #[inline(always)]
    fn forward(&self, inputs: &Inputs, bucket: usize, hidden: &mut [FloatRow; 2]) -> f32 {
        let mut lanes = [0.0; LANES];
        for side in 0..2 {
            for (block, units) in hidden[side].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let mut sums: [f32; BLOCK] = self.hidden_biases.as_chunks().0[block];
                for &input in &inputs[side] {
                    add(&mut sums, &self.input_weights[usize::from(input)].as_chunks().0[block]);
                }
                for (unit, sum) in units.iter_mut().zip(sums) {
                    *unit = sum.clamp(0.0, 1.0);
                }
            }
            let weights = self.output_weights[bucket][side].as_chunks::<LANES>().0;
            for (units, weights) in hidden[side].as_chunks::<LANES>().0.iter().zip(weights) {
                for lane in 0..LANES {
                    lanes[lane] += units[lane] * units[lane] * weights[lane];
                }
            }
        }
        lanes.iter().sum::<f32>() + self.output_biases[bucket]
    }

    pub fn quantise(&self) -> Box<Network> {
        let round = |row: &FloatRow, one: f32| Row(row.map(|weight| (weight * one).round() as i16));
        let (hidden_one, output_one) = (f32::from(HIDDEN_ONE), OUTPUT_ONE as f32);
        let mut network = bytemuck::zeroed_box::<Network>();
        for (row, weights) in network.input_weights.iter_mut().zip(&self.input_weights) {
            *row = round(weights, hidden_one);
        }
        network.hidden_biases = round(&self.hidden_biases, hidden_one);
        network.output_weights = self.output_weights.map(|rows| rows.map(|row| round(&row, output_one)));
        network.output_biases =
            std::array::from_fn(|index| (self.output_biases[index] * hidden_one * output_one) as i32);
        network
    }

    /// How far the engine's integer arithmetic is from this network on one position, in centipawns.
    pub fn quantisation_error(&self, network: &Network, record: &ChessBoard) -> f32 {
        let [ours, theirs] = inputs(record).map(|inputs| {
            let rows = inputs.iter().map(|&input| &network.input_weights[usize::from(input)]);
            rows.fold(network.hidden_biases, |sums, row| {
                Row(std::array::from_fn(|unit| sums.0[unit].wrapping_add(row.0[unit])))
            })
        });
        let score = network.output(Portable, &ours, &theirs, record.occ.count_ones() as usize);
        (score as f32 / SCALE as f32 - self.output(record)).abs() * centipawns_per_output()
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

#[inline(always)]
fn inputs(record: &ChessBoard) -> Inputs {
    // A record has the side to move as White. Only the file of each king matters, so their ranks need no turning.
    let views = [(Color::White, record.ksq), (Color::Black, record.opp_ksq)]
        .map(|(color, king)| View::new(color, Square::new(king.into())));
    let mut inputs = Inputs::default();
    for (piece, square) in *record {
        for (list, view) in inputs.iter_mut().zip(views) {
            list.push(view.input(piece.into(), Square::new(square.into())) as u16);
        }
    }
    inputs
}

fn centipawns_per_output() -> f32 {
    to_centipawns(SCALE) as f32
}

#[inline(always)]
fn target(record: &ChessBoard, result_weight: f32) -> f32 {
    let by_score = sigmoid(f32::from(record.score) / centipawns_per_output());
    by_score + result_weight * (f32::from(record.result) / 2.0 - by_score)
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
