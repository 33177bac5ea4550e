//! What a request may be for.

macro_rules! topics {
    ($($other:ident)*; $($(#[$note:meta])* $is_of_kind:ident: $($topic:ident)*;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Topic { $($other,)* $($($topic,)*)* }

        impl Topic {
            /// Alice's state holds a topic by its name, so a name once released must stay.
            #[cfg(feature = "alice")]
            pub const ALL: &[Self] = &[$($(Self::$topic,)*)*];

            $($(#[$note])* pub fn $is_of_kind(self) -> bool {
                matches!(self, $(Self::$topic)|*)
            })*
        }
    };
}

topics! {
    Exit Status Quiz YouResign;
    /// Whether the topic is a reply whose meaning comes from what was just said.
    needs_context: Yes No PlayIt Repeat Next Why Oops Wait Thanks Remark;
    /// Whether the topic changes the game. Ladya then asks first, unless the words were a fixed phrase of
    /// `words::orders`.
    changes_game: NewGame Restart PlayAs SwapSides Undo TakeBack BackToMove Redo Replace Resign OfferDraw;
    is_setting: Level Rating Harder Easier Brief Full ConfirmOn ConfirmOff QuizEvery QuizOff;
    is_question: Help OnSquare Diagonal HomeRank Around Locate Count Believe Pieces Board Structure Shade Route
        Recap LastMove LastMoves Earlier MoveAt FirstMoves WholeGame MoveNumber Happened Reply Captured Opening Spell
        Attackers Defenders Safety Targets Guarded Hanging Undefended UnderAttack Threats Dangers Pins InCheck Escapes
        Mobility Arrivals Captures Checks Mates MayPlay WhatIf Review Ahead Material Hint Lessons;
}
