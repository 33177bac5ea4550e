//! Endings in which a lead in material does not win. Games hardly ever reach them, so they are sought out: the
//! defender's men are moved about for as long as the teacher likes the defence no less. The walk lingers where the
//! embedded network misjudges them, so that each round of training turns to the kinds that are not yet learnt.

use anyhow::Result;
use bulletformat::ChessBoard;
use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use shakmaty::{Bitboard, CastlingMode, Color, Role, Setup, Square, attacks};

use crate::board::Board;
use crate::eval::{is_sure_win, static_score, to_centipawns};

/// White attacks, with a lead in material in this range of centipawns.
const LEADS: std::ops::RangeInclusive<i32> = 100..=900;
const PIECES: [Role; 6] = [Role::Knight, Role::Bishop, Role::Bishop, Role::Rook, Role::Rook, Role::Queen];
/// Each count is drawn uniformly from its list, so a repeated number is likelier.
const PIECE_COUNTS: [usize; 6] = [0, 1, 1, 1, 1, 2];
const FREE_PAWN_COUNTS: [usize; 7] = [0, 0, 0, 1, 1, 2, 3];
const BLOCKED_PAIR_COUNTS: [usize; 7] = [0, 0, 0, 1, 1, 2, 3];
/// The defender often has the attacker's own pieces, and lacks only pawns.
const LIKE_PIECES_CHANCE: f64 = 0.4;
const STEPS: usize = 140;
/// Each step to a misjudged position earns this many more steps, up to `MOST_STEPS`.
const STEPS_FOR_MISJUDGED: usize = 6;
const MOST_STEPS: usize = 600;
const ATTACKERS_STEP_CHANCE: f64 = 0.25;
/// The chance that a man goes to any free square rather than to a neighbouring one.
const LEAP_CHANCE: f64 = 0.5;
/// A defence may get this much worse, in centipawns, so that the walk does not stick.
const SLACK: i32 = 8;
/// Successive positions of a walk are much alike, so only this share is kept.
const KEPT_SHARE: f64 = 0.2;
const KEPT_SHARE_OF_MISJUDGED: f64 = 0.6;
/// A position is misjudged if the network misses its label by this many centipawns, with both capped at `CLEAR_WIN`.
const MISJUDGED_BY: i32 = 70;
const CLEAR_WIN: i32 = 200;

/// Walks towards a fortress. Adds positions on the way to `records`, drawn and won alike, and returns the last.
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
    let mut steps_left = STEPS;
    for _ in 0..MOST_STEPS {
        if steps_left == 0 {
            break;
        }
        steps_left -= 1;
        let side = Color::from_white(rng.random_bool(ATTACKERS_STEP_CHANCE));
        let Some(next) = with_a_man_moved(&setup, side, rng) else { continue };
        let Some(board) = quiet_board(&next) else { continue };
        let Some(record) = label(&board, rng)? else { continue };
        let is_misjudged = is_misjudged(&board, record.score.into());
        if rng.random_bool(if is_misjudged { KEPT_SHARE_OF_MISJUDGED } else { KEPT_SHARE }) {
            records.push(record);
        }
        let next_lead = i32::from(record.score).abs();
        if side == Color::White || next_lead - SLACK <= lead {
            setup = next;
            lead = next_lead;
            steps_left += if is_misjudged { STEPS_FOR_MISJUDGED } else { 0 };
        }
    }
    Ok(quiet_board(&setup))
}

fn is_misjudged(board: &Board, label: i32) -> bool {
    let [own, label] = [to_centipawns(static_score(board)), label].map(|score| score.clamp(-CLEAR_WIN, CLEAR_WIN));
    (own - label).abs() >= MISJUDGED_BY
}

fn lopsided_ending(rng: &mut SmallRng) -> Option<Setup> {
    let mut setup = Setup::empty();
    for _ in 0..*BLOCKED_PAIR_COUNTS.choose(rng)? {
        let free = room_for(Role::Pawn, &setup);
        let square = (free & free.shift(-8)).into_iter().choose(rng)?;
        setup.board.set_piece_at(square, Color::White.pawn());
        setup.board.set_piece_at(square.offset(8)?, Color::Black.pawn());
    }
    let attackers = some_pieces(rng)?;
    let defenders = if rng.random_bool(LIKE_PIECES_CHANCE) { attackers.clone() } else { some_pieces(rng)? };
    for (color, pieces) in [(Color::White, attackers), (Color::Black, defenders)] {
        let pawns = vec![Role::Pawn; *FREE_PAWN_COUNTS.choose(rng)?];
        for role in [pawns, vec![Role::King], pieces].concat() {
            setup.board.set_piece_at(room_for(role, &setup).into_iter().choose(rng)?, role.of(color));
        }
    }
    let board = quiet_board(&setup)?;
    let lead = board.material(board.side(Color::White)) - board.material(board.side(Color::Black));
    LEADS.contains(&lead).then_some(setup)
}

fn some_pieces(rng: &mut SmallRng) -> Option<Vec<Role>> {
    (0..*PIECE_COUNTS.choose(rng)?).map(|_| PIECES.choose(rng).copied()).collect()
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
    fn more_is_kept_of_what_the_network_misjudges() {
        let kept = |judge: fn(i32) -> i32| {
            let mut rng = SmallRng::seed_from_u64(1);
            let mut records = Vec::new();
            for _ in 0..10 {
                let label = |board: &Board, _: &mut _| Ok(record(board, judge(to_centipawns(static_score(board)))));
                seek(label, &mut records, &mut rng).unwrap();
            }
            records.len()
        };
        let agreed = kept(|own| own);
        let opposed = kept(|own| if own > 0 { -100 } else { 100 });
        assert!(opposed > 8 * agreed && agreed > 0, "{agreed}, {opposed}");
    }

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
