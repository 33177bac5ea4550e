//! Endings in which a lead in material does not win. Games hardly ever reach them, so they are sought out: the
//! defender's men are moved about for as long as the teacher likes the defence no less.

use anyhow::Result;
use bulletformat::ChessBoard;
use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use shakmaty::{Bitboard, CastlingMode, Color, Role, Setup, Square, attacks};

use crate::board::{Board, exchange_value};
use crate::eval::is_sure_win;

/// White attacks, with a lead of so many centipawns.
const LEADS: std::ops::RangeInclusive<i32> = 150..=900;
const PIECES: [Role; 6] = [Role::Knight, Role::Bishop, Role::Bishop, Role::Rook, Role::Rook, Role::Queen];
/// Each count is drawn from its list.
const PIECE_COUNTS: [usize; 6] = [0, 1, 1, 1, 1, 2];
const FREE_PAWN_COUNTS: [usize; 7] = [0, 0, 0, 1, 1, 2, 3];
const BLOCKED_PAIR_COUNTS: [usize; 7] = [0, 0, 0, 1, 1, 2, 3];
const STEPS: usize = 240;
const ATTACKERS_STEP_CHANCE: f64 = 0.25;
/// Otherwise a man goes to a square next to its own.
const LEAP_CHANCE: f64 = 0.5;
/// A defence may get this much worse, in centipawns, so that the walk does not stick.
const SLACK: i32 = 8;
/// Neighbours are much alike, so only some are kept.
const KEPT_SHARE: f64 = 0.35;

/// Adds positions from along the way to `records`, drawn and won alike, and returns the last.
pub fn seek(
    mut label: impl FnMut(&Board, &mut SmallRng) -> Result<Option<ChessBoard>>,
    records: &mut Vec<ChessBoard>,
    rng: &mut SmallRng,
) -> Result<Option<Board>> {
    let mut setup = loop {
        if let Some(setup) = lopsided_ending(rng) {
            break setup;
        }
    };
    let mut lead = i32::MAX;
    for _ in 0..STEPS {
        let side = Color::from_white(rng.random_bool(ATTACKERS_STEP_CHANCE));
        let Some(next) = with_a_man_moved(&setup, side, rng) else { continue };
        let Some(board) = quiet_board(&next) else { continue };
        let Some(record) = label(&board, rng)? else { continue };
        if rng.random_bool(KEPT_SHARE) {
            records.push(record);
        }
        let next_lead = i32::from(record.score).abs();
        if side == Color::White || next_lead - SLACK <= lead {
            setup = next;
            lead = next_lead;
        }
    }
    Ok(quiet_board(&setup))
}

fn lopsided_ending(rng: &mut SmallRng) -> Option<Setup> {
    let mut setup = Setup::empty();
    for _ in 0..*BLOCKED_PAIR_COUNTS.choose(rng)? {
        let free = room_for(Role::Pawn, &setup);
        let square = (free & free.shift(-8)).into_iter().choose(rng)?;
        setup.board.set_piece_at(square, Color::White.pawn());
        setup.board.set_piece_at(square.offset(8)?, Color::Black.pawn());
    }
    for color in Color::ALL {
        let mut roles = vec![Role::Pawn; *FREE_PAWN_COUNTS.choose(rng)?];
        roles.push(Role::King);
        for _ in 0..*PIECE_COUNTS.choose(rng)? {
            roles.push(*PIECES.choose(rng)?);
        }
        for role in roles {
            setup.board.set_piece_at(room_for(role, &setup).into_iter().choose(rng)?, role.of(color));
        }
    }
    let board = quiet_board(&setup)?;
    let material = |color| -> i32 {
        let men = board.side(color).without(board.king(color));
        men.into_iter().map(|square| exchange_value(board.piece_on(square))).sum()
    };
    LEADS.contains(&(material(Color::White) - material(Color::Black))).then_some(setup)
}

fn with_a_man_moved(setup: &Setup, side: Color, rng: &mut SmallRng) -> Option<Setup> {
    let from = setup.board.by_color(side).into_iter().choose(rng)?;
    let piece = setup.board.piece_at(from)?;
    let reach = if piece == Color::White.pawn() {
        Bitboard::from(from).shift(8)
    } else if rng.random_bool(LEAP_CHANCE) {
        Bitboard::FULL
    } else {
        attacks::king_attacks(from)
    };
    let to: Square = (reach & room_for(piece.role, setup)).into_iter().choose(rng)?;
    let mut next = Setup { turn: Color::from_white(rng.random()), ..setup.clone() };
    next.board.discard_piece_at(from);
    next.board.set_piece_at(to, piece);
    Some(next)
}

fn room_for(role: Role, setup: &Setup) -> Bitboard {
    !setup.board.occupied() & if role == Role::Pawn { !Bitboard::BACKRANKS } else { Bitboard::FULL }
}

/// The position, if it is legal, the network is asked about it, and neither side can win material at once.
fn quiet_board(setup: &Setup) -> Option<Board> {
    let board = Board::from(&setup.clone().position(CastlingMode::Standard).ok()?);
    if board.in_check() || is_sure_win(&board) || board.lacks_mating_material() {
        return None;
    }
    let mut passed = board.clone();
    passed.pass();
    let wins_material = |board: &Board| {
        let mut moves = arrayvec::ArrayVec::new();
        board.noisy_moves(&mut moves);
        moves.into_iter().any(|noisy| board.is_safe(noisy) && board.see_at_least(noisy, 1))
    };
    (!wins_material(&board) && !wins_material(&passed)).then_some(board)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::tools::train::dataset::record;

    #[test]
    fn the_defender_ends_where_the_teacher_wants_it() {
        let distance = |board: &Board| board.king(Color::Black).distance(Square::H8) as i32;
        let mut rng = SmallRng::seed_from_u64(1);
        let mut records = Vec::new();
        let walk = |_| seek(|board, _| Ok(record(board, 100 * distance(board))), &mut records, &mut rng).unwrap();
        let distances: Vec<i32> = (0..20).filter_map(walk).map(|board| distance(&board)).collect();
        assert!(distances.len() > 15 && distances.iter().sum::<i32>() < 20, "{distances:?}");
        assert!(records.iter().any(|record| record.score == 0) && records.iter().any(|record| record.score >= 500));
    }
}
