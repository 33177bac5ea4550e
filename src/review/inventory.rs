//! The games of the input so far. It tells a repeated game, and whether a file holds anything that the input lacks.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};
use shakmaty::{Color, Outcome};

use super::destination::is_standard;
use super::game::player;
use super::identity::{Identity, notes};
use crate::files::named;
use crate::input::open_input;
use crate::pgn::{Passage, Reader, Record};

#[derive(Default)]
pub struct Inventory {
    games: HashMap<Identity, FirstCopy>,
    /// The games and notes that `--out` held when the review began. The input may have such a game played further.
    earlier_output: Sought,
    /// Games without a result: exported while they were being played, or cut short. A later export may have more of
    /// their moves.
    unfinished: Sought,
}

#[derive(Clone, Copy)]
struct FirstCopy {
    notes: Option<u64>,
    outcome: Outcome,
}

#[derive(Default)]
struct Sought {
    missing: HashSet<Identity>,
    found: HashSet<Identity>,
}

impl Sought {
    /// `candidates` is called only while something is missing.
    fn look_among<I: IntoIterator<Item = Identity>>(&mut self, candidates: impl FnOnce() -> I) {
        if !self.missing.is_empty() {
            self.found.extend(candidates().into_iter().filter_map(|candidate| self.missing.take(&candidate)));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Repeated,
    /// The game is repeated, but with notes that its first copy does not have, or before it was finished.
    RepeatedOtherwise,
    RepeatedWithOtherResult,
}

impl Inventory {
    /// `out` is the file that the annotated games will replace.
    pub fn new(out: Option<&Path>) -> Result<Self> {
        let mut inventory = Self::default();
        if let Some(path) = out {
            for passage in passages_in(path) {
                let passage = passage.with_context(not_replaced(path))?;
                inventory.earlier_output.missing.extend(identity(&passage).into_iter().chain(notes_in(&passage)));
            }
        }
        Ok(inventory)
    }

    /// For a second pass over the same input, which then knows from its start what games are played further.
    pub fn rewound(self) -> Self {
        Self { games: HashMap::new(), ..self }
    }

    pub fn add(&mut self, passage: &Passage) -> Novelty {
        let Some(Ok(record)) = &passage.game else {
            let copy = FirstCopy { notes: None, outcome: Outcome::Unknown };
            self.games.extend(identity(passage).map(|identity| (identity, copy)));
            return Novelty::New;
        };
        self.earlier_output.look_among(|| Identity::at_each_move(record).chain(notes_in(passage)));
        let earlier_stages = record.main.plies.len() + usize::from(record.outcome.is_known() && !passage.may_be_cut());
        self.unfinished.look_among(|| Identity::at_each_move(record).take(earlier_stages));
        let identity = Identity::of(record);
        if is_under_way(record, passage.may_be_cut()) {
            if self.unfinished.found.contains(&identity) {
                return Novelty::RepeatedOtherwise;
            }
            self.unfinished.missing.insert(identity);
        }
        let copy = FirstCopy { notes: notes(record), outcome: record.outcome };
        let first = self.games.get(&identity).copied();
        self.games.entry(identity).or_insert(copy);
        match first {
            // Pairings without moves are no games to count.
            _ if record.main.plies.is_empty() => Novelty::New,
            None => Novelty::New,
            Some(first) if copy.outcome.is_known() && copy.outcome != first.outcome => Novelty::RepeatedWithOtherResult,
            Some(first) if copy.notes.is_none() || copy.notes == first.notes => Novelty::Repeated,
            Some(_) => Novelty::RepeatedOtherwise,
        }
    }

    /// Fails if the file holds anything that the input lacks. It reads the file anew, as that may have gained a game
    /// since the review began.
    pub fn require_all_of(&self, path: &Path) -> Result<()> {
        let is_lacking = |part: &Identity| !self.games.contains_key(part) && !self.earlier_output.found.contains(part);
        let mut lacking_games = 0;
        let mut first_with_notes = None;
        let mut has_prose = false;
        let mut has_game = false;
        for (passage, number) in passages_in(path).zip(1..) {
            let passage = passage.with_context(not_replaced(path))?;
            has_prose |= passage.is_prose;
            has_game |= !passage.is_prose;
            lacking_games += identity(&passage).filter(is_lacking).iter().count();
            first_with_notes = first_with_notes.or_else(|| notes_in(&passage).iter().any(is_lacking).then_some(number));
        }
        let lacking = match (lacking_games, first_with_notes) {
            (0, None) if has_prose && !has_game => "text".to_owned(),
            (0, None) => return Ok(()),
            (0, Some(number)) => format!("notes to game {number}"),
            (1, _) => "a game".to_owned(),
            (several, _) => format!("{several} games"),
        };
        bail!(
            "{}: it holds {lacking} that the input lacks; choose another name for --out, or delete it",
            path.display()
        )
    }
}

/// A game without players is a line of analysis, which a longer line does not outdate.
fn is_under_way(record: &Record, may_be_cut: bool) -> bool {
    let has_players = || Color::ALL.iter().all(|&color| player(record, color).is_some());
    (may_be_cut || !record.outcome.is_known()) && !record.main.plies.is_empty() && has_players()
}

fn not_replaced(path: &Path) -> impl Fn() -> String {
    move || format!("{} may hold games, so --out will not replace it", named(path)())
}

fn identity(passage: &Passage) -> Option<Identity> {
    match passage.game.as_ref()? {
        Ok(record) => Some(Identity::of(record)),
        Err(_) => (!passage.is_prose).then(|| Identity::of_text(&passage.text)),
    }
}

fn notes_in(passage: &Passage) -> HashSet<Identity> {
    passage.game.iter().flatten().flat_map(Identity::of_notes).collect()
}

/// Empty if the file does not exist.
fn passages_in(path: &Path) -> Box<dyn Iterator<Item = io::Result<Passage>>> {
    if is_standard(path) || !path.is_file() {
        return Box::new(std::iter::empty());
    }
    match open_input(path) {
        Ok(file) => Box::new(Reader::new(file).passages()),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}
