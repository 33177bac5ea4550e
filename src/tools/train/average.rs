//! The mean of several evaluation networks that grew from one another.
//!
//! A run ends with weights that fit its last positions best, and that noise differs from run to run, so the mean has a
//! lower error than any of them.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut, zeroed_box};

use super::{check_output, named, trainer};
use crate::eval::network::Network;
use crate::eval::weights_file;

/// The least correlation of two networks' input weights. Successive runs have over 0.9, and unrelated ones about 0.
const LEAST_CORRELATION: f64 = 0.8;

#[derive(clap::Args)]
pub struct Arguments {
    /// Weights files or checkpoints, each trained on from another; one that is named twice counts twice
    #[arg(required = true, num_args = 2..)]
    networks: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
}

pub fn run(Arguments { networks: paths, out }: Arguments) -> Result<()> {
    check_output(&out, &paths)?;
    let networks = paths.iter().map(|path| trainer::read_network(path)).collect::<Result<Vec<_>>>()?;
    for (network, path) in networks.iter().zip(&paths) {
        ensure!(
            correlation(&networks[0], network) >= LEAST_CORRELATION,
            "{} and {} are too far apart, so their units mean different things and their mean would be worse than either",
            paths[0].display(),
            path.display()
        );
    }
    crate::files::replace(&out, &weights_file::file_of(&mean(&networks))).with_context(named(&out))
}

fn correlation(first: &Network, second: &Network) -> f64 {
    let dot = |first: &Network, second: &Network| {
        let pairs = first.input_weights.as_flattened().iter().zip(second.input_weights.as_flattened());
        pairs.map(|(&first, &second)| i64::from(first) * i64::from(second)).sum::<i64>() as f64
    };
    dot(first, second) / (dot(first, first) * dot(second, second)).sqrt()
}

fn mean(networks: &[Box<Network>]) -> Box<Network> {
    let mut mean = zeroed_box::<Network>();
    let all = || networks.iter();
    set_to_mean::<i8>(cast_slice_mut(&mut mean.input_weights), all().map(|one| cast_slice(&one.input_weights)));
    set_to_mean::<i16>(&mut mean.hidden_biases.0, all().map(|one| &one.hidden_biases.0[..]));
    set_to_mean::<i16>(cast_slice_mut(&mut mean.output_weights), all().map(|one| cast_slice(&one.output_weights)));
    set_to_mean::<i32>(cast_slice_mut(&mut mean.output_biases), all().map(|one| cast_slice(&one.output_biases)));
    mean
}

fn set_to_mean<'a, T: Pod + Into<f64> + TryFrom<i32>>(means: &mut [T], lists: impl Iterator<Item = &'a [T]>) {
    let lists: Vec<&[T]> = lists.collect();
    for (index, mean) in means.iter_mut().enumerate() {
        let sum: f64 = lists.iter().map(|list| list[index].into()).sum();
        // With two networks half the means are ties, and rounding those away from zero would swell every weight.
        let rounded = (sum / lists.len() as f64).round_ties_even() as i32;
        *mean = T::try_from(rounded).ok().expect("a mean lies among its numbers");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_the_network_is_averaged_and_ties_go_both_ways() {
        let network = |inputs: [i8; 3], other: i16| {
            let mut network = zeroed_box::<Network>();
            network.input_weights[9000][..3].copy_from_slice(&inputs);
            network.hidden_biases.0[5] = other;
            network.output_weights[70][1][1].0[767] = -other;
            network.output_biases[103][1] = 1000 * i32::from(other);
            network
        };
        let found = mean(&[network([127, 2, -3], 100), network([127, 3, -4], 200)]);
        assert!(bytemuck::bytes_of(&*found) == bytemuck::bytes_of(&*network([127, 2, -4], 150)));
    }
}
