//! The enemy's king in danger, and the side's own king at work in an ending.

use shakmaty::{Bitboard, Board, CastlingSide, Chess, Color, File, Position, Role, Square, attacks};

use super::{Asset, Cause, Contrast, Prospect, has_queen, is_ending, is_pawn_ending, piece_count, rank_for};
use crate::coach::reason::pressure::{Man, threat_to};

/// An attack must show within so many plies.
const SOON: usize = 5;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    let Contrast { side, own, .. } = *contrast;
    let end = own.end().board();
    let mut found = vec![castles(contrast), back_rank(contrast)];
    // A lone queen's checks are no attack.
    if has_queen(end, side) && piece_count(end, side) > 1 || end.by_piece(side.rook()).more_than_one() {
        found.push(hunt(contrast));
    }
    if has_queen(contrast.board(own.plies.min(SOON)), side) {
        found.extend([attack, exposure, castling_lost, castling_stopped, in_centre].map(|find| find(contrast)));
    }
    if is_ending(contrast.board(0)) {
        found.extend([opposition, activity, driven_back, cut_off].map(|find| find(contrast)));
    }
    found.into_iter().flatten().collect()
}

/// The side's pieces that attack the enemy's king or a square beside it.
fn besiegers(board: &Board, side: Color) -> impl Iterator<Item = Man> {
    let zone = board.king_of(!side).map_or(Bitboard::EMPTY, |king| attacks::king_attacks(king).with(king));
    Man::all(board, board.by_color(side) & !board.pawns() & !board.kings())
        .filter(move |man| board.attacks_from(man.square).intersects(zone))
}

/// The besiegers' number, in which a queen counts twice.
pub fn pressure(board: &Board, side: Color) -> f32 {
    besiegers(board, side).map(|man| if man.role == Role::Queen { 2.0 } else { 1.0 }).sum()
}

/// The plies of the side's early checks, except those whose checking piece is just being traded.
fn checks(prospect: Prospect) -> Vec<usize> {
    prospect
        .course
        .own_plies(SOON + 2)
        .filter(|&ply| prospect.course.gives_check(ply) && prospect.course.avenged(ply + 1).is_none())
        .collect()
}

fn hunt(contrast: &Contrast) -> Option<Asset> {
    let own = checks(contrast.own);
    let &[first @ (0 | 2), _, ..] = &own[..] else { return None };
    let more = own.len().checked_sub(checks(contrast.rival).len())?.min(3);
    let king = contrast.board(first).king_of(!contrast.side)?;
    let course = contrast.own.course;
    let is_sacrifice = first == 0 && !contrast.stays(0) && course.lead(2) <= course.lead(0) - 2;
    Some(if is_sacrifice {
        Cause::Sacrifice(king).after(3, 1.8)
    } else {
        Cause::KingHunt(king).after(first + 1, 0.45 * more as f32)
    })
}

fn attack(contrast: &Contrast) -> Option<Asset> {
    let side = contrast.side;
    let peak = |prospect: Prospect| {
        let plies = prospect.course.own_plies(SOON).rev();
        plies.map(|ply| (pressure(prospect.course.board(ply + 1), side) as i32, ply)).max_by_key(|&(force, _)| force)
    };
    let (force, ply) = peak(contrast.own)?;
    let known = peak(contrast.rival).map_or(0, |(force, _)| force).max(pressure(contrast.before.board(), side) as i32);
    let board = contrast.board(ply + 1);
    let mut men = Vec::from_iter(besiegers(board, side));
    men.sort_by_key(|man| (man.square != contrast.moved(ply).to(), -man.value()));
    let &[first, second, ..] = &men[..] else { return None };
    let worth = 0.25 * (force - known) as f32 + 0.1 * force as f32;
    let later = contrast.board((ply + 5).min(contrast.own.course.moves.len()));
    let is_kept_up = has_queen(later, side) && besiegers(later, side).count() > 1;
    (force > known && force >= 3 && contrast.is_safe(ply) && is_kept_up)
        .then_some(Cause::KingAttack(board.king_of(!side)?, [first, second]).after(ply + 1, worth))
}

