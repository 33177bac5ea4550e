//! A position together with the moves that led to it.

use shakmaty::{Chess, EnPassantMode, Position, Setup};

use super::fen::repair;
use super::{Board, Move};

/// The rules that draw a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Draw {
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

#[derive(Clone, Debug)]
pub struct Game {
    start: Chess,
    position: Chess,
    board: Board,
    moves: Vec<shakmaty::Move>,
    /// The key of every position so far, the present one last.
    keys: Vec<u64>,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Chess::default())
    }
}

impl Game {
    pub fn new(start: Chess) -> Self {
        let board = Board::from(&start);
        Self { keys: vec![board.key()], position: start.clone(), start, board, moves: Vec::new() }
    }

    pub fn start(&self) -> &Chess {
        &self.start
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[shakmaty::Move] {
        &self.moves
    }

    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// A hash of the positions up to the one after `plies` moves.
    pub fn fingerprint(&self, plies: usize) -> u64 {
        self.keys[..=plies].iter().fold(0, |sum: u64, key| sum.wrapping_mul(0x0000_0100_0000_01b3) ^ key)
    }

    /// The keys of the positions that could still come again, the present one last.
    pub fn repeatable_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(usize::from(self.board.halfmoves()) + 1)..]
    }

    /// How many times the present position has stood on the board, this time included.
    pub fn repetitions(&self) -> usize {
        self.repeatable_keys().iter().filter(|&&key| key == self.board.key()).count()
    }

    /// shakmaty's form of a move, if it is legal.
    pub fn checked(&self, candidate: Move) -> Option<shakmaty::Move> {
        self.position.legal_moves().into_iter().find(|&legal| candidate == legal.into())
    }

    pub fn play(&mut self, legal: shakmaty::Move) {
        self.position.play_unchecked(legal);
        self.board.play(legal.into());
        self.moves.push(legal);
        self.keys.push(self.board.key());
    }

    pub fn after(&self, legal: shakmaty::Move) -> Self {
        let mut next = self.clone();
        next.play(legal);
        next
    }

    /// The game as it stood after its first `plies` moves.
    pub fn truncated(&self, plies: usize) -> Self {
        let mut game = Self::new(self.start.clone());
        self.moves[..plies].iter().for_each(|&played| game.play(played));
        game
    }

    /// The rule that draws the game, claimed or not.
    pub fn draw(&self) -> Option<Draw> {
        if self.position.legal_moves().is_empty() {
            (!self.position.is_check()).then_some(Draw::Stalemate)
        } else if self.position.is_insufficient_material() {
            Some(Draw::InsufficientMaterial)
        } else if self.repetitions() >= 3 {
            Some(Draw::Repetition)
        } else {
            (self.position.halfmoves() >= 100).then_some(Draw::FiftyMoves)
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.draw().is_some()
    }

    /// A game that starts from this position with the other side to move; `None` in check.
    pub fn after_passing(&self) -> Option<Self> {
        let setup = self.position.to_setup(EnPassantMode::Legal).into_swapped_turn();
        repair(Setup { ep_square: None, ..setup }, self.position.castles().mode()).ok().map(Self::new)
    }

    /// How much of a line can be played before repetition or the fifty-move rule ends the game; one ply at least.
    pub fn playable_length(&self, line: &[Move]) -> usize {
        let mut keys = self.repeatable_keys().to_vec();
        let mut board = self.board.clone();
        let ends_game = |&legal: &Move| {
            board.play(legal);
            keys.push(board.key());
            board.halfmoves() >= 100 || keys.iter().filter(|&&key| key == board.key()).count() >= 3
        };
        line.iter().position(ends_game).map_or(line.len(), |last| last + 1)
    }
}
