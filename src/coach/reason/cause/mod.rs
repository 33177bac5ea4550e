//! The quiet causes: what one line gives a side that the other line does not.
//!
//! Each cause has a rough worth in pawns, by how far the two lines differ in it. The one worth most is the reason.

mod faults;
mod king;
mod material;
mod pawns;
mod pieces;

use shakmaty::{Board, Chess, Color, File, Move, Position, Role, Square};

use super::course::Course;
use super::material_win::Spoils;
use super::pressure::{LineUp, Man, threat_to};
use crate::coach::Score;

/// The lines are compared after about so many plies. Beyond that they are guesses.
const HORIZON: usize = 8;
/// In an ending a plan takes longer, and the search sees further.
const ENDING_HORIZON: usize = 10;
/// A cause's worth is multiplied by this for each ply by which it comes later.
const FADING: f32 = 0.86;
/// The factor on a cause's worth if its move is played in the rival line too, less than `SHARED_PLIES` later.
const SHARED: f32 = 0.28;
const SHARED_PLIES: usize = 3;
/// The factor on a cause's worth if it comes after a move that has nothing to do with it.
const INCIDENTAL: f32 = 0.45;
/// Replaces `FADING` for a cause that is the sequel of another, and so is expected to come late.
const SEQUEL_FADING: f32 = 0.93;
const WIDE_PAWNS: f32 = 2.5;

/// What a side gains. Men and squares are as they stand when it happens.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cause {
    Falls(Man),
    TakesBack(Man),
    /// Pieces of different kinds change hands.
    Wins(Spoils),
    Traps(Man),
    PawnEnding,
    /// A trade into a drawn pawn ending, where the enemy stood better.
    DrawnPawnEnding,
    /// The side that has more material trades pieces of this kind.
    Simplifies(Role),
    /// A trade of queens ends the enemy's attack.
    EndsAttack,
    /// A trade leads to an ending that is good for the side, whatever the material.
    TradeSuits(Role),
    QueensOff,
    BishopPair,
    /// The enemy's well placed piece is traded.
    TradesActive(Man),
    /// The enemy trades an active piece of this kind for the side's passive man.
    GivesActive(Role, Man),
    /// A doubled pawn takes back on the square.
    MendsPawns(Square),
    /// The piece that takes back comes into play.
    TradeDevelops(Man),

    /// A run of checks at the king on this square.
    KingHunt(Square),
    /// A piece is given up for a run of checks at the king on this square.
    Sacrifice(Square),
    KingAttack(Square, [Man; 2]),
    KingExposed(Square),
    CastlingLost,
    KingInCentre(Square),
    StopsCastling(Man),
    /// The king on the square cannot leave its first rank.
    WeakBackRank(Square),
    Castles,
    ActiveKing(Square),
    KingDrivenBack(Square),
    /// The rook keeps the enemy's king from the side's pawns.
    CutsOff(Man),
    Opposition,
    /// The enemy would hold by passing.
    Zugzwang,

    DoubleAttack([Man; 2]),
    Attack(Man, Man),
    /// The attacker, his target, and the square to which the target retreats if that is a poor one.
    DrivesAway(Man, Man, Option<Square>),
    Pins(LineUp),
    /// The target, and two of the men who attack him.
    Besieges(Man, [Man; 2]),
    /// The enemy's first man has gone back to guard the second.
    TiesDown(Man, Man),
    Guards(Man),
    /// The enemy's man can no longer go to the square.
    Denies(Man, Square),
    Develops(Man),
    /// The man is one of the enemy's pieces that are still at home.
    AheadInDevelopment(Man),
    ShutIn(Man),
    /// The enemy's piece has to go back to the square that he has just left.
    GoesBack(Man, Square),
    EarlyQueen(Square),
    /// The enemy's queen takes a pawn on the square, with a piece still at home.
    PawnHunt(Square, Man),
    /// The enemy's man of this kind has moved away from guarding the square.
    LeavesGuard(Role, Square),
    /// The enemy's first man has moved into the way of the second.
    Blocks(Man, Man),
    /// The enemy's first man has moved onto the square to which the second would retreat.
    TakesRetreat(Man, Man),
    /// The enemy's move brings out nothing, though this piece is at home.
    NeglectsDevelopment(Man),
    /// The enemy develops nothing, and moves to this square a pawn that would shelter the king.
    Loosens(Square),
    /// The enemy's pawn takes on a square where a piece of this kind would stand well.
    FillsSquare(Role, Square),
    OnRim(Square),
    OpensLine(Man),
    /// The piece reaches a square from which no pawn can ever drive him.
    Outpost(Man),
    Post(Man),
    Invades(Man),
    OpenFile(Square),
    /// The knight that makes the first move is on its way to this man's square.
    Heads(Man),
    /// The man gets in front of the enemy's passed pawn on the square.
    Blockades(Man, Square),

    NewPassedPawn(Square),
    PassedPawn(Square),
    /// The pawn that is on the square after the first move promotes in the end.
    Queens(Square),
    Doubled([Square; 2]),
    Isolated(Square),
    /// No enemy pawn can guard a square any more. The man is the piece that goes there.
    Hole(Man),
    /// A pawn advances on the enemy's king.
    Storm(Square),
    /// A pawn attacks the enemy's pawn on the square.
    Lever(Square),
    Space(Square),
}

