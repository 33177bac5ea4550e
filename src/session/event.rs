//! What came of an action.

use shakmaty::{Chess, Color, Move, Position};

use super::history::Scope;
use super::{Ending, Guide};

#[derive(Clone, PartialEq, Debug)]
pub enum Event {
    PlayerMoved(Played),
    LadyaMoved(Played),
    /// The move just made is the first that the guide does not have.
    LeftBook {
        guide: Guide,
        side: Color,
        /// The guide's commonest moves in its place, if it has any.
        known: Vec<Played>,
    },
    /// The tutor holds Ladya's reply back, for the reason in [`Table::warning`](super::Table::warning).
    MoveHeld,
    MoveKept,
    Ended(Ending),
    Began {
        left_game_under_way: bool,
    },
    /// A game that was left goes on.
    Resumed,
    /// Another process has changed the game, and its version is now the one in play.
    TakenUp,
    SidesChanged {
        was_under_way: bool,
    },
    SettingsChanged,
    /// Following has moved the rating far enough to tell the player.
    RatingMoved,
    TakenBack(Vec<Played>),
    /// Holds the number of moves that can be taken back.
    CannotTakeBack(u16),
    /// Nothing is taken back after a flag has fallen.
    FlagStands,
    Undone(Scope),
    Redone(Scope),
    DrawDeclined,
    /// The action does not fit the game as it stands, and nothing has changed.
    Refused,
}

/// A move with what it did.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Played {
    pub legal: Move,
    pub color: Color,
    pub number: u32,
    pub checks: bool,
    pub mates: bool,
    /// No other such piece could have gone there, so the origin may be left out.
    pub is_unrivalled: bool,
}

impl Played {
    pub fn new(before: &Chess, legal: Move) -> Self {
        let mut after = before.clone();
        after.play_unchecked(legal);
        let rivals = before.san_candidates(legal.role(), legal.to());
        Self {
            legal,
            color: before.turn(),
            number: before.fullmoves().get(),
            checks: after.is_check(),
            mates: after.is_checkmate(),
            is_unrivalled: rivals.iter().all(|other| other.from() == legal.from()),
        }
    }
}