/// How many of the side's pawns stand beside the king or up to two ranks ahead, on its file or the next ones.
fn shelter(board: &Board, side: Color, king: Square) -> f32 {
    let covers = |pawn: &Square| {
        pawn.file().distance(king.file()) <= 1
            && rank_for(side, *pawn).checked_sub(rank_for(side, king)).is_some_and(|ahead| ahead <= 2)
    };
    board.by_piece(side.pawn()).into_iter().filter(covers).count() as f32
}

fn is_in_centre(king: Square) -> bool {
    matches!(king.file(), File::D | File::E)
}

fn exposure(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let king = contrast.before.board().king_of(enemy).filter(|&king| !is_in_centre(king))?;
    let (plies, bared) = contrast.growth(|board| -shelter(board, enemy, king))?;
    let later = (plies..=contrast.own.plies).map(|ply| pressure(contrast.board(ply), contrast.side));
    let worth = 0.4 * bared + 0.15 * later.fold(0.0, f32::max);
    let is_forced = plies == 0 || contrast.moved(plies - 1).is_capture();
    (is_forced && plies <= SOON && contrast.board(plies).king_of(enemy) == Some(king))
        .then(|| Cause::KingExposed(king).after(plies, worth))
}

pub fn has_castled(position: &Chess, side: Color) -> bool {
    let is_on_wing = |king: Square| matches!(king.file(), File::A | File::B | File::C | File::G | File::H);
    position.board().king_of(side).is_some_and(is_on_wing)
}

fn castling_lost(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let is_safe = |position: &Chess| position.castles().has_color(enemy) || has_castled(position, enemy);
    let plies = contrast.own.course.positions.iter().take(SOON).position(|position| !is_safe(position))?;
    let is_forced =
        plies == 0 || contrast.own.course.positions[plies - 1].is_check() || contrast.moved(plies - 1).is_capture();
    (is_forced && contrast.before.castles().has_color(enemy) && is_safe(contrast.rival.end()))
        .then(|| Cause::CastlingLost.after(plies, 1.0))
}

/// The first move attacks a square that the enemy's king must cross to castle short, and that king never castles in the
/// line.
fn castling_stopped(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let watcher = contrast.own.course.mover(0).filter(|_| contrast.stays(0))?;
    let path = Bitboard::from_iter([File::F, File::G].map(|file| Square::from_coords(file, enemy.backrank())));
    let could_castle = contrast.own.course.positions[1].castles().has(enemy, CastlingSide::KingSide);
    let is_watched = (1..=contrast.own.plies.min(SOON)).all(|ply| {
        Man::on(contrast.board(ply), watcher.square) == Some(watcher)
            && contrast.board(ply).attacks_from(watcher.square).intersects(path)
    });
    let was_watched = contrast.before.board().attacks_from(contrast.moved(0).from()?).intersects(path);
    (could_castle && is_watched && !was_watched && !has_castled(contrast.own.end(), enemy))
        .then(|| Cause::StopsCastling(watcher).after(1, 0.9))
}

/// The king is checked in the centre before it has castled, with a file beside it opening.
fn in_centre(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let ply = *checks(own).first().filter(|&&ply| ply < SOON && contrast.stays(ply))?;
    let board = contrast.board(ply);
    let king = board.king_of(!side).filter(|&king| is_in_centre(king))?;
    let is_opening = [File::D, File::E].into_iter().any(|file| !(board.pawns() & Bitboard::from(file)).more_than_one());
    // A bishop's or a knight's check that is simply met does no harm by itself.
    let is_felt =
        matches!(contrast.moved(ply).role(), Role::Rook | Role::Queen) || !own.end().castles().has_color(!side);
    let worth = 0.7 + 0.3 * f32::from(has_castled(rival.end(), !side));
    (is_opening && is_felt && !has_castled(own.end(), !side)).then(|| Cause::KingInCentre(king).after(ply + 1, worth))
}

