//! Trains the model of human choice on rated games.

use std::path::PathBuf;

use bytemuck::{Pod, Zeroable, zeroed_box};
use fearless_simd::{Level, dispatch};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::adam::{self, floats};
use super::lichess::{RecordedGame, read_games};
use super::progress::{Progress, report};
use super::{Context, Result};
use crate::board::{Game, Move};
use crate::skill::features::{Choice, ROWS, describe};
use crate::skill::model::{LOGIT_ONE, MIDDLE_RATING, Model, RATING_SPREAD, ROW_ONE, UNITS};

const BATCH: usize = 4096;
const PEAK_RATE: f32 = 0.004;
const WEIGHT_BOUND: f32 = 127.0 / ROW_ONE as f32;
const NEGLIGIBLE_LOGIT: f32 = 5.5;
/// The opening is left out of the score, as knowing it by heart would flatter the model.
const FIRST_SCORED_PLY: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files (plain or .gz) with WhiteElo and BlackElo. A million moves take 1.6 GB of memory
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Games to measure the finished model on
    #[arg(long)]
    test: PathBuf,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    epochs: u64,
}

struct Example {
    choice: Choice,
    played: usize,
    rating: i32,
}

type Row = [f32; UNITS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatModel {
    rows: [Row; ROWS],
    rating_row: Row,
    output_weights: Row,
    output_rating_weights: Row,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let test = read_examples(std::slice::from_ref(&arguments.test), FIRST_SCORED_PLY)?;
    let mut examples = read_examples(&arguments.games, 0)?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let [mut model, mut gradient, mut means, mut variances] = [(); 4].map(|()| zeroed_box::<FloatModel>());
    model.rows.as_flattened_mut().fill_with(|| rng.random_range(-0.03..0.03));
    model.output_weights.fill_with(|| rng.random_range(-0.3..0.3));

    let steps = arguments.epochs * examples.len().div_ceil(BATCH) as u64;
    let (mut step, mut progress, mut hidden) = (0, Progress::new("batches", 0, steps), Vec::new());
    for epoch in 1..=arguments.epochs {
        examples.shuffle(&mut rng);
        let mut loss = 0.0;
        for batch in examples.chunks(BATCH) {
            let (moments, rate) = ([floats(&mut *means), floats(&mut *variances)], adam::rate(PEAK_RATE, step, steps));
            dispatch!(Level::new(), _simd => {
                for example in batch {
                    loss += f64::from(model.learn(example, &mut hidden, &mut gradient));
                }
                adam::step(floats(&mut *model), floats(&mut *gradient), moments, rate, WEIGHT_BOUND);
            });
            step += 1;
            progress.update(step);
        }
        report(format_args!("epoch {epoch}: cross-entropy {:.4}", loss / examples.len() as f64));
    }
    let quantised = model.quantise();
    report_matches(&quantised, &test);
    crate::files::replace(&arguments.out, bytemuck::bytes_of(&*quantised)).about(&arguments.out)
}

fn read_examples(paths: &[PathBuf], first_ply: usize) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for path in paths {
        report(format_args!("reading {}", path.display()));
        read_games(path, |recorded| {
            add_examples(&recorded, first_ply, &mut examples);
            Ok(())
        })?;
    }
    if examples.is_empty() { Err("no game has the players' ratings".to_owned()) } else { Ok(examples) }
}

fn add_examples(recorded: &RecordedGame, first_ply: usize, examples: &mut Vec<Example>) {
    let mut game = Game::default();
    for &played in &recorded.moves {
        let moves = game.board().legal_moves();
        if let Some(rating) = recorded.ratings[game.board().turn()].filter(|_| game.moves().len() >= first_ply)
            && let Some(played) = moves.iter().position(|&legal| legal == Move::from(played))
        {
            examples.push(Example { choice: describe(&game, &moves), played, rating: rating.into() });
        }
        game.play(played);
    }
}

