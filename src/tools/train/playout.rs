//! Very quick games, a few microseconds a move, that wander through positions like those that a search visits.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use shakmaty::{Bitboard, CastlingMode, Chess, Color, EnPassantMode, Position, Role, Setup, Square};

use crate::board::{Board, Move};
use crate::eval::cpu::Cpu;
use crate::eval::is_sure_win;
use crate::skill::glance::Glancer;

const CHESS960_CHANCE: f64 = 0.015;
const SMALL_ENDING_CHANCE: f64 = 0.05;
/// The first moves are the same in many games, and need little learning.
const FEWEST_PLIES: usize = 8;
const ROUT_CHANCE: f64 = 0.06;
const TRADING_CHANCE: f64 = 0.35;
const LEAST_TRADED_SHARE: f64 = 0.2;
/// Pawns are traded this much as often as pieces.
const PAWNS_TRADED: f64 = 0.35;
const SHORTEST: usize = 12;
const LONGEST: usize = 50;
const LONGEST_SHUFFLE: u8 = 16;
const RANDOM_MOVE_CHANCE: f64 = 0.01;
/// The leader looks at fewer of its quiet moves, which keeps games close and trades material for other things.
const LEVEL_SHARE: f64 = 0.7;
const LEAD_FOR_BLINDNESS: f64 = 1800.0;
const LEAST_SHARE: f64 = 0.1;
/// Past this lead, in score units, a game may end at any move.
const DECIDED_SCORE: i32 = 900;
const RESIGNING_CHANCE: f64 = 0.3;

/// A position of a playout, the move made in it, and what the mover thought of that.
pub struct Ply {
    pub board: Board,
    pub played: Move,
    /// A random move, such as a search tries and refutes.
    pub aside: Move,
    pub score: i32,
}

/// Mostly a point in a human game. Those lack Chess960 and bare endings, so a few of each are made up.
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

/// Each move is the best at a glance among the sound captures and a random share of the other moves.
#[inline(always)]
pub fn play_out(cpu: impl Cpu, mut board: Board, rng: &mut SmallRng) -> Vec<Ply> {
    let mut glancer = Glancer::new(cpu, &board);
    let (mut plies, mut score) = (Vec::<Ply>::with_capacity(LONGEST), 0);
    for number in 0..rng.random_range(SHORTEST..=LONGEST) {
        let mut moves = board.legal_moves();
        let share = (LEVEL_SHARE - f64::from(score) / LEAD_FOR_BLINDNESS).clamp(LEAST_SHARE, 1.0);
        let seen = if board.in_check() { moves.len() } else { 1 + (share * moves.len() as f64) as usize };
        let seen = moves.partial_shuffle(rng, seen).0.len();
        moves.reverse();
        let takes_back = |legal: Move| number >= 2 && legal.target() == plies[number - 2].played.origin();
        let mut best: Option<(i32, Move)> = None;
        for (index, &legal) in moves.iter().enumerate() {
            let is_wanted = board.is_noisy(legal) || index < seen && !takes_back(legal);
            if is_wanted && board.see_at_least(legal, 0) || best.is_none() && index + 1 >= seen {
                let floor = best.map(|(value, _)| value);
                best = glancer.value_above(&board, legal, floor).map(|value| (value, legal)).or(best);
            }
        }
        let Some((value, choice)) = best else { break };
        let played = if rng.random_bool(RANDOM_MOVE_CHANCE) { moves[0] } else { choice };
        let resigns = value.abs() >= DECIDED_SCORE && rng.random_bool(RESIGNING_CHANCE);
        if resigns || is_sure_win(&board) || board.lacks_mating_material() {
            break;
        }
        plies.push(Ply { board: board.clone(), played, aside: moves[0], score: value });
        glancer.advance(&mut board, played);
        score = -value;
        if usize::from(board.halfmoves()).min(number) >= LONGEST_SHUFFLE.into() {
            break;
        }
    }
    plies
}
