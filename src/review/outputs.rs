//! Hands each reviewed game to the outputs that were asked for.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::arguments::Arguments;
use super::destination::{Destination, is_standard, require_apart};
use super::exercises::{self, Exercise};
use super::game::Game;
use super::inventory::Inventory;
use super::summary::Tally;
use super::words::Words;
use super::{annotation, page, table, text};

/// The page shows all that people wrote on the main lines, and is built in memory.
const MOST_COMMENT_BYTES: usize = 16 << 20;

pub struct Outputs {
    words: Words,
    pgn: Option<Destination>,
    table: Option<Destination>,
    page: Option<Destination>,
    exercise_pgns: Vec<Destination>,
    worksheets: Vec<Destination>,
    terminal: Terminal,
    pub tally: Tally,
    /// The page opens with a report on all the games, so they wait here until the last one is in.
    games: Vec<Game>,
    comment_bytes: usize,
    exercises: Vec<Exercise>,
}

#[derive(PartialEq)]
enum Terminal {
    OnlyOutput,
    /// Files are written too, and are finished even if the reader of standard output closes the pipe.
    BesideFiles,
    /// Standard output carries one of the files.
    Taken,
}

impl Outputs {
    pub fn open(arguments: &Arguments, words: Words) -> Result<Self> {
        let paths = arguments.outputs();
        require_apart(&paths, &arguments.files)?;
        let open = |path: Option<&Path>, is_own| path.map(|path| Destination::replacing_own(path, is_own)).transpose();
        let exercises = |as_html: bool, is_own| -> Result<Vec<_>> {
            let paths = arguments.exercises.iter().filter(|path| is_html(path) == as_html);
            paths.map(|path| Destination::replacing_own(path, is_own)).collect()
        };
        let mut outputs = Self {
            words,
            pgn: arguments.out.as_deref().map(Destination::for_games).transpose()?,
            table: open(arguments.table.as_deref(), table::is_table)?,
            page: open(arguments.html.as_deref(), page::is_page)?,
            exercise_pgns: exercises(false, exercises::are_unedited)?,
            worksheets: exercises(true, page::is_page)?,
            terminal: match &paths[..] {
                [] => Terminal::OnlyOutput,
                paths if paths.iter().any(|path| is_standard(path)) => Terminal::Taken,
                _ => Terminal::BesideFiles,
            },
            tally: Tally::new(&arguments.players),
            games: Vec::new(),
            comment_bytes: 0,
            exercises: Vec::new(),
        };
        write(&mut outputs.table, || table::HEADER)?;
        Ok(outputs)
    }

    /// Copies the text of a game that was passed over or repeated into the annotated PGN.
    pub fn copy(&mut self, text: &[u8]) -> Result<()> {
        write(&mut self.pgn, || text)
    }

    pub fn add(&mut self, game: Game) -> Result<()> {
        let words = self.words;
        let Some(review) = &game.review else { return write(&mut self.pgn, || game.record.to_string()) };
        write(&mut self.pgn, || annotation::annotated(&game.record, review, words).to_string())?;
        write(&mut self.table, || table::rows(&game, review))?;
        self.terminal.print(&text::game(&game, review, words))?;
        self.tally.add(&game, review, words);
        self.exercises.extend(Exercise::all_of(&game, review, words));
        if self.page.is_some() {
            let game = game.for_page();
            self.comment_bytes += game.comment_bytes();
            ensure!(
                self.comment_bytes <= MOST_COMMENT_BYTES,
                "the games have more than {} MB of comments, too much for one page; review fewer, or leave out --html",
                MOST_COMMENT_BYTES >> 20
            );
            self.games.push(game);
        }
        Ok(())
    }

    pub fn finish(mut self, inventory: &Inventory) -> Result<()> {
        let words = self.words;
        let report = self.tally.report(words);
        if let Some(destination) = &mut self.page {
            destination.write(page::review(&report, &self.games)?)?;
        }
        let sets = exercises::by_player(self.exercises, &report);
        for destination in &mut self.exercise_pgns {
            destination.write(exercises::as_pgn(&sets, words))?;
        }
        for destination in &mut self.worksheets {
            destination.write(page::worksheet(&sets, words)?)?;
        }
        let mut lines = text::report(&report);
        if !self.exercise_pgns.is_empty() || !self.worksheets.is_empty() {
            let count: usize = sets.iter().map(Vec::len).sum();
            lines.push(format!("{}: {count}", words.phrases().exercise_count));
        }
        let destinations = [self.table, self.page].into_iter().flatten();
        destinations.chain(self.exercise_pgns).chain(self.worksheets).try_for_each(Destination::finish)?;
        self.pgn.map(|destination| destination.finish_sparing_games(inventory)).transpose()?;
        self.terminal.print(&lines)
    }
}

impl Terminal {
    fn print(&self, lines: &[String]) -> Result<()> {
        if *self == Self::Taken {
            return Ok(());
        }
        match io::stdout().write_all((lines.join("\n") + "\n").as_bytes()) {
            Err(error) if *self == Self::BesideFiles && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => Ok(other?),
        }
    }
}

/// Adds to an output, if it was asked for.
fn write<T: AsRef<[u8]>>(destination: &mut Option<Destination>, content: impl FnOnce() -> T) -> Result<()> {
    destination.as_mut().map_or(Ok(()), |destination| destination.write(content()))
}

fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html)))
}
