//! Games from a stream of any length, in bounded memory.

use std::io::{self, Read};

use shakmaty::Position;

use super::bounds::{self, Layout};
use super::movetext::Flaw;
use super::scan::line_ends;
use super::source::LONGEST_GAME;
use super::tokens::{Kind, Tokens};
use super::{Cause, Fault, Record, Source};
use crate::text::{WithoutUtf16, without_utf16};

const CHUNK: usize = 1 << 18;

/// Yields each game or its [`Fault`], and goes on after a fault. An [`io::Error`] is the last item.
pub struct Reader<R> {
    input: WithoutUtf16<R>,
    chunk: usize,
    layout: Layout,
    refuses_cut_game: bool,
    keeps_texts: bool,
    buffer: Vec<u8>,
    /// How much of the buffer has been read as games.
    used: usize,
    has_ended: bool,
    /// How many games and lines come before `used`.
    games: usize,
    lines: usize,
    /// What comes before the next tags is the rest of a game that was too long.
    is_skipping: bool,
}

/// A stretch of the input, for a caller that may have to copy it.
pub struct Passage {
    /// `None` for a further part of a game that is too long to hold. Its fault came with the first part.
    pub game: Option<Result<Record, Fault>>,
    /// The passage as it was written, but in UTF-8 unless it is too long. The next passage, or another game, can be
    /// appended directly.
    pub text: Vec<u8>,
    /// What had to be mended to read the game.
    pub repairs: Vec<Fault>,
    /// The passage has only words, with no tag or move among them.
    pub is_prose: bool,
}

impl Passage {
    fn new(game: Option<Result<Record, Fault>>, text: Vec<u8>) -> Self {
        Self { game, text, repairs: Vec::new(), is_prose: false }
    }

    /// The input ended before the game's result, so a result from its tag does not show that it has all its moves.
    pub fn may_be_cut(&self) -> bool {
        self.repairs.iter().any(|repair| matches!(repair.cause, Cause::MayBeCut))
    }
}

