//! The network's shape and weights: (768 x INPUT_BUCKETS -> HIDDEN) x 2 -> 2, with a squared clipped ReLU.
//!
//! The score is the product of the two outputs: the lead, and how much of it counts. A sum alone could not say that a
//! fortress or opposite bishops cancel a lead of one pawn or of five, whichever side has it.

use bytemuck::{Pod, Zeroable};

use super::cpu::Cpu;
use super::hidden::{HIDDEN, HIDDEN_ONE, OUTPUTS, OutputWeights, Row};
use super::inputs::INPUTS;
use super::outputs::OUTPUT_BUCKETS;
use super::weights_file::{NetworkBytes, network_bytes};

/// The integer that stands for 1 in the output weights. They stay within ±1, so the trainer's products fit 16 bits.
pub const OUTPUT_ONE: i16 = 256;
/// The integer that stands for 1 in an output, and in its bias.
pub const ONE: i32 = HIDDEN_ONE as i32 * OUTPUT_ONE as i32;
/// The lead's factor is kept between 0 and this.
pub const LARGEST_FACTOR: i32 = 3 * ONE;
/// The factor scales only this much of the lead, five pawns, so it cannot cancel a huge lead unseen in training.
pub const FACTORED_LEAD: i32 = 2 * ONE;
/// The score for an output of 1.
pub const SCALE: i32 = 400;
/// Units are summed this many at a time, so that the sums stay in registers.
const REGISTER_UNITS: usize = 192;

/// A weights file holds this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub input_weights: [[i8; HIDDEN]; INPUTS],
    pub hidden_biases: Row,
    pub output_weights: [OutputWeights; OUTPUT_BUCKETS],
    pub output_biases: [[i32; OUTPUTS]; OUTPUT_BUCKETS],
}

#[cfg(target_endian = "big")]
compile_error!("the embedded weights are little-endian");

#[repr(C, align(64))]
struct AlignedBytes(NetworkBytes);

static WEIGHTS: AlignedBytes = AlignedBytes(
    *network_bytes(include_bytes!(env!("LADYA_NETWORK_FILE")))
        .expect("EVALFILE is not a weights file of version 3 or 4; `ladya train fit --start-from` converts older ones"),
);

impl Network {
    #[inline(always)]
    pub fn embedded() -> &'static Self {
        bytemuck::from_bytes(&WEIGHTS.0)
    }

    /// Sets `sums` to `start`, plus the weights of some inputs and less those of others.
    #[inline(always)]
    pub fn accumulate(&self, sums: &mut Row, start: &Row, added: &[u16], removed: &[u16]) {
        let parts = sums.0.as_chunks_mut::<REGISTER_UNITS>().0.iter_mut().zip(start.0.as_chunks().0);
        for (part, (sums, &start)) in parts.enumerate() {
            let weights = |input: u16| &self.input_weights[usize::from(input)].as_chunks::<REGISTER_UNITS>().0[part];
            let mut units: [i16; REGISTER_UNITS] = start;
            for &input in added {
                let weights = weights(input);
                for unit in 0..REGISTER_UNITS {
                    units[unit] = units[unit].wrapping_add(weights[unit].into());
                }
            }
            for &input in removed {
                let weights = weights(input);
                for unit in 0..REGISTER_UNITS {
                    units[unit] = units[unit].wrapping_sub(weights[unit].into());
                }
            }
            *sums = units;
        }
    }

    /// `sums` holds the accumulator of the side to move, then the other side's.
    #[inline(always)]
    pub fn output(&self, cpu: impl Cpu, sums: [&Row; 2], bucket: usize) -> Output {
        let dots = cpu.squared_dots(sums, &self.output_weights[bucket]);
        let output = |index: usize| dots[index] / i32::from(HIDDEN_ONE) + self.output_biases[bucket][index];
        Output { lead: output(0), factor: (ONE + output(1)).clamp(0, LARGEST_FACTOR) }
    }
}

/// In units of [`ONE`].
#[derive(Clone, Copy)]
pub struct Output {
    pub lead: i32,
    pub factor: i32,
}

impl Output {
    /// For the side to move.
    #[inline(always)]
    pub fn score(self) -> i32 {
        let factored = self.factored_lead();
        let product = i64::from(factored) * i64::from(self.factor) + i64::from(self.lead - factored) * i64::from(ONE);
        (product * i64::from(SCALE) / i64::from(ONE * ONE)) as i32
    }

    #[inline(always)]
    pub fn factored_lead(self) -> i32 {
        self.lead.clamp(-FACTORED_LEAD, FACTORED_LEAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factor_can_cancel_a_small_lead_but_only_five_pawns_of_a_large_one() {
        for (lead, factor, score) in [(1, 0, 0), (1, 1, 400), (-1, 2, -800), (10, 0, 3200), (-10, 2, -4800)] {
            assert_eq!(Output { lead: lead * ONE, factor: factor * ONE }.score(), score);
        }
    }
}
