//! Files and pasted text on their way into the library.

use std::io::Read;

use anyhow::{Result, ensure};
use serde::Serialize;
use shakmaty::{Position, Rank};

use super::guard::LARGEST_UPLOAD;
use super::library::{GameNumber, Import, Library};
use super::notation::foreign_position;
use super::refusal::{Refusal, explain};
use crate::board::to_fen;
use crate::coach::Progress;
use crate::input::unpacked;
use crate::language::Language;
use crate::pgn::sources;
use crate::session::archive::as_text;

pub const MOST_FAULTS: usize = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Uploaded {
    added: Vec<GameNumber>,
    /// The games that the library had already.
    known: Vec<GameNumber>,
    /// As PGN, if there was a position and no game.
    position: Option<String>,
    unread: usize,
    /// Only the first of each.
    faults: Vec<String>,
    repairs: Vec<String>,
}

pub fn upload(
    library: &Library,
    upload: &[u8],
    may_be_users: bool,
    progress: &Progress,
    language: Language,
) -> Result<Uploaded> {
    let Import { added, known, position, faults, repairs } = library.import(&text(upload)?, may_be_users, progress)?;
    let first = |all: &[anyhow::Error]| all.iter().take(MOST_FAULTS).map(|fault| explain(fault, language)).collect();
    Ok(Uploaded {
        position: position.filter(|_| added.is_empty() && known.is_empty()).map(|record| record.to_string()),
        added,
        known,
        unread: faults.len(),
        faults: first(&faults),
        repairs: first(&repairs),
    })
}

pub fn unpack(upload: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    unpacked(upload)?.take(LARGEST_UPLOAD as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LARGEST_UPLOAD, Refusal::LargeUpload);
    Ok(bytes)
}

/// The upload as PGN with at least one game. A bare FEN becomes a game without moves.
pub fn text(upload: &[u8]) -> Result<Vec<u8>> {
    let text = as_text(unpack(upload)?).unwrap_or_default();
    if let Some(line) = bare_fen(&text) {
        let start = foreign_position(line)?;
        let variant = if start.castles().mode().is_chess960() { "[Variant \"Chess960\"]\n" } else { "" };
        return Ok(format!("{variant}[FEN \"{}\"]\n\n*", to_fen(&start)).into_bytes());
    }
    ensure!(sources(&text).next().is_some(), Refusal::NoGame);
    Ok(text)
}

/// One line whose first word is a board's eight ranks, right or wrong.
fn bare_fen(text: &[u8]) -> Option<&str> {
    let line = str::from_utf8(text).ok()?.trim_start_matches('\u{feff}').trim();
    let ranks = line.split_whitespace().next()?.split('/').count();
    (ranks == Rank::ALL.len() && !line.contains('\n')).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_fen_is_a_game_without_moves_and_a_wrong_one_is_told_as_a_fen() {
        let read = |upload: &str| text(upload.as_bytes());
        let game = read("\u{feff}8/8/8/8/8/5k2/8/5K1R b - - 0 1\r\n").unwrap();
        assert_eq!(game, b"[FEN \"8/8/8/8/8/5k2/8/5K1R b - - 0 1\"]\n\n*");
        let error = read("8/8/8/8/8/8/8/5K1R w").unwrap_err();
        assert_eq!(error.to_string(), "Bad FEN: each side needs exactly one king");
    }
}
