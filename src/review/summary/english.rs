//! Habits in English.

use crate::coach::Habit;

/// Its title, and what to do about it.
pub fn habit(habit: Habit) -> (&'static str, &'static str) {
    match habit {
        Habit::HangsPieces => (
            "Leaving pieces to be taken",
            "Before you move, picture the position after it, and look at every capture that your opponent then has.",
        ),
        Habit::DropsPawns => (
            "Giving away pawns",
            "Before you move, ask what that piece is guarding, and count the attackers and defenders of each pawn.",
        ),
        Habit::AllowsTactics => (
            "Overlooking the opponent's tactics",
            "Before you move, look for your opponent's checks, captures and threats, and keep your pieces defended.",
        ),
        Habit::MissesCaptures => (
            "Not taking what is offered",
            "After each of your opponent's moves, ask what it has left undefended, and try every capture.",
        ),
        Habit::MissesTactics => (
            "Missing your own tactics",
            "Before a quiet move, try your checks, captures and threats, and follow each for two moves.",
        ),
        Habit::NeglectsKing => (
            "Neglecting your king",
            "Castle early, keep the pawns in front of the king, and look at every check that your opponent has.",
        ),
        Habit::PassivePieces => (
            "Falling behind in piece activity",
            "When nothing is forced, improve your worst piece, and ask where your opponent's pieces want to go.",
        ),
        Habit::WrongTrades => (
            "Misjudging trades",
            "Before a trade, compare the pieces that will stay. Trade when you are ahead or under attack.",
        ),
        Habit::PawnPlay => (
            "Misjudging pawn play",
            "Look at both sides' pawn breaks and passed pawns, and ask what a pawn move gives up for good.",
        ),
    }
}

pub fn most_often(theme: &str) -> String {
    format!("Most often: {theme}.")
}
