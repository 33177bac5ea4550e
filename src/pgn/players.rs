//! What a game's tags say of its players.

use shakmaty::{Color, KnownOutcome, Position};
use unicode_normalization::UnicodeNormalization;

use super::Record;
use crate::text::plain_words;

pub const LONGEST_NAME: usize = 200;

/// A tag's value as one short line that cannot reorder the text around it. `None` if it is unknown.
pub fn tag_text(record: &Record, name: &str) -> Option<String> {
    let is_bidi_control = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text: String = record.tags.get(name)?.chars().take(LONGEST_NAME).collect();
    let text = text.replace(char::is_control, " ").replace(is_bidi_control, "");
    text.contains(|letter| !"?-. ".contains(letter)).then(|| text.trim().to_owned())
}

pub fn player(record: &Record, color: Color) -> Option<String> {
    tag_text(record, color.fold_wb("White", "Black"))
}

/// A key that is the same for each way of writing a name. It ignores letter case, kinds of space, and whether accents
/// are characters of their own.
pub fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `name` has all the words of `part`, as "Petrov, Boris" has those of "petrov".
pub fn has_words_of(name: &str, part: &str) -> bool {
    let known = plain_words(name);
    let wanted = plain_words(part);
    !wanted.is_empty() && wanted.iter().all(|word| known.contains(word))
}

/// The number in `WhiteElo` or `BlackElo`. Lichess marks a provisional one with `?`, and 0 means none.
pub fn tagged_rating(record: &Record, color: Color) -> Option<u16> {
    let tag = record.tags.get(color.fold_wb("WhiteElo", "BlackElo"))?;
    tag.trim().trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
}

/// The result that the file gives, or else the board.
pub fn outcome(record: &Record) -> Option<KnownOutcome> {
    record.outcome.known().or_else(|| record.position_after(record.main.plies.len()).outcome().known())
}
