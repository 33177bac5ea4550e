//! What the model of human choice sees of a position and of each move in it. The trainer uses the same code.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Position, Role, Square, attacks};

use super::glance::{GLANCED_MATE, Glance, Glancer};
use crate::board::{Board, Game, Move, PieceCode, exchange_value};
use crate::eval::cpu::{Cpu, Portable, vector_cpu};

/// Rows of the model's first layer. Each feature has a block of its own, and the tests show that they all fit.
pub const ROWS: usize = 12_288;
pub const MOVE_FEATURES: usize = 20;
const OPENING_MOVES: u32 = 6;
const OPENING_SLOTS: usize = 3000;

pub struct Choice {
    /// The rows that all moves share.
    pub context: ArrayVec<u16, 66>,
    pub moves: Vec<(Move, [u16; MOVE_FEATURES])>,
}

/// The position, and those of `moves`, which must be legal, as the mover sees them.
pub fn describe(game: &Game, moves: &[Move]) -> Choice {
    fn glance_at(cpu: impl Cpu, board: &Board, moves: &[Move]) -> Vec<Glance> {
        let mut glancer = Glancer::new(cpu, board);
        moves.iter().map(|&legal| glancer.glance(board, legal)).collect()
    }
    let board = game.board();
    let glances = vector_cpu().map_or_else(|| glance_at(Portable, board, moves), |cpu| glance_at(cpu, board, moves));
    let best = |value: fn(&Glance) -> i32| glances.iter().map(value).max().unwrap_or(0);
    let scene = Scene {
        game,
        board,
        best_settled: best(|glance| glance.settled),
        best_at_face_value: best(|glance| glance.at_face_value),
        at_risk: most_at_risk(board, board.turn()),
        phase: bucket(board.occupied().count() as i32, &[9, 17, 27]),
    };
    let (context, first_row) = scene.context();
    let moves =
        moves.iter().zip(&glances).map(|(&legal, glance)| (legal, scene.features(legal, glance, first_row))).collect();
    Choice { context, moves }
}

/// Hands out blocks of rows in order. A feature is a few digits, each with the number of values that it can take.
struct Rows {
    next_block: usize,
}

impl Rows {
    fn row<const N: usize>(&mut self, digits: [(usize, usize); N]) -> u16 {
        let (index, size) = digits.iter().fold((0, 1), |(index, size), &(digit, base)| {
            debug_assert!(digit < base);
            (index * base + digit, size * base)
        });
        self.next_block += size;
        debug_assert!(self.next_block <= ROWS);
        (self.next_block - size + index) as u16
    }
}

type Digit = (usize, usize);

fn flag(is_set: bool) -> Digit {
    (is_set.into(), 2)
}

fn bucket(value: i32, edges: &[i32]) -> Digit {
    (edges.iter().filter(|&&edge| value >= edge).count(), edges.len() + 1)
}

fn role(piece: PieceCode) -> Digit {
    (piece.role_index(), 7)
}

fn loss(amount: i32) -> Digit {
    bucket(amount, &[1, 12, 25, 45, 70, 105, 150, 220, 320, 460, 680, 1000, 1600])
}

fn material(value: i32) -> Digit {
    bucket(value, &[1, 150, 400, 700])
}

struct Scene<'a> {
    game: &'a Game,
    board: &'a Board,
    best_settled: i32,
    best_at_face_value: i32,
    at_risk: i32,
    phase: Digit,
}

