//! Games from a stream of any length, in bounded memory.

use std::io::{self, Read};

use super::source::LONGEST_GAME;
use super::tokens::line_ends;
use super::{Fault, Record, Source};
use crate::text::{WithoutUtf16, without_utf16};

const CHUNK: usize = 1 << 18;

/// Yields each game or its [`Fault`], and goes on after a fault. An [`io::Error`] is the last item.
pub struct Reader<R> {
    input: WithoutUtf16<R>,
    chunk: usize,
    buffer: Vec<u8>,
    /// How much of the buffer has been read as games.
    used: usize,
    has_ended: bool,
    /// The games and lines before `used`.
    games: usize,
    lines: usize,
    /// What comes before the next tags is the rest of a game that was too long.
    is_skipping: bool,
}

/// A stretch of the input, for a caller that may have to copy it.
pub struct Passage {
    /// `None` for a further part of a game that is too long to hold. Its fault came with the first part.
    pub game: Option<Result<Record, Fault>>,
    /// As it was written, but in UTF-8. Another passage or a printed [`Record`] can follow it directly.
    pub text: Vec<u8>,
}

impl<R: Read> Reader<R> {
    /// The input needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::with_chunk(input, CHUNK)
    }

    pub(super) fn with_chunk(input: R, chunk: usize) -> Self {
        let input = without_utf16(input);
        Self { input, chunk, buffer: Vec::new(), used: 0, has_ended: false, games: 0, lines: 0, is_skipping: false }
    }

    /// At least doubles what waits, as an unfinished game is scanned again from its beginning.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.used);
        self.used = 0;
        let wanted = self.chunk.max(self.buffer.len());
        self.has_ended = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }

    /// Each game together with its text.
    pub fn passages(mut self) -> impl Iterator<Item = io::Result<Passage>> {
        std::iter::from_fn(move || self.next_passage())
    }

    fn next_passage(&mut self) -> Option<io::Result<Passage>> {
        loop {
            let waiting = &self.buffer[self.used..];
            let is_full = waiting.len() > LONGEST_GAME;
            let (length, game, is_cut) = match Source::find(waiting, 0, self.games + 1) {
                Some(source) if self.has_ended || source.has_successor && (is_full || !source.wants_more) => {
                    self.is_skipping = self.is_skipping && source.tags().0.is_empty();
                    (source.span.end, (!self.is_skipping).then(|| source.read()), self.is_skipping)
                }
                None if self.has_ended => return None,
                source if is_full => {
                    let fault = source.filter(|_| !self.is_skipping).map(|source| Err(source.too_long()));
                    let is_cut = self.is_skipping || fault.is_some();
                    (waiting.len(), fault, is_cut)
                }
                _ => match self.fill() {
                    Ok(()) => continue,
                    Err(error) => {
                        (self.used, self.has_ended) = (self.buffer.len(), true);
                        return Some(Err(error));
                    }
                },
            };
            let lines_before = self.lines;
            self.lines += line_ends(&waiting[..length]);
            let text = if is_cut {
                waiting[..length].to_vec()
            } else {
                format!("{}\n\n", crate::text::decode(&waiting[..length]).trim()).into()
            };
            self.used += length;
            self.is_skipping = is_cut;
            self.games += usize::from(game.is_some());
            let game = game.map(|game| game.map_err(|fault| Fault { line: lines_before + fault.line, ..fault }));
            return Some(Ok(Passage { game, text }));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, Fault>>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_passage()).find_map(|passage| passage.map(|passage| passage.game).transpose())
    }
}
