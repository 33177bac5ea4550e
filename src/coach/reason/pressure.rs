//! Attacks, defences and line-ups on a board, whoever is to move.

use shakmaty::{Bitboard, Board, Role, Square, attacks};

/// In pawns, as players count. Nothing pays for the king.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 100,
    }
}

/// A piece or pawn where it stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Man {
    pub role: Role,
    pub square: Square,
}

impl Man {
    pub fn on(board: &Board, square: Square) -> Option<Self> {
        Some(Self { role: board.role_at(square)?, square })
    }

    pub fn all(board: &Board, squares: Bitboard) -> impl Iterator<Item = Self> {
        squares.into_iter().filter_map(|square| Self::on(board, square))
    }

    pub fn value(self) -> i32 {
        value(self.role)
    }
}

/// A queen, rook or bishop that attacks one man, behind whom stands another of the same colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct LineUp {
    pub attacker: Man,
    pub front: Man,
    pub behind: Man,
}

impl LineUp {
    pub fn is_on_line(self, square: Square) -> bool {
        attacks::aligned(self.attacker.square, self.front.square, square)
    }
}

/// The enemies that attack the man on a square.
pub fn attackers(board: &Board, square: Square) -> Bitboard {
    board.color_at(square).map_or(Bitboard::EMPTY, |owner| board.attacks_to(square, !owner, board.occupied()))
}

/// The enemies that the man on a square attacks.
pub fn targets(board: &Board, square: Square) -> impl Iterator<Item = Man> {
    let enemies = board.color_at(square).map_or(Bitboard::EMPTY, |owner| board.by_color(!owner));
    Man::all(board, board.attacks_from(square) & enemies)
}

/// The line-ups in which the man on `square` is the front man.
pub fn line_ups(board: &Board, square: Square) -> impl Iterator<Item = LineUp> {
    Man::all(board, attackers(board, square) & board.sliders()).filter_map(move |attacker| {
        let through =
            attacks::attacks(attacker.square, board.piece_at(attacker.square)?, board.occupied().without(square));
        let uncovered = through & !board.attacks_from(attacker.square) & board.by_color(board.color_at(square)?);
        Some(LineUp { attacker, front: Man::on(board, square)?, behind: Man::on(board, uncovered.first()?)? })
    })
}

pub fn pin_to_king(board: &Board, square: Square) -> Option<LineUp> {
    line_ups(board, square).find(|line_up| line_up.behind.role == Role::King)
}

/// The material that a capture nets when both sides go on taking on its square while that pays.
pub fn capture_gain(board: &Board, from: Square, to: Square) -> i32 {
    let mut after = board.clone();
    let Some(piece) = after.remove_piece_at(from) else { return 0 };
    after.set_piece_at(to, piece);
    board.role_at(to).map_or(0, value) - threat_to(&after, to)
}

/// The material that the enemy can win by taking the man on a square. Unlike the search's exchanges, it heeds pins.
pub fn threat_to(board: &Board, square: Square) -> i32 {
    let is_free = |man: &Man| pin_to_king(board, man.square).is_none_or(|pin| pin.is_on_line(square));
    let cheapest = Man::all(board, attackers(board, square)).filter(is_free).min_by_key(|man| man.value());
    cheapest.map_or(0, |man| capture_gain(board, man.square, square).max(0))
}
