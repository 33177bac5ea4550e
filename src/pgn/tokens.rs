//! Cuts bytes into tags, comments, brackets and words. Every byte that is not blank lands in some token.

use std::collections::VecDeque;
use std::ops::Range;

use shakmaty::Outcome;

use super::notation;
use crate::text::decode_russian;

/// No longer word is decoded, as that is slow. It is enough for a whole game joined by no-break spaces.
pub const LONGEST_WORD: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Tag,
    /// From a `[` that begins no tag to the end of its line.
    BrokenTag,
    Comment,
    /// From a `{` that is never closed to the next game's tags.
    UnclosedComment,
    Open,
    Close,
    Result(Outcome),
    Word,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

pub struct Tokens<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The rest of a word that had no-break spaces in it.
    waiting: VecDeque<Token>,
    is_first: bool,
    /// A comment's end was looked for up to the last byte, so more input could change the tokens.
    pub wants_more: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at, waiting: VecDeque::new(), is_first: true, wants_more: false }
    }

    /// A `}` closes the comment unless a line of tags and another `{` come first: then it is a later game's.
    fn brace_comment(&mut self, rest: &[u8]) -> (Kind, usize) {
        let mut next_game = None;
        for (index, &byte) in rest.iter().enumerate().skip(1) {
            match (byte, next_game) {
                (b'}', _) => return (Kind::Comment, index + 1),
                (b'{', Some(end)) => return (Kind::UnclosedComment, end),
                (b'[', None) if is_line_end(rest[index - 1]) && tag_length(&rest[index..]).is_some() => {
                    next_game = Some(rest[..index].trim_ascii_end().len());
                }
                _ => {}
            }
        }
        self.wants_more = true;
        (Kind::UnclosedComment, next_game.unwrap_or(rest.len()))
    }

    fn split_at_wide_spaces(&mut self, span: Range<usize>) {
        let text = decode_russian(&self.bytes[span.clone()]);
        let width = |piece: &str| if text.len() == span.len() { piece.len() } else { piece.chars().count() };
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        let mut start = span.start;
        for piece in text.split_inclusive(is_space) {
            let word = piece.trim_end_matches(is_space);
            if !word.is_empty() {
                let kind = notation::outcome(word).map_or(Kind::Word, Kind::Result);
                self.waiting.push_back(Token { kind, span: start..start + width(word) });
            }
            start += width(piece);
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(token) = self.waiting.pop_front() {
                return Some(token);
            }
            let start = self.at + self.bytes[self.at..].iter().position(|&byte| !is_blank(byte))?;
            let rest = &self.bytes[start..];
            let line_length = || rest.iter().position(|&byte| is_line_end(byte)).unwrap_or(rest.len());
            let (kind, length) = match rest[0] {
                b'{' => self.brace_comment(rest),
                b';' => (Kind::Comment, line_length()),
                b'%' if self.is_first || is_line_end(self.bytes[start - 1]) => (Kind::Comment, line_length()),
                b'[' => tag_length(rest).map_or_else(|| (Kind::BrokenTag, line_length()), |length| (Kind::Tag, length)),
                b'(' => (Kind::Open, 1),
                b')' => (Kind::Close, 1),
                b'*' => (Kind::Result(Outcome::Unknown), 1),
                _ => (Kind::Word, word_length(rest)),
            };
            self.at = start + length;
            let (span, word) = (start..self.at, &rest[..length]);
            if kind == Kind::Word && !word.is_ascii() && length <= LONGEST_WORD {
                self.split_at_wide_spaces(span);
                self.is_first &= self.waiting.is_empty();
                continue;
            }
            self.is_first = false;
            let may_be_result = kind == Kind::Word && matches!(word, [b'0' | b'1', .., b'0'..=b'5']) && length <= 7;
            let outcome = may_be_result.then(|| notation::outcome(&decode_russian(word))).flatten();
            return Some(Token { kind: outcome.map_or(kind, Kind::Result), span });
        }
    }
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// DOS ended its files with Ctrl-Z.
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x1a
}

/// How many lines end in these bytes, by LF, CRLF or CR.
pub fn line_ends(bytes: &[u8]) -> usize {
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

fn word_length(rest: &[u8]) -> usize {
    let ends_word = |&byte: &u8| is_blank(byte) || matches!(byte, b'{' | b';' | b'[' | b'(' | b')' | b'$' | b'*');
    let length = 1 + rest[1..].iter().position(ends_word).unwrap_or(rest.len() - 1);
    // The brackets of `e8(Q)` are no variation.
    length
        + if matches!(rest[length - 1..], [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]) {
            3 + rest[length + 3..].iter().take_while(|byte| b"+#!?".contains(byte)).count()
        } else {
            0
        }
}

/// A tag by the standard, or else one whose value was not escaped: `"Cup\"` or `"The "Big" Cup"`.
fn tag_length(rest: &[u8]) -> Option<usize> {
    let opening = 1 + rest[1..].iter().position(|byte| b"\"[]\r\n".contains(byte))?;
    if rest[opening] != b'"' || rest[1..opening].trim_ascii().is_empty() {
        return None;
    }
    let (mut is_escaped, mut is_standard, mut unescaped_end) = (false, true, None);
    for (index, &byte) in rest.iter().enumerate().skip(opening + 1).take_while(|&(_, &byte)| !is_line_end(byte)) {
        if byte == b'"' {
            let bracket = index + 1 + rest[index + 1..].iter().take_while(|byte| b" \t".contains(byte)).count();
            let end = (rest.get(bracket) == Some(&b']')).then_some(bracket + 1);
            if is_standard && !is_escaped && end.is_some() {
                return end;
            }
            is_standard &= is_escaped;
            unescaped_end = unescaped_end.or(end);
            if !is_standard && unescaped_end.is_some() {
                break;
            }
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    unescaped_end
}

/// The name and the still escaped value of a [`Kind::Tag`].
pub fn tag_parts(tag: &[u8]) -> (&[u8], &[u8]) {
    let is_quote = |&byte: &u8| byte == b'"';
    match (tag.iter().position(is_quote), tag.iter().rposition(is_quote)) {
        (Some(opening), Some(closing)) if opening < closing => {
            (tag[1..opening].trim_ascii(), &tag[opening + 1..closing])
        }
        _ => (tag, &[]),
    }
}
