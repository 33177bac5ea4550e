//! Randomness that a seed can replay on any platform and with any release of rand.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::board::Game;

/// ChaCha's stream is fixed by its standard. rand's ways of shaping a stream may change, so none is used.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// With seed 0 the dice are fresh. With any other they follow from the seed, the player and the game so far.
    pub fn new(seed: u32, player: u64, game: &Game) -> Self {
        if seed == 0 {
            return Self(ChaCha8Rng::from_rng(&mut rand::rng()));
        }
        let history = game.keys().iter().fold(0u64, |sum, key| sum.wrapping_mul(0x0000_0100_0000_01b3) ^ key);
        let words = [seed.into(), player, history, game.moves().len() as u64];
        Self(ChaCha8Rng::from_seed(bytemuck::cast(words.map(u64::to_le_bytes))))
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        self.fraction() < chance
    }

    /// Nearly from the standard normal distribution, but never beyond ±3: the sum of three uniform draws.
    pub fn normal(&mut self) -> f32 {
        2.0 * (self.fraction() + self.fraction() + self.fraction() - 1.5)
    }

    /// From the standard Gumbel distribution.
    pub fn gumbel(&mut self) -> f32 {
        -libm::logf(-libm::logf(self.fraction().max(f32::MIN_POSITIVE)))
    }

    /// One of the choices, by their weights. `None` if they weigh nothing.
    pub fn pick<T: Copy>(&mut self, choices: &[(T, u32)]) -> Option<T> {
        let mut lot = self.below(choices.iter().map(|&(_, weight)| weight as usize).sum());
        for &(choice, weight) in choices {
            let Some(left) = lot.checked_sub(weight as usize) else { return Some(choice) };
            lot = left;
        }
        None
    }

    /// A number from 0 to `bound - 1`, each as likely as another to within 2⁻⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}
