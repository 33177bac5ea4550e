//! How often people play each quiet move when they can. It makes a few random moves look like chess, at little cost.

use shakmaty::Chess;

use crate::board::{Board, Move, PieceCode};

/// More games would add time and little else.
const GAMES_COUNTED: usize = 30_000;
/// A move that was seldom possible is taken to be played about this often.
const USUAL_SHARE: f32 = 0.015;
const PRIOR_CHANCES: f32 = 30.0;
const ROUTES: usize = 64 * 64;
const MOST_PIECES_IN_ENDING: usize = 16;

pub struct Popularity(Vec<f32>);

impl Popularity {
    pub fn count(games: &[Box<[Move]>]) -> Self {
        let mut tallies = vec![(USUAL_SHARE * PRIOR_CHANCES, PRIOR_CHANCES); 2 * PieceCode::COUNT * ROUTES];
        for game in games.iter().step_by(games.len().div_ceil(GAMES_COUNTED).max(1)) {
            let mut board = Board::from(&Chess::default());
            for &played in game {
                if !board.in_check() && !board.is_noisy(played) {
                    tallies[index(&board, played)].0 += 1.0;
                    let quiets = board.legal_moves().into_iter().filter(|&legal| !board.is_noisy(legal));
                    quiets.for_each(|quiet| tallies[index(&board, quiet)].1 += 1.0);
                }
                board.play(played);
            }
        }
        Self(tallies.into_iter().map(|(played, possible)| played / possible).collect())
    }

    #[inline(always)]
    pub fn of(&self, board: &Board, quiet: Move) -> f32 {
        self.0[index(board, quiet)]
    }
}

#[inline(always)]
fn index(board: &Board, quiet: Move) -> usize {
    let is_ending = board.occupied().count() <= MOST_PIECES_IN_ENDING;
    (usize::from(is_ending) * PieceCode::COUNT + board.piece_on(quiet.origin()).index()) * ROUTES + quiet.route()
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;

    #[test]
    fn a_move_is_as_popular_as_its_share_of_the_times_that_it_was_possible() {
        let [e4, d4, h4] = [(Square::E2, Square::E4), (Square::D2, Square::D4), (Square::H2, Square::H4)]
            .map(|(from, to)| Move::normal(from, to));
        let games: Vec<Box<[Move]>> = [e4, e4, e4, d4].repeat(1000).into_iter().map(|first| [first].into()).collect();
        let popularity = Popularity::count(&games);
        let start = Board::from(&Chess::default());
        assert_eq!([e4, d4, h4].map(|first| (10.0 * popularity.of(&start, first)) as u8), [7, 2, 0]);
    }
}
