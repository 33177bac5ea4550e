//! Passed pawns, weak pawns, and pawn moves that gain ground.

use shakmaty::{Bitboard, Board, Color, File, Position, Role, Square};

use super::{Asset, Cause, Contrast, has_queen, is_central, is_ending, is_pawn_ending, rank_for};
use crate::coach::reason::course::Course;
use crate::coach::reason::pressure::{Man, targets};

/// A passed pawn's worth in an ending, by its rank from the second to the seventh.
const PASSED_WORTH: [f32; 6] = [0.4, 0.4, 0.6, 0.9, 1.4, 2.0];
const PROMOTED_WORTH: f32 = 3.0;
/// A change in the pawns must show within so many plies.
const SOON: usize = 5;
/// A weakness may come later, as captures in between put off the one that makes it.
const WEAKNESS_PLIES: usize = 7;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    [passed_pawn, promotion, blockade, doubled_pawns, isolated_pawn, hole, advance]
        .into_iter()
        .filter_map(|find| find(contrast))
        .collect()
}

fn neighbouring_files(square: Square) -> Bitboard {
    File::ALL.into_iter().filter(|file| file.distance(square.file()) == 1).flat_map(Bitboard::from).collect()
}

/// The squares ahead of a man of this side, on his file and those beside it.
pub fn front_span(side: Color, square: Square) -> Bitboard {
    let files = neighbouring_files(square) | Bitboard::from(square.file());
    files.into_iter().filter(|&other| rank_for(side, other) > rank_for(side, square)).collect()
}

fn passed_pawns(board: &Board, side: Color) -> impl Iterator<Item = Square> {
    let is_passed = move |&pawn: &Square| !front_span(side, pawn).intersects(board.by_piece((!side).pawn()));
    board.by_piece(side.pawn()).into_iter().filter(is_passed)
}

fn passed_pawn(contrast: &Contrast) -> Option<Asset> {
    let side = contrast.side;
    let worth = |board: &Board| {
        let ranks = passed_pawns(board, side).map(|pawn| rank_for(side, pawn) as usize);
        let queens = |board: &Board| board.by_piece(side.queen()).count();
        let has_promoted = queens(board) > queens(contrast.before.board());
        let worths = Vec::from_iter(ranks.map(|rank| PASSED_WORTH[rank - 2]));
        let best = worths.iter().copied().fold(0.0, f32::max);
        if has_promoted { PROMOTED_WORTH } else { best.midpoint(worths.iter().sum()) }
    };
    let (plies, gain) = contrast.growth(worth).filter(|&(plies, _)| plies <= SOON)?;
    let moved = plies.checked_sub(1).map(|ply| contrast.moved(ply).to());
    let pawn =
        passed_pawns(contrast.board(plies), side).max_by_key(|&pawn| (Some(pawn) == moved, rank_for(side, pawn)))?;
    let is_new = passed_pawns(contrast.before.board(), side).all(|known| known.file() != pawn.file());
    if rank_for(side, pawn) < 4 && !is_pawn_ending(contrast.board(plies)) {
        return None;
    }
    let cause =
        if is_new { Cause::NewPassedPawn(pawn) } else { Cause::PassedPawn(moved.filter(|&moved| moved == pawn)?) };
    Some(cause.after(plies, (0.3 + gain) * if is_ending(contrast.own.end().board()) { 1.0 } else { 0.65 }))
}

/// A pawn that is far advanced promotes later in the line, and not in the rival line.
fn promotion(contrast: &Contrast) -> Option<Asset> {
    let promotes = |course: &Course| course.own_plies(course.moves.len()).find(|&ply| course.moves[ply].is_promotion());
    let course = contrast.own.course;
    let ply = promotes(course).filter(|&ply| ply > 0 && promotes(contrast.rival.course).is_none())?;
    let pawn = course.traced_back(contrast.moved(ply).from()?, ply, 1)?;
    let is_kept = course.lead((ply + 2).min(course.moves.len())) > course.lead(0);
    (is_kept && rank_for(contrast.side, pawn.square) >= 6).then(|| Cause::Queens(pawn.square).after(1, 1.5))
}

