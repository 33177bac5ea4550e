//! What Ladya has to say, before it is put into a language.

use shakmaty::{Board, ByRole, CastlingSide, Color, File, Move, Piece, Rank, Role, Square};

use super::obstacle::Obstacle;
use crate::coach::{Odds, Verdict};
use crate::opening_names::Opening;
pub use crate::session::Played;
use crate::session::{Ending, Guide, Opponent};
use crate::skill::Style;

/// A piece on its square.
pub type Man = (Square, Piece);

/// What Ladya says in running the game.
#[derive(Clone, Debug)]
pub enum Message {
    Answer(Answer),
    Welcome,
    Goodbye,
    /// The answer to "exit" in the browser, where the player need only close the page.
    JustClose,
    /// Goes before a question that is asked again.
    NotUnderstood,
    /// Not understood, with no question open.
    NameAMove,
    /// Waits for the rest of a phrase.
    GoOn,
    /// Goes before the answer to a question that had unknown words.
    IfUnderstood,
    /// The answer has more parts.
    More,
    NoMore,
    TakeYourTime,
    AsYouWere,
    NewGame(Color, Opponent),
    Resumed(Color, Opponent),
    Status(Color, Opponent),
    Character(Style),
    /// Holds the name of the imitated player.
    Imitating(String),
    /// A style or an imitation is set, at a level that has none.
    Faceless,
    /// The stored copy of an imitated player or a repertoire is gone.
    FaceLost,
    KeepingToRepertoire,
    Practising(Opening),
    LeftBook {
        guide: Guide,
        is_players: bool,
        known: Vec<Played>,
    },
    /// How to undo the new game or the change of sides.
    MayReverse,
    Restored,
    #[cfg(feature = "alice")]
    DamagedState,
    YourTurn,
    YourTurnInCheck,
    MyTurn,
    /// A move was named while Ladya was thinking.
    NotPlayed,
    /// Why the tutor holds the player's move.
    Warning(Box<Verdict>),
    YourMove {
        played: Played,
        briefly: bool,
    },
    MyMove {
        played: Played,
        briefly: bool,
    },
    /// A move with no sentence around it, for a button's title.
    #[cfg(feature = "alice")]
    BareMove(Move),
    DidYouMean(Move),
    WhichMove(Vec<Move>),
    WhichPromotion,
    WhichCastling,
    NotYourPiece(Color),
    /// The player's move stays, since its correction cannot be played.
    MoveStands(Move),
    Confirm(Change),
    DrawDeclined,
    PlayingOn,
    /// The colour is the player's side.
    Ended(Ending, Color),
    GameIsOver,
    MayHearLessons,
    Streak {
        moves: u16,
        best: u16,
    },
    TakenBack(Vec<Played>),
    /// Holds the move number now reached, when too many moves were taken back to read them out.
    BackAt(u32),
    /// Holds the number of moves that can be taken back.
    CannotTakeBack(u16),
    /// A take-back was asked for after a flag has fallen.
    FlagStands,
    OutOfRange,
    Brevity(bool),
    Confirming(bool),
    AskWhere {
        is_players: bool,
        role: Role,
        wing: Option<CastlingSide>,
    },
    AskWhat(Square),
    QuizEvery(u8),
}

impl Message {
    /// Whether it tells only what a board and its panel show anyway.
    pub fn is_routine(&self) -> bool {
        use Message::*;
        matches!(self, YourMove { .. } | MyMove { .. } | YourTurn | YourTurnInCheck | MyTurn | Ended(..) | Warning(_))
            || matches!(self, TakenBack(..) | BackAt(..) | NewGame(..) | Resumed(..) | Restored)
    }

    /// Whether the message needs a monospaced font.
    pub fn is_diagram(&self) -> bool {
        matches!(self, Self::Answer(Answer::Diagram(..)))
    }
}

/// What Ladya asks about before she does it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Change {
    NewGame,
    Resign,
    Draw,
    PlayAs(Color),
    Strength,
    TakeBack(u16),
    Undo,
    Redo,
    Replace(Move),
}

/// What Ladya says when asked.
#[derive(Clone, Debug)]
pub enum Answer {
    Yes,
    No,
    Help,
    MoreHelp,
    Illegal(Obstacle),
    OnSquare(Square, Option<Piece>),
    /// Where all such pieces stand; there may be none.
    Located(Piece, Vec<Square>),
    Pieces(Color, Board),
    /// The board from this side.
    Diagram(Color, Board),
    Within(Area, Vec<Man>),
    /// How many pieces a side has: of one role, or in all.
    Count(Color, Option<Role>, u16),
    Losses(Color, ByRole<u8>),
    MoveNumber(u32),
    Moves(Vec<Played>),
    NumberedMoves(Vec<Played>),
    /// Holds the number of the first move that Ladya knows, if the game had earlier ones.
    NoSuchMove(Option<u32>),
    Spelt(Move),
    Opening(Option<Opening>),
    Shade(Square),
    /// The squares on the way, the first and the last too; none if there is no way.
    Route(Role, Vec<Square>),
    /// The pieces of one side that attack or defend a square.
    Bearing {
        on: Square,
        occupant: Option<Piece>,
        side: Color,
        men: Vec<Man>,
    },
    /// What one piece attacks, or defends.
    Reaching {
        man: Man,
        defends: bool,
        men: Vec<Man>,
    },
    Troubled(Trouble, Color, Vec<Man>),
    /// The side asked about, and the pieces that give it check, if any.
    Check(Color, Vec<Man>),
    Destinations(Man, Vec<Square>),
    Choices(Kind, Color, Vec<Played>),
    Hint(Played),
    /// The verdict on a move that the player might make.
    Forecast(Box<Verdict>),
    /// The verdict on a move that was made.
    Verdict(Box<Verdict>),
    Odds(Odds),
    NoLessons,
    /// The side that is ahead, if one is.
    Standing(Option<(Color, Lead)>),
    /// The side that has more, and by how many pawns' worth.
    Material(Option<(Color, u16)>),
}

impl Answer {
    pub fn suggested_move(&self) -> Option<Move> {
        if let Self::Hint(played) = self { Some(played.legal) } else { None }
    }

    /// Whether hearing it counts as a peek. The moves made, checks and opinions do not.
    pub fn reveals_board(&self) -> bool {
        use Answer::*;
        matches!(self, OnSquare(..) | Located(..) | Pieces(..) | Diagram(..) | Within(..) | Count(..) | Illegal(_))
            || matches!(self, Bearing { .. } | Reaching { .. } | Troubled(..) | Destinations(..) | Choices(..))
            || matches!(self, Forecast(_) | Route(..))
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Area {
    File(File),
    Rank(Rank),
    /// A diagonal, given by its two ends.
    Diagonal(Square, Square),
    Around(Square),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Trouble {
    Attacked,
    /// The piece can be captured at a profit.
    Hanging,
    Undefended,
    Pinned,
    Doubled,
    Isolated,
    Passed,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Legal,
    Captures,
    Checks,
    Mates,
    Threats,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Lead {
    Slight,
    Clear,
    Winning,
    Mating,
}
