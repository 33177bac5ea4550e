//! What a player sees at a glance: who is in danger, and where a man would be lost, give check or attack something.
//! Pins, and lines that a move opens, are mostly not seen.

use shakmaty::{Bitboard, Role, attacks};

use super::generate::pawn_captures;
use super::{Board, Threats};

/// For the side to move. The arrays hold target squares, by the moving man's role index.
pub struct Tactics {
    /// The men that are attacked by a cheaper one, or attacked and not defended.
    pub en_prise: Bitboard,
    /// The men that stand alone between their own slider and the other king.
    pub discoverers: Bitboard,
    /// Where a piece would be en prise. Pawns have no such squares, as giving up a pawn is often good.
    pub perils: [Bitboard; 8],
    pub checks: [Bitboard; 8],
    /// Where a man would safely attack a piece that is dearer or not defended.
    pub attacks: [Bitboard; 8],
}

impl Board {
    #[inline(always)]
    pub fn tactics(&self, threats: &Threats) -> Tactics {
        let (defended, defended_twice) = self.defended_once_and_twice();
        let by_cheaper = threats.by_cheaper();
        let mut en_prise = threats.all & !defended;
        let mut perils = [Bitboard::EMPTY; 8];
        let mut attacks = self.squares_attacking_prey(threats);
        attacks[0] &= !threats.all | defended;
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let index = role as usize - 1;
            en_prise |= by_cheaper[index] & self.role(role);
            // A piece is itself one defender of any square that it can go to.
            perils[index] = by_cheaper[index] | threats.all & !defended_twice;
            attacks[index] &= !perils[index];
        }
        en_prise &= self.side(self.turn) & !self.role(Role::King);
        Tactics { en_prise, discoverers: self.discoverers(), perils, checks: self.checking_squares(), attacks }
    }

    #[inline(always)]
    fn defended_once_and_twice(&self) -> (Bitboard, Bitboard) {
        let ours = self.side(self.turn);
        let occupied = self.occupied();
        let [west, east] = pawn_captures(self.turn, ours & self.role(Role::Pawn));
        let (mut once, mut twice) = (west | east, west & east);
        let mut add = |reach: Bitboard| {
            twice |= once & reach;
            once |= reach;
        };
        add(attacks::king_attacks(self.king(self.turn)));
        for square in ours & self.role(Role::Knight) {
            add(attacks::knight_attacks(square));
        }
        for square in ours & self.diagonal_sliders() {
            add(attacks::bishop_attacks(square, occupied));
        }
        for square in ours & self.straight_sliders() {
            add(attacks::rook_attacks(square, occupied));
        }
        (once, twice)
    }

    #[inline(always)]
    fn squares_attacking_prey(&self, threats: &Threats) -> [Bitboard; 8] {
        let occupied = self.occupied();
        let none = Bitboard::EMPTY;
        let pieces = self.side(!self.turn) & !self.role(Role::Pawn) & !self.role(Role::King);
        let [west, east] = pawn_captures(!self.turn, pieces);
        let [mut knight, mut bishop, mut rook, mut queen] = [none; 4];
        for prey in pieces & (self.straight_sliders() | !threats.all) {
            let diagonals = attacks::bishop_attacks(prey, occupied);
            let lines = attacks::rook_attacks(prey, occupied);
            let is_loose = !threats.all.contains(prey);
            knight |= attacks::knight_attacks(prey);
            bishop |= diagonals;
            rook |= if is_loose || self.role(Role::Queen).contains(prey) { lines } else { none };
            queen |= if is_loose { diagonals | lines } else { none };
        }
        [west | east, knight, bishop, rook, queen, none, none, none]
    }

    #[inline(always)]
    fn discoverers(&self) -> Bitboard {
        let king = self.king(!self.turn);
        let ours = self.side(self.turn);
        let theirs = self.side(!self.turn);
        let snipers = attacks::rook_attacks(king, theirs) & self.straight_sliders()
            | attacks::bishop_attacks(king, theirs) & self.diagonal_sliders();
        let mut discoverers = Bitboard::EMPTY;
        for sniper in snipers & ours {
            let shields = attacks::between(king, sniper) & ours;
            if !shields.more_than_one() {
                discoverers |= shields;
            }
        }
        // A pawn that steps along the king's file still shields it.
        discoverers & !(self.role(Role::Pawn) & king.file())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::{game_from, random_game};

    fn tactics_of(fen: &str) -> Tactics {
        let game = game_from(fen, "");
        game.board().tactics(&game.board().threats())
    }

    fn names(squares: Bitboard) -> String {
        Vec::from_iter(squares.into_iter().map(|square| square.to_string())).join(" ")
    }

    #[test]
    fn a_man_is_en_prise_to_a_cheaper_one_or_if_undefended() {
        // The rook on e1 is defended against its equal, and the one on d3 against a bishop.
        assert_eq!(names(tactics_of("r3r1k1/1p5b/8/N7/8/3R4/2P2K2/4R3 w").en_prise), "d3 a5");
    }

    #[test]
    fn an_attacked_square_is_perilous_unless_another_man_defends_it_against_no_cheaper_one() {
        let perils = tactics_of("3r2k1/8/8/2p5/8/5N2/4P3/R6K w").perils;
        let reach = attacks::knight_attacks(shakmaty::Square::F3);
        assert_eq!(names(perils[1] & reach), "d2 d4");
        let perils = tactics_of("3r2k1/8/8/2p5/8/5N2/4P3/3R3K w").perils;
        assert_eq!(names(perils[1] & reach), "d4");
    }

    #[test]
    fn only_a_dearer_or_loose_piece_is_worth_attacking() {
        let knight_attacks = |fen| names(tactics_of(fen).attacks[1]);
        assert_eq!(knight_attacks("bk6/8/8/8/8/8/8/4K1N1 w"), "");
        assert_eq!(knight_attacks("b6k/8/8/8/8/8/8/4K1N1 w"), "b6 c7");
        // The king would take the knight on c7.
        assert_eq!(knight_attacks("rk6/8/8/8/8/8/8/4K1N1 w"), "b6");
    }

    #[test]
    fn every_check_by_a_plain_quiet_move_is_seen_and_no_other_but_the_kings() {
        for seed in 0..30 {
            random_game(seed, 120, |game| {
                let board = game.board();
                let Tactics { checks, discoverers, .. } = board.tactics(&board.threats());
                for quiet in
                    board.legal_moves().into_iter().filter(|&legal| legal.is_normal() && !board.is_noisy(legal))
                {
                    let mover = board.piece_on(quiet.origin());
                    let is_seen =
                        checks[mover.role_index()].contains(quiet.target()) || discoverers.contains(quiet.origin());
                    assert!(is_seen == board.after(quiet).in_check() || is_seen && mover.is(Role::King));
                }
            });
        }
    }
}
