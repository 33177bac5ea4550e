//! Gathers the memory of openings: each position that several games reached, its moves, and what each of them loses.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::imitate::store::{Entry, Store};
use super::imitate::{Games, scratch_of};
use super::progress::{bar, report};
use super::threads::Threads;
use super::{check_output, named};
use crate::board::{Game, Move};
use crate::search::{Limits, Line, Request, Searcher, Signals};
use crate::skill::opening_memory::Record;
use crate::skill::worth;

const REMEMBERED_PLIES: usize = 24;
const FEWEST_GAMES: u32 = 4;
/// A move's search gets this many nodes for each of its games, up to [`MOST_NODES`]: popular moves are best studied.
const NODES_PER_GAME: u64 = 4000;
const MOST_NODES: u64 = 24_000;
const TABLE_KILOBYTES: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

/// How often a move was played, and the first game and ply where it was.
struct Tally {
    games: u32,
    entry: Entry,
    ply: usize,
}

/// A position, with each move and its count of games.
struct Trodden {
    game: Game,
    moves: Vec<(Move, u32)>,
}

pub fn run(Arguments { games, out, threads }: Arguments) -> Result<()> {
    let scratch = scratch_of(&out);
    [&out, &scratch].into_iter().try_for_each(|path| check_output(path, games.files()))?;
    threads.start()?;
    let store = Store::pack(scratch, games.pools())?;
    let positions = trodden_positions(&store, &store.hold_back(games.held_back.into()).1)?;
    let progress = bar("positions", 0, Some(positions.len() as u64));
    let judged = positions.par_iter().map(|position| position.records().inspect(|_| progress.inc(1)));
    let records = judged.collect::<Option<Vec<_>>>().context("there is not enough memory")?.concat();
    progress.finish_and_clear();
    crate::files::replace(&out, bytemuck::cast_slice(&records)).with_context(named(&out))?;
    report(format_args!("wrote {}: {} moves of {} positions", out.display(), records.len(), positions.len()));
    Ok(())
}

/// The positions that at least [`FEWEST_GAMES`] games reached, by rising key.
fn trodden_positions(store: &Store, entries: &[Entry]) -> Result<Vec<Trodden>> {
    let mut tallies = BTreeMap::<(u64, u16), Tally>::new();
    for &entry in entries {
        let mut board = Game::default().board().clone();
        for (ply, played) in store.read(entry)?.moves().take(REMEMBERED_PLIES).enumerate() {
            tallies.entry((board.key(), played.0)).or_insert(Tally { games: 0, entry, ply }).games += 1;
            board.play(played);
        }
    }
    let tallies: Vec<_> = tallies.into_iter().collect();
    let positions = tallies.chunk_by(|((one, _), _), ((other, _), _)| one == other);
    let trodden = positions.filter(|moves| moves.iter().map(|(_, tally)| tally.games).sum::<u32>() >= FEWEST_GAMES);
    let replay = |moves: &[((u64, u16), Tally)]| {
        let Tally { entry, ply, .. } = moves[0].1;
        let mut game = Game::default();
        for played in store.read(entry)?.moves().take(ply) {
            game.play(game.checked(played).context("a stored move is illegal")?);
        }
        Ok(Trodden { game, moves: moves.iter().map(|((_, played), tally)| (Move(*played), tally.games)).collect() })
    };
    trodden.map(replay).collect()
}

impl Trodden {
    /// The best move is remembered even if no one played it. `None` if there is no memory for a search.
    fn records(&self) -> Option<Vec<Record>> {
        let mut searcher = Searcher::new(TABLE_KILOBYTES)?;
        let mut search = |only_moves: Vec<Move>, games: u32| -> Option<Line> {
            let nodes = Some((NODES_PER_GAME * u64::from(games)).min(MOST_NODES));
            let limits = Limits { nodes, only_moves, ..Limits::default() };
            searcher.search(&Request::plain(&self.game, &limits, &Signals::starting_now()), &mut |_| {}).lines.pop()
        };
        let best = search(Vec::new(), self.moves.iter().map(|&(_, games)| games).sum())?;
        let mut worths = vec![(best.moves[0], 0, worth(best.score))];
        for &(played, games) in &self.moves {
            if played == best.moves[0] {
                worths[0].1 = games;
            } else {
                worths.push((played, games, worth(search(vec![played], games)?.score)));
            }
        }
        let record = |&(played, games, own): &(Move, u32, f32)| {
            Record::new(self.game.board().key(), played, games, (worth(best.score) - own).max(0.0).round() as u8)
        };
        Some(worths.iter().map(record).collect())
    }
}
