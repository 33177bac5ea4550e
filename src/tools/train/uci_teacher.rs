//! Any UCI engine, run as a child process to label positions.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

use super::named;
use crate::board::{Board, Move};

pub struct UciTeacher {
    path: PathBuf,
    depth: u8,
    patience: Duration,
    process: Child,
    input: ChildStdin,
    /// Read on a thread, since a pipe has no time limit of its own.
    lines: Receiver<String>,
}

impl UciTeacher {
    /// No option is set, so that any engine will do.
    pub fn start(path: &Path, depth: u8, patience: Duration) -> Result<Self> {
        let started = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(named(path))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let (sender, lines) = sync_channel(64);
        let mut read = BufReader::new(output).split(b'\n').map_while(Result::ok);
        std::thread::Builder::new()
            .spawn(move || read.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned())))?;
        let mut teacher = Self { path: path.to_owned(), depth, patience, process, input, lines };
        teacher.ask("uci\nisready\n", "readyok").with_context(named(path))?;
        Ok(teacher)
    }

    /// Searches one move, and gives the quiet position that ends its principal variation with the mover's score there.
    /// Searching one move and not all makes a label about six times cheaper.
    pub fn label(&mut self, board: &Board, only: Move) -> Result<Option<(Board, i32)>> {
        // Without UCI_Chess960 an engine would misread those castling rights.
        let standard = |position: Chess| position.to_setup(EnPassantMode::Legal).position(CastlingMode::Standard).ok();
        let Some::<Chess>(position) = board.to_chess().and_then(standard) else { return Ok(None) };
        // The network cannot see the fifty-move count, so the label must not depend on it.
        let mut setup = position.to_setup(EnPassantMode::Legal);
        setup.halfmoves = 0;
        let fen = Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore());
        let only = only.to_uci(CastlingMode::Standard);
        let question = format!("position fen {fen}\ngo depth {} searchmoves {only}\n", self.depth);
        let report = self.ask(&question, "bestmove").with_context(named(&self.path))?;
        let report = report.with_context(|| format!("{}: it gave no score for {fen}", self.path.display()))?;
        Ok(labelled_leaf(&position, &report))
    }

    /// Returns the last line with a score before `last_word`.
    fn ask(&mut self, question: &str, last_word: &str) -> Result<Option<String>> {
        self.input.write_all(question.as_bytes()).context("it does not read commands")?;
        let deadline = Instant::now() + self.patience;
        let mut report = None;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) if line.starts_with(last_word) => return Ok(report),
                Ok(line) if line.contains(" score ") => report = Some(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("it ended before saying {last_word}"),
                Err(RecvTimeoutError::Timeout) => {
                    bail!("it did not say {last_word} in {} s; --patience allows longer", self.patience.as_secs())
                }
            }
        }
    }
}

impl Drop for UciTeacher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// `None` for a mate, and for a line that ends the game: those scores come from the rules.
fn labelled_leaf(position: &Chess, report: &str) -> Option<(Board, i32)> {
    let score: i32 = report.split_once(" score cp ")?.1.split_whitespace().next()?.parse().ok()?;
    let mut leaf = position.clone();
    for word in report.split_once(" pv ")?.1.split_whitespace() {
        leaf.play_unchecked(word.parse::<UciMove>().ok()?.to_move(&leaf).ok()?);
    }
    let for_mover = if leaf.turn() == position.turn() { score } else { score.saturating_neg() };
    (score != 0 || !leaf.is_game_over()).then(|| (Board::from(&leaf), for_mover))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn the_label_goes_to_the_end_of_the_line_for_the_side_to_move_there() {
        let fen = "4k3/8/2p5/3p4/8/8/8/3QK3 b";
        let root = game_from(fen, "");
        let label = labelled_leaf(root.position(), "info depth 1 score cp -700 nodes 3 pv d5d4").unwrap();
        assert_eq!(label, (game_from(fen, "d5d4").board().clone(), 700));
        assert!(labelled_leaf(root.position(), "info depth 1 score mate -9 pv d5d4").is_none());
    }
}
