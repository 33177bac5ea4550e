//! A first pass over the inputs, so that what will be refused is refused before any game is reviewed.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::destination::is_standard;
use super::inventory::Inventory;
use crate::files::named;
use crate::input::open_input;
use crate::pgn::Reader;

/// How many bytes are surveyed, unpacked and over all the files together. Beyond that, only each file's beginning is
/// read.
const MOST_SURVEYED_BYTES: u64 = 32 << 20;

/// Returns how many games there are, if all could be read: a pipe can be read only once.
pub fn survey(paths: &[PathBuf], out: Option<&Path>, inventory: &mut Inventory) -> Result<Option<u64>> {
    let mut bytes_left = MOST_SURVEYED_BYTES;
    let mut games = 0;
    let mut has_pipe = false;
    for path in paths {
        if is_pipe(path)? {
            has_pipe = true;
            continue;
        }
        let mut input = open_input(path).with_context(named(path))?.take(bytes_left);
        for passage in Reader::new(&mut input).passages() {
            let passage = passage.with_context(named(path))?;
            games += u64::from(passage.game.is_some());
            inventory.add(&passage);
        }
        bytes_left = input.limit();
    }
    let is_complete = !has_pipe && bytes_left > 0;
    if let Some(out) = out.filter(|_| is_complete) {
        inventory.require_all_of(out)?;
    }
    Ok(is_complete.then_some(games))
}

fn is_pipe(path: &Path) -> Result<bool> {
    if is_standard(path) {
        ensure!(!io::stdin().is_terminal(), "name a PGN file, or pipe one in");
        return Ok(true);
    }
    let metadata = fs::metadata(path).with_context(named(path))?;
    ensure!(!metadata.is_dir(), "{}: it is a folder; name the PGN files in it", path.display());
    Ok(!metadata.is_file())
}
