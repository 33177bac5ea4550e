//! What a level adds to the model's chances. Each setting moves along one path as the rating rises.

use super::Rating;

#[derive(Clone, Copy)]
pub struct Profile {
    /// Percent by which the logits are scaled. Rated games are too few at the bottom to learn how beginners stray.
    pub focus: i32,
    /// The power, in percent, to which chances are raised when it chooses among moves that are about as good.
    pub typicality: i32,
    /// Thousandths of a logit that a move forfeits for each point of worth that it seems to lose.
    pub care: i32,
    /// The search with which it checks a move before playing it. Rated games are too few at the top to learn that from.
    pub checking_nodes: i32,
    /// Thousandths of a logit against playing a checked move, for each point of worth that it loses.
    pub strictness: i32,
    /// The search that stands for having studied an ending.
    pub study_nodes: i32,
}

/// Rating, then the settings in the order above. docs/levels.md says how they were fitted.
const PATH: [[i32; 7]; 9] = [
    [400, 70, 100, 0, 0, 0, 12_000],
    [700, 92, 130, 0, 0, 0, 12_000],
    [850, 100, 150, 0, 0, 0, 12_000],
    [1000, 100, 170, 0, 0, 0, 12_000],
    [2200, 100, 170, 0, 0, 0, 60_000],
    [2350, 100, 170, 30, 3_000, 30, 80_000],
    [2500, 100, 170, 60, 4_000, 100, 100_000],
    [2650, 100, 170, 90, 7_000, 250, 130_000],
    [2800, 100, 170, 120, 12_000, 600, 160_000],
];

impl Profile {
    pub fn of(rating: Rating) -> Self {
        let rating = rating.number();
        let next = PATH.iter().position(|point| point[0] > rating).unwrap_or(PATH.len() - 1);
        let (below, above) = (PATH[next - 1], PATH[next]);
        let [focus, typicality, care, checking_nodes, strictness, study_nodes] = [1, 2, 3, 4, 5, 6]
            .map(|index| below[index] + (above[index] - below[index]) * (rating - below[0]) / (above[0] - below[0]));
        Self { focus, typicality, care, checking_nodes, strictness, study_nodes }
    }
}
