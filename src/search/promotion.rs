//! Prefers the queen among promotions that come to the same thing.
//!
//! Where the new piece is taken at once, every promotion leads to one position, and which the search prefers is noise.

use shakmaty::Role;

use super::{Limits, Line, score};
use crate::board::{Board, Move};

/// Turns each underpromotion whose piece is taken at once into a queen promotion. A line's first move stays if the
/// limits rule the queen promotion out, or another line already begins with it.
pub fn prefer_queens(lines: &mut [Line], root: &Board, limits: &Limits) {
    for index in 0..lines.len() {
        let mut board = root.clone();
        for ply in 0..lines[index].moves.len() {
            let is_free = |queening: &Move| {
                let is_taken = lines.iter().any(|line| line.moves.first() == Some(queening));
                ply > 0 || !is_taken && limits.allowed_moves(root).contains(queening)
            };
            if let Some(queening) = equal_queening(&board, &lines[index], ply).filter(is_free) {
                lines[index].moves[ply] = queening;
            }
            board.play(lines[index].moves[ply]);
        }
    }
}

fn equal_queening(board: &Board, line: &Line, ply: usize) -> Option<Move> {
    let played = line.moves[ply];
    let role = played.promotion().filter(|&role| role != Role::Queen)?;
    let is_taken = line.moves.get(ply + 1)?.target() == played.target();
    // A queen does all that a rook or a bishop does. A knight's check, or its threat in a mating line, may be what
    // forces the capture.
    let is_forcing = role == Role::Knight && (board.after(played).in_check() || score::is_decisive(line.score));
    (is_taken && !is_forcing).then(|| Move::promoting(played.origin(), played.target(), Role::Queen))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    const EXCHANGE_ON_E1: &str = "6k1/8/8/8/8/8/3p2PP/R3R2K b - - 0 1";

    /// What each line's first move promotes to after `prefer_queens`.
    fn preferred(fen: &str, lines: &[&str], limits: &Limits) -> Vec<Option<Role>> {
        let line = |moves: &&str| game_from(fen, moves).moves().iter().map(|&legal| legal.into()).collect();
        let mut lines = Vec::from_iter(lines.iter().map(|moves| Line::unsearched(line(moves), 0)));
        prefer_queens(&mut lines, game_from(fen, "").board(), limits);
        lines.iter().map(|line| line.moves[0].promotion()).collect()
    }

    #[test]
    fn a_piece_that_is_taken_at_once_is_a_queen() {
        for line in ["d2e1r a1e1", "d2e1b a1e1", "d2e1n a1e1"] {
            assert_eq!(preferred(EXCHANGE_ON_E1, &[line], &Limits::default()), [Some(Role::Queen)], "{line}");
        }
    }

    #[test]
    fn a_piece_that_lives_or_forks_with_check_stays() {
        assert_eq!(preferred(EXCHANGE_ON_E1, &["d2e1b h2h3"], &Limits::default()), [Some(Role::Bishop)]);
        let check = "6k1/8/8/8/8/8/3p2KP/R3R3 b - - 0 1";
        assert_eq!(preferred(check, &["d2e1n a1e1"], &Limits::default()), [Some(Role::Knight)]);
    }

    #[test]
    fn no_move_gets_two_lines_and_none_is_played_that_was_ruled_out() {
        let lines = preferred(EXCHANGE_ON_E1, &["d2e1r a1e1", "d2e1b a1e1"], &Limits::default());
        assert_eq!(lines, [Some(Role::Queen), Some(Role::Bishop)]);
        let only_moves = vec![game_from(EXCHANGE_ON_E1, "d2e1r").moves()[0].into()];
        let limits = Limits { only_moves, ..Limits::default() };
        assert_eq!(preferred(EXCHANGE_ON_E1, &["d2e1r a1e1"], &limits), [Some(Role::Rook)]);
    }
}
