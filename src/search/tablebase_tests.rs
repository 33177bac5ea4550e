//! The use of tablebases, against tables for K+Q, K+R and K+P against a king that are solved here from the rules.

use std::sync::{Arc, LazyLock};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use shakmaty::{CastlingMode, Chess, Color, Position, Role, Setup, Square};
use shakmaty_syzygy::Wdl;

use super::tablebase::Tables;
use super::{Limits, Report, Request, Searcher, Signals, Tablebases, score};
use crate::board::Game;
use crate::board::tests::game_from;

/// In the order of solving: the pawn ending needs the tables of the pieces that it promotes to.
const ROLES: [Role; 3] = [Role::Queen, Role::Rook, Role::Pawn];
/// The piece's square, the two kings with White's on the left half, and the side to move.
const PLACINGS: usize = 64 * 32 * 64 * 2;

/// `None` for a material that is not solved here. White has the piece.
fn index(position: &Chess) -> Option<usize> {
    let board = position.board();
    let piece = (board.occupied() & !board.kings()).single_square().filter(|&square| board.white().contains(square))?;
    let table = ROLES.iter().position(|&role| board.role_at(piece) == Some(role))?;
    let (white, black) = (board.king_of(Color::White)? as usize, board.king_of(Color::Black)? as usize);
    let mirror = if white % 8 < 4 { 0 } else { 7 };
    let kings = (white / 8 * 4 + (white ^ mirror) % 8) * 64 + (black ^ mirror);
    Some(((table * 64 + (piece as usize ^ mirror)) * 2048 + kings) * 2 + position.turn() as usize)
}

fn placing(index: usize, halfmoves: u32) -> Option<Chess> {
    let square = |number: usize| Square::new(number as u32 % 64);
    let white = index / 128 % 32;
    let pieces = [
        (square(index / 4096), ROLES[index / PLACINGS].of(Color::White)),
        (square(white / 4 * 8 + white % 4), Color::White.king()),
        (square(index / 2), Color::Black.king()),
    ];
    let setup = Setup {
        board: pieces.into_iter().collect(),
        turn: Color::from_white(index % 2 == 1),
        halfmoves,
        ..Setup::empty()
    };
    let position = setup.position::<Chess>(CastlingMode::Standard);
    position
        .or_else(shakmaty::PositionError::ignore_impossible_check)
        .ok()
        .filter(|it| it.board().occupied().count() == 3)
}

/// Where White wins, the plies to the mate or to the next pawn move that keeps the win.
static DISTANCES: LazyLock<Vec<Option<u8>>> = LazyLock::new(|| {
    let mut distances = vec![None; ROLES.len() * PLACINGS];
    solve(&mut distances, 0..2 * PLACINGS);
    for pawn_rank in (1..7).rev() {
        let first = 2 * PLACINGS + pawn_rank * PLACINGS / 8;
        solve(&mut distances, first..first + PLACINGS / 8);
    }
    distances
});

