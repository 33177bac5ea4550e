//! Makes training data: Ladya plays on quickly from positions of human games, and a teacher labels what it meets.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::dataset::{Writer, with_result};
use super::games::read_games;
use super::playout::{Ply, play_out, starting_point};
use super::progress::{bar, report};
use super::teacher::{Teacher, TeacherArguments, TeacherFactory};
use super::threads::Threads;
use super::{check_output, fortress};
use crate::board::{Board, Move};
use crate::eval::cpu::{Cpu, on_cpu};

/// What a thread makes between two writes.
const POSITIONS_PER_JOB: u64 = 50_000;
/// The evaluation matters least in the middle of an exchange.
const BEFORE_CAPTURE_CHANCE: f64 = 0.4;
const ASIDE_CHANCE: f64 = 0.5;
const FORTRESS_CHANCE: f64 = 0.1;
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
        let mut asked = Vec::new();
        // For each playout, how many positions it gave, and who won it.
        let mut playouts = Vec::new();
        while records.len() + asked.len() < count {
            let start = if teacher.is_network() && rng.random_bool(FORTRESS_CHANCE) {
                let label = |board: &Board, rng: &mut SmallRng| {
                    Ok(teacher.label(&[(board.clone(), Move::NONE)], rng)?[0].map(|(record, _)| record))
                };
                fortress::seek(label, &mut records, &mut rng)?
            } else {
                starting_point(games, &mut rng)
            };
            let Some(start) = start else { continue };
            let plies = on_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || play_out(cpu, start, &mut rng)
            ));
            let before = asked.len();
            ask_about(&plies, teacher.is_network(), &mut asked, &mut rng);
            let decided = plies.last().filter(|last| last.score.abs() >= WINNING_SCORE);
            playouts.push((asked.len() - before, decided.map(|last| last.board.turn() ^ (last.score < 0))));
        }
        let mut labelled = teacher.label(&asked, &mut rng)?.into_iter();
        for (length, winner) in playouts {
            records.extend(with_result(labelled.by_ref().take(length), winner));
        }
    }
    records.truncate(count);
    Ok(records)
}

/// Adds the positions of a playout that are worth a label. An engine makes the moves aside by itself.
fn ask_about(plies: &[Ply], with_asides: bool, asked: &mut Vec<(Board, Move)>, rng: &mut SmallRng) {
    for Ply { board, played, aside, .. } in plies {
        if !board.is_noisy(*played) || rng.random_bool(BEFORE_CAPTURE_CHANCE) {
            asked.push((board.clone(), *played));
        }
        if with_asides && aside != played && rng.random_bool(ASIDE_CHANCE) {
            asked.push((board.after(*aside), Move::NONE));
        }
    }
}
