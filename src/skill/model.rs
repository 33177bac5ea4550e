//! The weights of the model of human choice, and their file.
//!
//! The model runs on `f32` sums and products in a fixed order, which every processor rounds alike.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable, zeroed_box};

use super::calculation::Calculation;
use super::intuition::Intuition;

const BLOCK: usize = 64;
const BLOCKS: usize = size_of::<Model>() / size_of::<[f32; BLOCK]>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    pub intuition: Intuition,
    pub calculation: Calculation,
}

/// The file is the model's weights in order, in these blocks. A weight is its byte times the little-endian scale.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    scale: [u8; 4],
    bytes: [i8; BLOCK],
}

impl Model {
    pub fn embedded() -> &'static Self {
        static FILE: &[u8] = include_bytes!("model.bin");
        static MODEL: LazyLock<Box<Model>> = LazyLock::new(|| Model::unpack(FILE));
        &MODEL
    }

    pub fn unpack(file: &[u8]) -> Box<Self> {
        let mut model = zeroed_box::<Self>();
        let weights: &mut [[f32; BLOCK]; BLOCKS] = bytemuck::cast_mut(&mut *model);
        for (weights, block) in weights.iter_mut().zip(bytemuck::cast_slice::<_, Block>(file)) {
            *weights = block.bytes.map(|byte| f32::from(byte) * f32::from_le_bytes(block.scale));
        }
        model
    }

    #[cfg(feature = "train")]
    pub fn pack(&self) -> Vec<u8> {
        let pack = |weights: &[f32; BLOCK]| {
            let scale = weights.iter().fold(1e-6, |most: f32, weight| most.max(weight.abs())) / 127.0;
            Block { scale: scale.to_le_bytes(), bytes: weights.map(|weight| (weight / scale).round() as i8) }
        };
        let weights: &[[f32; BLOCK]; BLOCKS] = bytemuck::cast_ref(self);
        bytemuck::cast_slice(&weights.iter().map(pack).collect::<Vec<_>>()).to_vec()
    }
}

/// Turns logits into chances, in place. libm's exponential, unlike the system's, is the same everywhere.
pub fn softmax(logits: &mut [f32]) {
    let largest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf((*logit - largest).max(-30.0)));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skill::features::names::{DEEP_PLACE, IMPRESSION};

    #[test]
    fn a_file_of_release_4fb37a2_keeps_its_weight_of_intuition_and_gives_the_later_features_none() {
        let mut file = vec![0; 2_380_340];
        let last: &mut Block = bytemuck::cast_slice_mut(&mut file).last_mut().unwrap();
        last.scale = 0.5f32.to_le_bytes();
        // That release's last row, 561, was the weight of intuition.
        last.bytes[2 * 561 % BLOCK] = 3;
        let rows = Model::unpack(&file).calculation.rows;
        assert_eq!(rows[usize::from(IMPRESSION.row([0]))], [1.5, 0.0]);
        assert!(rows[DEEP_PLACE.row([0, 0]).into()..].iter().all(|row| *row == [0.0; 2]));
    }
}
