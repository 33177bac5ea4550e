//! Rated games in a scratch file, two bytes a move, so that any can be drawn while memory holds only an index.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use shakmaty::ByColor;

use super::super::games::read_games;
use super::super::ledger::mix;
use super::super::named;
use super::super::progress::report;
use crate::board::{Game, Move};
use crate::skill::Rating;
use crate::skill::intuition::Speed;

/// One game in this many, at most, is held back.
const HELD_BACK_SHARE: usize = 10;
/// In a wider pairing one rating is often provisional, and says little of how its owner plays.
const WIDEST_RATING_GAP: u16 = 300;

#[derive(Clone, Copy)]
pub struct Entry {
    offset: u64,
    pub plies: u16,
    ratings: ByColor<u16>,
    pub speed: Speed,
    pub in_other_pool: bool,
}

pub struct Store {
    file: File,
    path: PathBuf,
    games: Vec<Entry>,
    /// A hash of every stored game.
    pub fingerprint: u64,
}

pub struct StoredGame {
    pub entry: Entry,
    moves: Vec<u16>,
}

impl Store {
    /// Each input is a PGN file, and whether it is from `--other-pool`.
    pub fn pack<'a>(path: PathBuf, inputs: impl IntoIterator<Item = (&'a PathBuf, bool)>) -> Result<Self> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(&path)
            .with_context(named(&path))?;
        let mut writer = BufWriter::new(file.try_clone()?);
        let mut store = Self { file, path, games: Vec::new(), fingerprint: 0 };
        let mut offset = 0;
        for (input, in_other_pool) in inputs {
            let before = store.games.len();
            read_games(input, |game| {
                let ByColor { white: Some(white), black: Some(black) } = game.ratings else { return Ok(()) };
                let moves: Vec<u16> =
                    game.moves.iter().take(u16::MAX.into()).map(|&played| Move::from(played).0).collect();
                writer.write_all(bytemuck::cast_slice(&moves)).with_context(named(&store.path))?;
                let facts = [white, black, game.speed as u16, in_other_pool.into()];
                store.fingerprint = moves.iter().chain(&facts).map(|&word| word.into()).fold(store.fingerprint, mix);
                let plies = moves.len() as u16;
                let ratings = ByColor { white, black };
                store.games.push(Entry { offset, plies, ratings, speed: game.speed, in_other_pool });
                offset += 2 * u64::from(plies);
                Ok(())
            })?;
            ensure!(store.games.len() > before, "{}: no game has both players' ratings", input.display());
            report(format_args!("{}: {} games with ratings", input.display(), store.games.len() - before));
        }
        writer.flush().with_context(named(&store.path))?;
        Ok(store)
    }

    pub fn games(&self) -> &[Entry] {
        &self.games
    }

    /// Up to `most` rapid games of the main pool, evenly spread, and the other games. Lopsided pairings are in neither.
    pub fn hold_back(&self, most: usize) -> (Vec<Entry>, Vec<Entry>) {
        let is_fit = |game: &Entry| game.speed == Speed::Rapid && !game.in_other_pool;
        let spacing = self.games.iter().filter(|game| is_fit(game)).count().div_ceil(most).max(HELD_BACK_SHARE);
        let mut met = 0;
        let (mut held_back, mut others): (Vec<Entry>, Vec<Entry>) = self.games.iter().partition(|game| {
            met += usize::from(is_fit(game));
            is_fit(game) && met % spacing == 0
        });
        for games in [&mut held_back, &mut others] {
            games.retain(|game| game.ratings.white.abs_diff(game.ratings.black) <= WIDEST_RATING_GAP);
        }
        (held_back, others)
    }

    /// For one thread at a time, as it moves the file's cursor.
    pub fn read(&self, entry: Entry) -> Result<StoredGame> {
        let mut file = &self.file;
        let mut moves = vec![0; entry.plies.into()];
        let read = file
            .seek(SeekFrom::Start(entry.offset))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut moves)));
        read.with_context(named(&self.path))?;
        Ok(StoredGame { entry, moves })
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        drop(std::fs::remove_file(&self.path));
    }
}

impl StoredGame {
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&word| Move(word))
    }

    /// Calls `visit` before each move, with that move and its maker's rating.
    pub fn replay(&self, mut visit: impl FnMut(&Game, Move, Rating)) {
        let mut game = Game::default();
        for played in self.moves() {
            let Some(legal) = game.checked(played) else { return };
            visit(&game, played, Rating::clamped(self.entry.ratings[game.board().turn()].into()));
            game.play(legal);
        }
    }
}
