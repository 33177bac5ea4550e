//! Changing a game while keeping what someone else wrote: its encoding, notation and layout.

use super::movetext::without_braces;
use super::source::{decode, encoding_of, sources, tags_of};
use super::tags::tag_text;
use super::tokens::{DRAW_OFFER, Kind, Token, Tokens};
use super::{Record, Source};

impl Source<'_> {
    /// The text of `record`, which is this game with tags changed or added, and with other moves after the first
    /// `kept_plies`. `kept_plies` must count all the moves of this source; with `None` the movetext is written anew.
    /// New lines end in LF. The game keeps its code page, unless it would then be read differently: then it becomes
    /// UTF-8.
    pub fn amended(&self, record: &Record, kept_plies: Option<usize>) -> Vec<u8> {
        let mut old = self.text().into_owned();
        // No move may follow words such as "adjourned" unless they are in braces.
        if let Some(words) = self.read_fully().ok().and_then(|reading| reading.closing_words) {
            old.replace_range(words.clone(), &format!("{{{}}}", without_braces(&old[words])));
        }
        let tokens: Vec<Token> = Tokens::new(old.as_bytes(), 0).collect();
        let (mut text, head_end) = amended_head(&old, &tokens, record);
        text += &match kept_plies {
            Some(kept_plies) => amended_movetext(&old, &tokens, head_end, record, kept_plies),
            None => record.movetext(0),
        };
        let in_code_page = encoding_of(self.bytes()).encode(&text).0.into_owned();
        if decode(&in_code_page) == text && reads_as(&in_code_page, record) {
            in_code_page
        } else if reads_as(text.as_bytes(), record) {
            text.into()
        } else {
            // Mending one part can change how its neighbours are read, and the moves matter more than the layout.
            format!("{}\n", record.to_string().trim_end()).into()
        }
    }
}

fn reads_as(text: &[u8], record: &Record) -> bool {
    let mut games = sources(text);
    let is_same = |read: Record| read.moves().eq(record.moves()) && read.outcome == record.outcome;
    games.next().is_some_and(|game| game.read().is_ok_and(is_same)) && games.next().is_none()
}

/// The new text up to the blank line after the tags, and where the tags end in the old text.
fn amended_head(old: &str, tokens: &[Token], record: &Record) -> (String, usize) {
    let old_tags = tags_of(old).0;
    let new_tags = record.tags_to_write().0;
    // A title stays above the tags, even if they are all new.
    let mut at = tokens.iter().take_while(|token| token.kind.is_remark()).last().map_or(0, |title| title.span.end);
    let mut text = old[..at].to_owned();
    let tag_tokens = tokens.iter().filter(|token| token.kind.is_tag());
    for (token, (old_tag, new_tag)) in tag_tokens.zip(old_tags.iter().zip(&new_tags)) {
        if old_tag == new_tag && token.kind == Kind::Tag {
            text += &old[at..token.span.end];
        } else {
            text += &old[at..token.span.start];
            text += &tag_text(&new_tag.0, &new_tag.1);
        }
        at = token.span.end;
    }
    end_line(&mut text);
    for (name, value) in new_tags.iter().skip(old_tags.len()) {
        text += &(tag_text(name, value) + "\n");
    }
    (text + "\n", at)
}

/// The old result goes, and the remarks after it follow the new one.
fn amended_movetext(old: &str, tokens: &[Token], head_end: usize, record: &Record, kept_plies: usize) -> String {
    let is_result = |token: &Token| matches!(token.kind, Kind::Result(_));
    let after_moves =
        tokens.iter().rposition(|token| !token.kind.is_remark() && !is_result(token)).map_or(0, |last| last + 1);
    // Words such as "Black resigned" are a remark only while no move follows them.
    let is_closing_remark = |token: &Token| {
        token.kind == Kind::Prose && token.span.start >= head_end && old[token.span.clone()] != *DRAW_OFFER
    };
    let ends_moves = |token: &Token| is_result(token) || is_closing_remark(token);
    let end = tokens[after_moves..].iter().position(ends_moves).map_or(tokens.len(), |index| after_moves + index);
    let (kept, tail) = tokens.split_at(end);
    let mut text = old[head_end..kept.last().map_or(head_end, |last| last.span.end)].trim_ascii().to_owned();
    end_line(&mut text);
    let mut added = record.clone();
    added.main.comments.clear();
    text += &added.movetext(kept_plies);
    for remark in tail.iter().filter(|token| token.kind.is_remark()) {
        let remark = &old[remark.span.clone()];
        // After the result, square brackets would begin the next game.
        text += &if remark.starts_with('[') { format!("{{{remark}}}") } else { remark.to_owned() };
        end_line(&mut text);
    }
    text
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
