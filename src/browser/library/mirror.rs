//! Keeping the library in step with the archive, which stays the truth about the games with Ladya.
//!
//! A game's text is known by its hash, so after a move only that game is read again.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::{MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;
use rusqlite::params;

use super::games::{Newcomer, Origin};
use super::{Library, rows};
use crate::pgn::{Fault, sources};
use crate::session::archive::{self, player_in};

const BATCH: usize = 500;

/// The span and hash of each game in the archive, as last scanned.
#[derive(Default)]
pub struct Scan {
    stamp: Option<(u64, SystemTime)>,
    games: Vec<(Range<usize>, i64)>,
}

fn hash(text: &[u8]) -> i64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text);
    hasher.finish().cast_signed()
}

impl Scan {
    fn update(&mut self, text: &[u8]) {
        let is_in_place = |(span, known): &&(Range<usize>, i64)| text.get(span.clone()).map(hash) == Some(*known);
        // The last unchanged game is scanned again too, as it may have grown.
        self.games.truncate(self.games.iter().take_while(is_in_place).count().saturating_sub(1));
        let from = self.games.last().map_or(0, |(span, _)| span.end);
        let rest =
            sources(&text[from..]).map(|game| (from + game.span.start..from + game.span.end, hash(game.bytes())));
        self.games.extend(rest);
    }
}

impl Library {
    /// Takes in up to `most` new games of the archive, the latest first. Returns how many are left.
    pub fn follow_archive(&self, most: usize) -> Result<usize> {
        let mut scan = self.scan();
        let metadata = self.archive_path.metadata().ok();
        let stamp = metadata.and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)));
        let query = "SELECT hash FROM archived";
        let mut stored = HashSet::<i64>::from_iter(self.read(|all| rows(all, query, [], |row| row.get(0)))?);
        let is_all_stored = || scan.games.iter().all(|(_, hash)| stored.contains(hash));
        if stamp.is_some() && stamp == scan.stamp && is_all_stored() {
            return Ok(0);
        }
        let text = archive::read(&self.archive_path)?;
        scan.update(&text);
        scan.stamp = stamp;

        let present = HashSet::<i64>::from_iter(scan.games.iter().map(|&(_, hash)| hash));
        let gone = Vec::from_iter(stored.difference(&present).copied());
        let latest_first = scan.games.iter().enumerate().rev();
        let unread = Vec::from_iter(latest_first.filter(|(_, (_, hash))| stored.insert(*hash)));
        let (now, later) = unread.split_at(most.min(unread.len()));
        for batch in now.chunks(BATCH) {
            self.take_in(batch.iter().map(|(place, (span, hash))| (*place as u32, &text[span.clone()], *hash)))?;
        }
        // Last, so that a game whose text has changed but not its moves keeps its number and its review.
        self.forget(&gone)?;
        Ok(later.len())
    }

    fn scan(&self) -> MutexGuard<'_, Scan> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_in<'a>(&self, texts: impl Iterator<Item = (u32, &'a [u8], i64)>) -> Result<()> {
        let prepare = |(place, text, hash): (u32, &[u8], i64)| {
            let record = sources(text).next().and_then(|source| source.read().ok());
            let is_faulty = record.is_none();
            let game = record.filter(|record| !record.main.plies.is_empty()).map(|record| {
                let side = player_in(&record.tags).map(|player| player.color);
                (Newcomer::new(&record), Origin::Archive { place, side })
            });
            (hash, game, is_faulty)
        };
        let prepared = Vec::from_iter(texts.map(prepare));
        self.write(|transaction| {
            let mut note = transaction.prepare("INSERT OR REPLACE INTO archived VALUES (?, ?, ?)")?;
            for (hash, game, is_faulty) in prepared {
                let stored = game.map(|(newcomer, origin)| newcomer.store(transaction, origin)).transpose()?;
                note.execute(params![hash, stored.map(|(number, _)| number), is_faulty])?;
            }
            Ok(())
        })
    }

    fn forget(&self, hashes: &[i64]) -> Result<()> {
        if hashes.is_empty() {
            return Ok(());
        }
        self.write(|transaction| {
            let mut delete = transaction.prepare("DELETE FROM archived WHERE hash = ?1")?;
            hashes.iter().try_for_each(|hash| delete.execute([hash]).map(drop))?;
            transaction.execute(
                "DELETE FROM games WHERE NOT is_imported AND NOT EXISTS (SELECT 1 FROM archived WHERE game = id)",
                [],
            )?;
            Ok(())
        })
    }

    /// The hash of the archive's last game, which is in play if it is unfinished.
    pub(super) fn last_archived(&self) -> Option<i64> {
        self.scan().games.last().map(|&(_, hash)| hash)
    }

    /// The faults of the archive's unreadable games, up to `most` of them.
    pub fn archive_faults(&self, most: usize) -> Result<Vec<Fault>> {
        let query = "SELECT hash FROM archived WHERE is_faulty";
        let faulty = HashSet::<i64>::from_iter(self.read(|all| rows(all, query, [], |row| row.get(0)))?);
        if faulty.is_empty() {
            return Ok(Vec::new());
        }
        // Only a reading from the file's start can say which game and line are at fault.
        let text = archive::read(&self.archive_path)?;
        let games = sources(&text).filter(|game| faulty.contains(&hash(game.bytes())));
        Ok(games.filter_map(|game| game.read().err()).take(most.min(faulty.len())).collect())
    }
}
