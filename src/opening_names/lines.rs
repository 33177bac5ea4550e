//! The moves of the named openings. scripts/theory.py writes theory.txt, from the list and from people's games.

use std::sync::LazyLock;

use shakmaty::san::San;
use shakmaty::{Chess, Move, Position};

use super::{Opening, to_esca};
use crate::board::Game;

/// A move on the way to a named position.
pub struct TheoryMove {
    pub before: Chess,
    pub played: Move,
    /// In how many games people chose it there.
    pub games: u32,
    ply: usize,
    /// If this move ends the usual line to a named position: how many games got there, by any order of moves.
    games_of_name: Option<u32>,
}

/// A named position, with the order of moves in which people most often reach it.
pub struct NamedLine {
    pub opening: Opening,
    pub moves: Vec<Move>,
    pub games: u32,
}

impl NamedLine {
    pub fn game(&self) -> Game {
        let mut game = Game::default();
        self.moves.iter().for_each(|&played| game.play(played));
        game
    }
}

/// A move comes once for each order of moves that leads to it, and before the moves that follow it.
pub fn theory_moves() -> impl Iterator<Item = TheoryMove> {
    let mut path = vec![Chess::default()];
    include_str!("theory.txt").lines().map(move |row| read_row(row, &mut path).expect("theory.txt is well formed"))
}

/// `path` has the positions up to the one after the last row's move.
fn read_row(row: &str, path: &mut Vec<Chess>) -> Option<TheoryMove> {
    let mut words = row.split(' ');
    let ply = words.next()?.parse().ok()?;
    path.truncate(ply);
    let before = path.last()?.clone();
    let played = words.next()?.parse::<San>().ok()?.to_move(&before).ok()?;
    path.push(before.clone().play(played).ok()?);
    let games = words.next()?.parse().ok()?;
    Some(TheoryMove { before, played, games, ply, games_of_name: words.next().and_then(|games| games.parse().ok()) })
}

/// One line for each name.
pub fn named_lines() -> &'static [NamedLine] {
    static LINES: LazyLock<Vec<NamedLine>> = LazyLock::new(|| {
        let mut moves = Vec::new();
        let named = |known: TheoryMove| {
            moves.truncate(known.ply - 1);
            moves.push(known.played);
            let games = known.games_of_name?;
            let opening = Opening::look_up(&to_esca(&known.before.play(known.played).ok()?)?)?;
            Some(NamedLine { opening, moves: moves.clone(), games })
        };
        theory_moves().filter_map(named).collect()
    });
    &LINES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Fails when an update of esca changes the list of openings; theory.txt must then be regenerated.
    #[test]
    fn the_moves_reach_every_named_position_and_each_name_has_one_line() {
        let positions = theory_moves().filter_map(|known| to_esca(&known.before.play(known.played).unwrap()));
        let named = Vec::from_iter(positions.filter_map(|end| Some((end.polyglot_key(), Opening::look_up(&end)?))));
        assert_eq!(named.iter().map(|(key, _)| key).collect::<HashSet<_>>().len(), esca::openings::count());
        assert_eq!(named.iter().map(|(_, opening)| opening.english).collect::<HashSet<_>>().len(), named_lines().len());
    }
}
