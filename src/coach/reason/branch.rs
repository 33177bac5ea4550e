//! What one line of best play achieves.

use shakmaty::{Board, Move, Position, Role};

use super::course::Course;
use super::draw::Draw;
use super::material_win::{MaterialWin, Spoils};
use super::motif::Tactic;
use super::pressure::Man;
use super::{Outcome, Reason, tactics};
use crate::board::Game;
use crate::coach::Score;

/// At least this many plies of a line are shown, and a mate within `SHOWN_MATE_PLIES` is shown whole.
const SHOWN_PLIES: usize = 4;
const SHOWN_MATE_PLIES: usize = 13;
/// A sentence spells out a mate within so many plies.
pub const TOLD_MATE_PLIES: usize = 7;
pub const MATE_WEIGHT: i32 = 100;
pub const DRAW_WEIGHT: i32 = 50;

/// A line of best play, with its score for the side that begins it.
pub struct ScoredLine {
    pub moves: Vec<Move>,
    pub score: Score,
}

/// The better line or the punishment.
pub struct Branch {
    pub game: Game,
    pub course: Course,
    pub score: Score,
}

/// A reason, with how much it explains in pawns and the plies that show it.
pub struct Finding {
    pub reason: Reason,
    pub weight: i32,
    pub plies: usize,
}

impl Branch {
    pub fn new(game: Game, variation: &ScoredLine) -> Self {
        Self { course: Course::new(&game, &variation.moves), game, score: variation.score }
    }

    pub fn mate(&self) -> Option<Finding> {
        let course = &self.course;
        let plies = course.moves.len();
        if !self.score.is_win() || plies == 0 {
            return None;
        }
        let is_shown = course.positions[plies].is_checkmate();
        let outcome = Outcome::Mate(is_shown.then_some(plies.div_ceil(2)));
        let tactics = if is_shown { tactics::of_mate(course) } else { Vec::new() };
        let reason =
            Reason::new(course, outcome, &tactics, if is_shown && plies <= TOLD_MATE_PLIES { plies } else { 1 });
        Some(Finding { reason, weight: MATE_WEIGHT, plies: if plies <= SHOWN_MATE_PLIES { plies } else { 0 } })
    }

    pub fn draw(&self) -> Option<Finding> {
        let (draw, plies) = Draw::of_line(&self.game, &self.course).filter(|_| self.score.is_draw())?;
        Some(Finding { reason: Reason::new(&self.course, Outcome::Draw(draw), &[], plies), weight: DRAW_WEIGHT, plies })
    }

    /// The material that the line wins, counted from the material on `base`.
    pub fn material(&self, base: &Board) -> Option<Finding> {
        let course = &self.course;
        let win = MaterialWin::of(course, base)?;
        let end = course.board(win.plies);
        let queens = |board: &Board| board.by_piece(course.side().queen()).count();
        let spoils = Spoils::between(base, course.board(win.net_plies), course.side());
        let promotes = queens(end) > queens(base)
            || course
                .own_plies(win.plies)
                .any(|ply| course.moves[ply].is_promotion() && course.profit(ply) > win.gain / 2);
        let tactics = tactics::of_haul(course, win, spoils.filter(|_| !promotes));
        let takes_back = course.avenged(0).is_some() && course.profit(0) <= 0 && base == course.board(0);
        let is_all = |victim: &Man| win.gain <= victim.value() || tactics.is_empty();
        if let Some(victim) = course.victim(0).filter(|victim| takes_back && is_all(victim)) {
            return Some(self.finding(Outcome::Regains(victim), &[], 1, win));
        }
        // "The rook is undefended" does not go with "wins a bishop".
        let is_taken_first = |&(role, _): &(Role, usize)| course.victim(0).is_some_and(|victim| victim.role == role);
        let is_plain = tactics.first().is_some_and(|told| told.motif.is_plain_capture());
        let spoils = spoils.filter(|spoils| !is_plain || spoils.won().iter().any(is_taken_first));
        let pieces = spoils.filter(|spoils| spoils.given().is_empty()).map_or(0, Spoils::pieces_won);
        // A piece of which only a pawn's worth is kept was given up for play.
        if pieces > 0 && win.gain == 1 && tactics.is_empty() {
            return None;
        }
        // After a quiet move the loser mostly has the choice of which piece to lose.
        let spoils = spoils.filter(|_| pieces < 2 || course.victim(0).is_some() || course.gives_check(0));
        let outcome = if promotes { Outcome::Promotes } else { Outcome::Wins(spoils) };
        let last_gain = course.own_plies(win.plies).rfind(|&ply| course.lead(ply + 1) > course.lead(ply))?;
        Some(self.finding(outcome, &tactics, last_gain + 1, win))
    }

    fn finding(&self, outcome: Outcome, tactics: &[Tactic], told_plies: usize, win: MaterialWin) -> Finding {
        Finding { reason: Reason::new(&self.course, outcome, tactics, told_plies), weight: win.gain, plies: win.plies }
    }

    /// A combination that does not end with more material than there was, or whose gain comes too late to count.
    pub fn blow(&self) -> Option<Finding> {
        let (tactics, plies) = tactics::of_opening_blow(&self.course)?;
        Some(Finding { reason: Reason::new(&self.course, Outcome::Blow, &tactics, 1), weight: 0, plies })
    }

    /// For a line of which only the first move can be told.
    pub fn shift(&self, outcome: Outcome) -> Option<Finding> {
        let reason = (!self.course.moves.is_empty()).then(|| Reason::new(&self.course, outcome, &[], 1))?;
        Some(Finding { reason, weight: 0, plies: 1 })
    }

    pub fn shown(&self, finding: Option<&Finding>) -> Vec<Move> {
        let point = finding.map(|finding| finding.plies).or_else(|| Some(self.mate()?.plies));
        self.course.moves[..self.course.shown_length(point.unwrap_or(0).max(SHOWN_PLIES))].to_vec()
    }
}
