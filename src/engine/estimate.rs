//! The rating that gives an opponent an even game.
//!
//! The opponent's moves show what rating they play like, within a game or two. Elo updates from the results then
//! correct that, for people who score better or worse than their moves suggest.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::board::{Game, Move};
use crate::skill::{Person, Rating};

/// The standard deviation of the starting rating, and of an opponent's change from one game to the next.
const FIRST_DEVIATION: f32 = 250.0;
const DRIFT: f32 = 25.0;
/// The prior for someone who has no starting rating.
const STRANGERS_RATING: i64 = 1500;
const STRANGERS_DEVIATION: f32 = 500.0;
/// A move's likelihood is compared this far above and below the estimate.
const SPAN: i64 = 150;
/// Added to every move's chance, so that a slip of the mouse proves little.
const SLIP: f32 = 0.002;
/// Elo's K factor: its first value, the games after which it is halved, and its minimum. One result says little, so a
/// larger K would add more noise from luck than the error that it corrects in the estimate from moves.
const FIRST_K: f32 = 100.0;
const GAMES_TO_HALVE_K: f32 = 8.0;
const LEAST_K: f32 = 40.0;

/// The field names are stored in files, so they must not change. A file can hold any numbers, so each use clamps them
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    by_moves: f32,
    variance: f32,
    by_results: f32,
    games: u32,
}

/// A game's result for the person who is followed or imitated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
    /// The game broke off at their turn in a level position, as when they resign early or run out of time.
    Unknown,
}

impl GameResult {
    pub fn of(side: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Drawn, |winner| if winner == side { Self::Won } else { Self::Lost })
    }
}

impl Estimate {
    pub fn starting_at(rating: Rating) -> Self {
        Self { by_moves: rating.number() as f32, variance: FIRST_DEVIATION.powi(2), by_results: 0.0, games: 0 }
    }

    pub fn of_a_stranger() -> Self {
        Self { variance: STRANGERS_DEVIATION.powi(2), ..Self::starting_at(Rating::clamped(STRANGERS_RATING)) }
    }

    pub fn rating(self) -> Rating {
        let Self { by_moves, by_results, .. } = self.within_range();
        Rating::clamped((by_moves + by_results).round() as i64)
    }

    /// One step of Fisher scoring on the likelihood of the move, with a normal prior on the rating.
    pub fn after_move(self, onlooker: &mut Person, before: &Game, played: Move) -> Self {
        let known = self.within_range();
        let appraisal = onlooker.appraise(before);
        let ratings = [-SPAN, SPAN].map(|offset| Rating::clamped(known.by_moves as i64 + offset));
        let [weaker, stronger] = ratings.map(|rating| {
            let mut chances = appraisal.chances(rating);
            chances.sort_by_key(|(legal, _)| legal.0);
            chances
        });
        let distance = (ratings[1].number() - ratings[0].number()) as f32;
        let mut slope_of_played = 0.0;
        let mut mean_slope = 0.0;
        let mut mean_square = 0.0;
        for (&(legal, low), &(_, high)) in weaker.iter().zip(&stronger) {
            let chance = (low + high) / 2.0;
            let slope = ((high + SLIP) / (low + SLIP)).ln() / distance;
            mean_slope += chance * slope;
            mean_square += chance * slope * slope;
            if legal == played {
                slope_of_played = slope;
            }
        }
        let information = mean_square - mean_slope * mean_slope;
        let variance = known.variance / (1.0 + known.variance * information);
        Self { by_moves: within_scale(known.by_moves + variance * (slope_of_played - mean_slope)), variance, ..known }
    }

    /// Adds a game's result. If the game's moves shifted the estimate against the result, that shift is dropped, so a
    /// loss never raises the rating and a win never lowers it.
    pub fn after_game(self, before_game: Self, result: GameResult) -> Self {
        let moves_mislead = match result {
            GameResult::Won => self.by_moves < before_game.by_moves,
            GameResult::Drawn => false,
            GameResult::Lost | GameResult::Unknown => self.by_moves > before_game.by_moves,
        };
        let mut next = if moves_mislead { before_game } else { self }.within_range();
        next.variance = (next.variance + DRIFT.powi(2)).min(FIRST_DEVIATION.powi(2));
        let surprise = match result {
            GameResult::Won => 0.5,
            GameResult::Lost => -0.5,
            GameResult::Drawn | GameResult::Unknown => return next,
        };
        let k = (FIRST_K / (1.0 + next.games as f32 / GAMES_TO_HALVE_K)).max(LEAST_K);
        // Results must not pile up beyond the ends of the scale, or the rating would be slow to come back.
        next.by_results = within_scale(next.by_moves + next.by_results + k * surprise) - next.by_moves;
        next.games = next.games.saturating_add(1);
        next
    }

    fn within_range(self) -> Self {
        let whole_scale = (Rating::HIGHEST - Rating::LOWEST) as f32;
        Self {
            by_moves: within_scale(self.by_moves),
            variance: self.variance.clamp(0.0, STRANGERS_DEVIATION.powi(2)),
            by_results: self.by_results.clamp(-whole_scale, whole_scale),
            games: self.games,
        }
    }
}

fn within_scale(rating: f32) -> f32 {
    rating.clamp(Rating::LOWEST as f32, Rating::HIGHEST as f32)
}
