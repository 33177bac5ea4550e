//! Hearing a move by its sound, where a recogniser has written other words for it: "Green G3", "9-E6", «конев три».
//!
//! The transcript and each legal move's spoken forms become phonemes, without the gaps between words, and the move at
//! the least edit distance is the one meant. So crude a match works because a position has only some thirty moves.
//! Soundex and Metaphone would not do: they drop the vowels, which are all that tells the a-file from the e-file.

mod alignment;
mod english;
mod forms;
mod phoneme;
mod phrasebook;
mod russian;

use shakmaty::{Move, Position};

use super::Utterance;
use crate::board::Game;
pub use phoneme::Cost;
use phrasebook::Delivery;

/// No move takes more to say, and the bound keeps any input cheap.
const MOST_PHONEMES: usize = 60;
/// The extra cost of a move whose target is not the square written in the transcript.
const OTHER_SQUARE: Cost = 2;

/// The greatest share of a phrase's sounds, in percent, that a move may leave unexplained.
#[derive(Clone, Copy)]
pub enum Likeness {
    Nearly = 12,
    Close = 25,
    Loose = 40,
}

/// The legal moves, ranked by how much they sound like what was heard.
pub struct Ranking {
    /// The nearest is first. Never empty.
    moves: Vec<(Cost, Move)>,
    /// The cost of explaining none of the sounds.
    weight: Cost,
}

impl Ranking {
    pub fn of(game: &Game, said: &Utterance) -> Option<Self> {
        let is_russian = said.words.iter().any(|word| word.lower.contains(|letter| matches!(letter, 'а'..='я')));
        let forms = if is_russian { &forms::RUSSIAN } else { &forms::ENGLISH };
        let mut sounds =
            [Delivery::Whole, Delivery::Spelt].map(|how| forms.phrasebook.pronounce(&said.words, how)).to_vec();
        sounds.dedup();
        sounds.retain(|heard| (1..=MOST_PHONEMES).contains(&heard.len()));
        let weight = sounds.first()?.iter().map(|sound| sound.weight()).sum();
        let written = said.last_square();
        let cost = |legal: Move| {
            let by_sound = sounds.iter().filter_map(|heard| forms.cost(heard, game, legal)).min()?;
            let is_elsewhere = written.is_some_and(|square| square != legal.to());
            Some((by_sound + if is_elsewhere { OTHER_SQUARE } else { 0 }, legal))
        };
        let mut moves: Vec<_> = game.position().legal_moves().into_iter().filter_map(cost).collect();
        moves.sort_by_key(|&(cost, _)| cost);
        (!moves.is_empty()).then_some(Self { moves, weight })
    }

    pub fn nearest(&self) -> (Cost, Move) {
        self.moves[0]
    }

    /// Whether the nearest move has at least this likeness to what was heard.
    pub fn is(&self, likeness: Likeness) -> bool {
        100 * self.nearest().0 <= likeness as Cost * self.weight
    }

    /// The moves whose cost is within `margin` of the nearest move's.
    pub fn leaders(&self, margin: Cost) -> impl Iterator<Item = Move> {
        self.moves.iter().take_while(move |(cost, _)| *cost <= self.moves[0].0 + margin).map(|&(_, legal)| legal)
    }
}
