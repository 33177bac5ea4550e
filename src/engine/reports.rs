//! The lines and scores of moves that no full search has chosen.

use std::cmp::Reverse;

use shakmaty::Position;

use crate::board::{Game, Move};
use crate::eval::from_centipawns;
use crate::search::{Bound, Limits, Line, Report, Signals, score};
use crate::skill::original::balance_after;

/// For levels 1 and 2: the move played and then the best others, up to `lines` in all, each with the material after it.
pub fn by_material(
    game: &Game,
    played: Option<shakmaty::Move>,
    limits: &Limits,
    signals: &Signals,
    lines: usize,
) -> Report {
    let Some(played) = played else { return Report::game_over(game) };
    let mut report = Report::of_one_line(material_line(game, played), 1, signals.elapsed());
    if lines > 1 {
        let allowed = limits.allowed_moves(game.board());
        let is_other = |legal: &shakmaty::Move| *legal != played && allowed.contains(&Move::from(*legal));
        report
            .lines
            .extend(game.position().legal_moves().into_iter().filter(is_other).map(|legal| material_line(game, legal)));
        report.lines[1..].sort_by_key(|line| (Reverse(line.score), line.moves[0].0));
        report.nodes = report.lines.len() as u64;
        report.lines.truncate(lines);
    }
    report
}

fn material_line(game: &Game, legal: shakmaty::Move) -> Line {
    let score = final_score(game, legal).unwrap_or_else(|| from_centipawns(balance_after(game, legal)));
    Line { depth: 1, selective_depth: 1, ..Line::unsearched(vec![legal.into()], score) }
}

/// Gives a move that ends the game its true score, which a shallow look can miss, and all lines the depth of the
/// shallowest, as clients show lines only of one depth.
pub fn settle(report: &mut Report, game: &Game) {
    let depth = report.lines.iter().map(|line| line.depth).min().unwrap_or(0);
    for line in &mut report.lines {
        line.depth = depth;
        if let Some(score) = line.moves.first().and_then(|&first| final_score(game, game.checked(first)?)) {
            line.score = score;
            line.bound = Bound::Exact;
            line.moves.truncate(1);
        }
    }
}

/// `None` unless the move ends the game.
fn final_score(game: &Game, legal: shakmaty::Move) -> Option<i32> {
    let next = game.after(legal);
    if next.position().is_checkmate() {
        Some(score::mate_in(1))
    } else {
        (next.is_drawn() || next.board().is_dead()).then_some(score::DRAW)
    }
}
