//! What the pieces do: threats that win time, development, good posts and bad ones.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, Color, File, Move, Position, Role, Square, attacks};

use super::king::has_castled;
use super::pawns::front_span;
use super::{Asset, Cause, Contrast, is_central, is_ending, rank_for};
use crate::coach::reason::pressure::{Man, attackers, line_ups, targets, threat_to};

/// A piece with no more safe squares than this is out of play.
const CRAMPED: i32 = 2;
/// So many more safe squares are a gain worth telling.
const MORE_SCOPE: i32 = 3;
/// With no more pawns than this, most files are open.
const FEW_PAWNS: usize = 7;
const SIEGE_PLIES: usize = 5;
const LAST_DEVELOPING_MOVE: u32 = 20;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    let early = contrast.own.course.own_plies(3).filter(|&ply| contrast.is_safe(ply));
    // A tempo means little in an ending, where it is the pawns that count.
    let share = if is_ending(contrast.board(0)) { 0.7 } else { 1.0 };
    let tempo = |ply| attack(contrast, ply).map(|asset| Asset { worth: share * asset.worth, ..asset });
    let by_move = early.flat_map(|ply| [tempo(ply), pin(contrast, ply), post(contrast, ply)]);
    let by_line = [siege, guard, denial, development, route, shut_in, opened_line].map(|find| find(contrast));
    by_move.chain(by_line).flatten().collect()
}

/// How many squares a man can go to without being taken by a pawn.
pub fn scope(board: &Board, square: Square) -> i32 {
    let Some(owner) = board.color_at(square) else { return 0 };
    let guarded = board.by_piece((!owner).pawn()).into_iter().flat_map(|pawn| attacks::pawn_attacks(!owner, pawn));
    (board.attacks_from(square) & !board.by_color(owner) & !Bitboard::from_iter(guarded)).count() as i32
}

fn pieces(board: &Board, side: Color) -> impl Iterator<Item = Man> {
    Man::all(board, board.by_color(side) & !board.pawns() & !board.kings())
}

/// A move threatens to win one man or two.
fn attack(contrast: &Contrast, ply: usize) -> Option<Asset> {
    let course = contrast.own.course;
    let board = contrast.board(ply + 1);
    let is_new = |man: &Man| threat_to(board, man.square) > 0 && threat_to(contrast.board(ply), man.square) == 0;
    let mut men = Vec::from_iter(Man::all(board, board.by_color(!contrast.side) & !board.kings()).filter(is_new));
    men.sort_by_key(|man| Reverse(man.value()));
    let target = *men.first()?;
    if course.gives_check(ply) && target.role != Role::Pawn {
        let king = Man::on(board, board.king_of(!contrast.side)?)?;
        return Some(Cause::DoubleAttack([king, target]).after(ply + 1, 1.0));
    }
    // The move that was played gains the same tempo.
    let rival = contrast.rival.course;
    if ply == 0
        && men.len() == 1
        && contrast.played().is_none()
        && Man::on(rival.board(1), target.square) == Some(target)
        && threat_to(rival.board(1), target.square) > 0
    {
        return None;
    }
    if let Some(&second) = men.get(1) {
        return Some(Cause::DoubleAttack([target, second]).after(ply + 1, 0.9));
    }
    if pin(contrast, ply).is_some_and(|pin| pin.cause.targets() == [target]) {
        return None;
    }
    let added = attackers(board, target.square) & !attackers(contrast.board(ply), target.square);
    let attacker =
        Man::all(board, added).max_by_key(|man| man.square == contrast.moved(ply).to()).or(course.mover(ply))?;
    let flight = course.moves.get(ply + 1).filter(|reply| reply.from() == Some(target.square) && !reply.is_capture());
    let Some(flight) = flight.filter(|_| target.role != Role::Pawn).map(|flight| flight.to()) else {
        let is_taken = course.own_plies(contrast.own.plies).any(|later| course.victim(later) == Some(target));
        let enemy = !contrast.side;
        let goes_back =
            |reply: &&Move| reply.from().is_some_and(|from| rank_for(enemy, reply.to()) < rank_for(enemy, from));
        let retreat = course.moves.get(ply + 1).filter(|reply| !reply.is_capture()).filter(goes_back);
        let guard = retreat.and(course.mover(ply + 1)).filter(|guard| {
            let later = contrast.board(ply + 2);
            later.attacks_from(guard.square).contains(target.square) && threat_to(later, target.square) == 0
        });
        return Some(match guard {
            Some(guard) => Cause::TiesDown(guard, target).after(ply + 2, 0.8),
            None => Cause::Attack(attacker, target).after(ply + 1, if is_taken { 0.85 } else { 0.45 }),
        });
    };
    let enemy = !contrast.side;
    let is_poor = rank_for(enemy, flight) < rank_for(enemy, target.square)
        && (rank_for(enemy, flight) == 1 || scope(contrast.board(ply + 2), flight) <= CRAMPED);
    let has_just_come = Man::on(contrast.before.board(), target.square) != Some(target) && ply == 0;
    let worth = 0.5 + 0.25 * f32::from(is_poor) + 0.25 * f32::from(has_just_come);
    Some(Cause::DrivesAway(attacker, target, is_poor.then_some(flight)).after(ply + 1, worth))
}

