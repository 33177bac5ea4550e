//! One thread's share of making data: it plays out games and searches from them, has some of the positions labelled, and
//! goes back to those that the embedded network misjudges.

use std::ops::RangeInclusive;

use anyhow::Result;
use bulletformat::ChessBoard;
use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use shakmaty::Color;

use super::dataset::with_result;
use super::fortress;
use super::gradient::winning_chances;
use super::playout::{MOST_PLIES, Ply, play_out};
use super::popularity::Popularity;
use super::search_sampler::SearchSampler;
use super::starts::starting_point;
use super::teacher::Teacher;
use crate::board::{Board, Move};
use crate::eval::cpu::{Cpu, on_cpu};
use crate::eval::from_centipawns;
use crate::skill::glance::Glancer;

/// Neighbours share most of their error, so labels are this many plies apart.
const PLIES_APART: RangeInclusive<usize> = 2..=3;
const USUAL_PLIES: RangeInclusive<usize> = 12..=MOST_PLIES;
/// The evaluation matters least in the middle of an exchange.
const BEFORE_CAPTURE_CHANCE: f64 = 0.4;
/// The chance of an aside: labelling the position after a random move instead, such as a search tries and refutes.
const ASIDE_CHANCE: f64 = 0.25;
/// The chance that a playout also gets a search, whose positions are labelled too. Those are much alike, so they are
/// kept to about a third of the data.
const SEARCH_CHANCE: f64 = 0.06;
const MOST_LEAD_AT_ROOT: i32 = 350;
const FORTRESS_CHANCE: f64 = 0.01;
/// A miss of this much in winning chances makes a position the start of a later playout. Strong engines' games keep to
/// such hard positions, where people's games and playouts soon leave them.
const MISJUDGED_BY: f32 = 0.085;
const RETURN_CHANCE: f64 = 0.7;
const PLIES_AFTER_RETURN: RangeInclusive<usize> = 5..=14;
const WINNING_SCORE: i32 = 400;

/// People's games, and what is learnt from them.
pub struct Sources {
    pub games: Vec<Box<[Move]>>,
    pub popularity: Popularity,
}

pub struct Prospector<'a> {
    teacher: Teacher<'a>,
    sampler: SearchSampler,
    /// Misjudged positions of the last job: one at most from each playout, so that no one kind can take over.
    misjudged: Vec<Board>,
}

/// The positions that await their labels.
#[derive(Default)]
struct Questions {
    positions: Vec<(Board, Move)>,
    /// The embedded network's score of each position; `None` for asides and for positions from a search.
    own_scores: Vec<Option<i32>>,
    /// For each playout or search, how many positions it gave, and who won it.
    playouts: Vec<(usize, Option<Color>)>,
}

impl<'a> Prospector<'a> {
    pub fn new(teacher: Teacher<'a>) -> Result<Self> {
        Ok(Self { teacher, sampler: SearchSampler::new()?, misjudged: Vec::new() })
    }

