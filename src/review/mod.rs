//! `ladya review`: what to learn from the games of PGN files.

pub mod annotation;
mod arguments;
mod destination;
mod exercises;
pub mod game;
pub mod identity;
mod inventory;
mod outputs;
mod page;
pub mod signature;
pub mod summary;
mod survey;
mod table;
mod text;
mod unsigned;
pub mod words;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use shakmaty::Color;

use crate::coach::LONGEST_GAME_PLIES;
use crate::files::named;
use crate::input::open_input;
use crate::language::Language;
use crate::pgn::players::{folded, has_words_of, player};
use crate::pgn::{Fault, Passage, Reader, Record};
use crate::search::STACK_BYTES;
use crate::text::quote;
pub use arguments::Arguments;
use destination::is_standard;
use game::Game;
use inventory::{Inventory, Novelty};
use outputs::Outputs;
use words::Words;

/// A batch has this many games for each thread.
const GAMES_A_THREAD: usize = 4;
/// A batch ends early once its text is longer than this many bytes.
const LONGEST_BATCH: usize = 8 << 20;

/// What has become of a passage of the input.
enum Item {
    Game {
        game: Box<Game>,
        repairs: Vec<Fault>,
    },
    /// The text is empty if it has nothing that the game's first copy lacks.
    Repeated {
        text: Vec<u8>,
    },
    /// The fault is `None` for a further part of a game that has been named already.
    PassedOver {
        fault: Option<String>,
        text: Vec<u8>,
    },
}

struct Run<'a> {
    arguments: &'a Arguments,
    words: Words,
    threads: rayon::ThreadPool,
    progress: ProgressBar,
    outputs: Outputs,
    inventory: Inventory,
    /// How many games the earlier files had. Games are numbered through all the files.
    earlier_games: usize,
    first_players: Option<String>,
    /// For each `--player` name, the first player whose name has all its words.
    namesakes: HashMap<&'a str, String>,
}

/// `usual_language` is the locale's.
pub fn run(arguments: Arguments, usual_language: Language) -> Result<()> {
    let words = Words(arguments.lang.unwrap_or(usual_language));
    let outputs = Outputs::open(&arguments, words)?;
    let mut inventory = Inventory::new(arguments.out.as_deref())?;
    let games = survey::survey(&arguments.files, arguments.out.as_deref(), &mut inventory)?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from));
    let mut run = Run {
        arguments: &arguments,
        words,
        outputs,
        inventory: inventory.rewound(),
        threads: threads.stack_size(STACK_BYTES).build().context("cannot start the threads; try --threads 1")?,
        progress: progress_bar(games, words)?,
        earlier_games: 0,
        first_players: None,
        namesakes: HashMap::new(),
    };
    arguments.files.iter().try_for_each(|path| run.review_file(path))?;
    run.finish()
}

