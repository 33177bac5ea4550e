//! Openings by name and ECO code, from Lichess's list (CC0) as the crate esca carries it.
//!
//! Names belong to positions, so transpositions count. The crate only answers for a position, and does not list its
//! lines: they are found here by looking ahead.

mod russian;

use std::collections::HashSet;
use std::sync::LazyLock;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position};

use crate::board::to_fen;
use crate::language::Language;

/// No line of the list is longer.
const LONGEST_LINE: usize = 40;
/// The longest line that is offered for practice.
const PRACTICE_PLIES: usize = 10;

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

    /// `Sicilian Defense`.
    pub fn family(self, language: Language) -> &'static str {
        let family = self.english.split([':', ',']).next().unwrap_or(self.english);
        language.pick(family, russian::family(family).unwrap_or(russian::UNKNOWN_FAMILY))
    }

    /// `Sicilian Defense: Najdorf Variation`. In Russian, a variation that has no known name there is left out.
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
    /// So many of the game's first moves are theory. The move with this index, if there is one, left it.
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

fn successors(position: &esca::Position) -> Vec<(esca::Move, esca::Position)> {
    let moves = position.legal_moves(&esca::CLASSIC);
    moves.iter().map(|&legal| (legal, position.play(&esca::CLASSIC, legal))).collect()
}

/// A position without a name is still theory one move before a named one. Two moves before, it is more often a detour.
fn leads_to_name(position: &esca::Position, seen: &HashSet<u64>) -> bool {
    successors(position)
        .iter()
        .any(|(_, next)| !seen.contains(&next.polyglot_key()) && Opening::look_up(next).is_some())
}

/// A named position with moves that lead to it from the usual start.
pub struct NamedLine {
    pub opening: Opening,
    pub moves: Vec<Move>,
}

/// The shortest line to each name of the first five moves, sorted by English name. The first call takes a moment.
pub fn named_lines() -> &'static [NamedLine] {
    static LINES: LazyLock<Vec<NamedLine>> = LazyLock::new(find_named_lines);
    &LINES
}

#[derive(Clone)]
struct Path {
    position: esca::Position,
    moves: Vec<esca::Move>,
    /// How many of its positions have no name. The path with the fewest has the usual order of moves.
    gaps: usize,
    ends_in_gap: bool,
}

/// Walks from the start, over one position without a name at a time.
fn find_named_lines() -> Vec<NamedLine> {
    let start =
        to_esca(&Chess::default()).map(|position| Path { position, moves: vec![], gaps: 0, ends_in_gap: false });
    let mut paths = Vec::from_iter(start);
    let mut seen = HashSet::new();
    let mut lines = Vec::new();
    for _ in 0..PRACTICE_PLIES {
        paths.sort_by_key(|path| path.gaps);
        for path in std::mem::take(&mut paths) {
            for (legal, position) in successors(&path.position) {
                let opening = Opening::look_up(&position);
                if opening.is_none() && path.ends_in_gap || !seen.insert(position.polyglot_key()) {
                    continue;
                }
                let moves = [&path.moves[..], &[legal]].concat();
                lines.extend(opening.and_then(|opening| Some(NamedLine { opening, moves: from_esca(&moves)? })));
                let ends_in_gap = opening.is_none();
                paths.push(Path { position, moves, gaps: path.gaps + usize::from(ends_in_gap), ends_in_gap });
            }
        }
    }
    lines.sort_by_key(|line| line.opening.english);
    lines.dedup_by_key(|line| line.opening.english);
    lines
}

fn from_esca(moves: &[esca::Move]) -> Option<Vec<Move>> {
    let mut ours = Chess::default();
    let mut theirs = to_esca(&ours)?;
    let convert = |&next: &esca::Move| {
        let legal = theirs.san(&esca::CLASSIC, next).parse::<SanPlus>().ok()?.san.to_move(&ours).ok()?;
        ours.play_unchecked(legal);
        theirs = theirs.play(&esca::CLASSIC, next);
        Some(legal)
    };
    moves.iter().map(convert).collect()
}
