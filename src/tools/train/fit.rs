//! Trains the evaluation network on data files.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bulletformat::ChessBoard;
use rayon::prelude::*;

use super::gradient::BATCH;
use super::ledger::mix;
use super::progress::{bar, report};
use super::threads::Threads;
use super::trainer::{Trainer, TrainerArguments};
use super::{adam, check_output, dataset};

const MOST_HELD_OUT: usize = 200_000;
const SAVE_INTERVAL: Duration = Duration::from_secs(180);

#[derive(clap::Args)]
pub struct Arguments {
    /// Data files in bulletformat; the end of the last one is held out to measure the error
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    trainer: TrainerArguments,
    /// Passes over the data
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    epochs: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let out = &arguments.trainer.out;
    check_output(out, arguments.data.iter().chain(&arguments.trainer.start_from))?;
    arguments.threads.start()?;
    let all = dataset::load(&arguments.data)?;
    let (records, held_out) = all.split_at(all.len() - MOST_HELD_OUT.min(all.len() / 20));
    ensure!(!held_out.is_empty(), "the data holds too few positions to train on");
    let data = all.iter().map(|record| mix(record.occ, record.score as u64));
    let mut trainer = Trainer::open(&arguments.trainer, data, arguments.epochs)?;
    if trainer.is_resumed {
        report(format_args!("resuming after epoch {}", trainer.state.epochs_done));
    }

    let batches = records.len().div_ceil(BATCH) as u64;
    let first_step = trainer.state.epochs_done.saturating_mul(batches).saturating_add(trainer.state.batches_done);
    let steps = arguments.epochs * batches;
    let progress = bar("batches", first_step, Some(steps));
    let mut saved = Instant::now();
    for step in first_step..steps {
        let batch = draw_batch(records, step / batches, (step % batches) as usize);
        trainer.learn(batch, step, adam::rate(arguments.trainer.rate, step, steps));
        trainer.state.epochs_done = (step + 1) / batches;
        trainer.state.batches_done = (step + 1) % batches;
        progress.inc(1);

        let is_due = saved.elapsed() >= SAVE_INTERVAL;
        if is_due {
            trainer.save(out)?;
            saved = Instant::now();
        }
        if is_due || trainer.state.batches_done == 0 {
            let epoch = (step + 1) as f64 / batches as f64;
            let errors = trainer.errors(held_out);
            progress.suspend(|| report(format_args!("epoch {epoch:.1}: {errors}")));
        }
    }
    trainer.save(out)
}

/// An epoch walks through the data by a long stride that shares no factor with its length, so it meets each position
/// once, far from the others of its game, and can be resumed anywhere with no shuffle.
fn draw_batch(records: &[ChessBoard], epoch: u64, number: usize) -> Vec<ChessBoard> {
    fn divisor(a: usize, b: usize) -> usize {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    let length = records.len();
    let first = number * BATCH;
    let irrational = ((epoch * epoch + 4 * epoch + 8) as f64).sqrt() * 1000.0;
    let stride =
        ((irrational.fract() * length as f64) as usize..).find(|&stride| divisor(stride, length) == 1).unwrap_or(1);
    let start = (first as u128 * stride as u128 % length as u128) as usize;
    (0..BATCH.min(length - first)).into_par_iter().map(|index| records[(start + index * stride) % length]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_meets_each_position_once() {
        let records: Vec<ChessBoard> =
            (0..2 * BATCH as u64 + 5000).map(|occ| ChessBoard { occ, ..ChessBoard::default() }).collect();
        for epoch in 0..3 {
            let mut met: Vec<ChessBoard> = (0..3).flat_map(|number| draw_batch(&records, epoch, number)).collect();
            met.sort_by_key(|record| record.occ);
            assert!(met == records);
        }
    }
}
