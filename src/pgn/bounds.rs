//! Where one game ends and the next begins. Finding that takes no chess, so a fault in one leaves the others whole.

use std::ops::Range;

use super::scan::{self, LOOKAHEAD, has_blank_line, line_ends};
use super::tokens::{Kind, Token, Tokens};

/// What a line end means in a game that has no tags, between moves that have no numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Wrapped,
    GameToALine,
}

#[derive(Clone)]
pub struct Bounds {
    /// Includes the remarks before the game's tags and after its result.
    pub span: Range<usize>,
    /// There are only words, with no tag or move among them.
    pub is_prose: bool,
    /// The next game has begun.
    pub has_successor: bool,
    /// Further input could still change a token.
    pub wants_more: bool,
}

/// The first game from `at` on; `None` if there are only blanks and comments.
pub fn find(text: &[u8], at: usize, layout: Layout) -> Option<Bounds> {
    let mut tokens = Tokens::new(text, at);
    let mut game = Progress { text, layout, end: at, ..Progress::default() };
    let mut start = None;
    let mut has_successor = false;
    while let Some(token) = tokens.next() {
        if let Some(end) = game.end_before(&token, tokens.is_in_variation()) {
            game.end = end;
            has_successor = token.span.end + LOOKAHEAD <= text.len();
            break;
        }
        start = start.or(Some(token.span.start));
        game.take(&token, tokens.is_in_variation());
    }
    let is_prose = !game.has_movetext && game.first_tag.is_none();
    let span = start.filter(|_| !is_prose || game.has_prose)?..game.end;
    Some(Bounds { span, is_prose, has_successor, wants_more: tokens.wants_more })
}

/// What has been seen of a game, which decides what would begin another.
#[derive(Default)]
struct Progress<'a> {
    text: &'a [u8],
    layout: Layout,
    /// Where the last token ends.
    end: usize,
    /// The end without the last remarks, if a blank line sets them apart.
    end_before_remarks: Option<usize>,
    /// Where a second game's tags seem to begin. That is only believed once a player is named again.
    seam: Option<usize>,
    first_tag: Option<&'a [u8]>,
    /// The whole `White` and `Black` tags.
    players: [Option<&'a [u8]>; 2],
    has_broken_tag: bool,
    has_prose: bool,
    /// The last token is a title that stands where this game's result would.
    ends_in_title: bool,
    has_movetext: bool,
    /// The main line's moves since its last move number. `None` before the first, and in a wrapped text.
    moves_since_number: Option<usize>,
    has_result: bool,
}

