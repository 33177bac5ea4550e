//! What the page asks of the game in play.

use serde::Deserialize;

use super::setup::Setup;
use crate::session::archive::GameKey;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    Move {
        uci: String,
        /// The number of moves that the page had seen.
        ply: usize,
    },
    Say {
        words: String,
        /// What else a recogniser may have heard, the likeliest first.
        #[serde(default)]
        alternatives: Vec<String>,
    },
    /// To a question that typed words have raised.
    Answer {
        yes: bool,
    },
    TakeBack {
        /// The player has agreed to that. Without it a game that is over stays as it is.
        #[serde(default)]
        erases_result: bool,
    },
    Hint,
    Resign,
    OfferDraw,
    /// Plays on after the tutor's warning.
    KeepMove,
    Tutor {
        on: bool,
    },
    Blindfold {
        on: bool,
    },
    Sound {
        on: bool,
    },
    NewGame {
        setup: Setup,
    },
    /// The same game from its beginning, with its exercise.
    StartOver,
    Resume {
        key: GameKey,
    },
}
