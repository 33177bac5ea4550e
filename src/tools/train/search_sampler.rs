//! Positions that a short search evaluates. They are sharper than a playout's, since a search follows the forcing lines
//! whose outcome is in doubt.

use std::cell::RefCell;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::rngs::SmallRng;

use crate::board::{Board, Game};
use crate::search::{Limits, Request, Searcher, Signals};

const TABLE_KILOBYTES: usize = 128;
const NODES: u64 = 2500;
/// Positions nearer to the root are too much like it, and like each other.
const FEWEST_PLIES: usize = 4;
const KEPT_SHARE: f64 = 0.08;
/// Past this score the evaluation hardly matters.
const DECIDED_SCORE: i32 = 700;
const KEPT_SHARE_OF_DECIDED: f64 = 0.016;

pub struct SearchSampler(Searcher);

impl SearchSampler {
    pub fn new() -> Result<Self> {
        Searcher::new(TABLE_KILOBYTES).map(Self).context("there is no memory for a search")
    }

    /// Some of the positions of a search from `root`, and its score for the side to move.
    pub fn sample(&mut self, root: &Board, rng: &mut SmallRng) -> Option<(Vec<Board>, i32)> {
        let game = Game::new(root.to_chess()?);
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        let signals = Signals::starting_now();
        let kept = RefCell::new(Vec::new());
        let rng = RefCell::new(rng);
        let watcher = |board: &Board, ply, score: i32| {
            let share = if score.abs() < DECIDED_SCORE { KEPT_SHARE } else { KEPT_SHARE_OF_DECIDED };
            if ply >= FEWEST_PLIES && rng.borrow_mut().random_bool(share) {
                kept.borrow_mut().push(board.clone());
            }
        };
        let request = Request { watcher: Some(&watcher), ..Request::plain(&game, &limits, &signals) };
        let score = self.0.search(&request, &mut |_| {}).lines.first()?.score;
        Some((kept.into_inner(), score))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;
    use crate::board::tests::game_from;

    fn sample(fen: &str) -> (Vec<Board>, i32) {
        SearchSampler::new().unwrap().sample(game_from(fen, "").board(), &mut SmallRng::seed_from_u64(1)).unwrap()
    }

    #[test]
    fn a_search_gives_dozens_of_different_positions_and_none_in_check() {
        let (boards, _) = sample("r4r2/pp3pk1/2n3p1/3q4/3P4/2Q2N2/PP3PPP/1KR4R w");
        let different: HashSet<u64> = boards.iter().map(Board::key).collect();
        assert!((10..200).contains(&different.len()), "{}", different.len());
        assert!(!boards.iter().any(Board::in_check));
    }

    #[test]
    fn a_finished_game_gives_no_positions() {
        assert!(sample("7k/5Q2/6K1/8/8/8/8/8 b").0.is_empty());
    }
}
