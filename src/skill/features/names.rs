//! Every feature of the model, with the number of values that each of its parts can take.
//!
//! A feature owns a block of rows, one for each mix of its parts. Squares are seen from the mover's side. "Status" is
//! how a piece stands between its attackers and defenders, and "safe" means that a move loses nothing in an exchange.
//! Each comment lists the parts in order. In a move's features, a bare "role" is the moved piece's, and "captures" and
//! "checks" are flags of the move.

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
    /// The rating again, added for games from a pool with another rating scale.
    OTHER_POOL_RATING = [RATING_KNOTS];
    /// The game's speed.
    SPEED = [5];
}

// The position.
features! { PLAYER_ROWS => POSITION_ROWS;
    /// Ours, role, square.
    PIECE = [FLAG, ROLE, SQUARE];
    /// For each piece that can be won: ours, role, square.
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
    /// Loss once captures are made, captures, safe, phase.
    SETTLED_LOSS_BY_KIND = [LOSS, FLAG, FLAG, PHASE];
    /// Loss once captures are made, role.
    SETTLED_LOSS_BY_ROLE = [LOSS, ROLE];
    /// Place among the moves once captures are made, and how far the best is ahead of the second.
    SETTLED_PLACE = [8, ROUGH_LOSS];
    /// Loss against the best move with the pieces as they stand, captures.
    FACE_VALUE_LOSS = [LOSS, FLAG];
    /// Role, its status before and after, captures.
    SAFETY = [ROLE, STATUS, STATUS, FLAG];
    /// Role, and the roles that attacked the piece on its origin, as bits.
    ATTACKERS_LEFT = [ROLE, 64];
    /// Role, and the roles that attack the piece on its target, as bits.
    ATTACKERS_MET = [ROLE, 64];
    /// Role, and the roles that defend the piece on its target, as bits.
    DEFENDERS_MET = [ROLE, 64];
    /// For each enemy that the piece newly attacks: role, the enemy's role, the enemy's status, safe.
    ATTACKS = [ROLE, ROLE, STATUS, FLAG];
    /// For each enemy that the piece no longer attacks: role, the enemy's role, the enemy's status before.
    RELEASES = [ROLE, ROLE, STATUS];
    /// For each friend that the piece newly defends: role, the friend's role, the friend's status before.
    DEFENDS = [ROLE, ROLE, STATUS];
    /// For each friend that the piece no longer defends: role, the friend's role, the friend's status after.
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
    /// The opponent's best capture: its victim, by the piece that moved last, already possible before; the move's loss.
    PUNISHMENTS_VICTIM = [ROLE, FLAG, FLAG, ROUGH_LOSS];
    /// Distance from their last move's target, their move captured, captures, safe.
    NEAR_THEIR_MOVE = [7, FLAG, FLAG, FLAG];
    /// Their last move's role, role, their piece attacked the moved piece, the moved piece now attacks theirs.
    ANSWER = [ROLE, ROLE, FLAG, FLAG];
    /// The captured piece: moves since it arrived, our last move attacked it, the exchange. Only for captures.
    VICTIMS_PAST = [4, FLAG, 5];
    /// Role, moves since this piece moved, it goes back, distance from our last move's target.
    NEAR_OUR_MOVE = [ROLE, 4, FLAG, 5];
    /// Role, our last move's role, our last move captured, this move goes to or over the square that it left.
    FOLLOW_UP = [ROLE, ROLE, FLAG, FLAG];
    /// Earlier occurrences of the new position, how the mover stands, the present position is itself a repetition.
    REPETITION = [3, STANDING, FLAG];
    /// Plies without progress, the move resets that count, checks, the mover is ahead.
    PROGRESS = [5, FLAG, FLAG, FLAG];
    /// Role, files and ranks from their king.
    FROM_THEIR_KING = [ROLE, 6, 11];
    /// Role, files and ranks from our king.
    FROM_OUR_KING = [ROLE, 6, 11];
    /// Role, squares beside their king that it attacked and attacks, in an endgame.
    KING_ATTACK = [ROLE, 3, 4, FLAG];
    /// Squares that their king could step to, before and after, in an endgame.
    THEIR_KINGS_ROOM = [6, 6, FLAG];
    /// Squares that our king could step to, before and after, in an endgame.
    OUR_KINGS_ROOM = [6, 6, FLAG];
    /// Role, safe squares that it reached and reaches.
    MOBILITY = [ROLE, 7, 7];
    /// Role, change in the squares that all our pieces attack.
    SPACE = [ROLE, 9];
    /// Rank, passed, defended by a pawn, beside a pawn, in an endgame. Only for pawns.
    PAWN_ADVANCE = [8, FLAG, FLAG, FLAG, FLAG];
    /// Role, which sides have pawns on the origin's file, and which on the target's.
    FILES = [ROLE, 4, 4];
    /// Role, a pawn push can attack the target at once, a pawn could ever attack it, our pawn defends it.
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
    /// The move is best in the scouting search, at two plies, in the deepest search; how likely intuition finds it.
    LEADS = [FLAG, FLAG, FLAG, 7];
    /// Loss, the reply is the one seen at a glance, it takes the piece that moved, role.
    LOSS_AND_REFUTATION = [ROUGH_LOSS + 1, FLAG, FLAG, ROLE];
    /// Loss, and the loss of intuition's favourite move, whose last value stands for the favourite itself.
    LOSS_AND_FAVOURITES_LOSS = [ROUGH_LOSS + 1, ROUGH_LOSS + 1];
    /// How many of the other moves' lines have this move as our next; how likely intuition finds it.
    RECURS = [4, 7];
    /// What the move would have gained last turn over the one played, captures, checks.
    DECLINED = [10, FLAG, FLAG];
    /// What the move would have gained last turn, and its loss now at a glance.
    DECLINED_AND_LOSS = [10, ROUGH_LOSS / 2];
    /// The move's loss at a glance had the opponent passed, and its loss now.
    PLANNED_AND_GLANCED_LOSS = [ROUGH_LOSS + 2, ROUGH_LOSS];
    /// The move's lead over the others had the opponent passed, its loss now, captures.
    THREATENED = [7, ROUGH_LOSS / 2, FLAG];
    /// The weights of the opening memory's terms: popularity, remembered loss, and searched loss times familiarity.
    MEMORY = [3];
    /// Added to the share of the patterns in the first impression, by phase.
    PATTERNS_SHARE = [PHASE];
}
