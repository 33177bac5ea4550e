//! Fits the weights of calculation, on games that the networks have not seen, and scores the whole model.

use anyhow::{Context, Result};
use bytemuck::{Zeroable, bytes_of_mut, cast_slice_mut};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::super::adam::{self, Hyperparameters, Lanes, Tracked};
use super::super::progress::{bar, report};
use super::store::{Entry, Store};
use crate::skill::calculation::{Calculation, Evidence};
use crate::skill::impression::Impression;
use crate::skill::model::{Model, softmax};
use crate::skill::{Person, Rating};

const GAMES_PER_JOB: usize = 50;
const EPOCHS: usize = 6;
const BATCH: usize = 1024;
const PEAK_RATE: f32 = 0.012;
/// The precision of the normal prior on a weight, and on its change with the rating. Most rows are seldom met.
const PRIOR: [f32; 2] = [250.0, 800.0];
const EPSILON: f32 = 0.3;
const WEIGHT_BOUND: f32 = 4.0;
/// The opening is left out of the score, as knowing it by heart would flatter the model.
const FIRST_SCORED_PLY: usize = 10;

pub struct Example {
    /// Each move's first impression, and its evidence.
    moves: Vec<(Impression, Evidence)>,
    played: usize,
    rating: Rating,
    ply: usize,
}

impl Example {
    fn chances(&self, calculation: &Calculation) -> Vec<f32> {
        let spreads = Calculation::spreads(self.rating);
        let mut chances: Vec<f32> =
            self.moves.iter().map(|(impression, evidence)| calculation.logit(*impression, evidence, spreads)).collect();
        softmax(&mut chances);
        chances
    }
}

pub fn examples(model: &Model, store: &Store, games: &[Entry]) -> Result<Vec<Example>> {
    let games = games.iter().map(|&entry| store.read(entry)).collect::<Result<Vec<_>>>()?;
    let progress = bar("games", 0, Some(games.len() as u64));
    let jobs = games.par_chunks(GAMES_PER_JOB).map(|games| {
        let mut person = Person::new()?;
        let mut examples = Vec::new();
        for stored in games {
            stored.replay(|game, played, rating| {
                let appraisal = person.appraise_with(model, game);
                let evidence = appraisal.findings.iter().map(|finding| finding.evidence);
                let moves = appraisal.impressions(model, rating).into_iter().zip(evidence).collect();
                if let Some(played) = appraisal.choice.prospects.iter().position(|prospect| prospect.played == played) {
                    examples.push(Example { moves, played, rating, ply: game.moves().len() });
                }
            });
            progress.inc(1);
        }
        Some(examples)
    });
    let jobs: Vec<Vec<Example>> = jobs.collect::<Option<_>>().context("there is not enough memory")?;
    Ok(jobs.into_iter().flatten().collect())
}

pub fn fit(examples: &[Example]) -> Calculation {
    let mut calculation = Calculation::zeroed();
    let mut rng = SmallRng::seed_from_u64(1);
    let mut tracked = vec![Tracked::zeroed(); lanes(&mut calculation).len()];
    let mut order: Vec<&Example> = examples.iter().collect();
    let steps = (EPOCHS * examples.len().div_ceil(BATCH)) as u64;
    let mut step = 0;
    for _ in 0..EPOCHS {
        order.shuffle(&mut rng);
        for batch in order.chunks(BATCH) {
            let share = batch.len() as f32 / examples.len() as f32;
            let mut gradient =
                Calculation { rows: calculation.rows.map(|row| [0, 1].map(|part| share * PRIOR[part] * row[part])) };
            batch.iter().for_each(|example| learn(&calculation, example, &mut gradient));
            let settings =
                Hyperparameters { rate: adam::rate(PEAK_RATE, step, steps), weight_decay: 0.0, epsilon: EPSILON };
            for ((tracked, gradients), weights) in
                tracked.iter_mut().zip(lanes(&mut gradient)).zip(lanes(&mut calculation))
            {
                tracked.descend(gradients, settings, WEIGHT_BOUND);
                *weights = tracked.weights;
            }
            step += 1;
        }
    }
    calculation
}

fn lanes(calculation: &mut Calculation) -> &mut [Lanes] {
    cast_slice_mut(bytes_of_mut(calculation))
}

fn learn(calculation: &Calculation, example: &Example, gradient: &mut Calculation) {
    let spreads = Calculation::spreads(example.rating);
    let mut add = |row: usize, part: f32| {
        gradient.rows[row][0] += part;
        gradient.rows[row][1] += part * spreads;
    };
    for (index, ((impression, evidence), chance)) in example.moves.iter().zip(example.chances(calculation)).enumerate()
    {
        let at_logit = chance - f32::from(index == example.played);
        evidence.terms(*impression).for_each(|(row, term)| add(row, at_logit * term));
    }
}

/// How often the likeliest move was the person's, and the log loss: by first impressions alone, and with calculation.
pub fn report_scores(name: &str, calculation: &Calculation, examples: &[Example]) {
    for rating in [700, 1100, 1500, 1900, 2300] {
        let is_near =
            |example: &&Example| example.ply >= FIRST_SCORED_PLY && example.rating.number().abs_diff(rating) <= 200;
        let near: Vec<&Example> = examples.iter().filter(is_near).collect();
        let [alone, whole] = [&Calculation::zeroed(), calculation].map(|calculation| {
            let mut firsts = 0.0;
            let mut loss = 0.0;
            for example in &near {
                let chances = example.chances(calculation);
                firsts += f64::from(chances.iter().all(|&other| other <= chances[example.played]));
                loss -= f64::from(chances[example.played].ln());
            }
            format!("top choice {:.1}%, loss {:.3}", 100.0 * firsts / near.len() as f64, loss / near.len() as f64)
        });
        if !near.is_empty() {
            report(format_args!("{name}, {} moves near {rating}: {whole} (at first sight: {alone})", near.len()));
        }
    }
}