/// A piece gets to a better square.
fn post(contrast: &Contrast, ply: usize) -> Option<Asset> {
    let Contrast { side, own, .. } = *contrast;
    let man = own.course.mover(ply)?;
    let from = contrast.moved(ply).from()?;
    let board = contrast.board(ply + 1);
    let rank = rank_for(side, man.square);
    let file = Bitboard::from(man.square.file());
    let can_be_chased = (front_span(side, man.square) & !file).intersects(board.by_piece((!side).pawn()));
    let is_minor = matches!(man.role, Role::Knight | Role::Bishop);
    let is_forward = (4..=6).contains(&rank) && rank >= rank_for(side, from);
    let is_guarded = attacks::pawn_attacks(!side, man.square).intersects(board.by_piece(side.pawn()));
    let lingers = own.course.moves.get(ply + 2).is_none_or(|next| next.from() != Some(man.square));
    let (cause, worth) = match man.role {
        Role::Pawn | Role::King => return None,
        _ if is_minor && is_forward && rank > 4 && is_guarded && lingers && !can_be_chased => {
            (Cause::Outpost(man), 0.75)
        }
        Role::Knight if is_forward && lingers && (is_central(man.square.file()) || rank == 6) => {
            (Cause::Post(man), 0.5)
        }
        Role::Rook | Role::Queen if rank >= 6 && rank_for(side, from) < 6 && own.course.victim(ply).is_none() => {
            (Cause::Invades(man), 0.65)
        }
        Role::Rook if !file.contains(from) && !file.intersects(board.pawns()) && board.pawns().count() > FEW_PAWNS => {
            (Cause::OpenFile(man.square), 0.45)
        }
        _ => return None,
    };
    // A piece that only takes back has not chosen its square.
    Some(cause.after(ply + 1, worth * if own.course.avenged(ply).is_some() { 0.7 } else { 1.0 }))
}

/// The first move is a knight's first step of two to a square deep in the enemy's half, which it does not reach in
/// the rival line. Later steps differ from one good line to the next.
fn route(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let first = own.course.mover(0).filter(|man| man.role == Role::Knight && !contrast.moved(0).is_capture())?;
    let step = own.course.own_plies(own.plies).skip(1).find(|&ply| {
        contrast.moved(ply).from().and_then(|origin| own.course.traced_back(origin, ply, 1)) == Some(first)
    })?;
    let depth = |square| rank_for(side, square);
    let is_goal = |man: &Man| depth(man.square) > depth(first.square).max(4);
    let is_quiet = contrast.is_safe(step) && !contrast.moved(step).is_capture();
    let goal = own.course.mover(step).filter(|man| is_quiet && is_goal(man))?;
    let is_shared = rival.course.own_plies(rival.plies).any(|ply| rival.course.mover(ply) == Some(goal));
    (!is_shared).then(|| Cause::Heads(goal).after(1, 0.65))
}

