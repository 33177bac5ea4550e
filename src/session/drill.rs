//! The basic mates, as exercises.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, File, Rank, Role, Setup, Square, attacks};

use crate::skill::Dice;

/// What mates a lone king. The names are those in the `Ladya` tag.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Drill {
    Queen,
    TwoRooks,
    Rook,
    TwoBishops,
    BishopAndKnight,
}

impl Drill {
    /// The longest mate with these pieces under perfect play, in moves.
    pub fn longest_mate(self) -> u32 {
        match self {
            Self::Queen => 10,
            Self::TwoRooks => 7,
            Self::Rook => 16,
            Self::TwoBishops => 19,
            Self::BishopAndKnight => 33,
        }
    }

    fn roles(self) -> &'static [Role] {
        match self {
            Self::Queen => &[Role::Queen],
            Self::TwoRooks => &[Role::Rook, Role::Rook],
            Self::Rook => &[Role::Rook],
            Self::TwoBishops => &[Role::Bishop, Role::Bishop],
            Self::BishopAndKnight => &[Role::Bishop, Role::Knight],
        }
    }

    /// The lone king stands in the centre, and the player's men on their back rank, by turns on dark and light squares.
    pub fn position(self, player: Color, dice: &mut Dice) -> Chess {
        let lone_king = Square::from_coords([File::D, File::E][dice.below(2)], player.relative_rank(Rank::Fifth));
        let mut board = Board::empty();
        board.set_piece_at(lone_king, Role::King.of(!player));
        let shades = [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES].into_iter().cycle();
        for (role, shade) in self.roles().iter().chain(&[Role::King]).zip(shades) {
            let checking = attacks::attacks(lone_king, role.of(player), Bitboard::EMPTY);
            let free = Vec::from_iter(Bitboard::from_rank(player.backrank()) & shade & !checking & !board.occupied());
            board.set_piece_at(free[dice.below(free.len())], role.of(player));
        }
        Setup { board, turn: player, ..Setup::empty() }.position(CastlingMode::Standard).expect("no king is in check")
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::board::Game;

    #[test]
    fn every_drill_is_the_players_move_and_can_be_won() {
        let mut dice = Dice::new(1, 0, &Game::default());
        for drill in [Drill::Queen, Drill::TwoRooks, Drill::Rook, Drill::TwoBishops, Drill::BishopAndKnight] {
            for player in Color::ALL.into_iter().cycle().take(200) {
                let position = drill.position(player, &mut dice);
                assert_eq!(position.turn(), player);
                assert!(!position.is_game_over() && position.them().count() == 1, "{}", position.board());
            }
        }
    }
}
