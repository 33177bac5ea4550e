//! Positions and moves as Leela's networks take them: from the mover's side, with the mover's pieces at the bottom.

use shakmaty::{Bitboard, ByColor, CastlingSide, Color, Position, Role, Square};

use crate::board::{Game, Move};

pub const PLANES: usize = 112;
pub const POLICY_PLANES: usize = 80;
const POSITIONS_SHOWN: usize = 8;
/// Six roles for each side, and whether the position had stood before.
const PLANES_PER_POSITION: usize = 13;
/// Steps in files and ranks, clockwise from straight ahead.
const LINES: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const JUMPS: [(i32, i32); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FIRST_JUMP_PLANE: usize = 56;
const FIRST_PROMOTION_PLANE: usize = 64;

/// The positions of a game so far, which a [`Game`] could give only by a replay.
#[derive(Clone, Default)]
pub struct History(Vec<Snapshot>);

#[derive(Clone)]
struct Snapshot {
    pieces: ByColor<[Bitboard; 6]>,
    is_repeated: bool,
}

/// One position, with the moves to weigh in it.
pub struct Input {
    /// Each plane that marks pieces, with their squares.
    pub pieces: Vec<(usize, Bitboard)>,
    /// Each plane that has one value on every square, with that value.
    pub filled: Vec<(usize, f32)>,
    /// Each move's plane of the policy, and its origin.
    pub moves: Vec<(usize, Square)>,
}

impl History {
    pub fn record(&mut self, game: &Game) {
        let pieces = ByColor::new_with(|color| Role::ALL.map(|role| game.board().pieces(color, role)));
        self.0.push(Snapshot { pieces, is_repeated: game.repetitions() > 1 });
    }

    /// The game's present position must be the last one recorded.
    pub fn input(&self, game: &Game, moves: &[Move]) -> Input {
        let us = game.board().turn();
        let mut pieces = Vec::with_capacity(POSITIONS_SHOWN * PLANES_PER_POSITION);
        let mut filled = Vec::new();
        for (back, snapshot) in self.0.iter().rev().take(POSITIONS_SHOWN).enumerate() {
            let first = back * PLANES_PER_POSITION;
            let sets = snapshot.pieces[us].into_iter().chain(snapshot.pieces[!us]);
            pieces.extend((first..).zip(sets.map(|set| us.fold_wb(set, set.flip_vertical()))));
            filled.push((first + PLANES_PER_POSITION - 1, f32::from(snapshot.is_repeated)));
        }
        let right = |color, side| f32::from(game.position().castles().has(color, side));
        let state = [
            right(us, CastlingSide::QueenSide),
            right(us, CastlingSide::KingSide),
            right(!us, CastlingSide::QueenSide),
            right(!us, CastlingSide::KingSide),
            us.is_black().into(),
            game.board().halfmoves().into(),
            0.0,
            1.0,
        ];
        filled.extend((POSITIONS_SHOWN * PLANES_PER_POSITION..).zip(state));
        filled.retain(|&(_, value)| value != 0.0);
        Input { pieces, filled, moves: moves.iter().map(|&legal| policy_slot(us, legal)).collect() }
    }
}

/// Castling goes to the rook's square, and a promotion to a knight counts as a plain move.
fn policy_slot(us: Color, legal: Move) -> (usize, Square) {
    let [origin, target] = [legal.origin(), legal.target()].map(|square| us.fold_wb(square, square.flip_vertical()));
    let files = target.file() - origin.file();
    let ranks = target.rank() - origin.rank();
    let promotion = [Role::Rook, Role::Bishop, Role::Queen].iter().position(|&role| Some(role) == legal.promotion());
    let plane = if let Some(role) = promotion {
        FIRST_PROMOTION_PLANE + 3 * (files + 1) as usize + role
    } else if let Some(jump) = JUMPS.iter().position(|&jump| jump == (files, ranks)) {
        FIRST_JUMP_PLANE + jump
    } else {
        let line = LINES.iter().position(|&line| line == (files.signum(), ranks.signum()));
        7 * line.expect("a move leaves its square") + origin.distance(target) as usize - 1
    };
    (plane, origin)
}
