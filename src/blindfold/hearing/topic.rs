//! What a request may be for.

macro_rules! topics {
    (replies: $($reply:ident)*; orders: $($order:ident)*; questions: $($(#[$comment:meta])* $question:ident)*;) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Topic { $($reply,)* $($order,)* $($(#[$comment])* $question,)* }

        impl Topic {
            /// Its meaning comes from what was just said.
            pub fn needs_context(self) -> bool {
                matches!(self, $(Self::$reply)|*)
            }

            /// Its answer changes nothing.
            pub fn is_question(self) -> bool {
                matches!(self, $(Self::$question)|*)
            }

            /// Alice's state holds a topic by its name, so a name once released must stay.
            #[cfg(feature = "alice")]
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($order) => Some(Self::$order),)*
                    $(stringify!($question) => Some(Self::$question),)*
                    _ => None,
                }
            }
        }
    };
}

topics! {
    replies: Yes No PlayIt Repeat Next Why Oops Wait Thanks Remark;
    orders: Exit Status NewGame PlayAs SwapSides TakeBack BackToMove Replace Resign OfferDraw
        Level Rating Harder Easier Brief Full Quiz QuizEvery QuizOff;
    questions: Help
        OnSquare Diagonal HomeRank Around Locate Count Believe Pieces Board
        Recap LastMove LastMoves MoveAt WholeGame MoveNumber Happened Captured
        Attackers Defenders Safety Targets Guarded Hanging Undefended UnderAttack Threats Pins InCheck
        Mobility Arrivals Captures Checks Mates MayPlay WhatIf Review Ahead Material Hint Lessons
        /// A move that was named and not made.
        Attempt;
}
