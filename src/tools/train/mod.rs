//! `ladya train`: everything that makes the embedded weights.

#![expect(clippy::needless_range_loop, reason = "loops over a fixed count of lanes are what vectorises")]

mod adam;
mod average;
mod checkpoint;
mod dataset;
mod extract;
mod fit;
mod fortress;
mod games;
mod generate;
mod gradient;
mod imitate;
mod ledger;
mod migration;
mod nnue_teacher;
mod openings;
mod output_layers;
mod playout;
mod popularity;
mod positions;
mod progress;
mod prospector;
mod rule;
mod search_sampler;
mod starts;
mod stream;
mod student;
mod styles;
mod teacher;
mod threads;
mod trainer;
mod trial;
mod uci_teacher;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make training data from the positions of human games
    Extract(extract::Arguments),
    /// Make training data from quick games that Ladya plays
    Generate(generate::Arguments),
    /// Train the evaluation network on data files
    Fit(fit::Arguments),
    /// Train the evaluation network on positions that are made as it goes
    Stream(stream::Arguments),
    /// Average evaluation networks that were trained on from one another
    Average(average::Arguments),
    /// Train the model of human choice
    Imitate(imitate::Arguments),
    /// Gather the memory of openings that the model of human choice draws on
    Openings(openings::Arguments),
    /// Write the positions that the pattern network learns from
    Positions(positions::Arguments),
    /// Fit the rule by which levels 3 to 19 choose
    Rule(rule::Arguments),
    /// Measure the characters against the usual style, and fit what each costs
    Styles(styles::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Extract(arguments) => extract::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Fit(arguments) => fit::run(arguments),
        Command::Stream(arguments) => stream::run(arguments),
        Command::Average(arguments) => average::run(arguments),
        Command::Imitate(arguments) => imitate::run(arguments),
        Command::Openings(arguments) => openings::run(arguments),
        Command::Positions(arguments) => positions::run(arguments),
        Command::Rule(arguments) => rule::run(arguments),
        Command::Styles(arguments) => styles::run(arguments),
    }
}

/// For `with_context`: puts the name of the file in front of an error.
fn named(path: &Path) -> impl Fn() -> String {
    || path.display().to_string()
}

fn checkpoint_of(out: &Path) -> PathBuf {
    out.with_added_extension("checkpoint")
}

/// Fails before any work is done if `out` or its checkpoint is one of the inputs, or cannot be written.
fn check_output<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.into_iter().filter_map(|input| input.canonicalize().ok()).collect();
    for path in [out, &checkpoint_of(out)] {
        if let Ok(real) = path.canonicalize() {
            ensure!(!inputs.contains(&real), "{}: it is also an input, so it is left as it is", path.display());
            ensure!(real.is_file(), "{}: it is not a plain file", path.display());
            File::options().append(true).open(path).with_context(named(path))?;
        } else {
            File::create(path).and_then(|_| fs::remove_file(path.canonicalize()?)).with_context(named(path))?;
        }
    }
    Ok(())
}
