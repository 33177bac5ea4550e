//! Syzygy endgame tables.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use shakmaty::{Chess, Position};
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use super::root::RootMove;
use super::{Report, score};
use crate::board::{Board, Game};

/// The rank of a win that the fifty-move rule cannot spoil. Wins that must hurry rank lower, by their distance.
const SAFE_WIN: i32 = 2000;
/// Ranks beyond this are wins or losses even under the fifty-move rule.
const DECISIVE: i32 = SAFE_WIN - 101;

pub struct Tablebases {
    tables: Tablebase<Chess>,
    fault: OnceLock<String>,
    fault_told: AtomicBool,
}

impl Tablebases {
    /// Opens the tables in a list of folders, written as in `PATH`. Also returns a line on each folder and bad file.
    pub fn open(folders: &str) -> (Option<Self>, Vec<String>) {
        let mut tables = Tablebase::new();
        let mut notices = Vec::new();
        for folder in std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let notice = match add_folder(&mut tables, &folder, &mut notices) {
                Ok(count) => format!("found {count} tablebase files in {}", folder.display()),
                Err(error) => format!("cannot read the tablebase folder {}: {error}", folder.display()),
            };
            notices.push(notice);
        }
        let any = tables.max_pieces() > 0;
        (any.then(|| Self { tables, fault: OnceLock::new(), fault_told: AtomicBool::new(false) }), notices)
    }

    /// The first damaged table that a probe met, told once.
    pub fn take_fault(&self) -> Option<&str> {
        self.fault.get().filter(|_| !self.fault_told.swap(true, Ordering::Relaxed)).map(String::as_str)
    }

    /// The tables' score, just after a capture or a pawn move: at other times the fifty-move count would blur it.
    #[inline(always)]
    pub(super) fn score(&self, board: &Board, ply: usize) -> Option<i32> {
        if board.halfmoves() == 0 && self.covers(board) { self.probe(board, ply) } else { None }
    }

    #[inline(never)]
    fn probe(&self, board: &Board, ply: usize) -> Option<i32> {
        Some(match self.note_fault(self.tables.probe_wdl_after_zeroing(&board.to_chess()?))? {
            Wdl::Win => score::TABLEBASE_WIN - ply as i32,
            Wdl::Loss => ply as i32 - score::TABLEBASE_WIN,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => score::DRAW,
        })
    }

    /// Ranks and sorts the root's moves. Changes nothing and returns false unless the tables know them all.
    pub(super) fn rank(&self, game: &Game, moves: &mut [RootMove]) -> bool {
        if !self.covers(game.board()) {
            return false;
        }
        let rank = |root: &RootMove| self.rank_move(game, game.checked(root.first())?);
        let Some(ranks) = moves.iter().map(rank).collect::<Option<Vec<i32>>>() else { return false };
        moves.iter_mut().zip(ranks).for_each(|(root, rank)| root.rank = rank);
        moves.sort_by_key(|root| -root.rank);
        true
    }

    fn rank_move(&self, game: &Game, legal: shakmaty::Move) -> Option<i32> {
        let mut next = game.clone();
        next.play(legal);
        if next.position().is_checkmate() {
            return Some(SAFE_WIN);
        }
        if next.repetitions() >= 3 {
            return Some(0);
        }
        let for_us = -self.note_fault(self.tables.probe_dtz(next.position()))?.ignore_rounding().0;
        let plies = (i32::from(next.board().halfmoves()) + for_us.abs()).min(SAFE_WIN / 2);
        // The search may choose among wins while there is time, but after a repetition only progress will do.
        let keys = game.repeatable_keys();
        let has_repeated = (1..keys.len()).any(|index| keys[..index].contains(&keys[index]));
        let urgency = if legal.is_zeroing() && plies <= 100 || plies < 90 && !has_repeated { 0 } else { plies };
        Some(if for_us > 0 {
            SAFE_WIN - urgency
        } else {
            for_us.signum() * (SAFE_WIN - if plies > 100 { plies } else { 0 })
        })
    }

    #[inline(always)]
    fn covers(&self, board: &Board) -> bool {
        board.occupied().count() <= self.tables.max_pieces() && !board.may_castle()
    }

    fn note_fault<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &probed {
            self.fault.get_or_init(|| format!("a tablebase file is damaged, so play goes on without it: {error}"));
        }
        probed.ok()
    }
}

/// Replaces each evaluation by what the tables say of the line's first move. A mate that the search found stays.
pub(super) fn show_ranks(report: &mut Report, ranked: &[RootMove]) {
    for line in report.lines.iter_mut().filter(|line| score::plies_to_mate(line.score).is_none()) {
        let rank = ranked.iter().find(|root| root.first() == line.moves[0]).map_or(0, |root| root.rank);
        line.score = if rank.abs() > DECISIVE { rank.signum() * score::TABLEBASE_WIN } else { score::DRAW };
    }
}

fn add_folder(tables: &mut Tablebase<Chess>, folder: &Path, notices: &mut Vec<String>) -> std::io::Result<usize> {
    let mut count = 0;
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "rtbw" || extension == "rtbz") {
            match tables.add_file(&path) {
                Ok(()) => count += 1,
                Err(error) => notices.push(format!("the tablebase file {} is not used: {error}", path.display())),
            }
        }
    }
    Ok(count)
}
