//! Opens the evaluation network's files of earlier versions. Both had one output, and one output layer for each stage.
//! Version 1 had 384 hidden units and one input bucket, and version 2 had today's units and the middlegame's buckets
//! for every phase.

use bytemuck::{pod_collect_to_vec, pod_read_unaligned};

use super::adam::LANES;
use super::checkpoint::Checkpoint;
use super::gradient::BATCH;
use super::student::{OWN_KING_INPUTS, Unit};
use crate::eval::inputs::{BUCKET_MAP, INPUT_BUCKETS, PIECE_INPUTS};
use crate::eval::outputs::{BALANCES, STAGES};

/// The size of a checkpoint's block of counts, and of the block of output biases.
const BLOCK_BYTES: usize = 64;
const VERSION_1: Shape = Shape { buckets: 1, units: 384, hidden_one: 255.0, output_one: 128.0 };
const VERSION_2: Shape = Shape { buckets: 8, units: 768, hidden_one: 127.0, output_one: 256.0 };
const VERSION_2_MAGIC: &[u8] = b"ladya fit 2\n";
const VERSION_2_BATCH: u64 = 32_768;

/// Reads a checkpoint or a weights file of version 1 or 2.
pub fn migrate(bytes: &[u8]) -> Option<Box<Checkpoint>> {
    VERSION_1
        .weights_file(bytes, |input_weight: i16| input_weight.into())
        .or_else(|| VERSION_2.weights_file(bytes, |input_weight: i8| input_weight.into()))
        .or_else(|| checkpoint_1(bytes))
        .or_else(|| checkpoint_2(bytes))
}

/// Whether a migrated run was cut short, and must be trusted to have had this run's data and settings. Version 1 kept
/// no hash of them, and version 2's hash covered any `--start-from` file in its old format.
pub fn is_resumed_on_trust(migrated: &Checkpoint, epochs: u64, has_start: bool) -> bool {
    (migrated.inputs == 0 || has_start) && migrated.epochs_done < epochs
}

/// The layout: the rows and output biases in `f32`, the optimiser's two moments likewise, and the epochs done.
fn checkpoint_1(bytes: &[u8]) -> Option<Box<Checkpoint>> {
    let weights = VERSION_1.rows() * VERSION_1.units;
    let network_bytes = weights * size_of::<f32>() + BLOCK_BYTES;
    let counts = bytes.get(3 * network_bytes..).filter(|counts| counts.len() == BLOCK_BYTES)?;
    let numbers: Vec<f32> = pod_collect_to_vec(&bytes[..network_bytes]);
    let mut checkpoint = VERSION_1.widened(|row, unit| numbers[row * VERSION_1.units + unit], &numbers[weights..]);
    checkpoint.epochs_done = pod_read_unaligned(&counts[..8]);
    Some(checkpoint)
}

/// The layout: the counts, then groups of 64 weights with their two moments. Each slice of 64 units has, input by
/// input, a group that all buckets share and one for each bucket, and then its biases. The outputs' groups come last.
fn checkpoint_2(bytes: &[u8]) -> Option<Box<Checkpoint>> {
    let (counts, groups) = bytes.split_at_checked(BLOCK_BYTES).filter(|_| bytes.starts_with(VERSION_2_MAGIC))?;
    let slices = VERSION_2.units / LANES;
    let per_input = 1 + VERSION_2.buckets;
    let per_slice = PIECE_INPUTS * per_input + 1;
    let last_group = slices * (per_slice + 2 * STAGES);
    if groups.len() != (last_group + 1) * size_of::<[[f32; LANES]; 3]>() {
        return None;
    }
    let groups: Vec<[[f32; LANES]; 3]> = pod_collect_to_vec(groups);
    let weight = |row: usize, unit: usize| {
        let slice = unit / LANES;
        let weight_in = |group: usize| groups[group][0][unit % LANES];
        let shared = slice * per_slice + row % PIECE_INPUTS * per_input;
        match row.checked_sub(VERSION_2.inputs()) {
            None => weight_in(shared) + weight_in(shared + 1 + row / PIECE_INPUTS),
            Some(0) => weight_in((slice + 1) * per_slice - 1),
            Some(later) => weight_in(slices * (per_slice + later - 1) + slice),
        }
    };
    let mut checkpoint = VERSION_2.widened(weight, &groups[last_group][0]);
    let [inputs, epochs, batches]: [u64; 3] = pod_read_unaligned(&counts[16..40]);
    checkpoint.inputs = inputs;
    checkpoint.epochs_done = epochs;
    checkpoint.batches_done = batches.saturating_mul(VERSION_2_BATCH) / BATCH as u64;
    Some(checkpoint)
}

