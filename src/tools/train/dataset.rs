//! Labelled positions on disk, in bulletformat: 32 bytes each, seen from the side to move.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use bulletformat::{BulletFormat, ChessBoard};
use shakmaty::{Chess, Color, Position, Role};

use super::{Context, Result};

const RECORD_BYTES: u64 = 32;
const LARGEST_SCORE: u16 = 3000;

/// A position with its score for White, in centipawns.
pub struct Labelled {
    pub position: Chess,
    pub white_score: i16,
}

impl Labelled {
    /// `None` for what the search never asks the network about: a check, or a score past all doubt.
    pub fn new(position: &Chess, white_score: i16) -> Option<Self> {
        let is_useful = !position.is_check() && white_score.unsigned_abs() <= LARGEST_SCORE;
        is_useful.then(|| Self { position: position.clone(), white_score })
    }
}

pub struct Writer {
    file: BufWriter<File>,
    path: PathBuf,
    count: u64,
}

impl Writer {
    /// Opens a data file to add to it, dropping the torn record that an interruption may have left.
    pub fn append(path: &Path) -> Result<Self> {
        let mut file = File::options().create(true).truncate(false).read(true).write(true).open(path).about(path)?;
        let length = file.metadata().about(path)?.len();
        let mut first = [0; RECORD_BYTES as usize];
        if length > 0 && (file.read_exact(&mut first).is_err() || decode(&first).is_none()) {
            return Err("it is not bulletformat, so it is left as it is").about(path);
        }
        let count = length / RECORD_BYTES;
        file.seek(SeekFrom::Start(count * RECORD_BYTES)).about(path)?;
        Ok(Self { file: BufWriter::new(file), path: path.to_owned(), count })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn write_game(&mut self, positions: &[Labelled], winner: Option<Color>) -> Result<()> {
        let result = winner.map_or(0.5, |color| color.fold_wb(1.0, 0.0));
        for Labelled { position, white_score } in positions {
            let board = position.board();
            let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| board.by_role(role).0);
            let bitboards = [board.white().0, board.black().0, pawns, knights, bishops, rooks, queens, kings];
            let record = ChessBoard::from_raw(bitboards, position.turn().fold_wb(0, 1), *white_score, result);
            ChessBoard::write_to_bin(&mut self.file, &[record.about(&self.path)?]).about(&self.path)?;
            self.count += 1;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().about(&self.path)
    }
}

/// Reads whole files into memory, where they can be shuffled.
pub fn load(paths: &[PathBuf]) -> Result<Vec<ChessBoard>> {
    let mut records = Vec::new();
    for path in paths {
        let file = File::open(path).about(path)?;
        let count = file.metadata().about(path)?.len() / RECORD_BYTES;
        records.try_reserve_exact(count as usize).about(path)?;
        let mut file = BufReader::new(file);
        for number in 1..=count {
            let mut bytes = [0; RECORD_BYTES as usize];
            file.read_exact(&mut bytes).about(path)?;
            records.push(decode(&bytes).ok_or_else(|| format!("record {number} is not bulletformat")).about(path)?);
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
    let in_range =
        (2..=32).contains(&record.occ.count_ones()) && record.result <= 2 && record.ksq | record.opp_ksq < 64;
    (in_range && record.into_iter().all(|(piece, _)| piece & 7 < 6)).then_some(record)
}
