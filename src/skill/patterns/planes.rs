//! What the pattern network is shown: sets of squares, with the mover's pieces at the bottom.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Position, Role, Square};

use crate::board::{Game, Move};
use crate::skill::features::attacks::{AttackMap, passed_pawns, reach};

pub const PLANES: usize = 56;
pub const PLIES_SHOWN: usize = 6;

/// Shows no more than `plies` of the last moves. scripts/common/teachers.py reads the first fifteen planes by their place.
pub fn planes(game: &Game, plies: usize) -> [Bitboard; PLANES] {
    let board = game.board();
    let us = board.turn();
    let sides = [us, !us];
    let filled = |is_set: bool| if is_set { Bitboard::FULL } else { Bitboard::EMPTY };
    let mut planes = ArrayVec::<Bitboard, PLANES>::new();
    planes.extend(sides.into_iter().flat_map(|color| Role::ALL.map(|role| board.pieces(color, role))));
    planes.push(filled(game.repetitions() > 1));
    planes.push(game.position().castles().castling_rights());
    planes.push(filled(us.is_black()));
    planes.extend([8, 30].map(|plies| filled(board.halfmoves() >= plies)));

    let map = AttackMap::new(board);
    planes.extend(sides.into_iter().flat_map(|color| map.of[color].by_role));
    planes.extend(sides.map(|color| map.of[color].twice));
    planes.push(map.endangered);
    planes.push(passed_pawns(board, us) | passed_pawns(board, !us));

    let moves = board.legal_moves();
    let targets = |is_wanted: &dyn Fn(Move) -> bool| {
        moves.iter().filter(|&&legal| is_wanted(legal)).map(|legal| legal.target()).collect()
    };
    planes.push(moves.iter().map(|legal| legal.origin()).collect());
    planes.push(targets(&|_| true));
    planes.push(targets(&|legal| board.see_at_least(legal, 0)));
    planes.push(targets(&|legal| board.after(legal).in_check()));

    let past = |back: usize| game.moves().iter().rev().take(plies).nth(back);
    let arrival = |played: Option<&shakmaty::Move>| played.map(|played| played.to()).into_iter().collect();
    for back in 0..PLIES_SHOWN {
        planes.push(past(back).and_then(|played| played.from()).into_iter().collect());
        planes.push(arrival(past(back)));
    }
    planes.extend(Role::ALL[..5].iter().map(|&role| arrival(past(0).filter(|last| last.capture() == Some(role)))));
    planes.push(arrival(past(1).filter(|own| own.is_capture())));
    planes.push(past(0).map_or(Bitboard::EMPTY, |last| reach(board, last.to())));
    let planes = planes.into_inner().expect("every plane is filled");
    planes.map(|plane| us.fold_wb(plane, plane.flip_vertical()))
}

/// A move's origin and target as the planes show them, and its promotion: 0 for none, 1 for a knight and so on.
/// Castling goes to the rook's square.
pub fn route(mover: Color, legal: Move) -> [usize; 3] {
    let shown = |square: Square| mover.fold_wb(square, square.flip_vertical()) as usize;
    [shown(legal.origin()), shown(legal.target()), legal.promotion().map_or(0, |role| role as usize - 1)]
}
