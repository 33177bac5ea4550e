//! Gathers the memory of openings: each position that several games reached, its moves, and how they turned out.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::imitate::store::{Store, StoredGame};
use super::imitate::{Games, scratch_of};
use super::progress::{bar, report};
use super::{check_output, named};
use crate::board::{Game, Move};
use crate::eval::cpu::on_cpu;
use crate::skill::glance::Glancer;
use crate::skill::opening_memory::Record;
use crate::skill::worth;

const REMEMBERED_PLIES: usize = 24;
const FEWEST_GAMES: u32 = 4;
/// A move is judged this many plies on. A trap has sprung by then, and the result would be mostly noise.
const PLIES_TO_OUTCOME: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
}

#[derive(Default)]
struct Tally {
    games: u32,
    outcomes: f64,
}

/// By the position's key, then by the move.
type Tallies = BTreeMap<(u64, u16), Tally>;

pub fn run(Arguments { games, out }: Arguments) -> Result<()> {
    let scratch = scratch_of(&out);
    [&out, &scratch].into_iter().try_for_each(|path| check_output(path, games.files()))?;
    let store = Store::pack(scratch, games.pools())?;
    let (_, entries) = store.hold_back(games.held_back.into());
    let mut tallies = Tallies::new();
    for entry in bar("games", 0, Some(entries.len() as u64)).wrap_iter(entries.into_iter()) {
        count(&store.read(entry)?, &mut tallies);
    }

    let tallies: Vec<_> = tallies.into_iter().collect();
    let mut records = Vec::new();
    let mut positions = 0;
    for moves in tallies.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        if moves.iter().map(|(_, tally)| tally.games).sum::<u32>() >= FEWEST_GAMES {
            positions += 1;
            for &((key, played), Tally { games, outcomes }) in moves {
                records.push(Record::new(key, Move(played), games, (outcomes / f64::from(games)).round() as i8));
            }
        }
    }
    crate::files::replace(&out, bytemuck::cast_slice(&records)).with_context(named(&out))?;
    report(format_args!("wrote {}: {} moves of {positions} positions", out.display(), records.len()));
    Ok(())
}

fn count(stored: &StoredGame, tallies: &mut Tallies) {
    let mut board = Game::default().board().clone();
    // For each ply: the position's key, the move, and what the mover then has at a glance.
    let mut plies: Vec<(u64, Move, f32)> = Vec::new();
    on_cpu!(|cpu| {
        let mut glancer = Glancer::new(cpu, &board);
        for played in stored.moves().take(REMEMBERED_PLIES + PLIES_TO_OUTCOME) {
            plies.push((board.key(), played, worth(glancer.glance(&board, played).settled)));
            glancer.advance(&mut board, played);
        }
    });
    for (ply, &(key, played, _)) in plies.iter().enumerate().take(REMEMBERED_PLIES) {
        let later = (ply + PLIES_TO_OUTCOME).min(plies.len() - 1);
        let (.., standing) = plies[later];
        let tally = tallies.entry((key, played.0)).or_default();
        tally.games += 1;
        tally.outcomes += f64::from(if (later - ply).is_multiple_of(2) { standing } else { -standing });
    }
}
