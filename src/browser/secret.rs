//! The secret in the board's link. It is kept, so that a bookmark works after a restart.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

use crate::files::state_folder;

const DIGITS: usize = 32;
#[cfg(unix)]
const OWNER_ONLY: u32 = 0o600;

pub fn fresh() -> String {
    format!("{:0DIGITS$x}", rand::random::<u128>())
}

pub fn kept() -> io::Result<String> {
    let path = state_folder()?.join("board.secret");
    kept_in(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

/// A secret that is damaged, or that others could have read, is replaced. On Windows the folder itself is private.
fn kept_in(path: &Path) -> io::Result<String> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(OWNER_ONLY);
    let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    let _ = file.lock();
    #[cfg(unix)]
    if file.metadata()?.permissions().mode() & 0o777 & !OWNER_ONLY != 0 {
        // Whoever has the old file open could read a new secret in it.
        std::fs::remove_file(path)?;
        file = options.create_new(true).open(path)?;
    }
    let mut bytes = Vec::new();
    (&file).take(2 * DIGITS as u64).read_to_end(&mut bytes)?;
    let stored = String::from_utf8_lossy(bytes.trim_ascii());
    if stored.len() == DIGITS && stored.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(stored.into_owned());
    }
    let secret = fresh();
    file.set_len(0)?;
    file.rewind()?;
    writeln!(file, "{secret}")?;
    Ok(secret)
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_secret_lasts_until_others_could_have_read_it_or_it_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.secret");
        let mode = || fs::metadata(&path).unwrap().permissions().mode() & 0o777;
        let first = kept_in(&path).unwrap();
        assert_eq!((kept_in(&path).unwrap(), mode()), (first.clone(), 0o600));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        assert_ne!(kept_in(&path).unwrap(), first);
        assert_eq!(mode(), 0o600);
        fs::write(&path, "abc").unwrap();
        assert_eq!(kept_in(&path).unwrap().len(), DIGITS);
    }
}
