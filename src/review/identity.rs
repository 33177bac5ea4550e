//! What makes two games the same game, in whichever file they stand.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Color, EnPassantMode, Position};

use super::game::{folded, tag_text};
use super::signature::{prose, remove_earlier, sign_tags, without_scores};
use crate::pgn::{OWN_TAG, Ply, Record, Variation};

/// These tell apart two games with the same moves. Sites rename their events, so `Event` is not among them.
pub const TAGS: [&str; 9] = ["White", "Black", "Date", "UTCDate", "UTCTime", "StartTime", "Round", "Site", "Link"];

/// A hash of a game's start, main line, players, time and place. Comments do not count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(u64);

impl Identity {
    pub fn of(record: &Record) -> Self {
        Self::at_each_move(record).last().unwrap_or(Self(0))
    }

    /// The identity that the game had at its start, and after each move.
    pub fn at_each_move(record: &Record) -> impl Iterator<Item = Self> {
        let mut hasher = DefaultHasher::new();
        record.start.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).hash(&mut hasher);
        TAGS.map(|name| tag_text(record, name).map(|value| folded(&value))).hash(&mut hasher);
        // Games that Ladya saved on one day differ only in their number.
        record
            .tags
            .get(OWN_TAG)
            .and_then(|tag| tag.split(' ').find(|word| word.starts_with("game=")))
            .hash(&mut hasher);
        let at_start = Self(hasher.finish());
        std::iter::once(at_start).chain(record.moves().map(move |played| {
            played.hash(&mut hasher);
            Self(hasher.finish())
        }))
    }

    /// An identity for each tag, word, arrow, clock time, glyph and variation move that no review has added. Each
    /// depends on its place in the game.
    pub fn of_notes(record: &Record) -> HashSet<Self> {
        let mut record = record.clone();
        remove_earlier(&mut record, &Color::ALL);
        sign_tags(&mut record);
        let mut notes = HashSet::new();
        let mut places = Self::at_each_move(&record);
        if let Some(start) = places.next() {
            // Only the names count, as sites change the values from one export to the next.
            let tags = record.tags_to_write().0;
            start.note_words(&Vec::from_iter(tags.iter().map(|(name, _)| name.to_lowercase())), &mut notes);
            start.note_words(&record.main.comments, &mut notes);
        }
        places.zip(&record.main.plies).for_each(|(place, ply)| place.note_ply(ply, &mut notes));
        notes
    }

    fn with(self, part: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self, part).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Only letters and digits count, as writing a comment can change its blanks and braces.
    fn note_words(self, comments: &[String], notes: &mut HashSet<Self>) {
        let text = without_scores(comments);
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        notes.extend(words.map(|word| self.with(word)));
    }

    fn note_ply(self, ply: &Ply, notes: &mut HashSet<Self>) {
        self.note_words(&ply.comments, notes);
        notes.extend(ply.glyphs.iter().map(|glyph| self.with(glyph.0)));
        for variation in &ply.variations {
            self.note_words(&variation.comments, notes);
            let mut place = self;
            for ply in &variation.plies {
                place = place.with(ply.played);
                notes.insert(place);
                place.note_ply(ply, notes);
            }
        }
    }

    /// For a game that cannot be read.
    pub fn of_text(text: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        text.iter().filter(|byte| !byte.is_ascii_whitespace()).for_each(|byte| hasher.write_u8(*byte));
        Self(hasher.finish())
    }
}

/// A hash of the words and variations of the main line. `None` if it has none.
pub fn notes(record: &Record) -> Option<u64> {
    let comments = record.main.plies.iter().map(|ply| &ply.comments).chain([&record.main.comments]);
    let has_words = comments.into_iter().any(|comments| !prose(comments).is_empty());
    let has_notes = has_words || record.main.plies.iter().any(|ply| !ply.variations.is_empty());
    has_notes.then(|| {
        let mut hasher = DefaultHasher::new();
        hash_line(&record.main, &mut hasher);
        hasher.finish()
    })
}

fn hash_line(line: &Variation, hasher: &mut DefaultHasher) {
    let hash_words = |comments: &[String], hasher: &mut DefaultHasher| {
        prose(comments).split_whitespace().for_each(|word| word.hash(hasher));
    };
    hash_words(&line.comments, hasher);
    for ply in &line.plies {
        ply.played.hash(hasher);
        hash_words(&ply.comments, hasher);
        ply.variations.iter().for_each(|variation| hash_line(variation, hasher));
    }
}
