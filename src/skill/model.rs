//! The model of human choice: one hidden layer that scores a move for a player of a given rating.

use bytemuck::{Pod, Zeroable};

use super::features::{Choice, ROWS};

pub const UNITS: usize = 48;
/// The integer that stands for 1 in the first layer.
pub const ROW_ONE: i32 = 64;
/// The integer that stands for 1 in the output weights and in a logit.
pub const LOGIT_ONE: i32 = 1024;
/// The model takes a rating as its distance from the middle, in spreads.
pub const MIDDLE_RATING: i32 = 1600;
pub const RATING_SPREAD: i32 = 600;

/// The weights file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub rows: [[i8; UNITS]; ROWS],
    /// Added to the hidden layer once for each spread of rating.
    pub rating_row: [i16; UNITS],
    pub output_weights: [i16; UNITS],
    /// Added to the output weights once for each spread of rating.
    pub output_rating_weights: [i16; UNITS],
}

#[repr(C, align(2))]
struct AlignedBytes([u8; size_of::<Model>()]);

static WEIGHTS: AlignedBytes = AlignedBytes(*include_bytes!("model.bin"));

impl Model {
    pub fn embedded() -> &'static Self {
        bytemuck::from_bytes(&WEIGHTS.0)
    }

    /// For each move, the logarithm of the chance that it is played, up to a constant.
    pub fn logits(&self, choice: &Choice, rating: i32) -> Vec<i32> {
        let for_rating = |weight: i16| i32::from(weight) * (rating - MIDDLE_RATING) / RATING_SPREAD;
        let outputs: [i32; UNITS] = std::array::from_fn(|unit| {
            i32::from(self.output_weights[unit]) + for_rating(self.output_rating_weights[unit])
        });
        let shared = self.add_rows(self.rating_row.map(for_rating), &choice.context);
        let logit = |hidden: [i32; UNITS]| {
            hidden.iter().zip(outputs).map(|(&unit, weight)| i64::from(unit.max(0) * weight)).sum::<i64>()
        };
        choice.moves.iter().map(|(_, rows)| (logit(self.add_rows(shared, rows)) / i64::from(ROW_ONE)) as i32).collect()
    }

    fn add_rows(&self, mut sums: [i32; UNITS], rows: &[u16]) -> [i32; UNITS] {
        for &row in rows {
            sums.iter_mut().zip(self.rows[usize::from(row)]).for_each(|(sum, weight)| *sum += i32::from(weight));
        }
        sums
    }
}