/// In an ending, the king or a piece gets in front of a passed pawn and stays there, while the rival line lets it run.
fn blockade(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let foremost = |board| passed_pawns(board, !side).max_by_key(|&pawn| rank_for(!side, pawn));
    let pawn =
        foremost(own.end().board()).filter(|&pawn| rank_for(!side, pawn) >= 4 && is_ending(contrast.board(0)))?;
    let stop = pawn.offset(side.fold_wb(-8, 8))?;
    let ply = own.course.own_plies(SOON).find(|&ply| contrast.moved(ply).to() == stop)?;
    let runs = rival.course.moves[..rival.plies]
        .iter()
        .chain(&rival.course.previous)
        .any(|other| other.role() == Role::Pawn && other.from() == Some(pawn));
    let blocker =
        own.course.mover(ply).filter(|man| man.role != Role::Pawn && Man::on(contrast.board(0), pawn).is_some())?;
    runs.then(|| Cause::Blockades(blocker, pawn).after(ply + 1, 1.0))
}

/// An enemy pawn that comes to meet `is_weak` and stays weak, with the plies that weaken it.
fn weakened(contrast: &Contrast, is_weak: fn(Square, Bitboard) -> bool) -> Option<(Square, usize)> {
    let weak = |board: &Board| {
        let pawns = board.by_piece((!contrast.side).pawn());
        Bitboard::from_iter(pawns.into_iter().filter(|&pawn| is_weak(pawn, pawns)))
    };
    let (plies, _) =
        contrast.growth(|board| weak(board).count() as f32).filter(|&(plies, _)| plies <= WEAKNESS_PLIES)?;
    let is_forced = plies < 2 || contrast.own.course.avenged(plies - 1).is_some();
    let is_new = |pawn: &Square| is_forced && !weak(contrast.before.board()).intersects(pawn.file());
    let lasts = |pawn: &Square| weak(contrast.own.end().board()).intersects(pawn.file());
    Some((weak(contrast.board(plies)).into_iter().filter(is_new).find(lasts)?, plies))
}

fn doubled_pawns(contrast: &Contrast) -> Option<Asset> {
    let (pawn, plies) = weakened(contrast, |pawn, pawns| (pawns & Bitboard::from(pawn.file())).more_than_one())?;
    let pawns = contrast.board(plies).by_piece((!contrast.side).pawn());
    let twin = (pawns & Bitboard::from(pawn.file())).without(pawn).first()?;
    let is_isolated = !neighbouring_files(pawn).intersects(pawns);
    Some(Cause::Doubled([pawn, twin]).after(plies, if is_isolated { 0.8 } else { 0.45 }))
}

fn isolated_pawn(contrast: &Contrast) -> Option<Asset> {
    let (pawn, plies) = weakened(contrast, |pawn, pawns| !neighbouring_files(pawn).intersects(pawns))?;
    Some(Cause::Isolated(pawn).after(plies, 0.4))
}

/// The enemy's pawn move gives up a square in the centre for good, and a piece goes there.
fn hole(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, before, .. } = *contrast;
    let can_be_guarded = |board: &Board, square: Square| {
        (front_span(side, square) & neighbouring_files(square)).intersects(board.by_piece((!side).pawn()))
    };
    let is_hole = |man: &Man| {
        let is_post = is_central(man.square.file()) && (5..=6).contains(&rank_for(side, man.square));
        is_post && can_be_guarded(before.board(), man.square) && !can_be_guarded(contrast.board(0), man.square)
    };
    let quiet_plies = own.course.own_plies(own.plies).filter(|&ply| !contrast.moved(ply).is_capture());
    let movers = quiet_plies.filter_map(|ply| own.course.mover(ply));
    let guest = movers.filter(|man| man.role == Role::Knight).find(is_hole)?;
    Some(Cause::Hole(guest).after(0, 0.75))
}

/// The line begins with a pawn's step.
fn advance(contrast: &Contrast) -> Option<Asset> {
    let side = contrast.side;
    let pawn = contrast.own.course.mover(0).filter(|man| man.role == Role::Pawn && !contrast.moved(0).is_capture())?;
    let board = contrast.board(1);
    let target = targets(board, pawn.square).find(|man| man.role == Role::Pawn);
    let king = board.king_of(!side)?;
    let is_at_king = king.distance(pawn.square) <= 3 && king.file().distance(pawn.square.file()) <= 2;
    let is_on_wing = !matches!(king.file(), File::D | File::E);
    let (cause, worth) = match target {
        Some(_) if is_at_king && is_on_wing && has_queen(board, side) => (Cause::Storm(king), 0.65),
        Some(target) => (Cause::Lever(target.square), 0.5),
        None if is_central(pawn.square.file()) && rank_for(side, pawn.square) >= 4 && !is_ending(board) => {
            (Cause::Space(pawn.square), if matches!(pawn.square.file(), File::D | File::E) { 0.48 } else { 0.35 })
        }
        None => return None,
    };
    Some(cause.after(1, worth))
}
