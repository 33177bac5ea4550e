//! An opening book, from a Polyglot file, from PGN with variations, or from a text with an opening to each line.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Position, Role, Square};

use super::memory::free_megabytes;
use crate::board::{Game, Move};
use crate::files::open_plain_file;
use crate::pgn::{self, Fault};
use crate::search::Limits;
use crate::skill::Dice;

const LARGEST_POLYGLOT_MEGABYTES: u64 = 1024;
const LARGEST_PGN_MEGABYTES: u64 = 32;
const POLYGLOT_ENTRY_BYTES: u64 = 16;
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];
/// The player id that seeds the book's random choices, distinct from that of every level and rating.
const BOOK_DICE: u64 = u64::MAX;

/// A move in a position, both in Polyglot's terms.
struct Entry {
    key: u64,
    code: u16,
    weight: u32,
}

pub struct Book {
    /// In the order of their keys.
    entries: Vec<Entry>,
}

impl Book {
    pub fn open(path: &Path, on_fault: &mut dyn FnMut(Fault)) -> io::Result<Self> {
        let file = open_plain_file(path)?;
        Self::read(&file, file.metadata()?.len(), on_fault)
    }

    /// Reads `bytes` bytes in either format. A PGN game that cannot be read goes to `on_fault` and is left out.
    pub fn read(input: impl Read, bytes: u64, on_fault: &mut dyn FnMut(Fault)) -> io::Result<Self> {
        let mut input = BufReader::new(input.take(bytes));
        let is_polyglot = is_binary(input.fill_buf()?);
        let (format, largest) =
            if is_polyglot { ("Polyglot", LARGEST_POLYGLOT_MEGABYTES) } else { ("PGN", LARGEST_PGN_MEGABYTES) };
        if bytes > largest << 20 {
            return Err(io::Error::other(format!("a {format} book may have {largest} MB at most")));
        }
        let entries = if is_polyglot { read_polyglot(input, bytes)? } else { read_pgn(input, on_fault)? };
        if entries.is_empty() {
            Err(io::Error::other("it has no moves that can be used"))
        } else {
            Ok(Self { entries })
        }
    }

    pub fn read_polyglot(input: impl Read, bytes: u64) -> io::Result<Self> {
        Ok(Self { entries: read_polyglot(BufReader::new(input), bytes)? })
    }

    /// A move that is given more than once for a position keeps just one of its weights.
    pub(super) fn of_moves(moves: impl Iterator<Item = (Chess, shakmaty::Move, u32)>) -> Self {
        let entry = |(position, legal, weight)| Entry { key: key(&position), code: encode(legal), weight };
        let mut entries = Vec::from_iter(moves.map(entry));
        entries.sort_by_key(|entry| (entry.key, entry.code));
        entries.dedup_by_key(|entry| (entry.key, entry.code));
        Self { entries }
    }

    pub fn move_count(&self) -> usize {
        self.entries.len()
    }

    /// The book's moves in a position, with their weights.
    pub fn moves(&self, position: &Chess) -> Vec<(shakmaty::Move, u32)> {
        let key = key(position);
        let here = self.entries[self.entries.partition_point(|entry| entry.key < key)..].iter();
        let legal = |entry: &Entry| Some((decode(entry.code)?.to_move(position).ok()?, entry.weight));
        here.take_while(|entry| entry.key == key).filter_map(legal).collect()
    }

    /// Whether the game is in the book: the book has a move for this position, or had the last move played.
    pub fn holds(&self, game: &Game) -> bool {
        let has_last_move = |(last, earlier): (_, &[_])| {
            self.moves(game.truncated(earlier.len()).position()).iter().any(|(legal, _)| legal == last)
        };
        !self.moves(game.position()).is_empty() || game.moves().split_last().is_some_and(has_last_move)
    }

    /// One of the allowed book moves, drawn by weight. A book that goes round in a circle is not followed into a draw.
    pub fn choose(&self, game: &Game, limits: &Limits, seed: u32) -> Option<Move> {
        let allowed = limits.allowed_moves(game.board());
        let mut choices = self.moves(game.position());
        choices.retain(|&(legal, _)| allowed.contains(&legal.into()) && game.after(legal).repetitions() < 3);
        Dice::new(seed, BOOK_DICE, game).pick(&choices).map(Move::from)
    }

