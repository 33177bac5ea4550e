//! Syzygy tables on disk: finding them, and telling the user what is wrong with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use shakmaty::{Chess, Position};
use shakmaty_syzygy::{Dtz, MaybeRounded, Metric, ProbeError, SyzygyError, Tablebase, Wdl};

use super::Tablebases;
use super::tablebase::Tables;

const OTHER_OPEN_FILES: u64 = 256;
const WITHOUT_WDL: &str = "the search goes on without it";
const WITHOUT_DTZ: &str = "moves keep the result, but a long win may fall to the fifty-move rule";

impl Tablebases {
    /// Opens the tables in a list of folders, written as in `PATH`. Also returns notices for the user: one for each
    /// folder and each bad file, and one each if WDL or DTZ files are missing.
    pub fn open(folders: &str) -> (Option<Self>, Vec<String>) {
        let mut files = Files::default();
        let mut names = BTreeSet::new();
        let mut notices = Vec::new();
        for folder in std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let notice = match files.add_folder(&folder, &mut names, &mut notices) {
                Ok(count) => format!("found {count} tablebase files in {}", folder.display()),
                Err(error) => format!("cannot read the tablebase folder {}: {error}", folder.display()),
            };
            notices.push(notice);
        }
        if !names.is_empty() {
            // Each table stays open once probed: 1,020 files for six pieces, where macOS allows 256 at first.
            // If the limit cannot be raised, a probe that runs into it is reported.
            let _ = rlimit::increase_nofile_limit(names.len() as u64 + OTHER_OPEN_FILES);
        }
        for (kind, extension, effect) in
            [("WDL", "rtbw", "their DTZ files are of no use"), ("DTZ", "rtbz", WITHOUT_DTZ)]
        {
            let partners = names.iter().map(|name| name.with_extension(extension));
            let missing: Vec<PathBuf> = partners.filter(|partner| !names.contains(partner)).collect();
            if let Some(first) = missing.first() {
                notices.push(format!("missing {kind} files: {}, such as {}; {effect}", missing.len(), first.display()));
            }
        }
        ((!names.is_empty()).then(|| Self::new(Arc::new(files))), notices)
    }
}

#[derive(Clone, Copy)]
enum Fault {
    MissingWdl,
    MissingDtz,
    /// The system refused to open or read a file, as when it has no descriptor left. The next probe tries again.
    Unreadable,
    Damaged,
}

#[derive(Default)]
struct Files {
    tables: Tablebase<Chess>,
    /// The first fault of each kind, and whether it has been reported.
    faults: [(OnceLock<String>, AtomicBool); 4],
}

impl Files {
    fn add_folder(
        &mut self,
        folder: &Path,
        names: &mut BTreeSet<PathBuf>,
        notices: &mut Vec<String>,
    ) -> std::io::Result<usize> {
        let mut count = 0;
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "rtbw" || extension == "rtbz") {
                match self.tables.add_file(&path) {
                    Ok(()) => {
                        count += 1;
                        names.extend(path.file_name().map(PathBuf::from));
                    }
                    Err(error) => notices.push(format!("the tablebase file {} is not used: {error}", path.display())),
                }
            }
        }
        Ok(count)
    }

    fn note(&self, error: SyzygyError) {
        let (metric, material, cause) = match &error {
            SyzygyError::MissingTable { metric, material } => (metric, material, None),
            SyzygyError::ProbeFailed { metric, material, error } => (metric, material, Some(&**error)),
            SyzygyError::Castling | SyzygyError::TooManyPieces => return,
        };
        let (extension, missing, effect) = match metric {
            Metric::Wdl => ("rtbw", Fault::MissingWdl, WITHOUT_WDL),
            Metric::Dtz => ("rtbz", Fault::MissingDtz, WITHOUT_DTZ),
        };
        let (fault, state) = match cause {
            None => (missing, "is missing"),
            Some(ProbeError::Read { .. }) => (Fault::Unreadable, "cannot be read for now"),
            Some(_) => (Fault::Damaged, "is damaged"),
        };
        self.faults[fault as usize].0.get_or_init(|| {
            let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
            format!("the tablebase file {material}.{extension} {state}{cause}; {effect}")
        });
    }
}

impl Tables for Files {
    fn most_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    fn wdl(&self, position: &Chess) -> Option<Wdl> {
        self.tables.probe_wdl_after_zeroing(position).map_err(|error| self.note(error)).ok()
    }

    fn dtz(&self, position: &Chess) -> Option<i32> {
        let dtz = self.tables.probe_dtz(position).map_err(|error| self.note(error)).ok()?;
        Some(likeliest_plies(dtz, position.halfmoves()))
    }

    fn take_faults(&self) -> Vec<String> {
        self.faults
            .iter()
            .filter_map(|(text, told)| text.get().filter(|_| !told.swap(true, Relaxed)).cloned())
            .collect()
    }
}

/// Most tables count whole moves, and so may be a ply short, which decides a game at the fifty-move limit. It is nearly
/// always the winner who mates, captures or pushes, so a win takes an odd number of plies and a loss an even one. With
/// the count at zero, the tables' result is exact as it stands.
fn likeliest_plies(dtz: MaybeRounded<Dtz>, halfmoves: u32) -> i32 {
    match dtz {
        MaybeRounded::Rounded(Dtz(plies @ 1..)) if halfmoves > 0 => plies | 1,
        MaybeRounded::Rounded(Dtz(plies @ ..=-1)) if halfmoves > 0 => plies - plies.rem_euclid(2),
        _ => dtz.ignore_rounding().0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_distance_ends_on_the_winners_move() {
        let rounded = |plies, halfmoves| likeliest_plies(MaybeRounded::Rounded(Dtz(plies)), halfmoves);
        assert_eq!([30, 31, -31, -32, 0].map(|plies| rounded(plies, 70)), [31, 31, -32, -32, 0]);
        assert_eq!(rounded(100, 0), 100);
        assert_eq!(likeliest_plies(MaybeRounded::Precise(Dtz(30)), 70), 30);
    }
}
