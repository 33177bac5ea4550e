//! The flags that say who Ladya plays as. Each setting lasts until it is changed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::{Book, Roster};
use crate::files::named;
use crate::pgn::Fault;
use crate::session::{Action, Opponent, Session, ShelfId};
use crate::skill::{Rating, Style};

/// Given in place of a file name, this word turns the setting off.
const NO_FILE: &str = "none";

#[derive(clap::Args)]
pub struct FaceArguments {
    /// Play as this character, at levels 3 to 19 [default: as in the last game]
    #[arg(long, ignore_case = true)]
    style: Option<Style>,
    /// Play like a player of these games, at their rating unless --elo or --follow is given; "none" ends that
    #[arg(long, value_name = "FILE")]
    imitate: Option<PathBuf>,
    /// Whom to imitate; a surname will do [default: the commonest name in the file]
    #[arg(long, value_name = "NAME", requires = "imitate")]
    player: Option<String>,
    /// Keep to your repertoire, in PGN or a Polyglot book; "none" ends that
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl FaceArguments {
    /// A file that cannot be used is named, and its setting stays as it was.
    pub fn apply(&self, session: &mut Session, has_own_rating: bool) {
        let mut face = session.state().player.face;
        face.style = self.style.unwrap_or(face.style);
        let mut rating = None;
        match self.imitate.as_deref() {
            Some(path) if path == NO_FILE => face.imitated = None,
            Some(path) if let Some((id, theirs)) = reported(path, self.keep_imitation(session, path)) => {
                face.imitated = Some(id);
                rating = Some(theirs).filter(|_| !has_own_rating);
            }
            _ => {}
        }
        match self.book.as_deref() {
            Some(path) if path == NO_FILE => face.repertoire = None,
            Some(path) => face.repertoire = reported(path, keep_repertoire(session, path)).or(face.repertoire),
            None => {}
        }
        if face != session.state().player.face {
            session.apply(Action::SetFace(face));
        }
        if let Some(rating) = rating {
            session.apply(Action::SetOpponent(Opponent::Rated(rating)));
        }
    }

    fn keep_imitation(&self, session: &mut Session, path: &Path) -> Result<(ShelfId, Rating)> {
        let imitation = Roster::open(path, &mut tell_fault(path))?.imitation(self.player.as_deref().unwrap_or(""))?;
        let rating = imitation.rating;
        Ok((session.keep_imitation(imitation)?, rating))
    }
}

fn keep_repertoire(session: &mut Session, path: &Path) -> Result<ShelfId> {
    session.keep_repertoire(Book::open(path, &mut tell_fault(path))?)
}

fn tell_fault(path: &Path) -> impl FnMut(Fault) {
    |fault| warn(format_args!("{}, {fault}", path.display()))
}

fn reported<T>(path: &Path, outcome: Result<T>) -> Option<T> {
    outcome.with_context(named(path)).inspect_err(|error| warn(format_args!("{error:#}"))).ok()
}

/// For a fault after which play goes on.
pub fn warn(fault: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "ladya: {fault}");
}