/// Retrograde analysis of a set of placings that only a capture or a pawn move leads out of.
fn solve(distances: &mut [Option<u8>], placings: std::ops::Range<usize>) {
    let mut open = Vec::new();
    for (own, position) in placings.filter_map(|own| Some((own, placing(own, 0)?))) {
        let after = |legal| index(&position.clone().play(legal).unwrap());
        let (zeroing, others): (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(|it| it.is_zeroing());
        if position.is_checkmate() {
            distances[own] = Some(0);
        } else if zeroing.iter().any(|&legal| after(legal).is_some_and(|next| distances[next].is_some())) {
            distances[own] = Some(1);
        } else if position.turn().is_white() || zeroing.is_empty() && !others.is_empty() {
            open.push((own, others.into_iter().filter_map(after).collect::<Vec<_>>()));
        }
    }
    for plies in 1..40 {
        open.retain(|(own, nexts)| {
            let is_nearer = |&next: &usize| distances[next].is_some_and(|distance| distance < plies);
            let is_won = if own % 2 == 1 { nexts.iter().any(is_nearer) } else { nexts.iter().all(is_nearer) };
            distances[*own] = is_won.then_some(plies);
            !is_won
        });
    }
}

fn distance(position: &Chess) -> Option<u8> {
    DISTANCES[index(position)?]
}

struct Solved {
    has_distances: bool,
}

impl Tables for Solved {
    fn most_pieces(&self) -> usize {
        3
    }

    fn wdl(&self, position: &Chess) -> Option<Wdl> {
        let result = distance(position).map_or(Wdl::Draw, |_| position.turn().fold_wb(Wdl::Win, Wdl::Loss));
        (index(position).is_some() || position.is_insufficient_material()).then_some(result)
    }

    fn dtz(&self, position: &Chess) -> Option<i32> {
        let plies = distance(position).map_or(0, |plies| position.turn().fold_wb(1, -1) * i32::from(plies.max(1)));
        self.wdl(position).filter(|_| self.has_distances).map(|_| plies)
    }

    fn take_faults(&self) -> Vec<String> {
        Vec::new()
    }
}

fn tablebases(has_distances: bool) -> Tablebases {
    Tablebases::new(Arc::new(Solved { has_distances }))
}

fn search(searcher: &mut Searcher, game: &Game, tablebases: &Tablebases, nodes: u64) -> Report {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let signals = Signals::starting_now();
    searcher.search(&Request { tablebases: Some(tablebases), ..Request::plain(game, &limits, &signals) }, &mut |_| {})
}

fn random_indices(role: Role) -> impl Iterator<Item = usize> {
    let first = ROLES.iter().position(|&other| other == role).unwrap() * PLACINGS;
    let mut dice = ChaCha8Rng::seed_from_u64(2026);
    std::iter::repeat_with(move || first + dice.random_range(0..PLACINGS))
}

/// Plays White against the longest defence, and returns whether it mates before a rule draws the game.
fn wins(start: Chess, tablebases: &Tablebases, nodes: u64) -> bool {
    let mut game = Game::new(start);
    let mut searcher = Searcher::new(1024).unwrap();
    while !game.position().is_game_over() && game.board().halfmoves() < 100 && game.repetitions() < 3 {
        let chosen = if game.board().turn().is_white() {
            search(&mut searcher, &game, tablebases, nodes).best_move().and_then(|best| game.checked(best))
        } else {
            let resistance = |&legal: &_| distance(&game.position().clone().play(legal).unwrap()).unwrap_or(u8::MAX);
            game.position().legal_moves().into_iter().max_by_key(resistance)
        };
        game.play(chosen.unwrap());
    }
    game.position().is_checkmate()
}

#[test]
fn the_solved_tables_have_the_known_longest_mates_of_10_and_16_moves() {
    let longest = |table: &[Option<u8>]| table.iter().skip(1).step_by(2).flatten().max().copied();
    assert_eq!(DISTANCES.chunks(PLACINGS).take(2).map(longest).collect::<Vec<_>>(), [Some(19), Some(31)]);
}

#[test]
fn the_shortest_search_keeps_and_shows_the_result_with_or_without_distances() {
    let mut searcher = Searcher::new(64).unwrap();
    for has_distances in [true, false] {
        let positions = random_indices(Role::Pawn).filter_map(|index| placing(index, 0));
        for position in positions.filter(|position| !position.is_game_over()).take(1000) {
            let is_won = distance(&position).is_some();
            let game = Game::new(position.clone());
            let line = search(&mut searcher, &game, &tablebases(has_distances), 1).lines.remove(0);
            let after = position.clone().play(game.checked(line.moves[0]).unwrap()).unwrap();
            let for_white = line.score * position.turn().fold_wb(1, -1);
            assert_eq!(distance(&after).is_some(), is_won, "{:?}", position.board());
            assert_eq!((score::is_win(for_white), line.is_tablebase_draw), (is_won, !is_won), "{:?}", position.board());
        }
    }
}

#[test]
fn distances_win_with_no_ply_to_spare_and_show_a_draw_one_ply_later() {
    let tablebases = tablebases(true);
    let slow_wins = random_indices(Role::Rook).filter(|&index| index % 2 == 1 && DISTANCES[index] > Some(20));
    for index in slow_wins.take(10) {
        let last_chance = 100 - u32::from(DISTANCES[index].unwrap());
        assert!(wins(placing(index, last_chance).unwrap(), &tablebases, 1), "{index}");
        let too_late = Game::new(placing(index, last_chance + 1).unwrap());
        assert!(search(&mut Searcher::new(64).unwrap(), &too_late, &tablebases, 1).lines[0].is_tablebase_draw);
    }
}

#[test]
fn won_endings_are_played_to_mate_without_distances() {
    for role in ROLES {
        for index in random_indices(role).filter(|&index| DISTANCES[index] > Some(2)).take(4) {
            assert!(wins(placing(index, 0).unwrap(), &tablebases(false), 20_000), "{index}");
        }
    }
}

#[test]
fn a_mate_is_found_beyond_the_capture_that_leads_into_the_tables() {
    let game = game_from("7k/8/5K2/8/8/8/8/Rr6 w", "");
    let report = search(&mut Searcher::new(1024).unwrap(), &game, &tablebases(true), 5000);
    assert_eq!(score::moves_to_mate(report.lines[0].score), Some(3));
    assert!(report.tablebase_hits > 0);
}

#[test]
fn the_search_sees_into_the_tables_unless_the_probe_limit_forbids() {
    let game = game_from("8/8/8/8/8/2k5/n7/R3K3 w", "");
    let report = |limit| search(&mut Searcher::new(64).unwrap(), &game, &tablebases(true).limited_to(limit), 2000);
    assert!(score::is_win(report(3).lines[0].score) && report(3).tablebase_hits > 0);
    assert!(!score::is_win(report(2).lines[0].score));
}
