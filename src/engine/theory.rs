//! Named theory, as opening books.

use std::sync::LazyLock;

use super::Book;
use crate::board::Game;
use crate::opening_names::{NamedLine, theory_moves};

/// A theory move weighs 1, plus this for each game that played it, so a move that nobody played is still possible.
const WEIGHT_OF_A_GAME: u32 = 4;

impl Book {
    /// Every move that leads to a named opening, weighted by how often people play it.
    pub fn of_theory() -> &'static Self {
        static THEORY: LazyLock<Book> = LazyLock::new(|| {
            Book::of_moves(theory_moves().map(|known| (known.before, known.played, WEIGHT_OF_A_GAME * known.games + 1)))
        });
        &THEORY
    }

    /// The moves that lead to an opening.
    pub fn of_line(line: &NamedLine) -> Self {
        let mut game = Game::default();
        Self::of_moves(line.moves.iter().map(|&played| {
            let before = game.position().clone();
            game.play(played);
            (before, played, 1)
        }))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::CastlingMode;

    use super::*;
    use crate::opening_names::find;
    use crate::search::Limits;

    #[test]
    fn theory_is_drawn_as_people_play_it() {
        let game = find("Caro-Kann").unwrap().game();
        let drawn = |seed| Book::of_theory().choose(&game, &Limits::default(), seed).unwrap();
        let drawn = Vec::from_iter((1..=400).map(|seed| drawn(seed).to_uci(CastlingMode::Standard).to_string()));
        let times = |wanted: &str| drawn.iter().filter(|played| *played == wanted).count();
        assert!(times("d2d4") > 120 && times("g1f3") > 60 && times("d1h5") == 0);
    }
}
