//! Trains the evaluation network.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bulletformat::ChessBoard;
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::checkpoint::Checkpoint;
use super::gradient::{self, BLOCK, Block, Objective};
use super::ledger::mix;
use super::parallel::{self, Threads};
use super::progress::{bar, report};
use super::{adam, check_output, checkpoint_of, dataset, named};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::eval::network::Network;

const BLOCKS: usize = 16;
const BATCH: usize = BLOCKS * BLOCK;
const MOST_HELD_OUT: usize = 200_000;
const SAVE_INTERVAL: Duration = Duration::from_secs(180);
/// The least slope that is always followed, in mean slopes.
const LEAST_SLOPE: f32 = 1.8;
const FIRST_MEAN_SLOPE: f32 = 0.02;

#[derive(clap::Args)]
pub struct Arguments {
    /// Data files in bulletformat; the end of the last one is held out to measure the error
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The weights file to write. OUT.checkpoint is saved every few minutes, and a rerun resumes from it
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
    /// Start from the weights in this checkpoint of another run, or in a weights file
    #[arg(long, value_name = "FILE")]
    start_from: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

fn fraction(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1".to_owned())
}

pub fn run(arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, arguments.data.iter().chain(&arguments.start_from))?;
    let all = dataset::load(&arguments.data)?;
    let (records, held_out) = all.split_at(all.len() - MOST_HELD_OUT.min(all.len() / 20));
    ensure!(!held_out.is_empty(), "the data holds too few positions to train on");
    let (mut state, checkpoint) = (starting_state(&arguments, &all)?, checkpoint_of(&arguments.out));
    let (mut network, mut blocks) = (state.student.rounded(), [(); BLOCKS].map(|()| Block::new()));

    let batches = records.len().div_ceil(BATCH) as u64;
    let step_of = |state: &Checkpoint| state.epochs_done.saturating_mul(batches).saturating_add(state.batches_done);
    let (steps, threads) = (arguments.epochs * batches, arguments.threads.count);
    let progress = bar("batches", step_of(&state), Some(steps));
    let (mut saved, mut error, mut seen) = (Instant::now(), 0.0, 0);
    for step in step_of(&state)..steps {
        let batch = draw_batch(records, step / batches, (step % batches) as usize);
        let goal = Objective { result_weight: arguments.result_weight, least_slope: LEAST_SLOPE * state.mean_slope };
        let blocks = &mut blocks[..batch.len().div_ceil(BLOCK)];
        parallel::map(threads, blocks.iter_mut().zip(batch.chunks(BLOCK)).zip(0..), |((block, share), index)| {
            let rng = SmallRng::seed_from_u64(mix(step, index));
            on_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || block.learn(cpu, &network, share, goal, rng)
            ));
        });
        state.student.descend(blocks, adam::rate(arguments.rate, step, steps), threads, &mut network);
        state.mean_slope = (blocks.iter().map(|block| block.total_slope).sum::<f32>() / batch.len() as f32).max(1e-6);
        (state.epochs_done, state.batches_done) = ((step + 1) / batches, (step + 1) % batches);
        error += blocks.iter().map(|block| f64::from(block.error)).sum::<f64>();
        seen += batch.len();
        progress.inc(1);

        let is_due = saved.elapsed() >= SAVE_INTERVAL;
        if is_due || step + 1 == steps {
            state.save(&checkpoint)?;
            saved = Instant::now();
        }
        if is_due || state.batches_done == 0 {
            let (epoch, unseen) = ((step + 1) as f64 / batches as f64, mean_error(&network, held_out, goal));
            let training = std::mem::take(&mut error) / std::mem::take(&mut seen) as f64;
            progress.suspend(|| {
                report(format_args!("epoch {epoch:.1}: error {training:.6} in training, {unseen:.6} held out"))
            });
        }
    }
    crate::files::replace(&arguments.out, bytemuck::bytes_of(&*network)).with_context(named(&arguments.out))
}

/// A run is resumed only with the data and settings that it began with. Otherwise a new one starts from its weights.
fn starting_state(arguments: &Arguments, records: &[ChessBoard]) -> Result<Box<Checkpoint>> {
    let path = checkpoint_of(&arguments.out);
    let own = path.exists().then(|| Checkpoint::read(&path)).transpose()?;
    let given = arguments.start_from.as_deref().map(Checkpoint::read).transpose()?;
    let given_words = given.iter().flat_map(|given| bytemuck::cast_slice::<_, u64>(bytemuck::bytes_of(&**given)));
    let settings = [arguments.rate, arguments.result_weight].map(|number| number.to_bits().into());
    let data = records.iter().map(|record| mix(record.occ, record.score as u64));
    let inputs = data.chain(settings).chain(given_words.copied()).fold(0, mix);

    // Version 1 did not note its inputs, so one that was cut short is trusted to have had these.
    let is_same_run = |own: &Checkpoint| own.inputs == inputs || own.inputs == 0 && own.epochs_done < arguments.epochs;
    let mut state = match own {
        Some(own) if is_same_run(&own) => {
            report(format_args!("resuming after epoch {}", own.epochs_done));
            own
        }
        own => {
            if own.is_some() {
                let source = arguments.start_from.as_ref().unwrap_or(&path).display();
                report(format_args!("the checkpoint is of other data or settings, so a new run starts from {source}"));
            }
            let mut state = given.or(own).unwrap_or_else(Checkpoint::random);
            (state.epochs_done, state.batches_done) = (0, 0);
            state
        }
    };
    state.inputs = inputs;
    state.mean_slope = if state.mean_slope > 0.0 { state.mean_slope } else { FIRST_MEAN_SLOPE };
    Ok(state)
}

/// An epoch walks through the data by a long stride that shares no factor with its length, so it meets each position
/// once, far from the others of its game, and can be resumed anywhere with no shuffle.
fn draw_batch(records: &[ChessBoard], epoch: u64, number: usize) -> Vec<ChessBoard> {
    fn divisor(a: usize, b: usize) -> usize {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    let (length, first) = (records.len(), number * BATCH);
    let irrational = ((epoch * epoch + 4 * epoch + 8) as f64).sqrt() * 1000.0;
    let stride =
        ((irrational.fract() * length as f64) as usize..).find(|&stride| divisor(stride, length) == 1).unwrap_or(1);
    let start = (first as u128 * stride as u128 % length as u128) as usize;
    let places = std::iter::successors(Some(start), |place| Some((place + stride) % length));
    let mut batch: Vec<ChessBoard> = places.take(BATCH.min(length - first)).map(|place| records[place]).collect();
    batch.sort_by_cached_key(gradient::cache_order);
    batch
}

fn mean_error(network: &Network, records: &[ChessBoard], goal: Objective) -> f64 {
    let mut total = 0.0;
    on_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || for record in records {
            total += f64::from(gradient::error(cpu, network, record, goal.result_weight));
        }
    ));
    total / records.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_meets_each_position_once() {
        let records: Vec<ChessBoard> = (0..70_000).map(|occ| ChessBoard { occ, ..ChessBoard::default() }).collect();
        for epoch in 0..3 {
            let mut met: Vec<ChessBoard> = (0..3).flat_map(|number| draw_batch(&records, epoch, number)).collect();
            met.sort_by_key(|record| record.occ);
            assert!(met == records);
        }
    }
}
