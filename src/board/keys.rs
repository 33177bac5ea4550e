//! Zobrist keys.

use shakmaty::{Bitboard, Square};

use super::PieceCode;

// No piece has the codes 6, 7 and 14, so their rows serve the rest of the position.
const CASTLING_ROW: usize = 6;
const EN_PASSANT_ROW: usize = 7;
const TURN_ROW: usize = 14;

/// Filled by SplitMix64.
static KEYS: [[u64; 64]; PieceCode::COUNT] = {
    let mut keys = [[0; 64]; PieceCode::COUNT];
    let mut index = 0;
    while index < 64 * PieceCode::COUNT {
        let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index / 64][index % 64] = key ^ key >> 31;
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: PieceCode, square: Square) -> u64 {
    KEYS[piece.index()][square as usize]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook as usize])
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[EN_PASSANT_ROW][square as usize])
}

#[inline(always)]
pub fn black_to_move() -> u64 {
    KEYS[TURN_ROW][0]
}
