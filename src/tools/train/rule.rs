//! Fits the rule by which the levels choose, rating by rating, from games against the rating next to it.
//!
//! After each game the numbers move a little towards their targets, by steps that shrink (Robbins and Monro's method).
//! The weight aims at the score that people make over such a gap. The power aims at playing the search's move as often
//! as people of the rating do, unless that is too strong even with no more weight than the rating below has.

use std::path::PathBuf;

use anyhow::{Context, Result};
use shakmaty::{Color, Position};

use super::check_output;
use super::games::{RecordedGame, read_games};
use super::progress::{bar, report};
use crate::board::{Game, Move};
use crate::files::{self, named};
use crate::skill::intuition::Speed;
use crate::skill::{Appraisal, Dice, Person, Rule};

/// The lowest rating that the model has learnt. Here the rule is a plain draw, and the others are fitted outwards.
const PLAIN_RATING: i32 = 700;
/// People's results follow Elo's formula with this many points, not 400, for odds of ten to one.
const POINTS_PER_DECADE: f32 = 520.0;
/// Roughly what one unit of each number adds to the logit of the score, or to the share of the search's moves. These set
/// only how fast the fit settles.
const LOGITS_PER_CARE: f32 = 0.8;
const LOGITS_PER_POWER: f32 = 3.0;
const AGREEMENT_PER_POWER: f32 = 0.18;
/// The numbers to start from count as this many games.
const PRIOR_GAMES: f32 = 25.0;
const COMPARED_MOVES_PER_GAME: f32 = 12.0;
const LEAST_POWER: f32 = 0.3;
/// Moves are compared only in level middlegames, where the opponent's strength matters least.
const COMPARED_PLIES: std::ops::Range<usize> = 10..80;
const LEVEL_SCORE: i32 = 300;
const RATING_BAND: u32 = 150;
/// With fewer of people's games than this, the power stays as at the rating below.
const FEWEST_PEOPLES_GAMES: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files (plain, .gz or .zst; - for standard input) with WhiteElo, BlackElo and TimeControl
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file to write, after each rating; the fit starts from the built-in one
    #[arg(long)]
    out: PathBuf,
    /// Games to play for each fitted rating. Half as many of people's are read
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    games_each: u16,
}

/// How often the move played was the search's.
#[derive(Default)]
struct Agreement {
    agreed: f32,
    compared: f32,
}

