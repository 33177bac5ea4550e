//! The grammar of requests. To add one, give it a [`Topic`], a rule here, and an arm in `answers` or `orders`.
//!
//! A rule needs one idea out of each of its sets, allows some more, and may forbid some. It fits only if that accounts
//! for every word. The first rule that fits is the one meant.

use std::sync::LazyLock;

use super::Topic::{self, *};
use super::words::*;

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
    pub needs: Vec<Ideas>,
    pub allows: Ideas,
    pub forbids: Ideas,
    /// The words in `needs` are so rare in other talk that the rule may be guessed at among unknown words.
    pub is_telling: bool,
}

fn order(topic: Topic, needs: &[Ideas], allows: Ideas) -> Rule {
    Rule { topic, form: Form::Order, needs: needs.into(), allows, forbids: NONE, is_telling: false }
}

fn question(topic: Topic, needs: &[Ideas], allows: Ideas) -> Rule {
    Rule { form: Form::Question, ..order(topic, needs, allows) }
}

fn about_move(topic: Topic, needs: &[Ideas], allows: Ideas) -> Rule {
    Rule { form: Form::AboutMove, ..order(topic, needs, allows) }
}

impl Rule {
    fn telling(self) -> Self {
        Self { is_telling: true, ..self }
    }

    fn unless(self, forbids: Ideas) -> Self {
        Self { forbids, ..self }
    }
}

/// These are tried only when the words are no move and no correction.
pub fn statements() -> [Rule; 2] {
    [question(Believe, &[PIECE, PLACE], SUBJECT).unless(TO), about_move(Remark, &[NOT], MOVE | OFFER | NO)]
}

pub fn recollection() -> Rule {
    question(Believe, &[THING | EMPTY], SUBJECT | MOVE | PAST | SHOULD | CAN).telling()
}

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(rules);