/// What a lasting cause is about.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Matter {
    /// A man is lost, or as good as lost.
    Material,
    Trade,
    King,
    Development,
    Placement,
    PassedPawn,
    Structure,
}

#[derive(Clone, Copy, Debug)]
pub struct Asset {
    pub cause: Cause,
    /// The plies of the line that bring the cause about. 0 if the move before the line did.
    pub plies: usize,
    pub worth: f32,
}

impl Cause {
    /// Whether the cause outlasts the moves that bring it about, so that it can be told beside another reason.
    pub fn is_lasting(self) -> bool {
        self.matter().is_some()
    }

    /// The men who are attacked, if the cause is an attack or a pin.
    fn targets(&self) -> &[Man] {
        match self {
            Self::Attack(_, target) | Self::DrivesAway(_, target, _) => std::slice::from_ref(target),
            Self::DoubleAttack(targets) => targets,
            Self::Pins(pin) => std::slice::from_ref(&pin.front),
            _ => &[],
        }
    }

    /// Whether the cause attacks more than a pawn, which is the first thing that a player sees in a move.
    pub fn is_tempo(self) -> bool {
        !matches!(self.targets(), [] | [Man { role: Role::Pawn, .. }])
    }

    /// `None` for a cause that does not last. Two causes of one matter say nearly the same.
    pub fn matter(self) -> Option<Matter> {
        use Cause::*;
        Some(match self {
            Falls(_) | Wins(_) | Traps(_) | ShutIn(_) => Matter::Material,
            PawnEnding | DrawnPawnEnding | Simplifies(_) | EndsAttack | TradeSuits(_) | BishopPair => Matter::Trade,
            KingHunt(_) | Sacrifice(_) | KingAttack(..) | KingExposed(_) | CastlingLost | KingInCentre(_)
            | StopsCastling(_) | WeakBackRank(_) | ActiveKing(_) => Matter::King,
            AheadInDevelopment(_) | NeglectsDevelopment(_) | EarlyQueen(_) | PawnHunt(..) => Matter::Development,
            NewPassedPawn(_) | PassedPawn(_) | Queens(_) => Matter::PassedPawn,
            Heads(_) | Blockades(..) | TakesRetreat(..) => Matter::Placement,
            Doubled(_) | Isolated(_) => Matter::Structure,
            _ => return None,
        })
    }

    fn after(self, plies: usize, worth: f32) -> Asset {
        Asset { cause: self, plies, worth }
    }
}

/// A line as far as it is believed.
#[derive(Clone, Copy)]
struct Prospect<'a> {
    course: &'a Course,
    /// How many plies are believed: the horizon, and on until no exchange is under way.
    plies: usize,
}

impl<'a> Prospect<'a> {
    fn new(course: &'a Course) -> Self {
        let length = course.moves.len();
        let horizon = if is_ending(course.board(0)) { ENDING_HORIZON } else { HORIZON };
        Self { course, plies: (horizon..length).find(|&ply| course.is_settled(ply)).unwrap_or(length) }
    }

    fn end(self) -> &'a Chess {
        &self.course.positions[self.plies]
    }
}

/// Two lines that the same side begins, one for the move played and one for the better move. Either both lines answer
/// those moves, or both begin with them.
pub struct Contrast<'a> {
    side: Color,
    /// The position in which the played and the better move are the choice.
    before: &'a Chess,
    own: Prospect<'a>,
    rival: Prospect<'a>,
    /// The side's score in its own line.
    score: Score,
    /// By how many pawns `score` exceeds the side's score in the rival line.
    advantage: f32,
}