impl Scene<'_> {
    fn context(&self) -> (ArrayVec<u16, 66>, usize) {
        let board = self.board;
        let mut context = ArrayVec::new();
        let mut rows = Rows { next_block: 0 };
        for square in board.occupied() {
            let piece = board.piece_on(square);
            rows.next_block = 0;
            context.push(rows.row([flag(piece.color() == board.turn()), (piece.role_index(), 6), self.square(square)]));
        }
        let last =
            self.move_back(1).map_or([(6, 7), (0, 64)], |last| [(last.role() as usize - 1, 7), self.square(last.to())]);
        context.push(rows.row(last));
        context.push(rows.row([self.phase, self.standing(), flag(board.in_check()), flag(board.turn().is_white())]));
        (context, rows.next_block)
    }

    fn features(&self, legal: Move, glance: &Glance, first_row: usize) -> [u16; MOVE_FEATURES] {
        let (board, after, us) = (self.board, &glance.after, self.board.turn());
        let (from, to) =
            (legal.origin(), if legal.is_castling() { legal.castling_targets().0 } else { legal.target() });
        let (piece, victim) = (board.piece_on(from), board.victim(legal));
        let (mover, captures) = ((piece.role_index(), 6), flag(victim != PieceCode::NONE));
        let exchange = ([-250, 0, 1, 250].iter().take_while(|&&gain| board.exchange_reaches(legal, gain)).count(), 5);
        let is_safe = flag(exchange.0 >= 2);
        let (reach_before, reach) = (reach(board, from), reach(after, to));
        let (their_last, our_last) = (self.move_back(1), self.move_back(2));
        let distance_to = |square: Option<Square>| (square.map_or(6, |square| square.distance(to).min(5) as usize), 7);
        let threatened =
            (reach & !reach_before & after.side(!us)).into_iter().filter(|&square| is_worth_taking(after, to, square));
        let (threats, biggest_threat) = threatened
            .fold((0, 0), |(count, most), square| (count + 1, most.max(after.piece_on(square).role_index() + 1)));
        let punishment = glance.punishment.map_or([(6, 7), (0, 3), (0, 2), (0, 2)], |capture| {
            let (origin, target) = (capture.origin(), capture.target());
            let is_backwards = us.relative_rank(target.rank()) > us.relative_rank(origin.rank());
            [
                role(after.piece_on(origin)),
                bucket(origin.distance(target) as i32, &[2, 4]),
                flag(target == to),
                flag(is_backwards),
            ]
        });
        let king_zone = attacks::king_attacks(board.king(!us));
        let repeats = self.game.repeatable_keys().iter().filter(|&&key| key == after.key()).count().min(2);
        let in_opening = self.game.position().fullmoves().get() <= OPENING_MOVES && board.occupied().count() > 26;
        let special = legal
            .promotion()
            .map_or(usize::from(legal.is_castling()) + 2 * usize::from(legal.is_en_passant()), |role| {
                role as usize + 1
            });
        let advance = us.relative_rank(to.rank()) as i32 - us.relative_rank(from.rank()) as i32;
        let settled_loss = self.best_settled - glance.settled;

        let mut rows = Rows { next_block: first_row };
        [
            // The shape of the move.
            rows.row([mover, self.square(from)]),
            rows.row([mover, self.square(to), flag(self.phase.0 < 2)]),
            rows.row([
                mover,
                bucket(advance, &[-3, -1, 0, 1, 2, 4]),
                bucket(from.file().distance(to.file()) as i32, &[1, 2, 4]),
                captures,
            ]),
            // What it wins or loses, on its square and against the best move.
            rows.row([mover, role(victim), exchange]),
            rows.row([mover, flag(after.in_check()), flag(glance.ends_game), is_safe, captures]),
            rows.row([loss(settled_loss), self.standing()]),
            rows.row([loss(settled_loss), captures, is_safe, self.phase]),
            rows.row([loss(self.best_at_face_value - glance.at_face_value), captures]),
            // Threats escaped, walked into and made.
            rows.row([mover, danger(board, from), danger(after, to), captures]),
            rows.row([mover, (biggest_threat, 7), flag(threats > 1), is_safe]),
            // Nearness to the last two moves, where the eye is.
            rows.row([
                distance_to(their_last.map(|last| last.to())),
                flag(their_last.is_some_and(|last| last.is_capture())),
                captures,
                is_safe,
            ]),
            rows.row([
                mover,
                flag(our_last.is_some_and(|last| last.to() == from)),
                flag(our_last.is_some_and(|last| last.from() == Some(to))),
                distance_to(our_last.map(|last| last.to())),
            ]),
            // What is left hanging, and how easily its capture is overlooked.
            rows.row([
                material(self.at_risk),
                material(most_at_risk(after, us)),
                material(exchange_value(victim)),
                flag(after.in_check()),
            ]),
            rows.row(punishment),
            // Plans: the king, special moves, repetition, passed pawns, activity, answering the last move.
            rows.row([
                mover,
                distance_to(Some(board.king(!us))),
                bucket((reach & king_zone).count() as i32, &[1, 2]),
                flag(self.phase.0 < 2),
            ]),
            rows.row([(special, 7), is_safe, self.phase]),
            rows.row([(repeats, 3), self.standing(), flag(piece.is(Role::Pawn) && is_passed(after, to))]),
            rows.row([
                mover,
                bucket(reach.count() as i32 - reach_before.count() as i32, &[-4, -1, 0, 1, 2, 5]),
                bucket((reach & !reach_before & after.side(us) & after.attacked_by(!us)).count() as i32, &[1, 2]),
            ]),
            rows.row([
                mover,
                flag(their_last.is_some_and(|last| reach.contains(last.to()))),
                flag(their_last.is_some_and(|last| self::reach(board, last.to()).contains(from))),
                material(most_at_risk(after, !us)),
            ]),
            // The opening repertoire, by position.
            rows.row([(
                if in_opening { 1 + (after.key() % OPENING_SLOTS as u64) as usize } else { 0 },
                OPENING_SLOTS + 1,
            )]),
        ]
    }

    fn square(&self, square: Square) -> Digit {
        (self.board.turn().fold_wb(square, square.flip_vertical()) as usize, 64)
    }

    fn standing(&self) -> Digit {
        bucket(self.best_settled, &[-800, -250, 250, 800, 1600, GLANCED_MATE])
    }

    fn move_back(&self, plies: usize) -> Option<shakmaty::Move> {
        self.game.moves().iter().rev().nth(plies - 1).copied()
    }
}

