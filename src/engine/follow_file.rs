//! What following has learnt about each opponent, in a file that any number of processes may share.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::follower::Learnt;
use crate::files::{self, Locked};
use crate::skill::Rating;

const VERSION: u32 = 1;
/// Beyond this many, the least recent opponents are forgotten, as the whole file is written after each move.
const MOST_OPPONENTS: usize = 500;
const LONGEST_NAME: usize = 100;
const LARGEST_FILE: usize = 1 << 20;
/// Starting ratings this close count as the same person, as a server moves a rating a little after each game.
const LARGEST_CHANGE_OF_RATING: u32 = 100;

/// An opponent, known by name and by the rating that following started from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Followed {
    name: String,
    start: i32,
}

impl Followed {
    /// The name is empty if the opponent has none.
    pub fn new(name: &str, start: Rating) -> Self {
        Self { name: name.chars().take(LONGEST_NAME).collect(), start: start.number() }
    }

    pub fn is_same_person(&self, other: &Self) -> bool {
        self.name == other.name && self.start.abs_diff(other.start) <= LARGEST_CHANGE_OF_RATING
    }
}

#[derive(Serialize, Deserialize)]
struct Content {
    version: u32,
    /// The latest comes first.
    opponents: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    opponent: Followed,
    learnt: Learnt,
}

/// Errors include the file's path. A file with other content, or of a later version, is never written to.
pub struct FollowFile(PathBuf);

impl FollowFile {
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// The default file, in the state folder.
    pub fn usual() -> io::Result<Self> {
        Ok(Self(files::state_folder()?.join("follow.json")))
    }

    /// `None` for a new opponent.
    pub fn recall(&self, opponent: &Followed) -> io::Result<Option<Learnt>> {
        let entries = match files::read_shared(&self.0, LARGEST_FILE) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => self.named(bytes.and_then(|bytes| parse(&bytes)))?,
        };
        Ok(entries.into_iter().find(|entry| entry.opponent.is_same_person(opponent)).map(|entry| entry.learnt))
    }

    /// Saves what was learnt about one opponent, and leaves the others as the file has them now.
    pub fn keep(&self, opponent: &Followed, learnt: Learnt) -> io::Result<()> {
        self.named(Locked::open(&self.0, LARGEST_FILE).and_then(|file| {
            let mut opponents = parse(&file.content)?;
            if let Some(old) = opponents.iter().position(|entry| entry.opponent.is_same_person(opponent)) {
                opponents.remove(old);
            }
            opponents.insert(0, Entry { opponent: opponent.clone(), learnt });
            opponents.truncate(MOST_OPPONENTS);
            file.rewrite(&serde_json::to_vec_pretty(&Content { version: VERSION, opponents })?)
        }))
    }

    fn named<T>(&self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| io::Error::other(format!("{}: {error}", self.0.display())))
    }
}

fn parse(bytes: &[u8]) -> io::Result<Vec<Entry>> {
    match serde_json::from_slice(bytes) {
        Ok(Content { version: VERSION, opponents }) => Ok(opponents),
        _ if bytes.trim_ascii().is_empty() => Ok(Vec::new()),
        _ => Err(io::Error::other(format!("it is not a file of followed ratings in version {VERSION}"))),
    }
}
