//! Trains the model of human choice on rated games: first its intuition, then the weights of its calculation.

mod calculation;
mod gradient;
mod intuition;
mod optimiser;
pub mod store;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::progress::report;
use super::threads::Threads;
use super::{check_output, checkpoint_of, named};
use crate::skill::model::Model;
use store::Store;

/// The games to learn from. Two commands that are given the same ones hold back the same.
#[derive(clap::Args)]
pub struct Games {
    /// PGN files (plain, .gz or .zst; - for standard input) with WhiteElo, BlackElo and TimeControl
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// More games, whose ratings are on another scale
    #[arg(long, value_name = "FILE")]
    other_pool: Vec<PathBuf>,
    /// The most rapid games that are held back from intuition and the memory of openings, to fit calculation on
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u16).range(1..=20_000))]
    pub held_back: u16,
}

impl Games {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.games.iter().chain(&self.other_pool)
    }

    /// Each file, with whether it is from `--other-pool`.
    pub fn pools(&self) -> impl Iterator<Item = (&PathBuf, bool)> {
        self.files().enumerate().map(|(index, path)| (path, index >= self.games.len()))
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Games to measure the finished model on
    #[arg(long)]
    test: Option<PathBuf>,
    /// The weights file to write. OUT.checkpoint is saved every few minutes, and a rerun resumes from it
    #[arg(long)]
    out: PathBuf,
    /// Passes over the games. The last of several leaves out the other pool
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    epochs: u64,
    /// Keep the built-in intuition and fit calculation alone, as after a change to the network or the search
    #[arg(long)]
    keep_intuition: bool,
    /// Train on from the built-in intuition, and write the mean of that and the result
    #[arg(long, conflicts_with = "keep_intuition")]
    from_built_in: bool,
    #[command(flatten)]
    threads: Threads,
}

/// Where the games are packed while `out` is made.
pub fn scratch_of(out: &Path) -> PathBuf {
    out.with_added_extension("games")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { games, test, out, threads, .. } = &arguments;
    let inputs = || games.files().chain(test);
    let store_path = scratch_of(out);
    let test_path = out.with_added_extension("test-games");
    [out, &store_path, &test_path].into_iter().try_for_each(|path| check_output(path, inputs()))?;
    threads.start()?;
    let test = test.as_ref().map(|test| Store::pack(test_path, [(test, false)])).transpose()?;
    let store = Store::pack(store_path, games.pools())?;
    let most_held_back = games.held_back.into();
    let (held_back, others) = store.hold_back(most_held_back);
    ensure!(!others.is_empty(), "there are too few games with ratings to train on");

    let mut model = if arguments.keep_intuition {
        Model::unpack(&Model::embedded().pack())
    } else {
        let start = arguments.from_built_in.then(|| &Model::embedded().intuition);
        intuition::train(&store, &others, arguments.epochs, start, &checkpoint_of(out))?
    };
    let examples = calculation::examples(&model, &store, &held_back)?;
    model.calculation = calculation::fit(&examples);
    let file = model.pack();
    crate::files::replace(out, &file).with_context(named(out))?;
    calculation::report_scores("held back", &model.calculation, &examples);

    if let Some(test) = test {
        drop(examples);
        let model = Model::unpack(&file);
        let games = test.games().iter().take(most_held_back);
        let examples = calculation::examples(&model, &test, &games.copied().collect::<Vec<_>>())?;
        calculation::report_scores("test", &model.calculation, &examples);
    }
    report(format_args!("wrote {}", out.display()));
    Ok(())
}
