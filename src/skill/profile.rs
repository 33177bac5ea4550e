//! How a player of each rating chooses. Every setting moves along one path as the rating rises.

use super::Rating;

#[derive(Clone, Copy)]
pub struct Profile {
    /// How freely it strays from the likeliest move, in percent of how freely people do.
    pub temperature: i32,
    /// How far it looks ahead, in hundredths of a ply. A fraction is the chance of one ply more.
    pub depth: i32,
    /// What one point of winning chances is worth against the model's liking, in thousandths of a logit.
    pub judgement: i32,
    /// The chance, in percent, that it plays a move against a bare king with proper technique.
    pub technique: i32,
}

/// Rating, then the settings in the order above. docs/levels.md says how they were fitted.
const PATH: [[i32; 5]; 9] = [
    [400, 150, 100, 0, 0],
    [700, 95, 100, 0, 30],
    [1000, 62, 100, 0, 100],
    [1300, 55, 150, 15, 100],
    [1600, 50, 250, 45, 100],
    [1900, 50, 350, 90, 100],
    [2200, 50, 480, 170, 100],
    [2500, 50, 620, 330, 100],
    [2800, 50, 800, 700, 100],
];

impl Profile {
    pub fn of(rating: Rating) -> Self {
        let rating = rating.number();
        let next = PATH.iter().position(|point| point[0] > rating).unwrap_or(PATH.len() - 1);
        let (below, above) = (PATH[next - 1], PATH[next]);
        let between =
            |index: usize| below[index] + (above[index] - below[index]) * (rating - below[0]) / (above[0] - below[0]);
        Self { temperature: between(1), depth: between(2), judgement: between(3), technique: between(4) }
    }
}
