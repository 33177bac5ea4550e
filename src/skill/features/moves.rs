//! The features of one move.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::attacks::{AttackMap, and_ahead, passed_pawns, pawn_reach, reach};
use super::bucket;
use super::names::*;
use super::position::{Scene, loss};
use crate::board::{Board, Move, PieceCode};
use crate::skill::glance::Glance;

/// A move, with the facts that several of its features need.
struct Study<'a> {
    scene: &'a Scene<'a>,
    played: Move,
    glance: &'a Glance,
    after: &'a Board,
    map: AttackMap,
    from: Square,
    to: Square,
    role: usize,
    victim: usize,
    reach_before: Bitboard,
    reach: Bitboard,
    exchange: usize,
    loss: usize,
    // Flags, as 0 or 1 so that they can index a feature.
    captures: usize,
    is_safe: usize,
    checks: usize,
    in_endgame: usize,
}

/// Adds the move's rows to `rows`, and returns its two plan rows.
#[inline(always)]
pub fn describe(scene: &Scene, played: Move, glance: &Glance, rows: &mut Vec<u16>) -> [u16; 2] {
    let board = scene.board;
    let after = &glance.after;
    let (from, to) =
        (played.origin(), if played.is_castling() { played.castling_targets().0 } else { played.target() });
    let victim = board.victim(played);
    let exchange = if board.see_at_least(played, 0) {
        2 + [1, 250].iter().take_while(|&&gain| board.is_noisy(played) && board.see_at_least(played, gain)).count()
    } else {
        usize::from(board.see_at_least(played, -250))
    };
    let study = Study {
        scene,
        played,
        glance,
        after,
        map: AttackMap::new(after),
        from,
        to,
        role: board.piece_on(from).role_index(),
        victim: victim.role_index(),
        reach_before: reach(board, from),
        reach: reach(after, to),
        exchange,
        loss: loss(scene.settled[0] - glance.settled),
        captures: (victim != PieceCode::NONE).into(),
        is_safe: (exchange >= 2).into(),
        checks: after.in_check().into(),
        in_endgame: (scene.phase < 2).into(),
    };
    study.shape(rows);
    study.worth(rows);
    study.contacts(rows);
    study.dangers(rows);
    study.attention(rows);
    study.kings(rows);
    study.strategy(rows);
    [PLAN_ORIGIN.row([study.role, scene.square(from)]), PLAN_TARGET.row([study.role, scene.square(to)])]
}

