//! Makes training data from human games, labelled by their `[%eval]` comments or by a teacher.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use shakmaty::{Chess, Position};

use super::dataset::{Labelled, Writer};
use super::lichess::{RecordedGame, read_games};
use super::progress::{Progress, report};
use super::teacher::{Teacher, TeacherArguments};
use super::{Context, Result};

/// Earlier positions repeat across thousands of games.
const FIRST_PLY: usize = 6;
const GAMES_BETWEEN_CHECKPOINTS: u64 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files, plain or .gz
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The data file. OUT.checkpoint counts the games done, and a rerun resumes from it
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    teacher: TeacherArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut teacher =
        arguments.teacher.engine.map(|path| Teacher::start(&path, arguments.teacher.depth)).transpose()?;
    let checkpoint = arguments.out.with_added_extension("checkpoint");
    let mut writer = Writer::append(&arguments.out)?;
    let mut done_before = 0;
    if writer.count() > 0 && checkpoint.exists() {
        done_before = std::fs::read_to_string(&checkpoint).about(&checkpoint)?.parse().about(&checkpoint)?;
    }
    let mut total = 0;
    for path in &arguments.games {
        read_games(path, |_| {
            total += 1;
            Ok(())
        })?;
    }

    let mut progress = Progress::new("games", done_before, total);
    let mut number = 0;
    for path in &arguments.games {
        read_games(path, |game| {
            number += 1;
            if number <= done_before {
                return Ok(());
            }
            writer.write_game(&label_game(&game, teacher.as_mut(), ChaCha8Rng::seed_from_u64(number))?, game.winner)?;
            progress.update(number);
            if number % GAMES_BETWEEN_CHECKPOINTS == 0 || number == total {
                writer.flush()?;
                crate::files::replace(&checkpoint, number.to_string().as_bytes()).about(&checkpoint)?;
            }
            Ok(())
        })?;
    }
    report(format_args!("{} holds {} positions", arguments.out.display(), writer.count()));
    Ok(())
}

fn label_game(game: &RecordedGame, mut teacher: Option<&mut Teacher>, mut rng: ChaCha8Rng) -> Result<Vec<Labelled>> {
    let mut position = Chess::default();
    let mut labelled = Vec::new();
    for (ply, &played) in game.moves.iter().enumerate() {
        if ply >= FIRST_PLY {
            labelled.extend(match &mut teacher {
                Some(teacher) => teacher.label(&position, played, &mut rng)?,
                None => label_from_comments(game, ply, &position),
            });
        }
        position.play_unchecked(played);
    }
    Ok(labelled)
}

/// The best move is not recorded. A quiet move that kept the score shows that no tactic was behind that score.
fn label_from_comments(game: &RecordedGame, ply: usize, position: &Chess) -> Option<Labelled> {
    let (played, before, after) = (game.moves[ply], game.evals[ply - 1]?, game.evals[ply]?);
    let is_quiet =
        !played.is_capture() && !played.is_promotion() && before.abs_diff(after) <= 60 + before.unsigned_abs() / 5;
    Labelled::new(position, before).filter(|_| is_quiet)
}
