//! A Stockfish network file, read here as a teacher. Its label is the network's own output, stretched where it is
//! large, and without the scaling by material that Stockfish lays over it.
//!
//! The format is that of Stockfish 16.1 to 17.1: HalfKAv2 inputs, a pairwise product, and eight stacks of three layers.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use shakmaty::{Bitboard, Color, Role, Square};

use super::dataset::LARGEST_SCORE;
use super::named;
use crate::board::Board;

const VERSION: i32 = 0x7af3_2f20;
const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";
const INPUTS_PER_KING: usize = 11 * 64;
const INPUTS: usize = 32 * INPUTS_PER_KING;
const STACKS: usize = 8;
/// The first layer's last output skips the other two layers.
const FIRST_OUTPUTS: usize = 16;
const SECOND_OUTPUTS: usize = 32;
/// The network's output for a lead that wins about half of the games, which is one pawn to Ladya.
const OUTPUT_PER_PAWN: i32 = 300 * 16;
/// Beyond this many centipawns the network's scores flatten, until a queen is hardly more than a rook. That part is
/// doubled, so that material still counts in a won game.
const FLAT_FROM: i32 = 500;
/// Units are summed this many at a time, so that the sums stay in registers.
const CHUNK: usize = 128;

type Chunk = [i16; CHUNK];

struct Layer {
    biases: Vec<i32>,
    weights: Vec<i8>,
}

impl Layer {
    #[inline(always)]
    fn apply<const OUTPUTS: usize>(&self, level: Level, inputs: &[u8]) -> [i32; OUTPUTS] {
        let mut outputs = self.biases();
        self.add(level, inputs, 0, &mut outputs);
        outputs
    }

    fn biases<const OUTPUTS: usize>(&self) -> [i32; OUTPUTS] {
        std::array::from_fn(|output| self.biases[output])
    }

    /// Adds to `outputs` the contribution of a run of the layer's inputs, which starts at index `first`.
    #[inline(always)]
    fn add(&self, level: Level, inputs: &[u8], first: usize, outputs: &mut [i32]) {
        for (weights, output) in self.weights.chunks(self.weights.len() / outputs.len()).zip(outputs) {
            *output = output.wrapping_add(dot(level, inputs, &weights[first..][..inputs.len()]));
        }
    }
}

/// Inputs are under 128, and come in whole groups of 32.
#[inline(always)]
fn dot(level: Level, inputs: &[u8], weights: &[i8]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx512), (inputs, [])) = (level.as_avx512(), inputs.as_chunks()) {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdFrom, i8x64, u8x64};
        fearless_simd::kernel!(
            #[inline(always)]
            fn byte_dot(avx512: Avx512, inputs: &[[u8; 64]], weights: &[[i8; 64]]) -> i32 {
                let mut sums = _mm512_setzero_si512();
                for (&inputs, &weights) in inputs.iter().zip(weights) {
                    let inputs = u8x64::simd_from(avx512, inputs);
                    let weights = i8x64::simd_from(avx512, weights);
                    sums = _mm512_dpbusd_epi32(sums, inputs.into(), weights.into());
                }
                _mm512_reduce_add_epi32(sums)
            }
        );
        return byte_dot(avx512, inputs, weights.as_chunks().0);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        use std::arch::x86_64::*;

        use bytemuck::cast;
        fearless_simd::kernel!(
            #[inline(always)]
            fn byte_dot(_avx2: Avx2, inputs: &[[u8; 32]], weights: &[[i8; 32]]) -> i32 {
                let mut sums = _mm256_setzero_si256();
                for (&inputs, &weights) in inputs.iter().zip(weights) {
                    let pairs = _mm256_maddubs_epi16(cast(inputs), cast(weights));
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
                cast::<_, [i32; 8]>(sums).into_iter().sum()
            }
        );
        return byte_dot(avx2, inputs.as_chunks().0, weights.as_chunks().0);
    }
    let _ = level;
    inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input) * i32::from(weight)).sum()
}

pub struct Nnue {
    biases: Vec<i16>,
    weights: Vec<i16>,
    /// For each input and stack, a score that goes straight to the output.
    material: Vec<i32>,
    stacks: Vec<[Layer; 3]>,
}

