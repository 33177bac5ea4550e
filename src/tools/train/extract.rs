//! Makes training data from human games, labelled by their `[%eval]` comments or by a teacher.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bulletformat::ChessBoard;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;
use shakmaty::{Chess, Color};

use super::dataset::{Writer, record, with_result};
use super::games::{RecordedGame, read_games};
use super::ledger::{Input, Ledger, mix};
use super::progress::{bar, report};
use super::teacher::{Teacher, TeacherArguments, TeacherFactory};
use super::threads::Threads;
use super::{check_output, checkpoint_of};
use crate::board::{Board, Move};

/// Earlier positions repeat across thousands of games.
const FIRST_PLY: usize = 6;
const GAMES_BETWEEN_CHECKPOINTS: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files, plain, .gz or .zst; - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The data file. OUT.checkpoint knows the games that it holds, and a rerun adds only the others
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    teacher: TeacherArguments,
    #[command(flatten)]
    threads: Threads,
}

struct Extraction<'a> {
    teachers: Vec<Option<Teacher<'a>>>,
    writer: Writer,
    ledger: Ledger,
    checkpoint: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, arguments.games.iter().chain(&arguments.teacher.network))?;
    arguments.threads.start()?;
    let factory = TeacherFactory::open(&arguments.teacher)?;
    let teachers = (0..arguments.threads.count).map(|_| factory.teacher()).collect::<Result<_>>()?;
    let mut writer = Writer::append(&arguments.out)?;
    let checkpoint = checkpoint_of(&arguments.out);
    let ledger = Ledger::open(&checkpoint, &mut writer)?;
    if ledger.unnamed_games > 0 {
        let games = ledger.unnamed_games;
        report(format_args!("the checkpoint names no inputs, so the first {games} games are taken to be done"));
    }
    let mut extraction = Extraction { teachers, writer, ledger, checkpoint };
    arguments.games.iter().try_for_each(|path| extraction.take_in(path))?;
    report(format_args!("{} holds {} positions", arguments.out.display(), extraction.writer.count()));
    Ok(())
}

impl Extraction<'_> {
    fn take_in(&mut self, path: &Path) -> Result<()> {
        let changed =
            || format!("{}: its games are not those that were taken from it; use another --out", path.display());
        let mut input = Input { first_game: 0, games: 0, all_games: 0 };
        let mut known = None;
        let mut waiting = Vec::new();
        let progress = bar("games", 0, None);
        read_games(path, |game| {
            let ratings = game.ratings.into_iter().map(|rating| rating.unwrap_or(0));
            let numbers = game.moves.iter().map(|&played| Move::from(played).0).chain(ratings);
            input.all_games = numbers.map(u64::from).fold(input.all_games, mix);
            input.games += 1;
            if input.games == 1 {
                input.first_game = input.all_games;
                known = self.ledger.inputs.iter().copied().find(|other| other.first_game == input.first_game);
            }
            if let Some(earlier) = known {
                ensure!(input.games < earlier.games || input == earlier, changed());
                known = known.filter(|_| input != earlier);
            } else if self.ledger.unnamed_games > 0 {
                self.ledger.unnamed_games -= 1;
                self.ledger.note(input);
            } else {
                waiting.push((game, input.all_games));
            }
            if waiting.len() == GAMES_BETWEEN_CHECKPOINTS {
                self.write(&std::mem::take(&mut waiting), input)?;
            }
            progress.inc(1);
            Ok(())
        })?;
        ensure!(known.is_none(), changed());
        if self.ledger.unnamed_games > 0 { Ok(()) } else { self.write(&waiting, input) }
    }

    /// Labels and writes games, each given with a seed. `input` is their file's ledger entry once they are written.
    fn write(&mut self, games: &[(RecordedGame, u64)], input: Input) -> Result<()> {
        let threads = self.teachers.len();
        let shares = self.teachers.par_iter_mut().zip(games.par_chunks(games.len().div_ceil(threads).max(1)));
        let labelled = shares.flat_map_iter(|(teacher, share)| {
            share.iter().map(|(game, seed)| label_game(game, teacher.as_mut(), *seed))
        });
        let records = labelled.collect::<Result<Vec<_>>>()?.concat();
        let mut after = Ledger { positions: self.writer.count() + records.len() as u64, ..self.ledger.clone() };
        after.note(input);
        self.ledger.save_change(&after, &self.checkpoint)?;
        self.ledger = after;
        self.writer.write(&records)
    }
}

fn label_game(game: &RecordedGame, teacher: Option<&mut Teacher>, seed: u64) -> Result<Vec<ChessBoard>> {
    let mut board = Board::from(&Chess::default());
    let mut plies = Vec::with_capacity(game.moves.len());
    for &played in &game.moves {
        plies.push((board.clone(), Move::from(played)));
        board.play(played.into());
    }
    let plies = plies.get(FIRST_PLY..).unwrap_or_default();
    let labelled = match teacher {
        Some(teacher) => teacher.label(plies, &mut SmallRng::seed_from_u64(seed))?,
        None => (FIRST_PLY..).zip(plies).map(|(ply, (board, _))| label_from_comments(game, ply, board)).collect(),
    };
    Ok(with_result(labelled, game.winner).collect())
}

/// PGN records no best move to show that a position is quiet. A quiet move that kept the score shows it instead.
fn label_from_comments(game: &RecordedGame, ply: usize, board: &Board) -> Option<(ChessBoard, Color)> {
    let played = game.moves[ply];
    let before = game.evals[ply - 1]?;
    let after = game.evals[ply]?;
    let is_quiet =
        !played.is_capture() && !played.is_promotion() && before.abs_diff(after) <= 60 + before.unsigned_abs() / 5;
    let for_mover = board.turn().fold_wb(1, -1) * i32::from(before);
    Some((record(board, for_mover).filter(|_| is_quiet)?, board.turn()))
}