impl Agreement {
    fn add(&mut self, game: &Game, appraisal: &Appraisal, played: Move) {
        let best = appraisal.lines().max_by_key(|line| (line.depth > 0, line.score));
        if let Some(best) = best.filter(|best| best.score.abs() <= LEVEL_SCORE)
            && COMPARED_PLIES.contains(&game.moves().len())
        {
            self.agreed += f32::from(best.moves[0] == played);
            self.compared += 1.0;
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    check_output(&arguments.out, &arguments.games)?;
    let mut rules = Rule::fitted().to_vec();
    let peoples_games = read_by_rating(&arguments, &rules)?;
    let mut person = Person::new().context("there is not enough memory")?;
    let plain = rules.iter().position(|rule| rule.rating == PLAIN_RATING).context("no rule is the plain one")?;
    let downwards = (0..plain).rev().map(|index| (index, index + 1));
    let upwards = (plain + 1..rules.len()).map(|index| (index, index - 1));
    for (index, fitted) in downwards.chain(upwards) {
        let agreement = (index > plain).then(|| peoples_agreement(&mut person, &peoples_games[index])).flatten();
        rules[index] = fit(&mut person, rules[index], rules[fitted], agreement, arguments.games_each);
        let text = serde_json::to_string_pretty(&rules)? + "\n";
        files::replace(&arguments.out, text.as_bytes()).with_context(named(&arguments.out))?;
    }
    Ok(())
}

/// For each rule, rapid games between people near its rating.
fn read_by_rating(arguments: &Arguments, rules: &[Rule]) -> Result<Vec<Vec<RecordedGame>>> {
    let mut groups: Vec<Vec<RecordedGame>> = rules.iter().map(|_| Vec::new()).collect();
    for path in &arguments.games {
        read_games(path, |game| {
            let is_near = |rule: &Rule| {
                game.ratings.iter().all(|own| own.is_some_and(|own| rule.rating.abs_diff(own.into()) <= RATING_BAND))
            };
            let group = rules.iter().position(is_near).filter(|_| game.speed == Speed::Rapid);
            if let Some(group) = group.filter(|&group| groups[group].len() < usize::from(arguments.games_each / 2)) {
                groups[group].push(game);
            }
            Ok(())
        })?;
    }
    Ok(groups)
}

fn peoples_agreement(person: &mut Person, games: &[RecordedGame]) -> Option<f32> {
    if games.len() < FEWEST_PEOPLES_GAMES {
        return None;
    }
    let mut agreement = Agreement::default();
    for recorded in games {
        let mut game = Game::default();
        for &played in recorded.moves.iter().take(COMPARED_PLIES.end) {
            if game.moves().len() >= COMPARED_PLIES.start {
                agreement.add(&game, &person.appraise(&game), played.into());
            }
            game.play(played);
        }
    }
    (agreement.compared > 0.0).then(|| agreement.agreed / agreement.compared)
}

fn fit(person: &mut Person, mut rule: Rule, opponent: Rule, peoples_agreement: Option<f32>, games: u16) -> Rule {
    let target = 1.0 / (1.0 + 10f32.powf((opponent.rating - rule.rating) as f32 / POINTS_PER_DECADE));
    let is_stronger = rule.rating > opponent.rating;
    if is_stronger && peoples_agreement.is_none() {
        rule.power = opponent.power;
    }
    let mut care = rule.care();
    let mut power = rule.power;
    let mut points = 0.0;
    let progress = bar("games", 0, Some(games.into()));
    for number in 1..=games {
        let (score, own) = play(person, rule, opponent, number.into());
        let games_so_far = PRIOR_GAMES + f32::from(number);
        let logits_short = (target - score) / (target * (1.0 - target) * games_so_far);
        care += logits_short / LOGITS_PER_CARE;
        if let Some(peoples) = peoples_agreement.filter(|_| care > opponent.care()) {
            let share_short = (peoples * own.compared - own.agreed) / (COMPARED_MOVES_PER_GAME * games_so_far);
            power = (power + share_short / AGREEMENT_PER_POWER).max(opponent.power);
        }
        // With no weight left to take away, only a lower power plays worse. Under the opponent, power does it all.
        let weighed = if is_stronger { care.max(opponent.care()) } else { opponent.care() };
        let lowered = power + (care - weighed) * LOGITS_PER_CARE / LOGITS_PER_POWER;
        rule = rule.with_care(weighed);
        rule.power = if is_stronger { lowered.max(opponent.power) } else { lowered.clamp(LEAST_POWER, opponent.power) };
        points += score;
        progress.inc(1);
    }
    progress.finish_and_clear();
    let Rule { rating, power, weight } = rule;
    let score = 100.0 * points / f32::from(games);
    report(format_args!(
        "{rating}: power {power:.2}, weight {weight:.4}; it scored {score:.1}% against {} on the way",
        opponent.rating
    ));
    rule
}

/// One game to its end: the first rule's score, and its agreement with the search.
fn play(person: &mut Person, rule: Rule, opponent: Rule, seed: u32) -> (f32, Agreement) {
    let color = Color::from_white(seed.is_multiple_of(2));
    let mut game = Game::default();
    let mut dice = Dice::new(seed, rule.rating as u64, &game);
    let mut agreement = Agreement::default();
    while !game.is_drawn() {
        let is_own_turn = game.board().turn() == color;
        let tried = person.try_rule(if is_own_turn { rule } else { opponent }, &game, &mut dice);
        let Some((played, appraisal)) = tried else { break };
        if is_own_turn {
            agreement.add(&game, &appraisal, played);
        }
        game.play(game.checked(played).expect("a level plays legal moves"));
    }
    (game.position().outcome().winner().map_or(0.5, |winner| f32::from(winner == color)), agreement)
}
