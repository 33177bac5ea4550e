//! Memory training: questions about the present position.

use shakmaty::{Position, Role, Square};

use super::hearing::words::EMPTY;
use super::hearing::{Utterance, recollection};
use super::message::Message;
use super::talk::{Context, Question};
use super::twins::{home_square, home_wing};
use crate::skill::Dice;

impl Context<'_> {
    /// Asks about a piece that has moved, if any has: the others need no remembering.
    pub(super) fn choose_question(&self, dice: &mut Dice) -> Question {
        let all: Vec<Square> = self.game.position().board().occupied().into_iter().collect();
        let moved: Vec<Square> =
            all.iter().copied().filter(|&square| home_square(&self.game, square) != square).collect();
        let squares = if moved.is_empty() { all } else { moved };
        let square = squares[dice.below(squares.len())];
        if self.ask_where(square).is_some() && dice.below(4) > 0 {
            Question::WhereIs(square)
        } else {
            Question::WhatIsOn(square)
        }
    }

    pub(super) fn ask(&self, question: Question) -> Message {
        match question {
            Question::WhereIs(square) => self.ask_where(square).unwrap_or(Message::AskWhat(square)),
            Question::WhatIsOn(square) => Message::AskWhat(square),
        }
    }

    /// `None` if the piece has no name that tells it from the others.
    fn ask_where(&self, square: Square) -> Option<Message> {
        let board = self.game.position().board();
        let piece = board.piece_at(square).filter(|piece| piece.role != Role::Pawn)?;
        let others = board.by_piece(piece).without(square);
        let wing = home_wing(&self.game, square);
        let is_distinct =
            piece.role != Role::Queen && others.into_iter().all(|other| home_wing(&self.game, other) != wing);
        let is_players = piece.color == self.player.color;
        (others.is_empty() || is_distinct).then_some(Message::AskWhere {
            is_players,
            role: piece.role,
            wing: others.any().then_some(wing),
        })
    }

    /// Whether the words answer the question rightly; `None` if they are no answer to it.
    pub(super) fn mark(&self, question: Question, said: &Utterance) -> Option<bool> {
        let named = recollection(said)?;
        let square = question.square();
        let actual = self.game.position().board().piece_at(square)?;
        let is_its_colour = named.whose.color(self.player.color).is_none_or(|color| color == actual.color);
        match (question, named.role) {
            (Question::WhereIs(_), role) if role.is_none_or(|role| role == actual.role) => {
                named.square().map(|named| named == square)
            }
            (Question::WhereIs(_), _) => None,
            (Question::WhatIsOn(_), _) if named.square().is_some_and(|named| named != square) => None,
            (Question::WhatIsOn(_), Some(role)) => Some(role == actual.role && is_its_colour),
            (Question::WhatIsOn(_), None) => said.has(EMPTY).then_some(false),
        }
    }
}

impl Question {
    pub fn square(self) -> Square {
        let (Self::WhereIs(square) | Self::WhatIsOn(square)) = self;
        square
    }
}
