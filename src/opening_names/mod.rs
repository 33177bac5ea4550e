//! Openings by name and ECO code, from Lichess's list (CC0) as the crate esca carries it.
//!
//! Names belong to positions, so transpositions count. The crate only answers for a position, so the lines
//! that lead to the names are in a file of our own.

mod english;
mod lines;
mod lookup;
mod russian;

use std::collections::HashSet;

use shakmaty::{Chess, Move, Position};

use crate::board::to_fen;
use crate::language::Language;
pub use lines::{NamedLine, named_lines, theory_moves};
pub use lookup::{UnknownOpening, find};

/// No line of the list has more plies.
const LONGEST_LINE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Opening {
    pub eco: &'static str,
    /// As in the list: `Family: Variation, Subvariation`.
    english: &'static str,
}

impl Opening {
    fn look_up(position: &esca::Position) -> Option<Self> {
        esca::openings::lookup(position).map(|known| Self { eco: known.eco, english: known.name })
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self, language: Language) -> &'static str {
        let family = self.english.split([':', ',']).next().unwrap_or(self.english);
        language.pick(family, russian::family(family).unwrap_or(russian::UNKNOWN_FAMILY))
    }

    /// The full name, such as `Sicilian Defense: Najdorf Variation`. In Russian, a variation with no known Russian name
    /// is left out.
    pub fn name(self, language: Language) -> String {
        let variation = self.english.split_once(": ").and_then(|(_, rest)| rest.split(',').next());
        match (language, variation.and_then(russian::variation)) {
            (Language::English, _) => self.english.to_owned(),
            (Language::Russian, None) => self.family(language).to_owned(),
            (Language::Russian, Some(variation)) => format!("{}, {variation}", self.family(language)),
        }
    }
}

/// How a game began.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Theory {
    /// The last named position of the game.
    pub opening: Opening,
    /// How many of the game's first plies are theory. The move with this index, if there is one, left theory.
    pub plies: usize,
}

impl Theory {
    /// `None` if no position of the game has a name.
    pub fn of(start: &Chess, played: &[Move]) -> Option<Self> {
        let mut position = start.clone();
        let mut positions = vec![to_esca(start)?];
        for &next in played.iter().take(LONGEST_LINE) {
            position.play_unchecked(next);
            positions.extend(to_esca(&position));
        }
        // Going back to an earlier position is no theory.
        let mut seen = HashSet::new();
        positions = positions.into_iter().take_while(|position| seen.insert(position.polyglot_key())).collect();
        let named = |(plies, position)| Some((plies, Opening::look_up(position)?));
        let (last_named, opening) = positions.iter().enumerate().rev().find_map(named)?;
        let is_on_the_way = positions.get(last_named + 1).is_some_and(|position| leads_to_name(position, &seen));
        Some(Self { opening, plies: last_named + usize::from(is_on_the_way) })
    }
}

fn to_esca(position: &Chess) -> Option<esca::Position> {
    esca::Position::from_fen(&to_fen(position)).ok()
}

/// A position without a name is still theory one move before a named one. Two moves before, it is more often a detour.
fn leads_to_name(position: &esca::Position, seen: &HashSet<u64>) -> bool {
    let is_new_and_named =
        |next: esca::Position| !seen.contains(&next.polyglot_key()) && Opening::look_up(&next).is_some();
    position.legal_moves(&esca::CLASSIC).iter().any(|&legal| is_new_and_named(position.play(&esca::CLASSIC, legal)))
}
