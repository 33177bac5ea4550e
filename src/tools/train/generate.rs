//! Makes training data: Ladya plays on quickly from positions of human games, and a teacher labels a sample.

use std::path::PathBuf;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use shakmaty::{Color, Move, Position};

use super::dataset::{Labelled, Writer};
use super::lichess::read_games;
use super::progress::Progress;
use super::teacher::{Teacher, TeacherArguments};
use super::{Context, Result};
use crate::board::Game;
use crate::search::{Limits, Request, Searcher, Signals};

const LONGEST_OPENING: usize = 50;
const PLAYING_DEPTH: u8 = 2;
/// Neighbouring positions are so alike that labelling all would teach little more.
const LABEL_CHANCE: f64 = 0.55;
const RANDOM_MOVE_CHANCE: f64 = 0.01;
/// Most games stop once decided; the rest go on, so that the network learns to finish.
const PLAY_TO_MATE_CHANCE: f64 = 0.1;
const DECIDED_SCORE: i32 = 950;
const DECIDED_PLIES: u32 = 4;
const LONGEST_SHUFFLE: u32 = 20;
const WINNING_SCORE: i32 = 400;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files (plain or .gz) whose games give the starting positions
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
}

pub fn run(arguments: Arguments) -> Result<()> {
    let engine = arguments.teacher.engine.map_or_else(|| std::env::current_exe().about("ladya".as_ref()), Ok)?;
    let mut teacher = Teacher::start(&engine, arguments.teacher.depth)?;
    let mut searcher = Searcher::new(256).ok_or("out of memory")?;
    let mut openings = Vec::new();
    for path in &arguments.games {
        read_games(path, |game| {
            openings.push(game.moves[..game.moves.len().min(LONGEST_OPENING)].to_vec());
            Ok(())
        })?;
    }
    let mut writer = Writer::append(&arguments.out)?;
    let mut rng = ChaCha8Rng::seed_from_u64(arguments.seed);
    // A resumed run must not replay the games that the file already has.
    rng.set_stream(writer.count());
    let mut progress = Progress::new("positions", writer.count(), arguments.positions);
    while writer.count() < arguments.positions {
        let game = branch_off(&openings[rng.random_range(0..openings.len())], &mut rng);
        let (positions, winner) = play_out(game, &mut searcher, &mut teacher, &mut rng)?;
        writer.write_game(&positions, winner)?;
        progress.update(writer.count());
    }
    writer.flush()
}

fn branch_off(opening: &[Move], rng: &mut ChaCha8Rng) -> Game {
    let mut game = Game::default();
    // The smaller of two draws favours early positions, which are still level.
    let plies = rng.random_range(1..=opening.len()).min(rng.random_range(1..=opening.len()));
    opening[..plies].iter().for_each(|&played| game.play(played));
    if let Some(&random) = game.position().legal_moves().choose(rng).filter(|_| plies < 8) {
        game.play(random);
    }
    game
}

fn play_out(
    mut game: Game,
    searcher: &mut Searcher,
    teacher: &mut Teacher,
    rng: &mut ChaCha8Rng,
) -> Result<(Vec<Labelled>, Option<Color>)> {
    let limits = Limits { depth: Some(PLAYING_DEPTH), ..Limits::default() };
    let (to_mate, signals) = (rng.random_bool(PLAY_TO_MATE_CHANCE), Signals::starting_now());
    let mut labelled = Vec::new();
    let (mut white_score, mut decided_plies) = (0, 0);
    while decided_plies < DECIDED_PLIES
        && game.repetitions() == 1
        && game.position().halfmoves() < LONGEST_SHUFFLE
        && !game.board().lacks_mating_material()
    {
        let report = searcher.search(&Request::plain(&game, &limits, &signals), &mut |_| {});
        let Some(best) = report.best_move().and_then(|best| game.checked(best)) else { break };
        white_score = game.board().turn().fold_wb(1, -1) * report.lines[0].score;
        decided_plies = if !to_mate && white_score.abs() >= DECIDED_SCORE { decided_plies + 1 } else { 0 };
        if rng.random_bool(LABEL_CHANCE) {
            labelled.extend(teacher.label(game.position(), best, rng)?);
        }
        let random = rng.random_bool(RANDOM_MOVE_CHANCE).then(|| game.position().legal_moves().choose(rng).copied());
        game.play(random.flatten().unwrap_or(best));
    }
    Ok((labelled, (white_score.abs() >= WINNING_SCORE).then_some(Color::from_white(white_score > 0))))
}
