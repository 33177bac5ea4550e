//! Fits the rule by which the levels choose, rating by rating, from games against the rating next to it.
//!
//! The asked rating is tuned until the level scores as people do over that rating gap. After each round of games it
//! moves a little, by steps that shrink (Robbins and Monro's method).

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use shakmaty::{ByColor, Color};

use super::progress::{bar, report};
use super::threads::Threads;
use super::{check_output, trial};
use crate::board::Game;
use crate::files::{self, named};
use crate::skill::{Dice, Rule, Style};

/// The rule of this rating is set by games against the Maia bots, and the other ratings are fitted outwards from it.
const ANCHOR_RATING: i32 = 1500;
/// People's results follow Elo's formula with 490 to 580 points, not 400, for odds of ten to one. The fit aims at a flatter
/// ladder, since levels that are as far apart in results as people are too far apart in how often they err.
const POINTS_PER_DECADE: f32 = 640.0;
/// Outside these ratings too few games show how people err, so the fit aims at the steep end of their results.
const WELL_KNOWN_RATINGS: RangeInclusive<i32> = 700..=2300;
const POINTS_PER_DECADE_AT_ENDS: f32 = 490.0;
/// Roughly how many more points must be asked for to add 1 to the score's logit. It sets only how fast the fit settles.
const ASKED_PER_LOGIT: f32 = 300.0;
/// Fixed, so that the number of threads does not change the result.
const GAMES_PER_ROUND: u16 = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, after each rating; the fit starts from the built-in one
    #[arg(long)]
    out: PathBuf,
    /// Games to play for each fitted rating
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    games_each: u16,
    /// How many games the built-in rule counts as; give fewer after a large change
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u16).range(10..))]
    prior_games: u16,
    /// Fit only these of the file's ratings, and keep the others
    #[arg(long, value_name = "RATING", num_args = 1..)]
    only: Vec<i32>,
    #[command(flatten)]
    threads: Threads,
}

fn wanted_score(rule: Rule, opponent: Rule) -> f32 {
    let decade = if WELL_KNOWN_RATINGS.contains(&rule.rating) { POINTS_PER_DECADE } else { POINTS_PER_DECADE_AT_ENDS };
    1.0 / (1.0 + 10f32.powf((opponent.rating - rule.rating) as f32 / decade))
}

pub fn run(arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, [])?;
    arguments.threads.start()?;
    let mut rules = Rule::fitted().to_vec();
    let anchor = rules.iter().position(|rule| rule.rating == ANCHOR_RATING).context("no rule is the anchor")?;
    let downwards = (0..anchor).rev().map(|index| (index, index + 1));
    let upwards = (anchor + 1..rules.len()).map(|index| (index, index - 1));
    let mut steps: Vec<(usize, usize)> = downwards.chain(upwards).collect();
    let ratings: Vec<i32> = steps.iter().map(|&(index, _)| rules[index].rating).collect();
    ensure!(arguments.only.iter().all(|only| ratings.contains(only)), "the ratings that can be fitted are {ratings:?}");
    steps.retain(|&(index, _)| arguments.only.is_empty() || arguments.only.contains(&rules[index].rating));
    for (index, fitted) in steps {
        rules[index] = fit(rules[index], rules[fitted], &arguments)?;
        let text = serde_json::to_string_pretty(&rules)? + "\n";
        files::replace(&arguments.out, text.as_bytes()).with_context(named(&arguments.out))?;
    }
    Ok(())
}

fn fit(mut rule: Rule, opponent: Rule, arguments: &Arguments) -> Result<Rule> {
    let games = arguments.games_each;
    let target = wanted_score(rule, opponent);
    let mut points = 0.0;
    let progress = bar("games", 0, Some(games.into()));
    for first in (1..=games).step_by(GAMES_PER_ROUND.into()) {
        let last = games.min(first.saturating_add(GAMES_PER_ROUND - 1));
        let round = (first..=last).into_par_iter().with_max_len(1).map(|number| play(rule, opponent, number.into()));
        let scores: Vec<f32> = round.collect::<Result<_>>()?;
        let shortfall: f32 = scores.iter().map(|score| target - score).sum();
        let evidence = f32::from(arguments.prior_games) + f32::from(last);
        rule.asked += ASKED_PER_LOGIT * shortfall / (target * (1.0 - target) * evidence);
        points += scores.iter().sum::<f32>();
        progress.inc(scores.len() as u64);
    }
    progress.finish_and_clear();
    rule.asked = rule.asked.round();
    let Rule { rating, asked, .. } = rule;
    let score = 100.0 * points / f32::from(games);
    report(format_args!(
        "{rating}: asks for {asked:.0}; it scored {score:.1}% on the way, for a target of {:.1}%",
        100.0 * target
    ));
    Ok(rule)
}

/// The first rule's score in one game to its end.
fn play(rule: Rule, opponent: Rule, seed: u32) -> Result<f32> {
    let side = Color::from_white(seed.is_multiple_of(2));
    let players = ByColor::new_with(|color| (if color == side { rule } else { opponent }, Style::Usual));
    let game = trial::play(players, Dice::new(seed, rule.rating as u64, &Game::default()))?;
    Ok(trial::points(&game, side))
}
