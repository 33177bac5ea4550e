//! The network's shape and weights: (768 x KING_BUCKETS -> HIDDEN) x 2 -> 1, with a squared clipped ReLU.

use bytemuck::{Pod, Zeroable};
use shakmaty::{Color, Square};

use super::cpu::Cpu;

/// Twelve kinds of piece on 64 squares.
pub const PIECE_INPUTS: usize = 768;
/// Sets of input weights, chosen by where the side's own king stands.
pub const KING_BUCKETS: usize = 8;
pub const INPUTS: usize = KING_BUCKETS * PIECE_INPUTS;
pub const HIDDEN: usize = 768;
/// Output layers, chosen by the number of pieces.
pub const OUTPUT_BUCKETS: usize = 8;
/// The integer that stands for 1 in the hidden layer. Input weights are single bytes, which halves the cache they need.
pub const HIDDEN_ONE: i16 = 127;
/// The integer that stands for 1 in the output weights. They stay within 1, so that a product fits sixteen bits.
pub const OUTPUT_ONE: i16 = 256;
/// The score for an output of 1.
pub const SCALE: i32 = 400;
/// Units are summed this many at a time, so that the sums stay in registers.
const REGISTER_UNITS: usize = 192;

/// By the king's rank, and its file from the nearer edge.
const KING_BUCKET_MAP: [[u8; 4]; 8] = [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4], [7; 4]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// The weights file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub input_weights: [[i8; HIDDEN]; INPUTS],
    pub hidden_biases: Row,
    /// For the side to move, then for the other.
    pub output_weights: [[Row; 2]; OUTPUT_BUCKETS],
    /// In units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; OUTPUT_BUCKETS],
    padding: [i32; 16 - OUTPUT_BUCKETS],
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

    /// The score for the side to move.
    #[inline(always)]
    pub fn output(&self, cpu: impl Cpu, ours: &Row, theirs: &Row, piece_count: usize) -> i32 {
        let bucket = output_bucket(piece_count);
        let [our_weights, their_weights] = &self.output_weights[bucket];
        let sum = cpu.squared_dot(&ours.0, &our_weights.0, HIDDEN_ONE).wrapping_add(cpu.squared_dot(
            &theirs.0,
            &their_weights.0,
            HIDDEN_ONE,
        ));
        let output = i64::from(sum / i32::from(HIDDEN_ONE)) + i64::from(self.output_biases[bucket]);
        (output * i64::from(SCALE) / (i64::from(HIDDEN_ONE) * i64::from(OUTPUT_ONE))) as i32
    }
}

#[inline(always)]
pub fn output_bucket(piece_count: usize) -> usize {
    (piece_count.saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// One side's view of the board: its own pieces start at the bottom, and its king is on the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    piece_flip: u8,
    square_flip: u8,
    king_bucket: u8,
}

impl View {
    /// How many views there are, of both sides.
    pub const COUNT: usize = 4 * KING_BUCKETS;

    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        let square_flip = color.fold_wb(0, 56) ^ if king as u8 & 4 == 0 { 0 } else { 7 };
        let king = usize::from(king as u8 ^ square_flip);
        Self { piece_flip: color.fold_wb(0, 8), square_flip, king_bucket: KING_BUCKET_MAP[king / 8 % 8][king % 4] }
    }

    /// A number under [`View::COUNT`].
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(4 * self.king_bucket + (self.piece_flip >> 2) + (self.square_flip & 1))
    }

    /// The input for a piece, given as the index of its `PieceCode`.
    #[inline(always)]
    pub fn input(self, piece: usize, square: Square) -> u16 {
        let piece = piece as u16 ^ u16::from(self.piece_flip);
        let plane = 12 * u16::from(self.king_bucket) + (piece >> 3) * 6 + (piece & 7);
        plane * 64 + u16::from(square as u8 ^ self.square_flip)
    }
}
