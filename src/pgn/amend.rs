//! Changing a game while keeping the bytes that someone else wrote: their encoding, notation and layout.

use super::tags::tag_text;
use super::tokens::Kind;
use super::{Record, Source};

impl Source<'_> {
    /// The text of `record`, which is this game with tags changed or added, and with other moves after the first
    /// `kept_plies`. That must be all the moves here; with `None` the movetext is written anew. New lines end in LF.
    pub fn amended(&self, record: &Record, kept_plies: Option<usize>) -> Vec<u8> {
        let (old, old_tags, new_tags) = (self.bytes(), self.tags().0, record.tags_to_write().0);
        let (mut text, mut at) = (Vec::new(), 0);
        let tag_tokens = self.tokens().filter(|token| token.kind == Kind::Tag);
        for (token, (old_tag, new_tag)) in tag_tokens.zip(old_tags.iter().zip(&new_tags)) {
            if old_tag == new_tag {
                text.extend(&old[at..token.span.end]);
            } else {
                text.extend(&old[at..token.span.start]);
                text.extend(tag_text(&new_tag.0, &new_tag.1).bytes());
            }
            at = token.span.end;
        }
        end_line(&mut text);
        for (name, value) in new_tags.iter().skip(old_tags.len()) {
            text.extend(tag_text(name, value).bytes().chain([b'\n']));
        }
        text.push(b'\n');
        let Some(kept_plies) = kept_plies else { return [text, record.movetext(0).into()].concat() };

        // The old result goes, and the comments after it follow the new one.
        let tail: Vec<_> = self.tokens().fold(Vec::new(), |mut tail, token| {
            match token.kind {
                Kind::Comment if tail.is_empty() => {}
                Kind::Comment | Kind::Result(_) => tail.push(token),
                _ => tail.clear(),
            }
            tail
        });
        let cut = tail.first().map_or(old.len(), |result| result.span.start);
        let last_kept = self.tokens().map(|token| token.span.end).take_while(|&end| end <= cut).last();
        text.extend(old[at..last_kept.unwrap_or(at)].trim_ascii());
        end_line(&mut text);
        let mut added = record.clone();
        added.main.comments.clear();
        text.extend(added.movetext(kept_plies).bytes());
        for comment in tail.into_iter().filter(|token| token.kind == Kind::Comment) {
            text.extend(&old[comment.span]);
            end_line(&mut text);
        }
        text
    }
}

fn end_line(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
}
