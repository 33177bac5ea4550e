//! What the coach says of one move: as the page is told it, and as the library keeps it for Retry.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position};

use super::notation::{MovesFrom, Step, legal_move, steps, uci};
use crate::board::Game;
use crate::coach::{Judgement, Moves, Verdict};
use crate::language::Language;
use crate::review::words::Words;

/// The plies before a mistake that are kept, so that another move there is judged as it would be in the game: a
/// recapture is then no win of material.
const CONTEXT_PLIES: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Verdict"))]
pub struct VerdictView {
    judgement: Option<Mark>,
    #[serde(flatten)]
    pub telling: Telling,
    better: Vec<Step>,
    punishment: Vec<Step>,
    /// The sentence on how many people find a good move here.
    pub odds: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Judgement"))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

fn mark(verdict: &Verdict) -> Option<Mark> {
    verdict.judgement.map(|judgement| match judgement {
        Judgement::Inaccuracy => Mark::Inaccuracy,
        Judgement::Mistake => Mark::Mistake,
        Judgement::Blunder => Mark::Blunder,
    })
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Telling {
    pub reason: String,
    /// The part of the reason that does not give the better move away.
    harm: String,
    /// What the better move achieves.
    merit: Option<String>,
}

impl Telling {
    /// Where the coach can point at nothing, what the move cost is the reason.
    fn new(verdict: &Verdict, language: Language) -> Self {
        let or_cost = |told: Option<String>| told.or_else(|| Words(language).cost(verdict, "")).unwrap_or_default();
        Self {
            reason: or_cost(verdict.reason(&language)),
            harm: or_cost(verdict.harm(&language)),
            merit: verdict.merit(&language),
        }
    }
}

impl VerdictView {
    pub fn new(verdict: &Verdict, language: Language) -> Self {
        Self {
            judgement: mark(verdict),
            telling: Telling::new(verdict, language),
            better: steps(&verdict.position, &verdict.better, language),
            punishment: steps(&verdict.position_after(), &verdict.punishment, language),
            odds: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Explanation {
    /// The moves that led to the position.
    pub context: MovesFrom,
    judgement: Option<Mark>,
    english: Telling,
    russian: Telling,
    better: Vec<String>,
    /// The mistake, and then the line that punishes it.
    punishment: Vec<String>,
}

impl Explanation {
    pub fn new(verdict: &Verdict, moves: &Moves) -> Self {
        let first = verdict.ply.saturating_sub(CONTEXT_PLIES);
        Self {
            context: MovesFrom::new(moves.before(first).position(), &moves.played[first..verdict.ply]),
            judgement: mark(verdict),
            english: Telling::new(verdict, Language::English),
            russian: Telling::new(verdict, Language::Russian),
            better: verdict.better.iter().copied().map(uci).collect(),
            punishment: [verdict.played].iter().chain(&verdict.punishment).copied().map(uci).collect(),
        }
    }

    /// `game` must be the game that `self.context` gives.
    pub fn view(&self, game: &Game, language: Language) -> Result<VerdictView> {
        let line = |moves: &[String]| {
            let mut position = game.position().clone();
            let play = |text: &String| legal_move(&position, text).inspect(|&legal| position.play_unchecked(legal));
            let moves: Vec<Move> = moves.iter().map(play).collect::<Result<_>>()?;
            anyhow::Ok(steps(game.position(), &moves, language))
        };
        Ok(VerdictView {
            judgement: self.judgement,
            telling: language.pick(&self.english, &self.russian).clone(),
            better: line(&self.better)?,
            punishment: line(&self.punishment)?.into_iter().skip(1).collect(),
            odds: None,
        })
    }
}
