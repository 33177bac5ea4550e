//! All that can be done to a game. A front end asks its questions first: nothing here waits for a yes.

use std::time::Duration;

use shakmaty::{Color, Move};

use super::{Drill, Exercise, Face, Opponent, State, Switches, TimeControl};
use crate::board::Game;

#[derive(Clone, Debug)]
pub enum Action {
    /// The player's move.
    Move(Move),
    /// Ladya's move.
    Reply(Reply),
    /// Time passes on the player's clock, if that is running.
    Elapse(Duration),
    /// Lets the move that the tutor holds back stand.
    KeepMove,
    /// Takes back this many of the player's last moves, with Ladya's replies and any result.
    TakeBack(u16),
    /// Undoes the latest change, whether or not it was a move.
    Undo {
        /// Skips changes of settings, which stay in force.
        keeps_settings: bool,
    },
    Redo,
    Resign,
    OfferDraw {
        /// Ladya's advantage in centipawns, as her own level sees it.
        ladyas_lead: i32,
    },
    NewGame(Box<Setup>),
    /// Goes on with a game that was left unfinished.
    Resume(Box<State>),
    /// The player takes this side.
    PlayAs(Color),
    /// A fixed strength, which ends following.
    SetOpponent(Opponent),
    SetFace(Face),
    SetSwitches(Switches),
    /// The player has looked at the board, or tried an illegal move.
    EndStreak,
}

/// The move that the engine has chosen for Ladya.
#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub chosen: Move,
    /// The move's score, as Ladya's own level sees it.
    pub score: i32,
    pub time_taken: Duration,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub color: Color,
    /// `None` makes Ladya's rating follow the player's.
    pub opponent: Option<Opponent>,
    /// `None` keeps the present face.
    pub face: Option<Face>,
    /// The starting position, with any moves that are made for the player in advance.
    pub game: Game,
    pub time_control: Option<TimeControl>,
    pub drill: Option<Drill>,
    pub exercise: Option<Exercise>,
}
