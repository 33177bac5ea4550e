//! The file of games, which any number of processes may share.
//!
//! Each save locks the file, reads it again, takes out the game in play and puts it at the end. If someone else has
//! played that game on in another way, theirs stays and ours becomes a game of its own.

mod own_tag;
mod saved_game;
mod terms;

use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use shakmaty::{Chess, Outcome};

use crate::blindfold::{Player, Sitting, pgn};
use crate::files::{self, Locked, named};
use crate::pgn::{OWN_TAG, Record, Source, sources};
use crate::text::without_utf16;
use own_tag::game_numbers;
pub use own_tag::player_in;
use saved_game::Origin;
pub use terms::{GameClock, Preferences, Terms};

const LARGEST_FILE: usize = 64 << 20;

pub struct Archive {
    path: PathBuf,
    /// The game in play, if it has been in the file.
    current: Option<Entry>,
    /// The games before it, which the player may return to; the latest last.
    left: Vec<LeftGame>,
    /// Games that the player never moved in. The next save takes them out of the file.
    discarded: Vec<Entry>,
    /// The file had no game when it was opened.
    pub was_empty: bool,
    /// Those of the game in play.
    pub terms: Terms,
    pub preferences: Preferences,
    /// The game in play, while the file does not take it.
    pub unsaved: Option<Record>,
}

struct LeftGame {
    entry: Option<Entry>,
    terms: Terms,
}

/// A game as this process last read or wrote it.
struct Entry {
    start: usize,
    text: Vec<u8>,
    game: Record,
    settings: String,
    /// `None` for a game that this process began.
    origin: Option<Origin>,
    was_written: bool,
}

/// What the file has of an [`Entry`].
enum Found {
    /// The entry, or a version that ours can replace with no move lost.
    At(Range<usize>, Option<Origin>),
    /// Another process has gone further, through all of our moves.
    Overtaken,
    /// Another process has gone another way.
    Diverged,
    Nothing,
}

impl Archive {
    pub fn usual_path() -> Result<PathBuf> {
        Ok(files::state_folder().context("games cannot be saved; give --pgn FILE")?.join("games.pgn"))
    }

    /// Also returns the file's last game, or a new player's first.
    pub fn open(path: &Path) -> Result<(Self, Sitting)> {
        let content = read(path).with_context(named(path))?;
        let last = sources(&content).last();
        let tags = last.as_ref().map(Source::tags).unwrap_or_default();
        let mut archive = Self {
            path: path.to_owned(),
            current: None,
            left: Vec::new(),
            discarded: Vec::new(),
            was_empty: last.is_none(),
            terms: Terms::read(&tags),
            preferences: Preferences::read(&tags),
            unsaved: None,
        };
        let Some(source) = last else {
            return Ok((archive, Sitting::new(Player::default(), Chess::default())));
        };
        let (sitting, unfinished) = saved_game::read(&source)
            .map_err(|fault| anyhow!("{fault}; the file is left as it is"))
            .with_context(named(path))?;
        archive.current = unfinished.map(|game| Entry {
            start: source.span.start,
            text: source.bytes().to_vec(),
            origin: Some(Origin::new(&source, &game)),
            game,
            settings: archive.settings(&sitting),
            was_written: false,
        });
        Ok((archive, sitting))
    }

    /// Leaves the game in play as it stands in the file; the next save adds a new one.
    pub fn begin_another(&mut self) {
        let terms = std::mem::take(&mut self.terms);
        let is_empty = |entry: &mut Entry| terms.is_on_board && entry.game.main.plies.is_empty();
        self.discarded.extend(self.current.take_if(is_empty));
        self.left.push(LeftGame { entry: self.current.take(), terms });
    }

    /// Undoes [`Archive::begin_another`], and with it what has been saved of the new game.
    pub fn return_to_game(&mut self) {
        let Some(LeftGame { entry, terms }) = self.left.pop() else { return };
        let undone = std::mem::replace(&mut self.current, entry);
        let is_buried = undone.is_some();
        self.discarded.extend(undone);
        self.terms = terms;
        // Only the file's last game resumes, so the next save must write this one again.
        if let Some(entry) = self.current.as_mut().filter(|_| is_buried) {
            entry.settings.clear();
            entry.was_written = true;
        }
    }

    pub fn save(&mut self, sitting: &Sitting) -> Result<()> {
        let game = self.record(sitting);
        let settings = self.settings(sitting);
        let is_untouched = match &self.current {
            None => game.main.plies.is_empty() && sitting.declared.is_none(),
            Some(entry) => {
                let keeps_settings = entry.game.tags.get(OWN_TAG).is_some();
                !entry.was_written && is_same(&entry.game, &game) && (entry.settings == settings || !keeps_settings)
            }
        };
        // On the board even a game without moves has been set up, with its clock and its start.
        let is_set_up = self.terms.is_on_board && self.current.is_none();
        let written = if is_untouched && !is_set_up { Ok(()) } else { self.write(&game, settings) };
        self.unsaved = written.is_err().then_some(game);
        written.and_then(|()| self.remove_discarded()).with_context(named(&self.path))
    }

    /// The game in play, as a new game of the file would be written.
    pub fn record(&self, sitting: &Sitting) -> Record {
        let mut record = pgn::record(sitting);
        self.terms.describe(sitting, &mut record.tags);
        record.tags.set(OWN_TAG, self.settings(sitting));
        record
    }

    fn settings(&self, sitting: &Sitting) -> String {
        own_tag::settings(sitting) + &self.terms.words() + &self.preferences.words()
    }

