//! The ideas that a word or set phrase can carry. `english` and `russian` list the words of each.
//!
//! A final `*` stands for any ending, and `_` joins the words of a phrase. After `=` an entry counts only when it is
//! all that was said. A word may carry several ideas. The longest phrase wins, and its words then carry only its ideas.
//! The forms at the end are grammatical classes: a word keeps them inside a phrase, and they carry no meaning alone.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_union};

pub type Ideas = EnumSet<Idea>;

macro_rules! ideas {
    ($($(#[$note:meta])* $idea:ident)*; $($(#[$hint:meta])* $form:ident)*) => {
        #[derive(EnumSetType)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        pub enum Idea { $($idea,)* $($form,)* }
        $($(#[$note])* pub const $idea: Ideas = enum_set!(Idea::$idea);)*
        $($(#[$hint])* pub const $form: Ideas = enum_set!(Idea::$form);)*
        pub const FORMS: Ideas = enum_set_union!($($form),*);
    };
}

macro_rules! words {
    ($($idea:ident $words:literal)*) => {
        pub const WORDS: &[(Ideas, &str)] = &[$(($idea, $words),)*];
    };
}
pub(super) use words;

macro_rules! groups {
    ($($(#[$note:meta])* $group:ident = $($idea:ident)*;)*) => {
        $($(#[$note])* pub const $group: Ideas = enum_set_union!($($idea),*);)*
    };
}

ideas! {
    /// A square, file or rank. `marking` finds these, as it does pieces, numbers and regular past tenses.
    PLACE
    PIECE NUMBER
    /// The king's or the queen's, light or dark, left or right.
    WHICH
    /// Words that change no meaning.
    FILLER
    /// Words that change no request, but cast doubt on a move.
    ASIDE
    MY ME YOUR YOU WHITE BLACK

    WHAT WHERE HOW MANY WHY
    /// What makes a question of a statement.
    ASK
    BE HAVE TELL IT ON AND ABOUT ALL NOT PAST LATER IF CAN SHOULD OR
    /// Asks for agreement at the end of a phrase.
    TAG
    /// Says how things stand, or how the speaker remembers them.
    RECALL

    MOVE TAKE LOSSES CASTLE CHECK MATE SQUARE EMPTY FILE RANK HOME_RANK DIAGONAL AROUND ROUTE STRUCTURE PIECES POSITION
    BOARD SHOW GAME RECORD OPENING LAST EARLIER END_UP BEGINNING ORDINAL LOST FORGOT SKIP NEXT REPEAT SPELL

    ATTACK DEFEND ATTACKED DEFENDED HANGING LOOSE SAFE THREAT DANGER PIN ESCAPE AHEAD MATERIAL BETTER GOOD HINT LESSON
    TURN COLOUR

    YES NO DO_IT
    /// What follows replaces what went before.
    MEANT
    SORRY ACTUALLY OOPS INSTEAD OTHER UNDO REDO NEW START RESTART SWAP RESIGN DRAW OFFER LEVEL RATING HARDER EASIER QUIZ
    EVERY OFF BRIEF FULL CONFIRM SPEAK WAIT THANKS THANKS_FOR HELP STATUS

    ; // The forms.
    /// Words that change no move, whatever they mean in a request. None tells whose piece it is, or when.
    IDLE
    COURTESY MODAL NAME SPEAKER POLITE PRONOUN THERE RELATIVE ARTICLE TO AT FROM BY OTHER_PREPOSITION BUT THEN BACK
    MOVES REPLY NTH FIRST
    /// Words that show that the number before them is not a rank.
    COUNTED
    STEP STEPS
    /// Names of files that are far more often ordinary words.
    COMMON
    TAG_WORD
    /// Exclamations that are as often about Ladya's move as about the player's own slip.
    CRY
    PURPOSE
    /// A verb of attack or defence whose subject is the piece that is named. `marking` finds it.
    ACTIVE
}

pub const NONE: Ideas = Ideas::empty();

groups! {
    GLUE = FILLER ASIDE;
    PREPOSITION = TO AT FROM BY OTHER_PREPOSITION;
    ORDINALS = FIRST NTH;
    COLOURS = WHITE BLACK;
    WHOSE = MY YOUR YOU COLOURS;
    THING = PIECE PLACE;
    /// What names a move, or a part of one.
    OF_A_MOVE = THING WHICH CASTLE;
    /// What a question may be about.
    SUBJECT = WHOSE THING WHICH SQUARE PIECES;
    QUESTION_WORD = WHAT WHERE HOW WHY;
    /// Words that any question may have.
    ASKING = WHAT ASK BE HAVE TELL IT ON ALL TAG SORRY FORGOT RECALL ABOUT;
    /// Words that turn a rule's other required words into a question.
    ASKS = WHAT ASK BE HAVE TELL TAG MANY SHOW;
    LOOKING = SQUARE EMPTY FILE RANK ABOUT PIECES QUIZ;
    TROUBLE = ATTACKED DEFENDED HANGING LOOSE SAFE THREAT DANGER;
    OF_THE_GAME = GAME POSITION BOARD;
    ORDERS = UNDO REDO RESTART NEW RESIGN DRAW SWAP;
    PROPOSING = CAN SHOULD ABOUT HAVE MOVE GAME YOU;
    APOLOGY = NO IT BE PAST MY SORRY WAIT;
    UNDOING = MOVE LAST IT MY YOUR NUMBER ON TAKE OOPS SORRY NO NEXT SPEAK GAME WAIT;
    /// Words that seldom change what a question is about.
    SLIGHT = GAME BOARD POSITION PIECES SQUARE HOW SHOW SPEAK YES THANKS WAIT NEXT START REPEAT HELP ACTUALLY ORDINAL
        EVERY FULL TURN OFF OR OTHER OFFER;
    /// Words that no guess may leave over.
    WEIGHTY = THING NOT NO OOPS LATER TAKE CASTLE CHECK MATE ATTACK DEFEND ATTACKED DEFENDED HANGING LOOSE SAFE THREAT
        DANGER PIN DIAGONAL UNDO RESIGN DRAW BETTER;
    /// With any of these a move is being talked about, not made.
    TALK = QUESTION_WORD ASK BE NOT NO PAST LATER IF CAN SHOULD OR TAG ABOUT FORGOT;
    /// Verbs whose ending can make them past.
    VERBS = MOVE TAKE CASTLE GOOD UNDO RESIGN SWAP OFFER START;
}
