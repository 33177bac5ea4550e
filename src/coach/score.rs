//! Scores as winning chances, and Lichess's rules for inaccuracies, mistakes and blunders.

use std::fmt;
use std::ops::Neg;

use shakmaty::Color;

use crate::search::score;

/// Lichess's curve from centipawns to winning chances (lichess.org/page/accuracy), which is flat past ten pawns.
const SLOPE: f32 = 0.003_682_08;
const CEILING: i32 = 1000;
/// The search's score for a lead that Lichess's analysis calls one pawn, fitted by least squares in winning chances.
pub(super) const UNITS_PER_PAWN: i32 = 104;
/// With more than this lead, a mate only shortens the game.
const WINNING_LEAD: i32 = 700;
/// With fewer winning chances than this, a game is lost.
const LOST_CHANCES: f32 = 20.0;
/// A score this near zero may come from a drawn position at the end of the line.
const DRAW_CENTIPAWNS: i32 = 10;
/// Shown for a win whose mate the search has not spelt out.
const MOST_CENTIPAWNS: i32 = 9900;

/// The search's score, for one side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Score(pub i32);

impl Score {
    pub(super) const DRAW: Self = Self(score::DRAW);

    /// The score of the move that led to this position, for the side that made it. Where a draw can be claimed, either
    /// side may claim it, so the move scores a draw even if the game goes on.
    pub(super) fn of_move(self, is_drawn: bool) -> Self {
        if is_drawn { Self::DRAW } else { Self(-self.0 + if self.is_mate() { self.0.signum() } else { 0 }) }
    }

    /// A forced mate, whether or not the search has spelt it out.
    pub(super) fn is_win(self) -> bool {
        score::is_win(self.0)
    }

    pub(super) fn mates_within(self, moves: i32) -> bool {
        score::moves_to_mate(self.0).is_some_and(|needed| (1..=moves).contains(&needed))
    }

    /// So far from even, on either side, that winning chances move no more.
    pub(super) fn is_certain(self) -> bool {
        self.centipawns().abs() >= CEILING
    }

    pub(super) fn is_lost(self) -> bool {
        self.percent() < LOST_CHANCES
    }

    pub(super) fn is_draw(self) -> bool {
        self.centipawns().abs() <= DRAW_CENTIPAWNS
    }

    /// The score of `side`, as White sees it.
    pub fn for_white(self, side: Color) -> Self {
        side.fold_wb(self, -self)
    }

    pub fn is_mate(self) -> bool {
        score::plies_to_mate(self.0).is_some()
    }

    pub fn is_checkmate(self) -> bool {
        self.0.abs() == score::MATE
    }

    fn centipawns(self) -> i32 {
        (100 * self.0 / UNITS_PER_PAWN).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
    }

    /// The score in pawns, clamped to the range in which it moves the winning chances.
    pub(super) fn pawns(self) -> f32 {
        self.centipawns().clamp(-CEILING, CEILING) as f32 / 100.0
    }

    /// Winning chances from 0 to 100.
    pub fn percent(self) -> f32 {
        percent(self.centipawns().clamp(-CEILING, CEILING))
    }
}

fn percent(centipawns: i32) -> f32 {
    100.0 / (1.0 + (-SLOPE * centipawns as f32).exp())
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// As the argument of `[%eval]`: `0.17` or `#-3`.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match score::moves_to_mate(self.0) {
            Some(moves) => write!(out, "#{moves}"),
            None => write!(out, "{:.2}", self.centipawns() as f32 / 100.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The points of winning chances that such a move loses, at least.
    pub const fn least_loss(self) -> f32 {
        match self {
            Self::Inaccuracy => 5.0,
            Self::Mistake => 10.0,
            Self::Blunder => 15.0,
        }
    }

    /// Both scores are the mover's.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        match (best.is_win(), (-played).is_win()) {
            _ if played >= best => None,
            // A slower mate is as good, and so is a lead that wins without one.
            (true, _) => (played.centipawns() <= WINNING_LEAD).then_some(Self::Blunder),
            (false, true) if best.centipawns() >= -WINNING_LEAD => Some(Self::Blunder),
            (false, true) => (!best.is_certain()).then_some(Self::Mistake),
            (false, false) => {
                let loss = percent(best.centipawns()) - percent(played.centipawns());
                Self::ALL.into_iter().rfind(|judgement| loss >= judgement.least_loss())
            }
        }
    }
}
