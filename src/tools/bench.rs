//! `ladya bench`: a fixed search whose node count is the search's fingerprint.

use std::io::{self, Write};
use std::time::Duration;

use crate::board::{Game, parse_fen};
use crate::eval::cpu::path_name;
use crate::search::{Limits, MAX_DEPTH, Request, Searcher, Signals};

const POSITIONS: &str = include_str!("bench_positions.txt");
const TABLE_KILOBYTES: usize = 16 * 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// Depth of each search
    #[arg(default_value_t = 13, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,
}

pub fn run(arguments: &Arguments, output: &mut impl Write) -> io::Result<()> {
    let mut searcher = Searcher::new(TABLE_KILOBYTES).ok_or(io::ErrorKind::OutOfMemory)?;
    let limits = Limits { depth: Some(arguments.depth), ..Limits::default() };
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    writeln!(output, "code path: {}", path_name())?;
    for fen in POSITIONS.lines() {
        let game = Game::new(parse_fen(fen, true).map_err(io::Error::other)?);
        searcher.clear();
        let report = searcher.search(&Request::plain(&game, &limits, &Signals::starting_now()), &mut |_| {});
        writeln!(output, "{:>9}  {fen}", report.nodes)?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    writeln!(output, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())
}
