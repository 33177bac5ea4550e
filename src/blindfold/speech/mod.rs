//! From messages to sentences.

mod english;
mod russian;

use shakmaty::{Board, Color, File, Piece, Rank, Role, Square};

use super::hearing::MOST_CHOICES_READ;
use super::message::{Answer, Message};
pub use crate::language::Language;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Medium {
    Terminal,
    /// Alice's screen, where a diagram would not line up.
    #[cfg(feature = "alice")]
    Chat,
    /// Alice's voice: squares are spelt out, and `+` stands before a stressed vowel.
    #[cfg(any(test, feature = "alice"))]
    Voice,
}

impl Medium {
    fn is_voice(self) -> bool {
        #[cfg(any(test, feature = "alice"))]
        return self == Self::Voice;
        #[cfg(not(any(test, feature = "alice")))]
        false
    }
}

pub fn say(message: &Message, language: Language, medium: Medium) -> String {
    match (message, language) {
        (Message::Answer(Answer::Diagram(side, board)), _) if medium == Medium::Terminal => diagram(*side, board),
        (_, Language::English) => english::say(message),
        (_, Language::Russian) if medium.is_voice() => russian::Russian { aloud: true }.say(message),
        (_, Language::Russian) => russian::Russian { aloud: false }.say(message).replace('+', ""),
    }
}

fn diagram(side: Color, board: &Board) -> String {
    let files = File::ALL.map(|file| side.fold_wb(file, file.flip_horizontal()));
    let row = |rank: Rank| {
        let cells = files.map(|file| board.piece_at(Square::from_coords(file, rank)).map_or('.', Piece::char));
        format!("{} {}\n", rank.char(), cells.map(String::from).join(" "))
    };
    let rows: String = Rank::ALL.into_iter().map(|rank| row((!side).relative_rank(rank))).collect();
    format!("{rows}  {}", files.map(|file| file.char().to_string()).join(" "))
}

/// One side's pieces from the king down, each kind by file.
fn by_role(board: &Board, color: Color) -> impl Iterator<Item = (Role, Vec<Square>)> {
    let squares = move |role: Role| {
        let mut squares: Vec<Square> = board.by_piece(role.of(color)).into_iter().collect();
        squares.sort_by_key(|square| square.file());
        (!squares.is_empty()).then_some((role, squares))
    };
    Role::ALL.into_iter().rev().filter_map(squares)
}

/// "a, b and c".
fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
