//! Writing files so that an interruption or another process spoils nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// For `with_context`: puts the file's name in front of an error.
pub fn named(path: &Path) -> impl Fn() -> String {
    || path.display().to_string()
}

/// Leaves the old content or the new, never a mixture.
#[cfg_attr(not(feature = "train"), allow(dead_code))]
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.write_all(content)?;
    draft.commit()
}

/// A file that takes the place of `path` when it is committed. A link is followed.
pub fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    let exists = path.symlink_metadata().is_ok();
    AtomicWriteFile::open(if exists { open_to_write(path).and_then(|_| fs::canonicalize(path))? } else { path.into() })
}

/// Reads a file that others may be rewriting through [`Locked`].
pub fn read_shared(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    require_plain_file(&fs::metadata(path)?)?;
    let file = File::open(path)?;
    let _ = file.lock_shared();
    read_at_most(&file, limit)
}

/// A file that no other `Locked` has at the same time, in any process. A killed process lets go of it.
pub struct Locked {
    file: File,
    /// With links followed.
    path: PathBuf,
    pub content: Vec<u8>,
}

impl Locked {
    /// Waits for its turn, and creates the file if need be.
    pub fn open(path: &Path, limit: usize) -> io::Result<Self> {
        loop {
            let file = open_to_write(path)?;
            // Some network file systems have no locks, and one process alone needs none.
            let _ = file.lock();
            let path = fs::canonicalize(path)?;
            if !was_replaced(&file, &path)? {
                return Ok(Self { content: read_at_most(&file, limit)?, file, path });
            }
        }
    }

    /// Renames a new file over the old, unless that would cut a hard link, change the owner, or is not allowed.
    pub fn rewrite(self, content: &[u8]) -> io::Result<()> {
        if content == self.content {
            return Ok(());
        }
        #[cfg(unix)]
        {
            use atomic_write_file::unix::OpenOptionsExt;
            use std::os::unix::fs::MetadataExt;

            let rename = || {
                let mut draft = AtomicWriteFile::options().preserve_owner(true).open(&self.path)?;
                draft.write_all(content)?;
                draft.commit()
            };
            if self.file.metadata()?.nlink() == 1 && rename().is_ok() {
                return Ok(());
            }
        }
        self.overwrite(content)
    }

    /// Changes only the bytes that differ, in one write. Before and after it the file is whole, but for blank lines.
    fn overwrite(mut self, content: &[u8]) -> io::Result<()> {
        let (old_length, length) = (self.content.len(), self.content.len().max(content.len()));
        let same = self.content.iter().zip(content).take_while(|(old, new)| old == new).count();
        // Room comes first, so that a full disk spoils nothing.
        if let Err(error) = self.write_at(old_length, &vec![b'\n'; length - old_length]) {
            return self.file.set_len(old_length as u64).and(Err(error));
        }
        let mut rest = content[same..].to_vec();
        rest.resize(length - same, b'\n');
        self.write_at(same, &rest)?;
        self.file.set_len(content.len() as u64)?;
        self.file.sync_all()
    }

    fn write_at(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset as u64))?;
        self.file.write_all(bytes)
    }
}

/// The process that held the lock before may have put another file in this one's place.
#[cfg(unix)]
fn was_replaced(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    Ok(file.metadata()?.ino() != fs::metadata(path)?.ino())
}

#[cfg(not(unix))]
fn was_replaced(_: &File, _: &Path) -> io::Result<bool> {
    Ok(false)
}

/// A rename needs only the right to write to the folder, so the file's own is tried here.
fn open_to_write(path: &Path) -> io::Result<File> {
    if let Ok(metadata) = fs::metadata(path) {
        require_plain_file(&metadata)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
    }
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn require_plain_file(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a plain file")) }
}

fn read_at_most(mut file: &File, limit: usize) -> io::Result<Vec<u8>> {
    if file.metadata()?.len() > limit as u64 {
        return Err(io::Error::other(format!("it is larger than {} MB", limit >> 20)));
    }
    let mut content = Vec::new();
    file.read_to_end(&mut content)?;
    Ok(content)
}

/// Records that are only ever added. One that a full disk or a kill cut short does not run into the next.
#[cfg(feature = "alice")]
pub struct Journal<W = File> {
    output: W,
    may_be_torn: bool,
}

#[cfg(feature = "alice")]
impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let output = File::options().create(true).append(true).open(path)?;
        Ok(Self { may_be_torn: output.metadata()?.len() > 0, output })
    }
}

#[cfg(feature = "alice")]
impl<W: Write> Journal<W> {
    pub fn append(&mut self, record: &str) -> io::Result<()> {
        // Two blank lines end a game for any reader of PGN, even among its tags.
        let gap = if self.may_be_torn { "\n\n\n" } else { "" };
        let written = self.output.write_all([gap, record].concat().as_bytes());
        self.may_be_torn = written.is_err();
        written
    }
}

#[cfg(all(test, feature = "alice"))]
mod tests {
    use super::*;
    use crate::pgn::Reader;

    #[test]
    fn a_game_torn_at_any_byte_does_not_spoil_the_next() {
        let torn = "[Event \"a\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra2 Kd7 0-1\n\n";
        let next = "[Event \"b\"]\n\n1. e4 e5 1-0\n\n";
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        for length in 0..torn.len() {
            let mut full_disk = vec![0; length];
            let mut journal = Journal { output: &mut full_disk[..], may_be_torn: false };
            assert!(journal.append(torn).is_err() && journal.may_be_torn);
            fs::write(&path, full_disk).unwrap();
            Journal::open(&path).unwrap().append(next).unwrap();
            let last = Reader::new(File::open(&path).unwrap()).last().unwrap().unwrap().unwrap();
            assert_eq!((last.tags.0.len(), last.movetext(0).as_str()), (1, "1. e4 e5 1-0\n"), "{length}");
        }
    }
}
