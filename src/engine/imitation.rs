//! One player as Ladya imitates them: their rating, and their moves by colour and position.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use shakmaty::Color;

use super::GameResult;
use crate::board::{Board, Game, Move};
use crate::skill::{Habit, Rating};

pub struct Imitation {
    pub name: String,
    pub rating: Rating,
    /// Whether `rating` comes from the games' rating tags. If not, it was estimated from the moves.
    pub is_rating_tagged: bool,
    pub games: Vec<OpeningPlayed>,
    /// By the player's colour and the position's key.
    tree: HashMap<(Color, u64), Vec<Branch>>,
}

/// How one of the player's games began, from the usual start, and how it ended for them.
pub struct OpeningPlayed {
    pub color: Color,
    pub result: GameResult,
    pub moves: Vec<shakmaty::Move>,
}

/// A move in a position, with the player's results in the games that had it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Branch {
    pub played: Move,
    pub games: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Imitation {
    pub fn new(name: String, rating: Rating, is_rating_tagged: bool, games: Vec<OpeningPlayed>) -> Self {
        let mut tree: HashMap<_, Vec<Branch>> = HashMap::new();
        let start = Game::default();
        for &OpeningPlayed { color, result, ref moves } in &games {
            let mut board = start.board().clone();
            let mut seen = HashSet::new();
            for played in moves.iter().map(|&legal| Move::from(legal)) {
                if seen.insert(board.key()) {
                    count(tree.entry((color, board.key())).or_default(), played, result);
                }
                board.play(played);
            }
        }
        tree.values_mut().for_each(|branches| branches.sort_by_key(|branch| Reverse(branch.games)));
        Self { name, rating, is_rating_tagged, games, tree }
    }

    /// The moves of whoever is to move, in the games where the player had `color`. The commonest comes first.
    pub fn branches(&self, color: Color, board: &Board) -> Vec<Branch> {
        self.tree.get(&(color, board.key())).cloned().unwrap_or_default()
    }

    /// The player's own moves.
    pub fn habits(&self, board: &Board) -> Vec<Habit> {
        self.branches(board.turn(), board).iter().map(|branch| (branch.played, branch.games)).collect()
    }
}

fn count(branches: &mut Vec<Branch>, played: Move, result: GameResult) {
    let index = branches.iter().position(|branch| branch.played == played).unwrap_or_else(|| {
        branches.push(Branch { played, ..Branch::default() });
        branches.len() - 1
    });
    let branch = &mut branches[index];
    branch.games += 1;
    branch.won += u32::from(result == GameResult::Won);
    branch.drawn += u32::from(result == GameResult::Drawn);
    branch.lost += u32::from(result == GameResult::Lost);
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::board::tests::game_from;
    use crate::engine::Roster;

    #[test]
    fn only_the_players_own_moves_are_habits_by_any_order_of_moves() {
        let games = "[White \"B\"] [Black \"A\"] [BlackElo \"1500\"] 1. d4 e6 2. e4 d5 0-1\n\n\
            [White \"C\"] [Black \"A\"] 1. e4 e6 2. d4 d5 1/2-1/2\n\n[White \"A\"] [Black \"D\"] 1. e4 c5 0-1";
        let imitation = Roster::read(games.as_bytes(), &mut drop).unwrap().imitation("").unwrap();
        let after = |moves| game_from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", moves).board().clone();
        assert_eq!(imitation.habits(&after("e2e4")), [(Move::normal(Square::E7, Square::E6), 1)]);
        let french = Branch { played: Move::normal(Square::D7, Square::D5), games: 2, won: 1, drawn: 1, lost: 0 };
        assert_eq!(imitation.branches(Color::Black, &after("e2e4 e7e6 d2d4")), [french]);
        assert_eq!(imitation.branches(Color::White, &after("e2e4"))[0].lost, 1);
    }
}
