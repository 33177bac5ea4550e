//! Writing files so that an interruption or another process spoils nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use atomic_write_file::AtomicWriteFile;

/// Each write in place holds this lock shared, so that [`wait_for_writes`] can wait for them all.
static WRITING: RwLock<()> = RwLock::new(());

/// The name of the file that an error is about.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileName(String);

/// For `with_context`: puts the file's name in front of an error.
pub fn named(path: &Path) -> impl Fn() -> FileName {
    || FileName(path.display().to_string())
}

pub fn too_large(limit: usize) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("the file may not be larger than {} MB", limit >> 20))
}

/// Returns once no file is half written. No write in place begins while the returned guard lives.
pub fn wait_for_writes() -> impl Sized {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Where Ladya keeps what it saves unasked. It is made if need be.
pub fn state_folder() -> io::Result<PathBuf> {
    let home = dirs::state_dir().or_else(dirs::data_local_dir);
    let folder = home.ok_or_else(|| io::Error::other("there is no home folder"))?.join("ladya");
    fs::create_dir_all(&folder).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?;
    Ok(folder)
}

/// Leaves the old content or the new, never a mixture.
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

/// Opens a file that a user names. A pipe or a device is refused, as it could block for ever.
pub fn open_plain_file(path: impl AsRef<Path>) -> io::Result<File> {
    if fs::metadata(&path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a plain file")) }
}

/// Reads a file that others may be rewriting through [`Locked`].
pub fn read_shared(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    require_plain_file(&fs::metadata(path)?)?;
    let file = File::open(path)?;
    let _ = file.lock_shared();
    read_span(&file, 0..length_within(&file, limit)?)
}

/// A file that no other `Locked` has at the same time, in any process. A killed process lets go of it.
pub struct Locked {
    file: File,
    #[cfg(unix)]
    path: PathBuf,
    /// The length of the file's head: the first bytes, which have not been read and stay as they are.
    head_length: usize,
    /// The bytes after the head.
    pub content: Vec<u8>,
}

impl Locked {
    /// Waits for its turn, and creates the file if need be.
    pub fn open(path: &Path, limit: usize) -> io::Result<Self> {
        Self::open_tail(path, limit, limit)
    }

    /// As [`Locked::open`], but reads only the file's last `most` bytes.
    pub fn open_tail(path: &Path, limit: usize, most: usize) -> io::Result<Self> {
        let file = open_locked(path, open_to_write)?;
        let length = length_within(&file, limit)?;
        let head_length = length.saturating_sub(most);
        Ok(Self {
            content: read_span(&file, head_length..length)?,
            head_length,
            file,
            #[cfg(unix)]
            path: path.to_owned(),
        })
    }

    pub fn head_length(&self) -> usize {
        self.head_length
    }

    pub fn is_whole(&self) -> bool {
        self.head_length == 0
    }

    pub fn read_head(&self) -> io::Result<Vec<u8>> {
        read_span(&self.file, 0..self.head_length)
    }

    /// Makes `content` the whole file, and returns how many bytes that added in front.
    pub fn read_whole(&mut self) -> io::Result<usize> {
        self.content = read_span(&self.file, 0..self.head_length + self.content.len())?;
        Ok(std::mem::take(&mut self.head_length))
    }

    /// Replaces `content`. A whole file is renamed over, unless that would cut a hard link, change the owner, or is
    /// not allowed.
    pub fn rewrite(self, content: &[u8]) -> io::Result<()> {
        if content == self.content {
            return Ok(());
        }
        #[cfg(unix)]
        if self.is_whole() && self.file.metadata()?.nlink() == 1 && self.rename_over(content).is_ok() {
            return Ok(());
        }
        self.overwrite(content)
    }

    #[cfg(unix)]
    fn rename_over(&self, content: &[u8]) -> io::Result<()> {
        use atomic_write_file::unix::OpenOptionsExt;

        let mut draft = AtomicWriteFile::options().preserve_owner(true).open(fs::canonicalize(&self.path)?)?;
        draft.write_all(content)?;
        draft.commit()
    }

    /// Rewrites from the first byte that differs, in one write. Before and after it the file is whole, but for blank
    /// lines.
    fn overwrite(mut self, content: &[u8]) -> io::Result<()> {
        let _writing = WRITING.read();
        let old_length = self.content.len();
        let length = old_length.max(content.len());
        let same = self.content.iter().zip(content).take_while(|(old, new)| old == new).count();
        // The file is grown first, so that a full disk spoils nothing.
        if let Err(error) = self.write_at(old_length, &vec![b'\n'; length - old_length]) {
            return self.file.set_len((self.head_length + old_length) as u64).and(Err(error));
        }
        let mut rest = content[same..].to_vec();
        rest.resize(length - same, b'\n');
        self.write_at(same, &rest)?;
        self.file.set_len((self.head_length + content.len()) as u64)?;
        self.file.sync_all()
    }

    fn write_at(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start((self.head_length + offset) as u64))?;
        self.file.write_all(bytes)
    }
}

fn open_locked(path: &Path, open: fn(&Path) -> io::Result<File>) -> io::Result<File> {
    loop {
        let file = open(path)?;
        // Some network file systems have no locks, and one process alone needs none.
        let _ = file.lock();
        if !was_replaced(&file, path)? {
            return Ok(file);
        }
    }
}

/// The process that held the lock before may have put another file in this one's place.
#[cfg(unix)]
fn was_replaced(file: &File, path: &Path) -> io::Result<bool> {
    Ok(file.metadata()?.ino() != fs::metadata(path)?.ino())
}

#[cfg(not(unix))]
fn was_replaced(_: &File, _: &Path) -> io::Result<bool> {
    Ok(false)
}

/// A rename needs only the right to write to the folder, so the file's own permission is checked here.
fn open_to_write(path: &Path) -> io::Result<File> {
    if let Ok(metadata) = fs::metadata(path) {
        require_plain_file(&metadata)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
    }
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn require_plain_file(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a plain file")) }
}

fn length_within(file: &File, limit: usize) -> io::Result<usize> {
    usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= limit).ok_or_else(|| too_large(limit))
}

fn read_span(mut file: &File, span: Range<usize>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(span.len());
    file.seek(SeekFrom::Start(span.start as u64))?;
    file.take(span.len() as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Games that are only ever added, to a file that others may be rewriting through [`Locked`].
#[cfg(feature = "alice")]
pub struct Journal {
    path: PathBuf,
}

#[cfg(feature = "alice")]
impl Journal {
    /// Fails now if the file cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::open_to_append(path)?;
        Ok(Self { path: path.to_owned() })
    }

    /// Opens the file anew, as another may have taken its place, and waits for its lock.
    pub fn append(&self, game: &str) -> io::Result<()> {
        let mut file = open_locked(&self.path, Self::open_to_append)?;
        // A full disk or a kill can cut a game short. Two blank lines end it, even among its tags.
        let gap = if Self::ends_after_a_game(&mut file)? { "" } else { "\n\n\n" };
        file.write_all([gap, game].concat().as_bytes())
    }

    fn open_to_append(path: &Path) -> io::Result<File> {
        File::options().read(true).append(true).create(true).open(path)
    }

    fn ends_after_a_game(file: &mut File) -> io::Result<bool> {
        let length = file.metadata()?.len();
        if length < 3 {
            return Ok(length == 0);
        }
        let mut end = [0; 3];
        file.seek(SeekFrom::End(-3))?;
        file.read_exact(&mut end)?;
        Ok(matches!(end, [b'0'..=b'2' | b'*', b'\n', b'\n']))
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
            fs::write(&path, &torn[..length]).unwrap();
            Journal::open(&path).unwrap().append(next).unwrap();
            let last = Reader::new(File::open(&path).unwrap()).last().unwrap().unwrap().unwrap();
            assert_eq!((last.tags.0.len(), last.movetext(0).as_str()), (1, "1. e4 e5 1-0\n"), "{length}");
        }
    }

    #[test]
    fn games_reach_the_file_after_another_process_has_rewritten_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let journal = Journal::open(&path).unwrap();
        Locked::open(&path, 100).unwrap().rewrite(b"1. e4 *\n\n").unwrap();
        journal.append("1. d4 1-0\n\n").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *\n\n1. d4 1-0\n\n");
    }
}
