//! Scores as winning chances, and Lichess's rules for inaccuracies, mistakes and blunders.

use std::fmt;
use std::ops::Neg;

use shakmaty::Color;

use crate::search::score;

/// Lichess's curve from centipawns to winning chances (lichess.org/page/accuracy), which is flat past ten pawns.
const SLOPE: f32 = 0.003_682_08;
const CEILING: i32 = 1000;
/// What the search calls a lead that Lichess's analysis calls a pawn, by least squares in winning chances.
pub(super) const UNITS_PER_PAWN: i32 = 104;
/// Shown for a win whose mate the search has not spelt out.
const MOST_CENTIPAWNS: i32 = 9900;

/// The search's score, for one side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Score(pub i32);

impl Score {
    /// The score of the move that led to this position, for the side that made it.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self(-self.0 + if score::plies_to_mate(self.0).is_some() { self.0.signum() } else { 0 })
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
        // A mate that is missed or allowed counts for less the more lopsided the game is without it.
        let by_lead = |centipawns| match centipawns {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (best.is_mate(), played.is_mate()) {
            _ if played >= best => None,
            (true, true) => (best.0 > 0 && played.0 < 0).then_some(Self::Blunder),
            (true, false) => (!score::is_win(played.0)).then(|| by_lead(played.centipawns())),
            (false, true) => (!score::is_loss(best.0)).then(|| by_lead(-best.centipawns())),
            (false, false) => {
                let loss = percent(best.centipawns()) - percent(played.centipawns());
                Self::ALL.into_iter().rfind(|judgement| loss >= judgement.least_loss())
            }
        }
    }
}
