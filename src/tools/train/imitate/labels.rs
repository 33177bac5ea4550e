//! Positions from people's games and from Ladya's own play, each with the chances that intuition is to learn.
//!
//! Maia corrects the built-in intuition, and does not replace it. The correction is the ratio of Maia's chances to
//! intuition's at Maia's rating, and it is applied at the player's rating. So what a rating means still comes from
//! people's games alone, and the target is a geometric mean of two models that err in different places.

use std::path::Path;

use anyhow::{Context, Result};
use rand::distr::weighted::WeightedIndex;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::super::maia::{History, Input, Network};
use super::super::named;
use super::store::{Entry, StoredGame};
use crate::board::{Game, Move};
use crate::skill::Rating;
use crate::skill::features::Choice;
use crate::skill::intuition::Player;
use crate::skill::model::{Model, softmax};

/// The networks 1100, 1500 and 1900 are left to judge the result.
pub const TEACHER_RATINGS: [i32; 6] = [1200, 1300, 1400, 1600, 1700, 1800];
/// A visit to a game takes one ply in this many, so that a batch has many games.
pub const STRIDE: usize = 7;
/// From one point of each game that is visited, Ladya plays on for this many plies.
pub const OWN_PLIES: usize = 3;
/// Before this ply people's games are plenty, and Maia knows only the fashions of its years.
const FIRST_TAUGHT_PLY: usize = 8;
/// The teacher is the nearest to a rating within this distance of the player's, so that several teach each rating.
const TEACHER_SCATTER: i32 = 250;
/// Maia's share of the geometric mean, for a player of its own rating.
const TEACHER_WEIGHT: f32 = 0.7;
/// At this distance between the teacher's rating and the player's, that share is halved.
const HALVING_DISTANCE: f32 = 800.0;
/// Maia is not trusted on how far under the likeliest move's logit a very rare move's lies.
const DEEPEST_LOGIT: f32 = -12.0;
/// The share of the target that goes to the move which a person played.
const PLAYED_WEIGHT: f32 = 0.15;
const POSITIONS_PER_JOB: usize = 900;

/// In the order of [`TEACHER_RATINGS`].
pub struct Teachers(pub Vec<Network>);

pub struct Example {
    pub choice: Choice,
    pub player: Player,
    /// Each move's chance.
    pub target: Vec<f32>,
}

/// A game, the remainder that its plies must leave, and a seed for all that is drawn.
pub struct Visit {
    pub game: StoredGame,
    pub remainder: usize,
    pub seed: u64,
}

/// A position that is still to be labelled.
struct Question {
    choice: Choice,
    player: Player,
    rating: Rating,
    played: Option<Move>,
    /// The teacher's index, and what it is shown.
    teacher: Option<(usize, Input)>,
    teachers_logits: Vec<f32>,
}

impl Teachers {
    pub fn read(folder: &Path) -> Result<Self> {
        let read = |rating| {
            let path = folder.join(format!("maia-{rating}.pb.gz"));
            Network::read(&path).with_context(named(&path))
        };
        TEACHER_RATINGS.into_iter().map(read).collect::<Result<_>>().map(Self)
    }

    /// In stages, as the networks do not fit the cache together.
    pub fn label(&self, visits: &[Visit]) -> Vec<Example> {
        let mut questions: Vec<Question> = visits.par_iter().flat_map_iter(Visit::questions).collect();
        for (index, network) in self.0.iter().enumerate() {
            let mut own: Vec<(&Input, &mut Vec<f32>)> = Vec::new();
            for Question { teacher, teachers_logits, .. } in &mut questions {
                let asked = teacher.as_ref().filter(|(teacher, _)| *teacher == index);
                own.extend(asked.map(|(_, input)| (input, teachers_logits)));
            }
            own.par_chunks_mut(POSITIONS_PER_JOB).for_each(|job| {
                let inputs: Vec<&Input> = job.iter().map(|(input, _)| *input).collect();
                job.iter_mut().zip(network.logits(&inputs)).for_each(|((_, slot), logits)| **slot = logits);
            });
        }
        questions.into_par_iter().map(Question::answer).collect()
    }
}

impl Visit {
    fn questions(&self) -> Vec<Question> {
        let Entry { speed, in_other_pool, plies, .. } = self.game.entry;
        let mut rng = SmallRng::seed_from_u64(self.seed);
        let fork = STRIDE * rng.random_range(0..=usize::from(plies) / STRIDE) + self.remainder;
        let mut history = History::default();
        let mut questions = Vec::new();
        self.game.replay(|game, played, rating| {
            history.record(game);
            if game.moves().len() % STRIDE == self.remainder {
                let player = Player::new(rating, speed, in_other_pool);
                questions.extend(Question::new(game, &history, rating, player, Some(played), &mut rng));
            }
            if game.moves().len() == fork {
                play_on(game.clone(), history.clone(), &mut questions, &mut rng);
            }
        });
        questions
    }
}

