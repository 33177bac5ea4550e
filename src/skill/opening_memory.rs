//! What players remember of well-trodden positions: which moves people played there, and what each is known to lose.
//!
//! `ladya train openings` writes the file. How far each rating heeds it is learnt with the weights of calculation.

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, Move};

/// Intuition's chances count as this many games beside those remembered.
const INTUITIONS_GAMES: f32 = 8.0;
/// A position is half familiar after this many games.
const GAMES_TO_KNOW: f32 = 6.0;

/// One move of one position. The file is an array of records by rising key, with little-endian numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    key: [u8; 4],
    played: [u8; 2],
    games: [u8; 4],
    /// The points of winning chances that the move gives up, by a longer search than a level makes.
    loss: u8,
}

/// The records of one position. There are none for most.
#[derive(Clone, Copy)]
pub struct OpeningMemory<'a>(&'a [Record]);

/// The part of a position's key that a record holds.
pub fn short_key(key: u64) -> u32 {
    (key >> 32) as u32
}

impl Record {
    #[cfg(any(test, feature = "train"))]
    pub fn new(key: u64, played: Move, games: u32, loss: u8) -> Self {
        Self { key: short_key(key).to_le_bytes(), played: played.0.to_le_bytes(), games: games.to_le_bytes(), loss }
    }

    fn key(&self) -> u32 {
        u32::from_le_bytes(self.key)
    }

    fn games(&self) -> f32 {
        u32::from_le_bytes(self.games) as f32
    }
}

impl OpeningMemory<'_> {
    pub fn of(board: &Board) -> Self {
        static FILE: &[u8] = include_bytes!("opening_memory.bin");
        let records: &[Record] = bytemuck::cast_slice(FILE);
        let key = short_key(board.key());
        let rest = &records[records.partition_point(|record| record.key() < key)..];
        Self(&rest[..rest.partition_point(|record| record.key() == key)])
    }

    pub fn has(self, played: Move) -> bool {
        self.record(played).is_some()
    }

    /// From 0 for a position that is not remembered, towards 1.
    pub fn familiarity(self) -> f32 {
        self.games() / (self.games() + GAMES_TO_KNOW)
    }

    /// The logarithm of how much more often people played the move than intuition's chance for it says.
    pub fn popularity(self, played: Move, chance: f32) -> f32 {
        let own_games = self.record(played).map_or(0.0, Record::games);
        // Half a game added to both counts keeps one mouse slip from looking like a fashion.
        let expected = (self.games() + INTUITIONS_GAMES) * chance + 0.5;
        libm::logf((own_games + INTUITIONS_GAMES * chance + 0.5) / expected)
    }

    /// In points of winning chances. It is 0 for a move that is not remembered.
    pub fn loss(self, played: Move) -> f32 {
        self.record(played).map_or(0.0, |record| record.loss.into())
    }

    fn games(self) -> f32 {
        self.0.iter().map(Record::games).sum()
    }

    fn record(&self, played: Move) -> Option<&Record> {
        self.0.iter().find(|record| record.played == played.0.to_le_bytes())
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::board::Game;
    use crate::board::tests::game_from;

    #[test]
    fn a_move_is_weighed_by_its_games_against_intuition_and_keeps_its_loss() {
        let [sound, trap, unknown] = [1, 2, 3].map(Move);
        let records = [Record::new(0, sound, 90, 3), Record::new(0, trap, 10, 40)];
        let memory = OpeningMemory(&records);
        assert!(memory.popularity(sound, 0.3) > 1.0 && memory.popularity(trap, 0.6) < -1.0);
        assert!(memory.popularity(unknown, 0.1) < -2.0);
        assert_eq!([sound, trap, unknown].map(|played| memory.loss(played)), [3.0, 40.0, 0.0]);
    }

    #[test]
    fn the_start_is_remembered_and_a_strange_position_leaves_every_move_as_it_is() {
        let push = Move::normal(Square::E2, Square::E4);
        let start = OpeningMemory::of(Game::default().board());
        assert!(start.has(push) && start.familiarity() > 0.99);
        let strange = OpeningMemory::of(game_from("4k3/8/8/8/8/8/4P3/4K3 w", "").board());
        assert_eq!([strange.familiarity(), strange.popularity(push, 0.3), strange.loss(push)], [0.0; 3]);
    }
}
