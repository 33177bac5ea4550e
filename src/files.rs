//! Writing a file so that an interruption leaves the old content or the new, never a mixture.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

const DRAFT: &str = "ladya-draft";
const STALE_AGE: Duration = Duration::from_secs(60);

pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // Follow a link, so that the rename replaces its target and not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is not a plain file that may be written"));
    }
    let draft = path.with_added_extension(format!("{}.{DRAFT}", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(content)?;
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Removes the drafts of `path` that killed processes left behind. A young one may still be in use.
pub fn remove_stale_drafts(path: &Path) -> Option<()> {
    let path = fs::canonicalize(path).ok()?;
    for entry in fs::read_dir(path.parent()?).ok()?.flatten() {
        let draft = entry.path();
        let has_process_id =
            draft.with_extension("").extension().is_some_and(|id| id.to_string_lossy().parse::<u32>().is_ok());
        let is_draft = draft.extension() == Some(DRAFT.as_ref())
            && has_process_id
            && draft.with_extension("").with_extension("") == path;
        if is_draft && entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > STALE_AGE {
            fs::remove_file(draft).ok()?;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_old_drafts_of_the_file_itself_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let old =
            ["g.pgn", "g.pgn.7.ladya-draft", "h.pgn.7.ladya-draft", "g.pgn.7.bak"].map(|name| folder.path().join(name));
        for path in &old {
            File::create(path).unwrap().set_modified(SystemTime::now() - 2 * STALE_AGE).unwrap();
        }
        let young = folder.path().join("g.pgn.8.ladya-draft");
        File::create(&young).unwrap();
        remove_stale_drafts(&old[0]);
        assert_eq!((old.map(|path| path.exists()), young.exists()), ([true, false, true, true], true));
    }
}
