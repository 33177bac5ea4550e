//! Material that goes slowly, and trades that suit one side.

use shakmaty::{Board, Color, Position, Role};

use super::king::pressure;
use super::{Asset, Cause, Contrast, has_queen, is_pawn_ending, piece_count, rank_for};
use crate::coach::reason::course::material_lead;
use crate::coach::reason::haul::lasting_lead;
use crate::coach::reason::pressure::{Man, value};

/// A capture is told if it comes within so many plies, and a trade within the second number.
const CAPTURE_PLIES: usize = 7;
const TRADE_PLIES: usize = 4;
/// With this much pressure on it, a king is under attack.
const ATTACK_PRESSURE: f32 = 3.0;

pub fn assets(contrast: &Contrast) -> Vec<Asset> {
    [slow_gain, recapture, pawn_ending, trade, bishop_pair].into_iter().filter_map(|find| find(contrast)).collect()
}

fn slow_gain(contrast: &Contrast) -> Option<Asset> {
    let Contrast { side, own, rival, .. } = *contrast;
    let lead = own.course.lead(own.plies).min(lasting_lead(own.course));
    let gain = lead - material_lead(contrast.before.board(), side).max(rival.course.lead(rival.plies));
    let is_gain = |&ply: &usize| {
        // A piece that is only traded does not fall, even if the trade costs a pawn, and nor does one that is given up.
        own.course.victim(ply).is_some_and(|victim| 2 * gain >= victim.value())
            && own.course.profit(ply) > 0
            && (ply == 0 || own.course.avenged(ply).is_none())
            && !is_lost_anyway(contrast, ply)
    };
    let ply = own.course.own_plies(CAPTURE_PLIES).find(is_gain)?;
    Some(Cause::Falls(own.course.victim(ply)?).after(ply + 1, 0.8 + 0.5 * gain.min(3) as f32))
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
    (plies <= TRADE_PLIES + 1).then(|| Cause::PawnEnding.after(plies, 2.0))
}

/// Like is given for like, and the rival line keeps more pieces on.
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
        Some(man) if man.value() == value(role) && rank_for(!side, man.square) >= 5 => (Cause::TradesActive(man), 0.5),
        _ => return None,
    };
    Some(cause.after(ply + 1, worth))
}

fn bishop_pair(contrast: &Contrast) -> Option<Asset> {
    let has_pair = |board: &Board, side: Color| board.by_piece(side.bishop()).more_than_one();
    let side = contrast.side;
    let (plies, _) = contrast.growth(|board| (has_pair(board, side) && !has_pair(board, !side)).into())?;
    (plies <= TRADE_PLIES).then(|| Cause::BishopPair.after(plies, 0.6))
}
