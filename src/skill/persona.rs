//! What sets one opponent apart from the others of a rating: a style, habits in the opening, and a short clock.

use std::sync::LazyLock;

use super::{Appraisal, Curve, Dice, Rating, Style, StyleCosts, pace};
use crate::board::{Game, Move};
use crate::search::Limits;

/// In the blend with a player's own games in a position, the model's chances count as this many games.
const PEOPLES_GAMES: f32 = 0.8;
/// A move of a character's repertoire counts as a habit from this many games.
const CHARACTERS_GAMES: u32 = 25;

/// The rating points that people lose when short of time, by a move's budget in seconds. scripts/fit_haste.py fits it.
static HASTE: LazyLock<Curve> =
    LazyLock::new(|| serde_json::from_str(include_str!("haste.json")).expect("haste.json is well formed"));

/// A move of a player's in the present position, and in how many games they chose it.
pub type Habit = (Move, u32);

#[derive(Clone, Copy)]
pub struct Persona<'a> {
    pub rating: Rating,
    pub style: Style,
    /// The imitated player's habits. They replace the style's repertoire, even if the list is empty.
    pub habits: Option<&'a [Habit]>,
    /// Time trouble lowers the rating.
    pub feels_clock: bool,
}

impl Persona<'_> {
    #[cfg(any(test, feature = "train"))]
    pub fn usual(rating: Rating) -> Self {
        Self { rating, style: Style::Usual, habits: None, feels_clock: false }
    }

    /// The rating whose rule chooses the move.
    pub(super) fn playing_rating(self, limits: &Limits) -> Rating {
        let clock = limits.clock.filter(|_| self.feels_clock);
        let lost = clock.map_or(0.0, |clock| HASTE.at(pace::budget(clock).as_secs_f32()));
        StyleCosts::fitted().made_up(self.style, Rating::clamped(i64::from(self.rating.number()) - lost as i64))
    }

    /// People's chances, tilted by the style and blended with the habits, likeliest first.
    pub fn chances(self, appraisal: &Appraisal, game: &Game) -> Vec<(Move, f32)> {
        let mut chances = appraisal.chances(self.rating);
        if self.style != Style::Usual {
            let tilts = self.style.tilts(game, appraisal, &chances);
            chances.iter_mut().zip(tilts).for_each(|((_, chance), tilt)| *chance *= libm::expf(tilt));
            let total: f32 = chances.iter().map(|(_, chance)| chance).sum();
            chances.iter_mut().for_each(|(_, chance)| *chance /= total);
        }
        let habits = self.allowed_habits(game, &Limits::default());
        let peoples_share = peoples_share(&habits);
        for (legal, chance) in &mut chances {
            let games = habits.iter().find(|(played, _)| played == legal).map_or(0, |&(_, games)| games);
            *chance = peoples_share * (*chance + games as f32 / PEOPLES_GAMES);
        }
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }

    /// Draws a habit by its share in the blend; `None` leaves the move to the rule. Without habits no dice are thrown.
    pub(super) fn by_habit(self, game: &Game, limits: &Limits, dice: &mut Dice) -> Option<Move> {
        let habits = self.allowed_habits(game, limits);
        if habits.is_empty() || dice.happens(peoples_share(&habits)) { None } else { dice.pick(&habits) }
    }

    /// The habits that the limits allow. A repeated position has none, or they could lead round in a circle.
    fn allowed_habits(self, game: &Game, limits: &Limits) -> Vec<Habit> {
        let characters = || Vec::from_iter(self.style.opening_move(game.board()).map(|own| (own, CHARACTERS_GAMES)));
        let mut habits = self.habits.map_or_else(characters, <[Habit]>::to_vec);
        habits.retain(|(played, _)| game.repetitions() == 1 && limits.allowed_moves(game.board()).contains(played));
        habits
    }
}

fn peoples_share(habits: &[Habit]) -> f32 {
    PEOPLES_GAMES / (PEOPLES_GAMES + habits.iter().map(|&(_, games)| games as f32).sum::<f32>())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use shakmaty::Square;

    use super::*;
    use crate::search::Clock;
    use crate::skill::Person;

    #[test]
    fn habits_are_drawn_as_often_as_the_blend_says() {
        let game = Game::default();
        let habits = [(Move::normal(Square::B2, Square::B4), 3), (Move::normal(Square::H2, Square::H4), 1)];
        let persona = Persona { habits: Some(&habits), ..Persona::usual(Rating::clamped(1500)) };
        let chances = persona.chances(&Person::new().unwrap().appraise(&game), &game);
        assert!((chances.iter().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-4);
        let mut dice = Dice::new(1, 1, &game);
        let drawn = Vec::from_iter((0..5000).map(|_| persona.by_habit(&game, &Limits::default(), &mut dice)));
        for ((played, games), (likeliest, chance)) in habits.into_iter().zip(chances) {
            let wanted = games as f32 / 4.8;
            let share = drawn.iter().filter(|&&one| one == Some(played)).count() as f32 / 5000.0;
            assert!(played == likeliest && (chance - wanted).abs() < 0.01 && (share - wanted).abs() < 0.02);
        }
    }

    #[test]
    fn only_a_short_clock_that_is_felt_lowers_the_rating() {
        let rating = |feels_clock, seconds, increment| {
            let [remaining, increment] = [seconds, increment].map(Duration::from_secs);
            let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go: None }), ..Limits::default() };
            Persona { feels_clock, ..Persona::usual(Rating::clamped(1800)) }.playing_rating(&limits).number()
        };
        assert_eq!([rating(false, 5, 0), rating(true, 600, 0), rating(true, 20, 30)], [1800; 3]);
        assert!(rating(true, 5, 0) < rating(true, 40, 0) && rating(true, 40, 0) < 1800);
    }
}
