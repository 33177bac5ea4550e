//! What the move under review, which is the enemy's, spoils by itself, as far as its punishment bears that out.

use shakmaty::{Bitboard, File, Move, Position, Role, Square};

use super::pieces::{at_home, scope};
use super::{Asset, Cause, Contrast, has_queen, rank_for};
use crate::coach::reason::pressure::{Man, capture_gain, threat_to, value};

/// A piece with so many more safe squares than another is the more active by far.
const MORE_ACTIVE: i32 = 3;
const LAST_OPENING_MOVE: u32 = 14;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    let finders = [misplaced, pawn_hunt, idle_move, filled_square, left_guard, blocked, taken_retreat, bad_trade];
    finders.into_iter().filter_map(|find| find(contrast)).collect()
}

/// The man who has made the move, where he now stands.
fn mover(contrast: &Contrast) -> Option<Man> {
    Man::on(contrast.board(0), contrast.played().filter(|played| !played.is_castle())?.to())
}

/// The piece that the enemy has just moved has to go back, is a queen that is chased, or is a knight on the rim.
fn misplaced(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, .. } = *contrast;
    let played = contrast.played().filter(|played| !played.is_capture())?;
    let man = Man::on(contrast.board(0), played.to()).filter(|man| !matches!(man.role, Role::Pawn | Role::King))?;
    let next = (1..own.plies).step_by(2).find(|&ply| contrast.moved(ply).from() == Some(man.square));
    if own.course.takes_within(man.square, next.unwrap_or(own.plies)) {
        return None;
    }
    let chased = next.filter(|&ply| threat_to(contrast.board(ply), man.square) > 0);
    if let Some(ply) = chased.filter(|&ply| ply <= 3 && Some(contrast.moved(ply).to()) == played.from()) {
        return Some(Cause::GoesBack(man, contrast.moved(ply).to()).after(ply + 1, 1.0));
    }
    let is_early =
        man.role == Role::Queen && at_home(contrast.board(0), !side).more_than_one() && rank_for(!side, man.square) > 2;
    if is_early && chased.is_some() && contrast.before.fullmoves().get() <= LAST_OPENING_MOVE {
        return Some(Cause::EarlyQueen(man.square).after(0, 0.8));
    }
    let goes_to_rim = |step: Move| step.role() == Role::Knight && matches!(step.to().file(), File::A | File::H);
    let is_on_rim = goes_to_rim(played) && !contrast.rival.course.previous.is_some_and(goes_to_rim);
    (is_on_rim && next.is_none_or(|ply| ply > 3)).then(|| Cause::OnRim(man.square).after(0, 0.5))
}

fn pawn_hunt(contrast: &Contrast) -> Option<Asset> {
    let queen = mover(contrast).filter(|man| man.role == Role::Queen)?;
    let enemy = !contrast.side;
    let is_far =
        rank_for(enemy, queen.square) >= 5 && matches!(queen.square.file(), File::A | File::B | File::G | File::H);
    let laggard = Man::all(contrast.board(0), at_home(contrast.board(0), enemy)).next()?;
    (is_far && contrast.played()?.capture() == Some(Role::Pawn) && threat_to(contrast.board(0), queen.square) == 0)
        .then(|| Cause::PawnHunt(queen.square, laggard).after(0, 0.8))
}

/// Early in the game, a flank pawn or a piece that is out already moves, where the better move brings out another.
fn idle_move(contrast: &Contrast) -> Option<Asset> {
    let enemy = !contrast.side;
    let played = contrast.played().filter(|played| !played.is_capture() && !played.is_castle())?;
    let home = at_home(contrast.before.board(), enemy);
    let better = contrast.rival.course.previous?;
    let develops = better.from().is_some_and(|origin| home.contains(origin));
    let is_flank_pawn = played.role() == Role::Pawn && !matches!(played.to().file(), File::C | File::D | File::E);
    let is_out_already = played.role() != Role::Pawn && !home.contains(played.from()?);
    let is_forced = threat_to(contrast.before.board(), played.from()?) > 0 || contrast.before.is_check();
    let is_early = contrast.before.fullmoves().get() <= LAST_OPENING_MOVE
        && home.more_than_one()
        && contrast.before.board().kings().intersects(enemy.backrank());
    let laggard = Man::on(contrast.board(0), better.from().filter(|_| develops).or(home.first())?)?;
    let is_loosening =
        is_flank_pawn && matches!(played.to().file(), File::F | File::G) && has_queen(contrast.board(0), contrast.side);
    let cause = if is_loosening { Cause::Loosens(played.to()) } else { Cause::NeglectsDevelopment(laggard) };
    (is_early && !is_forced && (is_flank_pawn || is_out_already) && (develops || better.is_castle() || is_loosening))
        .then(|| cause.after(0, 0.55))
}

/// A pawn takes where the better move puts a piece that then stays there.
fn filled_square(contrast: &Contrast) -> Option<Asset> {
    let played = contrast.played().filter(|played| played.is_capture() && played.role() == Role::Pawn)?;
    let rival = contrast.rival.course;
    let better = rival.previous.filter(|better| better.to() == played.to() && better.role() != Role::Pawn)?;
    let is_left = !rival.takes_within(better.to(), 3) && !contrast.own.course.takes_within(played.to(), 3);
    (is_left && better.role() != Role::King && rank_for(!contrast.side, played.to()) >= 4)
        .then(|| Cause::FillsSquare(better.role(), played.to()).after(0, 0.65))
}

