//! Answers for the player who has lost track.

use shakmaty::{CastlingSide, Chess, Color, Move, Position, Role, Square};

use super::hearing::Whose;
use super::message::{Message, Played};
use super::obstacle;
use super::sitting::{Sitting, home_wing};

pub fn played(before: &Chess, legal: Move) -> Played {
    let mut after = before.clone();
    after.play_unchecked(legal);
    Played { legal, color: before.turn(), checks: after.is_check(), mates: after.is_checkmate() }
}

impl Sitting {
    pub(super) fn last_moves(&self, plies: usize) -> Vec<Played> {
        let skipped = self.game.moves().len().saturating_sub(plies);
        self.history().skip(skipped).map(|(before, legal)| played(&before, legal)).collect()
    }

    pub(super) fn on_square(&self, square: Square) -> Message {
        Message::OnSquare(square, self.game.position().board().piece_at(square))
    }

    pub(super) fn locate(&self, whose: Whose, role: Role, wing: Option<CastlingSide>) -> Vec<Message> {
        let located = |color| {
            let piece = role.of(color);
            let mut squares: Vec<Square> = self.game.position().board().by_piece(piece).into_iter().collect();
            squares.sort_by_key(|square| square.file());
            // If the one asked about is gone, the others are the best answer.
            let is_asked_for = |&square: &Square| wing.is_none_or(|wing| home_wing(&self.game, square) == wing);
            if squares.iter().any(is_asked_for) {
                squares.retain(is_asked_for);
            }
            Message::Located(piece, squares)
        };
        self.colors(whose).into_iter().map(located).collect()
    }

    pub(super) fn pieces(&self, whose: Whose) -> Vec<Message> {
        self.colors(whose)
            .into_iter()
            .map(|color| Message::Pieces(color, self.game.position().board().clone()))
            .collect()
    }

    pub(super) fn may_castle(&self, wing: Option<CastlingSide>) -> Message {
        let mut moves = self.game.position().legal_moves();
        moves.retain(|legal| legal.is_castle() && wing.is_none_or(|wing| legal.castling_side() == Some(wing)));
        if moves.is_empty() {
            Message::Illegal(obstacle::castling(self.game.position(), wing))
        } else {
            Message::MayCastle(moves.to_vec())
        }
    }

    pub(super) fn captured(&self) -> Vec<Message> {
        let losses = self.losses_after(self.game.moves().len());
        Color::ALL.map(|color| Message::Losses(color, losses[color])).into()
    }

    pub(super) fn colors(&self, whose: Whose) -> Vec<Color> {
        match whose {
            Whose::Mine => vec![self.player.color],
            Whose::Yours => vec![!self.player.color],
            Whose::Color(color) => vec![color],
            Whose::Anyones => Color::ALL.into(),
        }
    }
}
