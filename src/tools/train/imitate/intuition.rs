//! Trains the network of intuition.

use std::path::Path;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use super::super::adam::{self, Hyperparameters};
use super::super::ledger::mix;
use super::gradient::Learner;
use super::optimiser::Optimiser;
use super::store::{Entry, Store, StoredGame};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::skill::features::Choice;
use crate::skill::intuition::{Intuition, Player};
use crate::skill::model::Model;

/// An epoch has this many rounds, each on every `ROUNDS`-th ply of the games, so that a batch spans many games.
const ROUNDS: usize = 7;
const BATCH_GAMES: usize = 150;
const GAMES_PER_TURN: usize = 25;
const PEAK_RATE: f32 = 0.0015;
const WEIGHT_DECAY: f32 = 0.1;
const EPSILON: f32 = 0.02;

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
    let is_used = |epoch: u64, game: &&Entry| epoch == 1 || epoch < epochs || !game.in_other_pool;
    let batches =
        |epoch| (ROUNDS * games.iter().filter(|game| is_used(epoch, game)).count().div_ceil(BATCH_GAMES)) as u64;
    let steps = (1..=epochs).map(batches).sum();
    let mut optimiser = Optimiser::new(path, inputs, start, steps)?;
    let mut step = 0;
    for (epoch, round) in (1..=epochs).flat_map(|epoch| (0..ROUNDS).map(move |round| (epoch, round))) {
        let mut order: Vec<u32> =
            (0..).zip(games).filter(|(_, game)| is_used(epoch, game)).map(|(index, _)| index).collect();
        order.shuffle(&mut SmallRng::seed_from_u64(mix(epoch, round as u64)));
        for batch in order.chunks(BATCH_GAMES) {
            step += 1;
            if step <= optimiser.steps_done() {
                continue;
            }
            let read = |&index: &u32| Ok((store.read(games[index as usize])?, (index as usize + round) % ROUNDS));
            let batch = batch.iter().map(read).collect::<Result<Vec<_>>>()?;
            let rate = adam::rate(PEAK_RATE, step - 1, steps);
            optimiser.step(&batch, Hyperparameters { rate, weight_decay: WEIGHT_DECAY, epsilon: EPSILON }, learn);
            optimiser.save_if_due()?;
        }
    }
    Ok(optimiser.finish(start))
}

/// Learns the plies whose number modulo [`ROUNDS`] is the one given with their game. Returns the total loss, and the
/// count of moves.
fn learn(mut learner: Learner, games: &[(StoredGame, usize)]) -> (f64, u64) {
    let mut loss = 0.0;
    let mut count = 0;
    let mut examples = Vec::new();
    // Features and learning take turns, as the evaluation network and intuition do not fit the cache together.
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
