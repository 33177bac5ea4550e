//! The hidden layer along a line of play. A move is only noted; its sums are made when a score is wanted.

use shakmaty::{Color, Role, Square};

use super::cpu::Cpu;
use super::mop_up;
use super::network::{HIDDEN, Network, Row, View};
use crate::board::{Board, Changes, PieceCode};

struct Frame {
    sums: [Row; 2],
    up_to_date: [bool; 2],
    changes: Changes,
}

impl Frame {
    const BLANK: Self = Self { sums: [Row([0; HIDDEN]); 2], up_to_date: [false; 2], changes: Changes::NONE };
}

pub struct Evaluator {
    frames: Vec<Frame>,
    top: usize,
}

impl Evaluator {
    /// An evaluator for lines of up to `plies` moves.
    pub fn new(plies: usize) -> Self {
        // Frames are filled in as the line first reaches them, so that a short search starts fast.
        let mut frames = Vec::with_capacity(plies + 1);
        frames.push(Frame::BLANK);
        Self { frames, top: 0 }
    }

    /// Starts a line at `board`.
    #[inline(always)]
    pub fn reset(&mut self, board: &Board) {
        self.top = 0;
        for color in Color::ALL {
            self.rebuild(board, color);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, changes: Changes) {
        self.top += 1;
        if self.top == self.frames.len() {
            self.frames.push(Frame::BLANK);
        }
        let frame = &mut self.frames[self.top];
        frame.changes = changes;
        frame.up_to_date = [false; 2];
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score of `board`, which must be the end of the line, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        if let Some(score) = mop_up::score(board) {
            return score;
        }
        self.update(board);
        let sums = &self.frames[self.top].sums;
        let (ours, theirs) = (&sums[board.turn() as usize], &sums[!board.turn() as usize]);
        Network::embedded()
            .output(cpu, ours, theirs, board.occupied().count())
            .clamp(-mop_up::SURE_WIN, mop_up::SURE_WIN)
    }

    /// Makes the sums for `board`, the end of the line, ahead of need.
    #[inline(always)]
    pub fn update(&mut self, board: &Board) {
        self.catch_up(board, Color::White);
        self.catch_up(board, Color::Black);
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, color: Color) {
        let side = color as usize;
        let mut known = self.top;
        while !self.frames[known].up_to_date[side] {
            if mirrors_view(&self.frames[known].changes, color) {
                return self.rebuild(board, color);
            }
            known -= 1;
        }
        let view = View::new(color, board.king(color));
        for next in known + 1..=self.top {
            let (earlier, later) = self.frames.split_at_mut(next);
            let frame = &mut later[0];
            apply(&mut frame.sums[side], &earlier[next - 1].sums[side], &frame.changes, view);
            frame.up_to_date[side] = true;
        }
    }

    #[inline(always)]
    fn rebuild(&mut self, board: &Board, color: Color) {
        let view = View::new(color, board.king(color));
        let frame = &mut self.frames[self.top];
        let sums = &mut frame.sums[color as usize];
        *sums = Network::embedded().hidden_biases;
        for square in board.occupied() {
            for (sum, weight) in sums.0.iter_mut().zip(weights(view, (board.piece_on(square), square))) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        frame.up_to_date[color as usize] = true;
    }
}

/// Whether the king of `color` crossed the middle of the board, which changes every one of its inputs.
#[inline(always)]
fn mirrors_view(changes: &Changes, color: Color) -> bool {
    let ((mover, from), (_, to)) = (changes.removed[0], changes.added[0]);
    mover == PieceCode::new(color, Role::King) && View::new(color, from) != View::new(color, to)
}

#[inline(always)]
fn weights(view: View, (piece, square): (PieceCode, Square)) -> &'static [i16; HIDDEN] {
    &Network::embedded().input_weights[view.input(piece.index(), square)].0
}

#[inline(always)]
fn apply(sums: &mut Row, before: &Row, changes: &Changes, view: View) {
    let (added, removed) = (weights(view, changes.added[0]), weights(view, changes.removed[0]));
    let moved = |unit: usize| before.0[unit].wrapping_add(added[unit]).wrapping_sub(removed[unit]);
    if changes.removed[1].0 == PieceCode::NONE {
        for (unit, sum) in sums.0.iter_mut().enumerate() {
            *sum = moved(unit);
        }
        return;
    }
    let also_removed = weights(view, changes.removed[1]);
    for (unit, sum) in sums.0.iter_mut().enumerate() {
        *sum = moved(unit).wrapping_sub(also_removed[unit]);
    }
    if changes.added[1].0 != PieceCode::NONE {
        for (sum, weight) in sums.0.iter_mut().zip(weights(view, changes.added[1])) {
            *sum = sum.wrapping_add(*weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::tests::{game_from, random_game, seeded};
    use crate::eval::cpu::{Portable, vector_cpu};

    fn from_scratch(cpu: impl Cpu, board: &Board) -> i32 {
        let mut evaluator = Evaluator::new(0);
        evaluator.reset(board);
        evaluator.evaluate(cpu, board)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn lazy_updates_and_the_vector_path_give_the_numbers_of_a_fresh_portable_sum(seed: u64, stride in 1..5usize) {
            let mut evaluator = Evaluator::new(100);
            let mut previous: Option<Board> = None;
            random_game(seed, 100, |game| {
                match previous.replace(game.board().clone()).zip(game.moves().last()) {
                    Some((mut board, &played)) => evaluator.push(board.play(played.into())),
                    None => evaluator.reset(game.board()),
                }
                if game.moves().len() % stride == 0 {
                    let expected = from_scratch(Portable, game.board());
                    assert_eq!(evaluator.evaluate(Portable, game.board()), expected);
                    assert!(vector_cpu().is_none_or(|cpu| from_scratch(cpu, game.board()) == expected));
                }
            });
        }
    }

    #[test]
    fn the_embedded_network_knows_what_a_knight_is_worth_to_either_colour() {
        let score = |fen| from_scratch(Portable, game_from(fen, "").board());
        let white_ahead = score("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w");
        assert!(white_ahead > 300, "{white_ahead}");
        assert_eq!(score("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b"), white_ahead);
        assert!(score("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b") < -300);
    }
}