/// A network's rows are the inputs' weights, the hidden biases, and two for each stage.
struct Shape {
    buckets: usize,
    units: usize,
    /// The integers that stood for 1 in a weights file.
    hidden_one: f32,
    output_one: f32,
}

impl Shape {
    fn inputs(&self) -> usize {
        self.buckets * PIECE_INPUTS
    }

    fn rows(&self) -> usize {
        self.inputs() + 1 + 2 * STAGES
    }

    /// The layout: the inputs' rows in `T`, the others in `i16`, and the output biases in `i32`. Its length identifies
    /// it.
    fn weights_file<T: bytemuck::Pod>(&self, bytes: &[u8], widen: impl Fn(T) -> f32) -> Option<Box<Checkpoint>> {
        let (inputs, rest) = bytes.split_at_checked(self.inputs() * self.units * size_of::<T>())?;
        let (others, biases) = rest.split_at_checked((self.rows() - self.inputs()) * self.units * size_of::<i16>())?;
        if biases.len() != BLOCK_BYTES {
            return None;
        }
        let others = pod_collect_to_vec::<_, i16>(others).into_iter().map(f32::from);
        let rows: Vec<f32> = pod_collect_to_vec(inputs).into_iter().map(widen).chain(others).collect();
        let biases = pod_collect_to_vec::<_, i32>(biases).into_iter();
        let biases: Vec<f32> = biases.map(|bias| bias as f32 / (self.hidden_one * self.output_one)).collect();
        let one = |row| if row <= self.inputs() { self.hidden_one } else { self.output_one };
        Some(self.widened(|row, unit| rows[row * self.units + unit] / one(row), &biases))
    }

