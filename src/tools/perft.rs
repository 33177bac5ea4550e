//! `ladya perft`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use shakmaty::{CastlingMode, Chess, Position};

use crate::board::{Board, parse_fen, perft_by_move, perft_table};
use crate::search::MAX_DEPTH;

#[derive(clap::Args)]
pub struct Arguments {
    /// Plies to count to
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,
    /// The position [default: the start of a game]
    #[arg(long)]
    fen: Option<String>,
    /// Read KQkq as Chess960 rights, and write castling as king takes rook
    #[arg(long)]
    chess960: bool,
}

pub fn run(arguments: &Arguments, output: &mut impl Write) -> io::Result<()> {
    let position = match &arguments.fen {
        Some(fen) => {
            parse_fen(fen, arguments.chess960).map_err(|error| io::Error::other(format!("bad FEN: {error}")))?
        }
        None => Chess::default(),
    };
    let counts = perft_by_move(&Board::from(&position), arguments.depth, &AtomicBool::new(false)).unwrap_or_default();
    let castling = if arguments.chess960 { CastlingMode::Chess960 } else { position.castles().mode() };
    writeln!(output, "{}", perft_table(&counts, castling))
}
