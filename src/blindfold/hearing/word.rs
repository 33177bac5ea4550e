//! A word among its neighbours, which settle some of its senses.

use shakmaty::{File, Role};

use super::lexicon;
use super::tokens::{self, Case, Sense, Token};

pub struct Word<'a> {
    pub written: &'a str,
    pub lower: &'a str,
    pub before: Option<&'a str>,
    pub after: Option<&'a str>,
}

impl Word<'_> {
    pub fn senses(&self, all: &[String]) -> Vec<Sense> {
        let mut senses = lexicon::senses(self.lower);
        let length = self.lower.chars().count();
        if is_digits(self.lower) {
            senses.push(Sense::plain(&self.lower.chars().take(4).map(tokens::digit).collect::<Vec<_>>()));
        } else if matches!(self.lower, "oo" | "ooo" | "оо" | "ооо") {
            senses.push(Sense::plain(&vec![Token::Zero; length]));
        } else if senses.is_empty() || length == 1 && self.lower != "в" || self.lower == "de" {
            senses.extend(tokens::notation(self.written));
        } else if self.lower == "be" && self.after.is_some_and(is_digits) {
            // `Be2` is the bishop's move, although "be" names the b-file.
            senses = vec![Sense::plain(&[Token::Piece(Role::Bishop, Case::Plain), Token::File(File::E)])];
        }

        let is_file = senses.iter().any(|sense| matches!(sense.tokens[..], [Token::File(_)]));
        let is_piece = |sense: &Sense| matches!(sense.tokens[..], [Token::Piece(..)]);
        if is_file
            && senses.iter().any(is_piece)
            && let Some(wanted) = self.letter_is_piece()
        {
            senses.retain(|sense| is_piece(sense) == wanted);
        }
        // «Опять» is a5 only beside a piece or a square, as in «а семь опять»; so too «едва» and "before".
        let is_adverb = matches!(self.lower, "опять" | "едва" | "before")
            && all.iter().all(|word| word == self.lower || is_mere_filler(word));
        senses.retain(|sense| if sense.tokens.is_empty() { self.may_be_dropped(is_file) } else { !is_adverb });
        if senses.is_empty() { vec![Sense::plain(&[Token::Unknown])] } else { senses }
    }

    /// B, С and Ф are pieces as well as files. `None` if it could be either.
    fn letter_is_piece(&self) -> Option<bool> {
        let is_capital = self.written != self.lower;
        match (self.before, self.after) {
            (_, Some(":" | "x")) if is_capital => Some(true),
            (_, None | Some("+")) => None,
            (None, Some(next)) if is_capital || self.lower != "b" && !lexicon::is_rank(next) && !is_digits(next) => {
                None
            }
            _ => Some(false),
        }
    }

    fn may_be_dropped(&self, is_file: bool) -> bool {
        // «А», «б» and «же» are surely files before a rank, and «а» after a piece: without one another piece might move.
        let precedes_rank = self.after.is_some_and(|next| is_digits(next) || lexicon::is_rank(next));
        let follows_piece =
            self.before.is_some_and(|word| lexicon::piece(word).is_some()) && matches!(self.lower, "а" | "a");
        // "I'd like to play e4" is a move, and "I like e4" is not.
        let is_opinion = self.lower == "like" && self.after != Some("to");
        !(is_opinion || is_file && (precedes_rank || follows_piece))
    }
}

pub fn is_digits(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_mere_filler(word: &str) -> bool {
    let senses = lexicon::senses(word);
    !is_digits(word) && (senses.is_empty() || senses.iter().any(|sense| sense.tokens.is_empty()))
}
