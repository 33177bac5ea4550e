//! Makes training data: Ladya plays on quickly from positions of human games, and a teacher labels what it meets.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;

use super::check_output;
use super::dataset::Writer;
use super::games::read_games;
use super::popularity::Popularity;
use super::progress::{bar, report};
use super::prospector::{Prospector, Sources};
use super::teacher::{TeacherArguments, TeacherFactory};
use super::threads::Threads;

/// The positions that a thread makes between two writes.
const POSITIONS_PER_JOB: u64 = 50_000;

#[derive(clap::Args)]
pub struct GeneratorArguments {
    /// PGN files (plain, .gz or .zst; - for standard input) whose games give the starting positions
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    pub teacher: TeacherArguments,
    /// Give runs that share their games different seeds
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

impl GeneratorArguments {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.games.iter().chain(&self.teacher.network)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The data file; an existing one is continued
    #[arg(long)]
    out: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long)]
    positions: u64,
    #[command(flatten)]
    generator: GeneratorArguments,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, arguments.generator.inputs())?;
    let mut writer = Writer::append(&arguments.out)?;
    arguments.generator.teacher.or_own_search()?;
    let factory = TeacherFactory::open(&arguments.generator.teacher)?;
    let mut generator = Generator::new(&arguments.generator, &factory)?;
    let progress = bar("positions", writer.count(), Some(arguments.positions));
    while writer.count() < arguments.positions {
        let count = generator.positions_per_round().min(arguments.positions - writer.count());
        writer.write(&generator.make(writer.count(), count)?)?;
        progress.set_position(writer.count());
    }
    progress.finish_and_clear();
    report(format_args!("{} holds {} positions", arguments.out.display(), writer.count()));
    Ok(())
}

pub struct Generator<'a> {
    sources: Sources,
    /// One for each thread.
    prospectors: Vec<Prospector<'a>>,
    seed: u64,
}

impl<'a> Generator<'a> {
    pub fn new(arguments: &GeneratorArguments, factory: &'a TeacherFactory) -> Result<Self> {
        arguments.threads.start()?;
        let teachers = (0..arguments.threads.count).map(|_| factory.teacher()?.context("there is no teacher"));
        let prospectors = teachers.map(|teacher| teacher.and_then(Prospector::new)).collect::<Result<_>>()?;
        let mut games = Vec::new();
        for path in &arguments.games {
            read_games(path, |game| {
                games.push(game.moves.iter().map(|&played| played.into()).collect());
                Ok(())
            })?;
        }
        Ok(Self {
            sources: Sources { popularity: Popularity::count(&games), games },
            prospectors,
            seed: arguments.seed,
        })
    }

    /// The number of positions that keeps every thread busy.
    pub fn positions_per_round(&self) -> u64 {
        POSITIONS_PER_JOB * self.prospectors.len() as u64
    }

    /// Makes `count` positions, numbered from `first`. A job is seeded by its number, so a resumed run repeats nothing.
    pub fn make(&mut self, first: u64, count: u64) -> Result<Vec<ChessBoard>> {
        let end = first + count;
        let mut places = (first..end).step_by(POSITIONS_PER_JOB as usize);
        let mut records = Vec::new();
        while records.len() < count as usize {
            let jobs: Vec<_> = self.prospectors.iter_mut().zip(&mut places).collect();
            let labelled = jobs.into_par_iter().map(|(prospector, place)| {
                let rng = SmallRng::seed_from_u64(self.seed.rotate_left(40) ^ place);
                prospector.make(POSITIONS_PER_JOB.min(end - place) as usize, &self.sources, rng)
            });
            records.extend(labelled.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        }
        Ok(records)
    }
}
