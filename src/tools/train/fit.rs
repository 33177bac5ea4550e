//! Trains the evaluation network: shuffle, descend, save a checkpoint each epoch, quantise and check.

use std::path::{Path, PathBuf};

use bulletformat::ChessBoard;
use bytemuck::{Pod, Zeroable, zeroed_box};
use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::adam::floats;
use super::float_network::{FloatNetwork, WEIGHT_BOUND};
use super::progress::{Progress, report};
use super::{Context, Result, adam, dataset};

const BATCH: usize = 8192;
const MOST_HELD_OUT: usize = 100_000;
const LARGEST_MEAN_ROUNDING_ERROR: f32 = 10.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// Data files in bulletformat; the end of the last one is held out to measure the error
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The weights file to write. OUT.checkpoint is saved after each epoch, and a rerun resumes from it
    #[arg(long)]
    out: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    epochs: u64,
    /// Peak learning rate
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// Share of the game's result in the target, from 0 to 1; the rest is the score
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// Start from the weights in this checkpoint of another run
    #[arg(long, value_name = "CHECKPOINT")]
    start_from: Option<PathBuf>,
    /// Threads to train on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

fn fraction(text: &str) -> Result<f32> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1".to_owned())
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Checkpoint {
    network: FloatNetwork,
    means: FloatNetwork,
    variances: FloatNetwork,
    epochs_done: u64,
    padding: [u64; 7],
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut records = dataset::load(&arguments.data)?;
    let held_out = records.split_off(records.len() - MOST_HELD_OUT.min(records.len() / 20));
    if held_out.is_empty() {
        return Err("the data holds too few positions to train on".to_owned());
    }
    let checkpoint_path = arguments.out.with_added_extension("checkpoint");
    let mut state = starting_state(&checkpoint_path, arguments.start_from.as_deref())?;
    let mut gradients: Vec<Box<FloatNetwork>> = (0..arguments.threads).map(|_| zeroed_box()).collect();

    let steps_per_epoch = records.len().div_ceil(BATCH) as u64;
    let (mut step, steps) = (state.epochs_done * steps_per_epoch, arguments.epochs * steps_per_epoch);
    let mut progress = Progress::new("batches", step, steps);
    while state.epochs_done < arguments.epochs {
        records.shuffle(&mut ChaCha8Rng::seed_from_u64(state.epochs_done));
        let mut error = 0.0;
        for batch in records.chunks(BATCH) {
            error += f64::from(add_gradients(&state.network, batch, arguments.result_weight, &mut gradients));
            descend(&mut state, &mut gradients, adam::rate(arguments.rate, step, steps));
            step += 1;
            progress.update(step);
        }
        state.epochs_done += 1;
        crate::files::replace(&checkpoint_path, bytemuck::bytes_of(&*state)).about(&checkpoint_path)?;
        let unseen = mean(&held_out, |record| state.network.error(record, arguments.result_weight));
        let seen = error / records.len() as f64;
        report(format_args!("epoch {}: error {seen:.6} in training, {unseen:.6} held out", state.epochs_done));
    }

    let network = state.network.quantise();
    let rounding = mean(&held_out, |record| state.network.quantisation_error(&network, record));
    report(format_args!("the quantised network is {rounding:.2} centipawns from the float one on average"));
    if rounding.is_nan() || rounding > LARGEST_MEAN_ROUNDING_ERROR {
        return Err("quantisation changed the network too much, so no weights were written".to_owned());
    }
    crate::files::replace(&arguments.out, bytemuck::bytes_of(&*network)).about(&arguments.out)
}

fn starting_state(own_checkpoint: &Path, start_from: Option<&Path>) -> Result<Box<Checkpoint>> {
    let resuming = own_checkpoint.exists();
    let mut state = zeroed_box::<Checkpoint>();
    let Some(path) = resuming.then_some(own_checkpoint).or(start_from) else {
        state.network.randomise(&mut ChaCha8Rng::seed_from_u64(1));
        return Ok(state);
    };
    let bytes = std::fs::read(path).about(path)?;
    if bytes.len() != size_of::<Checkpoint>() {
        return Err("it is not a checkpoint of a network of this size").about(path);
    }
    bytemuck::bytes_of_mut(&mut *state).copy_from_slice(&bytes);
    if resuming {
        report(format_args!("resuming after epoch {}", state.epochs_done));
    } else {
        state.epochs_done = 0;
    }
    Ok(state)
}

/// Shares a batch among the threads, each with a gradient of its own, and returns the summed error.
fn add_gradients(
    network: &FloatNetwork,
    batch: &[ChessBoard],
    result_weight: f32,
    gradients: &mut [Box<FloatNetwork>],
) -> f32 {
    let learn = |share: &[ChessBoard], gradient: &mut FloatNetwork| {
        let mut error = 0.0;
        dispatch!(Level::new(), _simd => for record in share {
            error += network.learn(record, result_weight, gradient);
        });
        error
    };
    let mut shares = batch.chunks(batch.len().div_ceil(gradients.len())).zip(gradients);
    let own = shares.next();
    std::thread::scope(|scope| {
        let helpers: Vec<_> = shares.map(|(share, gradient)| scope.spawn(move || learn(share, gradient))).collect();
        let own_error = own.map_or(0.0, |(share, gradient)| learn(share, gradient));
        own_error + helpers.into_iter().map(|helper| helper.join().unwrap_or(f32::NAN)).sum::<f32>()
    })
}

fn descend(state: &mut Checkpoint, gradients: &mut [Box<FloatNetwork>], rate: f32) {
    let Some((total, others)) = gradients.split_first_mut() else { return };
    let moments = [floats(&mut state.means), floats(&mut state.variances)];
    dispatch!(Level::new(), _simd => {
        for other in others {
            floats(&mut **total).iter_mut().zip(floats(&mut **other)).for_each(|(sum, term)| *sum += std::mem::take(term));
        }
        adam::step(floats(&mut state.network), floats(&mut **total), moments, rate, WEIGHT_BOUND);
    });
    state.network.bound_output_weights();
}

fn mean(records: &[ChessBoard], measure: impl Fn(&ChessBoard) -> f32) -> f32 {
    (records.iter().map(|record| f64::from(measure(record))).sum::<f64>() / records.len() as f64) as f32
}
