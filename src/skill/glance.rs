//! What a move is worth at a glance: the evaluation once the obvious captures are made.

use arrayvec::ArrayVec;

use crate::board::{Board, Move, exchange_value};
use crate::eval::Evaluator;
use crate::eval::cpu::Cpu;

const LONGEST_EXCHANGE: usize = 5;
/// Only the most valuable captures are followed, which also bounds the work on a board full of queens.
const CAPTURES_TRIED: usize = 3;
pub const GLANCED_MATE: i32 = 10_000;

pub struct Glance {
    pub after: Board,
    /// The evaluation for the mover, before any reply.
    pub at_face_value: i32,
    /// The evaluation for the mover, after the captures that follow.
    pub settled: i32,
    /// The opponent's best capture, if one is better than none.
    pub punishment: Option<Move>,
    pub ends_game: bool,
}

pub struct Glancer<C> {
    cpu: C,
    evaluator: Evaluator,
}

impl<C: Cpu> Glancer<C> {
    pub fn new(cpu: C, board: &Board) -> Self {
        let mut evaluator = Evaluator::new(LONGEST_EXCHANGE + 1);
        evaluator.reset(board);
        Self { cpu, evaluator }
    }

    pub fn glance(&mut self, board: &Board, legal: Move) -> Glance {
        let mut after = board.clone();
        self.evaluator.push(after.play(legal));
        let ends_game = (after.in_check() || !after.has_pieces(after.turn())) && after.legal_moves().is_empty();
        let standing = self.evaluate(&after);
        let (settled, punishment) = match (ends_game, after.in_check()) {
            (true, true) => (-GLANCED_MATE, None),
            (true, false) => (0, None),
            (false, true) => self.evade(&after),
            (false, false) => self.settle(&after, standing, GLANCED_MATE, LONGEST_EXCHANGE),
        };
        self.evaluator.pop();
        Glance { after, at_face_value: -standing, settled: -settled, punishment, ends_game }
    }

    /// A check must be answered before anything is counted, or a fork with check would look harmless.
    fn evade(&mut self, board: &Board) -> (i32, Option<Move>) {
        let mut best = (-GLANCED_MATE, None);
        for evasion in board.legal_moves() {
            if let Some(value) = self.value_above(board, evasion, Some(best.0)) {
                best = (value, board.is_noisy(evasion).then_some(evasion));
            }
        }
        best
    }

    /// What a move is worth once the captures are made, if that is above `floor`.
    #[inline(always)]
    pub fn value_above(&mut self, board: &Board, legal: Move, floor: Option<i32>) -> Option<i32> {
        let mut after = board.clone();
        self.evaluator.push(after.play(legal));
        let standing = self.evaluate(&after);
        let enough = floor.map_or(i32::MAX, |floor| -floor);
        let value =
            if standing >= enough { standing } else { self.settle(&after, standing, enough, LONGEST_EXCHANGE).0 };
        self.evaluator.pop();
        (value < enough).then_some(-value)
    }

    /// Plays a move for good: later glances start after it.
    #[cfg(feature = "train")]
    pub fn advance(&mut self, board: &mut Board, legal: Move) {
        self.evaluator.push(board.play(legal));
    }

    /// Starts a new line at `board`.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn restart(&mut self, board: &Board) {
        self.evaluator.reset(board);
    }

    /// The score for the side to move of `board`, which must be the end of the line.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || self.evaluator.evaluate_unscaled(cpu, board),
        )
    }

    fn settle(&mut self, board: &Board, standing: i32, enough: i32, plies: usize) -> (i32, Option<Move>) {
        let mut best = (standing, None);
        if plies == 0 || standing >= enough {
            return best;
        }
        let mut captures = ArrayVec::new();
        board.noisy_moves(&mut captures);
        captures.retain(|capture| board.is_safe(*capture) && board.see_at_least(*capture, 0));
        captures.sort_by_key(|&capture| {
            (-exchange_value(board.victim(capture)), board.piece_on(capture.origin()).role_index())
        });
        for &capture in captures.iter().take(CAPTURES_TRIED) {
            let mut next = board.clone();
            self.evaluator.push(next.play(capture));
            let standing = self.evaluate(&next);
            let value = -self.settle(&next, standing, -best.0, plies - 1).0;
            self.evaluator.pop();
            if value > best.0 {
                best = (value, Some(capture));
            }
            if value >= enough {
                break;
            }
        }
        best
    }
}
