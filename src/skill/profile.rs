//! What a level adds to the model's chances. Each setting moves along one path as the rating rises.

use super::Rating;

#[derive(Clone, Copy)]
pub struct Profile {
    /// Percent by which the logits are scaled. Rated games are too few at the bottom to learn how beginners stray.
    pub focus: i32,
    /// The power, in percent, to which chances are raised when it chooses among moves that are about as good.
    pub typicality: i32,
    /// Thousandths of a logit that a sound move forfeits for each point of worth that it seems to lose.
    pub care: i32,
    /// The power, in percent, to which the chance of each quality of move is raised: it errs most where people do.
    pub contrast: i32,
    /// Percent by which the odds of a mistake and of a blunder are scaled. Moves drawn one by one lack a person's
    /// steadiness, so without these and `care` the levels would stand closer together than people do.
    pub mistakes: i32,
    pub blunders: i32,
    /// The search with which it checks a move before playing it. Rated games are too few at the top to learn that from.
    pub checking_nodes: i32,
    /// Thousandths of a logit against playing a checked move, for each point of worth that it loses.
    pub strictness: i32,
    /// The search that stands for having studied an ending.
    pub study_nodes: i32,
}

/// Rating, then the settings in the order above. docs/levels.md says how they were fitted.
const PATH: [[i32; 10]; 13] = [
    [400, 70, 100, 0, 100, 100, 100, 0, 0, 12_000],
    [550, 81, 140, 0, 106, 125, 122, 0, 0, 12_000],
    [700, 96, 195, 0, 112, 150, 145, 0, 0, 12_000],
    [850, 100, 275, 0, 118, 215, 195, 0, 0, 12_000],
    [1000, 100, 600, 0, 140, 300, 275, 0, 0, 12_000],
    [1150, 100, 400, 20, 127, 235, 205, 0, 0, 18_000],
    [1400, 100, 200, 85, 110, 185, 124, 0, 0, 28_000],
    [1800, 100, 190, 275, 107, 203, 104, 0, 0, 44_000],
    [2200, 100, 200, 520, 110, 115, 51, 3_000, 0, 60_000],
    [2350, 100, 200, 370, 113, 85, 30, 3_000, 6, 80_000],
    [2500, 100, 200, 380, 113, 75, 28, 3_500, 22, 100_000],
    [2650, 100, 200, 400, 113, 60, 20, 5_000, 50, 130_000],
    [2800, 100, 200, 440, 113, 45, 14, 6_500, 100, 160_000],
];

impl Profile {
    pub fn of(rating: Rating) -> Self {
        let rating = rating.number();
        let next = PATH.iter().position(|point| point[0] > rating).unwrap_or(PATH.len() - 1);
        let (below, above) = (PATH[next - 1], PATH[next]);
        let [_, focus, typicality, care, contrast, mistakes, blunders, checking_nodes, strictness, study_nodes] =
            std::array::from_fn(|index| {
                below[index] + (above[index] - below[index]) * (rating - below[0]) / (above[0] - below[0])
            });
        Self { focus, typicality, care, contrast, mistakes, blunders, checking_nodes, strictness, study_nodes }
    }
}
