//! The least cost of turning the parts of a spoken move into the sounds that were heard: a weighted edit distance.

use super::phoneme::{Cost, Phoneme};

/// Similar sounds run together, as the t and the d of "knight d4" do, and one sound may be written as two. Either costs
/// the distance between the two sounds plus this.
const MERGER: Cost = 3;

/// One row of the edit-distance table: the sounds heard, against the parts of a move that have been matched so far.
#[derive(Clone)]
pub struct Alignment<'a> {
    heard: &'a [Phoneme],
    /// The least cost for each prefix of `heard`, from the empty one to the whole.
    costs: Vec<Cost>,
}

impl<'a> Alignment<'a> {
    pub fn new(heard: &'a [Phoneme]) -> Self {
        let mut costs = vec![0];
        for (index, sound) in heard.iter().enumerate() {
            costs.push(costs[index] + sound.weight());
        }
        Self { heard, costs }
    }

    pub fn cost(&self) -> Cost {
        self.costs[self.heard.len()]
    }

    /// Extends the alignment by one more part of the move, which may be said in any of these ways.
    pub fn then(&self, ways: &[Vec<Phoneme>]) -> Self {
        let after = |way: &Vec<Phoneme>| way.iter().fold(self.clone(), Self::after_sound);
        ways.iter().map(after).reduce(|best, other| best.or(&other, 0)).unwrap_or_else(|| self.clone())
    }

    /// The cheaper of two alignments for each prefix, with `penalty` added to `other` for being less usual.
    pub fn or(mut self, other: &Self, penalty: Cost) -> Self {
        for (own, other) in self.costs.iter_mut().zip(&other.costs) {
            *own = (*own).min(other + penalty);
        }
        self
    }

    fn after_sound(mut self, &said: &Phoneme) -> Self {
        let mut diagonal = self.costs[0];
        self.costs[0] += said.weight();
        for (index, &heard) in self.heard.iter().enumerate() {
            let distance = said.distance(heard);
            let merged = distance + MERGER;
            let lost = self.costs[index + 1] + said.weight().min(merged);
            let made_up = self.costs[index] + heard.weight().min(merged);
            let changed = diagonal + distance;
            diagonal = self.costs[index + 1];
            self.costs[index + 1] = changed.min(lost).min(made_up);
        }
        self
    }
}