fn pin(contrast: &Contrast, ply: usize) -> Option<Asset> {
    let attacker = contrast.own.course.mover(ply)?;
    let board = contrast.board(ply + 1);
    let mut pins = targets(board, attacker.square).flat_map(|target| line_ups(board, target.square));
    let pin = pins.find(|pin| {
        let mut opened = board.clone();
        opened.discard_piece_at(pin.front.square);
        let is_dearer = pin.behind.value() > pin.front.value() && threat_to(&opened, pin.behind.square) > 0;
        let is_felt = is_dearer && pin.front.role != Role::Pawn;
        pin.attacker == attacker && is_felt && pin.front.role != attacker.role
    })?;
    Some(Cause::Pins(pin).after(ply + 1, if threat_to(board, pin.front.square) > 0 { 1.1 } else { 0.5 }))
}

/// A man who stays where he is comes under the fire of two pieces or more, and of more than in the rival line.
fn siege(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, before, .. } = *contrast;
    let fire = |board: &Board, target: Man| {
        let is_there = Man::on(board, target.square) == Some(target) && board.color_at(target.square) == Some(!side);
        if is_there { attackers(board, target.square) & !board.pawns() } else { Bitboard::EMPTY }
    };
    let at = |ply: usize, target: Man| {
        let board = contrast.board(ply + 1);
        let besiegers = fire(board, target);
        let elsewhere = rival.course.positions[..=rival.plies].iter().chain([before]);
        let known = elsewhere.map(|position| fire(position.board(), target).count()).max()?;
        let newcomer = own.course.mover(ply).filter(|mover| besiegers.contains(mover.square))?;
        let other = Man::on(board, besiegers.without(newcomer.square).first()?)?;
        let lasts = fire(contrast.board(own.plies.min(ply + 3)), target).more_than_one();
        let is_propped = attacks::pawn_attacks(side, target.square).intersects(board.by_piece((!side).pawn()));
        (besiegers.count() > known && lasts && !is_propped && contrast.is_safe(ply))
            .then(|| Cause::Besieges(target, [newcomer, other]).after(ply + 1, 0.65))
    };
    let men = Man::all(contrast.board(0), contrast.board(0).by_color(!side) & !contrast.board(0).kings());
    men.flat_map(|target| own.course.own_plies(SIEGE_PLIES).find_map(|ply| at(ply, target)))
        .min_by_key(|asset| asset.plies)
}

/// The first move protects a man who stays where he is, and whom the rival line loses.
fn guard(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, rival, .. } = *contrast;
    let board = contrast.board(1);
    let is_saved = |man: &Man| {
        threat_to(contrast.board(0), man.square) > 0
            && threat_to(board, man.square) == 0
            && rival.course.victim(1) == Some(*man)
    };
    let ward = Man::all(board, board.by_color(side) & contrast.board(0).by_color(side)).find(is_saved)?;
    (!contrast.moved(0).is_capture()).then(|| Cause::Guards(ward).after(1, 0.4))
}

/// The first move takes away the square to which the enemy's best answer goes in the rival line.
fn denial(contrast: &Contrast) -> Option<Asset> {
    let answer: Move = *contrast.rival.course.moves.get(1).filter(|answer| !answer.is_capture())?;
    let man = Man::on(contrast.rival.course.board(1), answer.from()?)?;
    let mut arrived = contrast.board(1).clone();
    let piece = arrived.remove_piece_at(man.square).filter(|piece| piece.role == man.role && !answer.is_castle())?;
    let is_open = contrast.board(1).attacks_from(man.square).contains(answer.to()) || man.role == Role::Pawn;
    let is_free = arrived.piece_at(answer.to()).is_none();
    arrived.set_piece_at(answer.to(), piece);
    let is_denied = threat_to(&arrived, answer.to()) > 0 && threat_to(contrast.rival.course.board(2), answer.to()) == 0;
    let is_by_move = attackers(&arrived, answer.to()).contains(contrast.moved(0).to());
    (is_open && is_free && is_denied && is_by_move && contrast.side == contrast.before.turn())
        .then(|| Cause::Denies(man, answer.to()).after(1, 0.5))
}

