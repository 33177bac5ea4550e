//! Leela Chess Zero's weights file, as far as Maia's policy needs it.

use std::io::Read;
use std::path::Path;

use prost::Message;

use crate::input::open_input;

/// A Maia network unpacks to under 2 MB.
const MOST_BYTES: u64 = 16 << 20;
const NORMALISATION_EPSILON: f32 = 1e-5;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a network of Leela Chess Zero")]
    NotLeela(#[from] prost::DecodeError),
    #[error("its layers are not those of a Maia network")]
    WrongShape,
}

#[derive(Message)]
pub struct File {
    #[prost(message, required, tag = "10")]
    pub weights: Weights,
}

#[derive(Message)]
pub struct Weights {
    #[prost(message, required, tag = "1")]
    pub input: Convolution,
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<Block>,
    #[prost(message, required, tag = "3")]
    pub policy: Convolution,
    #[prost(message, required, tag = "11")]
    pub head: Convolution,
}

#[derive(Message)]
pub struct Block {
    #[prost(message, required, tag = "1")]
    pub first: Convolution,
    #[prost(message, required, tag = "2")]
    pub second: Convolution,
    #[prost(message, required, tag = "3")]
    pub excitation: Excitation,
}

#[derive(Message)]
pub struct Excitation {
    #[prost(message, required, tag = "1")]
    pub squeeze_weights: Layer,
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Layer,
    #[prost(message, required, tag = "3")]
    pub excite_weights: Layer,
    #[prost(message, required, tag = "4")]
    pub excite_biases: Layer,
}

#[derive(Message)]
pub struct Convolution {
    #[prost(message, required, tag = "1")]
    pub weights: Layer,
    #[prost(message, optional, tag = "2")]
    pub biases: Option<Layer>,
    #[prost(message, optional, tag = "3")]
    pub means: Option<Layer>,
    #[prost(message, required, tag = "4")]
    pub variances: Layer,
    #[prost(message, required, tag = "5")]
    pub gammas: Layer,
    #[prost(message, required, tag = "6")]
    pub betas: Layer,
}

/// Numbers as 16-bit steps from the lowest to the highest.
#[derive(Message)]
pub struct Layer {
    #[prost(float, tag = "1")]
    pub lowest: f32,
    #[prost(float, tag = "2")]
    pub highest: f32,
    #[prost(bytes = "vec", tag = "3")]
    pub steps: Vec<u8>,
}

/// A 3 × 3 convolution with its batch normalisation folded in.
pub struct Filters {
    /// By output, then by input; the nine taps go along the ranks.
    pub taps: Vec<Vec<[f32; 9]>>,
    pub biases: Vec<f32>,
}

impl Weights {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        open_input(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Ok(File::decode(&*bytes)?.weights)
    }
}

impl Layer {
    pub fn numbers(&self, count: usize) -> Result<Vec<f32>, Error> {
        let span = self.highest - self.lowest;
        if self.steps.len() != 2 * count || !span.is_finite() {
            return Err(Error::WrongShape);
        }
        let number = |&step| self.lowest + span * f32::from(u16::from_le_bytes(step)) / f32::from(u16::MAX);
        Ok(self.steps.as_chunks().0.iter().map(number).collect())
    }
}

impl Convolution {
    pub fn filters(&self, inputs: usize, outputs: usize) -> Result<Filters, Error> {
        let mut weights = self.weights.numbers(outputs * inputs * 9)?;
        let mut biases = self.biases.as_ref().map_or(Ok(vec![0.0; outputs]), |biases| biases.numbers(outputs))?;
        if let Some(means) = &self.means {
            let means = means.numbers(outputs)?;
            let variances = self.variances.numbers(outputs)?;
            let gammas = self.gammas.numbers(outputs)?;
            let betas = self.betas.numbers(outputs)?;
            for (output, weights) in weights.chunks_mut(inputs * 9).enumerate() {
                let scale = gammas[output] / (variances[output].max(0.0) + NORMALISATION_EPSILON).sqrt();
                weights.iter_mut().for_each(|weight| *weight *= scale);
                biases[output] = (biases[output] - means[output]) * scale + betas[output];
            }
        }
        let taps = weights.chunks(inputs * 9).map(|weights| weights.as_chunks().0.to_vec()).collect();
        Ok(Filters { taps, biases })
    }
}
