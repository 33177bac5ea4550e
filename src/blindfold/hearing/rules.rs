//! The grammar of requests. To add one, give it a [`Topic`], a rule here, and an arm in `answers` or `orders`.
//!
//! A rule needs one idea out of each of its sets, and allows some more. It fits only if that accounts for every word.
//! The first rule that fits is the one meant.

use super::Topic::{self, *};
use super::ideas::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Allows none of the words of a question.
    Order,
    Question,
    /// A question or remark whose other words name a move.
    AboutMove,
}

pub struct Rule {
    pub topic: Topic,
    pub form: Form,
    pub needs: &'static [Ideas],
    pub allows: Ideas,
    /// Its key words say enough to guess by among unknown words.
    pub is_telling: bool,
    pub is_sure: bool,
}

const fn order(topic: Topic, needs: &'static [Ideas], allows: Ideas) -> Rule {
    Rule { topic, form: Form::Order, needs, allows, is_telling: false, is_sure: true }
}

const fn question(topic: Topic, needs: &'static [Ideas], allows: Ideas) -> Rule {
    Rule { form: Form::Question, ..order(topic, needs, allows) }
}

const fn about_move(topic: Topic, needs: &'static [Ideas], allows: Ideas) -> Rule {
    Rule { form: Form::AboutMove, ..order(topic, needs, allows) }
}

impl Rule {
    const fn telling(self) -> Self {
        Self { is_telling: true, ..self }
    }

    /// Ladya asks before she acts on it.
    const fn doubtful(self) -> Self {
        Self { is_sure: false, ..self }
    }
}

const ASKS: Ideas = WHAT | ASK | BE | HAVE | TELL | TAG | MANY | SHOW;
const THING: Ideas = PIECE | PLACE;
const COLOURS: Ideas = WHITE | BLACK;
const ORDERS: Ideas = UNDO | RESTART | NEW | RESIGN | DRAW | SWAP;
const UNDOING: Ideas = MOVE | LAST | IT | MY | YOUR | NUMBER | ON | TAKE | OOPS | SORRY | NO | NEXT | SPEAK | GAME;
const OF_THE_GAME: Ideas = GAME | POSITION | BOARD;

/// These are tried only when the words are no move and no correction.
pub const STATEMENTS: [Rule; 2] =
    [question(Believe, &[PIECE, PLACE], SUBJECT), about_move(Remark, &[NOT], MOVE | OFFER | NO)];
pub const RECOLLECTION: Rule = question(Attempt, &[THING | EMPTY], SUBJECT | MOVE | PAST | SHOULD | CAN).telling();

