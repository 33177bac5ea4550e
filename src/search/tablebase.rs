//! How endgame tables rank the root's moves and cut the search short.

use std::sync::Arc;

use shakmaty::{Chess, Position};
use shakmaty_syzygy::Wdl;

use super::root_move::RootMove;
use super::{Bound, Report, score};
use crate::board::{Board, Game};

/// The most pieces that Syzygy tables have.
pub const MOST_TABLEBASE_PIECES: usize = 7;

/// The rank of a win that the fifty-move rule cannot spoil. Wins that must hurry rank lower, by their distance.
const SAFE_WIN: i32 = 2000;
/// Ranks beyond this are wins or losses even under the fifty-move rule.
const DECISIVE: i32 = SAFE_WIN - 101;
/// The rank of the slowest win that the fifty-move rule makes a draw.
const CURSED_WIN: i32 = SAFE_WIN / 2;
/// The rank of a move whose table is missing, when another is known to keep the result.
const UNRANKED: i32 = -SAFE_WIN - 1;

/// Tablebase probes, for the side to move; `None` where there is no table.
pub(super) trait Tables: Send + Sync {
    fn most_pieces(&self) -> usize;
    /// The result, were the fifty-move count at zero.
    fn wdl(&self, position: &Chess) -> Option<Wdl>;
    /// Plies to the next capture, pawn move or mate: negative when losing, and zero in a draw.
    fn dtz(&self, position: &Chess) -> Option<i32>;
    /// What has gone wrong since the last call, for the user.
    fn take_faults(&self) -> Vec<String>;
}

/// The result of probing the root's moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Verdict {
    Unknown,
    /// Any of the best-ranked moves will do, so the search is left to find the mate.
    Ranked,
    /// The best-ranked moves keep the win, but without distances the search has to find the way forward.
    WonWithoutDistances,
}

#[derive(Clone)]
pub struct Tablebases {
    tables: Arc<dyn Tables>,
    most_pieces: usize,
}

impl Tablebases {
    pub(super) fn new(tables: Arc<dyn Tables>) -> Self {
        Self { most_pieces: tables.most_pieces(), tables }
    }

    /// The same tables, used only for positions of up to `pieces`.
    pub fn limited_to(&self, pieces: usize) -> Self {
        Self { tables: self.tables.clone(), most_pieces: self.most_pieces.min(pieces) }
    }

    /// New faults, for the user. Each kind is reported once.
    pub fn take_faults(&self) -> Vec<String> {
        self.tables.take_faults()
    }

