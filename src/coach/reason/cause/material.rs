//! Material that goes slowly, and trades that suit one side.

use shakmaty::{Board, Color, Position, Role};

use super::king::pressure;
use super::{Asset, Cause, Contrast, has_queen, is_ending, is_pawn_ending, piece_count, rank_for};
use crate::coach::reason::course::material_lead;
use crate::coach::reason::material_win::{Spoils, lasting_lead};
use crate::coach::reason::motif::Motif;
use crate::coach::reason::pressure::{Man, threat_to, value};
use crate::coach::reason::tactics::first_trap;

/// A trap is told if it comes within this many plies, and a trade if within `TRADE_PLIES`.
const TRAP_PLIES: usize = 7;
const TRADE_PLIES: usize = 4;
/// A piece that is taken later than this has mostly been given up for something.
const PIECE_PLIES: usize = 5;
/// The score must show this share of a slow gain.
const LEAST_SCORED_SHARE: f32 = 0.6;
/// A king is under attack from this value of `pressure` on.
const ATTACK_PRESSURE: f32 = 3.0;
/// With these winning chances, an ending suits a side.
const FAVOURED: f32 = 58.0;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    [slow_gain, two_pieces, first_capture, trap, recapture, pawn_ending, trade, bishop_pair]
        .into_iter()
        .filter_map(|find| find(contrast))
        .collect()
}

fn slow_gain(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let lead = own.course.lead(own.plies).min(lasting_lead(own.course));
    // Where both moves take something, winning it back is a gain too.
    let start = material_lead(contrast.before.board(), side).min(own.course.lead(0));
    let gain = lead - start.max(rival.course.lead(rival.plies));
    if gain <= 0 || contrast.advantage < LEAST_SCORED_SHARE * gain as f32 {
        return None;
    }
    let is_gain = |&ply: &usize| {
        // A piece that is only traded does not fall, even if the trade costs a pawn, and nor does one that is given up.
        own.course
            .victim(ply)
            .is_some_and(|victim| 2 * gain >= victim.value() && (victim.role == Role::Pawn || ply < PIECE_PLIES))
            && own.course.profit(ply) > 0
            && (ply == 0 || own.course.avenged(ply).is_none())
            && !is_lost_anyway(contrast, ply)
    };
    let is_barter = |&(spoils, _): &(Spoils, usize)| !spoils.given().is_empty();
    let spoils = spoils(contrast);
    // A pawn is not what is won in a line where a piece has been won first.
    let is_lesser = |&ply: &usize| {
        own.course.own_plies(ply).any(|earlier| own.course.profit(earlier) > own.course.profit(ply).max(2))
    };
    let single = own
        .course
        .own_plies(own.plies - 1)
        .find(is_gain)
        .filter(|ply| !is_lesser(ply))
        .filter(|_| !spoils.as_ref().is_some_and(is_barter));
    let (cause, plies) = match single {
        Some(ply) => (Cause::Falls(own.course.victim(ply)?), ply + 1),
        None => spoils.map(|(spoils, plies)| (Cause::Wins(spoils), plies))?,
    };
    Some(cause.after(plies, 0.8 + 0.5 * gain.min(3) as f32))
}

fn two_pieces(contrast: &Contrast) -> Option<Asset> {
    let (spoils, plies) = spoils(contrast).filter(|(spoils, _)| spoils.is_two_pieces_for_rook())?;
    let rival = Spoils::between(contrast.before.board(), contrast.rival.end().board(), contrast.side);
    (!rival.is_some_and(Spoils::is_two_pieces_for_rook)).then(|| Cause::Wins(spoils).after(plies, 1.8))
}

/// What the side has won at the line's end, and the plies that it takes. `None` if the enemy gives the material up
/// freely.
fn spoils(contrast: &Contrast) -> Option<(Spoils, usize)> {
    let Contrast { side, own, .. } = *contrast;
    let spoils_after = |plies| Spoils::between(contrast.before.board(), contrast.board(plies), side);
    let spoils = spoils_after(own.plies).filter(|spoils| !spoils.won().is_empty())?;
    let plies = (1..own.plies).find(|&plies| own.course.is_settled(plies) && spoils_after(plies) == Some(spoils))?;
    let mut captures = (0..plies).filter(|&ply| contrast.moved(ply).is_capture());
    let first = captures.clone().next()?;
    let is_sacrificed = first % 2 == 1 && threat_to(contrast.board(first), contrast.moved(first).from()?) == 0;
    let is_gain =
        own.course.lead(plies) > material_lead(contrast.before.board(), side) || spoils.is_two_pieces_for_rook();
    (is_gain && !is_sacrificed).then_some((spoils, captures.next_back()? + 1))
}

