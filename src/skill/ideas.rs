//! The order in which moves occur to a level.

use shakmaty::{Position, Role};

use super::features::bucket;
use super::model::{Model, softmax};
use super::profile::Profile;
use super::worth::worth;
use super::{Appraisal, Dice, Rating};
use crate::board::{Game, Move};

/// Losses of worth that part good moves from loose ones, mistakes, blunders and worse.
const QUALITY_EDGES: [i32; 4] = [900, 2000, 3800, 8000];
/// Openings are drawn exactly in people's proportions up to this move, and typicality is whole two moves later.
const LAST_FREE_MOVE: u32 = 4;

/// The moves that are still to be drawn, by their places in the appraisal.
pub struct Ideas {
    chances: Vec<f32>,
    typical_odds: Vec<f32>,
    qualities: Vec<usize>,
}

impl Ideas {
    pub fn new(appraisal: &Appraisal, game: &Game, rating: Rating, profile: &Profile) -> Self {
        let losses = losses(appraisal);
        let mut chances = appraisal.logits(Model::embedded(), rating);
        for (index, logit) in chances.iter_mut().enumerate() {
            *logit -= (profile.care * losses[index].min(QUALITY_EDGES[3])) as f32 / 100_000.0;
            if is_needless_underpromotion(appraisal, index) {
                *logit = f32::MIN;
            }
        }
        let ramp = game.position().fullmoves().get().saturating_sub(LAST_FREE_MOVE).min(2) as i32;
        let power = 1.0 + ((profile.typicality - 100) * ramp) as f32 / 200.0;
        softmax(&mut chances);
        Self {
            typical_odds: chances.iter().map(|&chance| libm::powf(chance, power)).collect(),
            chances,
            qualities: losses.iter().map(|&loss| bucket(loss, QUALITY_EDGES)).collect(),
        }
    }

    /// How good the move is comes up as often as it does with people; which move it is leans to the most usual of that
    /// quality. So a level errs at people's rate, with the errors that most of them would make.
    pub fn draw(&mut self, dice: &mut Dice) -> Option<usize> {
        let quality = self.qualities[dice.weighted(&self.chances)?];
        let peers =
            self.typical_odds.iter().zip(&self.qualities).map(|(&odds, &own)| if own == quality { odds } else { 0.0 });
        let drawn = dice.weighted(&peers.collect::<Vec<f32>>())?;
        (self.chances[drawn], self.typical_odds[drawn]) = (0.0, 0.0);
        Some(drawn)
    }

    /// The entropy of the chances, in nats: 0 for an obvious move.
    pub fn doubt(&self) -> f32 {
        self.chances.iter().filter(|&&chance| chance > 0.0).map(|&chance| -chance * libm::logf(chance)).sum()
    }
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

/// People take a lesser piece as a joke, which is no way to play a pupil.
fn is_needless_underpromotion(appraisal: &Appraisal, index: usize) -> bool {
    let line = &appraisal.findings[index].line;
    let queening = queening(line.moves[0]);
    let queen = appraisal.findings.iter().map(|finding| &finding.line).find(|other| Some(other.moves[0]) == queening);
    queen.is_some_and(|queen| !is_worth_underpromoting(line.score, queen.score))
}

/// For an under-promotion, the same move with a queen.
pub fn queening(played: Move) -> Option<Move> {
    let is_lesser = played.promotion().is_some_and(|role| role != Role::Queen);
    is_lesser.then(|| Move::promoting(played.origin(), played.target(), Role::Queen))
}

/// Only if the queen does not win anyway, or the lesser piece mates at once.
pub fn is_worth_underpromoting(lesser: i32, queen: i32) -> bool {
    const WON_ANYWAY: i32 = 600;
    let gain = worth(lesser) - worth(queen);
    gain > QUALITY_EDGES[0] && (queen < WON_ANYWAY || lesser == crate::search::score::mate_in(1))
}