    /// The book as a Polyglot file. Weights are capped, as the format gives them sixteen bits.
    pub fn to_polyglot(&self) -> Vec<u8> {
        let fields = |&Entry { key, code, weight }| {
            u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight.min(u16::MAX.into())) << 32
        };
        self.entries.iter().flat_map(|entry| fields(entry).to_be_bytes()).collect()
    }
}

/// Text has no low control characters, unless it is UTF-16, which starts with a byte order mark.
fn is_binary(start: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(start).is_none() && start.iter().take(64).any(|&byte| byte < b'\t')
}

fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// Castling is written as king takes rook.
fn encode(legal: shakmaty::Move) -> u16 {
    let promotion = PROMOTIONS.iter().position(|&role| role == legal.promotion()).unwrap_or(0) as u16;
    promotion << 12 | legal.from().map_or(0, u16::from) << 6 | u16::from(legal.to())
}

fn decode(code: u16) -> Option<UciMove> {
    let square = |shift: u16| Square::new(u32::from(code >> shift & 63));
    Some(UciMove::Normal { from: square(6), to: square(0), promotion: *PROMOTIONS.get(usize::from(code >> 12))? })
}

fn read_polyglot(mut input: impl Read, bytes: u64) -> io::Result<Vec<Entry>> {
    let damaged = |cause: String| io::Error::other(format!("it is neither PGN nor a sound Polyglot book, as {cause}"));
    if !bytes.is_multiple_of(POLYGLOT_ENTRY_BYTES) {
        return Err(damaged(format!("its length is no multiple of {POLYGLOT_ENTRY_BYTES} bytes")));
    }
    if free_megabytes().is_some_and(|free| bytes >> 20 > free) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    let count = bytes / POLYGLOT_ENTRY_BYTES;
    let mut entries = Vec::new();
    let mut last_key = 0;
    entries.try_reserve_exact(count as usize)?;
    for number in 1..=count {
        let mut raw = [0; POLYGLOT_ENTRY_BYTES as usize];
        input.read_exact(&mut raw)?;
        let fields = u128::from_be_bytes(raw);
        let key = (fields >> 64) as u64;
        let code = (fields >> 48) as u16;
        let weight = (fields >> 32) as u16;
        if key < std::mem::replace(&mut last_key, key) {
            return Err(damaged(format!("entry {number} is out of order")));
        }
        // Key 0 holds a header's text, and weight 0 marks a move as deleted.
        if key != 0 && weight != 0 {
            decode(code).ok_or_else(|| damaged(format!("entry {number} is no move")))?;
            entries.push(Entry { key, code, weight: weight.into() });
        }
    }
    Ok(entries)
}

/// A move's weight is the number of times that it is written in that position.
fn read_pgn(input: impl Read, on_fault: &mut dyn FnMut(Fault)) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for game in pgn::Reader::new(input).with_game_to_a_line() {
        match game? {
            Ok(record) => add_line(&mut entries, record.start, &record.main)?,
            Err(fault) => on_fault(fault),
        }
    }
    entries.sort_unstable_by_key(|entry| (entry.key, entry.code));
    entries.dedup_by(|later, kept| {
        let is_same = (later.key, later.code) == (kept.key, kept.code);
        kept.weight += u32::from(is_same);
        is_same
    });
    entries.shrink_to_fit();
    Ok(entries)
}

fn add_line(entries: &mut Vec<Entry>, mut position: Chess, line: &pgn::Variation) -> io::Result<()> {
    for ply in &line.plies {
        entries.try_reserve(1)?;
        entries.push(Entry { key: key(&position), code: encode(ply.played), weight: 1 });
        ply.variations.iter().try_for_each(|variation| add_line(entries, position.clone(), variation))?;
        position.play_unchecked(ply.played);
    }
    Ok(())
}
