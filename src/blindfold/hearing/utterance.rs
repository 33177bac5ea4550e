//! What the player said: its words, and every way to read them as the tokens of a move.

use std::ops::Range;

use shakmaty::san::San;
use shakmaty::{Chess, Move, Square};

use super::marking::mark;
use super::tokens::{Sense, Token};
use super::word::{Context, Word, split};
use super::words::*;

/// No real move has more readings, and the bound keeps any input cheap.
const MOST_READINGS: usize = 2048;

pub struct Utterance {
    pub(super) words: Vec<Word>,
    pub(super) readings: Vec<Sense>,
    pub is_question: bool,
}

impl Utterance {
    pub fn new(text: &str) -> Self {
        Self::of_words(split(text), text.contains('?') && !text.contains("!?") && !text.contains("?!"))
    }

    pub fn of_move(before: &Chess, legal: Move) -> Self {
        Self::new(&San::from_move(before, legal).to_string())
    }

    fn of_words(mut words: Vec<Word>, is_question: bool) -> Self {
        mark(&mut words);
        let mut readings = vec![Sense::plain(&[])];
        for Word { senses, .. } in &words {
            if readings.len() * senses.len() > MOST_READINGS {
                readings.clear();
            }
            let join = |start: &Sense, end: &Sense| Sense {
                tokens: [&start.tokens[..], &end.tokens[..]].concat(),
                far_fetched: start.far_fetched || end.far_fetched,
            };
            readings = readings.iter().flat_map(|start| senses.iter().map(move |end| join(start, end))).collect();
        }
        Self { words, readings, is_question }
    }

    pub(super) fn only(&self, keeps: impl Fn(&Word) -> bool) -> Self {
        Self::of_words(self.words.iter().filter(|word| keeps(word)).cloned().collect(), self.is_question)
    }

    pub(super) fn part(&self, words: Range<usize>) -> Self {
        Self::of_words(self.words[words].to_vec(), self.is_question)
    }

    /// Text that parses back to these words, except that a question mark is lost.
    pub fn text(&self) -> String {
        let gap = |word: &Word| {
            if word.joins_next {
                ""
            } else if word.ends_clause {
                ", "
            } else {
                " "
            }
        };
        self.words.iter().flat_map(|word| [&word.written, gap(word)]).collect::<String>().trim_end().to_owned()
    }

    pub(super) fn contexts(&self) -> impl DoubleEndedIterator<Item = Context<'_>> {
        (0..self.words.len()).map(|at| Context { words: &self.words, at })
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn is_only(&self, ideas: Ideas) -> bool {
        self.words.iter().all(|word| word.is(ideas))
    }

    /// Whether the words, if there are any, say nothing by themselves.
    pub fn is_filler(&self) -> bool {
        self.is_only(GLUE | IT | MOVE | YES | THANKS)
    }

    pub fn has_unknown_word(&self) -> bool {
        self.words.iter().any(|word| !word.has_meaning() && !word.is_move_word())
    }

    pub fn has(&self, any: Ideas) -> bool {
        self.find(any).is_some()
    }

    pub(super) fn find(&self, any: Ideas) -> Option<usize> {
        self.words.iter().position(|word| word.is(any))
    }

    pub fn opens_with(&self, any: Ideas) -> bool {
        self.find(any) == Some(0)
    }

    /// Whether the words, courtesies aside, begin like the continuation of a phrase: "to f3", «давай на бэ три»,
    /// "takes".
    pub fn is_linked(&self) -> bool {
        self.words.iter().find(|word| !word.is(COURTESY)).is_some_and(|word| word.is(PREPOSITION | TAKE))
    }

    pub(super) fn has_token(&self, wanted: impl Fn(Token) -> bool) -> bool {
        self.words.iter().any(|word| word.can_be(&wanted))
    }

    pub fn places(&self) -> usize {
        self.words.iter().filter(|word| word.place.is_some()).count()
    }

    /// The last place, if it is a square.
    pub(super) fn last_square(&self) -> Option<Square> {
        self.words.iter().rev().find_map(|word| word.place)?.square()
    }

    pub fn number(&self) -> Option<u32> {
        numbers::sum(self.words.iter().filter(|word| word.is(NUMBER)).map(|word| word.lower.as_str()))
    }

    /// Whether the last word needs another after it: "knight to", "what is", "who attacks", "no, I meant".
    pub fn dangles(&self) -> bool {
        self.words.last().is_some_and(|last| {
            // In «пешка с» the last word may be "from" as well as a file.
            let follows_piece = self.words.iter().nth_back(1).is_some_and(|word| word.is(PIECE));
            let needs_more = last.is(PREPOSITION | IF | OR) && (!last.is(PLACE) || follows_piece)
                || last.is(ARTICLE)
                || last.is(BE | ATTACK | DEFEND) && !self.has(THING);
            needs_more && !last.is_in_phrase || last.is(MEANT | ACTUALLY) && !self.has(NOT | UNDO)
        })
    }

    /// Whether a move or a question could go on from the last word.
    pub fn may_go_on(&self) -> bool {
        let leads_on = PIECE | WHICH | MOVE | TAKE | CAN | SHOULD | NOT | IF | BE | SPEAKER | MY | YOUR | QUESTION_WORD;
        self.ends_in_file() || self.words.last().is_some_and(|last| last.is(leads_on | PREPOSITION) || self.is_filler())
    }

    pub fn may_be_lone_file(&self) -> bool {
        self.words.len() == 1 && self.has_token(|token| matches!(token, Token::File(_)))
    }

    pub fn ends_in_file(&self) -> bool {
        self.words.last().and_then(|last| last.place).is_some_and(|place| place.is_file())
    }
}
