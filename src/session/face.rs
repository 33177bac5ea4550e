//! Who Ladya plays as, and what the player practises.

use serde::{Deserialize, Serialize};

use crate::board::Game;
use crate::skill::Style;

/// All that shapes Ladya's play besides her strength.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Face {
    pub style: Style,
    pub imitated: Option<ShelfId>,
    /// The player's own opening book, which she keeps to.
    pub repertoire: Option<ShelfId>,
}

/// Names a file on the shelf beside the games. It is a checksum of the content.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShelfId(pub u32);

/// The first moves of a game, which were made for the player. No take-back undoes them, and "start over" keeps them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Exercise {
    pub plies: usize,
    pub keeps_to_theory: bool,
}

impl Exercise {
    pub fn opening(set_up: &Game) -> Self {
        Self { keeps_to_theory: true, ..Self::line(set_up) }
    }

    pub fn line(set_up: &Game) -> Self {
        Self { plies: set_up.moves().len(), keeps_to_theory: false }
    }
}

/// Where Ladya's moves in the opening come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Guide {
    Repertoire,
    Theory,
}
