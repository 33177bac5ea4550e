//! Trains the model of human choice on rated games: first its intuition, then the weights of its calculation.

mod calculation;
mod distillation;
mod gradient;
mod intuition;
mod labels;
mod optimiser;
pub mod store;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::progress::report;
use super::threads::Threads;
use super::{check_output, checkpoint_of, named};
use crate::skill::model::Model;
use store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files (plain, .gz or .zst; - for standard input) with WhiteElo, BlackElo and TimeControl
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// More games, whose ratings are on another scale
    #[arg(long, value_name = "FILE")]
    other_pool: Vec<PathBuf>,
    /// Games to measure the finished model on
    #[arg(long)]
    test: Option<PathBuf>,
    /// The weights file to write. OUT.checkpoint is saved every few minutes, and a rerun resumes from it
    #[arg(long)]
    out: PathBuf,
    /// Passes over the games. The last of several leaves out the other pool
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    epochs: u64,
    /// The most rapid games that are held back from intuition, to fit calculation on
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u16).range(1..=20_000))]
    held_back: u16,
    /// Keep the built-in intuition and fit calculation alone, as after a change to the network or the search
    #[arg(long)]
    keep_intuition: bool,
    /// Train on from the built-in intuition, and write the mean of that and the result
    #[arg(long, conflicts_with = "keep_intuition")]
    from_built_in: bool,
    #[command(flatten)]
    distillation: distillation::Arguments,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { games, other_pool, test, out, threads, .. } = &arguments;
    let inputs = || games.iter().chain(other_pool).chain(test);
    let (store_path, test_path) = (out.with_added_extension("games"), out.with_added_extension("test-games"));
    [out, &store_path, &test_path].into_iter().try_for_each(|path| check_output(path, inputs()))?;
    threads.start()?;
    let teachers = arguments.distillation.teachers()?;
    let test = test.as_ref().map(|test| Store::pack(test_path, [(test, false)])).transpose()?;
    let pools = games.iter().map(|path| (path, false)).chain(other_pool.iter().map(|path| (path, true)));
    let store = Store::pack(store_path, pools)?;
    let (held_back, others) = store.hold_back(arguments.held_back.into());
    ensure!(!others.is_empty(), "there are too few games with ratings to train on");

    let mut model = if arguments.keep_intuition {
        Model::unpack(&Model::embedded().pack())
    } else if let Some(teachers) = &teachers {
        distillation::train(
            &store,
            &others,
            &held_back,
            teachers,
            arguments.distillation.positions,
            &checkpoint_of(out),
        )?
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
        let (model, games) = (Model::unpack(&file), test.games().iter().take(arguments.held_back.into()));
        let examples = calculation::examples(&model, &test, &games.copied().collect::<Vec<_>>())?;
        calculation::report_scores("test", &model.calculation, &examples);
    }
    report(format_args!("wrote {}", out.display()));
    Ok(())
}