/// The enemy's king has no way off its first rank, and is checked along it or must fear that.
fn back_rank(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let rank = Bitboard::from(enemy.backrank());
    let is_pressed = |prospect: Prospect, ply: usize| {
        let board = prospect.course.board(ply + 1);
        let played = prospect.course.moves[ply];
        let king = board
            .king_of(enemy)
            .filter(|&king| rank.contains(king) && has_castled(&prospect.course.positions[ply], enemy))?;
        let is_shut_in = (attacks::king_attacks(king) & !rank).is_subset(board.by_piece(enemy.pawn()));
        let guards = board.rooks_and_queens() & board.by_color(enemy) & rank;
        let hits_last_guard = guards.single_square().is_some_and(|guard| threat_to(board, guard) > 0);
        let checks_along = prospect.course.gives_check(ply) && rank.contains(played.to());
        let is_heavy = matches!(played.role(), Role::Rook | Role::Queen) && prospect.course.avenged(ply + 1).is_none();
        (is_shut_in && is_heavy && (checks_along || hits_last_guard)).then_some((ply, king))
    };
    let first = |prospect: Prospect| prospect.course.own_plies(SOON).find_map(|ply| is_pressed(prospect, ply));
    let (ply, king) = first(contrast.own).filter(|_| first(contrast.rival).is_none())?;
    Some(Cause::WeakBackRank(king).after(ply + 1, 0.95))
}

fn castles(contrast: &Contrast) -> Option<Asset> {
    // An opponent who castles has gained something only if the better move would have kept the king where it is.
    let is_only_here = contrast.played().is_none()
        || !contrast.rival.end().castles().has_color(contrast.side)
            && !has_castled(contrast.rival.end(), contrast.side);
    (contrast.moved(0).is_castle() && is_only_here && has_queen(contrast.board(0), !contrast.side))
        .then(|| Cause::Castles.after(1, 0.7))
}

fn opposition(contrast: &Contrast) -> Option<Asset> {
    let board = contrast.board(1);
    let own = board.king_of(contrast.side)?;
    let enemy = board.king_of(!contrast.side)?;
    let faces = own.distance(enemy) == 2 && (own.file() == enemy.file() || own.rank() == enemy.rank());
    (is_pawn_ending(board) && faces && contrast.moved(0).role() == Role::King).then(|| Cause::Opposition.after(1, 1.0))
}

/// The king walks towards the pawns, of either colour, and gets nearer to them than in the rival line.
fn activity(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, .. } = *contrast;
    let pawns = contrast.before.board().pawns();
    let nearness = |board: &Board| {
        let Some(king) = board.king_of(side) else { return 0.0 };
        let steps: u32 = pawns.into_iter().map(|pawn| pawn.distance(king)).sum();
        0.5 * rank_for(side, king) as f32 - steps as f32 / pawns.count().max(1) as f32
    };
    let (plies, nearer) = contrast.growth(nearness).filter(|&(plies, _)| (1..=SOON).contains(&plies))?;
    let goal = contrast.board(own.plies.min(plies + 2)).king_of(side)?;
    let step = contrast.moved(plies - 1);
    let goes_forward = rank_for(side, step.to()) > rank_for(side, step.from()?);
    let is_free_choice = goes_forward || !own.course.positions[plies - 1].is_check();
    is_free_choice.then(|| Cause::ActiveKing(goal).after(plies, 0.3 + 0.3 * nearer.min(3.0)))
}

/// A rook takes a file between the enemy's king and all the side's pawns, and the king never crosses it.
fn cut_off(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, .. } = *contrast;
    let rook = own.course.mover(0).filter(|man| man.role == Role::Rook && contrast.is_safe(0))?;
    let file = rook.square.file();
    let wing = |square: Square| square.file().cmp(&file);
    let board = contrast.board(1);
    let kings_wing = wing(board.king_of(!side)?);
    let pawns = board.by_piece(side.pawn());
    let parts = kings_wing.is_ne() && pawns.any() && pawns.into_iter().all(|pawn| wing(pawn) == kings_wing.reverse());
    let is_new = contrast.moved(0).from()?.file() != file && !board.pawns().intersects(Bitboard::from(file));
    (parts && is_new && wing(own.end().board().king_of(!side)?) == kings_wing)
        .then(|| Cause::CutsOff(rook).after(1, 1.1))
}

fn driven_back(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let king =
        contrast.own.course.mover(1).filter(|man| man.role == Role::King && contrast.own.course.gives_check(0))?;
    let retreats = rank_for(enemy, king.square) < rank_for(enemy, contrast.moved(1).from()?);
    (retreats && contrast.stays(0)).then(|| Cause::KingDrivenBack(king.square).after(2, 0.6))
}
