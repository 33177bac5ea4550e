//! The network's hidden layer, as the vector kernels take it.

use bytemuck::{Pod, Zeroable};

pub const HIDDEN: usize = 768;
/// The lead, and its factor.
pub const OUTPUTS: usize = 2;
/// The integer that stands for 1 in the hidden layer. Input weights are single bytes, which halves the cache they need.
pub const HIDDEN_ONE: i16 = 127;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// By output, then by side: the side to move first.
pub type OutputWeights = [[Row; 2]; OUTPUTS];