/// The reply goes to a square where the man who has moved away would have taken it with profit.
fn left_guard(contrast: &Contrast) -> Option<Asset> {
    let played = contrast.played()?;
    let reply = contrast.moved(0);
    let mut unmoved = contrast.before.board().clone();
    let intruder = unmoved.remove_piece_at(reply.from()?)?;
    let taken = unmoved.role_at(reply.to()).map_or(0, value);
    unmoved.set_piece_at(reply.to(), intruder);
    let was_guarded =
        unmoved.attacks_from(played.from()?).contains(reply.to()) && threat_to(&unmoved, reply.to()) > taken;
    let is_free = threat_to(contrast.board(1), reply.to()) == 0
        && !contrast.board(0).attacks_from(played.to()).contains(reply.to());
    (was_guarded && is_free && !played.is_castle() && played.to() != reply.to() && played.from() != Some(reply.to()))
        .then(|| Cause::LeavesGuard(played.role(), reply.to()).after(0, 0.45))
}

/// The move shuts in a bishop of its own side, or stands before a centre pawn that has yet to free one.
fn blocked(contrast: &Contrast) -> Option<Asset> {
    let blocker = mover(contrast).filter(|_| contrast.played().is_some_and(|played| !played.is_capture()))?;
    let enemy = !contrast.side;
    let board = contrast.board(0);
    let stays_put = |man: &Man| Man::on(contrast.board(contrast.own.plies.min(4)), man.square) == Some(*man);
    let bishops = Man::all(board, board.by_piece(enemy.bishop()).without(blocker.square));
    let is_shut = |bishop: &Man| {
        let left = scope(board, bishop.square);
        left <= 2 && scope(contrast.before.board(), bishop.square) - left >= MORE_ACTIVE
    };
    let behind = Square::from_coords(blocker.square.file(), enemy.relative_rank(shakmaty::Rank::Second));
    let is_in_front = matches!(blocker.square.file(), File::D | File::E) && rank_for(enemy, blocker.square) == 3;
    let has_idle_bishop =
        Man::all(board, at_home(board, enemy) & board.bishops()).any(|man| scope(board, man.square) == 0);
    let pawn = Man::on(board, behind)
        .filter(|_| is_in_front && has_idle_bishop && board.by_piece(enemy.pawn()).contains(behind));
    let blocked = pawn.or_else(|| bishops.filter(is_shut).find(stays_put))?;
    stays_put(&blocker).then(|| Cause::Blocks(blocker, blocked).after(0, 0.6))
}

/// The reply attacks a piece that could have gone to the square which the move has filled, and has one other at most.
fn taken_retreat(contrast: &Contrast) -> Option<Asset> {
    let blocker = mover(contrast).filter(|_| contrast.played().is_some_and(|played| !played.is_capture()))?;
    let board = contrast.board(1);
    let is_hemmed_in = |man: &Man| {
        let mut freed = board.clone();
        let Some(piece) = freed.remove_piece_at(man.square) else { return false };
        freed.set_piece_at(blocker.square, piece);
        let is_attacked = threat_to(board, man.square) > 0 && threat_to(contrast.board(0), man.square) == 0;
        let is_back = rank_for(piece.color, blocker.square) < rank_for(piece.color, man.square);
        is_attacked
            && is_back
            && board.attacks_from(man.square).contains(blocker.square)
            && threat_to(&freed, blocker.square) == 0
    };
    let hemmed =
        Man::all(board, board.by_color(!contrast.side) & (board.knights() | board.bishops())).find(is_hemmed_in)?;
    let flights = board.attacks_from(hemmed.square) & !board.by_color(!contrast.side);
    let is_cornered =
        flights.into_iter().filter(|&flight| capture_gain(board, hemmed.square, flight) >= 0).count() <= 1;
    (is_cornered && !contrast.moved(0).is_capture()).then(|| Cause::TakesRetreat(blocker, hemmed).after(1, 0.9))
}

/// The move begins an even trade that helps the side which recaptures.
fn bad_trade(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, before, .. } = *contrast;
    let played = contrast.played().filter(|_| own.course.avenged(0).is_some())?;
    let taken = Man::on(before.board(), played.to()).filter(|taken| taken.value() == value(played.role()))?;
    let taker = own.course.mover(0)?;
    let origin = contrast.moved(0).from()?;
    let is_doubled = |ply: usize, square: Square| {
        (contrast.board(ply).by_piece(side.pawn()) & Bitboard::from(square.file())).more_than_one()
    };
    let gained_scope = scope(contrast.board(1), taker.square) - scope(before.board(), origin);
    let lost_scope = scope(before.board(), played.from()?) - scope(before.board(), taken.square);
    let is_piece = !matches!(taker.role, Role::Pawn | Role::King);
    Some(match () {
        () if taker.role == Role::Pawn
            && is_doubled(0, origin)
            && !is_doubled(1, origin)
            && !is_doubled(1, taker.square) =>
        {
            Cause::MendsPawns(taker.square).after(1, 0.7)
        }
        () if taken.role != Role::Pawn && lost_scope >= MORE_ACTIVE && rank_for(side, taken.square) <= 3 => {
            Cause::GivesActive(played.role(), taken).after(0, 0.65)
        }
        () if is_piece && taker.role != Role::Queen && gained_scope >= MORE_ACTIVE && contrast.stays(0) => {
            Cause::TradeDevelops(taker).after(1, 0.6)
        }
        () => return None,
    })
}