    /// Converts to the present shape. A bucket gets the mean of the weights that its king's squares had, so the
    /// middlegame's stay as they were. Added units start with output weights of 0, and the lead's factor at 1.
    fn widened(&self, weight: impl Fn(usize, usize) -> f32, output_biases: &[f32]) -> Box<Checkpoint> {
        let old_bucket = |square: usize| usize::from(BUCKET_MAP[0][square / 8][square % 4]).min(self.buckets - 1);
        let mut sources: [Vec<usize>; INPUT_BUCKETS] = Default::default();
        for map in BUCKET_MAP {
            for square in (0..64).filter(|square| square % 8 < 4) {
                sources[usize::from(map[square / 8][square % 4])].push(old_bucket(square));
            }
        }
        let mut checkpoint = Checkpoint::blank();
        checkpoint.student.randomise(0.0);
        for unit in 0..self.units {
            let input = |bucket: usize, input: usize| {
                let weight_in = |&bucket: &usize| weight(bucket * PIECE_INPUTS + input, unit);
                if OWN_KING_INPUTS.contains(&input) {
                    weight_in(&old_bucket(input % 64))
                } else {
                    sources[bucket].iter().map(weight_in).sum::<f32>() / sources[bucket].len() as f32
                }
            };
            let output = |bucket: usize, output: usize, side: usize| {
                if output == 0 { weight(self.inputs() + 1 + 2 * (bucket / BALANCES) + side, unit) } else { 0.0 }
            };
            checkpoint.student.set_unit(unit, Unit { input, bias: weight(self.inputs(), unit), output });
        }
        checkpoint
            .student
            .set_output_biases(|bucket, output| if output == 0 { output_biases[bucket / BALANCES] } else { 0.0 });
        checkpoint
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::{Zeroable, cast_slice};

    use super::*;
    use crate::eval::cpu::Portable;
    use crate::eval::hidden::Row;
    use crate::eval::network::SCALE;

    /// In each file the last unit has the weight 0.3 from input 70, the bias 0.2, and 0.75 and 0.25 to the first stage's
    /// output, whose bias is 0.5. In version 2 that input's weight is 0.8 in bucket 6, the third rank's.
    const USUAL_SCORE: i32 = SCALE * 3 / 4;
    const THIRD_RANK_SCORE: i32 = SCALE * 3 / 2;

    fn rows_1(hidden_one: f32, output_one: f32) -> Vec<f32> {
        let mut rows = vec![0.0; 785 * 384];
        for (row, weight) in
            [(70, 0.3 * hidden_one), (768, 0.2 * hidden_one), (769, 0.75 * output_one), (770, 0.25 * output_one)]
        {
            rows[row * 384 + 383] = weight;
        }
        rows
    }

    fn assert_scores(mut checkpoint: Box<Checkpoint>, by_bucket: &[(usize, i32)]) {
        let network = checkpoint.student.rounded();
        let mut sums = Row::zeroed();
        for &(bucket, expected) in by_bucket {
            network.accumulate(&mut sums, &network.hidden_biases, &[(bucket * PIECE_INPUTS + 70) as u16], &[]);
            let score = network.output(Portable, [&sums, &sums], BALANCES - 1).score();
            assert!(score.abs_diff(expected) <= 4, "bucket {bucket}: {score}");
        }
    }

    fn assert_scores_of_version_1(checkpoint: Box<Checkpoint>) {
        assert_scores(checkpoint, &[0, 5, 14].map(|bucket| (bucket, USUAL_SCORE)));
    }

    fn assert_scores_of_version_2(checkpoint: Box<Checkpoint>) {
        // Bucket 10 is the ending's third rank, and 13 has that and the fourth.
        let of_both_ranks = SCALE * 17 / 16;
        let scores =
            [(0, USUAL_SCORE), (6, THIRD_RANK_SCORE), (7, USUAL_SCORE), (10, THIRD_RANK_SCORE), (13, of_both_ranks)];
        assert_scores(checkpoint, &scores);
    }

    #[test]
    fn a_checkpoint_of_version_1_keeps_its_output_and_its_epochs() {
        let network = [&rows_1(1.0, 1.0)[..], &[0.5], &[0.0; 15]].concat();
        let checkpoint = migrate(&[cast_slice(&network.repeat(3)), &[6u8][..], &[0; 63]].concat()).unwrap();
        assert!(is_resumed_on_trust(&checkpoint, 7, false) && !is_resumed_on_trust(&checkpoint, 6, false));
        assert_scores_of_version_1(checkpoint);
    }

    #[test]
    fn a_weights_file_of_version_1_keeps_its_output() {
        let rows: Vec<i16> = rows_1(255.0, 128.0).into_iter().map(|weight| weight.round() as i16).collect();
        let file = [cast_slice(&rows), &(255 * 64i32).to_le_bytes()[..], &[0; 60]].concat();
        assert_eq!(file.len(), 602_944);
        assert_scores_of_version_1(migrate(&file).unwrap());
        assert!(migrate(&file[1..]).is_none());
    }

    #[test]
    fn a_checkpoint_of_version_2_keeps_its_output_and_its_place() {
        let mut groups = vec![[[0f32; 64]; 3]; 12 * 6913 + 8 * 2 * 12 + 1];
        let last_slice = 11 * 6913;
        let outputs = 12 * 6913;
        let shared = last_slice + 70 * 9;
        let biases = last_slice + 6912;
        for (group, weight) in
            [(shared, 0.3), (shared + 7, 0.5), (biases, 0.2), (outputs + 11, 0.75), (outputs + 23, 0.25)]
        {
            groups[group][0][63] = weight;
        }
        groups[outputs + 192][0][0] = 0.5;
        let counts = [99u64, 2, 12, 0, 0, 0];
        let file = [b"ladya fit 2\n\0\0\0\0", cast_slice::<_, u8>(&counts), cast_slice(&groups)].concat();
        assert!(migrate(&file[..file.len() - 1]).is_none());
        let checkpoint = migrate(&file).unwrap();
        assert_eq!(checkpoint.inputs, 99);
        let trusted = |epochs, has_start| is_resumed_on_trust(&checkpoint, epochs, has_start);
        assert!(trusted(3, true) && !trusted(3, false) && !trusted(2, true));
        assert_eq!(checkpoint.batches_done as usize * BATCH, 12 * 32_768);
        assert_scores_of_version_2(checkpoint);
    }

    #[test]
    fn a_weights_file_of_version_2_keeps_its_output() {
        let mut inputs = vec![[0u8; 768]; 8 * 768];
        for bucket in 0..8 {
            inputs[bucket * 768 + 70][767] = if bucket == 6 { 102 } else { 38 };
        }
        let mut others = [[0i16; 768]; 17];
        for (row, weight) in others.iter_mut().zip([25, 192, 64]) {
            row[767] = weight;
        }
        let file = [inputs.as_flattened(), cast_slice(&others), &(127 * 128i32).to_le_bytes(), &[0; 60]].concat();
        assert_eq!(file.len(), 4_744_768);
        assert_scores_of_version_2(migrate(&file).unwrap());
    }
}
