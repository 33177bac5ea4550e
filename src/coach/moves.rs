//! A game's main line.

use shakmaty::{Chess, Color, Move, Position};

use crate::board::Game;
use crate::pgn::Record;

#[derive(Clone)]
pub struct Moves {
    pub start: Chess,
    pub played: Vec<Move>,
}

impl Moves {
    pub fn of(record: &Record) -> Self {
        Self { start: record.start.clone(), played: record.moves().collect() }
    }

    /// The game before the move with this index.
    pub fn before(&self, ply: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        self.played[..ply].iter().for_each(|&played| game.play(played));
        game
    }

    pub fn turn(&self, ply: usize) -> Color {
        self.start.turn() ^ (ply % 2 == 1)
    }

    pub fn plies_of(&self, side: Color) -> impl Iterator<Item = usize> + use<> {
        (usize::from(side != self.start.turn())..self.played.len()).step_by(2)
    }
}
