//! How the review signs what it writes into a game, so that a later review replaces just that.
//!
//! Its words stand in brackets, `[Ladya: Blunder (??). …]`, since programs merge a move's comments and people write
//! before and after them. The mark in parentheses says that the glyph is the review's too. Its variation ends with
//! such brackets, and a tag says whether the scores are its own.

use std::ops::Range;

use shakmaty::{Color, Position};

use super::unsigned;
use crate::pgn::{Nag, Record, Variation};

pub const TAG: &str = "LadyaReview";
const VERSION: &str = "version=1";
const OWN_EVALS: &str = "evals=own";
const OPENING: &str = "[Ladya:";
const SCORE: &str = "[%eval";
const MARKS: [(Nag, &str); 4] =
    [(Nag::GOOD_MOVE, "(!)"), (Nag::DUBIOUS_MOVE, "(?!)"), (Nag::MISTAKE, "(?)"), (Nag::BLUNDER, "(??)")];

pub fn signed(text: &str) -> String {
    format!("{OPENING} {text}]")
}

/// The mark, such as `(??)`, that follows a verdict's name if the review has set the glyph.
pub fn glyph_mark(glyph: Nag) -> &'static str {
    MARKS.iter().find(|(known, _)| *known == glyph).map_or("", |(_, mark)| mark)
}

/// Adds the review's tags. Call it before the review's scores are added, as the tag says whether the game had any.
pub fn sign_tags(record: &mut Record) {
    let has_evals = record.main.plies.iter().any(|ply| ply.command("eval").is_some());
    record.tags.set(TAG, if has_evals { VERSION.to_owned() } else { format!("{VERSION} {OWN_EVALS}") });
    if record.tags.get("Annotator").is_none() {
        record.tags.set("Annotator", concat!("Ladya ", env!("CARGO_PKG_VERSION")));
    }
}

/// Takes out what earlier reviews said of the moves of `sides`, and their scores.
pub fn remove_earlier(record: &mut Record, sides: &[Color]) {
    let has_own_evals = record.tags.get(TAG).is_some_and(|tag| tag.split(' ').any(|word| word == OWN_EVALS));
    let mut position = record.start.clone();
    for ply in &mut record.main.plies {
        if has_own_evals {
            cut(&mut ply.comments, SCORE);
        }
        if sides.contains(&position.turn()) {
            unsigned::remove_verdict(ply, &position);
            let said = cut(&mut ply.comments, OPENING);
            ply.glyphs.retain(|glyph| !MARKS.iter().any(|(known, mark)| known == glyph && said.contains(mark)));
            ply.variations.retain(|variation| !is_own(variation));
        }
        position.play_unchecked(ply.played);
    }
}

/// A variation that someone has extended or commented on has become theirs.
fn is_own(variation: &Variation) -> bool {
    let mut bare = variation.clone();
    let is_signed = bare.plies.last_mut().is_some_and(|last| !cut(&mut last.comments, OPENING).is_empty());
    is_signed && !bare.is_annotated()
}

/// Removes each pair of brackets that begins with `opening`, and returns them.
fn cut(comments: &mut Vec<String>, opening: &str) -> String {
    let mut removed = String::new();
    comments.retain_mut(|comment| {
        if !comment.contains(opening) {
            return true;
        }
        let mut kept = Vec::new();
        let mut rest = comment.as_str();
        while let Some(span) = brackets(rest, opening) {
            kept.push(rest[..span.start].trim());
            removed += &rest[span.clone()];
            rest = &rest[span.end..];
        }
        kept.push(rest.trim());
        kept.retain(|words| !words.is_empty());
        *comment = kept.join(" ");
        !comment.is_empty()
    });
    removed
}

fn brackets(comment: &str, opening: &str) -> Option<Range<usize>> {
    let start = comment.find(opening)?;
    Some(start..start + comment[start..].find(']')? + 1)
}

/// A move's comments without its scores, which any review can make again.
pub fn without_scores(comments: &[String]) -> String {
    without_review_or(comments, SCORE)
}

/// What people wrote about a move: its comments without the review's words or commands such as `[%clk 0:10:00]`.
pub fn prose(comments: &[String]) -> String {
    without_review_or(comments, "[%")
}

/// The comments as one text, without the review's words or the brackets that begin with `opening`.
fn without_review_or(comments: &[String], opening: &str) -> String {
    let mut comments = comments.to_vec();
    cut(&mut comments, OPENING);
    cut(&mut comments, opening);
    comments.join(" ").trim().to_owned()
}