impl Study<'_> {
    #[inline(always)]
    fn rank(&self, square: Square) -> i32 {
        self.scene.us.relative_rank(square.rank()) as i32
    }

    #[inline(always)]
    fn shape(&self, rows: &mut Vec<u16>) {
        let Self { scene, played, from, to, role, captures, is_safe, .. } = *self;
        let special = match played.promotion() {
            Some(promotion) => promotion as usize + 2,
            None if played.is_castling() => 1 + usize::from(played.target() > from),
            None => 3 * usize::from(played.is_en_passant()),
        };
        let advance = bucket(self.rank(to) - self.rank(from), [-3, -1, 0, 1, 2, 4]);
        rows.extend([
            ORIGIN.row([role, scene.square(from)]),
            TARGET.row([role, scene.square(to), self.in_endgame]),
            SHAPE.row([role, advance, bucket(from.file().distance(to.file()) as i32, [1, 2, 4]), captures]),
            CAPTURE.row([role, self.victim, self.exchange]),
        ]);
        rows.extend((special > 0).then(|| SPECIAL.row([special, is_safe, scene.phase])));
        rows.extend((captures > 0).then(|| TRADE.row([role, self.victim, scene.lead])));
    }

    #[inline(always)]
    fn worth(&self, rows: &mut Vec<u16>) {
        let Self { scene, glance, after, role, captures, is_safe, .. } = *self;
        let place = scene.settled.iter().take(16).filter(|&&other| other > glance.settled).count();
        rows.extend([
            SETTLED_LOSS.row([self.loss, scene.standing]),
            SETTLED_LOSS_BY_KIND.row([self.loss, captures, is_safe, scene.phase]),
            SETTLED_LOSS_BY_ROLE.row([self.loss, role]),
            SETTLED_PLACE.row([bucket(place as i32, [1, 2, 3, 4, 6, 9, 14]), scene.forcedness]),
            FACE_VALUE_LOSS.row([loss(scene.best_at_face_value - glance.at_face_value), captures]),
        ]);
        rows.extend((glance.ends_game && !after.in_check()).then(|| STALEMATE.row([scene.standing])));
        let earlier = scene.game.repeatable_keys();
        let repeats = earlier.iter().filter(|&&key| key == after.key()).count();
        if repeats > 0 {
            rows.push(REPETITION.row([repeats, scene.standing, (scene.game.repetitions() > 1).into()]));
        }
        if scene.idleness > 0 {
            let parts = [scene.idleness, (after.halfmoves() == 0).into(), self.checks, (scene.standing > 3).into()];
            rows.push(PROGRESS.row(parts));
        }
    }

    /// What the moved piece comes to attack and defend, and what it lets go.
    #[inline(always)]
    fn contacts(&self, rows: &mut Vec<u16>) {
        let Self { scene, after, from, to, role, .. } = *self;
        let us = scene.us;
        let before = &scene.map;
        let now = &self.map;
        rows.extend([
            SAFETY.row([role, before.status(from, us), now.status(to, us), self.captures]),
            ATTACKERS_MET.row([role, now.roles_on(to, !us)]),
            DEFENDERS_MET.row([role, now.roles_on(to, us)]),
        ]);
        if before.of[!us].all.contains(from) {
            rows.push(ATTACKERS_LEFT.row([role, before.roles_on(from, !us)]));
        }
        for square in (self.reach ^ self.reach_before) & after.occupied().without(to) {
            let piece = after.piece_on(square);
            let other = piece.role_index();
            let owner = piece.color();
            rows.push(match (self.reach.contains(square), owner == us) {
                (true, false) => ATTACKS.row([role, other, now.status(square, owner), self.is_safe]),
                (false, false) => RELEASES.row([role, other, before.status(square, owner)]),
                (true, true) => DEFENDS.row([role, other, before.status(square, owner)]),
                (false, true) => ABANDONS.row([role, other, now.status(square, owner)]),
            });
        }
        if let Some(slider @ (Role::Bishop | Role::Rook | Role::Queen)) =
            after.piece_on(to).piece().map(|piece| piece.role)
        {
            let through = attacks::attacks(to, slider.of(us), after.occupied() & !self.reach) & !self.reach;
            for behind in through & after.side(!us) {
                let Some(front) = (attacks::between(to, behind) & after.occupied()).first() else { continue };
                let front = after.piece_on(front);
                let behind = after.piece_on(behind).role_index();
                rows.push(LINES_UP.row([
                    slider as usize - 3,
                    (front.color() == us).into(),
                    front.role_index(),
                    behind,
                ]));
            }
        }
    }

    /// What is left hanging on both sides, and how easily its capture is overlooked.
    #[inline(always)]
    fn dangers(&self, rows: &mut Vec<u16>) {
        let Self { scene, after, to, is_safe, .. } = *self;
        let board = scene.board;
        let us = scene.us;
        let before = &scene.map;
        let now = &self.map;
        for square in (before.endangered | now.endangered) & after.side(us).without(to) {
            let [was, is, by_last] =
                [before.endangered, now.endangered, scene.last_reach].map(|set| set.contains(square).into());
            rows.push(PIECE_IN_DANGER.row([after.piece_on(square).role_index(), was, is, by_last]));
        }
        let threatened = now.endangered & !before.endangered & after.side(!us);
        for square in threatened & !self.reach {
            rows.push(UNCOVERS_ATTACK.row([after.piece_on(square).role_index(), is_safe]));
        }
        let dearest = |color| [before.dearest_endangered(board, color), now.dearest_endangered(after, color)];
        let ([own_before, own_now], [theirs_before, theirs_now]) = (dearest(us), dearest(!us));
        rows.extend([
            OWN_RISK.row([own_before, own_now, self.victim, self.checks]),
            THREAT.row([theirs_before, theirs_now, threatened.count(), is_safe]),
        ]);
        if let Some(capture) = self.glance.punishment {
            let (origin, target) = (capture.origin(), capture.target());
            let distance = origin.distance(target) as i32;
            let is_backwards = self.rank(target) > self.rank(origin);
            let by_last = scene.recent[0].is_some_and(|last| last.to() == origin);
            let was_there = target != to && reach(board, origin).contains(target);
            let capturer = after.piece_on(origin).role_index();
            rows.extend([
                PUNISHMENT.row([capturer, bucket(distance, [2, 4]), (target == to).into(), is_backwards.into()]),
                PUNISHMENTS_VICTIM.row([
                    after.victim(capture).role_index(),
                    by_last.into(),
                    was_there.into(),
                    self.loss / 2,
                ]),
            ]);
        }
    }

    /// Nearness to the last moves, where a player's attention is.
    #[inline(always)]
    fn attention(&self, rows: &mut Vec<u16>) {
        let Self { scene, from, to, role, captures, .. } = *self;
        let arrival = |side: usize, square| {
            (0..3).position(|back| scene.recent[2 * back + side].is_some_and(|past| past.to() == square))
        };
        if let Some(last) = scene.recent[0] {
            let was_attacked = scene.last_reach.contains(from);
            let attacks_it = self.reach.contains(last.to());
            rows.extend([
                NEAR_THEIR_MOVE.row([
                    last.to().distance(to) as usize,
                    last.is_capture().into(),
                    captures,
                    self.is_safe,
                ]),
                ANSWER.row([last.role() as usize - 1, role, was_attacked.into(), attacks_it.into()]),
            ]);
        }
        if let Some(last) = scene.recent[1] {
            let own_arrival = arrival(1, from);
            let goes_back = own_arrival.and_then(|back| scene.recent[2 * back + 1]?.from()) == Some(to);
            let uses_gap = last.from().is_some_and(|gap| attacks::between(from, to).with(to).contains(gap));
            rows.extend([
                NEAR_OUR_MOVE.row([role, own_arrival.unwrap_or(3), goes_back.into(), last.to().distance(to) as usize]),
                FOLLOW_UP.row([role, last.role() as usize - 1, last.is_capture().into(), uses_gap.into()]),
            ]);
            if captures > 0 {
                let was_aimed_at = reach(scene.board, last.to()).contains(to);
                rows.push(VICTIMS_PAST.row([arrival(0, to).unwrap_or(3), was_aimed_at.into(), self.exchange]));
            }
        }
    }

    #[inline(always)]
    fn kings(&self, rows: &mut Vec<u16>) {
        let Self { scene, after, to, role, is_safe, in_endgame, .. } = *self;
        let board = scene.board;
        let us = scene.us;
        if after.in_check() {
            let is_discovered = !self.reach.contains(after.king(!us));
            rows.push(CHECK.row([role, is_discovered.into(), after.legal_moves().len(), is_safe]));
        }
        let (theirs, ours) = (self.map.checks(after, !us), self.map.checks(after, us));
        let from_king = |color| {
            let king = board.king(color);
            [role, to.file().distance(king.file()) as usize, (self.rank(to) - self.rank(king) + 5).max(0) as usize]
        };
        let room =
            |color| [scene.map.flights(board, color).count(), self.map.flights(after, color).count(), in_endgame];
        let zone = attacks::king_attacks(board.king(!us));
        rows.extend([
            MATE_THREATS.row([scene.checks[!us].1.into(), theirs.1.into(), ours.1.into(), is_safe]),
            CHECKS_ON_OFFER.row([scene.checks[!us].0, theirs.0, scene.checks[us].0, ours.0]),
            FROM_THEIR_KING.row(from_king(!us)),
            FROM_OUR_KING.row(from_king(us)),
            KING_ATTACK.row([role, (self.reach_before & zone).count(), (self.reach & zone).count(), in_endgame]),
            THEIR_KINGS_ROOM.row(room(!us)),
            OUR_KINGS_ROOM.row(room(us)),
        ]);
    }

    /// Activity and pawns.
    #[inline(always)]
    fn strategy(&self, rows: &mut Vec<u16>) {
        let Self { scene, after, from, to, role, .. } = *self;
        let us = scene.us;
        let before = &scene.map;
        let now = &self.map;
        let our_pawns = after.pieces(us, Role::Pawn);
        let their_pawns = after.pieces(!us, Role::Pawn);
        let freedom = |reach: Bitboard, map: &AttackMap| {
            let open = reach & !after.side(us) & !map.of[!us].by_role[0] & (!map.of[!us].all | map.of[us].twice);
            bucket(open.count() as i32, [1, 2, 3, 5, 7, 10])
        };
        let file = |square: Square| {
            [our_pawns, their_pawns]
                .iter()
                .fold(0, |bits, pawns| 2 * bits + usize::from((*pawns & square.file()).any()))
        };
        let space = now.of[us].all.count() as i32 - before.of[us].all.count() as i32;
        let pushed = their_pawns.shift(us.fold_wb(-8, 8)) & !after.occupied();
        let [at_once, ever] =
            [pushed, and_ahead(their_pawns, !us)].map(|pawns| pawn_reach(pawns, !us).contains(to).into());
        let by_pawn = now.of[us].by_role[0].contains(to).into();
        rows.extend([
            MOBILITY.row([role, freedom(self.reach_before, before), freedom(self.reach, now)]),
            SPACE.row([role, bucket(space, [-5, -3, -1, 0, 1, 2, 4, 6])]),
            FILES.row([role, file(from), file(to)]),
            OUTPOST.row([role, at_once, ever, by_pawn]),
        ]);
        if our_pawns.contains(to) {
            let is_passed = passed_pawns(after, us).contains(to);
            let is_abreast = attacks::king_attacks(to) & our_pawns & to.rank();
            rows.push(PAWN_ADVANCE.row([
                self.rank(to) as usize,
                is_passed.into(),
                by_pawn,
                is_abreast.any().into(),
                self.in_endgame,
            ]));
        }
        for color in [us, !us] {
            let Some(pawn) = color.fold_wb(scene.passed[color].last(), scene.passed[color].first()) else { continue };
            let stop = pawn.offset(color.fold_wb(8, -8)).unwrap_or(pawn);
            let was = from.distance(stop) as i32;
            let is = to.distance(stop) as i32;
            let rank = bucket(color.relative_rank(pawn.rank()) as i32, [4, 6]);
            rows.push(NEAR_PASSED_PAWN.row([(color == us).into(), role, is as usize, bucket(is - was, [0, 1]), rank]));
        }
        let ahead = attacks::pawn_attacks(us, to) | Bitboard::from(to).shift(us.fold_wb(8, -8));
        for square in ahead & after.occupied() {
            let piece = after.piece_on(square);
            rows.push(NEIGHBOUR.row([
                role,
                (square.file() == to.file()).into(),
                (piece.color() == us).into(),
                piece.role_index(),
            ]));
        }
    }
}
