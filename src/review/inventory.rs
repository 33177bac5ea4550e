//! The games of the input so far. It tells a repeated game, and whether a file holds games that the input lacks.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::destination::is_standard;
use super::identity::{Identity, notes};
use crate::files::named;
use crate::input::open_input;
use crate::pgn::{Passage, Reader};

#[derive(Clone, Default)]
pub struct Inventory {
    /// Each game, with a hash of its notes.
    games: HashMap<Identity, Option<u64>>,
    /// The games that `--out` held when the review began, and that the input has not yet been seen to continue.
    earlier_output: HashSet<Identity>,
    /// Those of them that it has: the input has the same game with as many moves, or more.
    continued: HashSet<Identity>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Repeated,
    /// The game is repeated, but with comments or variations that its first copy does not have.
    RepeatedWithNotes,
}

impl Inventory {
    /// `out` is the file that the annotated games will replace.
    pub fn new(out: Option<&Path>) -> Result<Self> {
        let mut inventory = Self::default();
        if let Some(path) = out {
            inventory.earlier_output = games_in(path).collect::<io::Result<_>>().with_context(not_replaced(path))?;
        }
        Ok(inventory)
    }

    pub fn add(&mut self, passage: &Passage) -> Novelty {
        let Some(Ok(record)) = &passage.game else {
            self.games.extend(identity(passage).map(|identity| (identity, None)));
            return Novelty::New;
        };
        if !self.earlier_output.is_empty() {
            self.continued.extend(Identity::at_each_move(record).filter_map(|past| self.earlier_output.take(&past)));
        }
        let identity = Identity::of(record);
        let notes = notes(record);
        match self.games.get(&identity) {
            // Pairings without moves are no games to count.
            Some(_) if record.main.plies.is_empty() => Novelty::New,
            Some(first_notes) if notes.is_none() || notes == *first_notes => Novelty::Repeated,
            Some(_) => Novelty::RepeatedWithNotes,
            None => {
                self.games.insert(identity, notes);
                Novelty::New
            }
        }
    }

    /// Reads the file anew, as it may have gained a game since the review began.
    pub fn require_all_games_of(&self, path: &Path) -> Result<()> {
        let mut lacking = 0;
        for game in games_in(path) {
            let game = game.with_context(not_replaced(path))?;
            lacking += usize::from(!self.games.contains_key(&game) && !self.continued.contains(&game));
        }
        if lacking > 0 {
            let games = if lacking == 1 { "a game".to_owned() } else { format!("{lacking} games") };
            bail!(
                "{}: it holds {games} that the input lacks; choose another name for --out, or delete it",
                path.display()
            );
        }
        Ok(())
    }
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

/// There are none in a file that is not there.
fn games_in(path: &Path) -> Box<dyn Iterator<Item = io::Result<Identity>>> {
    if is_standard(path) || !path.is_file() {
        return Box::new(std::iter::empty());
    }
    match open_input(path) {
        Ok(file) => {
            let passages = Reader::new(file).passages();
            Box::new(passages.filter_map(|passage| passage.map(|passage| identity(&passage)).transpose()))
        }
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}
