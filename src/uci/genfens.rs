//! `genfens`, by which OpenBench gets the openings of the games that it plays for training data.

use std::io;
use std::path::Path;
use std::str::FromStr;

use super::words::split_at_word;
use crate::board::{parse_fen, to_fen};
use crate::engine::{Openings, Start};
use crate::files::open_plain_file;
use crate::lines::Lines;
use crate::search::Signals;
use crate::text::quote;

const CLAUSES: [&str; 4] = ["seed", "book", "plies", "chess960"];
/// The default number of random plies: from the start of a game, and from a book's position.
const USUAL_PLIES: u8 = 8;
const USUAL_BOOK_PLIES: u8 = 2;
const MOST_PLIES: u8 = 40;

/// No message starts with "genfens": OpenBench would take such an `info string` for a FEN.
#[derive(Debug, thiserror::Error)]
pub enum BadOrder {
    #[error("bad genfens: it takes {wanted}, not {}", quote(given))]
    Value { wanted: &'static str, given: String },
    #[error("bad genfens: it takes {MOST_PLIES} plies at most")]
    TooManyPlies,
}

#[derive(Debug, Default)]
pub struct Order {
    count: u32,
    seed: u64,
    book: Option<String>,
    plies: Option<u8>,
    chess960: bool,
}

impl Order {
    /// Reads the words after `genfens`.
    pub fn parse(text: &str) -> Result<Self, BadOrder> {
        let next_clause = |text| split_at_word(text, &CLAUSES).unwrap_or((str::trim(text), "", ""));
        let (count, mut clause, mut rest) = next_clause(text);
        let mut order = Self { count: read(count, "a count first")?, ..Self::default() };
        while !clause.is_empty() {
            let (value, next, after) = next_clause(rest);
            match clause {
                "seed" => order.seed = read(value, "a whole number after seed")?,
                "book" => order.book = (!value.eq_ignore_ascii_case("none")).then(|| value.to_owned()),
                "plies" => order.plies = Some(read(value, "a small number after plies")?),
                _ => order.chess960 = read(value, "true or false after chess960")?,
            }
            clause = next;
            rest = after;
        }
        order.chess960 |= order.book.as_deref().is_some_and(is_named_for_chess960);
        if order.plies > Some(MOST_PLIES) {
            return Err(BadOrder::TooManyPlies);
        }
        Ok(order)
    }

    pub fn run(&self, signals: &Signals, print: &mut dyn FnMut(String) -> io::Result<()>) -> io::Result<()> {
        let book = match &self.book {
            Some(path) => {
                read_book(path).map_err(|error| io::Error::other(format!("book {}: {error}", quote(path))))?
            }
            None => Vec::new(),
        };
        // A book may have millions of lines, so only those that are drawn are parsed.
        let from_book = |index: usize| {
            parse_fen(&book[index], self.chess960)
                .map_err(|error| io::Error::other(format!("the book has the bad FEN {}: {error}", quote(&book[index]))))
        };
        let (start, usual_plies) = match (book.len(), self.chess960) {
            (0, false) => (Start::Usual, USUAL_PLIES),
            (0, true) => (Start::Chess960, USUAL_PLIES),
            (length, _) => (Start::Book { length, position: &from_book }, USUAL_BOOK_PLIES),
        };
        let mut openings = Openings::new(start, self.plies.unwrap_or(usual_plies), self.seed)?;
        for _ in 0..self.count {
            print(format!("info string genfens {}", to_fen(&openings.draw(signals)?)))?;
        }
        Ok(())
    }
}

/// OpenBench plays Chess960 exactly when the book's name has one of these marks, and does not tell the engine.
fn is_named_for_chess960(book: &str) -> bool {
    let name = Path::new(book).file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    ["FRC", "960", "FISCHER"].iter().any(|mark| name.contains(mark))
}

fn read<T: FromStr>(text: &str, wanted: &'static str) -> Result<T, BadOrder> {
    text.parse().map_err(|_| BadOrder::Value { wanted, given: text.to_owned() })
}

fn read_book(path: &str) -> io::Result<Vec<String>> {
    let mut lines = Lines::new(open_plain_file(path)?);
    let texts = std::iter::from_fn(|| lines.read().transpose()).map(|line| Ok(line?.text));
    let book = texts.collect::<io::Result<Vec<String>>>()?;
    if book.is_empty() { Err(io::Error::other("it has no position")) } else { Ok(book) }
}
