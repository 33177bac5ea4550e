//! The library: the games that were dropped on the page, an index of the archive, who the user is, and the reviews.
//!
//! It is one SQLite file beside the archive. Each change is a transaction, so a crash or another process leaves every
//! game whole and there once.

mod games;
mod import;
mod mirror;
mod names;
mod reviews;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::files::named;
use crate::json_file::Unreadable;
pub use games::{GameNumber, Shelved};
pub use import::Import;
pub use names::Namesake;
pub use reviews::{Digest, Disowned, Headway, Slip};

const VERSION: u32 = 1;
/// How long a request waits for another's transaction.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Library {
    path: PathBuf,
    archive_path: PathBuf,
    archive: Mutex<mirror::Scan>,
    /// Tells this build from any other, whose reviews may differ.
    reviewer: String,
    has_cleared_old_reviews: OnceLock<()>,
}

impl Library {
    /// The library's file is created by the first request that needs it.
    pub fn beside(archive: &Path) -> Result<Self> {
        let program = std::env::current_exe().and_then(std::fs::metadata).context("cannot find this program's file")?;
        let built = program.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        Ok(Self {
            path: archive.with_extension("library.sqlite"),
            archive_path: archive.to_owned(),
            archive: Mutex::default(),
            reviewer: format!("{} {:x} {:x}", env!("CARGO_PKG_VERSION"), program.len(), built.as_secs()),
            has_cleared_old_reviews: OnceLock::new(),
        })
    }

    /// `work` sees the library as it is at one moment.
    fn read<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// All of `work` is stored, or none of it.
    fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let attempt = || {
            let mut connection = self.connect()?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            let outcome = work(&transaction)?;
            transaction.commit()?;
            anyhow::Ok(outcome)
        };
        attempt().with_context(named(&self.path))
    }

    fn connect(&self) -> Result<Connection> {
        // SQLite would take a relative name that begins with `file:` for a URI.
        let mut connection = Connection::open(std::path::absolute(&self.path)?)?;
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        let version = |connection: &Connection| connection.pragma_query_value(None, "user_version", |row| row.get(0));
        if version(&connection)? == 0 {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Another process may have been first.
            if version(&transaction)? == 0 {
                transaction.execute_batch(include_str!("schema.sql"))?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        match version(&connection)? {
            VERSION => Ok(connection),
            other => Err(Unreadable::OtherVersion(other).into()),
        }
    }
}

/// All the rows of a query.
fn rows<T>(
    transaction: &Transaction,
    query: &str,
    parameters: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(transaction.prepare_cached(query)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
}
