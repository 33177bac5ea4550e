//! Trains the evaluation network on positions that are made as it goes, so that only time limits their count.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use clap::value_parser;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::generate::{Generator, GeneratorArguments};
use super::gradient::BATCH;
use super::ledger::mix;
use super::progress::{bar, report};
use super::teacher::TeacherFactory;
use super::trainer::{Trainer, TrainerArguments};
use super::{adam, check_output};

const SAVE_INTERVAL: Duration = Duration::from_secs(300);
/// Enough positions to keep those of one game out of one batch.
const SMALLEST_BUFFER: u64 = 2_000_000;
const MOST_HELD_OUT: u64 = 200_000;
/// A weights file has no optimiser state, so without a warm-up the first steps would be too long.
const WARM_UP_STEPS: f32 = 300.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    generator: GeneratorArguments,
    #[command(flatten)]
    trainer: TrainerArguments,
    /// About this many positions are made in the whole run, over which the learning rate falls
    #[arg(long, value_parser = value_parser!(u64).range(1..=1 << 48))]
    positions: u64,
    /// How often each position is learnt from
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..))]
    uses: u8,
    /// The most positions in the shuffle buffer, at 32 bytes each
    #[arg(long, value_name = "POSITIONS", default_value_t = 80_000_000, value_parser = value_parser!(u64).range(1..=1 << 32))]
    buffer: u64,
    /// Go on with a run whose checkpoint is lost: --start-from is its weights after this many positions
    #[arg(long, value_name = "POSITIONS", default_value_t = 0, requires = "start_from")]
    done: u64,
}

/// Hands out each position a set number of times, at random moments.
struct ShuffleBuffer {
    /// A record's first spare byte counts its uses.
    records: Vec<ChessBoard>,
    uses: u8,
}

impl ShuffleBuffer {
    fn draw(&mut self, count: usize, rng: &mut SmallRng) -> Vec<ChessBoard> {
        let mut batch = Vec::with_capacity(count);
        while batch.len() < count && !self.records.is_empty() {
            let index = rng.random_range(0..self.records.len());
            let record = &mut self.records[index];
            record.extra[0] += 1;
            batch.push(if record.extra[0] == self.uses { self.records.swap_remove(index) } else { *record });
        }
        batch
    }
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let Arguments { positions, uses, done, .. } = arguments;
    let out = &arguments.trainer.out;
    check_output(out, arguments.generator.inputs().chain(&arguments.trainer.start_from))?;
    arguments.generator.teacher.or_own_search()?;
    let factory = TeacherFactory::open(&arguments.generator.teacher)?;
    let mut generator = Generator::new(&arguments.generator, &factory)?;
    let mut trainer =
        Trainer::open(&arguments.trainer, [positions, uses.into(), arguments.generator.seed].into_iter(), 0)?;

    let per_step = (BATCH / usize::from(uses)) as u64;
    let steps = positions.div_ceil(per_step);
    let first_step = if trainer.is_resumed { trainer.state.batches_done } else { done / per_step };
    let held_out = generator.make(0, MOST_HELD_OUT.min(positions.div_ceil(20)))?;
    let start = first_step * per_step;
    report(format_args!("from {start} positions: error {:.6} held out", trainer.mean_error(&held_out)));

    let smallest = SMALLEST_BUFFER.min(positions).min(arguments.buffer);
    let mut buffer = ShuffleBuffer { records: Vec::new(), uses };
    let room = arguments.buffer.min(positions) + generator.positions_per_round();
    buffer.records.try_reserve_exact(room as usize).context("the buffer does not fit in memory; lower --buffer")?;
    crate::search::request_huge_pages(buffer.records.spare_capacity_mut());

    let progress = bar("positions", start, Some(steps * per_step));
    // A resumed run starts from other seeds, so that it makes no position again.
    let mut place = mix(first_step, 0) >> 1;
    let mut saved = Instant::now();
    for step in first_step..steps {
        // The buffer fills at the start and drains at the end, so that a short run wastes few positions.
        let from_an_end = (step - first_step).min(steps - step);
        let wanted = (smallest + from_an_end * per_step).min(arguments.buffer).min(positions);
        while (buffer.records.len() as u64) < wanted {
            let count = generator.positions_per_round().min(positions);
            buffer.records.extend(generator.make(place, count)?);
            place += count;
        }
        let batch = buffer.draw(BATCH, &mut SmallRng::seed_from_u64(step));
        let warm_up = if trainer.is_resumed { 1.0 } else { ((step - first_step + 1) as f32 / WARM_UP_STEPS).min(1.0) };
        let rate = warm_up * adam::rate(arguments.trainer.rate, step, steps);
        trainer.learn(batch, step, rate);
        trainer.state.batches_done = step + 1;
        progress.inc(per_step);

        if saved.elapsed() >= SAVE_INTERVAL || step + 1 == steps {
            trainer.save(out)?;
            let errors = trainer.errors(&held_out);
            progress.suspend(|| report(format_args!("after {} positions: {errors}", (step + 1) * per_step)));
            saved = Instant::now();
        }
    }
    trainer.save(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_is_handed_out_as_often_as_asked_and_in_no_order() {
        let records = (0..1000).map(|occ| ChessBoard { occ, ..ChessBoard::default() }).collect();
        let mut buffer = ShuffleBuffer { records, uses: 3 };
        let mut drawn: Vec<u64> =
            buffer.draw(5000, &mut SmallRng::seed_from_u64(1)).iter().map(|record| record.occ).collect();
        assert!(!drawn.is_sorted());
        drawn.sort_unstable();
        assert!(drawn.into_iter().eq((0..3000).map(|number| number / 3)));
    }
}
