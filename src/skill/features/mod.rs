//! What the model of human choice sees of a position and of each move in it. The trainer uses the same code.

pub mod attacks;
mod moves;
pub mod names;
mod position;

use std::ops::Range;

use super::glance::{Glance, Glancer};
use crate::board::{Game, Move};
use crate::eval::cpu::{Cpu, on_cpu};
use position::Scene;
pub use position::{loss, phase};

/// A position and its moves, as rows of the model's tables.
pub struct Choice {
    pub position_rows: Vec<u16>,
    pub prospects: Vec<Prospect>,
    move_rows: Vec<u16>,
}

/// One of the moves to choose among.
pub struct Prospect {
    pub played: Move,
    pub glance: Glance,
    pub plan_rows: [u16; 2],
    rows: Range<usize>,
}

impl Choice {
    /// `moves` must be legal.
    pub fn new(game: &Game, moves: &[Move]) -> Self {
        on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || Self::describe(cpu, game, moves)
        ))
    }

    pub fn rows_of(&self, prospect: &Prospect) -> &[u16] {
        &self.move_rows[prospect.rows.clone()]
    }

    #[inline(always)]
    fn describe(cpu: impl Cpu, game: &Game, moves: &[Move]) -> Self {
        let mut glancer = Glancer::new(cpu, game.board());
        let glances: Vec<Glance> = moves.iter().map(|&legal| glancer.glance(game.board(), legal)).collect();
        let scene = Scene::new(game, &glances);
        let mut prospects = Vec::with_capacity(moves.len());
        let mut move_rows = Vec::with_capacity(48 * moves.len());
        for (&played, glance) in moves.iter().zip(glances) {
            let first = move_rows.len();
            let plan_rows = moves::describe(&scene, played, &glance, &mut move_rows);
            prospects.push(Prospect { played, glance, plan_rows, rows: first..move_rows.len() });
        }
        Self { position_rows: scene.rows(), prospects, move_rows }
    }
}

/// How many of the `edges` the value has reached.
#[inline(always)]
pub fn bucket<const N: usize>(value: i32, edges: [i32; N]) -> usize {
    edges.iter().map(|&edge| usize::from(value >= edge)).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::tests::{game_from, random_game, seeded};

    fn has(fen: &str, uci: &str, row: u16) -> bool {
        let game = game_from(fen, "");
        let choice = Choice::new(&game, &[game_from(fen, uci).moves()[0].into()]);
        choice.rows_of(&choice.prospects[0]).contains(&row)
    }

    #[test]
    fn a_move_that_allows_threatens_or_stops_a_mate_in_one_is_marked() {
        let back_rank = "3r2k1/5ppp/8/8/8/8/5PPP/1R4K1 w";
        assert!(has(back_rank, "b1b7", names::MATE_THREATS.row([0, 1, 0, 1])));
        assert!(has(back_rank, "h2h3", names::MATE_THREATS.row([0, 0, 0, 1])));
        assert!(has("6k1/5ppp/8/8/8/8/B4PPP/B5K1 b", "g8h8", names::MATE_THREATS.row([0, 0, 0, 1])));
        assert!(has("6k1/5ppp/8/8/8/8/1B3PPP/3Q2K1 w", "d1g4", names::MATE_THREATS.row([0, 0, 1, 1])));
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn every_row_is_inside_the_model_and_none_is_a_players(seed: u64) {
            random_game(seed, 120, |game| {
                let choice = Choice::new(game, &game.board().legal_moves());
                let are_under = |rows: &[u16], end| rows.iter().all(|&row| (names::PLAYER_ROWS..end).contains(&row.into()));
                assert!(are_under(&choice.position_rows, names::POSITION_ROWS));
                assert!(are_under(&choice.move_rows, names::MOVE_ROWS));
            });
        }
    }
}
