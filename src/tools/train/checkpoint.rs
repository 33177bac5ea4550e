//! The state of `fit` on disk, and the other files that a run can start from.

use std::path::Path;

use anyhow::{Context, Result, bail};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, zeroed_box};

use super::named;
use super::student::{Student, Unit};
use crate::eval::network::{Network, OUTPUT_BUCKETS, PIECE_INPUTS};

const MAGIC: [u8; 16] = *b"ladya fit 2\n\0\0\0\0";
const FIRST_OUTPUT_SIZE: f32 = 0.04;
const VERSION_1_HIDDEN: usize = 384;

/// The file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Checkpoint {
    magic: [u8; 16],
    /// A hash of the data and the settings. 0 for a file that does not know them.
    pub inputs: u64,
    /// Whole epochs, and batches of the next one.
    pub epochs_done: u64,
    pub batches_done: u64,
    /// The mean size of a position's slope in the last batch.
    pub mean_slope: f32,
    padding: [u32; 5],
    pub student: Student,
}

/// Version 1 is this, the optimiser's two moments in the same form, and the epochs done in 64 bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Version1Network {
    input_weights: [[f32; VERSION_1_HIDDEN]; PIECE_INPUTS],
    hidden_biases: [f32; VERSION_1_HIDDEN],
    output_weights: [[[f32; VERSION_1_HIDDEN]; 2]; OUTPUT_BUCKETS],
    output_biases: [f32; 16],
}

impl Checkpoint {
    fn blank() -> Box<Self> {
        let mut checkpoint = zeroed_box::<Self>();
        checkpoint.magic = MAGIC;
        checkpoint
    }

    pub fn random() -> Box<Self> {
        let mut checkpoint = Self::blank();
        checkpoint.student.randomise(FIRST_OUTPUT_SIZE);
        checkpoint
    }

    /// Reads a checkpoint of either version, or a weights file.
    pub fn read(path: &Path) -> Result<Box<Self>> {
        let (bytes, mut checkpoint) = (std::fs::read(path).with_context(named(path))?, Self::blank());
        if bytes.len() == size_of::<Self>() && bytes.starts_with(&MAGIC) {
            bytes_of_mut(&mut *checkpoint).copy_from_slice(&bytes);
        } else if bytes.len() == size_of::<Network>() {
            checkpoint.student.copy(&boxed(&bytes));
        } else if bytes.len() == 3 * size_of::<Version1Network>() + 64 {
            checkpoint.widen(&boxed(&bytes));
            checkpoint.epochs_done = *boxed(&bytes[3 * size_of::<Version1Network>()..]);
        } else {
            bail!("{}: it is neither a checkpoint of fit nor a weights file", path.display());
        }
        Ok(checkpoint)
    }

    /// Every king bucket gets the old weights. The added units start with no say in the output.
    fn widen(&mut self, old: &Version1Network) {
        self.student.randomise(0.0);
        for unit in 0..VERSION_1_HIDDEN {
            let input = |_, input: usize| old.input_weights[input][unit];
            let output = |bucket: usize, side: usize| old.output_weights[bucket][side][unit];
            self.student.set_unit(unit, Unit { input, bias: old.hidden_biases[unit], output });
        }
        self.student.set_output_biases(&old.output_biases);
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        crate::files::replace(path, bytes_of(self)).with_context(named(path))
    }
}

/// The value at the start of `bytes`, which is too large for the stack.
fn boxed<T: Pod>(bytes: &[u8]) -> Box<T> {
    let mut value = zeroed_box::<T>();
    bytes_of_mut(&mut *value).copy_from_slice(&bytes[..size_of::<T>()]);
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::cpu::Portable;
    use crate::eval::network::{Row, SCALE};

    #[test]
    fn a_version_1_checkpoint_gives_the_same_output_in_any_king_bucket() {
        let mut old = zeroed_box::<Version1Network>();
        (old.input_weights[70][383], old.hidden_biases[383]) = (0.3, 0.2);
        (old.output_weights[0][0][383], old.output_weights[0][1][383], old.output_biases[0]) = (0.75, 0.25, 0.5);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [&bytes_of(&*old).repeat(3)[..], &[6], &[0; 63]].concat()).unwrap();
        let mut checkpoint = Checkpoint::read(file.path()).unwrap();
        let (network, mut sums) = (checkpoint.student.rounded(), Row::zeroed());
        for input in [70, 70 + 5 * PIECE_INPUTS as u16] {
            network.accumulate(&mut sums, &network.hidden_biases, &[input], &[]);
            assert!(network.output(Portable, &sums, &sums, 3).abs_diff(SCALE * 3 / 4) <= 3);
        }
        assert_eq!(checkpoint.epochs_done, 6);
    }
}
