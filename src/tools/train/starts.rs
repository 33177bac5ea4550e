//! The positions that playouts start from.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use shakmaty::{Bitboard, CastlingMode, Chess, Color, EnPassantMode, Position, Role, Setup, Square};

use crate::board::{Board, Move};

const CHESS960_CHANCE: f64 = 0.015;
const SMALL_ENDING_CHANCE: f64 = 0.07;
/// The first moves are the same in many games, and need little learning.
const FEWEST_PLIES: usize = 8;
const ROUT_CHANCE: f64 = 0.06;
const TRADING_CHANCE: f64 = 0.55;
const LEAST_TRADED_SHARE: f64 = 0.3;
/// Pawns are traded at this fraction of the pieces' rate.
const PAWNS_TRADED: f64 = 0.55;

/// Mostly a position of a human game. Those games lack Chess960 and bare endings, so a few of each are made up.
pub fn starting_point(games: &[Box<[Move]>], rng: &mut SmallRng) -> Option<Board> {
    if rng.random_bool(CHESS960_CHANCE) {
        return shuffled_start(rng);
    }
    if rng.random_bool(SMALL_ENDING_CHANCE) {
        return small_ending(rng);
    }
    let game = games.choose(rng)?;
    let mut board = Board::from(&Chess::default());
    let plies = rng.random_range(FEWEST_PLIES.min(game.len())..=game.len());
    game[..plies].iter().for_each(|&played| _ = board.play(played));
    if rng.random_bool(ROUT_CHANCE) {
        return after_losses(&board, rng);
    }
    if rng.random_bool(TRADING_CHANCE) { after_trades(&board, rng) } else { Some(board) }
}

/// Takes any share of the men off one side, as in a game at odds or against a beginner.
fn after_losses(board: &Board, rng: &mut SmallRng) -> Option<Board> {
    let loser = Color::from_white(rng.random());
    let share = rng.random();
    let men = board.side(loser).without(board.king(loser));
    without(board, men.into_iter().filter(|_| rng.random_bool(share)).collect())
}

/// Takes like men off both sides, pieces rather than pawns. People's games seldom reach a level ending, and a search does.
fn after_trades(board: &Board, rng: &mut SmallRng) -> Option<Board> {
    let mut traded = Bitboard::EMPTY;
    let piece_share = rng.random_range(LEAST_TRADED_SHARE..1.0);
    let minors = board.role(Role::Knight) | board.role(Role::Bishop);
    let pieces = [minors, board.role(Role::Rook), board.role(Role::Queen)].map(|kind| (kind, piece_share));
    for (kind, share) in pieces.into_iter().chain([(board.role(Role::Pawn), piece_share * PAWNS_TRADED)]) {
        let sides = Color::ALL.map(|color| kind & board.side(color));
        let trades = (0..sides[0].count().min(sides[1].count())).filter(|_| rng.random_bool(share)).count();
        traded.extend(sides.into_iter().flat_map(|men| men.into_iter().sample(rng, trades)));
    }
    without(board, traded)
}

fn without(board: &Board, men: Bitboard) -> Option<Board> {
    let mut setup = board.to_chess()?.to_setup(EnPassantMode::Legal);
    setup.castling_rights = Bitboard::EMPTY;
    setup.ep_square = None;
    men.into_iter().for_each(|square| setup.board.discard_piece_at(square));
    setup.position(CastlingMode::Standard).ok().as_ref().map(Board::from)
}

fn shuffled_start(rng: &mut SmallRng) -> Option<Board> {
    let mut setup = Setup { castling_rights: Bitboard::EMPTY, ..Setup::default() };
    for color in Color::ALL {
        let squares: Vec<Square> = Bitboard::from(color.backrank()).into_iter().collect();
        let mut pieces: Vec<_> = squares.iter().filter_map(|&square| setup.board.piece_at(square)).collect();
        pieces.shuffle(rng);
        squares.into_iter().zip(pieces).for_each(|(square, piece)| setup.board.set_piece_at(square, piece));
    }
    setup.position(CastlingMode::Chess960).ok().as_ref().map(Board::from)
}

fn small_ending(rng: &mut SmallRng) -> Option<Board> {
    const ROLES: [Role; 8] =
        [Role::Pawn, Role::Pawn, Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Rook, Role::Queen];
    let mut setup = Setup { turn: Color::from_white(rng.random()), ..Setup::empty() };
    for index in 0..rng.random_range(3..=7) {
        let role = if index < 2 { Role::King } else { *ROLES.choose(rng)? };
        setup.board.set_piece_at(*Square::ALL.choose(rng)?, role.of(Color::from_white(index % 2 == 0)));
    }
    setup.position(CastlingMode::Standard).ok().as_ref().map(Board::from)
}
