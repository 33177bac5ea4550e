//! Technique: endings that people learn by heart, and the push to finish a won game.
//!
//! Games show too few of these to learn from, so the ratings here are our judgement.

use shakmaty::{Bitboard, Color, Role};

use super::{Dice, Rating};
use crate::board::Board;

/// The odds of playing a move with technique double with each this many points of rating.
const POINTS_TO_DOUBLE: f32 = 80.0;
/// Enough to drive a bare king to the edge with a queen or a rook.
const DRILL_NODES: u64 = 12_000;
const WINNING_SCORE: i32 = 450;
/// After this many plies with no capture or pawn move, a winner plays with technique as one rated
/// `IDLE_RATING` does half the time. Each further ply lowers that rating.
const IDLE_PLIES: i32 = 10;
const IDLE_RATING: i32 = 1900;
const POINTS_PER_IDLE_PLY: i32 = 70;
/// Without the opposition in mind, a lone pawn is played as by one rated this much lower.
const UNTAUGHT_PAWN_POINTS: i32 = 450;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Ending {
    QueenMate,
    RookMate,
    KingAndPawns,
    QueenAgainstPawn,
    TwoBishopsMate,
    RookAgainstPawn,
    OtherOfFiveMen,
    BishopAndKnightMate,
}

impl Ending {
    /// The rating at which half of the moves are played by the book.
    fn known_at(self) -> i32 {
        match self {
            Self::QueenMate => 620,
            Self::RookMate => 850,
            Self::KingAndPawns => 1450,
            Self::QueenAgainstPawn => 1600,
            Self::TwoBishopsMate => 1700,
            Self::RookAgainstPawn => 1850,
            Self::OtherOfFiveMen => 2100,
            Self::BishopAndKnightMate => 2250,
        }
    }

    fn of(board: &Board) -> Option<Self> {
        let (us, pawns) = (board.turn(), board.role(Role::Pawn));
        let men = |color: Color| board.side(color).without(board.king(color));
        let (ours, theirs) = (men(us), men(!us));
        let has = |men: Bitboard, role| (men & board.role(role)).any();
        let is_lone = |men: Bitboard, role| men.count() == 1 && has(men, role);
        let is_against_pawn = |role| is_lone(ours, role) && is_lone(theirs, Role::Pawn);
        Some(match () {
            () if theirs.is_empty() && has(ours, Role::Queen) => Self::QueenMate,
            () if theirs.is_empty() && has(ours, Role::Rook) => Self::RookMate,
            () if theirs.is_empty() && pawns.any() || ours.is_empty() && theirs == pawns => Self::KingAndPawns,
            () if theirs.is_empty() && !has(ours, Role::Knight) => Self::TwoBishopsMate,
            () if theirs.is_empty() => Self::BishopAndKnightMate,
            () if is_against_pawn(Role::Queen) => Self::QueenAgainstPawn,
            () if is_against_pawn(Role::Rook) => Self::RookAgainstPawn,
            () if board.occupied().count() <= 5 => Self::OtherOfFiveMen,
            () => return None,
        })
    }
}

/// The nodes of the search that stands for technique, if this move is played with it. `score` is the best move's.
pub fn nodes(board: &Board, score: i32, rating: Rating, study_nodes: u64, dice: &mut Dice) -> Option<u64> {
    let ending = Ending::of(board);
    let idle_plies = i32::from(board.halfmoves()) - IDLE_PLIES;
    // Trying harder does not teach a mate.
    let may_try_harder = score >= WINNING_SCORE && idle_plies >= 0 && board.side(!board.turn()).more_than_one();
    let urged_at =
        may_try_harder.then(|| (IDLE_RATING - POINTS_PER_IDLE_PLY * idle_plies).max(Ending::RookMate.known_at()));
    let known_at = ending.map(Ending::known_at).into_iter().chain(urged_at).min()?;
    let odds = libm::exp2f((rating.number() - known_at) as f32 / POINTS_TO_DOUBLE);
    let is_drill = matches!(ending, Some(Ending::QueenMate | Ending::RookMate) | None);
    dice.happens(odds / (1.0 + odds)).then_some(if is_drill { DRILL_NODES } else { study_nodes })
}

/// The rating whose ideas a move without technique is drawn from.
pub fn untaught_rating(board: &Board, rating: Rating) -> Rating {
    let has_lone_pawn = board.occupied().count() == 3 && board.pieces(board.turn(), Role::Pawn).any();
    Rating::clamped((rating.number() - UNTAUGHT_PAWN_POINTS * i32::from(has_lone_pawn)).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn only_the_owner_of_a_lone_pawn_plays_below_its_rating() {
        let rating = |fen| untaught_rating(game_from(fen, "").board(), Rating::clamped(1000)).number();
        let fens = ["8/8/8/4k3/8/8/P7/K7 w", "8/8/8/4k3/8/8/P7/K7 b", "8/8/8/4k3/8/8/PP6/K7 w"];
        assert_eq!(fens.map(rating), [550, 1000, 1000]);
    }

    #[test]
    fn an_ending_is_named_from_the_movers_side() {
        for (fen, ending) in [
            ("8/8/8/4k3/8/8/P7/KR6 w", Some(Ending::RookMate)),
            ("8/8/8/4k3/8/8/P7/K7 b", Some(Ending::KingAndPawns)),
            ("kbn5/8/8/8/8/4K3/8/8 b", Some(Ending::BishopAndKnightMate)),
            ("8/8/8/8/8/1k6/2p5/4K2Q w", Some(Ending::QueenAgainstPawn)),
            ("r3k3/pp6/8/8/8/8/PP6/R3K3 w", None),
        ] {
            assert_eq!(Ending::of(game_from(fen, "").board()), ending, "{fen}");
        }
    }
}
