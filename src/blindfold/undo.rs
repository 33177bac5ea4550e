//! The stack of states that gives every change an inverse.
//!
//! A move adds nothing to it, since the game's record already leads back to the state before that move.

use shakmaty::{Chess, Move, Position};

use super::sitting::{Player, Sitting};

/// What a change replaced.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scope {
    Settings,
    /// The moves, the sides or the result.
    Position,
    WholeGame,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub state: Sitting,
    pub scope: Scope,
    /// The [`ply`] that the change led to. It is the latest change until the player moves at that ply or later.
    pub ply: u32,
}

/// Counted by the move number, so that it holds when the oldest moves are forgotten.
pub fn ply(position: &Chess) -> u32 {
    position.fullmoves().get().saturating_mul(2).saturating_add(position.turn().is_black().into())
}

impl Sitting {
    /// Moves the present state, without its stacks and its talk, into a step.
    fn replace(&mut self, scope: Scope, change: impl FnOnce(&mut Self)) -> Step {
        let (past, future) = (std::mem::take(&mut self.past), std::mem::take(&mut self.future));
        self.talk = Default::default();
        let state = self.clone();
        change(self);
        (self.past, self.future) = (past, future);
        Step { state, scope, ply: ply(self.game.position()) }
    }

    pub(super) fn change(&mut self, scope: Scope, change: impl FnOnce(&mut Self)) {
        let step = self.replace(scope, change);
        self.future.retain(|undone| scope == Scope::Settings && undone.scope != scope);
        self.past.push(step);
    }

    pub(super) fn play(&mut self, legal: Move) {
        self.keep_settings();
        self.future.clear();
        self.game.play(legal);
        self.streak = self.streak.saturating_add((!self.streak_is_over).into());
    }

    /// Takes the latest changes of settings off the stack, so that what comes before them can be undone.
    pub(super) fn keep_settings(&mut self) {
        self.past.retain(|step| step.scope != Scope::Settings);
    }

    /// The latest change, unless that is a move.
    pub(super) fn latest_change(&self) -> Option<&Step> {
        let moved_at = self.last_own_move().map(|(before, _)| ply(before.position()));
        self.past.last().filter(|step| moved_at.is_none_or(|moved_at| moved_at < step.ply))
    }

    /// Undoes [`Sitting::latest_change`].
    pub(super) fn undo(&mut self) -> Option<Scope> {
        self.latest_change()?;
        let inverse = self.past.pop().map(|step| self.restore(step))?;
        self.future.push(inverse);
        self.future.last().map(|step| step.scope)
    }

    pub(super) fn redo(&mut self) -> Option<Scope> {
        let inverse = self.future.pop().map(|step| self.restore(step))?;
        self.past.push(inverse);
        self.past.last().map(|step| step.scope)
    }

    /// Goes back to the game's first `plies` moves, with no result.
    pub(super) fn rewind(&mut self, plies: usize) {
        let undone = self.plies_of(self.player.color).take_while(|&ply| ply >= plies).count();
        let inverse = self.replace(Scope::Position, |sitting| {
            sitting.game = sitting.game.truncated(plies);
            sitting.declared = None;
            if !sitting.streak_is_over {
                sitting.streak = sitting.streak.saturating_sub(undone.try_into().unwrap_or(u16::MAX));
            }
        });
        while self.past.pop_if(|step| step.scope != Scope::WholeGame && step.ply > inverse.ply).is_some() {}
        self.future.push(inverse);
    }

    /// Returns the step that leads back. No undoing makes the player forget a peek.
    fn restore(&mut self, Step { state, scope, .. }: Step) -> Step {
        self.replace(scope, |now| match scope {
            Scope::Settings => now.player = state.player,
            Scope::Position | Scope::WholeGame => {
                let player = Player { color: state.player.color, ..now.player };
                let streak_is_over = state.streak_is_over || scope == Scope::Position && now.streak_is_over;
                *now = Sitting { player, streak_is_over, ..state };
            }
        })
    }
}