impl Nnue {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(named(path))?;
        let fault = || format!("{}: it is not a network of Stockfish 16.1 to 17.1", path.display());
        Self::parse(Cursor(&bytes)).with_context(fault)
    }

    fn parse(mut file: Cursor) -> Result<Self> {
        ensure!(file.word()? == VERSION, "it has another version");
        let _hash = file.word()?;
        let description = file.word()?;
        file.take(description as usize)?;
        file.word()?;
        let biases = file.compressed(0, |number| number as i16)?;
        let width = biases.len();
        ensure!(width % CHUNK == 0 && (CHUNK..=4096).contains(&width), "it is {width} units wide");
        let weights = file.compressed(INPUTS * width, |number| number as i16)?;
        let material = file.compressed(0, |number| number)?;
        ensure!(weights.len() == INPUTS * width && material.len() == INPUTS * STACKS, "it has other inputs");
        let mut stack = || {
            file.word()?;
            Ok([file.layer(width, FIRST_OUTPUTS)?, file.layer(32, SECOND_OUTPUTS)?, file.layer(SECOND_OUTPUTS, 1)?])
        };
        let stacks = (0..STACKS).map(|_| stack()).collect::<Result<_>>()?;
        ensure!(file.0.is_empty(), "it has other layers");
        Ok(Self { biases, weights, material, stacks })
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).context("it ends too soon")
    }

    fn word(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.try_into()?))
    }

    fn layer(&mut self, inputs: usize, outputs: usize) -> Result<Layer> {
        let biases = (0..outputs).map(|_| self.word()).collect::<Result<_>>()?;
        Ok(Layer { biases, weights: bytemuck::cast_slice(self.take(inputs * outputs)?).to_vec() })
    }

    /// A block of signed LEB128 numbers.
    fn compressed<T>(&mut self, expected: usize, convert: impl Fn(i32) -> T) -> Result<Vec<T>> {
        ensure!(self.take(COMPRESSED.len())? == COMPRESSED, "it is not compressed");
        let length = self.word()? as usize;
        let mut numbers = Vec::with_capacity(expected);
        crate::search::request_huge_pages(numbers.spare_capacity_mut());
        for bytes in self.take(length)?.split_inclusive(|byte| byte & 0x80 == 0) {
            let sign = -i32::from(bytes[bytes.len() - 1] >> 6 & 1);
            numbers.push(convert(bytes.iter().rfold(sign, |high, byte| high << 7 | i32::from(byte & 0x7f))));
        }
        Ok(numbers)
    }
}

/// The sums for one side with its king on one square, as they were when last needed.
#[derive(Clone)]
struct Sums {
    pieces: [[Bitboard; 6]; 2],
    units: Vec<i16>,
    material: [i32; STACKS],
}

/// What the two sides of a position add up to.
struct Totals {
    stack: usize,
    material: i32,
    first_layer: [i32; FIRST_OUTPUTS],
}

pub struct NnueTeacher<'a> {
    network: &'a Nnue,
    cache: Vec<Sums>,
    products: Vec<u8>,
    level: Level,
}

impl<'a> NnueTeacher<'a> {
    pub fn new(network: &'a Nnue) -> Self {
        let empty = Sums { pieces: Default::default(), units: network.biases.clone(), material: [0; STACKS] };
        Self { network, cache: vec![empty; 2 * 64], products: vec![0; network.biases.len() / 2], level: Level::new() }
    }

    /// The movers' scores in centipawns. Fetching weights is most of the work, and each square of a king has its own,
    /// so the sides of all the boards are taken in the order of those squares.
    pub fn scores(&mut self, boards: &[&Board]) -> Vec<i32> {
        let mut sides: Vec<_> = (0..boards.len()).flat_map(|index| Color::ALL.map(|color| (index, color))).collect();
        sides.sort_by_cached_key(|&(index, color)| {
            let king = boards[index].king(color);
            (input(color, king, color, Role::King, king) as u16, color.is_white(), king)
        });
        let begin = |board: &&Board| {
            let stack = ((board.occupied().count() - 1) / 4).min(STACKS - 1);
            Totals { stack, material: 0, first_layer: self.network.stacks[stack][0].biases() }
        };
        let mut totals: Vec<Totals> = boards.iter().map(begin).collect();
        for (index, color) in sides {
            dispatch!(self.level, _simd => self.add_side(boards[index], color, &mut totals[index]));
        }
        let score = |totals| dispatch!(self.level, _simd => self.output(totals)) / (OUTPUT_PER_PAWN / 100);
        totals.iter().map(score).map(stretched).collect()
    }

    #[inline(always)]
    fn add_side(&mut self, board: &Board, color: Color, totals: &mut Totals) {
        let sums = &mut self.cache[color as usize * 64 + board.king(color) as usize];
        sums.update(self.network, board, color);
        let (sign, first_input) = if color == board.turn() { (1, 0) } else { (-1, self.products.len()) };
        totals.material = totals.material.wrapping_add(sums.material[totals.stack].wrapping_mul(sign));
        let (low, high) = sums.units.split_at(self.products.len());
        for ((product, &low), &high) in self.products.iter_mut().zip(low).zip(high) {
            *product = ((low.clamp(0, 127) * high.clamp(0, 127)) >> 7) as u8;
        }
        self.network.stacks[totals.stack][0].add(self.level, &self.products, first_input, &mut totals.first_layer);
    }

    #[inline(always)]
    fn output(&self, totals: &Totals) -> i32 {
        let [_, second, third] = &self.network.stacks[totals.stack];
        let clip = |sum: i32| (sum >> 6).clamp(0, 127) as u8;
        let [sums @ .., skip] = totals.first_layer;
        let mut activated = [0; 32];
        for (unit, &sum) in sums.iter().enumerate() {
            activated[unit] = (i64::from(sum).pow(2) >> 19).min(127) as u8;
            activated[sums.len() + unit] = clip(sum);
        }
        let [positional] = third.apply(self.level, &second.apply::<SECOND_OUTPUTS>(self.level, &activated).map(clip));
        (i64::from(totals.material / 2) + i64::from(positional) + i64::from(skip) * (600 * 16) / (127 * 64)) as i32
    }
}

