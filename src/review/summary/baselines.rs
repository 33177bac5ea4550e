//! How often people of each rating make each kind of mistake. scripts/review_baselines.py measures the table.

/// The row that counts every mistake and blunder.
pub const ANY_MISTAKE: &str = "any";
const TABLE: &str = include_str!("baselines.tsv");
const CENTRAL_RATING: f64 = 1500.0;
const RATING_STEP: f64 = 400.0;

#[derive(Clone, Copy)]
pub struct Baseline {
    /// How many cases the rate was measured on.
    cases: f64,
    /// The rate per move, at `CENTRAL_RATING`.
    rate: f64,
    /// What the rate is multiplied by with each step of rating.
    factor: f64,
}

impl Baseline {
    /// `None` for a kind that was too rare to measure.
    pub fn of(key: &str) -> Option<Self> {
        let row = TABLE.lines().find_map(|row| row.strip_prefix(key)?.strip_prefix('\t'))?;
        let mut numbers = row.split('\t').map_while(|cell| cell.parse::<f64>().ok());
        Some(Self { cases: numbers.next()?, rate: numbers.next()? / 100.0, factor: numbers.next()? })
    }

    pub fn rate(self, rating: i32) -> f64 {
        self.rate * self.factor.powf((f64::from(rating) - CENTRAL_RATING) / RATING_STEP)
    }

    /// The rate's standard error, as a share of the rate.
    pub fn error(self) -> f64 {
        self.cases.sqrt().recip()
    }
}