impl<R: Read> Reader<R> {
    /// The input needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            input: without_utf16(input),
            chunk: CHUNK,
            layout: Layout::Wrapped,
            refuses_cut_game: false,
            keeps_texts: false,
            buffer: Vec::new(),
            used: 0,
            has_ended: false,
            games: 0,
            lines: 0,
            is_skipping: false,
        }
    }

    #[cfg(any(test, fuzzing))]
    pub(super) fn with_chunk(self, chunk: usize) -> Self {
        Self { chunk, ..self }
    }

    /// For a list of openings: moves without tags or numbers are a game to each line.
    pub fn with_game_to_a_line(self) -> Self {
        Self { layout: Layout::GameToALine, ..self }
    }

    /// For a download that may have been cut: a last game that breaks off before its result is a fault.
    #[cfg_attr(not(feature = "train"), allow(dead_code))]
    pub fn refusing_cut_game(self) -> Self {
        Self { refuses_cut_game: true, ..self }
    }

    /// Each game together with its text.
    pub fn passages(mut self) -> impl Iterator<Item = io::Result<Passage>> {
        self.keeps_texts = true;
        std::iter::from_fn(move || self.next_passage().transpose())
    }

    fn next_passage(&mut self) -> io::Result<Option<Passage>> {
        loop {
            let passage = if self.is_skipping { self.rest_of_long_game() } else { self.next_game() };
            if passage.is_some() || self.has_ended {
                return Ok(passage);
            }
            self.fill().inspect_err(|_| self.give_up())?;
        }
    }

    /// `None` if the buffer does not hold the whole game yet.
    fn next_game(&mut self) -> Option<Passage> {
        let waiting = &self.buffer[self.used..];
        let is_full = waiting.len() > LONGEST_GAME;
        let Some(bounds) = bounds::find(waiting, 0, self.layout) else {
            let comments = is_full.then(|| waiting.to_vec())?;
            return Some(self.pass(comments.len(), Passage::new(None, comments)));
        };
        let source = Source::new(waiting, &bounds, self.games + 1);
        let is_whole = self.has_ended || bounds.has_successor && (is_full || !bounds.wants_more);
        if is_whole && source.span.len() <= LONGEST_GAME {
            Some(self.pass(source.span.end, self.read(&source)))
        } else if is_full {
            self.is_skipping = true;
            Some(self.pass(source.span.end, Passage::new(Some(Err(source.too_long())), source.bytes().to_vec())))
        } else {
            None
        }
    }

    fn rest_of_long_game(&mut self) -> Option<Passage> {
        let waiting = &self.buffer[self.used..];
        let next_tag = Tokens::new(waiting, 0).find(|token| token.kind == Kind::Tag).map(|tag| tag.span.start);
        let end = next_tag.or(self.has_ended.then_some(waiting.len()));
        let length = end.or((waiting.len() > LONGEST_GAME).then_some(waiting.len()))?;
        let text = waiting[..length].to_vec();
        self.is_skipping = end.is_none();
        Some(self.pass(length, Passage::new(None, if self.is_skipping { text } else { with_gap(text) })))
    }

    fn read(&self, source: &Source) -> Passage {
        let is_last = self.has_ended && self.buffer[self.used + source.span.end..].trim_ascii_start().is_empty();
        let mut reading = if self.refuses_cut_game && is_last && source.breaks_off() {
            Err(source.fault(&source.text(), Cause::CutShort))
        } else {
            source.read_fully()
        };
        let mut passage = Passage { is_prose: source.is_prose, ..Passage::new(None, Vec::new()) };
        if self.keeps_texts {
            let text = source.text();
            if let Ok(reading) = &mut reading {
                let cause = doubt_of_result(&reading.record, is_last && source.breaks_off());
                reading.repairs.extend(cause.map(|cause| Flaw { at: text.len(), cause }));
            }
            let repairs = reading.iter_mut().flat_map(|reading| reading.repairs.drain(..));
            passage.repairs = repairs.map(|flaw| source.fault(&text[..flaw.at], flaw.cause)).collect();
            passage.text = with_gap(text.into_owned().into());
        }
        Passage { game: Some(reading.map(|reading| reading.record)), ..passage }
    }

    /// Moves on by `length` bytes, and counts the lines of the passage's faults from the beginning of the input.
    fn pass(&mut self, length: usize, mut passage: Passage) -> Passage {
        let refusal = passage.game.as_mut().and_then(|game| game.as_mut().err());
        for fault in passage.repairs.iter_mut().chain(refusal) {
            fault.line += self.lines;
        }
        self.games += usize::from(passage.game.is_some());
        self.lines += line_ends(&self.buffer[self.used..][..length]);
        self.used += length;
        passage
    }

    /// At least doubles the unread part of the buffer, as an unfinished game is scanned again from its beginning.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.used);
        self.used = 0;
        let wanted = self.chunk.max(self.buffer.len());
        self.has_ended = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }

    fn give_up(&mut self) {
        self.used = self.buffer.len();
        self.has_ended = true;
        self.is_skipping = false;
    }
}

/// Why the game's result may be wrong. The game is read as it stands, but whoever counts its result should know.
fn doubt_of_result(record: &Record, breaks_off: bool) -> Option<Cause> {
    let end = record.outcome.is_known().then(|| record.position_after(usize::MAX))?;
    if end.is_checkmate() {
        (end.outcome() != record.outcome).then_some(Cause::ResultAgainstMate)
    } else {
        (breaks_off && !record.main.plies.is_empty()).then_some(Cause::MayBeCut)
    }
}

/// Appends the blank lines that end a game. After tags without moves it takes two.
fn with_gap(mut game: Vec<u8>) -> Vec<u8> {
    game.extend(if game.ends_with(b"]") { "\n\n\n" } else { "\n\n" }.bytes());
    game
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, Fault>>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_passage().transpose())
            .find_map(|passage| passage.map(|passage| passage.game).transpose())
    }
}
