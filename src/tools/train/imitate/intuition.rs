//! Trains the network of intuition.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, zeroed_box};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::super::adam::{self, Lanes, Step, Tracked};
use super::super::ledger::mix;
use super::super::named;
use super::super::progress::{bar, report};
use super::gradient::Learner;
use super::store::{Entry, Store, StoredGame};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::skill::features::Choice;
use crate::skill::intuition::{Intuition, Player, add_scaled};
use crate::skill::model::Model;

const MAGIC: [u8; 16] = *b"ladya imitate 1\n";
const ROWS: usize = size_of::<Intuition>() / size_of::<Lanes>();
/// An epoch goes through the games this many times, for every so many plies of each, so that a batch has many games.
const ROUNDS: usize = 7;
const BATCH_GAMES: usize = 150;
const GAMES_PER_TURN: usize = 25;
const PEAK_RATE: f32 = 0.0015;
const WEIGHT_DECAY: f32 = 0.1;
const EPSILON: f32 = 0.02;
const WEIGHT_BOUND: f32 = 4.0;
const SAVE_INTERVAL: Duration = Duration::from_secs(120);

/// The file is this struct, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Checkpoint {
    magic: [u8; 16],
    /// A hash of the games and the settings.
    inputs: u64,
    steps_done: u64,
    padding: [u64; 4],
    rows: [Tracked; ROWS],
}

/// Resumes the run at `path`. A new run starts from `start`, else from that checkpoint, else from random weights.
pub fn train(
    store: &Store,
    games: &[Entry],
    epochs: u64,
    start: Option<&Intuition>,
    path: &Path,
) -> Result<Box<Model>> {
    let inputs = [epochs, games.len() as u64, BATCH_GAMES as u64, start.is_some().into()]
        .into_iter()
        .fold(store.fingerprint, mix);
    let mut state = starting_state(path, inputs, start)?;
    let mut model = on_huge_pages::<Model>();
    copy_weights(&state, &mut model.intuition);
    let threads = rayon::current_num_threads();
    let mut gradients: Vec<Box<Intuition>> = (0..threads).map(|_| on_huge_pages()).collect();

    let is_used = |epoch: u64, game: &&Entry| epoch == 1 || epoch < epochs || !game.in_other_pool;
    let batches =
        |epoch| (ROUNDS * games.iter().filter(|game| is_used(epoch, game)).count().div_ceil(BATCH_GAMES)) as u64;
    let (steps, mut step) = ((1..=epochs).map(batches).sum(), 0);
    let progress = bar("batches", state.steps_done, Some(steps));
    let (mut saved, mut loss, mut seen) = (Instant::now(), 0.0, 0);
    for (epoch, round) in (1..=epochs).flat_map(|epoch| (0..ROUNDS).map(move |round| (epoch, round))) {
        let mut order: Vec<u32> =
            (0..).zip(games).filter(|(_, game)| is_used(epoch, game)).map(|(index, _)| index).collect();
        order.shuffle(&mut SmallRng::seed_from_u64(mix(epoch, round as u64)));
        for batch in order.chunks(BATCH_GAMES) {
            step += 1;
            if step <= state.steps_done {
                continue;
            }
            let read = |&index: &u32| Ok((store.read(games[index as usize])?, (index as usize + round) % ROUNDS));
            let batch = batch.iter().map(read).collect::<Result<Vec<_>>>()?;
            let shares = gradients.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(threads)));
            let losses = shares.enumerate().map(|(index, (gradient, share))| {
                let rng = SmallRng::seed_from_u64(mix(step, index as u64));
                learn(Learner { network: &model.intuition, gradient, rng, activations: Vec::new() }, share)
            });
            for (share_loss, count) in losses.collect::<Vec<_>>() {
                loss += share_loss;
                seen += count;
            }
            let rate = adam::rate(PEAK_RATE, step - 1, steps);
            descend(&mut state, &mut gradients, Step { rate, weight_decay: WEIGHT_DECAY, epsilon: EPSILON });
            copy_weights(&state, &mut model.intuition);
            state.steps_done = step;
            progress.inc(1);
            if saved.elapsed() >= SAVE_INTERVAL || step == steps {
                crate::files::replace(path, bytes_of(&*state)).with_context(named(path))?;
                let mean = std::mem::take(&mut loss) / std::mem::take(&mut seen) as f64;
                progress.suspend(|| report(format_args!("batch {step} of {steps}: loss {mean:.4} in training")));
                saved = Instant::now();
            }
        }
    }
    // The two networks fit the games' noise differently, so their mean is better than either.
    if let Some(start) = start {
        let weights: &mut [f32] = cast_slice_mut(bytes_of_mut(&mut model.intuition));
        weights
            .iter_mut()
            .zip(cast_slice(bytes_of(start)))
            .for_each(|(weight, &first)| *weight = weight.midpoint(first));
    }
    Ok(model)
}