    /// A game that someone else has changed meanwhile stays.
    fn remove_discarded(&mut self) -> Result<()> {
        if self.discarded.is_empty() {
            return Ok(());
        }
        let file = Locked::open(&self.path, LARGEST_FILE)?;
        let mut content = as_text(&file.content)?;
        for entry in self.discarded.drain(..) {
            if let Some(span) = sources(&content).filter(|source| source.bytes() == entry.text).last().map(|s| s.span) {
                content.drain(span.start..content.len() - content[span.end..].trim_ascii_start().len());
            }
        }
        Ok(file.rewrite(&content)?)
    }

    fn write(&mut self, game: &Record, settings: String) -> Result<()> {
        let file = Locked::open(&self.path, LARGEST_FILE)?;
        let mut content = as_text(&file.content)?;
        let mut place = None;
        let mut origin = None;
        if let Some(entry) = &self.current {
            let is_unchanged = is_same(&entry.game, game);
            (place, origin) = match entry.find(&content, game) {
                Found::At(..) if is_unchanged && entry.settings == settings => return Ok(()),
                Found::At(span, origin) => (Some(span), origin),
                Found::Nothing if entry.was_written || !is_unchanged => (None, entry.origin.clone()),
                Found::Diverged if !is_unchanged => (None, entry.origin.clone()),
                // A copy would add nothing to what the other process has made of the game.
                Found::Nothing | Found::Overtaken | Found::Diverged => return Ok(()),
            };
        }
        if origin.as_ref().is_some_and(|origin| !origin.leads_to(game)) {
            place = None;
            origin = origin.map(Origin::without_movetext);
        }

        let number = place.clone().and_then(|span| game_numbers(&content[span]).next());
        let number = number.unwrap_or_else(|| game_numbers(&content).max().unwrap_or(0).saturating_add(1));
        let text = saved_game::text(game, origin.as_ref(), own_tag::value(&settings, number));
        let span = put_last(&mut content, place, &text);
        // What would be refused on reading is not written.
        ensure!(content.len() <= LARGEST_FILE, "it would be larger than {} MB", LARGEST_FILE >> 20);
        sources(&text).try_for_each(|source| source.read().map(drop)).map_err(|fault| anyhow!(fault.cause))?;
        file.rewrite(&content)?;
        let start = span.start;
        let text = content[span].to_vec();
        self.current = Some(Entry { start, text, game: game.clone(), settings, origin, was_written: true });
        Ok(())
    }
}

impl Entry {
    fn find(&self, content: &[u8], now: &Record) -> Found {
        if content.get(self.start..).is_some_and(|rest| rest.trim_ascii_end() == self.text) {
            return Found::At(self.start..self.start + self.text.len(), self.origin.clone());
        }
        let number = game_numbers(&self.text).next();
        let is_ours = |text: &[u8]| text == self.text || number.is_some() && game_numbers(text).next() == number;
        let Some(source) = sources(content).filter(|source| is_ours(source.bytes())).last() else {
            return Found::Nothing;
        };
        if source.bytes() == self.text {
            return Found::At(source.span, self.origin.clone());
        }
        let can_be_replaced = |theirs: &Record| {
            is_same(theirs, &self.game)
                || is_same(theirs, now)
                || theirs.outcome == Outcome::Unknown && now.continues(theirs)
        };
        match source.read() {
            Ok(theirs) if can_be_replaced(&theirs) => {
                Found::At(source.span.clone(), Some(Origin::new(&source, &theirs)))
            }
            Ok(theirs) if now.outcome == Outcome::Unknown && theirs.continues(now) => Found::Overtaken,
            _ => Found::Diverged,
        }
    }
}

fn is_same(one: &Record, other: &Record) -> bool {
    one.continues(other) && other.continues(one) && one.outcome == other.outcome
}

/// Removes the old text of a game, adds the new with the file's line ends, and returns where that lies.
fn put_last(content: &mut Vec<u8>, old: Option<Range<usize>>, text: &[u8]) -> Range<usize> {
    let line_end: &[u8] = if content.windows(2).any(|pair| pair == b"\r\n") { b"\r\n" } else { b"\n" };
    let mut needs_gap = true;
    if let Some(old) = old {
        let next = content.len() - content[old.end..].trim_ascii_start().len();
        // DOS's Ctrl-Z is no further game.
        needs_gap = content[next..].iter().any(|&byte| byte != 0x1a);
        content.drain(old.start..if needs_gap { next } else { content.len() });
    }
    if needs_gap && !content.trim_ascii().is_empty() {
        // After tags without moves, one blank line would not end the game.
        let gap = line_end.repeat(if content.trim_ascii_end().ends_with(b"]") { 3 } else { 2 });
        while !content.ends_with(&gap) {
            content.extend(line_end);
        }
    }
    let start = content.len();
    for line in text.split(|&byte| byte == b'\n') {
        content.extend(line.strip_suffix(b"\r").unwrap_or(line).iter().chain(line_end));
    }
    start..content.len() - line_end.len()
}

/// The text of an archive. A file that is not there yet is empty, if its folder is.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let has_folder = || path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    match files::read_shared(path, LARGEST_FILE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && has_folder() => Ok(Vec::new()),
        other => as_text(&other?),
    }
}

pub fn as_text(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut content = Vec::with_capacity(bytes.len());
    without_utf16(bytes).read_to_end(&mut content)?;
    ensure!(!content.contains(&0), "it is not text, or is UTF-16 without a byte order mark");
    Ok(content)
}
