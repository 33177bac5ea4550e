//! One step of training the evaluation network, wherever its batches come from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::gradient::{self, BLOCK, BLOCKS, Block, Objective};
use super::ledger::mix;
use super::progress::report;
use super::{checkpoint_of, migration, named};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::eval::network::Network;
use crate::eval::weights_file;

/// [`Objective::least_gradient`], as a multiple of the last batch's mean gradient.
const LEAST_GRADIENT: f32 = 1.8;
const FIRST_MEAN_GRADIENT: f32 = 0.02;

#[derive(clap::Args)]
pub struct TrainerArguments {
    /// The weights file to write. OUT.checkpoint is saved every few minutes, and a rerun resumes from it
    #[arg(long)]
    pub out: PathBuf,
    /// Peak learning rate
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    pub rate: f32,
    /// Share of the game's result in the target, from 0 to 1; the rest is the score
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// Start from the weights in this checkpoint of another run, or in a weights file
    #[arg(long, value_name = "FILE")]
    pub start_from: Option<PathBuf>,
}

fn fraction(text: &str) -> Result<f32> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).context("give a number from 0 to 1")
}

pub struct Trainer {
    pub state: Box<Checkpoint>,
    /// Whether the state is that of this same run, cut short.
    pub is_resumed: bool,
    network: Box<Network>,
    blocks: [Block; BLOCKS],
    result_weight: f32,
    /// The squared errors since they were last reported, and their count.
    error: f64,
    seen: usize,
}

impl Trainer {
    /// A run is resumed only with the `data` and settings that it began with. Otherwise a new one starts from its weights.
    pub fn open(arguments: &TrainerArguments, data: impl Iterator<Item = u64>, epochs: u64) -> Result<Self> {
        let path = checkpoint_of(&arguments.out);
        let own = path.exists().then(|| read(&path)).transpose()?;
        let given = arguments.start_from.as_deref().map(read).transpose()?.map(|stored| stored.checkpoint);
        let given_words = given.iter().flat_map(|given| bytemuck::cast_slice::<_, u64>(bytemuck::bytes_of(&**given)));
        let settings = [arguments.rate, arguments.result_weight].map(|number| number.to_bits().into());
        let inputs = data.chain(settings).chain(given_words.copied()).fold(0, mix);

        let is_resumed = own.as_ref().is_some_and(|Stored { checkpoint, is_migrated }| {
            checkpoint.inputs == inputs
                || *is_migrated && migration::is_resumed_on_trust(checkpoint, epochs, given.is_some())
        });
        let own = own.map(|stored| stored.checkpoint);
        if own.is_some() && !is_resumed {
            let source = arguments.start_from.as_ref().unwrap_or(&path).display();
            report(format_args!("the checkpoint is of other data or settings, so a new run starts from {source}"));
        }
        let mut state = if is_resumed { own } else { given.or(own) }.unwrap_or_else(Checkpoint::random);
        if !is_resumed {
            state.epochs_done = 0;
            state.batches_done = 0;
        }
        state.inputs = inputs;
        state.mean_gradient = if state.mean_gradient > 0.0 { state.mean_gradient } else { FIRST_MEAN_GRADIENT };
        let network = state.student.rounded();
        let blocks = [(); BLOCKS].map(|()| Block::new());
        Ok(Self { state, is_resumed, network, blocks, result_weight: arguments.result_weight, error: 0.0, seen: 0 })
    }

    /// Learns from one batch. `step` seeds the random dropping of small gradients.
    pub fn learn(&mut self, mut batch: Vec<ChessBoard>, step: u64, rate: f32) {
        batch.par_sort_by_cached_key(gradient::cache_order);
        let goal =
            Objective { result_weight: self.result_weight, least_gradient: LEAST_GRADIENT * self.state.mean_gradient };
        let blocks = &mut self.blocks[..batch.len().div_ceil(BLOCK)];
        let network = &self.network;
        // Blocks of endings are far cheaper than others, so they are handed out one at a time.
        blocks.par_iter_mut().zip(batch.par_chunks(BLOCK)).with_max_len(1).enumerate().for_each(
            |(index, (block, share))| {
                let rng = SmallRng::seed_from_u64(mix(step, index as u64));
                on_cpu!(|cpu| cpu.run(
                    #[inline(always)]
                    || block.learn(cpu, network, share, goal, rng)
                ));
            },
        );
        self.state.student.descend(blocks, rate, &mut self.network);
        let total_gradient: f32 = blocks.iter().map(|block| block.total_gradient).sum();
        self.state.mean_gradient = (total_gradient / batch.len() as f32).max(1e-6);
        self.error += blocks.iter().map(|block| f64::from(block.error)).sum::<f64>();
        self.seen += batch.len();
    }

    /// The mean error in training since this was last called, and on `held_out` now.
    pub fn errors(&mut self, held_out: &[ChessBoard]) -> String {
        let training = std::mem::take(&mut self.error) / std::mem::take(&mut self.seen) as f64;
        format!("error {training:.6} in training, {:.6} held out", self.mean_error(held_out))
    }

    pub fn mean_error(&self, records: &[ChessBoard]) -> f64 {
        let mut total = 0.0;
        on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || for record in records {
                total += f64::from(gradient::error(cpu, &self.network, record, self.result_weight));
            }
        ));
        total / records.len() as f64
    }

    /// Writes the weights to `out`, and the checkpoint beside it.
    pub fn save(&self, out: &Path) -> Result<()> {
        self.state.save(&checkpoint_of(out))?;
        crate::files::replace(out, &weights_file::file_of(&self.network)).with_context(named(out))
    }
}

/// From a checkpoint or a weights file of any release.
pub fn read_network(path: &Path) -> Result<Box<Network>> {
    Ok(read(path)?.checkpoint.student.rounded())
}

struct Stored {
    checkpoint: Box<Checkpoint>,
    is_migrated: bool,
}

fn read(path: &Path) -> Result<Stored> {
    let bytes = std::fs::read(path).with_context(named(path))?;
    let current = Checkpoint::from_bytes(&bytes);
    let is_migrated = current.is_none();
    let fault = || format!("{}: it is neither a checkpoint of fit nor a weights file", path.display());
    Ok(Stored { checkpoint: current.or_else(|| migration::migrate(&bytes)).with_context(fault)?, is_migrated })
}