fn stretched(score: i32) -> i32 {
    (2 * score - score.clamp(-FLAT_FROM, FLAT_FROM)).clamp(-LARGEST_SCORE, LARGEST_SCORE)
}

impl Sums {
    #[inline(always)]
    fn update(&mut self, network: &Nnue, board: &Board, color: Color) {
        let now = Color::ALL.into_iter().flat_map(|owner| Role::ALL.map(|role| (owner, role)));
        let changes: usize = now
            .map(|(owner, role)| (self.pieces[owner as usize][role as usize - 1] ^ board.pieces(owner, role)).count())
            .sum();
        // If the cached position is too different, as from another game, a full refresh is cheaper.
        if changes > board.occupied().count() {
            self.pieces = Default::default();
            self.units.copy_from_slice(&network.biases);
            self.material = [0; STACKS];
        }
        let (mut added, mut removed) = (ArrayVec::<usize, 64>::new(), ArrayVec::<usize, 64>::new());
        for owner in Color::ALL {
            for (role, before) in Role::ALL.into_iter().zip(&mut self.pieces[owner as usize]) {
                let now = board.pieces(owner, role);
                let input = |square| input(color, board.king(color), owner, role, square);
                added.extend((now & !*before).into_iter().map(input));
                removed.extend((*before & !now).into_iter().map(input));
                *before = now;
            }
        }
        let rows: &[Chunk] = network.weights.as_chunks().0;
        let width = self.units.len() / CHUNK;
        for (index, units) in self.units.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            let mut sums = *units;
            for input in &added {
                sums.iter_mut()
                    .zip(&rows[input * width + index])
                    .for_each(|(sum, &term)| *sum = sum.wrapping_add(term));
            }
            for input in &removed {
                sums.iter_mut()
                    .zip(&rows[input * width + index])
                    .for_each(|(sum, &term)| *sum = sum.wrapping_sub(term));
            }
            *units = sums;
        }
        for (inputs, sign) in [(&added, 1), (&removed, -1)] {
            for input in inputs {
                for (sum, term) in self.material.iter_mut().zip(&network.material[input * STACKS..][..STACKS]) {
                    *sum = sum.wrapping_add(term.wrapping_mul(sign));
                }
            }
        }
    }
}

/// Each side sees itself at the bottom, with its king on the right half. Both kings share one plane.
#[inline(always)]
fn input(color: Color, king: Square, owner: Color, role: Role, square: Square) -> usize {
    let flip = color.fold_wb(0, 56) ^ if king as usize & 4 == 0 { 7 } else { 0 };
    let king = king as usize ^ flip;
    let plane = 2 * (role as usize - 1) + usize::from(owner != color && role != Role::King);
    ((7 - king / 8) * 4 + 7 - king % 8) * INPUTS_PER_KING + plane * 64 + (square as usize ^ flip)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    /// The narrowest file, in which each pawn of one's own is worth three pawns (14,400) and all else is zero.
    fn pawn_counter() -> Vec<u8> {
        let block = |bytes: &[u8]| [COMPRESSED, &(bytes.len() as u32).to_le_bytes(), bytes].concat();
        let worth = |input: usize| if input % INPUTS_PER_KING < 64 { &[0x80, 0xe1, 0x01][..] } else { &[0] };
        let material: Vec<u8> = (0..INPUTS).flat_map(|input| worth(input).repeat(STACKS)).collect();
        let stacks = vec![0; STACKS * (4 + (4 + CHUNK) * FIRST_OUTPUTS + 36 * SECOND_OUTPUTS + 36)];
        let header = [VERSION, 0, 0, 0].map(i32::to_le_bytes).concat();
        [header, block(&[0; CHUNK]), block(&vec![0; CHUNK * INPUTS]), block(&material), stacks].concat()
    }

    #[test]
    fn a_file_is_read_and_scores_for_the_side_to_move_and_a_cut_one_is_refused() {
        let file = pawn_counter();
        let network = Nnue::parse(Cursor(&file)).unwrap();
        let mut teacher = NnueTeacher::new(&network);
        let games = ["4k3/p7/8/8/8/8/PPP5/4K3 w", "4k3/p7/8/8/8/8/1PP5/4K3 b", "4k3/5ppp/8/8/8/8/7P/4K3 b"]
            .map(|fen| game_from(fen, ""));
        assert_eq!(teacher.scores(&games.each_ref().map(|game| game.board())), [700, -300, 700]);
        assert!(Nnue::parse(Cursor(&file[..file.len() - 1])).is_err());
    }

    #[test]
    fn compressed_numbers_keep_their_sign() {
        let block = [COMPRESSED, &[6, 0, 0, 0, 0x02, 0x7e, 0xff, 0x00, 0x80, 0x7f]].concat();
        assert_eq!(Cursor(&block).compressed(0, |number| number).unwrap(), [2, -2, 127, -128]);
    }
}
