//! The plain traits of a move, which a character likes or dislikes.

use shakmaty::{Bitboard, Color, File, Rank, Role, attacks};

use crate::board::{Board, Game, Move, exchange_value};

const PAWN: i32 = 100;
/// Without a queen, it takes this many pieces to attack a king.
const PIECES_OF_AN_ARMY: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Trait {
    /// A check, while there are pieces to attack with.
    Checks,
    /// A piece comes to bear on more of the squares round the other king.
    EyesKing,
    /// A pawn marches on a king that has gone to a wing.
    Storms,
    /// A piece captures or gives check, and loses material on that square.
    Sacrifices,
    /// The move leaves just a pawn to be won, with the queens on and the mover at most a pawn down.
    OffersPawn,
    /// The move takes a pawn for nothing, with the queens on.
    GrabsPawn,
    /// A piece leaves the back rank.
    Develops,
    /// A piece goes back without taking, while there are pieces to attack with.
    Retreats,
    Castles,
    /// A quiet move of a piece within its own half, while the other side has pieces to attack with.
    StaysHome,
    /// A quiet move into the other half, while the other side has pieces to attack with.
    Ventures,
    /// A piece takes a defended piece of its own worth, and not as a recapture.
    Trades,
    /// A defended piece goes where one of the same worth can take it.
    OffersTrade,
    /// `Trades` or `OffersTrade`, by the queen.
    TradesQueens,
    /// A pawn steps to a square where it cannot be won.
    PushesPawn,
    /// `PushesPawn`, into the other half of the board.
    GainsSpace,
}

/// A legal move, with the boards before and after it.
pub struct Candidate<'a> {
    game: &'a Game,
    before: &'a Board,
    after: Board,
    played: Move,
    us: Color,
    role: Option<Role>,
}

impl<'a> Candidate<'a> {
    pub fn new(game: &'a Game, played: Move) -> Self {
        let before = game.board();
        let role = Role::ALL.into_iter().find(|&role| before.role(role).contains(played.origin()));
        Self { game, before, after: before.after(played), played, us: before.turn(), role }
    }

    pub fn has(&self, wanted: Trait) -> bool {
        let Self { before, played, us, .. } = *self;
        let [from, to] = [played.origin(), played.target()].map(|square| us.relative_rank(square.rank()));
        let is_pawn = self.role == Some(Role::Pawn);
        let is_piece = !is_pawn && self.role != Some(Role::King);
        let is_quiet = self.material_taken() == 0;
        let is_safe = || before.see_at_least(played, 0);
        match wanted {
            Trait::Checks => self.has_army(us) && self.after.in_check() && !self.repeats(),
            Trait::EyesKing => self.has_army(us) && is_piece && self.eyes_king() && !self.repeats(),
            Trait::Storms => self.has_army(us) && is_pawn && to >= Rank::Fourth && self.is_on_kings_wing(),
            Trait::Sacrifices => self.has_army(us) && is_piece && (!is_quiet || self.after.in_check()) && !is_safe(),
            Trait::OffersPawn => self.has_queens() && is_quiet && self.lead() >= -PAWN && self.leaves_only_a_pawn(),
            Trait::GrabsPawn => {
                let is_free = self.material_taken() == PAWN && before.see_at_least(played, PAWN);
                self.has_queens() && is_free && !self.is_recapture()
            }
            Trait::Develops => is_piece && from == Rank::First && to > from,
            Trait::Retreats => self.has_army(us) && is_piece && is_quiet && to < from,
            Trait::Castles => played.is_castling(),
            Trait::StaysHome => self.has_army(!us) && is_piece && is_quiet && to <= Rank::Fourth,
            Trait::Ventures => self.has_army(!us) && is_quiet && to > Rank::Fourth,
            Trait::Trades => {
                let is_even = self.material_taken() == self.own_worth();
                is_piece && is_even && !self.is_recapture() && self.takers().any()
            }
            Trait::OffersTrade => {
                let is_equal = |square| exchange_value(before.piece_on(square)) == self.own_worth();
                is_piece && is_quiet && self.takers().into_iter().any(is_equal) && is_safe()
            }
            Trait::TradesQueens => {
                self.role == Some(Role::Queen) && (self.has(Trait::Trades) || self.has(Trait::OffersTrade))
            }
            Trait::PushesPawn => is_pawn && is_quiet && is_safe(),
            Trait::GainsSpace => to > Rank::Fourth && self.has(Trait::PushesPawn),
        }
    }