pub const RULES: &[Rule] = &[
    // Short replies.
    order(PlayIt, &[DO_IT], YES | IT | MOVE | GOOD | THANKS),
    order(PlayIt, &[MOVE, HINT, IT | YOUR], YES),
    order(Yes, &[YES], IT | BE),
    order(No, &[NO], IT | SORRY | WAIT),
    order(Oops, &[OOPS], NO | IT | BE | MOVE | YOU | SORRY | WAIT | MY | PAST | PIECES | SQUARE | MEANT | TELL)
        .telling(),
    order(Oops, &[NOT, MEANT], NO | IT | BE | MOVE | PAST | WHAT | MY | SORRY | WAIT),
    order(Oops, &[NOT, MY, MOVE, IT], NO | BE | PAST | SORRY | WAIT),
    order(Oops, &[NOT, ME, PAST, TELL | SPEAK], NO | IT | SORRY | WAIT),
    order(Exit, &[EXIT], GAME | ALL),
    order(Next, &[NEXT], YES | TELL | WHAT | MOVE | THANKS | SPEAK | IT | LESSON),
    order(Thanks, &[THANKS], YES | GAME | IT | ALL | GOOD),
    order(Wait, &[WAIT], HAVE | TELL | ON | IT | ALL | ABOUT | NUMBER | CAN | SORRY | NEXT).telling(),
    question(Help, &[HELP], YOU | HOW | SHOW),
    question(Help, &[HOW, ORDERS], MOVE | GAME | START | CAN | OFFER | COLOUR | TAKE),
    // Orders.
    order(QuizOff, &[QUIZ, NOT | OFF], SPEAK | NEXT | MY),
    order(Full, &[BRIEF, NOT | OFF], SPEAK),
    order(Brief, &[FULL, NOT | OFF], SPEAK),
    order(
        Remark,
        &[NOT, ORDERS | HINT],
        MOVE | GAME | START | IT | MY | COLOUR | OFFER | TELL | TAKE | LAST | PAST | LATER,
    ),
    order(QuizEvery, &[QUIZ, EVERY], NUMBER | MOVE),
    order(Quiz, &[QUIZ], MY | ON | POSITION | WHAT | NEW | START | CAN).telling(),
    order(Brief, &[BRIEF], SPEAK | BE | IT | ON | CAN | MY | YOUR | YOU | NEXT | TELL | MOVE),
    order(Full, &[FULL], SPEAK | BE | IT | ON | CAN | MY | YOUR | NEXT | TELL | REPEAT | UNDO),
    order(NewGame, &[RESTART], GAME | START | MOVE | COLOURS | ALL | YOU | IT | BOARD | NEW).telling(),
    order(NewGame, &[NEW | START, GAME], MOVE | COLOURS | YOU | HAVE | BE | NUMBER).telling(),
    order(NewGame, &[NEW | START], COLOURS).doubtful(),
    order(NewGame, &[CAN | ABOUT | SHOULD, NEW | RESTART], GAME | START | MOVE | COLOURS | HAVE).doubtful(),
    order(BackToMove, &[UNDO, MOVE, NUMBER], ORDINAL),
    order(TakeBack, &[UNDO], UNDOING).telling(),
    order(TakeBack, &[UNDO, CAN, IT | MY | LAST], UNDOING),
    order(TakeBack, &[UNDO, CAN | SHOULD | ASK], UNDOING).doubtful(),
    order(Resign, &[RESIGN], GAME | IT | ALL).telling(),
    order(SwapSides, &[SWAP, COLOUR], MOVE | MY),
    order(PlayAs, &[COLOURS, MOVE | SWAP | COLOUR | TAKE | BE], YOU | PIECES | ON),
    order(PlayAs, &[COLOURS], YOU | CAN | MOVE | BE).doubtful(),
    order(SwapSides, &[SWAP], CAN | COLOUR).doubtful(),
    question(OfferDraw, &[DRAW, OFFER], YOU | CAN | GAME | SHOULD | YES),
    order(OfferDraw, &[DRAW], ABOUT | CAN | ON | YOU | HAVE | TAKE | MOVE | SHOULD | GAME | YES).telling(),
    order(Harder, &[HARDER], LEVEL | RATING | MOVE | IT | BE | YOU | CAN | GAME),
    order(Easier, &[EASIER], LEVEL | RATING | MOVE | IT | BE | YOU | CAN | GAME | ON),
    order(Rating, &[RATING, NUMBER], MOVE | SWAP | ON | YOUR | LEVEL | CAN),
    order(Level, &[LEVEL, NUMBER], MOVE | SWAP | ON | YOUR | CAN | ORDINAL),
    // The talk and the record.
    question(Lessons, &[LESSON], GAME | MY | WHERE | HOW | CAN | SHOULD | PAST | MOVE | LAST | SHOW | GOOD).telling(),
    question(Recap, &[LOST], OF_THE_GAME | HELP | WAIT | WHERE | PIECES | MY | NOT | OOPS | PAST).telling(),
    question(Recap, &[FORGOT], OF_THE_GAME | HELP | WAIT | PIECES | MY),
    question(Recap, &[FORGOT, WHERE], PIECES | WHOSE | BOARD | WAIT),
    question(Recap, &[SKIP], QUIZ),
    question(Repeat, &[REPEAT], YOU | PAST | LAST | SPEAK | QUIZ | NEXT | CAN),
    order(Repeat, &[WHAT], SORRY | PAST | IT | YOU),
    order(Repeat, &[SORRY], 0),
    order(Why, &[WHY], NOT | IT | BE),
    question(Hint, &[HINT], MOVE | YOU | HOW | BETTER | GOOD | CAN | PIECE | WHERE | MY | PAST | HELP).telling(),
    question(Hint, &[SHOULD, WHAT | HOW | WHERE], MOVE | PIECE | MY | NEXT),
    question(Hint, &[BETTER, MOVE], HOW | MY | WHERE | PIECE),
    question(Hint, &[HELP, MOVE], WHERE),
    question(Review, &[GOOD, PAST | LAST | MOVE | IT], MY | HOW | YOUR | YOU | NOT | OR).telling(),
    question(Review, &[GOOD, PAST], MY | PIECES | WHAT | NOT),
    question(Review, &[BETTER, PAST], MOVE | CAN | MY | HOW),
    question(Review, &[HOW | AHEAD, MY | LAST, MOVE], PAST | YOU | WAIT),
    question(Mobility, &[MOVE, HAVE], SUBJECT | MANY | HOW | CAN),
    question(Mobility, &[MOVE, PIECE, BE], SUBJECT),
    question(MoveNumber, &[MOVE, MANY | ORDINAL], HOW | PAST | GAME).telling(),
    question(MoveAt, &[MOVE, NUMBER], WHOSE | PAST | HOW | ORDINAL | REPEAT | GAME),
    question(WholeGame, &[MOVE | GAME, BEGINNING | ALL], REPEAT | SHOW | PAST | RECORD | MY | NUMBER),
    question(WholeGame, &[RECORD], MOVE | GAME | SHOW | REPEAT),
    question(WholeGame, &[GAME, TELL | REPEAT | SHOW], MY | MOVE),
    question(LastMoves, &[MOVE, NUMBER], LAST | REPEAT | PAST | SHOW | WHOSE),
    question(LastMove, &[MOVE, PAST | LAST | REPEAT], WHOSE | WHERE | HOW | PIECE | PIECES | WHY | WHICH | NOT),
    question(LastMove, &[YOU, PAST], 0),
    order(Status, &[YOUR | MY | COLOURS, MOVE, BE | ASK], IT),
    question(LastMove, &[YOUR | COLOURS, MOVE], 0),
    question(Status, &[LEVEL | RATING | COLOUR | STATUS], WHOSE | MOVE | SWAP),
    question(Status, &[COLOURS, BE | WHAT | ASK], MOVE | OR | YOU),
    question(MoveNumber, &[MOVE, WHAT | TURN], MY | HOW),
    question(LastMoves, &[MOVE, TELL | SHOW], 0),
    question(Captured, &[TAKE, PAST], WHOSE | PIECES | PIECE | MANY | HOW | LOSSES),
    question(Captures, &[TAKE, TELL | WHAT | ALL], WHOSE | CAN),
    question(Captured, &[LOSSES], WHOSE | PIECES | PIECE | MANY | HOW | PAST | SHOW),
    // What the position means.
    question(Checks, &[CHECK, CAN | HAVE | ALL], MOVE | WHOSE | HOW),
    question(Mates, &[MATE, CAN | HAVE | ALL | NUMBER], MOVE | WHOSE | NUMBER | HOW),
    question(InCheck, &[CHECK | MATE, ASKS], WHOSE | WHERE | PIECE | PIECES | PAST | NOT | ATTACKED),
    question(InCheck, &[CHECK, WHOSE | ME | IT], 0),
    question(Attackers, &[ATTACK, THING, ASKS | WHERE], SUBJECT | HOW | PAST | CAN | NOT | WHERE).telling(),
    question(Arrivals, &[MOVE, CAN, WHAT, PLACE], WHOSE | PIECES | SQUARE),
    question(Defenders, &[DEFEND | DEFENDED, THING, ASKS], SUBJECT | HOW | NOT | PAST).telling(),
    about_move(WhatIf, &[SAFE, MOVE | TAKE | CASTLE], CAN | NOT | IF | HOW),
    about_move(Review, &[GOOD | BETTER, PAST], MOVE | HOW | YOU),
    about_move(WhatIf, &[GOOD], MOVE | HOW | NOT | IF | SHOULD | OR),
    question(Safety, &[ATTACKED | DEFENDED | HANGING | LOOSE | SAFE | THREAT, THING], SUBJECT | MANY | HOW | NOT)
        .telling(),
    question(Hanging, &[HANGING], WHOSE | PIECES | PAST | NOT).telling(),
    question(Undefended, &[LOOSE], WHOSE | PIECES).telling(),
    question(UnderAttack, &[ATTACKED], WHOSE | PIECES | NOT).telling(),
    question(Threats, &[THREAT], WHOSE | SHOULD | PAST | MATE | NOT | MOVE).telling(),
    question(Attackers, &[ATTACK], WHOSE | PIECES | PAST),
    question(Hanging, &[SAFE], WHOSE | PIECES),
    question(Undefended, &[DEFENDED], WHOSE | PIECES),
    question(Pins, &[PIN], SUBJECT | PAST | NOT).telling(),
    question(Mobility, &[CAN, WHERE | MOVE, WHERE | WHAT | HOW | TELL | SHOW], SUBJECT | MANY).telling(),
    question(Mobility, &[WHERE | WHAT, MOVE, PIECE], SUBJECT),
    question(Captures, &[TAKE | LOSSES, CAN | HAVE | BE, WHAT | ALL], SUBJECT),
    question(Material, &[MATERIAL], WHOSE | HOW | AHEAD | MANY | NEXT | GAME).telling(),
    question(Ahead, &[AHEAD | BETTER], WHOSE | HOW | OF_THE_GAME | OR | WAIT).telling(),
    question(Ahead, &[HOW | GOOD, POSITION | BE | GAME], WHOSE),
    question(Ahead, &[DRAW, BE | ASK], POSITION),
    // The board.
    question(Diagonal, &[DIAGONAL], SUBJECT | SHOW | EMPTY).telling(),
    question(HomeRank, &[HOME_RANK], WHOSE | PIECES | SHOW),
    question(Around, &[AROUND, THING], SUBJECT),
    question(OnSquare, &[PLACE, FILE | RANK, ASKS], SUBJECT | EMPTY | REPEAT | HOW),
    question(Believe, &[PIECE, PLACE, BE | HAVE | TAG | ASK | RECALL], SUBJECT | NOT | SHOULD | QUIZ | WAIT),
    question(Believe, &[PIECE, PLACE, TAG | RECALL], SUBJECT).telling(),
    question(OnSquare, &[PLACE], QUIZ | WHOSE | SQUARE | PIECES | EMPTY | FILE | RANK | SHOW | ABOUT | REPEAT),
    question(Count, &[MANY, PIECE | PIECES], WHOSE | HOW | WHICH | BOARD | PAST),
    question(Locate, &[PIECE, WHERE | ASKS | ABOUT | POSITION | MY | YOUR], SUBJECT & !PLACE | REPEAT | BOARD),
    question(Locate, &[PIECE, WHERE], SUBJECT | REPEAT | PAST).telling(),
    question(Board, &[BOARD, SHOW], POSITION),
    order(Board, &[BOARD], 0),
    question(Pieces, &[PIECES | POSITION | BOARD], WHOSE | WHERE | SHOW | REPEAT | WHICH | HOW),
    question(Pieces, &[WHERE | HAVE, WHAT | ALL], WHOSE | WHICH),
    // A move that is talked about.
    about_move(WhatIf, &[IF], YOU | HOW | GOOD | SAFE | LATER | MOVE | PAST | THREAT).telling(),
    about_move(WhatIf, &[SHOULD | ABOUT], GOOD),
    about_move(WhatIf, &[GOOD | SAFE | BETTER, BE | ASK | HOW], MOVE),
    about_move(WhatIf, &[WHAT | HOW, LATER | YOU], WAIT | MOVE),
    about_move(MayPlay, &[CAN], YOU | NOT | WHY | HOW).telling(),
    about_move(MayPlay, &[WHY, NOT], 0),
    about_move(Happened, &[PAST], MOVE | YOU | NOT | WHY | LAST | WHITE | BLACK),
    about_move(Remark, &[LATER], 0),
    question(Mobility, &[CAN, PIECE], SUBJECT | MOVE),
];