impl<'a> Contrast<'a> {
    /// Each line comes with the side's score in it. `None` if the side has no move in its own line.
    pub fn new(before: &'a Chess, (own, score): (&'a Course, Score), rival: (&'a Course, Score)) -> Option<Self> {
        (!own.moves.is_empty()).then(|| Self {
            side: own.side(),
            before,
            own: Prospect::new(own),
            rival: Prospect::new(rival.0),
            score,
            advantage: score.pawns() - rival.1.pawns(),
        })
    }

    /// What the side has in its own line and lacks in the rival one.
    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        // A lasting cause has been compared with the rival line's end, so it loses no worth if that line has its move
        // too. Nor does an attack whose target stands elsewhere in the rival line.
        let weight = |Asset { cause, plies, .. }| {
            let rival = self.rival.course.board(plies.min(self.rival.plies));
            let is_elsewhere = cause.targets().iter().any(|&target| Man::on(rival, target.square) != Some(target));
            if cause.is_lasting() || is_elsewhere { self.nearness(plies) } else { self.weight(plies) }
        };
        self.unweighted_assets().map(move |asset| Asset { worth: asset.worth * weight(asset), ..asset })
    }

    /// The lasting assets, each with its worth as the sequel of another cause.
    pub fn sequels(&self) -> impl Iterator<Item = Asset> {
        let lasting = self.unweighted_assets().filter(|asset| asset.plies > 0 && asset.cause.is_lasting());
        lasting.map(|asset| Asset { worth: asset.worth * SEQUEL_FADING.powi(asset.plies as i32 - 1), ..asset })
    }

    fn unweighted_assets(&self) -> impl Iterator<Item = Asset> {
        [material::assets, king::assets, pieces::assets, pawns::assets, faults::assets]
            .into_iter()
            .flat_map(|find| find(self))
    }

    /// The factor on the worth of what the last of `plies` brings about: its nearness, and less if the rival line has
    /// that move too.
    pub fn weight(&self, plies: usize) -> f32 {
        let Some(ply) = plies.checked_sub(1) else { return 1.0 };
        let gist = |played: &Move| (played.role(), played.to(), played.is_capture());
        let is_same = |other: &Move| gist(other) == gist(&self.moved(ply));
        let is_shared = self.rival.course.moves.iter().take(ply + SHARED_PLIES).skip(ply % 2).step_by(2).any(is_same);
        self.nearness(plies) * if is_shared { SHARED } else { 1.0 }
    }

    /// A factor that is 1 for what the first move does, and less for what comes later or after unrelated moves.
    fn nearness(&self, plies: usize) -> f32 {
        let Some(ply) = plies.checked_sub(1) else { return 1.0 };
        let last_own = ply - ply % 2;
        let is_incidental = !self.own.course.own_plies(last_own).all(|earlier| self.leads_to(earlier, last_own));
        FADING.powi(ply as i32) * if is_incidental { INCIDENTAL } else { 1.0 }
    }

    /// Whether the scores differ by more than a pawn or a tempo could explain.
    pub fn is_wide(&self) -> bool {
        self.advantage >= WIDE_PAWNS
    }

    /// Whether both lines begin by taking the same man.
    pub fn takes_alike(&self) -> bool {
        self.own.course.victim(0).is_some() && self.own.course.victim(0) == self.rival.course.victim(0)
    }

    /// The move under review, if the side's line is its punishment.
    fn played(&self) -> Option<Move> {
        self.own.course.previous.filter(|_| self.side != self.before.turn())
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

    /// For a measure that grows in the side's own line, and more than in the rival one: the plies after which it stays
    /// above its starting value, and by how much it ends above both that value and the rival line's.
    fn growth(&self, measure: impl Fn(&Board) -> f32) -> Option<(usize, f32)> {
        let start = measure(self.before.board());
        let amount = self.edge(&measure).min(measure(self.own.end().board()) - start);
        let onset = (0..=self.own.plies).rev().take_while(|&ply| measure(self.board(ply)) > start).last()?;
        (amount > 0.0).then_some((onset, amount))
    }

    /// Whether the man whom the side moves at this ply is not taken at once, and could not be taken with profit.
    fn is_safe(&self, ply: usize) -> bool {
        self.stays(ply) && threat_to(self.board(ply + 1), self.moved(ply).to()) == 0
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

pub fn is_pawn_ending(board: &Board) -> bool {
    board.occupied() == board.pawns() | board.kings() && board.pawns().any()
}

/// The square's rank, counted from 1 at the side's own back rank.
fn rank_for(side: Color, square: Square) -> u32 {
    1 + square.rank().distance(side.backrank())
}

fn is_central(file: File) -> bool {
    (File::C..=File::F).contains(&file)
}
