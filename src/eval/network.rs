//! The network's shape and weights: (768 -> HIDDEN) x 2 -> 1, with a squared clipped ReLU.

use bytemuck::{Pod, Zeroable};
use shakmaty::{Color, Square};

use super::cpu::Cpu;

pub const INPUTS: usize = 768;
pub const HIDDEN: usize = 384;
/// Output layers, chosen by the number of pieces.
pub const BUCKETS: usize = 8;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for 1 in the output weights. They stay under 1, so that a product fits sixteen bits.
pub const OUTPUT_ONE: i32 = 128;
/// The score for an output of 1.
pub const SCALE: i32 = 400;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// The weights file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub input_weights: [Row; INPUTS],
    pub hidden_biases: Row,
    /// For the side to move, then for the other.
    pub output_weights: [[Row; 2]; BUCKETS],
    /// In units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; BUCKETS],
    padding: [i32; 16 - BUCKETS],
}

#[cfg(target_endian = "big")]
compile_error!("the embedded weights are little-endian");

#[repr(C, align(64))]
struct AlignedBytes([u8; size_of::<Network>()]);

static WEIGHTS: AlignedBytes = AlignedBytes(*include_bytes!(env!("LADYA_NETWORK_FILE")));

impl Network {
    #[inline(always)]
    pub fn embedded() -> &'static Self {
        bytemuck::from_bytes(&WEIGHTS.0)
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn output(&self, cpu: impl Cpu, ours: &Row, theirs: &Row, piece_count: usize) -> i32 {
        let bucket = bucket(piece_count);
        let [our_weights, their_weights] = &self.output_weights[bucket];
        let sum = cpu.activated_dot(ours, our_weights).wrapping_add(cpu.activated_dot(theirs, their_weights));
        let output = i64::from(sum / i32::from(HIDDEN_ONE) + self.output_biases[bucket]);
        (output * i64::from(SCALE) / (i64::from(HIDDEN_ONE) * i64::from(OUTPUT_ONE))) as i32
    }
}

#[inline(always)]
pub fn bucket(piece_count: usize) -> usize {
    (piece_count.saturating_sub(1) / 4).min(BUCKETS - 1)
}

/// One side's view of the board: its own pieces start at the bottom, and its king is on the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    piece_flip: u8,
    square_flip: u8,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        let mirror = if king as u8 & 4 == 0 { 0 } else { 7 };
        Self { piece_flip: color.fold_wb(0, 8), square_flip: color.fold_wb(0, 56) ^ mirror }
    }

    /// The input for a piece, given as the index of its `PieceCode`.
    #[inline(always)]
    pub fn input(self, piece: usize, square: Square) -> usize {
        let piece = piece ^ usize::from(self.piece_flip);
        ((piece >> 3) * 6 + (piece & 7)) * 64 + usize::from(square as u8 ^ self.square_flip)
    }
}
