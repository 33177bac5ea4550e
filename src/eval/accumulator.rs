//! The accumulators along a line of play. Updates are lazy: a move is only noted until a score is wanted.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Role, Square};

use super::cpu::Cpu;
use super::hidden::{HIDDEN, Row};
use super::inputs::View;
use super::network::Network;
use super::outputs::output_bucket;
use super::{drawish, material, mop_up};
use crate::board::{Board, Changes, PieceCode};

struct Frame {
    sums: [Row; 2],
    up_to_date: [bool; 2],
    changes: Changes,
}

impl Frame {
    const BLANK: Self = Self { sums: [Row([0; HIDDEN]); 2], up_to_date: [false; 2], changes: Changes::NONE };
}

/// The sums for one view, with the pieces that they stand for.
struct Cached {
    sums: Row,
    pieces: [[Bitboard; 6]; 2],
}

pub struct Evaluator {
    frames: Vec<Frame>,
    top: usize,
    refresh_cache: [Option<Box<Cached>>; View::COUNT],
}

impl Evaluator {
    /// An evaluator for lines of up to `plies` moves.
    pub fn new(plies: usize) -> Self {
        // Frames are filled in as the line first reaches them, so that a short search starts fast.
        let mut frames = Vec::with_capacity(plies + 1);
        frames.push(Frame::BLANK);
        Self { frames, top: 0, refresh_cache: [const { None }; View::COUNT] }
    }

