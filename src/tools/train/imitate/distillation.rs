//! Trains the built-in intuition on, from positions that Maia labels as the run goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bytemuck::{bytes_of, cast_slice};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::super::adam::{self, Step};
use super::super::ledger::mix;
use super::gradient::Learner;
use super::labels::{Example, OWN_PLIES, STRIDE, Teachers, Visit};
use super::optimiser::Optimiser;
use super::store::{Entry, Store};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::skill::features::Choice;
use crate::skill::intuition::{Intuition, Player};
use crate::skill::model::{Model, softmax};

/// The games whose positions are labelled, held in memory and learnt from together.
const CHUNK_GAMES: usize = 4000;
/// A label costs several times what it costs to learn from it, so each is learnt from this many times.
const USES: usize = 3;
const BATCH: usize = 1024;
const PEAK_RATE: f32 = 0.0012;
const WEIGHT_DECAY: f32 = 0.02;
const EPSILON: f32 = 0.005;
/// See [`Learner::learn`].
const LEAST_SLOPE: f32 = 0.02;
/// See [`Optimiser::finish`].
const TRAINED_SHARE: f32 = 0.7;
/// The lowest rating of each band in which the loss on held-back games is shown.
const BANDS: [i32; 5] = [0, 1000, 1400, 1800, 2200];

#[derive(clap::Args)]
#[group(id = "distillation")]
pub struct Arguments {
    /// Train on from the built-in intuition, taught by the Maia networks 1200 to 1400 and 1600 to 1800 in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["keep_intuition", "from_built_in", "epochs"])]
    maia: Option<PathBuf>,
    /// About how many positions Maia labels
    #[arg(long, value_name = "N", requires = "maia", default_value_t = 10_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    pub positions: u64,
}

impl Arguments {
    pub fn teachers(&self) -> Result<Option<Teachers>> {
        self.maia.as_deref().map(Teachers::read).transpose()
    }
}

/// Resumes the run at `path`, if it is of the same games, settings and built-in intuition.
pub fn train(
    store: &Store,
    games: &[Entry],
    held_back: &[Entry],
    teachers: &Teachers,
    positions: u64,
    path: &Path,
) -> Result<Box<Model>> {
    let start = &Model::embedded().intuition;
    let settings = [positions, games.len() as u64, CHUNK_GAMES as u64];
    let inputs = settings.iter().chain(cast_slice(bytes_of(start))).copied().fold(store.fingerprint, mix);
    let plies: f64 = games.iter().map(|game| f64::from(game.plies)).sum();
    let positions_per_visit = plies / (STRIDE * games.len()) as f64 + OWN_PLIES as f64;
    let visits = (positions as f64 / positions_per_visit).ceil() as usize;
    let chunks = visits.div_ceil(CHUNK_GAMES);
    let chunk_games = visits.div_ceil(chunks);
    let batches_per_use = (chunk_games as f64 * positions_per_visit / BATCH as f64).ceil() as usize;
    let steps = (chunks * USES * batches_per_use) as u64;

    let mut optimiser = Optimiser::new(path, inputs, Some(start), steps)?;
    let trial = Trial::new(store, held_back)?;
    trial.report(&optimiser, "built-in", start);
    let first_chunk = optimiser.steps_done() as usize / (USES * batches_per_use);
    let mut order = visiting_order(games.len()).skip(first_chunk * chunk_games);
    for chunk in first_chunk..chunks {
        let visit = |(round, index): (usize, usize)| {
            let seed = mix(mix(inputs, round as u64), index as u64);
            Ok(Visit { game: store.read(games[index])?, remainder: (index + round) % STRIDE, seed })
        };
        let examples = teachers.label(&order.by_ref().take(chunk_games).map(visit).collect::<Result<Vec<_>>>()?);
        let mut shuffled: Vec<&Example> = examples.iter().collect();
        let mut rng = SmallRng::seed_from_u64(chunk as u64);
        for _ in 0..USES {
            shuffled.shuffle(&mut rng);
            for batch in 0..batches_per_use {
                let [first, end] = [batch, batch + 1].map(|batch| batch * shuffled.len() / batches_per_use);
                let rate = adam::rate(PEAK_RATE, optimiser.steps_done(), steps);
                let settings = Step { rate, weight_decay: WEIGHT_DECAY, epsilon: EPSILON };
                optimiser.step(&shuffled[first..end], settings, learn);
            }
        }
        if optimiser.save_if_due()? {
            trial.report(&optimiser, "trained", &optimiser.model.intuition);
        }
    }
    Ok(optimiser.finish(Some(start), TRAINED_SHARE))
}

/// Round after round, each with every game's index once.
fn visiting_order(games: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..).flat_map(move |round| {
        let mut order: Vec<usize> = (0..games).collect();
        order.shuffle(&mut SmallRng::seed_from_u64(round as u64));
        order.into_iter().map(move |index| (round, index))
    })
}

fn learn(mut learner: Learner, examples: &[&Example]) -> (f64, u64) {
    let mut loss = 0.0;
    on_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || for Example { choice, player, target } in examples {
            loss += f64::from(learner.learn(choice, player, target, LEAST_SLOPE));
        }
    ));
    (loss, examples.len() as u64)
}

/// Some positions of the held-back games, by band of rating, each with the index of the move played.
struct Trial([Vec<(Choice, Player, usize)>; BANDS.len()]);

impl Trial {
    fn new(store: &Store, games: &[Entry]) -> Result<Self> {
        let mut bands: [Vec<_>; _] = Default::default();
        for (index, &entry) in games.iter().take(CHUNK_GAMES).enumerate() {
            store.read(entry)?.replay(|game, played, rating| {
                if (game.moves().len() + index).is_multiple_of(STRIDE) {
                    let moves = game.board().legal_moves();
                    let band = BANDS.partition_point(|&lowest| lowest <= rating.number()) - 1;
                    let position = |played| (Choice::new(game, &moves), Player::in_rapid_game(rating), played);
                    bands[band].extend(moves.iter().position(|&legal| legal == played).map(position));
                }
            });
        }
        Ok(Self(bands))
    }

    fn report(&self, optimiser: &Optimiser, name: &str, intuition: &Intuition) {
        let loss = |(choice, player, played): &(Choice, Player, usize)| {
            let mut chances = intuition.logits(choice, player);
            softmax(&mut chances);
            -f64::from(chances[*played].ln())
        };
        let bands = BANDS.iter().zip(&self.0).filter(|(_, positions)| !positions.is_empty());
        let texts = bands.map(|(lowest, positions)| {
            format!("{:.4} from {lowest}", positions.par_iter().map(loss).sum::<f64>() / positions.len() as f64)
        });
        let losses = texts.collect::<Vec<_>>().join(", ");
        if !losses.is_empty() {
            optimiser.report(format_args!("the {name} intuition's loss on held-back games, by rating: {losses}"));
        }
    }
}
