//! How a sentence names moves and squares.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position, Square};

use crate::language::Language;

/// A [`Language`] is the notation of print. A voice brings its own.
pub trait Notation {
    fn language(&self) -> Language;

    fn square(&self, square: Square) -> String {
        square.to_string()
    }

    /// Standard notation with the piece letters of the language.
    fn move_name(&self, position: &Chess, played: Move) -> String {
        let letters = [("K", "Кр"), ("Q", "Ф"), ("R", "Л"), ("B", "С"), ("N", "К")];
        let letters = self.language().pick(&[][..], &letters);
        let san = SanPlus::from_move(position.clone(), played).to_string();
        letters.iter().fold(san, |text, (english, russian)| text.replace(english, russian))
    }

    /// `12... Nf6 13. e5`.
    fn line(&self, start: &Chess, line: &[Move]) -> String {
        let mut position = start.clone();
        let word = |(index, &played): (usize, &Move)| {
            let name = self.move_name(&position, played);
            let numbered = match (position.turn(), index) {
                (Color::White, _) => format!("{}. {name}", position.fullmoves()),
                (Color::Black, 0) => format!("{}... {name}", position.fullmoves()),
                (Color::Black, _) => name,
            };
            position.play_unchecked(played);
            numbered
        };
        line.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }
}

impl Notation for Language {
    fn language(&self) -> Language {
        *self
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
