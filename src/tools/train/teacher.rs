//! Who labels positions: a network file or a UCI engine, with tablebases to put right what they get wrong.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use shakmaty::{Chess, Color};
use shakmaty_syzygy::{Tablebase, Wdl};

use super::nnue_teacher::{Nnue, NnueTeacher};
use super::uci_teacher::UciTeacher;
use super::{dataset, named};
use crate::board::{Board, Move};

/// Random moves give the odd and lopsided positions that a search visits and a game does not.
const RANDOM_MOVE_CHANCE: f64 = 0.3;
/// The least label, in centipawns, of a position that the tablebases know to be won.
const LEAST_WIN: i32 = 400;

#[derive(clap::Args)]
pub struct TeacherArguments {
    /// The UCI engine that labels [default: for extract the games' [%eval] comments, otherwise Ladya]
    #[arg(long)]
    engine: Option<PathBuf>,
    /// Depth of the labelling search
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,
    /// Give up on an engine that takes this long to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    patience: u16,
    /// Label by this network file of Stockfish 16.1 to 17.1, which is far faster than asking an engine
    #[arg(long, value_name = "FILE.nnue", conflicts_with_all = ["engine", "depth"])]
    pub network: Option<PathBuf>,
    /// A folder of Syzygy tables, which correct the teacher's labels
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<PathBuf>,
}

impl TeacherArguments {
    /// With no other teacher, Ladya's own search labels.
    pub fn or_own_search(&mut self) -> Result<()> {
        if self.engine.is_none() {
            self.engine = Some(std::env::current_exe()?);
        }
        Ok(())
    }
}

/// Holds what the teachers share, and makes one for each thread.
pub struct TeacherFactory<'a> {
    arguments: &'a TeacherArguments,
    network: Option<Nnue>,
    tables: Tablebase<Chess>,
}

impl<'a> TeacherFactory<'a> {
    pub fn open(arguments: &'a TeacherArguments) -> Result<Self> {
        let mut tables = Tablebase::new();
        if let Some(folder) = &arguments.syzygy {
            tables.add_directory(folder).with_context(named(folder))?;
        }
        Ok(Self { arguments, network: arguments.network.as_deref().map(Nnue::read).transpose()?, tables })
    }

    /// `None` if the arguments name no teacher.
    pub fn teacher(&self) -> Result<Option<Teacher<'_>>> {
        let TeacherArguments { engine, depth, patience, .. } = self.arguments;
        let source = match (&self.network, engine) {
            (Some(network), _) => Source::Network(NnueTeacher::new(network)),
            (_, Some(path)) => {
                Source::Engine(UciTeacher::start(path, *depth, Duration::from_secs((*patience).into()))?)
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Teacher { source, tables: &self.tables }))
    }
}

enum Source<'a> {
    Network(NnueTeacher<'a>),
    Engine(UciTeacher),
}

pub struct Teacher<'a> {
    source: Source<'a>,
    tables: &'a Tablebase<Chess>,
}

impl Teacher<'_> {
    pub fn is_network(&self) -> bool {
        matches!(self.source, Source::Network(_))
    }

    /// For each position and the move made in it, a record with its side to move. A network labels the position itself,
    /// and an engine labels the end of a short line from it.
    pub fn label(&mut self, plies: &[(Board, Move)], rng: &mut impl Rng) -> Result<Vec<Option<(ChessBoard, Color)>>> {
        let record =
            |board: &Board, score| Some((dataset::record(board, correct(self.tables, board, score))?, board.turn()));
        match &mut self.source {
            Source::Network(network) => {
                let boards = plies.iter().map(|(board, _)| Some(board).filter(|board| !board.in_check()));
                let mut scores = network.scores(&boards.clone().flatten().collect::<Vec<_>>()).into_iter();
                Ok(boards.map(|board| record(board?, scores.next()?)).collect())
            }
            Source::Engine(engine) => {
                let ask = |(board, played): &(Board, Move)| {
                    let random = rng.random_bool(RANDOM_MOVE_CHANCE).then(|| board.legal_moves().choose(rng).copied());
                    let labelled = engine.label(board, random.flatten().unwrap_or(*played))?;
                    Ok(labelled.and_then(|(board, score)| record(&board, score)))
                };
                plies.iter().map(ask).collect()
            }
        }
    }
}

fn correct(tables: &Tablebase<Chess>, board: &Board, score: i32) -> i32 {
    let covered = Some(board).filter(|board| board.occupied().count() <= tables.max_pieces());
    match covered.and_then(|board| tables.probe_wdl_after_zeroing(&board.to_chess()?).ok()) {
        Some(Wdl::Win) => label_of_win(score),
        Some(Wdl::Loss) => -label_of_win(-score),
        Some(_) => 0,
        None => score,
    }
}

/// A plain floor would give all hard wins one label, and leave the search no slope to follow.
fn label_of_win(score: i32) -> i32 {
    score.max(LEAST_WIN + score.max(0) / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_win_is_raised_and_keeps_the_teachers_order() {
        assert_eq!([-50, 0, 100, 400, 800, 1500].map(label_of_win), [400, 400, 450, 600, 800, 1500]);
    }
}