fn rules() -> Vec<Rule> {
    vec![
        // Short replies.
        order(PlayIt, &[DO_IT], YES | IT | MOVE | GOOD | THANKS),
        order(PlayIt, &[MOVE, HINT, IT | YOUR], YES),
        order(Yes, &[YES], IT | BE),
        order(No, &[NO], IT | SORRY | WAIT),
        order(Oops, &[OOPS], APOLOGY | MOVE | YOU | PIECES | SQUARE | MEANT | TELL).telling(),
        order(Oops, &[NOT, MEANT], APOLOGY | MOVE | WHAT),
        order(Oops, &[NOT, MY, MOVE, IT], APOLOGY),
        order(Oops, &[NOT, ME, PAST, TELL | SPEAK], APOLOGY),
        order(Next, &[NEXT], YES | TELL | WHAT | MOVE | THANKS | SPEAK | IT | LESSON),
        order(Thanks, &[THANKS], YES | GAME | IT | ALL | GOOD),
        order(Thanks, &[THANKS_FOR], ORDERS | HINT | GAME | MOVE | PAST).telling(),
        order(Wait, &[WAIT], HAVE | TELL | ON | IT | ALL | ABOUT | NUMBER | CAN | SORRY | NEXT).telling(),
        order(Wait, &[WAIT, SPEAKER], MOVE | PIECES | BOARD | MY | ON).telling(),
        question(Help, &[HELP], YOU | HOW | SHOW),
        question(Help, &[HOW, ORDERS], MOVE | GAME | START | CAN | OFFER | COLOUR | TAKE),
        // Orders.
        order(ConfirmOff, &[CONFIRM, NOT | NO | OFF], SPEAK | MOVE | MY | ALL | EVERY | NEXT),
        order(ConfirmOn, &[CONFIRM], SPEAK | MOVE | MY | ALL | EVERY | ON | CAN | YOU),
        order(QuizOff, &[QUIZ, NOT | OFF], SPEAK | NEXT | MY),
        order(Full, &[BRIEF, NOT | OFF], SPEAK),
        order(Brief, &[FULL, NOT | OFF], SPEAK),
        order(Remark, &[NOT, ORDERS | HINT], UNDOING | START | COLOUR | OFFER | TELL | PAST | LATER),
        order(QuizEvery, &[QUIZ, EVERY], NUMBER | MOVE),
        order(Quiz, &[QUIZ], MY | ON | POSITION | WHAT | NEW | START | CAN).telling(),
        order(Brief, &[BRIEF], SPEAK | BE | IT | ON | CAN | MY | YOUR | YOU | NEXT | TELL | MOVE),
        order(Full, &[FULL], SPEAK | BE | IT | ON | CAN | MY | YOUR | NEXT | TELL | REPEAT | UNDO),
        question(Repeat, &[REPEAT, RESTART], NONE),
        order(Restart, &[RESTART], PROPOSING | START | COLOURS | ALL | IT | BOARD | NEW).telling(),
        order(NewGame, &[NEW | START, GAME], PROPOSING | COLOURS | BE | NUMBER).telling(),
        order(NewGame, &[NEW | START], PROPOSING | COLOURS).unless(MOVE),
        order(Redo, &[REDO], UNDOING | UNDO | CAN).telling(),
        order(BackToMove, &[UNDO, NUMBER, TO], MOVE | ORDINAL),
        order(TakeBack, &[UNDO], UNDOING | CAN | SHOULD | ASK).telling(),
        question(YouResign, &[RESIGN, YOU], PROPOSING | WHY | NOT).unless(SPEAKER).telling(),
        order(Resign, &[RESIGN], GAME | IT | ALL).telling(),
        order(SwapSides, &[SWAP], CAN | COLOUR | MY),
        order(PlayAs, &[COLOURS], YOU | CAN | MOVE | SWAP | COLOUR | TAKE | ON).unless(BE | COUNTED | TURN),
        order(OfferDraw, &[DRAW], PROPOSING | OFFER | ON | TAKE | YES).telling(),
        question(OfferDraw, &[DRAW, OFFER], PROPOSING | YES),
        order(Harder, &[HARDER], LEVEL | RATING | MOVE | IT | BE | YOU | CAN | GAME),
        order(Easier, &[EASIER], LEVEL | RATING | MOVE | IT | BE | YOU | CAN | GAME | ON | GOOD),
        order(Rating, &[RATING, NUMBER], MOVE | SWAP | ON | YOUR | LEVEL | CAN),
        order(Level, &[LEVEL, NUMBER], MOVE | SWAP | ON | YOUR | CAN | ORDINAL),
        // The talk and the record.
        question(Spell, &[SPELL], MOVE | LAST | YOUR | REPEAT | CAN).telling(),
        question(Opening, &[OPENING], MOVE | HOW | PAST | GAME | MY).telling(),
        question(Earlier, &[EARLIER], MOVE | PAST | WHOSE | LAST),
        question(Lessons, &[LESSON], GAME | MY | WHERE | HOW | CAN | SHOULD | PAST | MOVE | LAST | SHOW | GOOD)
            .telling(),
        question(Recap, &[LOST], OF_THE_GAME | HELP | WAIT | WHERE | PIECES | MY | NOT | OOPS | PAST).telling(),
        question(Recap, &[FORGOT], OF_THE_GAME | HELP | WAIT | PIECES | MY),
        question(Recap, &[FORGOT, WHERE], PIECES | WHOSE | BOARD | WAIT),
        question(Recap, &[SKIP], QUIZ),
        question(Repeat, &[REPEAT], YOU | PAST | LAST | SPEAK | QUIZ | NEXT | CAN),
        order(Repeat, &[WHAT], SORRY | PAST | IT | YOU | BE | CAN),
        order(Repeat, &[SORRY], NONE),
        order(Why, &[WHY], NOT | IT | BE),
        question(Hint, &[HINT], MOVE | YOU | HOW | BETTER | GOOD | CAN | PIECE | WHERE | MY | PAST | HELP).telling(),
        question(Hint, &[SHOULD, WHAT | HOW | WHERE], MOVE | PIECE | MY | NEXT),
        question(Hint, &[BETTER, MOVE], HOW | MY | WHERE | PIECE),
        question(Hint, &[HELP, MOVE], WHERE),
        question(Review, &[GOOD, PAST | LAST | MOVE | IT], MY | HOW | YOUR | YOU | NOT | OR).telling(),
        question(Review, &[GOOD, PAST], MY | PIECES | WHAT | NOT),
        question(Review, &[BETTER, PAST], MOVE | CAN | MY | HOW),
        question(Review, &[HOW | AHEAD, MY | LAST, MOVE], PAST | YOU | WAIT),
        question(Escapes, &[CHECK, ESCAPE], HOW | CAN | MOVE | WHERE | SHOULD | PIECE | MY).telling(),
        question(Route, &[ROUTE, PLACE], SUBJECT | HOW | CAN | MOVE | MANY | BETTER).telling(),
        question(Route, &[HOW, PIECE, PLACE, MOVE], SUBJECT | CAN | MANY).unless(GOOD | IF),
        question(Mobility, &[MOVES, HAVE], SUBJECT | MANY | HOW | CAN | MOVE),
        question(Mobility, &[MOVES, PIECE, BE], SUBJECT | CAN),
        question(MoveNumber, &[MOVE, MANY | ORDINAL], HOW | PAST | GAME).telling(),
        question(MoveAt, &[MOVE, NUMBER], WHOSE | PAST | HOW | ORDINAL | REPEAT | GAME).unless(MOVES),
        question(FirstMoves, &[MOVES, FIRST], NUMBER | REPEAT | PAST | SHOW | GAME),
        question(WholeGame, &[MOVE | GAME, BEGINNING | ALL], REPEAT | SHOW | PAST | RECORD | MY | NUMBER),
        question(WholeGame, &[RECORD], MOVE | GAME | SHOW | REPEAT),
        question(WholeGame, &[GAME, TELL | REPEAT | SHOW], MY | MOVE),
        question(LastMoves, &[MOVE, NUMBER], LAST | REPEAT | PAST | SHOW | WHOSE),
        question(LastMove, &[MOVE, PAST | LAST | REPEAT], WHOSE | WHERE | HOW | PIECE | PIECES | WHY | WHICH | NOT),
        question(LastMove, &[YOU, PAST], NONE),
        order(Status, &[YOUR | MY | COLOURS, MOVE, BE | ASK], IT),
        question(LastMove, &[YOUR | COLOURS, MOVE], NONE),
        question(Status, &[LEVEL | RATING | COLOUR | STATUS], WHOSE | MOVE | SWAP),
        question(Status, &[COLOURS, BE | WHAT | ASK], MOVE | OR | YOU),
        question(MoveNumber, &[MOVE, WHAT | TURN], MY | HOW),
        question(LastMoves, &[MOVE, TELL | SHOW], NONE),
        question(Captured, &[TAKE, PAST], WHOSE | PIECES | PIECE | MANY | HOW | LOSSES),
        question(Captures, &[TAKE, TELL | WHAT | ALL], WHOSE | CAN).unless(ATTACK),
        question(Captured, &[LOSSES], WHOSE | PIECES | PIECE | MANY | HOW | PAST | SHOW),
        // What the position means.
        question(Checks, &[CHECK, CAN | HAVE | ALL], MOVE | WHOSE | HOW),
        question(Mates, &[MATE, CAN | HAVE | ALL | NUMBER], MOVE | WHOSE | NUMBER | HOW),
        question(InCheck, &[CHECK | MATE, ASKS], WHOSE | WHERE | PIECE | PIECES | PAST | NOT | ATTACKED),
        question(InCheck, &[CHECK, WHOSE | ME | IT], NONE),
        question(Targets, &[ATTACK, ACTIVE, ASKS | WHERE], SUBJECT | HOW | PAST | CAN | NOT).telling(),
        question(Guarded, &[DEFEND, ACTIVE, THING, ASKS], SUBJECT | HOW | NOT | PAST).telling(),
        question(Attackers, &[TAKE, CAN, WHAT, PIECE], SUBJECT).unless(ACTIVE | SPEAKER | YOU),
        question(Attackers, &[ATTACK, THING, ASKS | WHERE], SUBJECT | HOW | PAST | CAN | NOT | WHERE).telling(),
        question(Arrivals, &[MOVE, CAN, WHAT, PLACE], WHOSE | PIECES | SQUARE),
        question(Defenders, &[DEFEND | DEFENDED, THING, ASKS], SUBJECT | HOW | NOT | PAST).telling(),
        about_move(WhatIf, &[SAFE, MOVE | TAKE | CASTLE], CAN | NOT | IF | HOW),
        about_move(Review, &[GOOD | BETTER, PAST], MOVE | HOW | YOU),
        about_move(WhatIf, &[GOOD], MOVE | HOW | NOT | IF | SHOULD | OR),
        question(Safety, &[TROUBLE, THING], SUBJECT | MANY | HOW | NOT).telling(),
        question(Hanging, &[HANGING], WHOSE | PIECES | PAST | NOT).telling(),
        question(Undefended, &[LOOSE], WHOSE | PIECES).telling(),
        question(UnderAttack, &[ATTACKED], WHOSE | PIECES | NOT).telling(),
        question(Threats, &[THREAT], WHOSE | SHOULD | PAST | MATE | NOT | MOVE).telling(),
        question(Dangers, &[DANGER], WHOSE | SHOULD | PAST | NOT | MOVE).telling(),
        question(Attackers, &[ATTACK], WHOSE | PIECES | PAST),
        question(Hanging, &[SAFE], WHOSE | PIECES),
        question(Undefended, &[DEFENDED], WHOSE | PIECES),
        question(Pins, &[PIN], SUBJECT | PAST | NOT).telling(),
        question(Mobility, &[CAN, WHERE | MOVE, WHERE | WHAT | HOW | TELL | SHOW], SUBJECT | MANY).telling(),
        question(Mobility, &[WHERE | WHAT | HOW, MOVE, PIECE], SUBJECT).unless(IF | ABOUT),
        question(Captures, &[TAKE, CAN | HAVE | BE, WHAT | ALL], SUBJECT),
        question(Material, &[MATERIAL], WHOSE | HOW | AHEAD | MANY | NEXT | GAME).telling(),
        question(Ahead, &[AHEAD | BETTER], WHOSE | HOW | OF_THE_GAME | OR | WAIT).telling(),
        question(Ahead, &[HOW | GOOD, POSITION | BE | GAME], WHOSE),
        question(Ahead, &[DRAW, BE | ASK], POSITION),
        // The board.
        question(Structure, &[STRUCTURE], WHOSE | PIECE | HOW | SHOW).telling(),
        question(Shade, &[PLACE, COLOUR | WHICH | OR, ASKS | SQUARE], SQUARE | COLOURS).unless(PIECES | EMPTY),
        question(Diagonal, &[DIAGONAL], SUBJECT | SHOW | EMPTY).telling(),
        question(HomeRank, &[HOME_RANK], WHOSE | PIECES | SHOW),
        question(Around, &[AROUND, THING], SUBJECT),
        question(OnSquare, &[PLACE, FILE | RANK, ASKS], SUBJECT | EMPTY | REPEAT | HOW),
        question(OnSquare, &[PIECE, PLACE, NOT, BE | HAVE | TAG | ASK], SUBJECT).unless(TO),
        question(Believe, &[PIECE, PLACE, BE | HAVE | TAG | ASK | RECALL], SUBJECT | SHOULD | QUIZ | WAIT).unless(TO),
        question(Believe, &[PIECE, PLACE, TAG | RECALL], SUBJECT).unless(TO).telling(),
        // English "on e4" points at a square, but Russian «на е четыре» is also a move to it.
        question(OnSquare, &[PLACE, (ASKS - ASK) | LOOKING | AT], WHOSE | REPEAT | COLOUR),
        question(Count, &[MANY, PIECE | PIECES], WHOSE | HOW | WHICH | BOARD | PAST),
        question(Locate, &[PIECE, WHERE | ASKS | ABOUT | POSITION | MY | YOUR], (SUBJECT - PLACE) | REPEAT | BOARD),
        question(Locate, &[PIECE, END_UP], SUBJECT | WHERE | PAST),
        question(LastMove, &[PIECE, WHERE, PAST], SUBJECT).unless(PLACE),
        question(Locate, &[PIECE, WHERE], SUBJECT | REPEAT).telling(),
        question(Board, &[BOARD, SHOW], POSITION),
        order(Board, &[BOARD], NONE),
        question(Pieces, &[PIECES | POSITION | BOARD], WHOSE | WHERE | SHOW | REPEAT | WHICH | HOW),
        question(Pieces, &[WHERE | HAVE, WHAT | ALL], WHOSE | WHICH),
        // A move that is talked about.
        about_move(WhatIf, &[IF], YOU | HOW | GOOD | SAFE | LATER | MOVE | PAST | THREAT | DANGER).telling(),
        about_move(WhatIf, &[SHOULD | ABOUT], GOOD),
        about_move(WhatIf, &[GOOD | SAFE | BETTER, BE | ASK | HOW], MOVE),
        about_move(WhatIf, &[WHAT | HOW, LATER | YOU], WAIT | MOVE),
        about_move(MayPlay, &[CAN], YOU | NOT | WHY | HOW).telling(),
        about_move(MayPlay, &[WHY, NOT], NONE),
        about_move(Reply, &[PAST, REPLY, WHAT | HOW], MOVE | YOU),
        about_move(Happened, &[PAST], MOVE | YOU | NOT | WHY | LAST | WHITE | BLACK),
        about_move(Remark, &[LATER], NONE),
        question(Mobility, &[CAN, PIECE], SUBJECT | MOVE),
    ]
}
