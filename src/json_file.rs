//! A JSON file with a version, which any number of processes may share.

use std::io;
use std::marker::PhantomData;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{self, Locked, named, too_large};

const LARGEST_FILE: usize = 16 << 20;

pub trait Versioned: Default + Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is damaged, and is left as it is; delete it to start afresh")]
    Damaged(#[from] serde_json::Error),
    #[error("it has version {0}, which this release cannot read; it is left as it is")]
    OtherVersion(u32),
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Errors name the file. A file that cannot be parsed is never written to.
pub struct JsonFile<T> {
    pub path: PathBuf,
    content: PhantomData<T>,
}

impl<T: Versioned> JsonFile<T> {
    pub fn at(path: PathBuf) -> Self {
        Self { path, content: PhantomData }
    }

    /// `None` if there is no such file yet.
    pub fn read(&self) -> Result<Option<T>> {
        match files::read_shared(&self.path, LARGEST_FILE) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map_err(Into::into).and_then(|bytes| parse(&bytes)).with_context(named(&self.path)),
        }
    }

    /// Locks the file, reads it again, applies `change`, and returns the content as saved.
    pub fn change(&self, change: impl FnOnce(&mut T)) -> Result<T> {
        let rewrite = || {
            let file = Locked::open(&self.path, LARGEST_FILE)?;
            let mut stored = Stored { version: T::VERSION, content: parse(&file.content)?.unwrap_or_default() };
            change(&mut stored.content);
            let bytes = serde_json::to_vec_pretty(&stored)?;
            if bytes.len() > LARGEST_FILE {
                return Err(too_large(LARGEST_FILE).into());
            }
            file.rewrite(&bytes)?;
            anyhow::Ok(stored.content)
        };
        rewrite().with_context(named(&self.path))
    }
}

fn parse<T: Versioned>(bytes: &[u8]) -> Result<Option<T>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    if bytes.trim_ascii().is_empty() {
        return Ok(None);
    }
    let Header { version } = serde_json::from_slice(bytes).map_err(Unreadable::from)?;
    if version != T::VERSION {
        return Err(Unreadable::OtherVersion(version).into());
    }
    Ok(Some(serde_json::from_slice(bytes).map_err(Unreadable::from)?))
}
