//! `ladya review`: what to learn from the games of a PGN file.

mod annotation;
mod diagram;
mod game;
mod outputs;
mod page;
mod table;
mod tally;
mod words;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use same_file::Handle;

use crate::blindfold::Language;
use crate::files::named;
use crate::lines::quote;
use crate::pgn::{Fault, Reader, Record};
use crate::search::STACK_BYTES;
use crate::skill::Rating;
use game::{LONGEST_GAME_PLIES, Orders, Review};
use outputs::Outputs;
use words::Words;

/// So many games for each thread are in memory at once.
const GAMES_A_THREAD: usize = 4;
/// The games of a larger file are not counted beforehand, so its progress shows no end.
const LARGEST_COUNTED_FILE: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games, as PGN; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Review only this player's moves [default: both sides]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The player's Lichess rapid rating, 400 to 2800 [default: from the game's tags, or else from its moves]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(i64::from(Rating::LOWEST)..=i64::from(Rating::HIGHEST)))]
    elo: Option<u16>,
    /// The language of the review [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Write the games as annotated PGN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a web page with graphs and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the figures of every move as tab-separated values
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Thousands of nodes for a first look at each position
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=100_000))]
    effort: u32,
    /// Threads to work on; the result is the same with any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// `usual_language` is the locale's.
pub fn run(arguments: Arguments, usual_language: Language) -> Result<()> {
    let words = Words(arguments.lang.unwrap_or(usual_language));
    let is_piped = arguments.file == Path::new("-");
    let source = if is_piped { Path::new("standard input") } else { &arguments.file };
    let (input, handle) = if is_piped { standard_input() } else { open(source) }.with_context(named(source))?;
    let mut outputs = Outputs::open(&arguments, &handle, words)?;
    let orders = Orders {
        player: arguments.player.as_deref(),
        rating: arguments.elo.map(|rating| Rating::clamped(rating.into())),
        nodes: 1000 * u64::from(arguments.effort),
        all_odds: arguments.table.is_some(),
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from));
    let threads = threads.stack_size(STACK_BYTES).build().context("cannot start the threads; try --threads 1")?;
    let progress = progress_bar(if is_piped { None } else { count_games(source) }, words)?;

    let (mut games, mut first_players, mut passed_over) = (Reader::new(input).zip(1..), None, 0);
    loop {
        let batch: Vec<_> = games.by_ref().take(GAMES_A_THREAD * threads.current_num_threads()).collect();
        if batch.is_empty() {
            break;
        }
        let review = |(game, number): (io::Result<Result<Record, Fault>>, usize)| -> Result<Result<Review, String>> {
            let review = match game.with_context(named(source))? {
                Err(fault) => Err(fault.to_string()),
                Ok(record) if record.main.plies.len() > LONGEST_GAME_PLIES => {
                    Err(format!("game {number}: it has more than {} moves", LONGEST_GAME_PLIES / 2))
                }
                Ok(record) => Ok(Review::new(number, record, &orders).context("out of memory")?),
            };
            progress.inc(1);
            Ok(review)
        };
        let reviews: Vec<_> = threads.install(|| batch.into_par_iter().map(review).collect());
        progress.suspend(|| {
            reviews.into_iter().try_for_each(|review| match review? {
                Ok(review) => {
                    first_players.get_or_insert_with(|| words.players(&review.record));
                    outputs.add(&review)
                }
                Err(fault) => {
                    passed_over += 1;
                    let _ = writeln!(io::stderr(), "ladya: {}: {fault}; passed over", source.display());
                    Ok(())
                }
            })
        })?;
    }
    drop(progress);
    match (first_players, orders.player) {
        (None, _) => bail!("{}: there is no game that can be read", source.display()),
        (Some(players), Some(player)) if outputs.tally.games == 0 => {
            bail!(
                "{}: {} has no move in these games; the first is {}",
                source.display(),
                quote(player),
                quote(&players)
            )
        }
        _ => outputs.finish(passed_over),
    }
}

fn standard_input() -> Result<(Box<dyn Read>, Handle)> {
    ensure!(!io::stdin().is_terminal(), "name a PGN file, or pipe one in");
    Ok((Box::new(io::stdin()), Handle::stdin()?))
}

fn open(path: &Path) -> Result<(Box<dyn Read>, Handle)> {
    let is_packed = path.extension().is_some_and(|end| ["gz", "zst", "bz2", "zip", "7z"].iter().any(|of| end == *of));
    ensure!(!is_packed, "it is compressed; unpack it, or pipe it in");
    let file = File::open(path)?;
    Ok((Box::new(file.try_clone()?), Handle::from_file(file)?))
}

/// Only if someone is watching, and the file can be read twice.
fn count_games(path: &Path) -> Option<u64> {
    let is_small = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_COUNTED_FILE);
    (is_small && io::stderr().is_terminal()).then(|| Some(Reader::new(File::open(path).ok()?).count() as u64))?
}

fn progress_bar(games: Option<u64>, words: Words) -> Result<ProgressBar> {
    let (bar, template) = match games {
        Some(games) => (ProgressBar::new(games), "{msg}: {pos}/{len} {wide_bar} {eta_precise}"),
        None => (ProgressBar::no_length(), "{msg}: {pos} {elapsed_precise}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?).with_finish(ProgressFinish::AndClear);
    bar.set_message(words.pick("Games", "Партии"));
    Ok(bar)
}
