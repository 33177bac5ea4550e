//! The transposition table (TT), shared by the threads without locks.
//!
//! A cluster is four words: three entries, then their three 21-bit key checks. A race can pair a check with another
//! position's entry, just as a collision can, so a stored move is always tested before it is played.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use shakmaty::Role;

use super::huge_pages::{self, HUGE_PAGE};
use super::score;
use crate::board::{Board, Move};

const ENTRIES: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;
/// Stored as the static evaluation of a position in check.
const NO_EVAL: i16 = i16::MIN;
/// The fifty-move count enters the key in whole steps of [`HALFMOVES_PER_KEY`] plies beyond this many.
const UNKEYED_HALFMOVES: u8 = 8;
const HALFMOVES_PER_KEY: u8 = 8;

type Cluster = [AtomicU64; ENTRIES + 1];

/// A position's key in the TT. Without the fifty-move count, a score from early in a shuffle would hide that the
/// shuffle leads nowhere.
#[inline(always)]
pub fn key(board: &Board) -> u64 {
    board.key() ^ fifty_move_key(board.halfmoves())
}

/// The TT key after a move, right often enough for prefetching.
#[inline(always)]
pub fn likely_key_after(board: &Board, played: Move) -> u64 {
    let resets = board.is_noisy(played) || board.piece_on(played.origin()).is(Role::Pawn);
    board.likely_key_after(played) ^ fifty_move_key(if resets { 0 } else { board.halfmoves().saturating_add(1) })
}

