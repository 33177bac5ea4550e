//! A game as this process last read or wrote it, and how it is found again and replaced.

use std::io;
use std::ops::Range;

use anyhow::{Result, anyhow};
use shakmaty::Outcome;

use super::own_tag::{self, game_numbers};
use super::saved_game::{self, Origin};
use super::tail::Tail;
use crate::pgn::{OWN_TAG, Record, Source, sources};
use crate::session::State;
use crate::session::record::{has_own_movetext, record};
use crate::session::state::GameId;

/// The tags that Ladya writes for a game of her own.
const OWN_TAGS: [&str; 12] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "TimeControl", "Variant", "SetUp", "FEN", OWN_TAG];

#[derive(Clone)]
pub struct Entry {
    /// `None` once the file no longer has the game.
    text: Option<Vec<u8>>,
    pub game: Record,
    words: String,
    origin: Origin,
    /// This process has saved the game, and so may hold the only other copy.
    pub was_written: bool,
}

pub enum Found {
    Unchanged(Range<usize>),
    /// Another process or the user has changed it.
    Changed(Range<usize>, Box<Entry>),
    Gone,
}

impl Entry {
    pub fn new(text: &[u8], game: Record) -> Self {
        let words = own_tag::words(&saved_game::state(&game, GameId::default()));
        Self { text: Some(text.to_vec()), origin: Origin::new(text, &game), game, words, was_written: false }
    }

    pub fn state(&self, id: GameId) -> State {
        saved_game::state(&self.game, id)
    }

    pub fn has_text(&self, text: &[u8]) -> bool {
        self.text.as_deref() == Some(text)
    }

    /// Whether the source is this game: as it was, or an older or newer version with its number.
    pub fn is_same_game(&self, source: &Source) -> bool {
        self.has_text(source.bytes()) || self.text.is_some() && self.is_version(source)
    }

    /// Whether this is an older copy of `ours`, as an editor saves after reading the file some moves ago. Its missing
    /// moves are not a take-back.
    pub fn is_stale_copy_of(&self, ours: &Self) -> bool {
        own_tag::saves(&self.game.tags) < own_tag::saves(&ours.game.tags) && !contains(&self.game, &ours.game)
    }

    /// Whether the entry already matches `state`. A game without a `Ladya` tag is not rewritten just to add one.
    pub fn holds(&self, state: &State) -> bool {
        is_same(&self.game, &record(state)) && (!self.has_own_tag() || self.words == own_tag::words(state))
    }

    pub fn has_own_tag(&self) -> bool {
        self.game.tags.get(OWN_TAG).is_some()
    }

    /// Whether it has nothing that a person wrote, so that removing it loses nothing.
    pub fn is_all_ladyas(&self) -> bool {
        let has_no_title = self.text.as_ref().is_some_and(|text| text.starts_with(b"[") && text.ends_with(b"*"));
        has_no_title
            && has_own_movetext(&self.game)
            && self.game.tags.0.iter().all(|(name, _)| OWN_TAGS.contains(&name.as_str()))
    }

    pub fn find(&mut self, tail: &mut Tail) -> io::Result<Found> {
        let Some(text) = &self.text else { return Ok(Found::Gone) };
        let span = tail.find(|source| source.bytes() == text || self.is_version(source))?;
        // An exact copy wins over a later game that only looks like a version of it.
        let exact = match &span {
            Some(span) if tail.text(span.clone()) != text => tail.find_in_reach(|source| source.bytes() == text),
            _ => span.clone(),
        };
        if let Some(span) = exact {
            return Ok(Found::Unchanged(span));
        }
        let changed = span.and_then(|span| {
            let text = tail.text(span.clone());
            Some(Found::Changed(span, Self::new(text, sources(text).next()?.read().ok()?).into()))
        });
        if changed.is_none() {
            self.text = None;
        }
        Ok(changed.unwrap_or(Found::Gone))
    }

    /// Whether `source` is a version of this game. Games are matched by number. A game that had no number is matched by
    /// its moves, once Ladya has continued it and so numbered it.
    fn is_version(&self, source: &Source) -> bool {
        let has_same_tags = || {
            let tags = source.tags();
            ["Event", "Date"].iter().all(|name| self.game.tags.get(name).is_none_or(|own| tags.get(name) == Some(own)))
        };
        let Some(their_number) = game_numbers(source.bytes()).next() else { return false };
        match self.text.as_deref().and_then(|text| game_numbers(text).next()) {
            Some(number) => number == their_number && has_same_tags(),
            None => has_same_tags() && source.read().is_ok_and(|theirs| theirs.continues(&self.game)),
        }
    }

    /// Puts a game at the end of the file. It takes the place of its `earlier` version if no move is lost by that.
    pub fn write(tail: &mut Tail, state: &State, mut earlier: Option<Self>) -> Result<Self> {
        let mut game = record(state);
        let found = earlier.as_mut().map(|entry| entry.find(tail)).transpose()?;
        let mut saves = earlier.as_ref().map_or(0, |entry| own_tag::saves(&entry.game.tags));
        let mut origin = earlier.map(|entry| entry.origin);
        let mut place = match found {
            Some(Found::Unchanged(span)) => Some(span),
            Some(Found::Changed(span, theirs)) if contains(&game, &theirs.game) => {
                saves = saves.max(own_tag::saves(&theirs.game.tags));
                origin = Some(theirs.origin);
                Some(span)
            }
            _ => None,
        };
        let mut has_notes = false;
        if let Some(left) = origin.take_if(|origin| !origin.leads_to(&game)) {
            place.take_if(|_| !left.may_be_cut_to(&game));
            has_notes = left.copy_notes(&mut game);
            origin = Some(left.without_movetext());
        }

        let known_number = place.clone().and_then(|span| game_numbers(tail.text(span)).next());
        let number = known_number.map_or_else(|| tail.unused_number(), Ok)?;
        let words = own_tag::words(state);
        let text = saved_game::text(&game, origin.as_ref(), &words, saves.saturating_add(1), number);
        // What would be refused on reading is not written.
        let written = sources(&text).next().ok_or_else(|| anyhow!("the game has no text"))?.read()?;
        let origin = origin.filter(|_| !has_notes).unwrap_or_else(|| Origin::new(&text, &written));
        Ok(Self { text: Some(tail.put_last(place, &text)), game: written, words, origin, was_written: true })
    }
}

/// Whether `whole` has all the moves of `part`, and its result if it has one.
fn contains(whole: &Record, part: &Record) -> bool {
    is_same(whole, part) || part.outcome == Outcome::Unknown && whole.continues(part)
}

fn is_same(one: &Record, other: &Record) -> bool {
    one.continues(other) && other.continues(one) && one.outcome == other.outcome
}
