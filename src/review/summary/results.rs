//! The results of a group of one player's games.

use shakmaty::KnownOutcome;

use super::performance::Performance;

pub struct Results {
    pub label: String,
    /// Includes unfinished games, which are not among the wins, draws or losses.
    pub games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// The games' numbers.
    pub numbers: Vec<usize>,
    pub accuracy: f32,
    /// The square of the accuracy's standard error.
    pub accuracy_variance: f32,
}

impl Results {
    pub fn new(label: String, games: &[&Performance]) -> Self {
        let count = |outcome: fn(&Performance) -> KnownOutcome| {
            games.iter().filter(|game| game.outcome == Some(outcome(game))).count()
        };
        let size = games.len() as f32;
        let accuracy = games.iter().map(|game| game.accuracy).sum::<f32>() / size;
        let squares: f32 = games.iter().map(|game| (game.accuracy - accuracy).powi(2)).sum();
        Self {
            label,
            games: games.len(),
            wins: count(|game| KnownOutcome::Decisive { winner: game.color }),
            draws: count(|_| KnownOutcome::Draw),
            losses: count(|game| KnownOutcome::Decisive { winner: !game.color }),
            numbers: games.iter().map(|game| game.game).collect(),
            accuracy,
            accuracy_variance: squares / (size - 1.0) / size,
        }
    }

    /// `+5 =1 −3`.
    pub fn tally(&self) -> String {
        format!("+{} ={} −{}", self.wins, self.draws, self.losses)
    }

    /// The share of the points, as `61%`.
    pub fn score(&self) -> String {
        match self.wins + self.draws + self.losses {
            0 => "–".to_owned(),
            finished => format!("{:.0}%", (100 * self.wins + 50 * self.draws) as f32 / finished as f32),
        }
    }
}
