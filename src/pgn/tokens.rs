//! Cuts bytes into tags, comments, brackets and words. Every byte that is not blank lands in some token.

use std::ops::Range;

use shakmaty::Outcome;

use super::notation;
use super::scan::{self, has_blank_line, is_line_end, line_length, word_length};

/// The length of `1/2`, the longest of the three parts that a result can be typed in.
const LONGEST_SCORE: usize = 3;
/// More letters than a move without a rank has, such as `exd`.
const SHORTEST_TITLE: usize = 4;
/// A draw offer, as scoresheets mark it.
pub const DRAW_OFFER: &str = "(=)";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Tag,
    /// A tag that lacks a quote or a bracket.
    BrokenTag,
    Comment,
    /// A comment without braces, such as a title above a game or words after its result.
    Prose,
    /// From a `{` that is never closed to the next game's tags.
    UnclosedComment,
    Open,
    Close,
    Result(Outcome),
    Word,
}

impl Kind {
    pub fn is_tag(self) -> bool {
        matches!(self, Self::Tag | Self::BrokenTag)
    }

    pub fn is_remark(self) -> bool {
        matches!(self, Self::Comment | Self::Prose)
    }
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Before a game, or after its result.
    Outside,
    Tags,
    Moves,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    bytes: &'a [u8],
    /// The last token, which is empty before the first.
    last: Range<usize>,
    place: Place,
    /// How many variations are open.
    depth: usize,
    /// What the `Result` tag says, if that is a forfeit.
    forfeit: Option<Outcome>,
    /// A token's end was looked for up to the last byte, so more input could change it.
    pub wants_more: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, last: at..at, place: Place::Outside, depth: 0, forfeit: None, wants_more: false }
    }

    pub fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    fn classify(&mut self, start: usize) -> (Kind, usize) {
        let rest = &self.bytes[start..];
        let gap = &self.bytes[self.last.end..start];
        let begins_line = self.last.is_empty() || gap.iter().copied().any(is_line_end);
        let may_begin_tag = begins_line || self.place == Place::Outside;
        if let Some(words) = may_begin_tag.then(|| scan::leading_words(rest)).flatten() {
            self.wants_more |= rest[words.len()..].trim_ascii_start().is_empty();
            if scan::is_headless_tag(words) {
                return (Kind::BrokenTag, words.len());
            }
        }
        let (kind, length) = match rest[0] {
            b'{' => return self.brace_comment(rest),
            b'[' if !begins_line && self.place == Place::Moves && scan::tag_opening(rest).is_none() => {
                return scan::aside_length(rest).map_or_else(|| self.tag(rest), |length| (Kind::Comment, length));
            }
            b'[' => return self.tag(rest),
            b';' => return (Kind::Comment, line_length(rest)),
            b'%' if begins_line => return (Kind::Comment, line_length(rest)),
            b'(' if rest.starts_with(DRAW_OFFER.as_bytes()) => return (Kind::Prose, DRAW_OFFER.len()),
            b'(' => (Kind::Open, 1),
            b')' => (Kind::Close, 1),
            b'*' => (Kind::Result(Outcome::Unknown), 1),
            _ => word_or_result(rest),
        };
        let is_in_main_line = self.place == Place::Moves && self.depth == 0;
        let is_of_a_game = match kind {
            // A game that was typed without a result can be followed by the next one's title.
            Kind::Word if begins_line && is_in_main_line && is_title(rest, has_blank_line(gap)) => false,
            _ if self.place != Place::Outside => true,
            Kind::Result(_) => !begins_line,
            _ => kind == Kind::Word && scan::begins_with_move(rest),
        };
        if is_of_a_game { (kind, length) } else { (Kind::Prose, scan::prose_length(rest)) }
    }

    fn tag(&mut self, rest: &[u8]) -> (Kind, usize) {
        let (length, bytes_seen) = scan::tag_length(rest);
        self.wants_more |= bytes_seen == rest.len();
        let Some(length) = length else { return (Kind::BrokenTag, scan::broken_tag_length(rest)) };
        let tag = &rest[..length];
        if scan::is_tag_named(tag, "Result") {
            self.forfeit = str::from_utf8(&tag[scan::tag_value(tag)]).ok().and_then(notation::forfeit);
        }
        (Kind::Tag, length)
    }

    /// A `}` closes the comment unless a line of tags and another `{` come first: then that `}` belongs to a later
    /// game.
    fn brace_comment(&mut self, rest: &[u8]) -> (Kind, usize) {
        let mut next_game = None;
        for (index, &byte) in rest.iter().enumerate().skip(1) {
            match (byte, next_game) {
                (b'}', _) => return (Kind::Comment, index + 1),
                (b'{', Some(end)) => return (Kind::UnclosedComment, end),
                (b'[', None) if is_line_end(rest[index - 1]) && scan::tag_opening(&rest[index..]).is_some() => {
                    next_game = Some(rest[..index].trim_ascii_end().len());
                }
                _ => {}
            }
        }
        self.wants_more = true;
        (Kind::UnclosedComment, next_game.unwrap_or(rest.len()))
    }

    /// `0-0` is also castling and `+/-` a glyph. They are results only as a game's last word, where its tag has the
    /// same or no move has been made.
    fn as_forfeit(&self, span: &Range<usize>) -> Option<Outcome> {
        if self.forfeit.is_none() && self.place != Place::Tags || self.depth > 0 {
            return None;
        }
        let word = str::from_utf8(&self.bytes[span.clone()]).ok()?;
        let outcome = notation::forfeit(word)?;
        let is_announced = self.forfeit == Some(outcome) || self.place == Place::Tags && word != "0-0";
        let follows_number = self.bytes[self.last.clone()].ends_with(b".");
        (is_announced && !follows_number && self.ends_game(span)).then_some(outcome)
    }

    fn ends_game(&self, word: &Range<usize>) -> bool {
        let mut later = Self { last: word.clone(), place: Place::Moves, forfeit: None, ..self.clone() };
        later.find(|token| !token.kind.is_remark()).is_none_or(|next| {
            let rest = &self.bytes[next.span.start..];
            let goes_on = scan::begins_with_move(rest) && !scan::begins_with_first_move(rest);
            let stands_apart = has_blank_line(&self.bytes[word.end..next.span.start]);
            next.kind.is_tag() || next.kind == Kind::Word && stands_apart && !goes_on
        })
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let start = self.last.end + scan::gap_length(&self.bytes[self.last.end..]);
        let (kind, length) = (start < self.bytes.len()).then(|| self.classify(start))?;
        let span = start..start + length;
        let kind = if kind == Kind::Word { self.as_forfeit(&span).map_or(kind, Kind::Result) } else { kind };
        self.depth = (self.depth + usize::from(kind == Kind::Open)).saturating_sub(usize::from(kind == Kind::Close));
        self.place = match kind {
            Kind::Comment | Kind::Prose | Kind::UnclosedComment => self.place,
            Kind::Tag | Kind::BrokenTag if self.place != Place::Moves => Place::Tags,
            Kind::Result(_) if self.depth == 0 => Place::Outside,
            _ => Place::Moves,
        };
        self.last = span.clone();
        Some(Token { kind, span })
    }
}

