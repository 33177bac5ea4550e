//! The quiet causes: what one line gives a side that the other line does not.
//!
//! Each cause has a rough worth in pawns, by how far the two lines differ in it. The one worth most is the reason.

mod king;
mod material;
mod pawns;
mod pieces;

use shakmaty::{Board, Chess, Color, File, Move, Position, Role, Square};

use super::course::Course;
use super::pressure::{LineUp, Man};

/// The lines are compared after about so many plies. Beyond that they are guesses.
const HORIZON: usize = 8;
/// A cause is worth this share of itself for each ply that it comes later.
const FADING: f32 = 0.86;
/// And this share if its move is played in the other line too, within the plies below.
const SHARED: f32 = 0.4;
const SHARED_PLIES: usize = 3;
/// And this share if it comes after a move that has nothing to do with it.
const INCIDENTAL: f32 = 0.45;

/// What a side gains. Men and squares are as they stand when it happens.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cause {
    Falls(Man),
    TakesBack(Man),
    PawnEnding,
    /// By the side that has more material.
    Simplifies(Role),
    /// By a trade of queens.
    EndsAttack,
    QueensOff,
    BishopPair,
    /// The enemy's well placed piece is traded.
    TradesActive(Man),

    /// A run of checks at the king on this square.
    KingHunt(Square),
    KingAttack(Square, [Man; 2]),
    KingExposed(Square),
    CastlingLost,
    KingInCentre(Square),
    Castles,
    ActiveKing(Square),
    KingDrivenBack(Square),
    Opposition,

    DoubleAttack([Man; 2]),
    Attack(Man, Man),
    /// The attacker, his target, and the poor square to which that goes, if it is one.
    DrivesAway(Man, Man, Option<Square>),
    Pins(LineUp),
    Guards(Man),
    /// The enemy's man can no longer go to the square.
    Denies(Man, Square),
    Develops(Man),
    /// With one of the enemy's pieces that is still at home.
    AheadInDevelopment(Man),
    ShutIn(Man),
    /// To the square that he has just left.
    GoesBack(Man, Square),
    EarlyQueen(Square),
    OnRim(Square),
    OpensLine(Man),
    /// No pawn can ever drive him off.
    Outpost(Man),
    Post(Man),
    Invades(Man),
    OpenFile(Square),
    Activates(Man),

    NewPassedPawn(Square),
    PassedPawn(Square),
    Doubled([Square; 2]),
    Isolated(Square),
    /// With the piece that goes there.
    Hole(Man),
    /// A pawn advances on the enemy's king.
    Storm(Square),
    /// A pawn attacks the enemy's pawn on the square.
    Lever(Square),
    Space(Square),
}

#[derive(Clone, Copy, Debug)]
pub struct Asset {
    pub cause: Cause,
    /// So many plies of the line bring it about. With none, the move before the line did.
    pub plies: usize,
    pub worth: f32,
}

impl Cause {
    /// Whether it outlasts the moves that bring it about, so that it can be told beside another reason.
    pub fn is_lasting(self) -> bool {
        use Cause::*;
        matches!(
            self,
            KingHunt(_)
                | KingAttack(..)
                | KingExposed(_)
                | CastlingLost
                | KingInCentre(_)
                | ShutIn(_)
                | NewPassedPawn(_)
                | PassedPawn(_)
                | PawnEnding
        )
    }

    fn after(self, plies: usize, worth: f32) -> Asset {
        Asset { cause: self, plies, worth }
    }
}

/// A line as far as it is believed.
#[derive(Clone, Copy)]
struct Prospect<'a> {
    course: &'a Course,
    /// No exchange is under way after so many plies.
    plies: usize,
}

impl<'a> Prospect<'a> {
    fn new(course: &'a Course) -> Self {
        let length = course.moves.len();
        Self { course, plies: (HORIZON..length).find(|&ply| course.is_settled(ply)).unwrap_or(length) }
    }

    fn end(self) -> &'a Chess {
        &self.course.positions[self.plies]
    }
}

/// Two lines that one side begins, each after one of the two moves that are compared, or each with one of them.
pub struct Contrast<'a> {
    side: Color,
    /// Where the two moves part.
    before: &'a Chess,
    own: Prospect<'a>,
    rival: Prospect<'a>,
}

