//! Random openings that neither side has already won.

use std::io;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use shakmaty::{Chess, Position};

use crate::board::{Game, parse_fen};
use crate::eval::to_centipawns;
use crate::search::{Limits, Request, Searcher, Signals};

const TABLE_KILOBYTES: usize = 1024;
const JUDGING_NODES: u64 = 4000;
const LARGEST_LEAD_CENTIPAWNS: i32 = 250;
/// After this many lopsided tries the most even one will do, so that a book of won positions stalls nothing.
const TRIES: usize = 40;

pub enum Start<'a> {
    Usual,
    Chess960,
    Book { length: usize, position: &'a dyn Fn(usize) -> io::Result<Chess> },
}

/// The same seed gives the same openings.
pub struct Openings<'a> {
    start: Start<'a>,
    plies: u8,
    dice: ChaCha8Rng,
    searcher: Searcher,
}

impl<'a> Openings<'a> {
    /// Each opening has `plies` random moves or one more, so that both sides get to start. With 0 it has none.
    pub fn new(start: Start<'a>, plies: u8, seed: u64) -> io::Result<Self> {
        let searcher = Searcher::new(TABLE_KILOBYTES).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { start, plies, dice: ChaCha8Rng::seed_from_u64(seed), searcher })
    }

    pub fn draw(&mut self, signals: &Signals) -> io::Result<Chess> {
        let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
        let mut most_even: Option<(i32, Game)> = None;
        for _ in 0..TRIES {
            let game = self.play_at_random()?;
            if game.position().is_game_over() {
                continue;
            }
            let report = self.searcher.search(&Request::plain(&game, &limits, signals), &mut |_| {});
            if signals.is_stopped() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let lead = to_centipawns(report.lines[0].score).abs();
            if most_even.as_ref().is_none_or(|(least, _)| lead < *least) {
                most_even = Some((lead, game));
            }
            if lead <= LARGEST_LEAD_CENTIPAWNS {
                break;
            }
        }
        let (_, game) = most_even.ok_or_else(|| io::Error::other("every opening that was tried is a finished game"))?;
        Ok(game.position().clone())
    }

    fn play_at_random(&mut self) -> io::Result<Game> {
        let mut game = Game::new(match self.start {
            Start::Usual => Chess::default(),
            Start::Chess960 => self.chess960_start()?,
            Start::Book { length, position } => position(self.dice.random_range(0..length as u64) as usize)?,
        });
        for _ in 0..self.plies + self.dice.random_range(0..=self.plies.min(1)) {
            let Some(&legal) = game.position().legal_moves().choose(&mut self.dice) else { break };
            game.play(legal);
        }
        Ok(game)
    }

    /// Shuffles until the king is between the rooks and the bishops are on both colours.
    fn chess960_start(&mut self) -> io::Result<Chess> {
        let mut pieces = ['r', 'n', 'b', 'q', 'k', 'b', 'n', 'r'];
        loop {
            pieces.shuffle(&mut self.dice);
            let rank = String::from_iter(pieces);
            let bishop_files: usize = rank.match_indices('b').map(|(file, _)| file).sum();
            if bishop_files % 2 == 1 && rank.replace(['n', 'b', 'q'], "") == "rkr" {
                let fen = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase());
                return parse_fen(&fen, true).map_err(io::Error::other);
            }
        }
    }
}
