//! What the search remembers of moves that did well or badly, to order and prune by.

use bytemuck::Zeroable;

use super::parameters::*;
use crate::board::{Board, Move, PieceCode, Threats};

const BUTTERFLY_SIZE: usize = 1 << 15;
const PIECE_TO_COUNT: usize = PieceCode::COUNT * 64;
const CAPTURES_SIZE: usize = PIECE_TO_COUNT * 8;

/// A piece, the square that it goes to, and whether it takes there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, and for the moves before the root. No piece has this code.
    pub const NONE: Self = Self(6 * 64);

    #[inline(always)]
    pub fn of(board: &Board, played: Move) -> Self {
        let takes = usize::from(board.piece_on(played.target()) != PieceCode::NONE);
        Self((takes * PIECE_TO_COUNT + piece_to_index(board, played)) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % (2 * PIECE_TO_COUNT)
    }
}

#[inline(always)]
fn piece_to_index(board: &Board, played: Move) -> usize {
    board.piece_on(played.origin()).index() * 64 + played.target() as usize
}

/// What a quiet move's history depends on, besides the move.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    pub threats: Threats,
    /// The moves one, two and four plies back.
    pub earlier: [PieceTo; 3],
}

/// A quiet move's place in the butterfly history: its side, its squares, and which of them are attacked.
#[derive(Clone, Copy)]
pub struct ButterflyIndex(u16);

/// A noisy move's place in the capture history: its piece, its square and its victim.
#[derive(Clone, Copy)]
pub struct CaptureIndex(u16);

impl CaptureIndex {
    #[inline(always)]
    fn of(board: &Board, noisy: Move) -> Self {
        Self((piece_to_index(board, noisy) * 8 + board.victim(noisy).role_index()) as u16)
    }
}

/// Where a move's own history is kept, so that it can be changed from the position after the move.
#[derive(Clone, Copy)]
pub enum HistoryIndex {
    Quiet(ButterflyIndex),
    Noisy(CaptureIndex),
}

impl HistoryContext {
    #[inline(always)]
    pub fn index(&self, board: &Board, played: Move) -> HistoryIndex {
        if board.is_noisy(played) {
            HistoryIndex::Noisy(CaptureIndex::of(board, played))
        } else {
            HistoryIndex::Quiet(self.butterfly_index(board, played))
        }
    }

    #[inline(always)]
    fn butterfly_index(&self, board: &Board, quiet: Move) -> ButterflyIndex {
        let danger = u16::from(self.threats.all.contains(quiet.origin())) * 2
            + u16::from(self.threats.all.contains(quiet.target()));
        ButterflyIndex((board.turn() as u16) << 14 | (quiet.route() as u16) << 2 | danger)
    }
}

#[derive(Zeroable)]
struct Butterfly {
    history: i16,
    /// A running mean of how much the move raised the static evaluation.
    gain: i16,
}

#[derive(Zeroable)]
pub struct Histories {
    butterfly: [Butterfly; BUTTERFLY_SIZE],
    continuations: [[i16; PIECE_TO_COUNT]; 2 * PIECE_TO_COUNT],
    captures: [i16; CAPTURES_SIZE],
}

impl Histories {
    #[inline(always)]
    pub fn quiet(&self, board: &Board, context: &HistoryContext, quiet: Move) -> i32 {
        let piece_to = piece_to_index(board, quiet);
        let [first, second, fourth] = context.earlier;
        let butterfly = &self.butterfly[usize::from(context.butterfly_index(board, quiet).0) % BUTTERFLY_SIZE];
        let sixteenths = butterfly_weight() * i32::from(butterfly.history)
            + first_continuation_weight() * i32::from(self.continuations[first.index()][piece_to])
            + second_continuation_weight() * i32::from(self.continuations[second.index()][piece_to])
            + fourth_continuation_weight() * i32::from(self.continuations[fourth.index()][piece_to]);
        (sixteenths >> 4) + gain_weight() * i32::from(butterfly.gain)
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, noisy: Move) -> i32 {
        self.captures[usize::from(CaptureIndex::of(board, noisy).0) % CAPTURES_SIZE].into()
    }

    #[inline(always)]
    pub fn reward(&mut self, board: &Board, context: &HistoryContext, played: Move, bonus: i32) {
        match context.index(board, played) {
            HistoryIndex::Noisy(index) => self.reward_capture(index, bonus),
            HistoryIndex::Quiet(index) => {
                self.reward_butterfly(index, bonus);
                let piece_to = PieceTo::of(board, played);
                let [first, second, fourth] = context.earlier;
                self.reward_continuation(first, piece_to, bonus);
                self.reward_continuation(second, piece_to, bonus);
                self.reward_continuation(fourth, piece_to, bonus / 2);
            }
        }
    }

    #[inline(always)]
    pub fn reward_capture(&mut self, index: CaptureIndex, bonus: i32) {
        add_with_gravity(&mut self.captures[usize::from(index.0) % CAPTURES_SIZE], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, index: ButterflyIndex, bonus: i32) {
        add_with_gravity(&mut self.butterfly[usize::from(index.0) % BUTTERFLY_SIZE].history, bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn note_gain(&mut self, index: ButterflyIndex, gain: i32) {
        let mean = &mut self.butterfly[usize::from(index.0) % BUTTERFLY_SIZE].gain;
        *mean = (*mean + gain.clamp(-LARGEST_GAIN, LARGEST_GAIN) as i16) / 2;
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, earlier: PieceTo, piece_to: PieceTo, bonus: i32) {
        if earlier != PieceTo::NONE {
            add_with_gravity(
                &mut self.continuations[earlier.index()][piece_to.index() % PIECE_TO_COUNT],
                bonus,
                HISTORY_LIMIT,
            );
        }
    }
}

#[inline(always)]
pub fn malus(depth: i32) -> i32 {
    (history_bonus_base() + history_malus_per_ply() * depth).min(largest_history_malus())
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_base() + history_bonus_per_ply() * depth).min(largest_history_bonus())
}

/// History gravity: adds less the nearer the value is to `limit`, so that old records fade and none overflows.
#[inline(always)]
pub fn add_with_gravity(value: &mut i16, bonus: i32, limit: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / limit) as i16;
}
