//! The state of the evaluation network's training on disk.

use std::path::Path;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, zeroed_box};

use super::named;
use super::student::Student;
use crate::eval::weights_file::network_bytes;

const MAGIC: [u8; 16] = *b"ladya fit 3\n\0\0\0\0";
const FIRST_OUTPUT_SIZE: f32 = 0.04;

/// The file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Checkpoint {
    magic: [u8; 16],
    /// A hash of the data and the settings; 0 if the file that was read had none.
    pub inputs: u64,
    /// Whole epochs, and batches of the next one.
    pub epochs_done: u64,
    pub batches_done: u64,
    /// The mean size of a position's gradient in the last batch.
    pub mean_gradient: f32,
    padding: [u32; 5],
    pub student: Student,
}

impl Checkpoint {
    pub fn blank() -> Box<Self> {
        let mut checkpoint = zeroed_box::<Self>();
        checkpoint.magic = MAGIC;
        checkpoint
    }

    pub fn random() -> Box<Self> {
        let mut checkpoint = Self::blank();
        checkpoint.student.randomise(FIRST_OUTPUT_SIZE);
        checkpoint
    }

    /// From a checkpoint or a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Self>> {
        if bytes.len() == size_of::<Self>() && bytes.starts_with(&MAGIC) {
            return Some(boxed(bytes));
        }
        network_bytes(bytes).map(|network| {
            let mut checkpoint = Self::blank();
            checkpoint.student.copy(&boxed(network));
            checkpoint
        })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        crate::files::replace(path, bytes_of(self)).with_context(named(path))
    }
}

/// For a value that is too large for the stack.
fn boxed<T: Pod>(bytes: &[u8]) -> Box<T> {
    let mut value = zeroed_box::<T>();
    bytes_of_mut(&mut *value).copy_from_slice(bytes);
    value
}
