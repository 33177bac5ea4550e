//! What Ladya has to say, before it is put into a language.

use shakmaty::{Board, ByRole, CastlingSide, Color, Move, Piece, Role, Square};

use super::obstacle::Obstacle;
use super::sitting::{Ending, Opponent};

/// A move with what it did.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Played {
    pub legal: Move,
    pub color: Color,
    pub checks: bool,
    pub mates: bool,
}

#[derive(Clone, PartialEq, Debug)]
pub enum Message {
    Welcome,
    Help,
    Goodbye,
    NotUnderstood {
        asks_again: bool,
    },
    NoDrawOffers,
    MayCastle(Vec<Move>),
    AsYouWere,
    NewGame(Color, Opponent),
    Resumed(Color, Opponent),
    Status(Color, Opponent),
    #[cfg(feature = "alice")]
    DamagedState,
    OfferNewGame,
    YourTurn {
        in_check: bool,
    },
    YourMove(Played),
    MyMove(Played),
    Hint(Played),
    /// For a button.
    #[cfg(feature = "alice")]
    BareMove(Move),
    DidYouMean(Move),
    WhichMove(Vec<Move>),
    WhichPromotion,
    Illegal(Obstacle),
    ConfirmResignation,
    Ended {
        ending: Ending,
        player: Color,
    },
    GameIsOver,
    Streak {
        moves: u16,
        best: u16,
    },
    TakenBack(Vec<Played>),
    NothingToTakeBack,
    LastMoves(Vec<Played>),
    OutOfRange,
    OnSquare(Square, Option<Piece>),
    /// Where all such pieces stand; there may be none.
    Located(Piece, Vec<Square>),
    Pieces(Color, Board),
    /// The board from this side.
    Diagram(Color, Board),
    Losses(Color, ByRole<u8>),
    AskWhere {
        is_players: bool,
        role: Role,
        wing: Option<CastlingSide>,
    },
    AskWhat(Square),
    Correct,
    Wrong,
    QuizEvery(u8),
}