#[inline(always)]
fn fifty_move_key(halfmoves: u8) -> u64 {
    u64::from(halfmoves.saturating_sub(UNKEYED_HALFMOVES) / HALFMOVES_PER_KEY).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether `score` with this bound shows on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn settles(self, score: i32, threshold: i32) -> bool {
        self as u8 & (if score >= threshold { Self::Lower } else { Self::Upper }) as u8 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Entry {
    pub best: Move,
    /// Means nothing with [`Bound::None`].
    pub score: i32,
    /// The network's score, uncorrected; `None` in check.
    pub raw_eval: Option<i32>,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on the principal variation.
    pub tt_pv: bool,
}

impl Entry {
    pub const MISSING: Self =
        Self { best: Move::NONE, score: 0, raw_eval: None, depth: -1, bound: Bound::None, tt_pv: false };

    /// The entry of a position that is evaluated and not yet searched.
    #[inline(always)]
    pub fn of_eval(raw_eval: Option<i32>, tt_pv: bool) -> Self {
        Self { raw_eval, depth: 0, tt_pv, ..Self::MISSING }
    }

    #[inline(always)]
    pub fn is_missing(&self) -> bool {
        self.depth < 0
    }

    /// Whether the score cuts off a null-window node. Never near the fifty-move limit, where each ply counts.
    #[inline(always)]
    pub fn cuts_off(&self, board: &Board, beta: i32) -> bool {
        self.bound.settles(self.score, beta) && board.halfmoves() < 90
    }

    /// The stored score if its bound shows it to be nearer the truth than `eval`, else `eval`. A decisive score is
    /// never used, because no line would stand behind it.
    #[inline(always)]
    pub fn estimate(&self, eval: i32) -> i32 {
        if self.bound.settles(self.score, eval) && !score::is_decisive(self.score) { self.score } else { eval }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        // The depth is stored one higher, so that a used entry is never all zeroes.
        u64::from(self.best.0)
            | u64::from(self.score as u16) << 16
            | u64::from(self.raw_eval.map_or(NO_EVAL, |eval| eval as i16) as u16) << 32
            | u64::from((self.depth + 1) as u8) << 48
            | u64::from(self.bound as u8 | u8::from(self.tt_pv) << 2 | age << 3) << 56
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            best: Move(word as u16),
            score: i32::from((word >> 16) as i16),
            raw_eval: Some((word >> 32) as i16).filter(|&eval| eval != NO_EVAL).map(i32::from),
            depth: i32::from((word >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(word >> 56 & 3) as usize],
            tt_pv: word >> 58 & 1 != 0,
        }
    }
}

pub struct TranspositionTable {
    /// Words rather than clusters, because only they are zeroed lazily by the system. `first` aligns the clusters to
    /// cache lines, or to huge pages if they fill one.
    words: Box<[AtomicU64]>,
    first: usize,
    clusters: usize,
    age: u8,
    used: bool,
}

impl TranspositionTable {
    /// `None` if the memory cannot be had.
    pub fn new(kilobytes: usize) -> Option<Self> {
        let clusters = kilobytes.checked_mul(1024 / size_of::<Cluster>())?.max(1);
        let length = clusters.checked_mul(ENTRIES + 1)?;
        let alignment = if kilobytes >= HUGE_PAGE / 1024 { HUGE_PAGE } else { size_of::<Cluster>() };
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box(length.checked_add(alignment / size_of::<u64>())?).ok()?;
        let first = words.as_ptr().addr().wrapping_neg() % alignment / size_of::<u64>();
        huge_pages::request(&words[first..][..length]);
        Some(Self { words, first, clusters, age: 0, used: false })
    }

    /// Takes the memory from the system now, so that no search has to wait for it.
    pub fn commit(&mut self) {
        self.used = true;
        self.clear();
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.words[self.first..][..self.clusters * (ENTRIES + 1)].fill_with(AtomicU64::default);
            self.age = 0;
        }
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.used = true;
    }

    /// Permille of the entries that this search has written, from a sample.
    pub fn fullness(&self) -> usize {
        let sample = self.clusters.min(334);
        let words = (0..sample).flat_map(|index| &self.cluster_at(index)[..ENTRIES]).map(|word| word.load(Relaxed));
        words.filter(|&word| word != 0 && self.staleness(word) == 0).count() * 1000 / (sample * ENTRIES)
    }

    #[inline(always)]
    pub fn cluster(&self, key: u64) -> &Cluster {
        self.cluster_at(((u128::from(key) * self.clusters as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Entry {
        let cluster = self.cluster(key);
        let Some(slot) = find(cluster[ENTRIES].load(Relaxed), key) else { return Entry::MISSING };
        let entry = Entry::unpack(cluster[slot].load(Relaxed));
        if entry.is_missing() {
            Entry::MISSING
        } else {
            Entry { score: shift_win(entry.score, -(ply as i32)), ..entry }
        }
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let cluster = self.cluster(key);
        let checks = cluster[ENTRIES].load(Relaxed);
        let slot = if let Some(slot) = find(checks, key) {
            let word = cluster[slot].load(Relaxed);
            let old = Entry::unpack(word);
            let old_is_better = old.depth >= entry.depth + 4 + 2 * i32::from(entry.tt_pv);
            if old_is_better && entry.bound != Bound::Exact && self.staleness(word) == 0 {
                if entry.best != Move::NONE {
                    cluster[slot].store(Entry { best: entry.best, ..old }.pack(self.age), Relaxed);
                }
                return;
            }
            if entry.best == Move::NONE {
                entry.best = old.best;
            }
            slot
        } else {
            let worth = |slot: usize| {
                let word = cluster[slot].load(Relaxed);
                Entry::unpack(word).depth - 4 * i32::from(self.staleness(word))
            };
            let of_first_two = usize::from(worth(1) < worth(0));
            let slot = if worth(2) < worth(of_first_two) { 2 } else { of_first_two };
            let shift = slot * CHECK_BITS;
            cluster[ENTRIES].store(checks & !(CHECK_MASK << shift) | (key & CHECK_MASK) << shift, Relaxed);
            slot
        };
        entry.score = shift_win(entry.score, ply as i32);
        cluster[slot].store(entry.pack(self.age), Relaxed);
    }

    #[inline(always)]
    fn cluster_at(&self, index: usize) -> &Cluster {
        &self.words[self.first..].as_chunks().0[index]
    }

    #[inline(always)]
    fn staleness(&self, word: u64) -> u8 {
        self.age.wrapping_sub((word >> 59) as u8) % AGES
    }
}

#[inline(always)]
fn find(checks: u64, key: u64) -> Option<usize> {
    (0..ENTRIES).find(|slot| (checks >> (slot * CHECK_BITS) ^ key) & CHECK_MASK == 0)
}

/// The search counts a win's distance from the root, and the table from the position itself.
#[inline(always)]
fn shift_win(value: i32, plies: i32) -> i32 {
    if score::is_decisive(value) { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_root() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        let entry = Entry {
            best: Move(796),
            score: -score::mate_in(9),
            raw_eval: Some(-77),
            depth: 5,
            bound: Bound::Upper,
            tt_pv: true,
        };
        table.store(0xdead_beef_1234_5678, 4, entry);
        assert_eq!(table.probe(0xdead_beef_1234_5678, 2), Entry { score: -score::mate_in(7), ..entry });
        assert_eq!(table.probe(0xdead_beef_1234_5679, 2), Entry::MISSING);
        table.clear();
        assert_eq!(table.probe(0xdead_beef_1234_5678, 2), Entry::MISSING);
    }

    #[test]
    fn a_long_shuffle_changes_the_key_and_a_short_one_does_not() {
        let key_at = |halfmoves| key(game_from(&format!("4k3/8/8/8/8/8/8/R3K3 w - - {halfmoves} 80"), "").board());
        assert_eq!(key_at(0), key_at(15));
        assert_ne!(key_at(15), key_at(16));
        assert_ne!(key_at(16), key_at(24));
    }

    #[test]
    fn an_impossible_size_is_refused() {
        assert!(TranspositionTable::new(usize::MAX / 2048).is_none());
    }
}
