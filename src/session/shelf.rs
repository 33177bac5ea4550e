//! The players whom Ladya imitates and the player's repertoires, in a folder beside the games.
//!
//! They are copies, so a game resumes when the file that they came from is gone. A game's tag names them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, Position};

use super::{Face, ShelfId};
use crate::engine::{Book, GameResult, Imitation, OpeningPlayed};
use crate::files::{self, named};
use crate::json_file::{JsonFile, Versioned};
use crate::skill::Rating;

pub struct Shelf {
    folder: PathBuf,
    /// The face for which `imitation` and `repertoire` were read.
    fetched: Face,
    pub imitation: Option<Arc<Imitation>>,
    pub repertoire: Option<Arc<Book>>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredImitation {
    name: String,
    rating: i32,
    is_rating_tagged: bool,
    games: Vec<StoredOpening>,
}

#[derive(Serialize, Deserialize)]
struct StoredOpening {
    is_white: bool,
    result: GameResult,
    /// In UCI's notation.
    moves: String,
}

impl Versioned for StoredImitation {
    const VERSION: u32 = 1;
}

impl Shelf {
    pub fn beside(archive: &Path) -> Self {
        Self {
            folder: archive.with_extension("opponents"),
            fetched: Face::default(),
            imitation: None,
            repertoire: None,
        }
    }

    pub fn keep_imitation(&mut self, imitation: &Imitation) -> Result<ShelfId> {
        let stored = StoredImitation::of(imitation);
        let id = self.make_room_for(&serde_json::to_vec(&stored)?)?;
        JsonFile::at(self.path(id, "json")).change(|content| *content = stored)?;
        Ok(id)
    }

    pub fn keep_repertoire(&mut self, book: &Book) -> Result<ShelfId> {
        let content = book.to_polyglot();
        let id = self.make_room_for(&content)?;
        let path = self.path(id, "bin");
        files::replace(&path, &content).with_context(named(&path))?;
        Ok(id)
    }

    /// Creates the folder, and returns the id for `content`. A file that was missing may be about to be written, so the
    /// next fetch looks for it again.
    fn make_room_for(&mut self, content: &[u8]) -> Result<ShelfId> {
        fs::create_dir_all(&self.folder).with_context(named(&self.folder))?;
        self.fetched.imitated.take_if(|_| self.imitation.is_none());
        self.fetched.repertoire.take_if(|_| self.repertoire.is_none());
        let mut checksum = flate2::Crc::new();
        checksum.update(content);
        Ok(ShelfId(checksum.sum()))
    }

    /// Reads what the face names, unless that is at hand. Play goes on without a file that is missing or damaged.
    pub fn fetch(&mut self, face: Face) {
        if face.imitated != self.fetched.imitated {
            self.imitation = face.imitated.and_then(|id| self.read_imitation(id)).map(Arc::new);
        }
        if face.repertoire != self.fetched.repertoire {
            self.repertoire = face.repertoire.and_then(|id| self.read_repertoire(id)).map(Arc::new);
        }
        self.fetched = face;
    }

    fn read_imitation(&self, id: ShelfId) -> Option<Imitation> {
        let stored: StoredImitation = JsonFile::at(self.path(id, "json")).read().ok()??;
        let games = stored.games.iter().map(StoredOpening::played).collect::<Option<_>>()?;
        Some(Imitation::new(stored.name, Rating::clamped(stored.rating.into()), stored.is_rating_tagged, games))
    }

    fn read_repertoire(&self, id: ShelfId) -> Option<Book> {
        let file: File = files::open_plain_file(self.path(id, "bin")).ok()?;
        Book::read_polyglot(&file, file.metadata().ok()?.len()).ok()
    }

    fn path(&self, id: ShelfId, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", id.0))
    }
}

impl StoredImitation {
    fn of(imitation: &Imitation) -> Self {
        let stored = |game: &OpeningPlayed| {
            let moves = game.moves.iter().map(|legal| legal.to_uci(CastlingMode::Standard).to_string());
            StoredOpening {
                is_white: game.color.is_white(),
                result: game.result,
                moves: Vec::from_iter(moves).join(" "),
            }
        };
        Self {
            name: imitation.name.clone(),
            rating: imitation.rating.number(),
            is_rating_tagged: imitation.is_rating_tagged,
            games: imitation.games.iter().map(stored).collect(),
        }
    }
}

impl StoredOpening {
    fn played(&self) -> Option<OpeningPlayed> {
        let mut position = Chess::default();
        let legal = |word: &str| {
            let legal = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
            position.play_unchecked(legal);
            Some(legal)
        };
        let moves = self.moves.split(' ').map(legal).collect::<Option<_>>()?;
        Some(OpeningPlayed { color: Color::from_white(self.is_white), result: self.result, moves })
    }
}
