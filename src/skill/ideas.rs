//! The order in which moves occur to a level.

use shakmaty::{Position, Role};

use super::calculation::LAST_BOOK_MOVE;
use super::features::bucket;
use super::model::{Model, softmax};
use super::profile::Profile;
use super::worth::worth;
use super::{Appraisal, Dice, Rating};
use crate::board::{Game, Move};
use crate::search::score;

/// Losses of worth that part sound moves from mistakes, blunders, and mates missed or allowed.
const QUALITY_EDGES: [i32; 3] = [1900, 3800, 9000];
/// Openings are drawn exactly in people's proportions up to this move, and the profile counts in full two moves later.
const LAST_FREE_MOVE: u32 = 4;
/// From this rating on, the odds of a textbook error halve with each so many points.
const LEARNING_STARTS: i32 = 1000;
const POINTS_TO_HALVE: f32 = 420.0;
/// A lead that wins without a mate or a better promotion.
const WON_ANYWAY: i32 = 600;
/// A lead of about a queen.
const ROUT: i32 = 1400;

/// Moves that would crowd out the rest, as the most usual of their quality, if they were not drawn apart.
#[derive(Clone, Copy, PartialEq)]
enum Routine {
    Castling,
    Recapture,
}

impl Routine {
    fn of(game: &Game, played: Move) -> Option<Self> {
        let retakes = game.moves().last().is_some_and(|last| last.is_capture() && last.to() == played.target());
        played.is_castling().then_some(Self::Castling).or(retakes.then_some(Self::Recapture))
    }
}

/// The moves that are still to be drawn, by their places in the appraisal.
pub struct Ideas {
    chances: Vec<f32>,
    typical_odds: Vec<f32>,
    /// Each move's quality and routine.
    classes: Vec<(usize, Option<Routine>)>,
    /// The entropy of people's chances, in nats: 0 for an obvious move.
    pub doubt: f32,
}

impl Ideas {
    pub fn new(appraisal: &Appraisal, game: &Game, rating: Rating, profile: &Profile) -> Self {
        let (losses, chances) = (losses(appraisal), peoples_chances(appraisal, rating));
        let doubt = chances.iter().map(|&chance| -chance * libm::logf(chance)).sum();
        let routines = appraisal.choice.prospects.iter().map(|prospect| Routine::of(game, prospect.played));
        let classes = losses.iter().map(|&loss| bucket(loss, QUALITY_EDGES)).zip(routines).collect();
        let mut ideas = Self { typical_odds: chances.clone(), chances, classes, doubt };
        ideas.follow_profile(profile, game, &losses);

        let unlearnt = libm::exp2f((LEARNING_STARTS - rating.number()).min(0) as f32 / POINTS_TO_HALVE);
        for index in (0..losses.len()).filter(|&index| is_textbook_error(appraisal, game, index, losses[index])) {
            ideas.chances[index] *= unlearnt;
            ideas.typical_odds[index] *= unlearnt;
        }
        ideas
    }

    fn follow_profile(&mut self, profile: &Profile, game: &Game, losses: &[i32]) {
        let ramp = game.position().fullmoves().get().saturating_sub(LAST_FREE_MOVE).min(2) as f32 / 2.0;
        let ramped = |percent: i32| 1.0 + (percent - 100) as f32 / 100.0 * ramp;
        let qualities: Vec<usize> = self.classes.iter().map(|&(quality, _)| quality).collect();
        let scales = [100, profile.mistakes, profile.blunders].map(ramped);
        let factors = quality_factors(&self.chances, &qualities, ramped(profile.contrast), scales);
        for (index, (&loss, &quality)) in losses.iter().zip(&qualities).enumerate() {
            let forfeit = if quality == 0 { ramp * (profile.care * loss) as f32 / 100_000.0 } else { 0.0 };
            self.typical_odds[index] =
                libm::powf(self.chances[index], ramped(profile.typicality)) * libm::expf(-forfeit);
            self.chances[index] *= factors.get(quality).unwrap_or(&1.0);
        }
    }

    /// A class of move comes up about as often as it does with people; within it, the draw leans to the most usual move.
    /// So a level errs at people's rate, with the errors that most of them would make.
    pub fn draw(&mut self, dice: &mut Dice) -> Option<usize> {
        let first = dice.weighted(&self.chances)?;
        let class = self.classes[first];
        let peers =
            self.typical_odds.iter().zip(&self.classes).map(|(&odds, &own)| if own == class { odds } else { 0.0 });
        // The odds of very rare moves may round to nothing.
        let drawn = dice.weighted(&peers.collect::<Vec<f32>>()).unwrap_or(first);
        (self.chances[drawn], self.typical_odds[drawn]) = (0.0, 0.0);
        Some(drawn)
    }
}

