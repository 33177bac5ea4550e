//! A word with all that is known of it, and how text is cut into words.

use shakmaty::Role;

use super::Spot;
use super::tokens::{Case, Sense, Token};
use super::words::{FORMS, Ideas, NONE};

/// No move or request takes more, and the bound keeps any input cheap.
const MOST_WORDS: usize = 40;
static BLANK: Word = Word::new(String::new());

/// A run of letters, a run of digits, or a sign of notation.
#[derive(Clone)]
pub struct Word {
    pub written: String,
    /// In lower case, with е for ё.
    pub lower: String,
    /// No space or punctuation separates this word from the next, as with `Be` and `2` in `Be2`.
    pub joins_next: bool,
    pub ends_clause: bool,
    pub ideas: Ideas,
    pub is_in_phrase: bool,
    pub piece: Option<(Role, Case)>,
    /// What the word may mean in a move.
    pub senses: Vec<Sense>,
    /// The square, file or rank that begins here.
    pub place: Option<Spot>,
}

impl Word {
    pub const fn new(written: String) -> Self {
        Self {
            written,
            lower: String::new(),
            joins_next: false,
            ends_clause: false,
            ideas: NONE,
            is_in_phrase: false,
            piece: None,
            senses: Vec::new(),
            place: None,
        }
    }

    pub fn is(&self, any: Ideas) -> bool {
        !self.ideas.is_disjoint(any)
    }

    pub fn has_meaning(&self) -> bool {
        self.is(!FORMS)
    }

    pub fn can_be(&self, wanted: impl Fn(Token) -> bool) -> bool {
        self.senses.iter().flat_map(|sense| &sense.tokens).any(|&token| wanted(token))
    }

    pub fn is_move_word(&self) -> bool {
        !self.can_be(|token| token == Token::Unknown)
    }

    pub fn is_idle(&self) -> bool {
        self.senses.iter().any(|sense| sense.tokens.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.written.is_empty()
    }

    pub fn is_digits(&self) -> bool {
        self.lower.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_rank(&self) -> bool {
        self.senses.iter().any(|sense| matches!(sense.tokens[..], [Token::Rank(_)]))
    }

    pub fn is_pawn(&self) -> bool {
        matches!(self.piece, Some((Role::Pawn, _)))
    }
}

/// A word among its neighbours.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub words: &'a [Word],
    pub at: usize,
}

impl<'a> Context<'a> {
    /// The word `offset` places away; a blank word beyond either end of the phrase.
    pub fn word(self, offset: isize) -> &'a Word {
        self.at.checked_add_signed(offset).and_then(|at| self.words.get(at)).unwrap_or(&BLANK)
    }

    pub fn follows(self, any: Ideas) -> bool {
        self.words[..self.at].iter().any(|word| word.is(any))
    }

    pub fn follows_a_piece(self) -> bool {
        self.words[..self.at].iter().any(|word| word.piece.is_some())
    }
}

/// Cuts text into words. Returns none if there are more than `MOST_WORDS`.
pub fn split(text: &str) -> Vec<Word> {
    let text = without_move_number(text).replace("e.p", " ep").replace('×', "x").replace(": ", " ").replace('’', "'");
    let text = text.replace("'s on ", " is on ").replace("'s still ", " is still ");
    let mut words: Vec<Word> = Vec::new();
    let mut previous = ' ';
    for character in text.chars() {
        let joins_letters = character.is_alphabetic() && (previous.is_alphabetic() || previous == '\'')
            || character == '\'' && previous.is_alphabetic();
        let continues = joins_letters || character.is_ascii_digit() && previous.is_ascii_digit();
        let counts = continues || character.is_alphanumeric() || ":=+".contains(character);
        match words.last_mut() {
            Some(word) if continues => word.written.push(character),
            Some(word) if !counts => word.ends_clause |= ",;.!?—".contains(character),
            Some(word) => word.joins_next = previous != ' ',
            None => {}
        }
        words.extend((counts && !continues).then(|| Word::new(character.into())));
        if words.len() > MOST_WORDS {
            return Vec::new();
        }
        previous = if counts { character } else { ' ' };
    }
    words.iter_mut().for_each(|word| word.lower = word.written.to_lowercase().replace('ё', "е"));
    words
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) && rest.contains(char::is_alphanumeric) && !text.starts_with("0.") {
        rest
    } else {
        text
    }
}