impl<'a> Progress<'a> {
    fn gap(&self, token: &Token) -> &'a [u8] {
        &self.text[self.end..token.span.start]
    }

    /// Where this game ends, if the token belongs to the next game.
    fn end_before(&self, token: &Token, is_in_variation: bool) -> Option<usize> {
        let word = &self.text[token.span.clone()];
        let gap = self.gap(token);
        let is_another = match token.kind {
            Kind::Comment | Kind::Prose | Kind::UnclosedComment | Kind::Result(_) => false,
            _ if self.has_result => true,
            // Other brackets among the moves are a fault of this game, not the beginning of another.
            Kind::BrokenTag if self.has_movetext => line_ends(gap) > 0 && word.contains(&b'"'),
            Kind::Tag if self.has_movetext => true,
            Kind::Tag | Kind::BrokenTag => return self.end_without_moves(token),
            Kind::Word => self.has_movetext && !is_in_variation && self.begins_game_without_tags(token),
            Kind::Open | Kind::Close => false,
        };
        is_another.then(|| self.end_leaving_remarks(token))
    }

    /// Remarks after a blank line are the next game's if they stand directly above it, or if this one has a result.
    fn end_leaving_remarks(&self, next: &Token) -> usize {
        self.end_before_remarks.filter(|_| self.has_result || !has_blank_line(self.gap(next))).unwrap_or(self.end)
    }

    /// Tags without moves are a pairing, or what a torn write leaves. Some files have a blank line after every tag.
    fn end_without_moves(&self, token: &Token) -> Option<usize> {
        let tag = &self.text[token.span.clone()];
        let begins_anew = self.repeats_first_tag(tag) || self.has_broken_tag;
        let line_ends = line_ends(self.gap(token));
        let is_joined = self.has_broken_tag && self.gap(token).is_empty() && scan::begins_joined_file(tag);
        if self.first_tag.is_some() && (line_ends > 2 || line_ends == 2 && begins_anew || is_joined) {
            return Some(self.end_leaving_remarks(token));
        }
        let named_before = self.players[player(tag)?]?;
        self.seam.or((named_before != tag).then(|| self.end_leaving_remarks(token)))
    }

    fn repeats_first_tag(&self, tag: &[u8]) -> bool {
        self.first_tag.is_some_and(|first| !first.is_empty() && first == scan::tag_name(tag))
    }

    fn begins_game_without_tags(&self, word: &Token) -> bool {
        let is_first_move = || scan::begins_with_first_move(&self.text[word.span.start..]);
        match line_ends(self.gap(word)) {
            _ if self.ends_in_title => is_first_move(),
            0 => false,
            1 if self.first_tag.is_some() => false,
            _ if self.first_tag.is_some() => is_first_move(),
            _ => is_first_move() || self.layout == Layout::GameToALine && self.leaves_numbering(word),
        }
    }

    /// Whether the line that begins with this word cannot go on from numbered moves, which come two to a number.
    fn leaves_numbering(&self, word: &Token) -> bool {
        let on_line = scan::unnumbered_moves(&self.text[word.span.start..]);
        self.moves_since_number.is_none_or(|before| on_line > 0 && before + on_line > 2)
    }

    fn take(&mut self, token: &Token, is_in_variation: bool) {
        let word = &self.text[token.span.clone()];
        match token.kind {
            Kind::Tag | Kind::BrokenTag => self.take_tag(token),
            Kind::Comment => {}
            Kind::Prose => self.has_prose = true,
            kind => {
                self.has_movetext = true;
                if self.layout == Layout::GameToALine && kind == Kind::Word && !is_in_variation {
                    self.count_move(word);
                }
                self.has_result |= matches!(kind, Kind::Result(_)) && !is_in_variation;
            }
        }
        let line_ends = line_ends(self.gap(token));
        let stands_apart = line_ends > usize::from(self.first_tag.is_some());
        self.ends_in_title = token.kind == Kind::Prose && stands_apart && self.has_movetext && !self.has_result;
        if !token.kind.is_remark() {
            self.end_before_remarks = None;
        } else if self.ends_in_title || line_ends > 1 && !(self.has_result && self.end_before_remarks.is_some()) {
            self.end_before_remarks = Some(self.end);
        }
        self.end = token.span.end;
    }

    fn count_move(&mut self, word: &[u8]) {
        if matches!(word[0], b'1'..=b'9') {
            self.moves_since_number = Some(scan::begins_with_move(word).into());
        } else if let Some(moves) = &mut self.moves_since_number {
            *moves += usize::from(scan::is_unnumbered_move(word));
        }
    }

    fn take_tag(&mut self, token: &Token) {
        let tag = &self.text[token.span.clone()];
        if let Some(side) = player(tag) {
            self.players[side] = Some(tag);
            self.seam = None;
        } else if self.seam.is_none()
            && self.players != [None; 2]
            && (has_blank_line(self.gap(token)) || self.repeats_first_tag(tag) || scan::is_tag_named(tag, "Event"))
        {
            self.seam = Some(self.end_leaving_remarks(token));
        }
        self.first_tag = self.first_tag.or_else(|| Some(scan::tag_name(tag)));
        self.has_broken_tag |= token.kind == Kind::BrokenTag;
    }
}

fn player(tag: &[u8]) -> Option<usize> {
    ["White", "Black"].iter().position(|name| scan::is_tag_named(tag, name))
}
