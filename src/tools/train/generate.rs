//! Makes training data: Ladya plays on quickly from positions of human games, and a teacher labels what it meets.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::check_output;
use super::dataset::{Writer, with_result};
use super::games::read_games;
use super::playout::{Ply, play_out, starting_point};
use super::progress::{bar, report};
use super::teacher::{Teacher, TeacherArguments, TeacherFactory};
use super::threads::Threads;
use crate::board::Move;
use crate::eval::cpu::{Cpu, on_cpu};

/// What a thread makes between two writes.
const POSITIONS_PER_JOB: u64 = 20_000;
/// The evaluation matters least in the middle of an exchange.
const BEFORE_CAPTURE_CHANCE: f64 = 0.4;
const ASIDE_CHANCE: f64 = 0.35;
const WINNING_SCORE: i32 = 400;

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
    games: Vec<Box<[Move]>>,
    /// One for each thread.
    teachers: Vec<Teacher<'a>>,
    seed: u64,
}

impl<'a> Generator<'a> {
    pub fn new(arguments: &GeneratorArguments, factory: &'a TeacherFactory) -> Result<Self> {
        arguments.threads.start()?;
        let teachers = (0..arguments.threads.count).map(|_| factory.teacher()?.context("there is no teacher"));
        let teachers = teachers.collect::<Result<Vec<_>>>()?;
        let mut games = Vec::new();
        for path in &arguments.games {
            read_games(path, |game| {
                games.push(game.moves.iter().map(|&played| played.into()).collect());
                Ok(())
            })?;
        }
        Ok(Self { games, teachers, seed: arguments.seed })
    }

    /// As many as keep every thread busy.
    pub fn positions_per_round(&self) -> u64 {
        POSITIONS_PER_JOB * self.teachers.len() as u64
    }

    /// The positions from place `first` on. A job's seed is its place, so a resumed run makes nothing twice.
    pub fn make(&mut self, first: u64, count: u64) -> Result<Vec<ChessBoard>> {
        let end = first + count;
        let mut places = (first..end).step_by(POSITIONS_PER_JOB as usize);
        let mut records = Vec::new();
        while records.len() < count as usize {
            let jobs: Vec<_> = self.teachers.iter_mut().zip(&mut places).collect();
            let labelled = jobs.into_par_iter().map(|(teacher, place)| {
                let rng = SmallRng::seed_from_u64(self.seed.rotate_left(40) ^ place);
                label_playouts(POSITIONS_PER_JOB.min(end - place) as usize, &self.games, teacher, rng)
            });
            records.extend(labelled.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        }
        Ok(records)
    }
}

fn label_playouts(
    count: usize,
    games: &[Box<[Move]>],
    teacher: &mut Teacher,
    mut rng: SmallRng,
) -> Result<Vec<ChessBoard>> {
    let mut records = Vec::with_capacity(count);
    while records.len() < count {
        let Some(start) = starting_point(games, &mut rng) else { continue };
        let plies = on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || play_out(cpu, start, &mut rng)
        ));
        let mut labelled = Vec::with_capacity(plies.len());
        for Ply { board, played, aside, .. } in &plies {
            if !board.is_noisy(*played) || rng.random_bool(BEFORE_CAPTURE_CHANCE) {
                labelled.extend(teacher.label(board, *played, &mut rng)?);
            }
            // An engine makes such moves itself, and a king's move is dear to a network.
            let is_cheap = teacher.is_network() && aside.origin() != board.king(board.turn());
            if is_cheap && aside != played && rng.random_bool(ASIDE_CHANCE) {
                labelled.extend(teacher.label(&board.after(*aside), Move::NONE, &mut rng)?);
            }
        }
        let decided = plies.last().filter(|last| last.score.abs() >= WINNING_SCORE);
        records.extend(with_result(labelled, decided.map(|last| last.board.turn() ^ (last.score < 0))));
    }
    records.truncate(count);
    Ok(records)
}
