//! Each player's totals over all the games, in bounded memory.

use std::cmp::Reverse;

use super::game::{Review, player};
use super::words::Words;
use crate::coach::{Evidence, Judgement, Phase};

/// Names that come after so many others are not followed.
const MOST_FOLLOWED: usize = 1000;
const MOST_SHOWN: usize = 10;
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub struct Tally {
    /// Those in which a move was reviewed.
    pub games: usize,
    players: Vec<Totals>,
}

#[derive(Default)]
pub struct Totals {
    pub name: String,
    lower_case_name: String,
    pub games: usize,
    accuracy: f64,
    pub judged: [usize; Judgement::ALL.len()],
    pub evidence: Evidence,
    /// Points of winning chances.
    losses: [f64; Phase::ALL.len()],
}

impl Tally {
    pub fn add(&mut self, review: &Review, words: Words) {
        let Some(analysis) = review.analysis.as_ref().filter(|_| !review.sides.is_empty()) else { return };
        self.games += 1;
        let phases = Phase::of_each(&analysis.moves);
        for side in &review.sides {
            let name = player(&review.record, side.color).unwrap_or(words.color(side.color));
            let Some(totals) = self.totals_of(name.chars().take(LONGEST_NAME).collect()) else { continue };
            totals.games += 1;
            totals.accuracy += f64::from(side.accuracy);
            totals.evidence += &side.evidence;
            for ply in analysis.moves.plies_of(side.color) {
                totals.losses[phases[ply] as usize] += f64::from(analysis.loss(ply));
                if let Some(judgement) = analysis.judgement(ply) {
                    totals.judged[judgement as usize] += 1;
                }
            }
        }
    }

    fn totals_of(&mut self, name: String) -> Option<&mut Totals> {
        let lower_case_name = name.to_lowercase();
        let known = self.players.iter().position(|totals| totals.lower_case_name == lower_case_name);
        let index = known.unwrap_or(self.players.len());
        if known.is_none() && index < MOST_FOLLOWED {
            self.players.push(Totals { name, lower_case_name, ..Totals::default() });
        }
        self.players.get_mut(index)
    }

    /// Those with over half as many games as any: in one person's games that is the person, not each opponent.
    pub fn regulars(&self) -> Vec<&Totals> {
        let most = self.players.iter().map(|totals| totals.games).max().unwrap_or(0);
        let mut regulars: Vec<_> = self.players.iter().filter(|totals| 2 * totals.games > most).collect();
        regulars.sort_by_key(|totals| Reverse(totals.games));
        regulars.truncate(MOST_SHOWN);
        regulars
    }

    pub fn leaves_players_out(&self) -> bool {
        self.regulars().len() < self.players.len()
    }
}

impl Totals {
    pub fn accuracy(&self) -> f64 {
        self.accuracy / self.games as f64
    }

    pub fn loss_a_game(&self, phase: Phase) -> f64 {
        self.losses[phase as usize] / self.games as f64
    }

    /// `None` if next to nothing was lost in any.
    pub fn costliest_phase(&self) -> Option<Phase> {
        let phases = Phase::ALL.into_iter().filter(|&phase| self.loss_a_game(phase) >= 1.0);
        phases.max_by(|&one, &other| self.loss_a_game(one).total_cmp(&self.loss_a_game(other)))
    }
}
