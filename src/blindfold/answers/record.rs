//! What has been played.

use shakmaty::{Color, Position};

use super::Parts;
use crate::blindfold::hearing::{Subject, Utterance, Whose, describes};
use crate::blindfold::message::{Answer, Played};
use crate::blindfold::talk::Context;
use crate::board::Game;

const PLIES_IN_PART: usize = 10;
const PLIES_IN_RECAP: usize = 4;

impl Context<'_> {
    pub(in crate::blindfold) fn last_moves(&self, plies: usize) -> Vec<Played> {
        self.moves_after(self.game.moves().len().saturating_sub(plies))
    }

    fn all_moves(&self) -> Vec<Played> {
        self.last_moves(usize::MAX)
    }

    pub(super) fn recent_moves(&self, moves: u32) -> Parts {
        let plies = (moves.max(1) as usize).saturating_mul(2);
        in_parts(&self.last_moves(plies), Answer::Moves)
    }

    /// The moves of the whole game, or only its `first` full moves.
    pub(super) fn whole_game(&self, first: Option<u32>) -> Parts {
        let mut moves = self.all_moves();
        moves.truncate(first.map_or(usize::MAX, |first| (first.max(1) as usize).saturating_mul(2)));
        in_parts(&moves, Answer::NumberedMoves)
    }

    /// The last moves, then each side's pieces and pawns, then the losses.
    pub(super) fn recap(&self) -> Parts {
        let player = self.player.color;
        let mut parts = vec![vec![self.move_number(), Answer::Moves(self.last_moves(PLIES_IN_RECAP))]];
        parts.extend([player, !player].into_iter().flat_map(|color| self.army(color)).map(|answer| vec![answer]));
        parts.push(vec![self.material()]);
        parts
    }

    pub(super) fn move_number(&self) -> Answer {
        Answer::MoveNumber(self.game.position().fullmoves().get())
    }

    /// The latest move after going back `skipped`: one for each side, or only that of the side or piece named.
    pub(super) fn last_move(&self, about: Subject, skipped: usize) -> Answer {
        let mut moves = self.all_moves();
        moves.retain(|played| {
            self.sides(about.whose).contains(&played.color) && about.role.is_none_or(|role| role == played.legal.role())
        });
        match moves.rchunks(if about.whose == Whose::Anyones && about.role.is_none() { 2 } else { 1 }).nth(skipped) {
            Some(found) if about.role.is_none() && skipped == 0 => Answer::Moves(found.into()),
            Some(found) => Answer::NumberedMoves(found.into()),
            None if self.game.moves().is_empty() => Answer::Moves(Vec::new()),
            None => self.no_such_move(),
        }
    }

    pub(super) fn move_at(&self, number: Option<u32>, whose: Whose) -> Answer {
        let mut moves = self.all_moves();
        moves.retain(|played| Some(played.number) == number && self.sides(whose).contains(&played.color));
        if moves.is_empty() { self.no_such_move() } else { Answer::NumberedMoves(moves) }
    }

    /// The latest ply by one of `sides` that the words describe.
    pub(super) fn find_ply(&self, words: &str, sides: &[Color]) -> Option<usize> {
        let said = Utterance::new(words);
        let mut game = Game::new(self.game.start().clone());
        let mut found = None;
        for (ply, &legal) in self.game.moves().iter().enumerate() {
            if sides.contains(&game.position().turn()) && describes(&game, &said, legal) {
                found = Some(ply);
            }
            game.play(legal);
        }
        found
    }

    /// The past move that the words describe, with the reply to it.
    pub(super) fn happened(&self, words: &str, whose: Whose) -> Answer {
        let Some(ply) = self.find_ply(words, &self.sides(whose)) else { return self.no_such_move() };
        Answer::NumberedMoves(self.all_moves().into_iter().skip(ply).take(2).collect())
    }

    pub(super) fn no_such_move(&self) -> Answer {
        Answer::NoSuchMove(Some(self.game.start().fullmoves().get()).filter(|&number| number > 1))
    }

    pub(super) fn captured(&self) -> Vec<Answer> {
        let losses = self.losses_after(self.game.moves().len());
        Color::ALL.map(|color| Answer::Losses(color, losses[color])).into()
    }
}

fn in_parts(moves: &[Played], answer: fn(Vec<Played>) -> Answer) -> Parts {
    if moves.is_empty() {
        return vec![vec![Answer::Moves(Vec::new())]];
    }
    moves.chunks(PLIES_IN_PART).map(|part| vec![answer(part.to_vec())]).collect()
}
