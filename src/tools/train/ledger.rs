//! The checkpoint of `extract`: which games a data file holds, known by their content so that a pipe resumes too.
//!
//! It is saved before each write, with one line for the state before that write and one for the state after. The
//! length of the data file then tells which is true, wherever the run was cut. A line is the count of positions, then
//! `FIRST:GAMES:ALL` for each input: a hash of its first game, the games taken, and a hash of all those.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::dataset::Writer;
use super::named;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Input {
    pub first_game: u64,
    pub games: u64,
    pub all_games: u64,
}

#[derive(Clone, Default)]
pub struct Ledger {
    pub positions: u64,
    pub inputs: Vec<Input>,
    /// All that a checkpoint of version 1 holds: how many games were done, counted through all inputs in order.
    pub unnamed_games: u64,
}

impl Ledger {
    /// Reads the checkpoint, and cuts the remains of an interrupted write off `data`.
    pub fn open(path: &Path, data: &mut Writer) -> Result<Self> {
        let fresh = Self { positions: data.count(), ..Self::default() };
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(fresh),
            _ if data.count() == 0 => return Ok(fresh),
            text => text.with_context(named(path))?,
        };
        if let Ok(unnamed_games) = text.trim().parse() {
            return Ok(Self { unnamed_games, ..fresh });
        }
        match text.lines().map(Self::parse).collect::<Option<Vec<Self>>>().as_deref() {
            Some([_, after]) if after.positions <= data.count() => Ok(Self { inputs: after.inputs.clone(), ..fresh }),
            Some([before, _]) if before.positions <= data.count() => {
                data.truncate(before.positions)?;
                Ok(before.clone())
            }
            Some([_, _]) => bail!("{}: the data file is shorter than this says; use another --out", path.display()),
            _ => bail!("{}: it is not a checkpoint of extract", path.display()),
        }
    }

    pub fn note(&mut self, input: Input) {
        self.inputs.retain(|other| other.first_game != input.first_game);
        self.inputs.push(input);
    }

    pub fn save_change(&self, after: &Self, path: &Path) -> Result<()> {
        crate::files::replace(path, (self.line() + &after.line()).as_bytes()).with_context(named(path))
    }

    fn line(&self) -> String {
        let mut line = self.positions.to_string();
        for Input { first_game, games, all_games } in &self.inputs {
            let _ = write!(line, " {first_game}:{games}:{all_games}");
        }
        line + "\n"
    }

    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let input = |word: &str| {
            let mut numbers = word.split(':').map(|number| number.parse().ok());
            Some(Input { first_game: numbers.next()??, games: numbers.next()??, all_games: numbers.next()?? })
        };
        let positions = words.next()?.parse().ok()?;
        Some(Self { positions, inputs: words.map(input).collect::<Option<_>>()?, unnamed_games: 0 })
    }
}

/// Adds a number to a hash that is the same on every platform and in every release.
pub fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