/// Adds the positions that follow when intuition draws the moves, from the position of the last question on.
fn play_on(mut game: Game, mut history: History, questions: &mut Vec<Question>, rng: &mut SmallRng) -> Option<()> {
    for _ in 0..OWN_PLIES {
        let Question { choice, player, rating, .. } = questions.last()?;
        let mut chances = Model::embedded().intuition.logits(choice, player);
        softmax(&mut chances);
        let drawn = rng.sample(WeightedIndex::new(chances).ok()?);
        game.play(game.checked(choice.prospects[drawn].played)?);
        history.record(&game);
        questions.push(Question::new(&game, &history, *rating, Player::in_rapid_game(*rating), None, rng)?);
    }
    Some(())
}

impl Question {
    /// `None` if there is no legal move.
    fn new(
        game: &Game,
        history: &History,
        rating: Rating,
        player: Player,
        played: Option<Move>,
        rng: &mut SmallRng,
    ) -> Option<Self> {
        let moves = Some(game.board().legal_moves()).filter(|moves| !moves.is_empty())?;
        let [lowest, .., highest] = TEACHER_RATINGS;
        let near = rating.number().clamp(lowest, highest) + rng.random_range(-TEACHER_SCATTER..=TEACHER_SCATTER);
        let nearest = (0..TEACHER_RATINGS.len()).min_by_key(|&index| TEACHER_RATINGS[index].abs_diff(near))?;
        let is_taught = game.moves().len() >= FIRST_TAUGHT_PLY && moves.len() > 1;
        let teacher = is_taught.then(|| (nearest, history.input(game, &moves)));
        Some(Self { choice: Choice::new(game, &moves), player, rating, played, teacher, teachers_logits: Vec::new() })
    }

    fn answer(self) -> Example {
        let Self { choice, player, rating, played, teacher, teachers_logits } = self;
        let intuition = &Model::embedded().intuition;
        let mut target = intuition.logits(&choice, &player);
        if let Some((index, _)) = teacher {
            let teachers_rating = TEACHER_RATINGS[index];
            let own = intuition.logits(&choice, &Player::in_rapid_game(Rating::clamped(teachers_rating.into())));
            let distance = (rating.number() - teachers_rating) as f32 / HALVING_DISTANCE;
            let weight = TEACHER_WEIGHT / (1.0 + distance * distance);
            for ((logit, taught), own) in target.iter_mut().zip(bounded(&teachers_logits)).zip(bounded(&own)) {
                *logit += weight * (taught - own);
            }
        }
        softmax(&mut target);
        if let Some(played) = played {
            for (chance, prospect) in target.iter_mut().zip(&choice.prospects) {
                *chance += PLAYED_WEIGHT * (f32::from(prospect.played == played) - *chance);
            }
        }
        Example { choice, player, target }
    }
}

/// The logits less the largest, and no lower than [`DEEPEST_LOGIT`].
fn bounded(logits: &[f32]) -> impl Iterator<Item = f32> {
    let largest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter().map(move |logit| (logit - largest).max(DEEPEST_LOGIT))
}

#[cfg(test)]
mod tests {
    use super::super::super::maia::tests::network_that_likes;
    use super::super::distillation;
    use super::super::store::Store;
    use super::*;

    const GAME: &str = "[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n[TimeControl \"600+0\"]\n\n\
        1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *\n";

    #[test]
    fn intuition_learns_what_its_teachers_like_and_a_finished_run_is_resumed() {
        let folder = tempfile::tempdir().unwrap();
        let [games, scratch, checkpoint] = ["games.pgn", "scratch", "checkpoint"].map(|name| folder.path().join(name));
        std::fs::write(&games, GAME).unwrap();
        let store = Store::pack(scratch, [(&games, false)]).unwrap();
        // Plane 1 is two squares straight ahead.
        let teachers = Teachers(TEACHER_RATINGS.map(|_| network_that_likes(1)).into());
        let train = || distillation::train(&store, store.games(), &[], &teachers, 100, &checkpoint).unwrap();
        let two_ahead = |model: &Model| {
            let mut share = 0.0;
            store.read(store.games()[0]).unwrap().replay(|game, _, rating| {
                let moves = game.board().legal_moves();
                let mut chances = model.intuition.logits(&Choice::new(game, &moves), &Player::in_rapid_game(rating));
                softmax(&mut chances);
                let is_liked = |legal: Move| (legal.origin() - legal.target()).abs() == 16;
                share = moves.iter().zip(chances).filter(|&(&legal, _)| is_liked(legal)).map(|pair| pair.1).sum();
            });
            share
        };
        let taught = two_ahead(&train());
        assert!(taught > 2.0 * two_ahead(Model::embedded()), "{taught}");
        assert_eq!(two_ahead(&train()), taught);
    }
}
