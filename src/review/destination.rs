//! The places that outputs go to, and the checks that keep an output from destroying something.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::inventory::Inventory;
use crate::files::{self, named};

/// How much of an existing file is read to tell whether it is an earlier output.
const SNIFFED_BYTES: u64 = 16 << 20;

/// A file, which appears only once it is whole, or standard output.
pub struct Destination {
    path: PathBuf,
    /// `None` for standard output.
    file: Option<AtomicWriteFile>,
}

/// `-` names standard input or standard output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl Destination {
    /// For the annotated games. [`Inventory`] tells whether they may replace a file.
    pub fn for_games(path: &Path) -> Result<Self> {
        let file = (!is_standard(path)).then(|| files::draft(path)).transpose().with_context(named(path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Replaces only an empty file or an earlier output of this kind, which `is_own` tells by its content.
    pub fn replacing_own(path: &Path, is_own: fn(&[u8]) -> bool) -> Result<Self> {
        if !is_standard(path) && path.is_file() {
            let mut content = Vec::new();
            File::open(path)
                .and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut content))
                .with_context(named(path))?;
            ensure!(
                content.is_empty() || is_own(&content),
                "{}: it is not this output as Ladya wrote it, so it is left as it is; choose another name, or delete it",
                path.display()
            );
        }
        Self::for_games(path)
    }

    pub fn write(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        match &mut self.file {
            Some(file) => file.write_all(content.as_ref()).with_context(named(&self.path)),
            None => Ok(io::stdout().write_all(content.as_ref())?),
        }
    }

    /// Finishes the annotated games, unless the file that they would replace holds more.
    pub fn finish_sparing_games(self, inventory: &Inventory) -> Result<()> {
        // The lock keeps `ladya play` from adding a game meanwhile. On Windows an open file could not be replaced.
        let replaced = (cfg!(unix) && self.file.is_some()).then(|| File::open(&self.path).ok()).flatten();
        let _ = replaced.as_ref().map(File::lock_shared);
        inventory.require_all_of(&self.path)?;
        self.finish()
    }

    pub fn finish(self) -> Result<()> {
        match self.file {
            Some(file) => file.commit().with_context(named(&self.path)),
            None => Ok(io::stdout().flush()?),
        }
    }
}

/// Refuses an output that is an input, or that another output names too.
pub fn require_apart(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    let mut created = Vec::new();
    let outcome = compare(outputs, inputs, &mut created);
    for path in created {
        fs::remove_file(&path).with_context(named(&path))?;
    }
    outcome
}

/// Only the file system knows whether two names are one file: there are `..`, links, and letter case. So each output
/// that is missing is created for a moment, and noted in `created`.
fn compare(outputs: &[&Path], inputs: &[PathBuf], created: &mut Vec<PathBuf>) -> Result<()> {
    ensure!(outputs.iter().filter(|path| is_standard(path)).count() < 2, "standard output is named for two outputs");
    let mut files = HashMap::new();
    for &path in outputs {
        if !is_standard(path) && !path.exists() {
            File::options().append(true).create(true).open(path).with_context(named(path))?;
            created.push(fs::canonicalize(path)?);
        }
        let is_taken = plain_file(path, Handle::stdout).is_some_and(|file| files.insert(file, path).is_some());
        ensure!(!is_taken, "{}: it is named for two outputs", path.display());
    }
    match inputs.iter().find_map(|input| files.get(&plain_file(input, Handle::stdin)?)) {
        Some(path) => bail!("{}: it is the input, which is never overwritten", path.display()),
        None => Ok(()),
    }
}

/// `None` for a terminal, a pipe or a folder.
fn plain_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard(path) {
        standard().ok().filter(|stream| stream.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}
