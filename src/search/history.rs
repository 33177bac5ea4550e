//! What the search remembers of moves that did well or badly, to order and prune by.

use bytemuck::Zeroable;
use shakmaty::Bitboard;

use super::parameters::*;
use crate::board::{Board, Move, PieceCode};

const ROUTES: usize = 1 << 15;
const STEPS: usize = PieceCode::COUNT * 64;

/// A piece and the square that it goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step(u16);

impl Step {
    /// Stands for a null move, and for the moves before the root. No piece has this code.
    pub const NONE: Self = Self(6 * 64);

    #[inline(always)]
    pub fn of(board: &Board, played: Move) -> Self {
        Self((board.piece_on(played.origin()).index() * 64 + played.target() as usize) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % STEPS
    }
}

/// What a quiet move's record depends on, besides the move.
#[derive(Clone, Copy)]
pub struct Situation {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves one, two and four plies back.
    pub earlier: [Step; 3],
}

/// A quiet move's place in the butterfly history: its side, its squares, and which of them are attacked.
#[derive(Clone, Copy)]
pub struct Route(u16);

impl Situation {
    #[inline(always)]
    pub fn route(&self, board: &Board, quiet: Move) -> Route {
        let danger =
            u16::from(self.threats.contains(quiet.origin())) * 2 + u16::from(self.threats.contains(quiet.target()));
        Route((board.turn() as u16) << 14 | (quiet.route() as u16) << 2 | danger)
    }
}

#[derive(Zeroable)]
pub struct Histories {
    butterfly: [i16; ROUTES],
    continuations: [[i16; STEPS]; STEPS],
    captures: [[i16; 8]; STEPS],
}

impl Histories {
    #[inline(always)]
    pub fn quiet(&self, board: &Board, situation: &Situation, quiet: Move) -> i32 {
        let step = Step::of(board, quiet).index();
        let [first, second, fourth] = situation.earlier;
        i32::from(self.butterfly[usize::from(situation.route(board, quiet).0) % ROUTES])
            + i32::from(self.continuations[first.index()][step])
            + i32::from(self.continuations[second.index()][step])
            + i32::from(self.continuations[fourth.index()][step]) / 2
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, noisy: Move) -> i32 {
        self.captures[Step::of(board, noisy).index()][board.victim(noisy).role_index()].into()
    }

    #[inline(always)]
    pub fn reward(&mut self, board: &Board, situation: &Situation, played: Move, bonus: i32) {
        let step = Step::of(board, played);
        if board.is_noisy(played) {
            return nudge(&mut self.captures[step.index()][board.victim(played).role_index()], bonus, HISTORY_LIMIT);
        }
        self.reward_route(situation.route(board, played), bonus);
        let [first, second, fourth] = situation.earlier;
        self.reward_continuation(first, step, bonus);
        self.reward_continuation(second, step, bonus);
        self.reward_continuation(fourth, step, bonus / 2);
    }

    #[inline(always)]
    pub fn reward_route(&mut self, route: Route, bonus: i32) {
        nudge(&mut self.butterfly[usize::from(route.0) % ROUTES], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, earlier: Step, step: Step, bonus: i32) {
        if earlier != Step::NONE {
            nudge(&mut self.continuations[earlier.index()][step.index()], bonus, HISTORY_LIMIT);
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

/// Adds less the nearer the value is to `limit`, so that old records fade and none overflows.
#[inline(always)]
pub fn nudge(value: &mut i16, bonus: i32, limit: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / limit) as i16;
}
