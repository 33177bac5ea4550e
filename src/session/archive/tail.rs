//! The end of the file of games, locked for editing. A move touches only the last games, however many there are.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use memchr::memmem;

use super::own_tag::game_numbers;
use crate::files::{Locked, too_large};
use crate::pgn::{Foreign, Source, sources};
use crate::text::without_utf16;

pub const LARGEST_FILE: usize = 64 << 20;
/// Room for dozens of games.
const TAIL_BYTES: usize = 64 << 10;

pub struct Tail {
    file: Locked,
    /// The edited text.
    content: Vec<u8>,
    /// The offset in `content` of the first whole game. The bytes before it may be the end of another, and are left
    /// alone.
    first_game: usize,
    is_edited: bool,
}

impl Tail {
    /// Creates the file if need be.
    pub fn lock(path: &Path) -> io::Result<Self> {
        let file = Locked::open_tail(path, LARGEST_FILE, TAIL_BYTES)?;
        // Zero bytes suggest UTF-16, which can only be read from the file's start.
        let first_game = first_whole_game(&file.content).filter(|_| !file.is_whole() && !file.content.contains(&0));
        let content = file.content.clone();
        let mut tail = Self { file, content, first_game: first_game.unwrap_or(0), is_edited: false };
        if first_game.is_none() {
            tail.file.read_whole()?;
            tail.content = as_text(tail.file.content.clone())?;
        }
        Ok(tail)
    }

    pub fn last_game(&self) -> Option<Source<'_>> {
        sources(&self.content[self.first_game..]).last()
    }

    /// The byte range of the last game that `is_wanted`. The rest of the file is read only if the tail has no such
    /// game.
    pub fn find(&mut self, is_wanted: impl Fn(&Source) -> bool) -> io::Result<Option<Range<usize>>> {
        let found = self.find_in_reach(&is_wanted);
        if found.is_some() || self.file.is_whole() {
            return Ok(found);
        }
        let head = self.file.read_whole()?;
        self.content.splice(..0, self.file.content[..head].iter().copied());
        self.first_game = 0;
        Ok(self.find_in_reach(is_wanted))
    }

    /// As [`Tail::find`], within what has been read.
    pub fn find_in_reach(&self, is_wanted: impl Fn(&Source) -> bool) -> Option<Range<usize>> {
        let found = sources(&self.content[self.first_game..]).filter(is_wanted).last()?;
        Some(self.first_game + found.span.start..self.first_game + found.span.end)
    }

    pub fn text(&self, span: Range<usize>) -> &[u8] {
        &self.content[span]
    }

    pub fn ends_with(&self, span: &Range<usize>) -> bool {
        // DOS's Ctrl-Z is no further game.
        self.content[span.end..].iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0x1a)
    }

    pub fn unused_number(&self) -> io::Result<u32> {
        let head = self.file.read_head()?;
        Ok(game_numbers(&head).chain(game_numbers(&self.content)).max().unwrap_or(0).saturating_add(1))
    }

    pub fn remove(&mut self, span: Range<usize>) {
        let next = self.content.len() - self.content[span.end..].trim_ascii_start().len();
        self.content.drain(span.start..if self.ends_with(&span) { self.content.len() } else { next });
        self.is_edited = true;
    }

    /// Removes the old text of a game, adds the new with the file's line ends, and returns it as it then stands.
    pub fn put_last(&mut self, old: Option<Range<usize>>, text: &[u8]) -> Vec<u8> {
        let line_end: &[u8] = if memmem::find(&self.content, b"\r\n").is_some() { b"\r\n" } else { b"\n" };
        let takes_last_place = old.as_ref().is_some_and(|old| self.ends_with(old));
        old.into_iter().for_each(|old| self.remove(old));
        let content = &mut self.content;
        if !takes_last_place && !content.trim_ascii().is_empty() {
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
        self.is_edited = true;
        content[start..content.len() - line_end.len()].to_vec()
    }

    /// A file that would be refused on reading is not written.
    pub fn commit(self) -> io::Result<()> {
        match self.file.head_length() + self.content.len() {
            _ if !self.is_edited => Ok(()),
            length if length > LARGEST_FILE => Err(too_large(LARGEST_FILE)),
            _ => self.file.rewrite(&self.content),
        }
    }
}

/// The last game of a whole file, found without going through the others where that can be done.
pub fn last_game(content: &[u8]) -> Option<Source<'_>> {
    let start = content.len().saturating_sub(TAIL_BYTES);
    let first_game = first_whole_game(&content[start..]).filter(|_| start > 0).map_or(0, |offset| start + offset);
    sources(&content[first_game..]).last()
}

/// The offset of a sure start of a game, in text that was cut anywhere: the game after the first one with an `Event`
/// tag at the start of a line.
fn first_whole_game(text: &[u8]) -> Option<usize> {
    let event = memmem::find(text, b"\n[Event ")?;
    Some(event + sources(&text[event..]).nth(1)?.span.start)
}

pub fn as_text(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut content = bytes;
    if encoding_rs::Encoding::for_bom(&content).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8) {
        let utf16 = std::mem::take(&mut content);
        without_utf16(&utf16[..]).read_to_end(&mut content)?;
    }
    match memchr::memchr(0, &content) {
        Some(_) => Err(io::Error::other(Foreign::NotText)),
        None => Ok(content),
    }
}