/// A man is taken early, and not in a trade. A pawn counts even if it is given back later.
fn first_capture(contrast: &Contrast) -> Option<Asset> {
    let course = contrast.own.course;
    let start = material_lead(contrast.before.board(), contrast.side);
    let stays_ahead = course.lead(contrast.own.plies) > start;
    let is_won = |&ply: &usize| {
        let is_prepared = ply == 0
            || course.drives_away(0)
            || course.moves[0].to() == course.moves[ply].from().unwrap_or(course.moves[ply].to());
        course.victim(ply).is_some_and(|victim| victim.role == Role::Pawn || stays_ahead)
            && is_prepared
            && contrast.stays(ply)
            && course.avenged(ply).is_none()
            && !is_lost_anyway(contrast, ply)
    };
    let ply = course.own_plies(3).find(is_won)?;
    let has_gained = [2, 4].into_iter().all(|later| course.lead((ply + later).min(course.moves.len())) > start);
    has_gained.then_some(Cause::Falls(course.victim(ply)?).after(ply + 1, 0.9))
}

fn trap(contrast: &Contrast) -> Option<Asset> {
    let tactic = first_trap(contrast.own.course, TRAP_PLIES)?;
    let Motif::Trapped(victim) = tactic.motif else { return None };
    Some(Cause::Traps(victim).after(tactic.ply + 1, 1.6))
}

/// Whether the rival line takes the same man, so that he is not what the two differ in.
fn is_lost_anyway(contrast: &Contrast, ply: usize) -> bool {
    let rival = contrast.rival;
    rival.course.own_plies(rival.plies).any(|other| rival.course.victim(other) == contrast.own.course.victim(ply))
}

/// The better move answers the enemy's capture, and the move played leaves it.
fn recapture(contrast: &Contrast) -> Option<Asset> {
    let course = contrast.own.course;
    let victim = course.victim(0).filter(|_| course.avenged(0).is_some() && contrast.side == contrast.before.turn())?;
    let is_missed = !contrast.rival.course.takes_within(victim.square, TRADE_PLIES);
    is_missed.then(|| Cause::TakesBack(victim).after(1, 0.6 + 0.4 * victim.value().min(3) as f32))
}

fn pawn_ending(contrast: &Contrast) -> Option<Asset> {
    let (plies, _) = contrast.growth(|board| is_pawn_ending(board).into())?;
    let cause = match contrast.score {
        score if score.is_draw() => Cause::DrawnPawnEnding,
        score if score.percent() >= FAVOURED => Cause::PawnEnding,
        _ => return None,
    };
    (plies <= TRADE_PLIES + 1).then(|| cause.after(plies, 2.0))
}

/// An even trade of pieces that suits the side, mostly because the rival line keeps more pieces on.
fn trade(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let is_even = |&ply: &usize| {
        let taken = [contrast.moved(ply).capture(), own.course.avenged(ply).and_then(|earlier| earlier.capture())];
        let is_chosen = ply > 0 || side != contrast.before.turn();
        matches!(taken, [Some(one), Some(other)] if is_chosen && value(one) == value(other) && one != Role::Pawn)
    };
    let ply = (0..own.plies.min(TRADE_PLIES)).find(is_even)?;
    let role = contrast.moved(ply).capture()?;
    let rival_end = rival.end().board();
    let keeps_queens = role == Role::Queen && has_queen(rival_end, !side) && !has_queen(own.end().board(), !side);
    let is_simpler = contrast.edge(|board| piece_count(board, !side) as f32) < 0.0;
    let lead = own.course.lead(ply + 1).min(own.course.lead(own.plies));
    let is_attacked =
        [contrast.before.board(), rival_end].iter().any(|board| pressure(board, !side) >= ATTACK_PRESSURE);
    let traded =
        own.course.victim(0).filter(|&man| ply == 1 && Man::on(contrast.before.board(), man.square) == Some(man));
    let (cause, worth) = match traded {
        _ if keeps_queens && is_attacked => (Cause::EndsAttack, 1.1),
        _ if keeps_queens && lead > 0 => (Cause::Simplifies(role), 1.1),
        _ if keeps_queens => (Cause::QueensOff, 0.55),
        _ if is_simpler && lead > 1 => (Cause::Simplifies(role), 0.6),
        _ if is_simpler && ply <= 1 && is_ending(contrast.before.board()) => (Cause::TradeSuits(role), 0.6),
        Some(man) if man.value() == value(role) && rank_for(!side, man.square) >= 5 => (Cause::TradesActive(man), 0.5),
        _ => return None,
    };
    Some(cause.after(ply + 1, worth))
}

fn bishop_pair(contrast: &Contrast) -> Option<Asset> {
    let has_pair = |board: &Board, side: Color| board.by_piece(side.bishop()).more_than_one();
    let side = contrast.side;
    let has_edge = |board: &Board| has_pair(board, side) && !has_pair(board, !side);
    let plies = (0..=contrast.own.plies).rev().take_while(|&ply| has_edge(contrast.board(ply))).last()?;
    // A trade late in the rival line is that line's own choice.
    let rival = contrast.rival.course.board(contrast.rival.plies.min(TRADE_PLIES));
    let is_new = !has_edge(contrast.before.board()) && !has_edge(rival);
    (is_new && plies <= TRADE_PLIES).then(|| Cause::BishopPair.after(plies, 0.6))
}
