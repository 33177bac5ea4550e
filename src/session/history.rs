//! The stacks of states that give every change an inverse.
//!
//! A move adds nothing to them, since the game's record already leads back to the state before that move.

use shakmaty::{Chess, Position};

use super::{Player, State};

/// What a change replaced.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scope {
    Settings,
    /// The moves, the sides or the result.
    Position,
    WholeGame,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: State,
    pub scope: Scope,
    /// The [`ply`] after the change. The change counts as the latest until the player moves at that ply or later.
    pub ply: u32,
}

impl Snapshot {
    fn is_after_last_move_in(&self, now: &State) -> bool {
        now.last_own_move().is_none_or(|(before, _)| ply(before.position()) < self.ply)
    }
}

/// A ply count derived from the move number, so that it stays valid when the oldest moves are forgotten.
pub fn ply(position: &Chess) -> u32 {
    position.fullmoves().get().saturating_mul(2).saturating_add(position.turn().is_black().into())
}

/// The undo and redo stacks, each with its nearest state last.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub past: Vec<Snapshot>,
    pub future: Vec<Snapshot>,
}

impl History {
    /// The latest change, unless that is a move.
    pub fn latest_change(&self, now: &State) -> Option<&Snapshot> {
        self.past.last().filter(|snapshot| snapshot.is_after_last_move_in(now))
    }

    /// The game that the present one took the place of, unless the player has moved since.
    pub fn latest_change_of_game(&self, now: &State) -> Option<&State> {
        Some(&self.change_of_game().filter(|snapshot| snapshot.is_after_last_move_in(now))?.state)
    }

    /// The game that the present one took the place of.
    pub fn previous_game(&self) -> Option<&State> {
        self.change_of_game().map(|snapshot| &snapshot.state)
    }

    fn change_of_game(&self) -> Option<&Snapshot> {
        self.past.iter().rfind(|snapshot| snapshot.scope == Scope::WholeGame)
    }

    pub(super) fn change(&mut self, now: &mut State, scope: Scope, change: impl FnOnce(&mut State)) {
        self.future.retain(|undone| scope == Scope::Settings && undone.scope != scope);
        self.past.push(changed(now, scope, change));
    }

    pub(super) fn note_move(&mut self) {
        self.keep_settings();
        self.future.clear();
    }

    /// Takes the changes of settings off the stack, so that what comes before them can be undone.
    pub(super) fn keep_settings(&mut self) {
        self.past.retain(|snapshot| snapshot.scope != Scope::Settings);
    }

    /// Undoes [`History::latest_change`].
    pub(super) fn undo(&mut self, now: &mut State) -> Option<Scope> {
        let scope = self.latest_change(now)?.scope;
        self.future.push(restored(now, self.past.pop()?));
        Some(scope)
    }

    pub(super) fn redo(&mut self, now: &mut State) -> Option<Scope> {
        let snapshot = self.future.pop()?;
        let scope = snapshot.scope;
        self.past.push(restored(now, snapshot));
        Some(scope)
    }

    /// Goes back to the game's first `plies` moves, and forgets the changes that were made after them.
    pub(super) fn rewind(&mut self, now: &mut State, plies: usize) {
        let inverse = changed(now, Scope::Position, |state| state.rewind(plies));
        while self.past.pop_if(|later| later.scope != Scope::WholeGame && later.ply > inverse.ply).is_some() {}
        self.future.push(inverse);
    }
}

/// Applies `change`, and returns the snapshot that undoes it.
fn changed(now: &mut State, scope: Scope, change: impl FnOnce(&mut State)) -> Snapshot {
    let state = now.clone();
    change(now);
    Snapshot { state, scope, ply: ply(now.game.position()) }
}

/// Restores a snapshot, and returns the snapshot that reverses that. A streak that a peek has ended stays ended, as the
/// player cannot forget what they saw.
fn restored(now: &mut State, Snapshot { state, scope, .. }: Snapshot) -> Snapshot {
    let Player { switches, best_streak, .. } = now.player;
    changed(now, scope, |now| match scope {
        Scope::Settings => now.player = Player { best_streak, ..state.player },
        Scope::Position => {
            let player = Player { color: state.player.color, ..now.player };
            *now = State { player, streak_is_over: state.streak_is_over || now.streak_is_over, ..state };
        }
        Scope::WholeGame => *now = State { player: Player { switches, best_streak, ..state.player }, ..state },
    })
}
