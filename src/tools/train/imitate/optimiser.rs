//! Moves the network of intuition down its gradient, batch by batch, and keeps the run's checkpoint.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, zeroed_box};
use indicatif::ProgressBar;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::super::adam::{Hyperparameters, Lanes, Tracked};
use super::super::ledger::mix;
use super::super::named;
use super::super::progress::{bar, report};
use super::gradient::Learner;
use crate::eval::cpu::{Cpu, on_cpu};
use crate::skill::intuition::{Intuition, add_scaled};
use crate::skill::model::Model;

const MAGIC: [u8; 16] = *b"ladya imitate 1\n";
const ROWS: usize = size_of::<Intuition>() / size_of::<Lanes>();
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

pub struct Optimiser<'a> {
    /// Only its `intuition` is trained here.
    pub model: Box<Model>,
    state: Box<Checkpoint>,
    /// One for each thread.
    gradients: Vec<Box<Intuition>>,
    path: &'a Path,
    steps: u64,
    progress: ProgressBar,
    last_save: Instant,
    /// The total loss since the last save, and the count of positions.
    loss: (f64, u64),
}

impl<'a> Optimiser<'a> {
    /// Resumes the run at `path`. A new run starts from `start`, else from that checkpoint, else from random weights.
    pub fn new(path: &'a Path, inputs: u64, start: Option<&Intuition>, steps: u64) -> Result<Self> {
        let state = starting_state(path, inputs, start)?;
        let mut model = on_huge_pages::<Model>();
        let rows: &mut [Lanes] = cast_slice_mut(bytes_of_mut(&mut model.intuition));
        rows.iter_mut().zip(&state.rows).for_each(|(row, tracked)| *row = tracked.weights);
        let gradients = (0..rayon::current_num_threads()).map(|_| on_huge_pages()).collect();
        let progress = bar("batches", state.steps_done, Some(steps));
        Ok(Self { model, state, gradients, path, steps, progress, last_save: Instant::now(), loss: (0.0, 0) })
    }

    pub fn steps_done(&self) -> u64 {
        self.state.steps_done
    }

    /// Shares the batch among the threads. `learn` returns its share's total loss, and the count of positions.
    pub fn step<T: Sync>(
        &mut self,
        batch: &[T],
        settings: Hyperparameters,
        learn: impl Fn(Learner, &[T]) -> (f64, u64) + Sync,
    ) {
        self.state.steps_done += 1;
        let step = self.state.steps_done;
        let network = &self.model.intuition;
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()).max(1));
        let losses = self.gradients.par_iter_mut().zip(shares).enumerate().map(|(index, (gradient, share))| {
            let rng = SmallRng::seed_from_u64(mix(step, index as u64));
            learn(Learner { network, gradient, rng, activations: Vec::new() }, share)
        });
        for (loss, count) in losses.collect::<Vec<_>>() {
            self.loss.0 += loss;
            self.loss.1 += count;
        }
        self.descend(settings);
        self.progress.inc(1);
    }

    /// Saves every few minutes, and after the last step.
    pub fn save_if_due(&mut self) -> Result<()> {
        let Self { steps, path, .. } = *self;
        let step = self.state.steps_done;
        if self.last_save.elapsed() < SAVE_INTERVAL && step < steps {
            return Ok(());
        }
        crate::files::replace(path, bytes_of(&*self.state)).with_context(named(path))?;
        let (total, count) = std::mem::take(&mut self.loss);
        let loss = total / count as f64;
        self.progress.suspend(|| report(format_args!("batch {step} of {steps}: loss {loss:.4} in training")));
        self.last_save = Instant::now();
        Ok(())
    }

    /// The mean of the trained network and `start`. The two fit the games' noise differently, so it is better than either.
    pub fn finish(mut self, start: Option<&Intuition>) -> Box<Model> {
        if let Some(start) = start {
            let weights: &mut [f32] = cast_slice_mut(bytes_of_mut(&mut self.model.intuition));
            for (weight, &first) in weights.iter_mut().zip(cast_slice::<_, f32>(bytes_of(start))) {
                *weight = weight.midpoint(first);
            }
        }
        self.model
    }

    /// Takes one AdamW step against the sum of the threads' gradients, and clears them.
    fn descend(&mut self, settings: Hyperparameters) {
        let mut gradients: Vec<&mut [Lanes]> =
            self.gradients.iter_mut().map(|gradient| cast_slice_mut(bytes_of_mut(&mut **gradient))).collect();
        let weights: &mut [Lanes] = cast_slice_mut(bytes_of_mut(&mut self.model.intuition));
        on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || for (index, row) in self.state.rows.iter_mut().enumerate() {
                let mut total: Lanes = [0.0; _];
                for gradient in &mut gradients {
                    add_scaled(&mut total, &std::mem::replace(&mut gradient[index], [0.0; _]), 1.0);
                }
                row.descend(&total, settings, WEIGHT_BOUND);
                weights[index] = row.weights;
            }
        ));
    }
}

/// Rows are read in no order, so small pages would miss the TLB.
fn on_huge_pages<T: Pod>() -> Box<T> {
    let value = zeroed_box::<T>();
    crate::search::request_huge_pages(bytes_of(&*value));
    value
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
    state.magic = MAGIC;
    state.inputs = inputs;
    state.steps_done = 0;
    Ok(state)
}

fn random_network() -> Box<Intuition> {
    let mut network = zeroed_box::<Intuition>();
    let mut rng = SmallRng::seed_from_u64(1);
    let mut scatter = |weights: &mut [f32], size: f32| weights.fill_with(|| rng.random_range(-size..size));
    scatter(network.position_rows.as_flattened_mut(), 0.05);
    scatter(cast_slice_mut(&mut network.summary_weights), 0.05);
    scatter(network.move_rows.as_flattened_mut(), 0.05);
    scatter(network.plan_rows.as_flattened_mut(), 0.05);
    scatter(network.second_weights.as_flattened_mut(), 0.15);
    scatter(&mut network.output_weights, 0.3);
    network
}
