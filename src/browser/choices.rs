//! What people of a rating play in a position, and what the engine plays.

use anyhow::Result;
use serde::Serialize;
use shakmaty::Position;

use super::notation::{Step, score_text, steps};
use super::refusal::Refusal;
use crate::board::Game;
use crate::coach::Score;
use crate::engine::{Settings, Thinker};
use crate::language::Language;
use crate::search::{Limits, Signals};
use crate::skill::{Person, Rating};

const MOVES_SHOWN: usize = 4;
const PLIES_SHOWN: usize = 8;
const NODES: u64 = 200_000;
const TABLE_MEGABYTES: usize = 4;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    people: Vec<PeoplesChoice>,
    engine: Vec<EngineChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PeoplesChoice {
    step: Step,
    share: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineChoice {
    steps: Vec<Step>,
    score: String,
}

pub fn choices(game: &Game, rating: Rating, signals: &Signals, language: Language) -> Result<Choices> {
    let position = game.position();
    if position.legal_moves().is_empty() {
        return Ok(Choices::default());
    }
    let chances = Person::new().ok_or(Refusal::SearchFailed)?.appraise(game).chances(rating);
    let people = chances.into_iter().take(MOVES_SHOWN).filter_map(|(choice, share)| {
        Some(PeoplesChoice { step: Step::new(position, game.checked(choice)?, language), share })
    });

    let settings = Settings { lines: MOVES_SHOWN, ..Settings::default() };
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    let mut thinker = Thinker::new(TABLE_MEGABYTES).ok_or(Refusal::SearchFailed)?;
    let engine = thinker.think(&settings, game, &limits, signals, &mut |_| {}).lines.into_iter().map(|line| {
        let mut ahead = game.clone();
        let moves = line.moves.iter().map_while(|&next| ahead.checked(next).inspect(|&legal| ahead.play(legal)));
        let score = score_text(Score(line.score).for_white(position.turn()));
        EngineChoice { steps: steps(position, &Vec::from_iter(moves.take(PLIES_SHOWN)), language), score }
    });
    Ok(Choices { people: people.collect(), engine: engine.collect() })
}
