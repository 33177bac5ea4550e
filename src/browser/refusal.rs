//! Why a request of the page is not carried out.

use super::guard::LARGEST_UPLOAD;
use super::russian;
use crate::board::PositionError;
use crate::coach::LONGEST_GAME_PLIES;
use crate::language::Language;
use crate::opening_names::UnknownOpening;

pub const LONGEST_PHRASE: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("Open the whole link that `ladya board` printed.")]
    NoSecret,
    #[error("The board answers only its own page.")]
    OtherSite,
    #[error("The board takes up to {} MB. Use `ladya review` for more.", LARGEST_UPLOAD >> 20)]
    LargeUpload,
    #[error("There is no PGN game in this.")]
    NoGame,
    #[error("That game is no longer in the library.")]
    GameGone,
    #[error("No game of the library has a player of that name.")]
    UnknownPlayer,
    #[error("That player has no game from the usual starting position.")]
    NoUsualGame,
    #[error("This is no repertoire in PGN or Polyglot")]
    NoBook,
    #[error("A game may have {LONGEST_GAME_PLIES} plies at most.")]
    LongGame,
    #[error("A phrase may have {LONGEST_PHRASE} bytes at most.")]
    LongPhrase,
    #[error("That move is not legal.")]
    IllegalMove,
    #[error("Bad FEN: {0}")]
    BadFen(PositionError),
    #[error("The game is already over in this position.")]
    AlreadyOver,
    #[error("Chess960 has the positions 0 to 959.")]
    NoSuchChess960,
    #[error("Ladya knows no opening of that name. The nearest are: {}.", .0.nearest(Language::English))]
    UnknownOpening(UnknownOpening),
    #[error("{0}: the library has this game with another result. Remove it there to take this one.")]
    OtherResult(String),
    #[error("The search was stopped, or ran out of memory.")]
    SearchFailed,
}

/// Any error, as the page shows it.
pub fn explain(error: &anyhow::Error, language: Language) -> String {
    match language {
        Language::English => format!("{error:#}"),
        Language::Russian => russian::explain(error),
    }
}
