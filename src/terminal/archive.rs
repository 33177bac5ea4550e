//! The file of games. Saving rewrites only the game in play, and never drops what someone else wrote.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use shakmaty::{Chess, Move};

use super::saved_game::{self, OWN_TAG, add_own_tag, find_tag};
use super::scan::{self, Scanned, latin1};
use crate::blindfold::pgn::{self, Tags, set_tag};
use crate::blindfold::{Player, Sitting};

const LARGEST_FILE_MEGABYTES: u64 = 64;

pub struct Archive {
    path: PathBuf,
    /// The file as it was last read or written.
    content: Vec<u8>,
    /// The game in play, if it is in the file.
    current: Option<Placed>,
}

struct Placed {
    start: usize,
    tags: Tags,
    /// Text that Ladya did not write. It is added to, never rewritten.
    inherited: Option<Inherited>,
}

struct Inherited {
    moves: Vec<Move>,
    movetext: String,
    /// Comments after the result.
    trailer: String,
}

pub fn named(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}

impl Archive {
    /// Also returns the file's last game, or a new player's first.
    pub fn open(path: &Path) -> io::Result<(Self, Sitting)> {
        let content = read(path).map_err(|error| named(path, error))?;
        crate::files::remove_stale_drafts(path);
        let at_line = |(at, cause): scan::Fault| {
            let count = |end: u8| content[..at].iter().filter(|&&byte| byte == end).count();
            named(path, format!("line {}: {cause}; the file is left as it is", 1 + count(b'\n').max(count(b'\r'))))
        };
        let (mut sitting, mut current) = (Sitting::new(Player::default(), Chess::default()), None);
        if let Some(scanned) = scan::last_game(&content).map_err(at_line)? {
            sitting = saved_game::read(&scanned).map_err(at_line)?;
            current = Some(Placed::new(scanned, &content, &sitting));
        }
        Ok((Self { path: path.to_owned(), content, current }, sitting))
    }

    /// Leaves the game in play as it stands in the file; the next save adds a new one.
    pub fn begin_another(&mut self) {
        self.current = None;
    }

    pub fn save(&mut self, sitting: &Sitting) -> io::Result<()> {
        self.write(sitting).map_err(|error| named(&self.path, error))
    }

    fn write(&mut self, sitting: &Sitting) -> io::Result<()> {
        let inherited = self.current.as_ref().and_then(|placed| placed.inherited.as_ref());
        let is_untouched = inherited
            .map_or(self.current.is_none() && sitting.game.moves().is_empty(), |old| old.moves == sitting.game.moves());
        let has_rewritten = self.current.as_ref().is_some_and(|placed| find_tag(&placed.tags, OWN_TAG).is_some());
        if is_untouched && !has_rewritten && !sitting.resigned {
            return Ok(());
        }
        // After a take-back into another program's moves, or another program's save, ours becomes a game of its own.
        let on_disk = read(&self.path)?;
        if on_disk != self.content || inherited.is_some_and(|old| !sitting.game.moves().starts_with(&old.moves)) {
            (self.content, self.current) = (on_disk, None);
        }

        let uses_crlf = self.content.windows(2).any(|pair| pair == b"\r\n");
        let line_end = if uses_crlf { "\r\n" } else { "\n" };
        let mut content =
            self.content[..self.current.as_ref().map_or(self.content.len(), |placed| placed.start)].to_vec();
        while self.current.is_none()
            && !content.trim_ascii().is_empty()
            && !content.ends_with(line_end.repeat(2).as_bytes())
        {
            content.extend(line_end.bytes());
        }
        let placed =
            self.current.get_or_insert_with(|| Placed { start: content.len(), tags: Tags::new(), inherited: None });
        let start = placed.start;
        content.extend(placed.text(sitting).replace("\r\n", "\n").replace('\n', line_end).chars().map(|c| c as u8));
        if content != self.content
            && let Err(error) = crate::files::replace(&self.path, &content)
        {
            self.current.take_if(|_| start >= self.content.len());
            return Err(error);
        }
        self.content = content;
        Ok(())
    }
}

impl Placed {
    fn new(scanned: Scanned, content: &[u8], sitting: &Sitting) -> Self {
        let trailer = latin1(content[scanned.end..].trim_ascii());
        let is_own =
            find_tag(&scanned.tags, "Event") == Some(pgn::EVENT) && !scanned.is_annotated && trailer.is_empty();
        let movetext = latin1(&content[scanned.movetext.unwrap_or_default()]);
        let inherited = (!is_own).then(|| Inherited { moves: sitting.game.moves().to_vec(), movetext, trailer });
        Self { start: scanned.start, tags: scanned.tags, inherited }
    }

    fn text(&mut self, sitting: &Sitting) -> String {
        for (name, value) in pgn::tags(sitting, &pgn::today()) {
            if name == "Result" || find_tag(&self.tags, &name).is_none_or(pgn::is_own_name) {
                set_tag(&mut self.tags, &name, value);
            }
        }
        add_own_tag(&mut self.tags, sitting);
        let lines = |text: &str| if text.is_empty() { String::new() } else { format!("{text}\n") };
        let (before, known, after) = self
            .inherited
            .as_ref()
            .map_or_else(Default::default, |old| (lines(&old.movetext), old.moves.len(), lines(&old.trailer)));
        format!("{}\n{before}{}{after}", pgn::tag_lines(&self.tags), pgn::movetext(sitting, known))
    }
}

/// A file that is not there yet is empty, if its folder is.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let has_folder = || path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    match std::fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && has_folder() => return Ok(Vec::new()),
        Err(error) => return Err(error),
        Ok(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a plain file")),
        Ok(metadata) if metadata.len() > LARGEST_FILE_MEGABYTES << 20 => {
            return Err(io::Error::other(format!("it is larger than {LARGEST_FILE_MEGABYTES} MB")));
        }
        Ok(_) => {}
    }
    let mut content = Vec::new();
    std::fs::File::open(path)?.read_to_end(&mut content)?;
    if content.starts_with(b"\xff\xfe") || content.starts_with(b"\xfe\xff") || content.contains(&0) {
        return Err(io::Error::other("it is UTF-16 or not text; save it as UTF-8"));
    }
    Ok(content)
}