pub fn at_home(board: &Board, side: Color) -> Bitboard {
    (board.knights() | board.bishops()) & board.by_color(side) & side.backrank()
}

fn development(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, before, .. } = *contrast;
    let unmoved = |board: &Board, side| (at_home(board, side) & at_home(before.board(), side)).count() as f32;
    let lead = |board: &Board| unmoved(board, !side) - unmoved(board, side);
    let edge = contrast.edge(lead);
    if before.fullmoves().get() > LAST_DEVELOPING_MOVE || edge < 0.0 {
        return None;
    }
    let end = own.end().board();
    let laggard = (at_home(end, !side) & at_home(before.board(), !side)).first().and_then(|home| Man::on(end, home));
    let is_ahead = edge >= 1.0 && lead(end) >= 2.0 && (has_castled(before, side) || !has_castled(before, !side));
    if let Some(laggard) = laggard.filter(|_| is_ahead && !contrast.moved(0).is_capture()) {
        return Some(Cause::AheadInDevelopment(laggard).after(1, 0.25 + 0.2 * edge));
    }
    let develops = at_home(contrast.board(1), side).count() < at_home(contrast.board(0), side).count();
    let man = own.course.mover(0).filter(|_| develops && contrast.stays(0) && side == before.turn())?;
    Some(Cause::Develops(man).after(1, 0.35 + 0.15 * edge))
}

/// An enemy bishop has next to no moves up to the line's end, and has play in the rival line.
fn shut_in(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, before, .. } = *contrast;
    let asset = |man: Man| {
        let is_cramped = |ply: usize| {
            Man::on(contrast.board(ply), man.square) == Some(man) && scope(contrast.board(ply), man.square) <= CRAMPED
        };
        let onset = (0..=own.plies).rev().take_while(|&ply| is_cramped(ply)).last().filter(|&ply| ply <= 4)?;
        let scope_on = |board: &Board| (Man::on(board, man.square) == Some(man)).then(|| scope(board, man.square));
        let is_at_home = rank_for(!side, man.square) == 1 && scope_on(before.board()).is_some();
        let free =
            rival.course.positions[..=rival.plies].iter().filter_map(|position| scope_on(position.board())).max();
        let lost = free? - scope(own.end().board(), man.square);
        let plies = if scope_on(before.board()).is_some_and(|scope| scope <= CRAMPED) { onset.max(1) } else { onset };
        let shutter = plies.checked_sub(1).map(|ply| contrast.moved(ply)).or(contrast.played())?;
        let is_near = shutter.to().distance(man.square) <= 3 && !matches!(shutter.to().file(), File::A | File::H);
        let is_by_pawn = shutter.role() == Role::Pawn && is_near;
        let is_driven_there = plies > 0 && shutter.to() == man.square;
        (man.role == Role::Bishop && lost > 1 && (is_by_pawn || is_driven_there) && !is_at_home)
            .then(|| Cause::ShutIn(man).after(plies, 0.4 + 0.1 * lost as f32))
    };
    pieces(own.end().board(), !side).find_map(asset)
}

/// A pawn steps out of a bishop's or a rook's way.
fn opened_line(contrast: &Contrast) -> Option<Asset> {
    let settled = contrast.board(contrast.own.plies.min(2));
    let gain = |man: &Man| scope(settled, man.square) - scope(contrast.board(0), man.square);
    let sliders = pieces(contrast.board(0), contrast.side).filter(|man| matches!(man.role, Role::Bishop | Role::Rook));
    let freed = sliders.filter(|man| Man::on(settled, man.square) == Some(*man)).max_by_key(gain)?;
    let is_through_pawn = contrast.board(0).attacks_from(freed.square).contains(contrast.moved(0).from()?);
    (contrast.moved(0).role() == Role::Pawn && is_through_pawn && gain(&freed) >= MORE_SCOPE)
        .then(|| Cause::OpensLine(freed).after(1, 0.15 + 0.08 * gain(&freed).min(4) as f32))
}
