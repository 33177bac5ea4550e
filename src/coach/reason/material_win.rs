//! The material that a line wins.

use shakmaty::{Board, Color, Position, Role};

use super::course::{Course, material_lead};
use super::pressure::{targets, value};

/// What is won later than this is too far off to be the point of a move.
const HORIZON: usize = 10;
/// A piece won within this many plies may need two quiet moves, and one won later a single quiet move. With more quiet
/// moves, the gain is not forced.
const SHORT_PLIES: usize = 6;
/// A mere pawn counts only if the first move attacks it, or if it falls within this many plies to forcing moves alone.
const FORCED_PAWN_PLIES: usize = 6;
/// Material is won if it is kept for so many plies.
const KEPT_PLIES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct MaterialWin {
    /// The plies after which the material is in hand.
    pub plies: usize,
    /// In pawns.
    pub gain: i32,
    /// The plies after which whatever must be given back has gone too.
    pub net_plies: usize,
}

impl MaterialWin {
    /// Counted from the material on `base`. `None` if the line wins nothing.
    pub fn of(course: &Course, base: &Board) -> Option<Self> {
        let before = material_lead(base, course.side());
        let settled: Vec<usize> = (1..=course.moves.len()).filter(|&ply| course.is_settled(ply)).collect();
        let win = |&plies: &usize| {
            let last = settled.iter().find(|&&later| later >= plies + KEPT_PLIES).unwrap_or(&usize::MAX);
            let kept = settled.iter().filter(|&later| (&plies..=last).contains(&later));
            let &net_plies = kept.min_by_key(|&&later| course.lead(later))?;
            let gain = course.lead(net_plies) - before;
            (gain > 0 && is_near(course, base, plies)).then_some(Self { plies, gain, net_plies })
        };
        let wins: Vec<Self> = settled.iter().filter_map(win).collect();
        // A won position goes on yielding material, so the first large gain is the point. A piece is always large.
        let most = wins.iter().map(|win| win.gain).max()?;
        wins.into_iter().find(|win| 3 * win.gain > most && win.gain > 1 || win.gain >= most.min(3))
    }
}

/// Whether the gain after so many plies follows from the line's first move.
fn is_near(course: &Course, base: &Board, plies: usize) -> bool {
    let pieces_lead = |board: &Board| {
        let pawns = |side: Color| board.by_piece(side.pawn()).count() as i32;
        material_lead(board, course.side()) - pawns(course.side()) + pawns(!course.side())
    };
    let quiet_moves = quiet_moves(course, plies).collect::<Vec<_>>();
    let unforced = quiet_moves.iter().filter(|&&ply| !course.drives_away(ply)).count();
    if pieces_lead(course.board(plies)) > pieces_lead(base) {
        plies <= HORIZON && unforced <= if plies <= SHORT_PLIES { 2 } else { 1 }
    } else {
        let is_attacked = |victim| targets(course.board(1), course.moves[0].to()).any(|target| target == victim);
        match quiet_moves.len() {
            0 => plies <= FORCED_PAWN_PLIES && !course.own_plies(plies).any(|ply| is_offered(course, ply)),
            _ => plies == 3 && course.victim(2).is_some_and(is_attacked),
        }
    }
}

/// Whether a move takes a pawn that has just stepped there of its own free will.
fn is_offered(course: &Course, ply: usize) -> bool {
    let step = ply.checked_sub(1).filter(|&step| !course.positions[step].is_check()).map(|step| course.moves[step]);
    step.is_some_and(|step| step.role() == Role::Pawn && !step.is_capture() && step.to() == course.moves[ply].to())
}

/// The side's moves among the first `plies` that neither take, nor check, nor run a pawn towards promotion.
fn quiet_moves(course: &Course, plies: usize) -> impl Iterator<Item = usize> {
    let promotes = course.own_plies(plies).any(|ply| course.moves[ply].is_promotion());
    let is_quiet = move |&ply: &usize| {
        let played = course.moves[ply];
        !(played.is_capture() || course.gives_check(ply) || promotes && played.role() == Role::Pawn)
    };
    course.own_plies(plies).filter(is_quiet)
}

/// The side's lead in material once the line has run its course.
pub fn lasting_lead(course: &Course) -> i32 {
    let last = (0..=course.moves.len().min(HORIZON)).rfind(|&ply| ply > 0 && course.is_settled(ply));
    course.lead(last.unwrap_or(course.moves.len()))
}

const DEAREST_FIRST: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// What changes hands, less even trades and odd pawns: how many more the side has of each of [`DEAREST_FIRST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spoils([i32; 5]);

impl Spoils {
    /// `None` if it is too much to list.
    pub fn between(before: &Board, after: &Board, side: Color) -> Option<Self> {
        let lead = |board: &Board, role: Role| {
            board.by_piece(role.of(side)).count() as i32 - board.by_piece(role.of(!side)).count() as i32
        };
        let roles = DEAREST_FIRST;
        let mut changes = roles.map(|role| lead(after, role) - lead(before, role));
        let pieces_gain: i32 = roles.into_iter().zip(changes).take(4).map(|(role, change)| value(role) * change).sum();
        let [_, _, bishops, knights, pawns] = &mut changes;
        // Which pawns go beside a piece differs from one good line to the next.
        if pieces_gain >= 2 && pieces_gain + *pawns >= 2 {
            *pawns = 0;
        }
        while *bishops * *knights < 0 {
            *bishops -= bishops.signum();
            *knights -= knights.signum();
        }
        let kinds = changes.iter().filter(|&&change| change != 0).count();
        let is_brief = kinds <= 3 || Self(changes).is_two_pieces_for_rook();
        (is_brief && changes.iter().all(|change| change.abs() <= 2)).then_some(Self(changes))
    }

    /// The kinds of men won, each with its count, the dearest first.
    pub fn won(self) -> Vec<(Role, usize)> {
        let counts = DEAREST_FIRST.into_iter().zip(self.0).filter(|&(_, change)| change > 0);
        counts.map(|(role, change)| (role, change as usize)).collect()
    }

    pub fn given(self) -> Vec<(Role, usize)> {
        Self(self.0.map(|change| -change)).won()
    }

    /// How many men are won, not counting pawns.
    pub fn pieces_won(self) -> usize {
        self.won().iter().filter(|&&(role, _)| role != Role::Pawn).map(|&(_, count)| count).sum()
    }

    /// Two minor pieces for a rook, which is a gain even with a pawn or two on the other side.
    pub fn is_two_pieces_for_rook(self) -> bool {
        let [queens, rooks, bishops, knights, _] = self.0;
        (queens, rooks, bishops + knights) == (0, -1, 2)
    }

    /// A rook for a bishop or knight, and nothing else.
    pub fn is_the_exchange(self) -> bool {
        self.won() == [(Role::Rook, 1)] && matches!(self.given()[..], [(Role::Bishop | Role::Knight, 1)])
    }
}
