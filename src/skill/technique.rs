//! What people learn by heart: some endings, which they then play as well as a search does, and which opening moves are
//! refuted.
//!
//! Games show too few of these to learn from, so the ratings here are our judgement.

use shakmaty::{Bitboard, Color, Role};

use super::lookahead::Lookahead;
use super::{Appraisal, Dice, Rule};
use crate::board::Board;
use crate::search::Line;

/// Over this span of rating a lesson goes from unknown to known.
const POINTS_TO_LEARN: f32 = 600.0;
/// Enough to drive a bare king to the edge with a queen or a rook.
const DRILL_NODES: u64 = 12_000;
/// The search that stands for having studied any other ending has this many times the rule's nodes.
const STUDY_FACTOR: u64 = 20;
const SHORT_MATE_MOVES: u8 = 3;
/// At this rating, an opening move that loses `REFUTING_LOSS` points of winning chances, nearly a pawn, is known to be
/// refuted half of the time. A move that loses half as much takes `POINTS_TO_HALVE_REFUTING_LOSS` more rating points.
const THEORY_KNOWN_AT: i32 = 2100;
const REFUTING_LOSS: f32 = 14.0;
const POINTS_TO_HALVE_REFUTING_LOSS: f32 = 200.0;
/// Sound gambits lose less than this, and no one rejects them.
const LEAST_REFUTING_LOSS: f32 = 8.0;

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
    ShortMate,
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
            Self::ShortMate => 2450,
        }
    }

    fn of(board: &Board) -> Option<Self> {
        let us = board.turn();
        let pawns = board.role(Role::Pawn);
        let men = |color: Color| board.side(color).without(board.king(color));
        let [ours, theirs] = [us, !us].map(men);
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

/// The best line, if the position is of a known kind and this move is played by the book.
pub fn by_heart(lookahead: &mut Lookahead, appraisal: &Appraisal, rule: Rule, dice: &mut Dice) -> Option<Line> {
    let mate = appraisal.lines().filter(|line| line.mates_within(SHORT_MATE_MOVES)).max_by_key(|line| line.score);
    let ending = Ending::of(lookahead.game.board()).or(mate.map(|_| Ending::ShortMate))?;
    if learning(rule, dice) < ending.known_at() as f32 {
        return None;
    }
    let is_drill = matches!(ending, Ending::QueenMate | Ending::RookMate);
    let nodes = if is_drill { DRILL_NODES } else { DRILL_NODES.max(STUDY_FACTOR * rule.nodes()) };
    mate.cloned().or_else(|| lookahead.best_of(&[], nodes, None))
}

/// The least loss, in points of winning chances, at which the level knows an opening move here to be refuted.
pub fn known_refuting_loss(rule: Rule, dice: &mut Dice) -> f32 {
    let halvings = (learning(rule, dice) - THEORY_KNOWN_AT as f32) / POINTS_TO_HALVE_REFUTING_LOSS;
    (REFUTING_LOSS / libm::exp2f(halvings)).max(LEAST_REFUTING_LOSS)
}

/// The rating up to which the level knows its lessons, drawn anew for each move.
fn learning(rule: Rule, dice: &mut Dice) -> f32 {
    rule.rating as f32 + POINTS_TO_LEARN * (0.5 - dice.fraction())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn a_grave_refutation_is_known_sooner_than_a_slight_one_and_a_sound_gambit_is_never_rejected() {
        let mut dice = Dice::new(1, 1, &crate::board::Game::default());
        let mut times_known = |rating, loss| {
            let rule = Rule::of(crate::skill::Rating::clamped(rating));
            (0..100).filter(|_| known_refuting_loss(rule, &mut dice) <= loss).count()
        };
        assert_eq!([times_known(1000, 80.0), times_known(2800, 6.0), times_known(2800, 9.0)], [0, 0, 100]);
        assert!(times_known(1900, 30.0) > 40 && times_known(1900, 10.0) < 10);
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
