//! The forward and backward pass over a block of positions, in the engine's own integers.
//!
//! The work is memory-bound, so gradients are not scattered over the weights. A block keeps each position's gradients
//! at the hidden layer, with an index of the perspectives that use each input. An input's gradient is gathered later,
//! 64 units at a time.

use arrayvec::ArrayVec;
use bulletformat::ChessBoard;
use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::SmallRng;
use shakmaty::{Bitboard, Color, Square};

use super::adam::{LANES, Lanes};
use crate::eval::cpu::Cpu;
use crate::eval::from_centipawns;
use crate::eval::hidden::{HIDDEN, HIDDEN_ONE, OUTPUTS, OutputWeights, Row};
use crate::eval::inputs::{INPUT_BUCKETS, INPUTS, View};
use crate::eval::network::{LARGEST_FACTOR, Network, ONE, Output};
use crate::eval::outputs::{OUTPUT_BUCKETS, output_bucket};

pub const BLOCK: usize = 2048;
pub const BLOCKS: usize = 64;
pub const BATCH: usize = BLOCKS * BLOCK;
/// Groups of [`LANES`] hidden units.
pub const SLICES: usize = HIDDEN / LANES;
/// The error is measured in winning chances, and this lead in score units is a logit of 1.
const SCORE_PER_LOGIT: f32 = 240.0;
/// Winning chances leave a large lead free to be any size, so a second error is measured on a scale this much wider.
const WIDE_SCALE: i32 = 6;
/// The wide-scale error's weight in the gradient, at a `result_weight` of 0. It shrinks as the result counts more.
const WIDE_WEIGHT: f32 = 0.3;
/// The integer that stands for [`Objective::least_gradient`].
const GRADIENT_ONE: f32 = 4096.0;
/// This many gradients can be added in sixteen bits with hardly a chance of saturating.
const NARROW_SUM: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Gradients([i16; LANES]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Aligned(pub Lanes);

/// An output layer has a group of [`LANES`] numbers for each output, side and slice, and a last one for its biases.
pub const LAYER_GROUPS: usize = OUTPUTS * 2 * SLICES + 1;

#[inline(always)]
pub fn layer_group(output: usize, side: usize, slice: usize) -> usize {
    (output * 2 + side) * SLICES + slice
}

/// A position as the network sees it.
struct Features {
    /// The active inputs for the side to move, then for the other.
    inputs: [ArrayVec<u16, 32>; 2],
    output_bucket: usize,
}

#[derive(Clone, Copy)]
pub struct Objective {
    /// The share of the game's result in the target.
    pub result_weight: f32,
    /// A smaller gradient is raised to this or dropped, at random and without bias. That halves the backward work.
    pub least_gradient: f32,
}

pub struct Block {
    /// The gradients at the hidden layer, by slice and then by perspective: each position that is kept has two. The odd
    /// length spreads the slices over the cache's sets.
    gradients: Vec<[Gradients; 2 * BLOCK + 1]>,
    perspectives: Vec<ArrayVec<u16, 32>>,
    /// The perspectives that use each input, and where each input's part of that list ends.
    users: Vec<u16>,
    ends: Vec<u32>,
    /// Gradients for only the few output layers that the block uses. `layer_places` maps a bucket to its place here.
    layer_gradients: Vec<[Aligned; LAYER_GROUPS]>,
    layer_places: [Option<u8>; OUTPUT_BUCKETS],
    pub error: f32,
    pub total_gradient: f32,
}

impl Block {
    pub fn new() -> Self {
        Self {
            gradients: bytemuck::zeroed_vec(SLICES),
            perspectives: Vec::new(),
            users: Vec::new(),
            ends: vec![0; INPUTS],
            layer_gradients: Vec::new(),
            layer_places: [None; OUTPUT_BUCKETS],
            error: 0.0,
            total_gradient: 0.0,
        }
    }

    #[inline(always)]
    pub fn learn(
        &mut self,
        cpu: impl Cpu,
        network: &Network,
        records: &[ChessBoard],
        goal: Objective,
        mut rng: SmallRng,
    ) {
        self.error = 0.0;
        self.total_gradient = 0.0;
        self.layer_places = [None; OUTPUT_BUCKETS];
        self.layer_gradients.clear();
        self.perspectives.clear();
        let mut sums = [Row::zeroed(); 2];
        for record in records {
            let features = features(record);
            let output = predict(cpu, network, &features, &mut sums);
            let predicted = winning_chances(output.score());
            let miss = predicted - target(record, goal.result_weight);
            let wide_weight = WIDE_WEIGHT * (1.0 - goal.result_weight);
            let gradient = miss * predicted * (1.0 - predicted) + wide_weight * wide_gradient(output.score(), record);
            self.error += miss * miss;
            self.total_gradient += gradient.abs();
            let size = gradient.abs() / goal.least_gradient;
            if size > rng.random() {
                let gradients = gradients_at_outputs(output, (size.max(1.0) * GRADIENT_ONE).copysign(gradient));
                let weights = &network.output_weights[features.output_bucket];
                let place = self.place_of_layer(features.output_bucket);
                for (total, gradient) in self.layer_gradients[place][LAYER_GROUPS - 1].0.iter_mut().zip(gradients) {
                    *total += f32::from(gradient);
                }
                for (side, inputs) in features.inputs.into_iter().enumerate() {
                    self.go_back(cpu, gradients, &sums[side], weights, (place, side));
                    self.perspectives.push(inputs);
                }
            }
        }
        self.index_users();
    }

    #[inline(always)]
    fn place_of_layer(&mut self, bucket: usize) -> usize {
        usize::from(*self.layer_places[bucket].get_or_insert_with(|| {
            self.layer_gradients.push([Aligned::zeroed(); LAYER_GROUPS]);
            self.layer_gradients.len() as u8 - 1
        }))
    }

    /// `None` if no position of the block used that output layer.
    pub fn layer_gradients(&self, bucket: usize) -> Option<&[Aligned; LAYER_GROUPS]> {
        Some(&self.layer_gradients[usize::from(self.layer_places[bucket]?)])
    }

    #[inline(always)]
    fn go_back(
        &mut self,
        cpu: impl Cpu,
        at_outputs: [i16; OUTPUTS],
        sums: &Row,
        weights: &OutputWeights,
        (place, side): (usize, usize),
    ) {
        for (slice, sums) in sums.0.as_chunks::<LANES>().0.iter().enumerate() {
            let mut gradients = [0; LANES];
            let mut squares = [0.0; LANES];
            let mut unsaturated = [0; LANES];
            for lane in 0..LANES {
                let clipped = sums[lane].clamp(0, HIDDEN_ONE);
                squares[lane] = f32::from(clipped * clipped);
                unsaturated[lane] = if clipped < HIDDEN_ONE { clipped } else { 0 };
            }
            for (output, gradient) in at_outputs.into_iter().enumerate() {
                let weights = &weights[output][side].0.as_chunks::<LANES>().0[slice];
                for lane in 0..LANES {
                    let high = (i32::from(unsaturated[lane].wrapping_mul(weights[lane])) * i32::from(gradient)) >> 16;
                    // Halving with a carry rounds to the nearest; the shift alone would bias every gradient downwards.
                    gradients[lane] += (high as i16 + 1) >> 1;
                }
                let totals = &mut self.layer_gradients[place][layer_group(output, side, slice)].0;
                for lane in 0..LANES {
                    totals[lane] += squares[lane] * f32::from(gradient);
                }
            }
            self.gradients[slice][self.perspectives.len()] = Gradients(gradients);
            cpu.prefetch(&self.gradients[slice][(self.perspectives.len() + 2) % (2 * BLOCK)].0[0]);
            cpu.prefetch(&self.gradients[slice][(self.perspectives.len() + 2) % (2 * BLOCK)].0[LANES / 2]);
        }
    }

    /// A counting sort of the perspectives by input.
    fn index_users(&mut self) {
        self.ends.fill(0);
        self.perspectives.iter().flatten().for_each(|&input| self.ends[usize::from(input)] += 1);
        let total = self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.users.resize(total as usize, 0);
        for (user, inputs) in self.perspectives.iter().enumerate() {
            for &input in inputs {
                let end = &mut self.ends[usize::from(input)];
                self.users[*end as usize] = user as u16;
                *end += 1;
            }
        }
    }

    /// Adds this block's part to the gradient of one slice of the input weights.
    #[inline(always)]
    pub fn gather(&self, cpu: impl Cpu, slice: usize, totals: &mut [Aligned]) {
        let gradients = &self.gradients[slice];
        for row in &gradients[..self.perspectives.len()] {
            cpu.prefetch(&row.0[0]);
            cpu.prefetch(&row.0[LANES / 2]);
        }
        let mut start = 0;
        for (total, &end) in totals.iter_mut().zip(&self.ends) {
            for users in self.users[std::mem::replace(&mut start, end as usize)..end as usize].chunks(NARROW_SUM) {
                let mut sums = [0i16; LANES];
                for &user in users {
                    let row = &gradients[usize::from(user) % (2 * BLOCK)].0;
                    for lane in 0..LANES {
                        sums[lane] = sums[lane].saturating_add(row[lane]);
                    }
                }
                for lane in 0..LANES {
                    total.0[lane] += f32::from(sums[lane]);
                }
            }
        }
    }
}

#[inline(always)]
fn wide_gradient(score: i32, record: &ChessBoard) -> f32 {
    let predicted = winning_chances(score / WIDE_SCALE);
    (predicted - winning_chances(from_centipawns(record.score.into()) / WIDE_SCALE)) * predicted * (1.0 - predicted)
}

/// The gradients at the lead and at its factor, from the gradient at the score.
#[inline(always)]
fn gradients_at_outputs(output: Output, gradient: f32) -> [i16; OUTPUTS] {
    let factored = output.factored_lead();
    let at_lead = gradient * if factored == output.lead { output.factor } else { ONE } as f32;
    let at_factor = gradient * factored as f32;
    // A clamped factor still follows a gradient back into its range, or a win once scored as a draw would stay a draw.
    let is_held = output.factor == if at_factor > 0.0 { 0 } else { LARGEST_FACTOR };
    [at_lead, if is_held { 0.0 } else { at_factor }].map(|gradient| (gradient / ONE as f32) as i16)
}

/// The squared error on one position.
#[inline(always)]
pub fn error(cpu: impl Cpu, network: &Network, record: &ChessBoard, result_weight: f32) -> f32 {
    let output = predict(cpu, network, &features(record), &mut [Row::zeroed(); 2]);
    (winning_chances(output.score()) - target(record, result_weight)).powi(2)
}

/// A sort key that groups positions which use the same weights, so that those stay in the cache.
pub fn cache_order(record: &ChessBoard) -> u16 {
    let [ours, theirs] = views(record).map(|view| view.index() as u16 / 4);
    (ours * INPUT_BUCKETS as u16 + theirs) << 6 | record.occ.count_ones() as u16
}

#[inline(always)]
fn predict(cpu: impl Cpu, network: &Network, features: &Features, sums: &mut [Row; 2]) -> Output {
    for (sums, inputs) in sums.iter_mut().zip(&features.inputs) {
        network.accumulate(sums, &network.hidden_biases, inputs, &[]);
    }
    network.output(cpu, sums.each_ref(), features.output_bucket)
}

/// A record has the side to move as White, and the other king's square as that side sees it.
#[inline(always)]
fn views(record: &ChessBoard) -> [View; 2] {
    let square = |index: u8| Square::new(u32::from(index % 64));
    let count = record.occ.count_ones() as usize;
    [View::new(Color::White, square(record.ksq), count), View::new(Color::Black, square(record.opp_ksq ^ 56), count)]
}

#[inline(always)]
fn features(record: &ChessBoard) -> Features {
    let views = views(record);
    let mut pieces = u128::from_le_bytes(record.pcs);
    let mut occupied = record.occ;
    let mut inputs = [[0; 32]; 2];
    let mut roles = [Bitboard::EMPTY; 8];
    let mut theirs = Bitboard::EMPTY;
    let count = (occupied.count_ones() as usize).min(32);
    for index in 0..count {
        let piece = pieces as usize & 15;
        let square = Square::new(occupied.trailing_zeros() % 64);
        (inputs[0][index], inputs[1][index]) = (views[0].input(piece, square), views[1].input(piece, square));
        roles[piece & 7].add(square);
        theirs |= Bitboard((piece as u64 >> 3) << square as u32);
        pieces >>= 4;
        occupied &= occupied - 1;
    }
    let mut lists = [ArrayVec::from(inputs[0]), ArrayVec::from(inputs[1])];
    lists.iter_mut().for_each(|list| list.truncate(count));
    let sides = [Bitboard(record.occ) ^ theirs, theirs];
    Features { inputs: lists, output_bucket: output_bucket(|role| roles[role as usize - 1], sides) }
}

#[inline(always)]
fn target(record: &ChessBoard, result_weight: f32) -> f32 {
    let by_score = winning_chances(from_centipawns(record.score.into()));
    by_score + result_weight * (f32::from(record.result) / 2.0 - by_score)
}

#[inline(always)]
pub fn winning_chances(score: i32) -> f32 {
    1.0 / (1.0 + (score as f32 / -SCORE_PER_LOGIT).exp())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;
    use crate::eval::Evaluator;
    use crate::eval::cpu::Portable;
    use crate::tools::train::dataset::record;

    #[test]
    fn the_trainer_sees_a_record_as_the_engine_sees_its_position() {
        for fen in [
            "r4r2/pp3pk1/2n3p1/3q4/3P4/2Q2N2/PP3PPP/1KR4R w",
            "r4r2/pp3pk1/2n3p1/3q4/3P4/2Q2N2/PP3PPP/1KR4R b",
            "r7/pp3pk1/6p1/8/3P4/5N2/PP6/1KR5 b",
            "r7/5pk1/8/8/3P4/8/1P6/1KR5 w",
        ] {
            let game = game_from(fen, "");
            let features = features(&record(game.board(), 0).unwrap());
            let predicted = predict(Portable, Network::embedded(), &features, &mut [Row::zeroed(); 2]);
            let mut evaluator = Evaluator::new(0);
            evaluator.reset(game.board());
            assert_eq!(predicted.score(), evaluator.evaluate_unscaled(Portable, game.board()));
        }
    }

    #[test]
    fn a_factor_of_nothing_can_rise_again_but_fall_no_further() {
        assert_eq!(gradients_at_outputs(Output { lead: 2 * ONE, factor: ONE / 2 }, 100.0), [50, 200]);
        assert_eq!(gradients_at_outputs(Output { lead: 2 * ONE, factor: 0 }, -100.0), [0, -200]);
        assert_eq!(gradients_at_outputs(Output { lead: 2 * ONE, factor: 0 }, 100.0), [0, 0]);
    }
}
