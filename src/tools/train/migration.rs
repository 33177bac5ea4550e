//! Opens the evaluation network's files of version 1, which had 384 hidden units and no king buckets.

use bytemuck::pod_collect_to_vec;

use super::checkpoint::Checkpoint;
use super::student::Unit;
use crate::eval::network::{OUTPUT_BUCKETS, PIECE_INPUTS};

const HIDDEN: usize = 384;
/// The integers that stood for 1 in a weights file.
const HIDDEN_ONE: f32 = 255.0;
const OUTPUT_ONE: f32 = 128.0;

/// A weights file has these rows of `i16`: the inputs' weights, the hidden biases, and two for each output bucket.
/// Sixteen output biases follow, as `i32`. A checkpoint has all that in `f32`, then the optimiser's two moments in the
/// same form, and the epochs done in 64 bytes.
const ROWS: usize = PIECE_INPUTS + 1 + 2 * OUTPUT_BUCKETS;
const BIAS_BYTES: usize = 64;

/// A checkpoint or a weights file, known by its length.
pub fn from_version_1(bytes: &[u8]) -> Option<Box<Checkpoint>> {
    let network_bytes = size_of::<[[f32; HIDDEN]; ROWS]>() + BIAS_BYTES;
    if bytes.len() == 3 * network_bytes + 64 {
        let numbers: Vec<f32> = pod_collect_to_vec(&bytes[..network_bytes]);
        let (rows, output_biases) = numbers.split_at(ROWS * HIDDEN);
        let mut checkpoint = widened(|row, unit| rows[row * HIDDEN + unit], output_biases);
        checkpoint.epochs_done = bytemuck::pod_read_unaligned(&bytes[3 * network_bytes..][..8]);
        Some(checkpoint)
    } else if bytes.len() == size_of::<[[i16; HIDDEN]; ROWS]>() + BIAS_BYTES {
        let (rows, output_biases) = bytes.split_at(size_of::<[[i16; HIDDEN]; ROWS]>());
        let rows: Vec<i16> = pod_collect_to_vec(rows);
        let output_biases = pod_collect_to_vec::<_, i32>(output_biases).into_iter();
        let output_biases: Vec<f32> = output_biases.map(|bias| bias as f32 / (HIDDEN_ONE * OUTPUT_ONE)).collect();
        let one = |row| if row <= PIECE_INPUTS { HIDDEN_ONE } else { OUTPUT_ONE };
        Some(widened(|row, unit| f32::from(rows[row * HIDDEN + unit]) / one(row), &output_biases))
    } else {
        None
    }
}

/// Version 1 did not note its inputs, so one that was cut short is trusted to have had the present ones.
pub fn was_cut_short(checkpoint: &Checkpoint, epochs: u64) -> bool {
    checkpoint.inputs == 0 && checkpoint.epochs_done < epochs
}

/// Every king bucket gets the old weights. The added units start with no say in the output.
fn widened(weight: impl Fn(usize, usize) -> f32, output_biases: &[f32]) -> Box<Checkpoint> {
    let mut checkpoint = Checkpoint::blank();
    checkpoint.student.randomise(0.0);
    for unit in 0..HIDDEN {
        let input = |_, input: usize| weight(input, unit);
        let output = |bucket: usize, side: usize| weight(PIECE_INPUTS + 1 + 2 * bucket + side, unit);
        checkpoint.student.set_unit(unit, Unit { input, bias: weight(PIECE_INPUTS, unit), output });
    }
    checkpoint.student.set_output_biases(output_biases);
    checkpoint
}

#[cfg(test)]
mod tests {
    use bytemuck::{Zeroable, cast_slice};

    use super::*;
    use crate::eval::cpu::Portable;
    use crate::eval::network::{Row, SCALE};

    /// The last unit has the weight 0.3 from input 70, the bias 0.2, and 0.75 and 0.25 to the first output, whose bias
    /// is 0.5.
    fn rows(hidden_one: f32, output_one: f32) -> Vec<f32> {
        let mut rows = vec![0.0; 785 * 384];
        for (row, weight) in
            [(70, 0.3 * hidden_one), (768, 0.2 * hidden_one), (769, 0.75 * output_one), (770, 0.25 * output_one)]
        {
            rows[row * 384 + 383] = weight;
        }
        rows
    }

    fn assert_same_output_in_any_king_bucket(mut checkpoint: Box<Checkpoint>) {
        let network = checkpoint.student.rounded();
        let mut sums = Row::zeroed();
        for input in [70, 70 + 5 * PIECE_INPUTS as u16] {
            network.accumulate(&mut sums, &network.hidden_biases, &[input], &[]);
            assert!(network.output(Portable, &sums, &sums, 3).abs_diff(SCALE * 3 / 4) <= 3);
        }
    }

    #[test]
    fn a_checkpoint_keeps_its_output_and_its_epochs() {
        let network = [&rows(1.0, 1.0)[..], &[0.5], &[0.0; 15]].concat();
        let checkpoint = from_version_1(&[cast_slice(&network.repeat(3)), &[6u8][..], &[0; 63]].concat()).unwrap();
        assert!(was_cut_short(&checkpoint, 7) && !was_cut_short(&checkpoint, 6));
        assert_same_output_in_any_king_bucket(checkpoint);
    }

    #[test]
    fn a_weights_file_keeps_its_output() {
        let rows: Vec<i16> = rows(255.0, 128.0).into_iter().map(|weight| weight.round() as i16).collect();
        let file = [cast_slice(&rows), &(255 * 64i32).to_le_bytes()[..], &[0; 60]].concat();
        assert_eq!(file.len(), 602_944);
        assert_same_output_in_any_king_bucket(from_version_1(&file).unwrap());
        assert!(from_version_1(&file[1..]).is_none());
    }
}
