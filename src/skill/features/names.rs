//! Every feature of the model, with the number of values that each of its parts can take.
//!
//! A feature owns a block of rows, one for each mix of its parts. Squares are seen from the mover's side. "Status" is
//! how a piece stands between its attackers and defenders, and "safe" means that a move loses nothing in an exchange.

pub struct Feature<const N: usize> {
    first_row: usize,
    sizes: [usize; N],
}

impl<const N: usize> Feature<N> {
    /// A part that is too large counts as the largest.
    #[inline(always)]
    pub fn row(&self, parts: [usize; N]) -> u16 {
        let index = parts.iter().zip(self.sizes).fold(0, |index, (&part, size)| index * size + part.min(size - 1));
        (self.first_row + index) as u16
    }
}

/// Lays features out one after another from row `$first`, and names the row after the last.
macro_rules! features {
    ($first:expr => $end:ident;) => {
        pub const $end: usize = $first;
    };
    ($first:expr => $end:ident; $(#[$doc:meta])+ $name:ident = [$($size:expr),+]; $($rest:tt)*) => {
        $(#[$doc])+
        pub const $name: Feature<{ [$($size),+].len() }> = Feature { first_row: $first, sizes: [$($size),+] };
        features!($name.first_row + 1 $(* $size)+ => $end; $($rest)*);
    };
}

const ROLE: usize = 6;
const ROLE_OR_NONE: usize = 7;
const SQUARE: usize = 64;
const FLAG: usize = 2;
const STATUS: usize = 6;
const PHASE: usize = 4;
const STANDING: usize = 9;
const LOSS: usize = 16;
const ROUGH_LOSS: usize = 8;
pub const RATING_KNOTS: usize = 9;

// The player. These rows begin both of the next two tables.
features! { 0 => PLAYER_ROWS;
    /// The rating, shared between the two nearest knots.
    RATING = [RATING_KNOTS];
    /// The same again, for a pool whose ratings mean something else.
    OTHER_POOL_RATING = [RATING_KNOTS];
    /// The game's speed.
    SPEED = [5];
}

// The position.
features! { PLAYER_ROWS => POSITION_ROWS;
    /// Ours, role, square.
    PIECE = [FLAG, ROLE, SQUARE];
    /// The same for a piece that can be won.
    ENDANGERED_PIECE = [FLAG, ROLE, SQUARE];
    /// Ours, square.
    PASSED_PAWN = [FLAG, SQUARE];
    /// Plies back, role, target.
    RECENT_MOVE = [2, ROLE, SQUARE];
    /// Plies back, origin.
    RECENT_ORIGIN = [2, SQUARE];
    /// Plies back, role, victim.
    RECENT_CAPTURE = [4, ROLE, ROLE_OR_NONE];
    /// Ours, role, count.
    PIECE_COUNT = [FLAG, ROLE, 9];
    /// Each castling right, as a bit.
    CASTLING_RIGHTS = [16];
    /// White to move, the move's number.
    MOVE_NUMBER = [FLAG, 16];
    /// Phase, how the mover stands, in check.
    SITUATION = [PHASE, STANDING, FLAG];
    /// How far the best move is ahead of the second, and the count of moves.
    FORCEDNESS = [ROUGH_LOSS, 5];
    /// Lead in material, plies without progress.
    MATERIAL_AND_IDLENESS = [9, 5];
    /// The dearest piece that each side can win, and whether mate is threatened.
    STAKES = [ROLE, ROLE, FLAG];
}

// A move.
features! { PLAYER_ROWS => MOVE_ROWS;
    /// Role, square.
    ORIGIN = [ROLE, SQUARE];
    /// Role, square, in an endgame.
    TARGET = [ROLE, SQUARE, FLAG];
    /// Role, ranks gained, files crossed, captures.
    SHAPE = [ROLE, 7, 4, FLAG];
    /// Castling, en passant or the promotion's role; safe; phase.
    SPECIAL = [8, FLAG, PHASE];
    /// Role, victim, outcome of the exchange.
    CAPTURE = [ROLE, ROLE_OR_NONE, 5];
    /// Role, victim, lead in material. Only for captures.
    TRADE = [ROLE, ROLE, 9];
    /// Role, discovered, the count of replies, safe. Only for checks.
    CHECK = [ROLE, FLAG, 4, FLAG];
    /// How the mover stands. Only for a stalemate.
    STALEMATE = [STANDING];
    /// Mate was threatened, the move allows it, the move threatens it, safe.
    MATE_THREATS = [FLAG, FLAG, FLAG, FLAG];
    /// Safe checks that the opponent had and has, and that we had and have.
    CHECKS_ON_OFFER = [3, 3, 3, 3];
    /// Loss against the best move once captures are made, and how the mover stands.
    SETTLED_LOSS = [LOSS, STANDING];
    /// The same loss, captures, safe, phase.
    SETTLED_LOSS_BY_KIND = [LOSS, FLAG, FLAG, PHASE];
    /// The same loss, role.
    SETTLED_LOSS_BY_ROLE = [LOSS, ROLE];
    /// Place among the moves by that value, and how far the best is ahead of the second.
    SETTLED_PLACE = [8, ROUGH_LOSS];
    /// Loss against the best move with the pieces as they stand, captures.
    FACE_VALUE_LOSS = [LOSS, FLAG];
    /// Role, its status before and after, captures.
    SAFETY = [ROLE, STATUS, STATUS, FLAG];
    /// Role, and the roles that attacked it, as bits.
    ATTACKERS_LEFT = [ROLE, 64];
    /// Role, and the roles that attack it now.
    ATTACKERS_MET = [ROLE, 64];
    /// Role, and the roles that defend it now.
    DEFENDERS_MET = [ROLE, 64];
    /// For each piece that it newly attacks: role, that role, that status, safe.
    ATTACKS = [ROLE, ROLE, STATUS, FLAG];
    /// For each that it attacks no more: role, that role, that status before.
    RELEASES = [ROLE, ROLE, STATUS];
    /// For each that it newly defends: role, that role, that status before.
    DEFENDS = [ROLE, ROLE, STATUS];
    /// For each that it defends no more: role, that role, that status.
    ABANDONS = [ROLE, ROLE, STATUS];
    /// For each other piece of ours in danger before or after: its role, before, after, the last move attacked it.
    PIECE_IN_DANGER = [ROLE, FLAG, FLAG, FLAG];
    /// For each enemy that another of our pieces now endangers: its role, safe.
    UNCOVERS_ATTACK = [ROLE, FLAG];
    /// For each enemy in line behind one piece: the slider, the piece in front is ours, its role, the role behind.
    LINES_UP = [3, FLAG, ROLE, ROLE];
    /// The dearest piece of ours in danger before and after, the victim, checks.
    OWN_RISK = [ROLE, ROLE, ROLE, FLAG];
    /// The dearest enemy in danger before and after, how many are newly so, safe.
    THREAT = [ROLE, ROLE, 3, FLAG];
    /// The opponent's best capture: by which role, from how far, of the moved piece, backwards.
    PUNISHMENT = [ROLE, 3, FLAG, FLAG];
    /// That capture's victim, it is by the piece that moved last, it was there before, the move's loss.
    PUNISHMENTS_VICTIM = [ROLE, FLAG, FLAG, ROUGH_LOSS];
    /// Distance from their last move's target, that was a capture, captures, safe.
    NEAR_THEIR_MOVE = [7, FLAG, FLAG, FLAG];
    /// Their last move's role, role, it attacked this piece, this move attacks it.
    ANSWER = [ROLE, ROLE, FLAG, FLAG];
    /// The captured piece: moves since it arrived, our last move attacked it, the exchange. Only for captures.
    VICTIMS_PAST = [4, FLAG, 5];
    /// Role, moves since this piece moved, it goes back, distance from our last move's target.
    NEAR_OUR_MOVE = [ROLE, 4, FLAG, 5];
    /// Role, our last move's role, that was a capture, it goes to or over the square which that left.
    FOLLOW_UP = [ROLE, ROLE, FLAG, FLAG];
    /// Times that the position has stood, how the mover stands, it may then come a third time.
    REPETITION = [3, STANDING, FLAG];
    /// Plies without progress, it resets that count, checks, the mover is ahead.
    PROGRESS = [5, FLAG, FLAG, FLAG];
    /// Role, files and ranks from their king.
    FROM_THEIR_KING = [ROLE, 6, 11];
    /// Role, files and ranks from our king.
    FROM_OUR_KING = [ROLE, 6, 11];
    /// Role, squares beside their king that it attacked and attacks, in an endgame.
    KING_ATTACK = [ROLE, 3, 4, FLAG];
    /// Squares that their king could step to, before and after, in an endgame.
    THEIR_KINGS_ROOM = [6, 6, FLAG];
    /// The same for our king.
    OUR_KINGS_ROOM = [6, 6, FLAG];
    /// Role, safe squares that it reached and reaches.
    MOBILITY = [ROLE, 7, 7];
    /// Role, change in the squares that all our pieces attack.
    SPACE = [ROLE, 9];
    /// Rank, passed, defended by a pawn, beside a pawn, in an endgame. Only for pawns.
    PAWN_ADVANCE = [8, FLAG, FLAG, FLAG, FLAG];
    /// Role, pawns of each side on the file that it leaves and on the one that it takes.
    FILES = [ROLE, 4, 4];
    /// Role, a pawn can attack it at once, a pawn could ever, a pawn defends it.
    OUTPOST = [ROLE, FLAG, FLAG, FLAG];
    /// For each side's foremost passed pawn: ours, role, distance from the square before it, nearer or not, its rank.
    NEAR_PASSED_PAWN = [FLAG, ROLE, 4, 3, 3];
    /// For each of the three squares ahead: role, straight ahead, ours, the role there.
    NEIGHBOUR = [ROLE, FLAG, FLAG, ROLE];
}

// A move's squares, which the model multiplies by its summary of the position.
features! { 0 => PLAN_ROWS;
    /// Role, square.
    PLAN_ORIGIN = [ROLE, SQUARE];
    /// Role, square.
    PLAN_TARGET = [ROLE, SQUARE];
}

// What the searches think of a move. The last value of a loss stands for a move that was not searched.
// A new feature goes last, so that an older model file, which ends sooner, gives it no weight.
features! { 0 => CALCULATION_ROWS;
    /// Loss in the deepest search, and how the mover stands.
    DEEP_LOSS = [LOSS + 1, 5];
    /// Loss in the deepest search, and at a glance.
    DEEP_AND_GLANCED_LOSS = [ROUGH_LOSS + 1, ROUGH_LOSS];
    /// Loss in the deepest search, and at two plies.
    DEEP_AND_SHALLOW_LOSS = [ROUGH_LOSS + 1, ROUGH_LOSS];
    /// Loss at one ply.
    FIRST_LOSS = [LOSS + 1];
    /// Loss at three plies.
    THIRD_LOSS = [LOSS + 1];
    /// Loss, and how likely intuition finds the move.
    LOSS_AND_LIKING = [ROUGH_LOSS + 1, 7];
    /// Loss, captures, checks.
    LOSS_AND_KIND = [ROUGH_LOSS + 1, FLAG, FLAG];
    /// Loss, the reply captures, the reply checks, our next move is forcing.
    LOSS_AND_REPLY = [ROUGH_LOSS + 1, FLAG, FLAG, FLAG];
    /// Loss, phase.
    LOSS_AND_PHASE = [ROUGH_LOSS + 1, PHASE];
    /// The mate that this move leads to, and that the best one does.
    MATES = [9, 9];
    /// The move draws by force, and how the mover stands.
    FORCED_DRAW = [FLAG, 5];
    /// Added to the weight of the first impression's logit, which is 1 without it.
    IMPRESSION = [1];
    /// Place in the deepest search, and how far the best move is ahead of the second.
    DEEP_PLACE = [5, ROUGH_LOSS];
    /// It leads in the scouting search, at two plies, in the deepest; how likely intuition finds it.
    LEADS = [FLAG, FLAG, FLAG, 7];
    /// Loss, the reply is the one seen at a glance, it takes the piece that moved, role.
    LOSS_AND_REFUTATION = [ROUGH_LOSS + 1, FLAG, FLAG, ROLE];
    /// Loss, and the loss of the move that intuition likes most, unless this is it.
    LOSS_AND_FAVOURITES_LOSS = [ROUGH_LOSS + 1, ROUGH_LOSS + 1];
    /// In how many of the other moves' lines it comes next; how likely intuition finds it.
    RECURS = [4, 7];
    /// What it would have gained last turn, captures, checks.
    DECLINED = [10, FLAG, FLAG];
    /// That gain, and its loss now at a glance.
    DECLINED_AND_LOSS = [10, ROUGH_LOSS / 2];
    /// Its loss at a glance had the opponent passed, and now.
    PLANNED_AND_GLANCED_LOSS = [ROUGH_LOSS + 2, ROUGH_LOSS];
    /// Its lead had the opponent passed, its loss now, captures.
    THREATENED = [7, ROUGH_LOSS / 2, FLAG];
    /// The weights of the terms from the memory of openings: popularity, remembered loss, and searched loss in a familiar position.
    MEMORY = [3];
    /// Added to the share of the patterns in the first impression, by phase.
    PATTERNS_SHARE = [PHASE];
}