    fn own_worth(&self) -> i32 {
        exchange_value(self.before.piece_on(self.played.origin()))
    }

    fn material_taken(&self) -> i32 {
        self.before.material(self.before.side(!self.us) & !self.after.side(!self.us))
    }

    fn lead(&self) -> i32 {
        self.before.material(self.before.side(self.us)) - self.before.material(self.before.side(!self.us))
    }

    /// A perpetual check is no attack.
    fn repeats(&self) -> bool {
        self.game.repeatable_keys().contains(&self.after.key())
    }

    fn is_recapture(&self) -> bool {
        self.game.moves().last().is_some_and(|last| last.is_capture() && last.to() == self.played.target())
    }

    /// The other side's men that could take the one that has moved.
    fn takers(&self) -> Bitboard {
        self.after.attackers(self.played.target(), self.after.occupied()) & self.after.side(!self.us)
    }

    fn has_army(&self, side: Color) -> bool {
        let pieces = self.before.side(side) & !self.before.role(Role::Pawn) & !self.before.role(Role::King);
        self.before.pieces(side, Role::Queen).any() && pieces.more_than_one() || pieces.count() >= PIECES_OF_AN_ARMY
    }

    fn has_queens(&self) -> bool {
        Color::ALL.into_iter().all(|side| self.before.pieces(side, Role::Queen).any())
    }

    fn eyes_king(&self) -> bool {
        let Some(role) = self.role else { return false };
        let ring = attacks::king_attacks(self.before.king(!self.us));
        let zone = ring | ring.shift(self.us.fold_wb(-8, 8));
        let bearing =
            |square, board: &Board| (attacks::attacks(square, role.of(self.us), board.occupied()) & zone).count();
        bearing(self.played.target(), &self.after) > bearing(self.played.origin(), self.before)
    }

    fn is_on_kings_wing(&self) -> bool {
        let wing = |file| (file <= File::C, file >= File::F);
        let kings = wing(self.before.king(!self.us).file());
        kings != (false, false) && kings == wing(self.played.target().file())
    }

    fn leaves_only_a_pawn(&self) -> bool {
        let replies = self.after.legal_moves();
        let wins = |gain| replies.iter().any(|&reply| reply.is_normal() && self.after.see_at_least(reply, gain));
        wins(PAWN) && !wins(PAWN + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::Trait::*;
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn the_last_move_of_each_line_has_these_traits_and_lacks_those() {
        let cases: [(&str, &[Trait], &[Trait]); 11] = [
            ("e2e4 e7e5 f2f4", &[OffersPawn], &[PushesPawn, Storms]),
            ("e2e4 e7e5 f2f4 e5f4", &[GrabsPawn], &[Trades, Ventures]),
            ("e2e4 e7e5 f1c4", &[Develops, EyesKing, StaysHome], &[OffersPawn, Retreats]),
            ("e2e4 e7e5 f1c4 b8c6 c4f7", &[Sacrifices, Checks], &[GrabsPawn]),
            ("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6", &[Trades], &[Sacrifices, TradesQueens]),
            ("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4", &[Retreats], &[Ventures]),
            ("d2d4 d7d5 c1f4 e7e6 e2e3 f8d6", &[OffersTrade], &[Trades]),
            ("d2d4 d7d5 c1f4 e7e6 e2e3 f8d6 f4d6 d8d6", &[], &[Trades]),
            ("d2d4 d7d6 c2c4 e7e5 d4e5 d6e5 d1d8", &[TradesQueens], &[OffersTrade]),
            ("e2e4 e7e6 e4e5", &[PushesPawn, GainsSpace, Ventures], &[OffersPawn]),
            ("e2e4 g8f6 b1c3 g7g6 d2d4 f8g7 c1e3 e8g8 h2h4", &[Storms], &[GainsSpace]),
        ];
        for (moves, held, lacked) in cases {
            let game = game_from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", moves);
            let before = game.truncated(game.moves().len() - 1);
            let candidate = Candidate::new(&before, game.moves()[before.moves().len()].into());
            held.iter().for_each(|&one| assert!(candidate.has(one), "{moves}: {one:?}"));
            lacked.iter().for_each(|&one| assert!(!candidate.has(one), "{moves}: not {one:?}"));
        }
    }
}