/// The model's chances, without the under-promotions that gain nothing.
fn peoples_chances(appraisal: &Appraisal, rating: Rating) -> Vec<f32> {
    let mut chances = appraisal.logits(Model::embedded(), rating);
    for index in (0..chances.len()).filter(|&index| is_needless_underpromotion(appraisal, index)) {
        chances[index] = f32::MIN;
    }
    softmax(&mut chances);
    chances
}

/// What multiplies the chance of a sound move, a mistake and a blunder. Their sum stays, so that mates are missed and
/// allowed at people's rate.
fn quality_factors(chances: &[f32], qualities: &[usize], contrast: f32, scales: [f32; 3]) -> [f32; 3] {
    const LEAST_TOTAL: f32 = 1e-9;
    let total = |own| chances.iter().zip(qualities).filter(|&(_, &other)| other == own).map(|(chance, _)| chance).sum();
    let totals = [0, 1, 2].map(|quality| LEAST_TOTAL.max(total(quality)));
    let odds = [0, 1, 2].map(|quality| libm::powf(totals[quality], contrast) * scales[quality]);
    let norm = totals.iter().sum::<f32>() / odds.iter().sum::<f32>();
    [0, 1, 2].map(|quality| norm * odds[quality] / totals[quality])
}

/// A glance is measured against the other glances, as a search may see the whole position differently.
fn losses(appraisal: &Appraisal) -> Vec<i32> {
    let is_searched =
        |index: usize| appraisal.findings[index].line.depth > 0 || appraisal.choice.prospects[index].glance.ends_game;
    let searched = |index: usize| worth(appraisal.findings[index].line.score);
    let glanced = |index: usize| worth(appraisal.choice.prospects[index].glance.settled);
    let all = 0..appraisal.findings.len();
    let best = all.clone().filter(|&index| is_searched(index)).map(searched).max().unwrap_or(0);
    let best_glanced = all.clone().map(glanced).max().unwrap_or(0);
    all.map(|index| if is_searched(index) { best - searched(index) } else { best_glanced - glanced(index) }).collect()
}

/// An opening trap, a stalemate, letting a rout be drawn, or passing over the one mate that wins. Each is too rare in
/// games for the model to learn that better players have been taught it.
fn is_textbook_error(appraisal: &Appraisal, game: &Game, index: usize, loss: i32) -> bool {
    let misses_only_win = || {
        appraisal.lines().any(|line| line.mates_within(1))
            && appraisal.lines().all(|line| line.mates_within(1) || line.score < WON_ANYWAY)
    };
    let is_stalemate = appraisal.choice.prospects[index].glance.ends_game;
    let draws_a_rout =
        || appraisal.findings[index].line.score == score::DRAW && appraisal.lines().any(|line| line.score >= ROUT);
    loss >= QUALITY_EDGES[1]
        && (game.position().fullmoves().get() <= LAST_BOOK_MOVE || is_stalemate || draws_a_rout() || misses_only_win())
}

/// People take a lesser piece as a joke, which is no way to play a pupil.
fn is_needless_underpromotion(appraisal: &Appraisal, index: usize) -> bool {
    let line = &appraisal.findings[index].line;
    let queening = queening(line.moves[0]);
    let queen = appraisal.lines().find(|other| Some(other.moves[0]) == queening);
    queen.is_some_and(|queen| !is_worth_underpromoting(line.score, queen.score))
}

/// For an under-promotion, the same move with a queen.
pub fn queening(played: Move) -> Option<Move> {
    let is_lesser = played.promotion().is_some_and(|role| role != Role::Queen);
    is_lesser.then(|| Move::promoting(played.origin(), played.target(), Role::Queen))
}

/// Only if the queen does not win anyway, or the lesser piece mates at once.
pub fn is_worth_underpromoting(lesser: i32, queen: i32) -> bool {
    const LEAST_GAIN: i32 = 900;
    let gain = worth(lesser) - worth(queen);
    gain > LEAST_GAIN && (queen < WON_ANYWAY || lesser == score::mate_in(1))
}
