//! `ladya train`: everything that makes the embedded weights.

mod adam;
mod dataset;
mod extract;
mod fit;
mod float_network;
mod generate;
mod imitate;
mod lichess;
mod progress;
mod teacher;

use std::fmt::Display;
use std::path::Path;

type Result<T> = std::result::Result<T, String>;

/// Puts the name of the file in front of an error.
trait Context<T> {
    fn about(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|error| format!("{}: {error}", path.display()))
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make training data from the positions of human games
    Extract(extract::Arguments),
    /// Make training data from quick games that Ladya plays
    Generate(generate::Arguments),
    /// Train the evaluation network
    Fit(fit::Arguments),
    /// Train the model of human move choice that levels 3 to 19 use
    Imitate(imitate::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Extract(arguments) => extract::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Imitate(arguments) => imitate::run(arguments),
        Command::Fit(arguments) => fit::run(arguments),
    }
}
