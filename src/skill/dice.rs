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

    /// Gumbel noise in units of `one`. Added to logits, it makes the largest a fair draw from their distribution.
    pub fn gumbel(&mut self, one: i32) -> i32 {
        let exponential = (32 << FRACTION_BITS) - logarithm(u64::from(self.0.next_u32()) | 1);
        // This is -ln(-ln u), in base 2 and less a constant, which no comparison sees.
        let in_base_2 = (FRACTION_BITS << FRACTION_BITS) - logarithm(exponential.max(1) as u64);
        ((in_base_2 * i64::from(one) * 693 / 1000) >> FRACTION_BITS) as i32
    }

    /// A number from 0 to `bound - 1`, each as likely as another to within 2⁻⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

const FRACTION_BITS: i64 = 20;

/// The base-2 logarithm in fixed point. The standard library's may differ in its last bit between platforms.
fn logarithm(number: u64) -> i64 {
    let mut result = i64::from(number.ilog2());
    let mut mantissa = number << number.leading_zeros() >> 32;
    for _ in 0..FRACTION_BITS {
        mantissa *= mantissa;
        let bit = mantissa >> 63;
        mantissa >>= 31 + bit;
        result = 2 * result + bit as i64;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gumbel_noise_picks_in_proportion_to_the_exponential_of_the_logits() {
        let mut dice = Dice::new(1, 1, &Game::default());
        let wins = (0..20_000).filter(|_| 1099 + dice.gumbel(1000) > dice.gumbel(1000)).count();
        assert!((14_750..15_250).contains(&wins), "e^1.099 is 3, so three in four: {wins}");
    }
}