impl Run<'_> {
    fn review_file(&mut self, path: &Path) -> Result<()> {
        let source = input_name(path);
        let mut passages = Reader::new(open_input(path).with_context(named(source))?).passages();
        let mut games = 0;
        loop {
            let mut batch = Vec::new();
            let mut length = 0;
            for passage in passages.by_ref().take(GAMES_A_THREAD * self.threads.current_num_threads()) {
                let passage = passage.with_context(named(source))?;
                games += usize::from(passage.game.is_some());
                length += passage.text.len();
                batch.push((games, self.inventory.add(&passage), passage));
                if length > LONGEST_BATCH {
                    break;
                }
            }
            if batch.is_empty() {
                self.earlier_games += games;
                return Ok(());
            }
            let review = |(number_in_file, novelty, passage)| self.review(number_in_file, novelty, passage);
            let items: Vec<_> = self.threads.install(|| batch.into_par_iter().map(review).collect());
            self.progress.clone().suspend(|| items.into_iter().try_for_each(|item| self.write(item?, source)))?;
        }
    }

    fn review(&self, number_in_file: usize, novelty: Novelty, passage: Passage) -> Result<Item> {
        let Passage { game, text, repairs, .. } = passage;
        let Some(game) = game else { return Ok(Item::PassedOver { fault: None, text }) };
        let item = match game {
            Err(fault) => Item::PassedOver { fault: Some(fault.to_string()), text },
            Ok(_) if novelty == Novelty::Repeated => Item::Repeated { text: Vec::new() },
            Ok(_) if novelty == Novelty::RepeatedOtherwise => Item::Repeated { text },
            Ok(_) if novelty == Novelty::RepeatedWithOtherResult => {
                let fault = format!("game {number_in_file}: it repeats an earlier game with another result");
                Item::PassedOver { fault: Some(fault), text }
            }
            Ok(record) if record.main.plies.len() > LONGEST_GAME_PLIES => {
                let fault = format!("game {number_in_file}: it has more than {} moves", LONGEST_GAME_PLIES / 2);
                Item::PassedOver { fault: Some(fault), text }
            }
            Ok(record) => {
                let game = Game::review(self.earlier_games + number_in_file, record, self.arguments);
                Item::Game { game: Box::new(game.context("out of memory")?), repairs }
            }
        };
        self.progress.inc(1);
        Ok(item)
    }

    fn write(&mut self, item: Item, source: &Path) -> Result<()> {
        match item {
            Item::Repeated { text } => {
                self.outputs.tally.repeated += 1;
                self.outputs.copy(&text)
            }
            Item::Game { game, repairs } => {
                for repair in repairs {
                    let _ = writeln!(io::stderr(), "ladya: {}: {repair}", source.display());
                }
                self.first_players.get_or_insert_with(|| self.words.players(&game.record));
                self.note_namesakes(&game.record);
                self.outputs.add(*game)
            }
            Item::PassedOver { fault, text } => {
                if let Some(fault) = fault {
                    self.outputs.tally.passed_over += 1;
                    let _ = writeln!(io::stderr(), "ladya: {}: {fault}; passed over", source.display());
                }
                self.outputs.copy(&text)
            }
        }
    }

    fn note_namesakes(&mut self, record: &Record) {
        for wanted in &self.arguments.players {
            if !self.namesakes.contains_key(wanted.as_str()) {
                let mut names = Color::ALL.into_iter().filter_map(|color| player(record, color));
                self.namesakes
                    .extend(names.find(|name| has_words_of(name, wanted)).map(|name| (wanted.as_str(), name)));
            }
        }
    }

    fn finish(self) -> Result<()> {
        drop(self.progress);
        let source = match &self.arguments.files[..] {
            [only] => input_name(only).display().to_string(),
            several => format!("{} files", several.len()),
        };
        let Some(first_players) = self.first_players else { bail!("{source}: there is no game that can be read") };
        for absent in self.arguments.players.iter().filter(|name| !self.outputs.tally.has_player(name)) {
            let hint = match self.namesakes.get(absent.as_str()).filter(|name| folded(name) != folded(absent)) {
                Some(name) => format!("; give the whole name, such as {}", quote(name)),
                None if self.outputs.tally.games == 0 => format!("; the first is {}", quote(&first_players)),
                None => String::new(),
            };
            let fault = format!("{source}: {} has no move in these games{hint}", quote(absent));
            ensure!(self.outputs.tally.games > 0, fault);
            let _ = writeln!(io::stderr(), "ladya: {fault}");
        }
        self.outputs.finish(&self.inventory)
    }
}

fn input_name(path: &Path) -> &Path {
    if is_standard(path) { Path::new("standard input") } else { path }
}

fn progress_bar(games: Option<u64>, words: Words) -> Result<ProgressBar> {
    let template = match games {
        Some(_) => "{msg}: {pos}/{len} {wide_bar} {eta_precise}",
        None => "{msg}: {pos} {elapsed_precise}",
    };
    let bar = games.map_or_else(ProgressBar::no_length, ProgressBar::new).with_message(words.phrases().games);
    Ok(bar.with_style(ProgressStyle::with_template(template)?).with_finish(ProgressFinish::AndClear))
}
