//! What is remembered of the talk between two things that the player says.

use std::ops::Deref;

use shakmaty::{Move, Square};

use super::hearing::Request;
use crate::session::{State, Table};

/// A memory question about the piece on a square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Question {
    WhereIs(Square),
    WhatIsOn(Square),
}

/// What Ladya has just asked.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Pending {
    #[default]
    Nothing,
    /// Which of these moves; for a single move, whether it was meant.
    Choice(Vec<Move>),
    Quiz(Question),
    /// Whether this order was meant.
    Order(Request),
}

/// What the talk was last about. It gives "it", "again", "and on e5" and "no" their meaning.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Recent {
    #[default]
    Nothing,
    /// The player made a move.
    Move,
    Answer(Request),
    /// A line that did nothing: it was not understood, refused, asked about or withdrawn.
    Failed,
    /// Any change but a move.
    Change,
    Undoing,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Talk {
    pub pending: Pending,
    pub recent: Recent,
    /// The words of `recent`, if the next line could go on from them.
    pub line: String,
    /// Words said after `line` that wait for the rest of their phrase.
    pub unfinished: String,
}

impl Talk {
    pub fn awaits_yes_or_no(&self) -> bool {
        matches!(&self.pending, Pending::Order(_))
            || matches!(&self.pending, Pending::Choice(moves) if moves.len() == 1)
    }

    pub fn question(&self) -> Option<&Request> {
        if let Recent::Answer(request) = &self.recent { Some(request) } else { None }
    }
}

/// The game and the talk as they stand when a line is heard. It dereferences to the game's `State`.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub table: &'a Table,
    pub talk: &'a Talk,
}

impl Deref for Context<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.table.state
    }
}