/// Each game comes with the remainder that its plies must leave. Returns the total loss, and the count of moves.
fn learn(mut learner: Learner, games: &[(StoredGame, usize)]) -> (f64, u64) {
    let (mut loss, mut count, mut examples) = (0.0, 0, Vec::new());
    // In turns, as the evaluation network and this one do not fit the cache together.
    for games in games.chunks(GAMES_PER_TURN) {
        for (stored, remainder) in games {
            stored.replay(|game, played, rating| {
                if game.moves().len() % ROUNDS == *remainder {
                    let (moves, Entry { speed, in_other_pool, .. }) = (game.board().legal_moves(), stored.entry);
                    let example =
                        |played| (Choice::new(game, &moves), Player::new(rating, speed, in_other_pool), played);
                    examples.extend(moves.iter().position(|&legal| legal == played).map(example));
                }
            });
        }
        count += examples.len() as u64;
        on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || for (choice, player, played) in examples.drain(..) {
                loss += f64::from(learner.learn(&choice, &player, played));
            }
        ));
    }
    (loss, count)
}

/// Rows are read in no order, so small pages would miss in the address cache.
fn on_huge_pages<T: Pod>() -> Box<T> {
    let value = zeroed_box::<T>();
    crate::search::request_huge_pages(bytes_of(&*value));
    value
}

/// Also clears the gradients.
fn descend(state: &mut Checkpoint, gradients: &mut [Box<Intuition>], step: Step) {
    let mut gradients: Vec<&mut [Lanes]> =
        gradients.iter_mut().map(|gradient| cast_slice_mut(bytes_of_mut(&mut **gradient))).collect();
    on_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || for (index, row) in state.rows.iter_mut().enumerate() {
            let mut slopes: Lanes = [0.0; _];
            for gradient in &mut gradients {
                add_scaled(&mut slopes, &std::mem::replace(&mut gradient[index], [0.0; _]), 1.0);
            }
            row.descend(&slopes, step, WEIGHT_BOUND);
        }
    ));
}

fn copy_weights(state: &Checkpoint, network: &mut Intuition) {
    let rows: &mut [Lanes] = cast_slice_mut(bytes_of_mut(network));
    rows.iter_mut().zip(&state.rows).for_each(|(row, tracked)| *row = tracked.weights);
}

/// A run is resumed only with the games and settings that it began with.
fn starting_state(path: &Path, inputs: u64, start: Option<&Intuition>) -> Result<Box<Checkpoint>> {
    let mut state = zeroed_box::<Checkpoint>();
    if path.exists() {
        let bytes = std::fs::read(path).with_context(named(path))?;
        ensure!(
            bytes.len() == size_of::<Checkpoint>() && bytes.starts_with(&MAGIC),
            "{}: it is not a checkpoint of this model",
            path.display()
        );
        bytes_of_mut(&mut *state).copy_from_slice(&bytes);
        if state.inputs == inputs {
            report(format_args!("resuming after batch {}", state.steps_done));
            return Ok(state);
        }
    }
    if path.exists() && start.is_none() {
        report(format_args!("the checkpoint is of other games or settings, so a new run starts from its weights"));
    } else {
        bytes_of_mut(&mut *state).fill(0);
        let start = match start {
            Some(start) => start,
            None => &*random_network(),
        };
        let rows: &[Lanes] = cast_slice(bytes_of(start));
        state.rows.iter_mut().zip(rows).for_each(|(tracked, row)| tracked.weights = *row);
    }
    (state.magic, state.inputs, state.steps_done) = (MAGIC, inputs, 0);
    Ok(state)
}

fn random_network() -> Box<Intuition> {
    let (mut network, mut rng) = (zeroed_box::<Intuition>(), SmallRng::seed_from_u64(1));
    let mut scatter = |weights: &mut [f32], size: f32| weights.fill_with(|| rng.random_range(-size..size));
    scatter(network.position_rows.as_flattened_mut(), 0.05);
    scatter(cast_slice_mut(&mut network.summary_weights), 0.05);
    scatter(network.move_rows.as_flattened_mut(), 0.05);
    scatter(network.plan_rows.as_flattened_mut(), 0.05);
    scatter(network.second_weights.as_flattened_mut(), 0.15);
    scatter(&mut network.output_weights, 0.3);
    network
}
