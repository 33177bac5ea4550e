//! The features of a position, and what the features of its moves share.

use std::cmp::Reverse;

use shakmaty::{Bitboard, ByColor, CastlingSide, Color, Position, Role, Square};

use super::attacks::{AttackMap, passed_pawns, reach};
use super::bucket;
use super::names::*;
use crate::board::{Board, Game};
use crate::skill::glance::{GLANCED_MATE, Glance};

pub struct Scene<'a> {
    pub game: &'a Game,
    pub board: &'a Board,
    pub us: Color,
    pub map: AttackMap,
    /// The last six plies, the latest first.
    pub recent: [Option<shakmaty::Move>; 6],
    /// What the piece that moved last attacks.
    pub last_reach: Bitboard,
    /// The moves' values once captures are made, best first.
    pub settled: Vec<i32>,
    pub best_at_face_value: i32,
    /// Each side's safe checks, and whether it has a mate in one.
    pub checks: ByColor<(usize, bool)>,
    pub passed: ByColor<Bitboard>,
    pub phase: usize,
    pub standing: usize,
    pub lead: usize,
    pub idleness: usize,
    pub forcedness: usize,
}

pub fn phase(board: &Board) -> usize {
    bucket(board.occupied().count() as i32, [9, 17, 27])
}

/// The bucket, 0 to 15, of a loss in score units. Halving it gives the eight buckets of a rough loss.
#[inline(always)]
pub fn loss(amount: i32) -> usize {
    bucket(amount, [1, 8, 17, 28, 42, 60, 85, 120, 165, 225, 300, 410, 580, 850, 1400])
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(game: &'a Game, glances: &[Glance]) -> Self {
        let board = game.board();
        let us = board.turn();
        let map = AttackMap::new(board);
        let mut settled: Vec<i32> = glances.iter().map(|glance| glance.settled).collect();
        settled.sort_unstable_by_key(|&value| Reverse(value));
        let best = settled.first().copied().unwrap_or(0);
        let recent = std::array::from_fn(|back| game.moves().iter().rev().nth(back).copied());
        let material = |color| board.material(board.side(color));
        Self {
            game,
            board,
            us,
            last_reach: recent[0].map_or(Bitboard::EMPTY, |last: shakmaty::Move| reach(board, last.to())),
            recent,
            best_at_face_value: glances.iter().map(|glance| glance.at_face_value).max().unwrap_or(0),
            checks: ByColor::new_with(|color| map.checks(board, color)),
            passed: ByColor::new_with(|color| passed_pawns(board, color)),
            phase: phase(board),
            standing: bucket(best, [-1100, -550, -180, 180, 550, 1100, 2200, GLANCED_MATE]),
            lead: bucket(material(us) - material(!us), [-750, -400, -220, -60, 61, 221, 401, 751]),
            idleness: bucket(board.halfmoves().into(), [4, 8, 16, 32]),
            forcedness: loss(settled.get(1).map_or(i32::MAX, |second| best - second)) / 2,
            settled,
            map,
        }
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> usize {
        self.us.fold_wb(square, square.flip_vertical()) as usize
    }

    #[inline(always)]
    pub fn rows(&self) -> Vec<u16> {
        let board = self.board;
        let us = self.us;
        let position = self.game.position();
        let mut rows = Vec::with_capacity(80);
        for square in board.occupied() {
            let piece = board.piece_on(square);
            let parts = [usize::from(piece.color() == us), piece.role_index(), self.square(square)];
            rows.push(PIECE.row(parts));
            if self.map.endangered.contains(square) {
                rows.push(ENDANGERED_PIECE.row(parts));
            }
            if self.passed[piece.color()].contains(square) {
                rows.push(PASSED_PAWN.row([parts[0], parts[2]]));
            }
        }
        for (back, past) in self.recent.iter().take(4).flatten().enumerate() {
            let role = past.role() as usize - 1;
            rows.push(RECENT_CAPTURE.row([back, role, past.capture().map_or(6, |victim| victim as usize - 1)]));
            if back < 2 {
                rows.push(RECENT_MOVE.row([back, role, self.square(past.to())]));
                rows.extend(past.from().map(|from| RECENT_ORIGIN.row([back, self.square(from)])));
            }
        }
        let mut rights = 0;
        for color in [us, !us] {
            for role in &Role::ALL[..5] {
                rows.push(PIECE_COUNT.row([
                    (color == us).into(),
                    *role as usize - 1,
                    board.pieces(color, *role).count(),
                ]));
            }
            for side in CastlingSide::ALL {
                rights = 2 * rights + usize::from(position.castles().has(color, side));
            }
        }
        let number = position.fullmoves().get().min(99) as i32;
        let stake = |color| self.map.dearest_endangered(board, color);
        rows.extend([
            CASTLING_RIGHTS.row([rights]),
            MOVE_NUMBER
                .row([us.is_white().into(), bucket(number, [2, 3, 4, 5, 6, 7, 9, 11, 14, 18, 23, 30, 38, 48, 60])]),
            SITUATION.row([self.phase, self.standing, board.in_check().into()]),
            FORCEDNESS.row([self.forcedness, bucket(self.settled.len() as i32, [5, 15, 28, 40])]),
            MATERIAL_AND_IDLENESS.row([self.lead, self.idleness]),
            STAKES.row([stake(us), stake(!us), self.checks[!us].1.into()]),
        ]);
        rows
    }
}