fn reach(board: &Board, square: Square) -> Bitboard {
    board.piece_on(square).piece().map_or(Bitboard::EMPTY, |piece| attacks::attacks(square, piece, board.occupied()))
}

/// Not attacked; attacked but covered; attacked and loose; attacked by a cheaper piece.
fn danger(board: &Board, square: Square) -> Digit {
    let (piece, all) = (board.piece_on(square), board.attackers(square, board.occupied()));
    let level = match cheapest(board, all & board.side(!piece.color())) {
        None => 0,
        Some(attacker) if attacker < exchange_value(piece) => 3,
        Some(_) => 1 + usize::from((all & board.side(piece.color())).is_empty()),
    };
    (level, 4)
}

/// The king counts as dearest, since it can take only what is loose.
fn cheapest(board: &Board, pieces: Bitboard) -> Option<i32> {
    let cost = |piece: PieceCode| if piece.is(Role::King) { i32::MAX } else { exchange_value(piece) };
    pieces.into_iter().map(|square| cost(board.piece_on(square))).min()
}

fn is_worth_taking(board: &Board, attacker: Square, square: Square) -> bool {
    let target = board.piece_on(square);
    target.is(Role::King)
        || danger(board, square).0 == 2
        || exchange_value(target) > exchange_value(board.piece_on(attacker))
}

/// The most that `color` stands to lose on one square, judged by attackers and defenders alone.
fn most_at_risk(board: &Board, color: shakmaty::Color) -> i32 {
    let risk = |square: Square| {
        let (value, all) = (exchange_value(board.piece_on(square)), board.attackers(square, board.occupied()));
        let recaptured = if (all & board.side(color)).any() { cheapest(board, all & board.side(!color)) } else { None };
        value.saturating_sub(recaptured.unwrap_or(0))
    };
    (board.side(color) & board.attacked_by(!color)).into_iter().map(risk).fold(0, i32::max)
}

fn is_passed(board: &Board, pawn: Square) -> bool {
    let color = board.piece_on(pawn).color();
    let is_ahead = |other: Square| color.relative_rank(other.rank()) > color.relative_rank(pawn.rank());
    !board
        .pieces(!color, Role::Pawn)
        .into_iter()
        .any(|other| other.file().distance(pawn.file()) <= 1 && is_ahead(other))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::tests::{random_game, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn every_feature_has_a_row_of_its_own_inside_the_model(seed: u64) {
            random_game(seed, 80, |game| {
                let choice = describe(game, &game.board().legal_moves());
                for (_, rows) in &choice.moves {
                    assert!(choice.context.iter().all(|&shared| shared < rows[0]));
                    assert!(rows.is_sorted_by(|a, b| a < b) && usize::from(rows[MOVE_FEATURES - 1]) < ROWS);
                }
            });
        }
    }
}
