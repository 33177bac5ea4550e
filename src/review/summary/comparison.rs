//! A player against people of the same rating, in one kind of mistake.
//!
//! It counts games and not moves, since one oversight often lasts for several moves.

use super::baselines::{ANY_MISTAKE, Baseline};
use super::performance::{Mistake, Performance};
use super::topic::Topic;
use crate::coach::{Habit, Theme, Themes};
use crate::skill::Rating;

/// No excess is claimed from fewer games than this, or from fewer than `LEAST_CASES` games with that kind of mistake.
const LEAST_GAMES: usize = 10;
const LEAST_CASES: usize = 4;
/// A rate up to this many times the usual is not worth naming, however many games show it.
const TOLERATED_RATIO: f64 = 1.2;
/// The standard deviations that chance seldom reaches, even in one of some twenty kinds.
const BEYOND_CHANCE: f64 = 2.4;

pub struct Comparison<'a> {
    pub topic: Topic,
    /// The games in which such a mistake could be made.
    pub occasions: usize,
    /// The games in which such a mistake was made.
    pub games: usize,
    /// In how many of the `occasions` people of the player's rating would make such a mistake. `None` if that is not
    /// known.
    pub usual: Option<f64>,
    /// How far `games` is above the tolerated number, in standard deviations.
    pub excess: f64,
    /// The costliest such mistake of each game, the costliest first.
    pub mistakes: Vec<&'a Mistake>,
    /// For a tactical habit, the theme that comes up in most games, if it does so in more than one.
    pub chief_theme: Option<Theme>,
}

/// A player's games, each with the rating that it is judged by.
pub struct Sample<'a> {
    games: Vec<(&'a Performance, i32)>,
    /// How many times as often as others the player errs in all, and at least 1. Fast games, or a rating from
    /// another scale, raise every kind of mistake alike, and that singles none out.
    general_excess: f64,
}

impl<'a> Sample<'a> {
    /// `estimated` stands in where a game gives no rating.
    pub fn new(performances: &'a [Performance], estimated: Rating) -> Self {
        let games: Vec<_> =
            performances.iter().map(|game| (game, game.given_rating.unwrap_or(estimated).number())).collect();
        let usual = |baseline: Baseline| -> f64 {
            games.iter().map(|(game, rating)| game.turns.len() as f64 * baseline.rate(*rating)).sum()
        };
        let mistakes: usize = performances.iter().map(Performance::mistakes).sum();
        let general_excess = Baseline::of(ANY_MISTAKE).map_or(1.0, |baseline| mistakes as f64 / usual(baseline));
        Self { games, general_excess: general_excess.max(1.0) }
    }

    pub fn mean_rating(&self) -> f64 {
        self.games.iter().map(|&(_, rating)| f64::from(rating)).sum::<f64>() / self.games.len() as f64
    }

    pub fn compare(&self, topic: Topic) -> Comparison<'a> {
        let moves = |game: &Performance| game.turns.iter().filter(|turn| topic.applies_to(turn)).count();
        let costliest = |&(game, _): &(&'a Performance, i32)| {
            let mistakes = game.turns.iter().filter_map(|turn| topic.mistake_in(turn));
            mistakes.max_by(|one, other| one.loss.total_cmp(&other.loss))
        };
        let mut mistakes: Vec<_> = self.games.iter().filter_map(costliest).collect();
        mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        let occasions = self.games.iter().filter(|(game, _)| moves(game) > 0).count();

        let expected_games = |baseline: Baseline, ratio: f64| -> f64 {
            let chance = |&(game, rating)| 1.0 - (-ratio * baseline.rate(rating) * moves(game) as f64).exp();
            self.games.iter().map(chance).sum()
        };
        let baseline = Baseline::of(&topic.key());
        let tolerated = baseline
            .map(|baseline| expected_games(baseline, self.general_excess * (TOLERATED_RATIO + baseline.error())));
        Comparison {
            topic,
            occasions,
            games: mistakes.len(),
            usual: baseline.map(|baseline| expected_games(baseline, 1.0)),
            excess: tolerated.map_or(0.0, |tolerated| excess(mistakes.len() as f64, tolerated, occasions as f64)),
            mistakes,
            chief_theme: self.chief_theme(topic),
        }
    }

    fn chief_theme(&self, topic: Topic) -> Option<Theme> {
        let themes = |mistake: &Mistake| match topic {
            Topic::Habit(Habit::AllowsTactics | Habit::NeglectsKing) => mistake.allowed,
            Topic::Habit(Habit::MissesTactics) => mistake.missed,
            _ => Themes::new(),
        };
        let of_game =
            |game: &Performance| game.turns.iter().filter_map(|turn| topic.mistake_in(turn)).flat_map(themes).collect();
        let by_game: Vec<Themes> = self.games.iter().map(|(game, _)| of_game(game)).collect();
        let count = |theme| by_game.iter().filter(|themes| themes.contains(theme)).count();
        // `max_by_key` takes the last of equals, so the order is reversed to prefer the plainer themes, which come
        // first.
        Themes::all().into_iter().rev().max_by_key(|&theme| count(theme)).filter(|&theme| count(theme) > 1)
    }
}

impl Comparison<'_> {
    pub fn usual_games(&self) -> String {
        match self.usual {
            None => "–".to_owned(),
            Some(usual) if usual < 0.5 => "< 1".to_owned(),
            Some(usual) => format!("{}", usual.round()),
        }
    }

    /// The points of winning chances that this kind of mistake has cost, counting the costliest of each game.
    pub fn cost(&self) -> f32 {
        self.mistakes.iter().map(|mistake| mistake.loss).sum()
    }

    /// The theme of Lichess's puzzles that trains against this kind of mistake.
    pub fn puzzle_theme(&self) -> Option<Theme> {
        let is_hanging = matches!(self.topic, Topic::Habit(Habit::HangsPieces | Habit::MissesCaptures));
        self.chief_theme.or(is_hanging.then_some(Theme::HangingPiece))
    }

    /// Whether this kind of mistake is beyond doubt more frequent than among people of the player's rating.
    pub fn is_above_usual(&self) -> bool {
        self.occasions >= LEAST_GAMES && self.games >= LEAST_CASES && self.excess >= BEYOND_CHANCE
    }
}

/// The root of the binomial deviance, which is near to normal even for small counts. It is 0 if nothing is in excess.
fn excess(cases: f64, expected: f64, trials: f64) -> f64 {
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    if cases > expected {
        (2.0 * (term(cases, expected) + term(trials - cases, trials - expected))).sqrt()
    } else {
        0.0
    }
}
