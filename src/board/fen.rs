//! Writing and reading FEN. A fault with an obvious repair is repaired, and any other is named in an error.

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{Board, CastlingMode, Chess, Color, EnPassantMode, Position, PositionErrorKinds as Kinds, Setup};

/// shakmaty's move list has 270 places, and any pawn may become a queen. With any other pieces beside them, a search
/// by simulated annealing finds at most 265 moves for 20 queens, and 271 for 22.
const MOST_QUEENS_AND_PAWNS: usize = 20;
pub const CHESS960_STARTS: u32 = 960;

#[derive(Clone, Debug, thiserror::Error)]
pub enum PositionError {
    #[error("{0}")]
    Syntax(#[from] ParseFenError),
    #[error("each side needs exactly one king")]
    Kings,
    #[error("a pawn stands on the first or last rank")]
    PawnOnBackRank,
    #[error("the side that is not to move has its king in check")]
    OppositeCheck,
    #[error("a side has more than {MOST_QUEENS_AND_PAWNS} queens and pawns, which could overflow the move list")]
    TooManyQueens,
    #[error("it is not a position of chess or Chess960")]
    Variant,
}

/// The FEN has an en passant square only if the capture is legal.
pub fn to_fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// Missing fields get their defaults, and castling rights and an en passant square that cannot hold are dropped.
/// Unless `chess960` is set, `KQkq` count only for a king and rook on their usual squares.
pub fn parse_fen(text: &str, chess960: bool) -> Result<Chess, PositionError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let setup =
        fields.join(" ").parse::<Fen>().or_else(|error| without_epd_operations(&fields).ok_or(error))?.into_setup();
    let queens_to_be = setup.board.queens() | setup.board.pawns();
    if Color::ALL.iter().any(|&color| (queens_to_be & setup.board.by_color(color)).count() > MOST_QUEENS_AND_PAWNS) {
        return Err(PositionError::TooManyQueens);
    }
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err(PositionError::Variant);
    }
    let names_rook_files = fields.get(2).is_some_and(|rights| rights.contains(|c| matches!(c, 'a'..='h' | 'A'..='H')));
    let mode = if chess960 || names_rook_files { CastlingMode::detect(&setup) } else { CastlingMode::Standard };
    repair(Setup { promoted: Default::default(), ..setup }, mode)
}

/// A FEN that a person has brought from elsewhere. Most programs write `KQkq` for a start of Chess960.
pub fn parse_pasted_fen(text: &str) -> Result<Chess, PositionError> {
    let usual = parse_fen(text, false)?;
    if is_chess960_start(usual.board()) { parse_fen(text, true) } else { Ok(usual) }
}

/// Whether the pieces stand as at the start of a Chess960 game, where `KQkq` can only mean Chess960 castling.
pub fn is_chess960_start(board: &Board) -> bool {
    (0..CHESS960_STARTS).any(|number| Board::chess960(number) == *board)
}

/// An EPD line has operations such as `bm Qg6;` where a FEN has its counters.
fn without_epd_operations(fields: &[&str]) -> Option<Fen> {
    let has_operations = fields.len() > 4 && fields.last()?.ends_with(';');
    has_operations.then(|| fields[..4].join(" ").parse().ok())?
}

pub(super) fn repair(setup: Setup, mode: CastlingMode) -> Result<Chess, PositionError> {
    let error = match setup.clone().position::<Chess>(mode) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    let kinds = error.kinds();
    if setup.ep_square.is_some() && (kinds.contains(Kinds::INVALID_EP_SQUARE) || passed_square_hides_a_check(&setup)) {
        return repair(Setup { ep_square: None, ..setup }, mode);
    }
    error
        .ignore_invalid_castling_rights()
        .or_else(shakmaty::PositionError::ignore_too_much_material)
        .or_else(shakmaty::PositionError::ignore_impossible_check)
        .map_err(|_| {
            if kinds.intersects(Kinds::EMPTY_BOARD | Kinds::MISSING_KING | Kinds::TOO_MANY_KINGS) {
                PositionError::Kings
            } else if kinds.contains(Kinds::PAWNS_ON_BACKRANK) {
                PositionError::PawnOnBackRank
            } else if kinds.contains(Kinds::OPPOSITE_CHECK) {
                PositionError::OppositeCheck
            } else {
                PositionError::Variant
            }
        })
}

/// shakmaty would allow en passant while a knight or another pawn gives check, as no game can come to that.
fn passed_square_hides_a_check(setup: &Setup) -> bool {
    let board = &setup.board;
    let passed = setup.ep_square.and_then(|square| square.offset(setup.turn.fold_wb(-8, 8)));
    board.king_of(setup.turn).is_some_and(|king| {
        let checkers = board.attacks_to(king, !setup.turn, board.occupied()) & board.steppers();
        checkers.into_iter().any(|checker| Some(checker) != passed)
    })
}
