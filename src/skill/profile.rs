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
const PATH: [[i32; 5]; 17] = [
    [400, 130, 100, 0, 5],
    [550, 115, 100, 0, 15],
    [700, 101, 100, 0, 35],
    [850, 89, 100, 0, 65],
    [1000, 79, 100, 0, 100],
    [1150, 75, 100, 3, 100],
    [1300, 72, 110, 8, 100],
    [1450, 70, 140, 15, 100],
    [1600, 67, 180, 27, 100],
    [1750, 64, 235, 47, 100],
    [1900, 60, 310, 85, 100],
    [2050, 55, 390, 155, 100],
    [2200, 50, 480, 280, 100],
    [2350, 49, 570, 430, 100],
    [2500, 48, 660, 650, 100],
    [2650, 46, 750, 1000, 100],
    [2800, 45, 850, 1600, 100],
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
