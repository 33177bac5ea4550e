//! The network's inputs: a piece on a square, in a bucket chosen by the game's phase and the side's own king.

use std::ops::Range;

use shakmaty::{Color, Square};

/// Twelve kinds of piece on 64 squares.
pub const PIECE_INPUTS: usize = 768;
/// The input buckets of the middlegame, the ending and the bare ending. Each phase puts the hidden units to a use of
/// its own, at no cost in speed: those that judge an attack on the king would be idle in an ending.
pub const PHASES: [Range<usize>; 3] = [0..8, 8..12, 12..15];
pub const INPUT_BUCKETS: usize = PHASES[PHASES.len() - 1].end;
pub const INPUTS: usize = INPUT_BUCKETS * PIECE_INPUTS;

const MOST_PIECES_IN_ENDING: usize = 16;
const MOST_PIECES_IN_BARE_ENDING: usize = 8;

/// The input bucket, by the phase, the king's rank, and its file from the nearer edge.
pub const BUCKET_MAP: [[[u8; 4]; 8]; PHASES.len()] = [
    [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4], [7; 4]],
    [[8; 4], [9; 4], [10; 4], [11; 4], [11; 4], [11; 4], [11; 4], [11; 4]],
    [[12; 4], [12; 4], [13; 4], [13; 4], [14; 4], [14; 4], [14; 4], [14; 4]],
];

/// One side's view of the board: its own pieces start at the bottom, and its king is on the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    piece_flip: u8,
    square_flip: u8,
    bucket: u8,
}

impl View {
    /// How many views there are, of both sides.
    pub const COUNT: usize = 4 * INPUT_BUCKETS;

    #[inline(always)]
    pub fn new(color: Color, king: Square, piece_count: usize) -> Self {
        let phase =
            usize::from(piece_count <= MOST_PIECES_IN_ENDING) + usize::from(piece_count <= MOST_PIECES_IN_BARE_ENDING);
        let square_flip = color.fold_wb(0, 56) ^ if king as u8 & 4 == 0 { 0 } else { 7 };
        let king = usize::from(king as u8 ^ square_flip);
        Self { piece_flip: color.fold_wb(0, 8), square_flip, bucket: BUCKET_MAP[phase][king / 8 % 8][king % 4] }
    }

    /// A number under [`View::COUNT`].
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(4 * self.bucket + (self.piece_flip >> 2) + (self.square_flip & 1))
    }

    /// The input for a piece, given as the index of its `PieceCode`.
    #[inline(always)]
    pub fn input(self, piece: usize, square: Square) -> u16 {
        let piece = piece as u16 ^ u16::from(self.piece_flip);
        let plane = 12 * u16::from(self.bucket) + (piece >> 3) * 6 + (piece & 7);
        plane * 64 + u16::from(square as u8 ^ self.square_flip)
    }
}
