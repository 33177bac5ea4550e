//! Where each game lies in a text. Finding that takes no chess, so a fault in one game leaves the others whole.

use std::fmt;
use std::ops::Range;

use shakmaty::Outcome;

use super::tags::unescape;
use super::tokens::{Kind, Token, Tokens, is_line_end, line_ends, tag_parts};
use super::{Record, Tags, movetext, notation, start};
use crate::text::decode;
use crate::text::quote;

pub const LONGEST_GAME: usize = 4 << 20;
/// How far past a token its meaning can depend on the text.
const LOOKAHEAD: usize = 64;

/// Why a game cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub game: usize,
    pub line: usize,
    pub players: Option<(String, String)>,
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "game {}", self.game)?;
        if let Some((white, black)) = &self.players {
            write!(out, " ({} against {})", quote(white), quote(black))?;
        }
        write!(out, ", line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Fault {}

/// One game as it stands in a text, with the comments that follow its result.
#[derive(Clone)]
pub struct Source<'a> {
    text: &'a [u8],
    pub span: Range<usize>,
    number: usize,
    /// The next game has begun, so no further input could belong to this one.
    pub(super) has_successor: bool,
    /// Further input could still bring a comment's `}`, or the `"]` that makes its last line a tag.
    pub(super) wants_more: bool,
}

/// Each game of a text that is not UTF-16.
pub fn sources(text: &[u8]) -> impl Iterator<Item = Source<'_>> {
    std::iter::successors(Source::find(text, 0, 1), |last| Source::find(text, last.span.end, last.number + 1))
}

/// What has been seen of a game, which decides what would begin another.
#[derive(Default)]
struct Progress<'a> {
    first_tag: Option<&'a [u8]>,
    has_broken_tag: bool,
    has_movetext: bool,
    has_result: bool,
    depth: usize,
}

impl<'a> Progress<'a> {
    fn is_ended_by(&self, token: &Token, gap: &[u8], text: &[u8]) -> bool {
        let (word, rest) = (&text[token.span.clone()], &text[token.span.start..]);
        match token.kind {
            Kind::Comment | Kind::UnclosedComment | Kind::Result(_) => false,
            _ if self.has_result => true,
            // Other brackets among the moves are a fault of this game, not the beginning of another.
            Kind::BrokenTag if self.has_movetext => {
                gap.last().copied().is_some_and(is_line_end) && word.contains(&b'"')
            }
            Kind::Tag if self.has_movetext => true,
            // Tags without moves, as a torn write leaves. Some files have a blank line after every tag.
            Kind::Tag | Kind::BrokenTag => self.first_tag.is_some_and(|first| {
                line_ends(gap) > 2 || line_ends(gap) == 2 && (self.has_broken_tag || first == tag_parts(word).0)
            }),
            // Games with neither tags nor results.
            Kind::Word => self.has_movetext && self.depth == 0 && is_first_move(rest) && line_ends(gap) >= 2,
            Kind::Open | Kind::Close => false,
        }
    }

    fn note(&mut self, kind: Kind, word: &'a [u8]) {
        match kind {
            Kind::Comment => {}
            Kind::Tag | Kind::BrokenTag => {
                self.first_tag = self.first_tag.or_else(|| Some(tag_parts(word).0));
                self.has_broken_tag |= kind == Kind::BrokenTag;
            }
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Result(_) => self.has_result |= self.depth == 0,
            Kind::Word | Kind::UnclosedComment => {}
        }
        self.has_movetext |= !matches!(kind, Kind::Comment | Kind::Tag | Kind::BrokenTag);
    }
}

/// `1. e4`, but not `1... e5`.
fn is_first_move(rest: &[u8]) -> bool {
    let after_number = rest[..rest.len().min(LOOKAHEAD)].strip_prefix(b"1.").map(<[u8]>::trim_ascii_start);
    after_number.is_some_and(|rest| ![b".", "…".as_bytes(), b"\x85"].iter().any(|dots| rest.starts_with(dots)))
}

impl<'a> Source<'a> {
    /// The first game from `at` on; `None` if there are only blanks and comments.
    pub(super) fn find(text: &'a [u8], at: usize, number: usize) -> Option<Self> {
        let (mut tokens, mut progress) = (Tokens::new(text, at), Progress::default());
        let (mut start, mut end, mut has_successor, mut is_line_whole) = (None, at, false, false);
        for token in tokens.by_ref() {
            if progress.is_ended_by(&token, &text[end..token.span.start], text) {
                has_successor = token.span.end + LOOKAHEAD <= text.len();
                is_line_whole = text[token.span.end..].iter().copied().any(is_line_end);
                break;
            }
            (start, end) = (start.or(Some(token.span.start)), token.span.end);
            progress.note(token.kind, &text[token.span]);
        }
        let span = start.filter(|_| progress.has_movetext || progress.first_tag.is_some())?..end;
        Some(Self { text, span, number, has_successor, wants_more: tokens.wants_more || !is_line_whole })
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.text[self.span.clone()]
    }

    /// Their spans count from the beginning of the game.
    pub(super) fn tokens(&self) -> Tokens<'a> {
        Tokens::new(&self.bytes()[..self.span.len().min(LONGEST_GAME)], 0)
    }

    /// All the tags that can be read, even of a faulty game.
    pub fn tags(&self) -> Tags {
        let head = self.tokens().take_while(|token| matches!(token.kind, Kind::Tag | Kind::BrokenTag | Kind::Comment));
        let parts = head.filter(|token| token.kind == Kind::Tag).map(|token| tag_parts(&self.bytes()[token.span]));
        Tags(parts.map(|(name, value)| (decode(name).into_owned(), unescape(&decode(value)))).collect())
    }

    /// Whether it has tags, says that it is over, and leaves nothing open that would swallow a game written after it.
    pub fn is_closed(&self) -> bool {
        let (tags, last) = (self.tags(), self.tokens().filter(|token| token.kind != Kind::Comment).last());
        let is_over = tags.get("Result").is_some_and(|result| !matches!(result, "*" | "?" | ""))
            || last.is_some_and(|token| matches!(token.kind, Kind::Result(Outcome::Known(_))));
        is_over && !tags.0.is_empty() && self.tokens().all(|token| token.kind != Kind::UnclosedComment)
    }

    pub fn read(&self) -> Result<Record, Fault> {
        if self.span.len() > LONGEST_GAME {
            return Err(self.too_long());
        }
        let tags = self.tags();
        let start = start::read(&tags).map_err(|cause| self.fault(0, cause))?;
        let (main, written) =
            movetext::read(self.bytes(), &tags, &start).map_err(|(at, cause)| self.fault(at, cause))?;
        let outcome = match (written, tags.get("Result").and_then(|tag| notation::outcome(&tag.replace(' ', "")))) {
            (Outcome::Known(written), Some(Outcome::Known(tagged))) if written != tagged => {
                let cause = format!("the result is {written} here and {tagged} in the tag");
                return Err(self.fault(self.span.len(), cause));
            }
            (Outcome::Unknown, Some(tagged)) => tagged,
            _ => written,
        };
        Ok(Record { tags, start, main, outcome })
    }

    pub(super) fn too_long(&self) -> Fault {
        self.fault(0, format!("the game is longer than {} MB", LONGEST_GAME >> 20))
    }

    fn fault(&self, at: usize, cause: String) -> Fault {
        let tags = self.tags();
        let name = |color| tags.get(color).map(str::to_owned);
        let line = 1 + line_ends(&self.text[..self.span.start + at]);
        Fault { game: self.number, line, players: name("White").zip(name("Black")), cause }
    }
}
