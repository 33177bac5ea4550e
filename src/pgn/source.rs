//! One game as it stands in a text: its encoding, its tags, and the record or the fault that it reads as.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1251};
use shakmaty::Chess;

use super::bounds::{self, Bounds, Layout};
use super::movetext::{Flaw, Movetext};
use super::scan::line_ends;
use super::tokens::{Kind, Tokens};
use super::{Cause, Record, Tags, WordFault, foreign, movetext, notation, start, tags};
use crate::text::{self, quote};

pub const LONGEST_GAME: usize = 4 << 20;

/// Why a game cannot be read, or what had to be mended to read it.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Counted from 1.
    pub game: usize,
    pub line: usize,
    pub players: Option<(String, String)>,
    pub cause: Cause,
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

/// One game as it stands in a text, with the remarks before its tags and after its result.
#[derive(Clone)]
pub struct Source<'a> {
    input: &'a [u8],
    pub span: Range<usize>,
    number: usize,
    pub(super) is_prose: bool,
}

/// A game, with what had to be mended to read it.
pub(super) struct Reading {
    pub record: Record,
    pub repairs: Vec<Flaw>,
    pub closing_words: Option<Range<usize>>,
}

/// Each game of a text that is not UTF-16.
pub fn sources(input: &[u8]) -> impl Iterator<Item = Source<'_>> {
    let find = move |at, number| Some(Source::new(input, &bounds::find(input, at, Layout::Wrapped)?, number));
    std::iter::successors(find(0, 1), move |last| find(last.span.end, last.number + 1))
}

/// Each game has its own encoding, as joined files mix them. Russian moves such as `Кf3` put Cyrillic and Latin letters
/// in one word, which no language does, so the detector would rule out Windows-1251, the only code page that they are
/// written in.
pub(super) fn encoding_of(game: &[u8]) -> &'static Encoding {
    let has_russian_move = || {
        Tokens::new(game, 0).filter(|token| token.kind == Kind::Word).any(|word| {
            let words = WINDOWS_1251.decode_without_bom_handling(&game[word.span]).0;
            words.split_whitespace().any(notation::is_russian_move)
        })
    };
    let guess = text::encoding_of(game);
    if guess != UTF_8 && has_russian_move() { WINDOWS_1251 } else { guess }
}

pub(super) fn decode(game: &[u8]) -> Cow<'_, str> {
    encoding_of(game).decode_without_bom_handling(game).0
}

pub(super) fn tags_of(game: &str) -> Tags {
    let head = Tokens::new(game.as_bytes(), 0).take_while(|token| token.kind.is_tag() || token.kind.is_remark());
    Tags(head.filter(|token| token.kind.is_tag()).map(|token| tags::parse(&game[token.span])).collect())
}

impl<'a> Source<'a> {
    pub(super) fn new(input: &'a [u8], bounds: &Bounds, number: usize) -> Self {
        Self { input, span: bounds.span.clone(), number, is_prose: bounds.is_prose }
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.input[self.span.clone()]
    }

    /// The decoded text. Of a game that is too long, only the beginning.
    pub(super) fn text(&self) -> Cow<'a, str> {
        decode(&self.bytes()[..self.span.len().min(LONGEST_GAME)])
    }

    /// All the tags that can be read, even of a faulty game.
    pub fn tags(&self) -> Tags {
        tags_of(&self.text())
    }

    /// Whether the game has tags, says that it is over, and leaves nothing open that would swallow a game written after
    /// it.
    pub fn is_closed(&self) -> bool {
        let text = self.text();
        let tags = tags_of(&text);
        let is_over = tags.get("Result").is_some_and(|result| !matches!(result, "*" | "?" | ""))
            || result_of(&text).is_some_and(|result| result != "*");
        let leaves_comment_open = Tokens::new(text.as_bytes(), 0).any(|token| token.kind == Kind::UnclosedComment);
        is_over && !tags.0.is_empty() && !leaves_comment_open
    }

    /// Whether the game has a `Result` tag, but its moves end with no result.
    pub(super) fn breaks_off(&self) -> bool {
        let text = self.text();
        tags_of(&text).get("Result").is_some() && result_of(&text).is_none()
    }

    pub fn read(&self) -> Result<Record, Fault> {
        Ok(self.read_fully()?.record)
    }

    pub(super) fn read_fully(&self) -> Result<Reading, Fault> {
        if self.span.len() > LONGEST_GAME {
            return Err(self.too_long());
        }
        let text = self.text();
        let fault = |flaw: Flaw| self.fault(&text[..flaw.at], flaw.cause);
        if self.is_prose {
            return Err(self.fault("", Cause::about(&text, WordFault::Prose)));
        }
        let tags = tags_of(&text);
        let starts = start::read(&tags).map_err(|error| self.fault("", error.into()))?;
        let replay = |start: Chess| movetext::read(&text, &tags, &start).map(|movetext| (start, movetext));
        // In a position from the middle of a game, castling by the rules of Chess960 is the only sign of that variant.
        let (start, movetext) = replay(starts.likely)
            .or_else(|flaw| starts.as_chess960.and_then(|start| replay(start).ok()).ok_or(flaw))
            .map_err(fault)?;
        let Movetext { main, outcome, mut repairs, closing_words } = movetext;
        if start::drops_castling_rights(&tags, &start) {
            repairs.push(Flaw { at: 0, cause: Cause::DroppedRights });
        }
        Ok(Reading { record: Record { tags, start, main, outcome }, repairs, closing_words })
    }

    pub(super) fn too_long(&self) -> Fault {
        self.fault("", Cause::TooLong)
    }

    /// `before` is the game's text up to the fault.
    pub(super) fn fault(&self, before: &str, cause: Cause) -> Fault {
        let tags = self.tags();
        let name = |color| tags.get(color).map(str::to_owned);
        let line = 1 + line_ends(&self.input[..self.span.start]) + line_ends(before.as_bytes());
        let cause = foreign::cause(self.bytes()).map_or(cause, Cause::from);
        Fault { game: self.number, line, players: name("White").zip(name("Black")), cause }
    }
}

/// The result that the movetext ends with, as it is written.
fn result_of(game: &str) -> Option<&str> {
    let last = Tokens::new(game.as_bytes(), 0).filter(|token| !token.kind.is_remark()).last()?;
    matches!(last.kind, Kind::Result(_)).then(|| &game[last.span])
}
