//! A fixed search whose node count is the search's fingerprint.

use std::io;
use std::time::Duration;

use crate::board::{Game, parse_fen};
use crate::eval::cpu::CodePath;
use crate::search::{Limits, Request, Searcher, Signals};

pub const BENCH_DEPTH: u8 = 13;
const POSITIONS: &str = include_str!("bench_positions.txt");
const TABLE_KILOBYTES: usize = 16 * 1024;

/// Searches with its own hash table and one thread, so that no option changes the count. The last line has the totals.
pub fn bench(depth: u8, signals: &Signals, print: &mut dyn FnMut(String) -> io::Result<()>) -> io::Result<()> {
    let mut searcher = Searcher::new(TABLE_KILOBYTES).ok_or(io::ErrorKind::OutOfMemory)?;
    searcher.prepare();
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    print(format!("code path: {}", CodePath::chosen().name()))?;
    for fen in POSITIONS.lines() {
        let game = Game::new(parse_fen(fen, true).map_err(io::Error::other)?);
        searcher.clear();
        let started = signals.elapsed();
        let report = searcher.search(&Request::plain(&game, &limits, signals), &mut |_| {});
        if signals.is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        elapsed += signals.elapsed() - started;
        nodes += report.nodes;
        print(format!("{:>9}  {fen}", report.nodes))?;
    }
    print(format!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()))
}
