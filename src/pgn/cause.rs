//! What can be wrong with a game's text, or with a file that was taken for PGN.

use shakmaty::Color;

use super::movetext::{DEEPEST_VARIATION, MOST_PLIES};
use super::source::LONGEST_GAME;
use super::start::StartError;
use crate::text::quote;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Cause {
    #[error("{} {fault}", quote(word))]
    Word { word: String, fault: WordFault },
    #[error("{cause}, at {}'s move {number}", side.fold_wb("White", "Black"))]
    AtMove { cause: Box<Self>, side: Color, number: i64 },
    /// The moves are in no doubt, so the game is read all the same.
    #[error("{cause}{repair}")]
    Repaired { cause: Box<Self>, repair: Repair },
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Foreign(#[from] Foreign),
    #[error("a variation is not closed")]
    OpenVariation,
    #[error("the game has more than {MOST_PLIES} half-moves, with its variations")]
    TooManyPlies,
    #[error("the game is longer than {} MB", LONGEST_GAME >> 20)]
    TooLong,
    #[error("the input ends in the middle of this game")]
    CutShort,
    #[error("the input ends before this game's result, so moves may be missing")]
    MayBeCut,
    #[error("the result is not the one that the mate gives")]
    ResultAgainstMate,
    #[error("castling rights of the FEN that cannot hold were dropped")]
    DroppedRights,
}

impl Cause {
    /// Of a word that runs over several lines, only the first is named.
    pub(super) fn about(word: &str, fault: WordFault) -> Self {
        Self::Word { word: word.lines().next().unwrap_or("").to_owned(), fault }
    }
}

/// What is wrong with a word. Each message is written to follow the quoted word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordFault {
    #[error("is not a move")]
    NotAMove,
    #[error("is not a move; write pieces in capitals and squares in small letters, as in Nf3")]
    WrongCase,
    #[error("is not a legal move")]
    Illegal,
    #[error("fits more than one move")]
    Ambiguous,
    #[error("is a null move, which no game of chess has")]
    NullMove,
    #[error("marks a move that is not en passant")]
    NotEnPassant,
    #[error("has a Latin K among Russian letters; write Кр for the king or К for the knight")]
    LatinK,
    #[error("stands where move {0} is due")]
    WrongNumber(i64),
    #[error("is not a whole tag")]
    BrokenTag,
    #[error("stands among the moves")]
    TagAmongMoves,
    #[error("follows the result")]
    AfterResult,
    #[error("contradicts the result before it")]
    OtherResult,
    #[error("begins a comment that is not closed")]
    OpenComment,
    #[error("nests variations more than {DEEPEST_VARIATION} deep")]
    DeepVariation,
    #[error("begins a variation before any move")]
    EarlyVariation,
    #[error("ends a variation that never began")]
    StrayBracket,
    #[error("is in a variation that is not closed")]
    InOpenVariation,
    #[error("begins no game")]
    Prose,
}

/// How a flaw was dealt with. Each message is written to follow the cause's.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Repair {
    #[error(", and was mended")]
    Mended,
    #[error(", and is kept as a comment")]
    KeptAsComment,
    #[error(", so the rest of its variation is kept as a comment")]
    VariationKeptAsComment,
    #[error("; as no move follows, it is kept as a comment")]
    KeptAsClosingWords,
}

/// What the input is, if it is not PGN.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Foreign {
    #[error("it is JSON, not PGN; download the games as PGN")]
    Json,
    #[error("it is a web page, not PGN; download the games as PGN")]
    WebPage,
    #[error("it is a link, not a game; download the game as PGN")]
    Link,
    #[error("it is not text, or is UTF-16 without a byte order mark")]
    NotText,
    #[error("it is compressed or archived as {0}; unpack it first")]
    Packed(&'static str),
    #[error("it is a document in {}; save it as plain text", .0.to_uppercase())]
    Document(&'static str),
}
