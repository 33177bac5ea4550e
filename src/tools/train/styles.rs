//! Plays each character against the usual style, reports its score and how recognisable it is, and refits its cost.
//!
//! Few games are played at each rating, so a character's errors are pooled: into their mean, and their slope by rating.

use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;
use shakmaty::{ByColor, Color, KnownOutcome, Outcome, Position};

use super::progress::{bar, report};
use super::threads::Threads;
use super::{check_output, trial};
use crate::board::Game;
use crate::files::{self, named};
use crate::pgn::{Record, Tags};
use crate::skill::{Curve, Dice, Rating, Rule, Style, StyleCosts};

const RATINGS: [i32; 3] = [1000, 1600, 2200];
/// On people's curve of results, one percent of an even match is worth about nine rating points.
const POINTS_PER_SCORE: f32 = 900.0;
/// A side's style is recognised from this many of its first moves. Few traits apply in an ending.
const MOVES_TOLD_BY: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of costs to write
    #[arg(long)]
    out: PathBuf,
    /// The costs to play with [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// Games for each character at each of three ratings; the usual style plays itself in half as many
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(2..))]
    games_each: u32,
    /// How many games of each character the costs played with count as
    #[arg(long, value_name = "N", default_value_t = 300)]
    prior_games: u32,
    /// Play only these characters, and keep the others' costs
    #[arg(long, value_name = "STYLE", num_args = 1..)]
    only: Vec<Style>,
    /// Another seed plays other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// A game against the usual style.
#[derive(Clone, Copy)]
struct Pairing {
    style: Style,
    rating: i32,
    number: u32,
}

impl Pairing {
    fn color(self) -> Color {
        Color::from_white(self.number.is_multiple_of(2))
    }

    fn styles(self) -> ByColor<Style> {
        ByColor::new_with(|color| if color == self.color() { self.style } else { Style::Usual })
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    [&arguments.out].into_iter().chain(&arguments.pgn).try_for_each(|path| check_output(path, []))?;
    arguments.threads.start()?;
    let read = |path: &PathBuf| anyhow::Ok(serde_json::from_slice(&std::fs::read(path)?)?);
    let given = arguments.costs.as_ref().map(|path| read(path).with_context(named(path))).transpose()?;
    let mut costs: StyleCosts = given.unwrap_or_else(|| StyleCosts::fitted().clone());
    let mut characters = Style::CHARACTERS.to_vec();
    characters.retain(|style| arguments.only.is_empty() || arguments.only.contains(style));

    let mut pairings = Vec::new();
    for &style in characters.iter().chain(&[Style::Usual]) {
        let count = arguments.games_each / if style == Style::Usual { 2 } else { 1 };
        pairings
            .extend(RATINGS.iter().flat_map(|&rating| (0..count).map(move |number| Pairing { style, rating, number })));
    }
    let games = play_all(&pairings, &costs, arguments.seed, bar("games", 0, Some(pairings.len() as u64)))?;

    for style in characters {
        let scores = RATINGS.map(|rating| measure(&games, style, rating));
        let refitted = refit(&costs, style, scores, &arguments);
        costs.0.insert(style, refitted);
    }
    let text = serde_json::to_string(&costs)? + "\n";
    files::replace(&arguments.out, text.as_bytes()).with_context(named(&arguments.out))?;
    if let Some(path) = &arguments.pgn {
        let text = String::from_iter(games.iter().map(|(pairing, game)| record(*pairing, game).to_string()));
        files::replace(path, text.as_bytes()).with_context(named(path))?;
    }
    Ok(())
}

fn play_all(
    pairings: &[Pairing],
    costs: &StyleCosts,
    seed: u32,
    progress: ProgressBar,
) -> Result<Vec<(Pairing, Game)>> {
    let play = |&pairing: &Pairing| {
        let Pairing { style, rating, number } = pairing;
        let player = |own| (Rule::of(costs.made_up(own, Rating::clamped(rating.into()))), own);
        let dice = Dice::new(seed, u64::from(number) << 32 | (rating as u64) << 8 | style as u64, &Game::default());
        let game = trial::play(pairing.styles().map(player), dice)?;
        progress.inc(1);
        Ok((pairing, game))
    };
    pairings.par_iter().with_max_len(1).map(play).collect()
}

/// Reports on one character at one rating, and returns its score.
fn measure(games: &[(Pairing, Game)], style: Style, rating: i32) -> f32 {
    let of = |style| games.iter().filter(move |(pairing, _)| (pairing.style, pairing.rating) == (style, rating));
    let score = mean(of(style).map(|(pairing, game)| trial::points(game, pairing.color())));
    let usual =
        Vec::from_iter(of(Style::Usual).flat_map(|(_, game)| Color::ALL.map(|side| mean_liking(style, game, side))));
    let share_below =
        |own: f32| mean(usual.iter().map(|&other| (f32::from(other < own) + f32::from(other <= own)) / 2.0));
    let auc = mean(of(style).map(|(pairing, game)| share_below(mean_liking(style, game, pairing.color()))));
    report(format_args!("{style:?} at {rating}: {:.1}% in {} games, AUC {auc:.2}", 100.0 * score, of(style).count()));
    score
}

/// How well a side's moves suit the style.
fn mean_liking(style: Style, game: &Game, side: Color) -> f32 {
    let plies = (usize::from(side.is_black())..game.moves().len()).step_by(2).take(MOVES_TOLD_BY);
    mean(plies.map(|ply| style.liking(&game.truncated(ply), game.moves()[ply].into())))
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f32>() / values.len() as f32
}

fn refit(costs: &StyleCosts, style: Style, scores: [f32; 3], arguments: &Arguments) -> Curve {
    let [low, middle, high] = scores.map(|score| POINTS_PER_SCORE * (0.5 - score));
    let [games, prior] = [arguments.games_each, arguments.prior_games].map(|count| count as f32);
    let shift = (low + middle + high) * games / (3.0 * games + prior);
    let slope = (high - low) * games / (2.0 * games + prior);
    let point = |(rating, change): (i32, f32)| {
        let played_with = costs.made_up(style, Rating::clamped(rating.into())).number() - rating;
        (rating as f32, played_with as f32 + change.round())
    };
    Curve(RATINGS.into_iter().zip([shift - slope, shift, shift + slope]).map(point).collect())
}

fn record(pairing: Pairing, game: &Game) -> Record {
    let outcome = Outcome::Known(game.position().outcome().known().unwrap_or(KnownOutcome::Draw));
    let mut tags = Tags::default();
    tags.set("White", format!("{:?}", pairing.styles().white));
    tags.set("Black", format!("{:?}", pairing.styles().black));
    tags.set("Result", outcome);
    tags.set("WhiteElo", pairing.rating);
    tags.set("BlackElo", pairing.rating);
    Record { tags, start: game.start().clone(), main: game.moves().iter().copied().collect(), outcome }
}
