//! The command's arguments.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::coach::USUAL_NODES;
use crate::language::Language;
use crate::skill::Rating;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games, as PGN, plain or compressed; - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) files: Vec<PathBuf>,
    /// Review only this player's moves, by the whole name as the games have it; repeat it for a class [default: both sides]
    #[arg(long = "player", value_name = "NAME")]
    pub(super) players: Vec<String>,
    /// The player's Lichess rapid rating, 400 to 2800 [default: from the game's tags, or else from its moves]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(i64::from(Rating::LOWEST)..=i64::from(Rating::HIGHEST)))]
    pub(super) elo: Option<u16>,
    /// The language of the review [default: from the locale]
    #[arg(long)]
    pub(super) lang: Option<Language>,
    /// Write the games as annotated PGN; - for standard output
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Write a web page with a report, graphs and diagrams
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write the player's mistakes as exercises: a worksheet if FILE ends in .html, or else PGN; repeat it for both
    #[arg(long, value_name = "FILE")]
    pub(super) exercises: Vec<PathBuf>,
    /// Write the figures of every move as tab-separated values
    #[arg(long, value_name = "FILE")]
    pub(super) table: Option<PathBuf>,
    /// How hard to look at each move, in thousands of positions; more effort takes longer
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES / 1000, value_parser = value_parser!(u64).range(1..=100_000))]
    pub(super) effort: u64,
    /// Threads to work on; the result is the same with any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
}

impl Arguments {
    pub(super) fn outputs(&self) -> Vec<&Path> {
        self.out.iter().chain(&self.html).chain(&self.table).chain(&self.exercises).map(PathBuf::as_path).collect()
    }
}