/// How often the engine's own integer model has the person's move first.
fn report_matches(model: &Model, test: &[Example]) {
    for rating in [1000, 1400, 1800, 2200] {
        let near: Vec<&Example> = test.iter().filter(|example| example.rating.abs_diff(rating) <= 100).collect();
        let is_first = |example: &&&Example| {
            let logits = model.logits(&example.choice, example.rating);
            (0..logits.len()).max_by_key(|&index| logits[index]) == Some(example.played)
        };
        let share = 100.0 * near.iter().filter(is_first).count() as f64 / near.len().max(1) as f64;
        report(format_args!("rating {rating}: the top choice matches {share:.1}% of {} moves", near.len()));
    }
}

impl FloatModel {
    /// Adds the slope of one example's cross-entropy to `gradient`, and returns that. `hidden` is working space.
    #[inline(always)]
    fn learn(&self, example: &Example, hidden: &mut Vec<(Row, f32)>, gradient: &mut Self) -> f32 {
        let spreads = (example.rating - MIDDLE_RATING) as f32 / RATING_SPREAD as f32;
        let mut outputs = self.output_weights;
        add(&mut outputs, &self.output_rating_weights, spreads);
        let mut shared = [0.0; UNITS];
        add(&mut shared, &self.rating_row, spreads);
        for &row in &example.choice.context {
            add(&mut shared, &self.rows[usize::from(row)], 1.0);
        }
        hidden.clear();
        for (_, rows) in &example.choice.moves {
            let mut units = shared;
            for &row in rows {
                add(&mut units, &self.rows[usize::from(row)], 1.0);
            }
            for unit in &mut units {
                *unit = if *unit > 0.0 { *unit } else { 0.0 };
            }
            let mut lanes = [0.0; 16];
            for (units, outputs) in units.as_chunks::<16>().0.iter().zip(outputs.as_chunks::<16>().0) {
                for lane in 0..16 {
                    lanes[lane] += units[lane] * outputs[lane];
                }
            }
            hidden.push((units, lanes.iter().sum()));
        }

        // From logits to weights. Most moves are so unlikely that they have nothing to teach.
        let (played_logit, largest) =
            (hidden[example.played].1, hidden.iter().map(|unit| unit.1).fold(f32::MIN, f32::max));
        let mut total = 0.0;
        for (_, logit) in hidden.iter_mut() {
            *logit = if *logit > largest - NEGLIGIBLE_LOGIT { (*logit - largest).exp() } else { 0.0 };
            total += *logit;
        }

        let (mut shared_slopes, mut output_slopes) = ([0.0; UNITS], [0.0; UNITS]);
        for (index, ((units, weight), (_, rows))) in hidden.iter().zip(&example.choice.moves).enumerate() {
            let slope = weight / total - f32::from(index == example.played);
            if slope == 0.0 {
                continue;
            }
            let mut slopes = [0.0; UNITS];
            for unit in 0..UNITS {
                slopes[unit] = if units[unit] > 0.0 { slope * outputs[unit] } else { 0.0 };
            }
            add(&mut output_slopes, units, slope);
            add(&mut shared_slopes, &slopes, 1.0);
            for &row in rows {
                add(&mut gradient.rows[usize::from(row)], &slopes, 1.0);
            }
        }
        for &row in &example.choice.context {
            add(&mut gradient.rows[usize::from(row)], &shared_slopes, 1.0);
        }
        add(&mut gradient.rating_row, &shared_slopes, spreads);
        add(&mut gradient.output_weights, &output_slopes, 1.0);
        add(&mut gradient.output_rating_weights, &output_slopes, spreads);
        total.ln() + largest - played_logit
    }

    fn quantise(&self) -> Box<Model> {
        let round = |row: &Row, one: i32| row.map(|weight| (weight * one as f32).round() as i16);
        let mut model = zeroed_box::<Model>();
        for (row, weights) in model.rows.iter_mut().zip(&self.rows) {
            *row = round(weights, ROW_ONE).map(|weight| weight as i8);
        }
        model.rating_row = round(&self.rating_row, ROW_ONE);
        model.output_weights = round(&self.output_weights, LOGIT_ONE);
        model.output_rating_weights = round(&self.output_rating_weights, LOGIT_ONE);
        model
    }
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
