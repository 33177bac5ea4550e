//! Labelled positions on disk, in bulletformat: 32 bytes each, seen from the side to move.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bulletformat::{BulletFormat, ChessBoard};
use shakmaty::{Color, Role};

use super::named;
use crate::board::Board;

const RECORD_BYTES: u64 = 32;
pub const LARGEST_SCORE: i32 = 3000;

/// The record of a position with the mover's score in centipawns, as from a drawn game. `None` for what the search
/// never asks the network about: a check, or a score past all doubt.
pub fn record(board: &Board, score: i32) -> Option<ChessBoard> {
    if board.in_check() || !(-LARGEST_SCORE..=LARGEST_SCORE).contains(&score) || board.occupied().count() > 32 {
        return None;
    }
    let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| board.role(role).0);
    let (white, black) = (board.side(Color::White).0, board.side(Color::Black).0);
    let bitboards = [white, black, pawns, knights, bishops, rooks, queens, kings];
    ChessBoard::from_raw(bitboards, board.turn().fold_wb(0, 1), board.turn().fold_wb(score, -score) as i16, 0.5).ok()
}

/// Writes the game's result into its records, each of which is given with its side to move.
pub fn with_result(
    game: impl IntoIterator<Item = Option<(ChessBoard, Color)>>,
    winner: Option<Color>,
) -> impl Iterator<Item = ChessBoard> {
    let result = move |mover| winner.map_or(1, |winner| 2 * u8::from(winner == mover));
    game.into_iter().flatten().map(move |(record, mover)| ChessBoard { result: result(mover), ..record })
}

pub struct Writer {
    file: File,
    path: PathBuf,
    count: u64,
}

impl Writer {
    /// Opens a data file to add to it, dropping the torn record that an interruption may have left.
    pub fn append(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::options().create(true).truncate(false).read(true).write(true).open(path)?;
            file.try_lock().context("another process is writing to it")?;
            let length = file.metadata()?.len();
            let mut first = [0; RECORD_BYTES as usize];
            let is_data = length == 0 || file.read_exact(&mut first).is_ok() && decode(&first).is_some();
            ensure!(is_data, "it is not bulletformat, so it is left as it is");
            Ok(Self { file, path: path.to_owned(), count: length / RECORD_BYTES })
        };
        let mut writer: Self = open().with_context(named(path))?;
        writer.truncate(writer.count)?;
        Ok(writer)
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn truncate(&mut self, count: u64) -> Result<()> {
        self.count = count;
        let cut = self.file.set_len(count * RECORD_BYTES).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).with_context(named(&self.path))
    }

    pub fn write(&mut self, records: &[ChessBoard]) -> Result<()> {
        self.count += records.len() as u64;
        std::io::Write::write_all(&mut self.file, ChessBoard::as_bytes_slice(records)).with_context(named(&self.path))
    }
}

/// Reads whole files into memory, where they can be taken in any order.
pub fn load(paths: &[PathBuf]) -> Result<Vec<ChessBoard>> {
    let count = |path: &PathBuf| path.metadata().map(|file| file.len() / RECORD_BYTES).with_context(named(path));
    let counts = paths.iter().map(count).collect::<Result<Vec<u64>>>()?;
    let mut records = Vec::new();
    records.try_reserve_exact(counts.iter().sum::<u64>() as usize).context("the data does not fit in memory")?;
    crate::search::request_huge_pages(records.spare_capacity_mut());
    for (path, count) in paths.iter().zip(counts) {
        let mut file = BufReader::with_capacity(1 << 20, File::open(path).with_context(named(path))?);
        for number in 1..=count {
            let mut bytes = [0; RECORD_BYTES as usize];
            file.read_exact(&mut bytes).with_context(named(path))?;
            let fault = || format!("{}: record {number} is not bulletformat", path.display());
            records.push(decode(&bytes).with_context(fault)?);
        }
    }
    Ok(records)
}

fn decode(bytes: &[u8; RECORD_BYTES as usize]) -> Option<ChessBoard> {
    let record = ChessBoard {
        occ: u64::from_le_bytes(bytes[..8].try_into().ok()?),
        pcs: bytes[8..24].try_into().ok()?,
        score: i16::from_le_bytes([bytes[24], bytes[25]]),
        result: bytes[26],
        ksq: bytes[27],
        opp_ksq: bytes[28],
        extra: [0; 3],
    };
    // A piece is four bits, and none has both of the middle two set.
    let pieces = u128::from_le_bytes(record.pcs);
    let are_pieces = pieces & pieces >> 1 & (u128::MAX / 15 * 2) == 0;
    let in_range =
        (2..=32).contains(&record.occ.count_ones()) && record.result <= 2 && record.ksq | record.opp_ksq < 64;
    (are_pieces && in_range).then_some(record)
}
