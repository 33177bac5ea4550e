//! Writes the positions that scripts/train_patterns.py learns from: those of people's games, and of Ladya's play on
//! from them.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use rand::distr::weighted::WeightedIndex;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::imitate::store::{Store, StoredGame};
use super::imitate::{Games, scratch_of};
use super::progress::{bar, report};
use super::threads::Threads;
use super::{check_output, named};
use crate::board::{Game, Move};
use crate::skill::Rating;
use crate::skill::features::Choice;
use crate::skill::intuition::{Player, Speed};
use crate::skill::model::{Model, softmax};
use crate::skill::patterns::planes::{PLANES, PLIES_SHOWN, planes, route};

const GAMES_PER_WRITE: usize = 2000;
/// One position in some thousands has more legal moves, and is learnt with only this many.
const MOST_MOVES: usize = 64;
/// This share of the positions is shown with fewer of the last moves, as a game from a FEN has.
const SHORT_PAST_CHANCE: f64 = 0.06;
const NO_MOVE: u8 = u8::MAX;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// The file to write, at 584 bytes a position
    #[arg(long)]
    out: PathBuf,
    /// From one point of each game, Ladya's intuition plays on for this many plies
    #[arg(long, value_name = "N", default_value_t = 16)]
    own_plies: u8,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    MainPool,
    OtherPool,
    HeldBack,
    OwnPlay,
}

/// The file is an array of records, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    planes: [u64; PLANES],
    /// Each is origin + 64 × target + 4096 × promotion, and zeros fill the rest.
    moves: [u16; MOST_MOVES],
    /// How many records back the position before this one is. The start has 0.
    previous: u16,
    rating: u16,
    speed: u8,
    source: u8,
    /// The index of the person's move, or [`NO_MOVE`].
    played: u8,
    halfmoves: u8,
}

pub fn run(Arguments { games, out, own_plies, threads }: Arguments) -> Result<()> {
    let scratch = scratch_of(&out);
    [&out, &scratch].into_iter().try_for_each(|path| check_output(path, games.files()))?;
    threads.start()?;
    let store = Store::pack(scratch, games.pools())?;
    let (held_back, others) = store.hold_back(games.held_back.into());
    let pools =
        others.iter().map(|&game| (game, if game.in_other_pool { Source::OtherPool } else { Source::MainPool }));
    let entries: Vec<_> = held_back.iter().map(|&game| (game, Source::HeldBack)).chain(pools).enumerate().collect();

    let mut writer = BufWriter::new(File::create(&out).with_context(named(&out))?);
    let progress = bar("games", 0, Some(entries.len() as u64));
    let mut count = 0;
    for entries in entries.chunks(GAMES_PER_WRITE) {
        let stored = entries.iter().map(|&(_, (entry, _))| store.read(entry)).collect::<Result<Vec<_>>>()?;
        let made = stored.par_iter().zip(entries).map(|(game, &(index, (_, source)))| {
            let own_plies = if source == Source::HeldBack { 0 } else { own_plies };
            records_of(game, source, own_plies, &mut SmallRng::seed_from_u64(index as u64))
        });
        for records in made.collect::<Vec<_>>() {
            writer.write_all(bytemuck::cast_slice(&records)).with_context(named(&out))?;
            count += records.len();
        }
        progress.inc(entries.len() as u64);
    }
    writer.flush().with_context(named(&out))?;
    progress.finish_and_clear();
    report(format_args!("wrote {}: {count} positions", out.display()));
    Ok(())
}

fn records_of(stored: &StoredGame, source: Source, own_plies: u8, rng: &mut SmallRng) -> Vec<Record> {
    let fork_ply = rng.random_range(0..=usize::from(stored.entry.plies));
    let mut fork = None;
    let mut records = Vec::new();
    stored.replay(|game, played, rating| {
        let record = Record::new(game, rating, Some(played), source, rng);
        records.push(Record { previous: (!records.is_empty()).into(), speed: stored.entry.speed as u8, ..record });
        if game.moves().len() == fork_ply {
            fork = Some((game.clone(), rating));
        }
    });
    let Some((mut game, rating)) = fork else { return records };
    let mut previous = (records.len() - fork_ply) as u16;
    for _ in 0..own_plies {
        let Some(drawn) = draw_move(&game, rating, rng) else { break };
        game.play(drawn);
        if game.board().legal_moves().is_empty() {
            break;
        }
        records.push(Record { previous, ..Record::new(&game, rating, None, Source::OwnPlay, rng) });
        previous = 1;
    }
    records
}

fn draw_move(game: &Game, rating: Rating, rng: &mut SmallRng) -> Option<shakmaty::Move> {
    let moves = game.board().legal_moves();
    let mut chances = Model::embedded().intuition.logits(&Choice::new(game, &moves), &Player::in_rapid_game(rating));
    softmax(&mut chances);
    game.checked(moves[rng.sample(WeightedIndex::new(chances).ok()?)])
}

impl Record {
    fn new(game: &Game, rating: Rating, played: Option<Move>, source: Source, rng: &mut SmallRng) -> Self {
        let has_short_past = source != Source::HeldBack && rng.random_bool(SHORT_PAST_CHANCE);
        // About half of the positions with a short past show no earlier move at all.
        let plies =
            if has_short_past { rng.random_range(0..2 * PLIES_SHOWN).saturating_sub(PLIES_SHOWN) } else { PLIES_SHOWN };
        let mut record = Self {
            planes: planes(game, plies).map(u64::from),
            rating: rating.number() as u16,
            speed: Speed::Rapid as u8,
            source: source as u8,
            played: NO_MOVE,
            halfmoves: game.board().halfmoves(),
            ..Self::zeroed()
        };
        for (index, legal) in game.board().legal_moves().into_iter().take(MOST_MOVES).enumerate() {
            let [origin, target, promotion] = route(game.board().turn(), legal);
            record.moves[index] = (origin + 64 * target + 4096 * promotion) as u16;
            if Some(legal) == played {
                record.played = index as u8;
            }
        }
        record
    }
}