    /// Starts a line at `board`.
    #[inline(always)]
    pub fn reset(&mut self, board: &Board) {
        self.top = 0;
        for color in Color::ALL {
            self.refresh(board, color);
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
        self.score::<true>(cpu, board)
    }

    /// As `evaluate` without the scaling by material, which is the score that the model of human choice learnt from.
    #[inline(always)]
    pub fn evaluate_unscaled(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        self.score::<false>(cpu, board)
    }

    #[inline(always)]
    fn score<const SCALED: bool>(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        if let Some(score) = mop_up::score(board) {
            return score;
        }
        self.catch_up(board, Color::White);
        self.catch_up(board, Color::Black);
        let sums = &self.frames[self.top].sums;
        let (ours, theirs) = (&sums[board.turn() as usize], &sums[!board.turn() as usize]);
        let bucket = output_bucket(|role| board.role(role), [board.side(board.turn()), board.side(!board.turn())]);
        let score = Network::embedded().output(cpu, [ours, theirs], bucket).score();
        let score = if SCALED { material::scale(board, score) } else { score };
        drawish::scale(board, score.clamp(-mop_up::SURE_WIN, mop_up::SURE_WIN))
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, color: Color) {
        let side = color as usize;
        let mut king = board.king(color);
        let mut piece_count = board.occupied().count();
        let view = View::new(color, king, piece_count);
        let mut known = self.top;
        while !self.frames[known].up_to_date[side] {
            let changes = &self.frames[known].changes;
            let (mover, from) = changes.removed[0];
            king = if mover == PieceCode::new(color, Role::King) { from } else { king };
            piece_count += usize::from(changes.is_capture());
            // A change of view changes every input, so an incremental update cannot cross it.
            if View::new(color, king, piece_count) != view {
                return self.refresh(board, color);
            }
            known -= 1;
        }
        for next in known + 1..=self.top {
            let (earlier, later) = self.frames.split_at_mut(next);
            let frame = &mut later[0];
            apply(&mut frame.sums[side], &earlier[next - 1].sums[side], &frame.changes, view);
            frame.up_to_date[side] = true;
        }
    }

    /// Makes the sums from those of the last position that had this view, which is usually a near one.
    #[inline(always)]
    fn refresh(&mut self, board: &Board, color: Color) {
        let view = View::new(color, board.king(color), board.occupied().count());
        let cached = self.refresh_cache[view.index()].get_or_insert_with(|| {
            Box::new(Cached { sums: Network::embedded().hidden_biases, pieces: Default::default() })
        });
        let (mut added, mut removed) = (ArrayVec::<u16, 64>::new(), ArrayVec::<u16, 64>::new());
        for owner in Color::ALL {
            for (role, before) in Role::ALL.into_iter().zip(&mut cached.pieces[owner as usize]) {
                let piece = PieceCode::new(owner, role).index();
                let now = board.pieces(owner, role);
                for square in now ^ *before {
                    if now.contains(square) { &mut added } else { &mut removed }.push(view.input(piece, square));
                }
                *before = now;
            }
        }
        let frame = &mut self.frames[self.top];
        Network::embedded().accumulate(&mut frame.sums[color as usize], &cached.sums, &added, &removed);
        cached.sums = frame.sums[color as usize];
        frame.up_to_date[color as usize] = true;
    }
}

#[inline(always)]
fn apply(sums: &mut Row, before: &Row, changes: &Changes, view: View) {
    let input = |(piece, square): (PieceCode, Square)| view.input(piece.index(), square);
    let network = Network::embedded();
    let added = input(changes.added[0]);
    let removed = input(changes.removed[0]);
    // A call for each count of inputs, so that each is compiled without loops over them.
    if changes.removed[1].0 == PieceCode::NONE {
        network.accumulate(sums, before, &[added], &[removed]);
    } else if changes.is_capture() {
        network.accumulate(sums, before, &[added], &[removed, input(changes.removed[1])]);
    } else {
        network.accumulate(sums, before, &changes.added.map(input), &changes.removed.map(input));
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::board::tests::{game_from, random_game, seeded};
    use crate::eval::cpu::{CodePath, Portable, on_cpu};
    use crate::eval::to_centipawns;

    fn from_scratch(cpu: impl Cpu, board: &Board) -> i32 {
        let mut evaluator = Evaluator::new(0);
        evaluator.reset(board);
        evaluator.evaluate(cpu, board)
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn moves_made_and_taken_back_give_the_numbers_of_a_fresh_portable_sum_on_every_path(seed: u64) {
            let mut rng = SmallRng::seed_from_u64(seed);
            let mut line = Vec::new();
            random_game(seed, rng.random_range(1..100), |game| line = vec![game.board().clone()]);
            let mut evaluator = Evaluator::new(200);
            evaluator.reset(&line[0]);
            for _ in 0..200 {
                let mut board = line[line.len() - 1].clone();
                if rng.random_bool(0.4) {
                    let expected = from_scratch(Portable, &board);
                    for path in CodePath::available() {
                        assert_eq!(on_cpu!(path, |cpu| evaluator.evaluate(cpu, &board)), expected);
                    }
                }
                if let Some(&legal) = board.legal_moves().choose(&mut rng).filter(|_| rng.random_bool(0.55)) {
                    evaluator.push(board.play(legal));
                    line.push(board);
                } else if line.len() > 1 {
                    evaluator.pop();
                    line.pop();
                }
            }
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

    #[test]
    fn the_embedded_network_tells_a_fortress_from_a_win_with_the_same_men() {
        let score = |fen| to_centipawns(from_scratch(Portable, game_from(fen, "").board()));
        for (fortress, win) in [
            ("1k6/1p6/r7/8/4K3/8/6Q1/8 b", "8/8/3k4/3p4/8/r7/4K3/6Q1 w"),
            ("8/8/8/8/1K6/3Q4/5p2/6k1 w", "8/8/8/8/1K6/2Q5/4p3/5k2 w"),
        ] {
            assert!(score(fortress).abs() < 70 && score(win) > 150, "{}, {}", score(fortress), score(win));
        }
    }

    #[test]
    fn the_embedded_network_scores_a_greater_rout_higher() {
        let score = |rank| {
            from_scratch(Portable, game_from(&format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"), "").board())
        };
        let scores = ["rnbqkbnr", "r1bqkbnr", "rnb1kbnr", "2b1kbn1", "4k3"].map(score);
        assert!(scores.is_sorted(), "{scores:?}");
    }
}