/// Whether the line at `rest` is a title: words after which this game does not go on, with no move or result among them
/// that a comment would hide.
fn is_title(rest: &[u8], follows_blank_line: bool) -> bool {
    let is_of_a_game = |word: &[u8]| scan::begins_with_move(word) || word_or_result(word).0 != Kind::Word;
    if is_of_a_game(rest) {
        return false;
    }
    let length = scan::prose_length(rest);
    let (gap, next) = rest[length..].split_at(scan::gap_length(&rest[length..]));
    let is_language = rest.get(..SHORTEST_TITLE).is_some_and(|word| word.iter().all(scan::is_letter));
    let stands_apart = match next.first() {
        None | Some(b'[') => is_language && follows_blank_line,
        _ => scan::begins_with_first_move(next) && (is_language || scan::line_ends(gap) == 0),
    };
    stands_apart && !(1..length).any(|index| rest[index - 1].is_ascii_whitespace() && is_of_a_game(&rest[index..]))
}

/// A result may be typed with spaces, as `1 - 0`.
fn word_or_result(rest: &[u8]) -> (Kind, usize) {
    let length = word_length(rest);
    let word = &rest[..length];
    if !(matches!(word, [b'0' | b'1', ..]) || word.starts_with("½".as_bytes())) || word.ends_with(b".") {
        return (Kind::Word, length);
    }
    let with_next_part = |&end: &usize| {
        let next = rest[end..].strip_prefix(b" ").filter(|next| !next.is_empty() && !is_line_end(next[0]))?;
        Some(word_length(next)).filter(|&part| part <= LONGEST_SCORE + 1).map(|part| end + 1 + part)
    };
    let result = |end: usize| Some((Kind::Result(notation::outcome(str::from_utf8(&rest[..end]).ok()?)?), end));
    std::iter::successors(Some(length), with_next_part)
        .take(3)
        .filter_map(result)
        .last()
        .unwrap_or((Kind::Word, length))
}