    pub(super) fn for_search(&self, verdict: Verdict) -> Option<Prober<'_>> {
        let seeks_progress = verdict == Verdict::WonWithoutDistances;
        (verdict != Verdict::Ranked).then_some(Prober { tablebases: self, seeks_progress })
    }

    /// Ranks and sorts the root's moves, unless the tables cannot tell which of them keep the result.
    pub(super) fn rank(&self, game: &Game, moves: &mut [RootMove]) -> Verdict {
        if !self.covers(game.board()) {
            return Verdict::Unknown;
        }
        let by_distance: Option<Vec<i32>> =
            moves.iter().map(|root| rank_move(game, root, |next| self.rank_by_distance(game, next))).collect();
        let has_distances = by_distance.is_some();
        let Some(ranks) = by_distance.or_else(|| self.ranks_by_result(game, moves)) else { return Verdict::Unknown };
        moves.iter_mut().zip(ranks).for_each(|(root, rank)| root.rank = rank);
        moves.sort_by_key(|root| -root.rank);
        if has_distances || moves[0].rank <= DECISIVE { Verdict::Ranked } else { Verdict::WonWithoutDistances }
    }

    fn rank_by_distance(&self, game: &Game, next: &Game) -> Option<i32> {
        let for_us = -self.tables.dtz(next.position())?;
        let halfmoves = i32::from(next.board().halfmoves());
        let plies = (halfmoves + for_us.abs()).min(SAFE_WIN - CURSED_WIN);
        // The search may choose among wins while there is time, but after a repetition only progress will do.
        let keys = game.repeatable_keys();
        let has_repeated = (1..keys.len()).any(|index| keys[..index].contains(&keys[index]));
        let urgency = if halfmoves == 0 && plies <= 100 || plies < 90 && !has_repeated { 0 } else { plies };
        Some(if for_us > 0 {
            SAFE_WIN - urgency
        } else {
            for_us.signum() * (SAFE_WIN - if plies > 100 { plies } else { 0 })
        })
    }

    fn ranks_by_result(&self, game: &Game, moves: &[RootMove]) -> Option<Vec<i32>> {
        let rank_of = |position: &Chess| {
            self.tables.wdl(position).map(|result| match result {
                Wdl::Win => SAFE_WIN,
                Wdl::CursedWin => CURSED_WIN,
                Wdl::Draw => 0,
                Wdl::BlessedLoss => -CURSED_WIN,
                Wdl::Loss => -SAFE_WIN,
            })
        };
        let rank = |root| rank_move(game, root, |next| Some(-rank_of(next.position())?)).unwrap_or(UNRANKED);
        let ranks: Vec<i32> = moves.iter().map(rank).collect();
        let best = *ranks.iter().max()?;
        let keeps_result = || best == SAFE_WIN || rank_of(game.position()).is_some_and(|root| best >= root);
        (!ranks.contains(&UNRANKED) || keeps_result()).then_some(ranks)
    }

    /// Sets each line's score by the rank of its first move, and marks the draws. A mate that was found stays.
    pub(super) fn annotate(&self, report: &mut Report, game: &Game, ranked: &[RootMove]) {
        for line in report.lines.iter_mut().filter(|line| score::plies_to_mate(line.score).is_none()) {
            if let Some(root) = ranked.iter().find(|root| root.first() == line.moves[0] && root.rank != UNRANKED) {
                line.is_tablebase_draw = root.rank.abs() <= DECISIVE;
                line.score =
                    if line.is_tablebase_draw { score::DRAW } else { root.rank.signum() * score::TABLEBASE_WIN };
                line.bound = Bound::Exact;
            } else if line.score == score::DRAW && line.bound == Bound::Exact {
                let end = line.moves.iter().fold(game.board().clone(), |board, &legal| board.after(legal));
                line.is_tablebase_draw = self.covers(&end) && self.score(&end, 0) == Some(score::DRAW);
            }
        }
    }

    #[inline(never)]
    fn score(&self, board: &Board, ply: usize) -> Option<i32> {
        Some(match self.tables.wdl(&board.to_chess()?)? {
            Wdl::Win => score::TABLEBASE_WIN - ply as i32,
            Wdl::Loss => ply as i32 - score::TABLEBASE_WIN,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => score::DRAW,
        })
    }

    #[inline(always)]
    fn covers(&self, board: &Board) -> bool {
        board.occupied().count() <= self.most_pieces && !board.may_castle()
    }
}

/// A move that ends the game needs no table.
fn rank_move(game: &Game, root: &RootMove, by_tables: impl Fn(&Game) -> Option<i32>) -> Option<i32> {
    let next = game.after(game.checked(root.first())?);
    if next.position().is_checkmate() {
        Some(SAFE_WIN)
    } else if next.is_drawn() {
        Some(0)
    } else {
        by_tables(&next)
    }
}

/// The tables as the nodes of one search use them.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    tablebases: &'a Tablebases,
    seeks_progress: bool,
}

impl Prober<'_> {
    /// The tables' score, just after a capture or a pawn move: at other times the fifty-move count would blur it.
    #[inline(always)]
    pub fn score(self, board: &Board, ply: usize) -> Option<i32> {
        if board.halfmoves() != 0 || !self.tablebases.covers(board) {
            return None;
        }
        // Only the winner's own captures and pawn moves are progress, or it would give away every spare piece.
        let is_winners_turn = self.seeks_progress && ply.is_multiple_of(2);
        self.tablebases.score(board, ply).filter(|&value| !(is_winners_turn && score::is_win(value)))
    }
}
