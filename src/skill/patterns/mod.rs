//! Patterns: the convolutional network that says which moves the look of the board suggests to a person.
//!
//! It learnt from Maia and from people's games, by scripts/train_patterns.py. Only its last step knows the rating, so
//! one pass serves every rating.

mod layer;
pub mod planes;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use super::Rating;
use crate::board::{Game, Move};
use crate::eval::cpu::{CodePath, Cpu, on_cpu};
use layer::{CHANNELS, Channels, Convolution, Linear, Squares};
use planes::{PLIES_SHOWN, planes, route};

const BLOCKS: usize = 8;
const MIDDLE_RATING: i32 = 1600;
const RATING_SPREAD: f32 = 700.0;

/// The file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Network {
    magic: [u8; 32],
    /// Added to the logit of a move by what it promotes to.
    promotions: [f32; 8],
    /// Each channel's weight as a parabola in the rating: the constant, linear and square terms of [`Appeal`].
    tastes: [Channels; 3],
    square_biases: Squares,
    stem: Convolution,
    blocks: [Block; BLOCKS],
    origins: Linear,
    targets: Linear,
}

/// Two convolutions, the first of which is also told each channel's mean and maximum over the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    first: Convolution,
    from_means: Linear,
    from_maxima: Linear,
    second: Convolution,
}

#[repr(C, align(64))]
struct AlignedBytes([u8; size_of::<Network>()]);

static WEIGHTS: AlignedBytes = AlignedBytes(*include_bytes!("weights.bin"));

/// One move's logit, as a parabola in the rating.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Appeal([f32; 3]);

impl Appeal {
    pub fn logit(self, rating: Rating) -> f32 {
        let spreads = (rating.number() - MIDDLE_RATING) as f32 / RATING_SPREAD;
        let [middle, slope, curve] = self.0;
        middle + spreads * (slope + spreads * curve)
    }
}

/// `moves` must be legal.
pub fn appeals(game: &Game, moves: &[Move]) -> Vec<Appeal> {
    appeals_on(CodePath::chosen(), game, moves)
}

fn appeals_on(path: CodePath, game: &Game, moves: &[Move]) -> Vec<Appeal> {
    let network: &Network = bytemuck::from_bytes(&WEIGHTS.0);
    let mut squares = Box::new([Channels::zeroed(); 64]);
    for (channel, plane) in planes(game, PLIES_SHOWN).into_iter().enumerate() {
        plane.into_iter().for_each(|square| squares[square as usize].0[channel] = 1.0);
    }
    let [origins, targets] = on_cpu!(path, |cpu| network.run(cpu.simd(), &mut squares));
    let appeal = |&legal: &Move| {
        let [origin, target, promotion] = route(game.board().turn(), legal);
        let mut products = origins[origin];
        products.merge(&targets[target], |origin, target| origin * target);
        let [middle, slope, curve] =
            network.tastes.each_ref().map(|taste| super::intuition::dot(&products.0, &taste.0));
        Appeal([middle + network.promotions[promotion], slope, curve])
    };
    moves.iter().map(appeal).collect()
}

impl Network {
    /// Returns each square's embedding as a move's origin, and as its target.
    fn run<S: Simd>(&self, simd: S, squares: &mut Squares) -> [Box<Squares>; 2] {
        let mut sums = self.stem.apply(simd, squares);
        add_and_rectify(simd, &mut sums, |square| &self.square_biases[square]);
        *squares = *sums;
        for block in &self.blocks {
            let mut hidden = block.first.apply(simd, squares);
            let overview = block.overview(simd, squares);
            add_and_rectify(simd, &mut hidden, |_| &overview);
            let change = block.second.apply(simd, &hidden);
            add_and_rectify(simd, squares, |square| &change[square]);
        }
        [&self.origins, &self.targets].map(|layer| layer.apply(simd, squares))
    }
}

impl Block {
    fn overview<S: Simd>(&self, simd: S, squares: &Squares) -> Channels {
        let mut means = Channels([0.0; CHANNELS]);
        let mut maxima = means;
        for square in squares {
            means.merge(square, |mean, value| mean + value / 64.0);
            maxima.merge(square, larger);
        }
        let mut overview = self.from_means.apply_to_one(simd, &means);
        overview.merge(&self.from_maxima.apply_to_one(simd, &maxima), |one, other| one + other);
        overview
    }
}

fn add_and_rectify<'a>(simd: impl Simd, squares: &mut Squares, term: impl Fn(usize) -> &'a Channels) {
    simd.vectorize(
        #[inline(always)]
        || {
            for (square, channels) in squares.iter_mut().enumerate() {
                channels.merge(term(square), |own, term| larger(own + term, 0.0));
            }
        },
    );
}

/// Not `f32::max`, which may return either of 0.0 and -0.0, and spends time on NaN.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

    fn favourite(game: &Game, rating: i64) -> String {
        let moves = game.board().legal_moves();
        let logits = appeals(game, &moves).into_iter().map(|appeal| appeal.logit(Rating::clamped(rating)));
        let (_, best) = logits.zip(moves).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        best.to_uci(shakmaty::CastlingMode::Standard).to_string()
    }

    #[test]
    fn the_file_is_of_the_version_that_is_read() {
        assert!(bytemuck::from_bytes::<Network>(&WEIGHTS.0).magic.starts_with(b"ladya patterns 1\n"));
    }

    #[test]
    fn either_side_recaptures_castles_and_promotes_to_a_queen() {
        for (fen, moves, wanted) in [
            (START, "e2e4 d7d5 e4d5", "d8d5"),
            (START, "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6", "e1g1"),
            (START, "d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6 g1f3", "e8g8"),
            ("8/1P4k1/8/8/8/8/6K1/8 w", "", "b7b8q"),
            ("8/6k1/8/8/8/8/1p4K1/8 b", "", "b2b1q"),
        ] {
            assert_eq!(favourite(&game_from(fen, moves), 2000), wanted);
        }
    }

    #[test]
    fn every_code_path_gives_the_same_bits() {
        let game = game_from(START, "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 c1g5");
        let moves = game.board().legal_moves();
        for path in CodePath::available() {
            assert_eq!(appeals_on(path, &game, &moves), appeals(&game, &moves), "{}", path.name());
        }
    }
}