    pub fn make(&mut self, count: usize, sources: &Sources, mut rng: SmallRng) -> Result<Vec<ChessBoard>> {
        let mut records = Vec::with_capacity(count);
        while records.len() < count {
            let questions = on_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || self.wander(cpu, count, sources, &mut records, &mut rng)
            ))?;
            self.answer(&questions, &mut records, &mut rng)?;
        }
        records.truncate(count);
        Ok(records)
    }

    /// Plays until the questions would bring `records` up to `count`. A fortress walk adds to `records` directly.
    #[inline(always)]
    fn wander(
        &mut self,
        cpu: impl Cpu,
        count: usize,
        sources: &Sources,
        records: &mut Vec<ChessBoard>,
        rng: &mut SmallRng,
    ) -> Result<Questions> {
        let mut questions = Questions::default();
        let mut glancer = Glancer::new(cpu, &Board::from(&shakmaty::Chess::default()));
        let mut plies = Vec::with_capacity(MOST_PLIES);
        while records.len() + questions.positions.len() < count {
            let Some(start) = self.start(sources, records, rng)? else { continue };
            play_out(&mut glancer, start, &sources.popularity, &mut plies, rng);
            // An engine teacher needs no asides: `Teacher::label` gives it random moves.
            questions.add(&plies, self.teacher.is_network(), rng);
            if self.teacher.is_network()
                && rng.random_bool(SEARCH_CHANCE)
                && let Some(root) = plies.choose(rng).filter(|ply| ply.score.abs() < MOST_LEAD_AT_ROOT)
                && let Some((boards, score)) = self.sampler.sample(&root.board, rng)
            {
                questions.add_searched(boards, winner(&root.board, score));
            }
        }
        Ok(questions)
    }

    /// A position, and how many plies to play from it.
    fn start(
        &mut self,
        sources: &Sources,
        records: &mut Vec<ChessBoard>,
        rng: &mut SmallRng,
    ) -> Result<Option<(Board, usize)>> {
        if self.teacher.is_network() && rng.random_bool(FORTRESS_CHANCE) {
            let label = |board: &Board, rng: &mut SmallRng| {
                Ok(self.teacher.label(&[(board.clone(), Move::NONE)], rng)?[0].map(|(record, _)| record))
            };
            return Ok(fortress::seek(label, records, rng)?.zip(Some(rng.random_range(USUAL_PLIES))));
        }
        Ok(match self.misjudged.pop_if(|_| rng.random_bool(RETURN_CHANCE)) {
            Some(board) => Some((board, rng.random_range(PLIES_AFTER_RETURN))),
            None => starting_point(&sources.games, rng).zip(Some(rng.random_range(USUAL_PLIES))),
        })
    }

    fn answer(&mut self, questions: &Questions, records: &mut Vec<ChessBoard>, rng: &mut SmallRng) -> Result<()> {
        let labels = self.teacher.label(&questions.positions, rng)?;
        self.misjudged.clear();
        let mut first = 0;
        for &(length, winner) in &questions.playouts {
            let playout = first..first + length;
            first += length;
            records.extend(with_result(labels[playout.clone()].iter().copied(), winner));
            // An engine's label is of another position than the one asked about.
            let is_misjudged = |&index: &usize| {
                let scores = questions.own_scores[index].zip(labels[index]).filter(|_| self.teacher.is_network());
                scores.is_some_and(|(own, (record, _))| misses(own, &record))
            };
            let last = playout.rev().find(is_misjudged);
            self.misjudged.extend(last.map(|index| questions.positions[index].0.clone()));
        }
        Ok(())
    }
}

fn misses(own_score: i32, record: &ChessBoard) -> bool {
    (winning_chances(own_score) - winning_chances(from_centipawns(record.score.into()))).abs() >= MISJUDGED_BY
}

/// `score` is for the side to move.
fn winner(board: &Board, score: i32) -> Option<Color> {
    (score.abs() >= WINNING_SCORE).then(|| board.turn() ^ (score < 0))
}

impl Questions {
    /// Adds some of a playout's positions, but never the first, which may have had a label already.
    fn add(&mut self, plies: &[Ply], with_asides: bool, rng: &mut SmallRng) {
        let before = self.positions.len();
        let mut next = rng.random_range(PLIES_APART) - 1;
        while let Some(Ply { board, played, standing, .. }) = plies.get(next) {
            if board.in_check() || board.is_noisy(*played) && !rng.random_bool(BEFORE_CAPTURE_CHANCE) {
                next += 1;
                continue;
            }
            next += rng.random_range(PLIES_APART);
            let is_aside = with_asides && rng.random_bool(ASIDE_CHANCE);
            let aside = is_aside.then(|| board.legal_moves().choose(rng).copied()).flatten();
            self.positions
                .push(aside.map_or_else(|| (board.clone(), *played), |aside| (board.after(aside), Move::NONE)));
            self.own_scores.push(aside.is_none().then_some(*standing));
        }
        let winner = plies.last().and_then(|last| winner(&last.board, last.score));
        self.playouts.push((self.positions.len() - before, winner));
    }

    fn add_searched(&mut self, boards: Vec<Board>, winner: Option<Color>) {
        self.playouts.push((boards.len(), winner));
        self.positions.extend(boards.into_iter().map(|board| (board, Move::NONE)));
        self.own_scores.resize(self.positions.len(), None);
    }
}