impl<'a> Contrast<'a> {
    /// `None` if the side has no move in its own line.
    pub fn new(before: &'a Chess, own: &'a Course, rival: &'a Course) -> Option<Self> {
        let contrast = Self { side: own.side(), before, own: Prospect::new(own), rival: Prospect::new(rival) };
        (!own.moves.is_empty()).then_some(contrast)
    }

    /// What the side has in its own line and lacks in the rival one.
    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        let found = [material::assets(self), king::assets(self), pieces::assets(self), pawns::assets(self)];
        found.into_iter().flatten().map(|asset| Asset { worth: asset.worth * self.weight(asset.plies), ..asset })
    }

    /// How much it counts that something happens with the last of so many plies.
    pub fn weight(&self, plies: usize) -> f32 {
        let Some(ply) = plies.checked_sub(1) else { return 1.0 };
        let is_same = |other: &Move| (other.role(), other.to()) == (self.moved(ply).role(), self.moved(ply).to());
        let is_shared = self.rival.course.moves.iter().take(ply + SHARED_PLIES).skip(ply % 2).step_by(2).any(is_same);
        let last_own = ply - ply % 2;
        let is_incidental = !self.own.course.own_plies(last_own).all(|earlier| self.leads_to(earlier, last_own));
        FADING.powi(ply as i32) * if is_shared { SHARED } else { 1.0 } * if is_incidental { INCIDENTAL } else { 1.0 }
    }

    /// Whether one of the side's moves forces its reply, or prepares a later one.
    fn leads_to(&self, earlier: usize, later: usize) -> bool {
        let played = self.moved(earlier);
        let reach = self.board(earlier + 1).attacks_from(played.to());
        let drives_off = self.moved(earlier + 1).from().is_some_and(|fled| reach.contains(fled));
        let prepares = self.moved(later).from() == Some(played.to()) || reach.contains(self.moved(later).to());
        played.is_capture() || self.own.course.gives_check(earlier) || drives_off || prepares
    }

    fn moved(&self, ply: usize) -> Move {
        self.own.course.moves[ply]
    }

    fn board(&self, ply: usize) -> &'a Board {
        self.own.course.board(ply)
    }

    /// How much more of something the side has at the end of its own line than at the end of the rival one.
    fn edge(&self, measure: impl Fn(&Board) -> f32) -> f32 {
        measure(self.own.end().board()) - measure(self.rival.end().board())
    }

    /// For something that grows in the side's own line, and more than in the rival one: the plies from which on it
    /// stays grown, and by how much it outgrows both.
    fn growth(&self, measure: impl Fn(&Board) -> f32) -> Option<(usize, f32)> {
        let start = measure(self.before.board());
        let amount = self.edge(&measure).min(measure(self.own.end().board()) - start);
        let onset = (0..=self.own.plies).rev().take_while(|&ply| measure(self.board(ply)) > start).last()?;
        (amount > 0.0).then_some((onset, amount))
    }

    /// Whether the man whom the side moves at this ply is not taken at once.
    fn stays(&self, ply: usize) -> bool {
        self.own.course.victim(ply + 1).is_none_or(|victim| victim.square != self.moved(ply).to())
    }
}

/// Queens, rooks, bishops and knights.
fn piece_count(board: &Board, side: Color) -> usize {
    (board.by_color(side) & !board.pawns() & !board.kings()).count()
}

fn has_queen(board: &Board, side: Color) -> bool {
    board.by_piece(side.queen()).any()
}

fn is_ending(board: &Board) -> bool {
    board.queens().is_empty() && Color::ALL.into_iter().all(|side| piece_count(board, side) <= 3)
}

fn is_pawn_ending(board: &Board) -> bool {
    board.occupied() == board.pawns() | board.kings() && board.pawns().any()
}

/// From 1 for the side's own first rank.
fn rank_for(side: Color, square: Square) -> u32 {
    1 + square.rank().distance(side.backrank())
}

fn is_central(file: File) -> bool {
    (File::C..=File::F).contains(&file)
}
