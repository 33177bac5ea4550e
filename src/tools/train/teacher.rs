//! Any UCI engine, run as a child process to label positions.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use super::dataset::Labelled;
use super::{Context, Result};

/// Random moves give the odd and lopsided positions that a search visits and a game does not.
const RANDOM_MOVE_CHANCE: f64 = 0.3;
/// Earlier positions are shared by many games, so they always get a random move.
const FIRST_OWN_MOVE: u32 = 7;

#[derive(clap::Args)]
pub struct TeacherArguments {
    /// The UCI engine that labels [default: for extract the games' [%eval] comments, for generate Ladya]
    #[arg(long)]
    pub engine: Option<PathBuf>,
    /// Depth of the labelling search
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    pub depth: u8,
}

pub struct Teacher {
    path: PathBuf,
    depth: u8,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub fn start(path: &Path, depth: u8) -> Result<Self> {
        let mut process = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().about(path)?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("no pipes").about(path)?;
        let mut teacher = Self { path: path.to_owned(), depth, process, input, output: BufReader::new(output) };
        // A table that fits the processor's cache is all that a shallow search needs.
        teacher.ask("uci\nsetoption name Hash value 1\nisready\n", "readyok", |_| {})?;
        Ok(teacher)
    }

    /// Searches one move, `played` or a random one, and labels the quiet position that ends its principal variation.
    /// Searching one move and not all makes a label about six times cheaper.
    pub fn label(&mut self, position: &Chess, played: Move, rng: &mut impl Rng) -> Result<Option<Labelled>> {
        let at_random = position.fullmoves().get() < FIRST_OWN_MOVE || rng.random_bool(RANDOM_MOVE_CHANCE);
        let only = if at_random { position.legal_moves().choose(rng).copied().unwrap_or(played) } else { played };
        // The network cannot see the fifty-move count, so the label must not depend on it.
        let mut setup = position.to_setup(EnPassantMode::Legal);
        setup.halfmoves = 0;
        let fen = Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore());
        let question =
            format!("position fen {fen}\ngo depth {} searchmoves {}\n", self.depth, UciMove::from_standard(only));
        let mut last_report = None;
        self.ask(&question, "bestmove", |line| {
            if line.contains(" score ") {
                last_report = Some(line.to_owned());
            }
        })?;
        let report = last_report.ok_or_else(|| format!("it gave no score for {fen}")).about(&self.path)?;
        Ok(labelled_leaf(position, &report))
    }

    fn ask(&mut self, question: &str, last_word: &str, mut on_line: impl FnMut(&str)) -> Result<()> {
        self.input.write_all(question.as_bytes()).about(&self.path)?;
        let mut line = String::new();
        while self.output.read_line(&mut line).about(&self.path)? > 0 {
            if line.starts_with(last_word) {
                return Ok(());
            }
            on_line(&line);
            line.clear();
        }
        Err(format!("it ended before saying {last_word}")).about(&self.path)
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// `None` for a mate, and for a line that ends the game: those scores come from the rules.
fn labelled_leaf(position: &Chess, report: &str) -> Option<Labelled> {
    let score: i16 = report.split_once(" score cp ")?.1.split_whitespace().next()?.parse().ok()?;
    let mut leaf = position.clone();
    for word in report.split_once(" pv ")?.1.split_whitespace() {
        leaf.play_unchecked(word.parse::<UciMove>().ok()?.to_move(&leaf).ok()?);
    }
    let white_score = position.turn().fold_wb(score, score.saturating_neg());
    Labelled::new(&leaf, white_score).filter(|_| score != 0 || !leaf.is_game_over())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn the_label_goes_to_the_end_of_the_line_from_whites_side() {
        let fen = "4k3/8/2p5/3p4/8/8/8/3QK3 b";
        let root = game_from(fen, "");
        let label = labelled_leaf(root.position(), "info depth 1 score cp -700 nodes 3 pv d5d4 d1d4").unwrap();
        assert_eq!((&label.position, label.white_score), (game_from(fen, "d5d4 d1d4").position(), 700));
        assert!(labelled_leaf(root.position(), "info depth 1 score mate -9 pv d5d4").is_none());
    }
}
