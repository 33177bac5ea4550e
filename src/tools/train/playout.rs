//! Very quick games, a few microseconds a move, that wander through positions like those that a search visits.

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::rngs::SmallRng;

use super::popularity::Popularity;
use crate::board::{Board, MAX_MOVES, Move};
use crate::eval::cpu::Cpu;
use crate::eval::is_sure_win;
use crate::skill::glance::Glancer;

pub const MOST_PLIES: usize = 50;
const LONGEST_SHUFFLE: u8 = 16;
/// The quiet moves that are looked at in a level game. The leader looks at fewer, which keeps games close and trades
/// material for other things.
const LEVEL_LOOKS: i32 = 4;
const LEAD_PER_LOOK: i32 = 190;
const MOST_LOOKS: i32 = 7;
/// A move of a piece that could be won is this many times as likely to be looked at.
const ESCAPE_WEIGHT: f32 = 12.0;
const MOST_DRAWS: usize = 16;
/// Past this lead, in score units, a game may end at any move.
const DECIDED_SCORE: i32 = 850;
const RESIGNING_CHANCE: f64 = 0.3;

/// A position of a playout, the move made in it, and that move's score for the mover.
pub struct Ply {
    pub board: Board,
    pub played: Move,
    pub score: i32,
    /// The evaluation before the move.
    pub standing: i32,
}

/// Fills `plies` anew, with `length` of them at most. Each move is the best at a glance among the sound captures and a few other moves.
#[inline(always)]
pub fn play_out(
    glancer: &mut Glancer<impl Cpu>,
    (mut board, length): (Board, usize),
    popularity: &Popularity,
    plies: &mut Vec<Ply>,
    rng: &mut SmallRng,
) {
    glancer.restart(&board);
    plies.clear();
    let mut score = 0;
    for number in 0..length {
        let looks = (LEVEL_LOOKS - score / LEAD_PER_LOOK).clamp(1, MOST_LOOKS) as usize;
        let own_last = number.checked_sub(2).map_or(Move::NONE, |earlier| plies[earlier].played);
        let standing = glancer.evaluate(&board);
        let mut best: Option<(i32, Move)> = None;
        for &legal in &candidates(&board, looks, own_last, popularity, rng) {
            let floor = best.map(|(value, _)| value);
            best = glancer.value_above(&board, legal, floor).map(|value| (value, legal)).or(best);
        }
        let Some((value, played)) = best else { break };
        if is_sure_win(&board) || board.lacks_mating_material() {
            break;
        }
        plies.push(Ply { board: board.clone(), played, score: value, standing });
        glancer.advance(&mut board, played);
        score = -value;
        let resigns = value.abs() >= DECIDED_SCORE && rng.random_bool(RESIGNING_CHANCE);
        if resigns || usize::from(board.halfmoves()).min(number) >= LONGEST_SHUFFLE.into() {
            break;
        }
    }
}

/// The sound captures, and up to `looks` sound quiet moves, drawn by their popularity. In check, every move.
#[inline(always)]
fn candidates(
    board: &Board,
    looks: usize,
    own_last: Move,
    popularity: &Popularity,
    rng: &mut SmallRng,
) -> ArrayVec<Move, MAX_MOVES> {
    if board.in_check() {
        return board.legal_moves();
    }
    let is_sound = |generated: Move| board.is_safe(generated) && board.see_at_least(generated, 0);
    let mut chosen = ArrayVec::new();
    let mut quiets = ArrayVec::new();
    board.noisy_moves(&mut chosen);
    chosen.retain(|noisy| is_sound(*noisy));
    board.quiet_moves(&mut quiets);

    let en_prise = board.tactics(&board.threats()).en_prise;
    let mut running_totals = ArrayVec::<f32, MAX_MOVES>::new();
    let mut total = 0.0;
    for &quiet in &quiets {
        total += popularity.of(board, quiet) * if en_prise.contains(quiet.origin()) { ESCAPE_WEIGHT } else { 1.0 };
        running_totals.push(total);
    }
    let enough = chosen.len() + looks;
    for _ in 0..MOST_DRAWS {
        let drawn = total * rng.random::<f32>();
        let Some(&quiet) = quiets.get(running_totals.partition_point(|&so_far| so_far < drawn)) else { break };
        let takes_back = quiet == Move::normal(own_last.target(), own_last.origin());
        if !takes_back && !chosen.contains(&quiet) && is_sound(quiet) {
            chosen.push(quiet);
        }
        if chosen.len() == enough {
            break;
        }
    }
    chosen
}
