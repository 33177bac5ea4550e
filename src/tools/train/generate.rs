//! Makes training data: Ladya plays on quickly from positions of human games, and a teacher labels what it meets.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::check_output;
use super::dataset::{Writer, with_result};
use super::games::read_games;
use super::parallel::{self, Threads};
use super::playout::{Ply, play_out, starting_point};
use super::progress::{bar, report};
use super::teacher::{School, Teacher, TeacherArguments};
use crate::board::Move;
use crate::eval::cpu::{Cpu, on_cpu};

/// What a thread makes between two writes.
const POSITIONS_PER_JOB: u64 = 20_000;
/// The evaluation matters least in the middle of an exchange.
const BEFORE_CAPTURE_CHANCE: f64 = 0.4;
const ASIDE_CHANCE: f64 = 0.35;
const WINNING_SCORE: i32 = 400;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files (plain, .gz or .zst; - for standard input) whose games give the starting positions
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The data file; an existing one is continued
    #[arg(long)]
    out: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long)]
    positions: u64,
    #[command(flatten)]
    teacher: TeacherArguments,
    /// Give runs that share their games different seeds
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, arguments.games.iter().chain(&arguments.teacher.network))?;
    let mut writer = Writer::append(&arguments.out)?;
    if arguments.teacher.engine.is_none() {
        arguments.teacher.engine = Some(std::env::current_exe()?);
    }
    let (school, threads) = (School::open(&arguments.teacher)?, arguments.threads.count);
    let teachers = (0..threads).map(|_| school.teacher()?.context("there is no teacher"));
    let mut teachers = teachers.collect::<Result<Vec<_>>>()?;
    let mut games: Vec<Box<[Move]>> = Vec::new();
    for path in &arguments.games {
        read_games(path, |game| {
            games.push(game.moves.iter().map(|&played| played.into()).collect());
            Ok(())
        })?;
    }

    let progress = bar("positions", writer.count(), Some(arguments.positions));
    while writer.count() < arguments.positions {
        // A job's seed is its place in the file, so a resumed run makes nothing twice.
        let places = (writer.count()..arguments.positions).step_by(POSITIONS_PER_JOB as usize);
        let jobs = parallel::map(threads, teachers.iter_mut().zip(places), |(teacher, place)| {
            let rng = SmallRng::seed_from_u64(arguments.seed.rotate_left(40) ^ place);
            make(POSITIONS_PER_JOB.min(arguments.positions - place) as usize, &games, teacher, rng)
        });
        jobs.into_iter().try_for_each(|records| writer.write(&records?))?;
        progress.set_position(writer.count());
    }
    progress.finish_and_clear();
    report(format_args!("{} holds {} positions", arguments.out.display(), writer.count()));
    Ok(())
}

fn make(count: usize, games: &[Box<[Move]>], teacher: &mut Teacher, mut rng: SmallRng) -> Result<Vec<ChessBoard>> {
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
