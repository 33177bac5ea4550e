//! Matching what was said against the legal moves.

use shakmaty::{Bitboard, CastlingSide, Move, Position, Role, Square};

use super::description::{Description, complete, describe, outline};
use super::spot::Spot;
use super::tokens::{Case, Direction, Token, Which};
use super::word::Context;
use super::words::*;
use super::{Utterance, by_sound};
use crate::blindfold::twins::pick;
use crate::board::Game;

#[derive(PartialEq, Debug)]
pub enum Heard {
    /// The legal moves that fit; never empty.
    Fits(Vec<Move>),
    /// A move, but some word casts doubt on it, so it needs a yes.
    Perhaps(Move),
    Illegal(Description),
    /// A move of the other side's.
    Foreign,
    NotAMove,
}

impl Heard {
    /// The legal moves that may be meant.
    pub fn moves(&self) -> &[Move] {
        match self {
            Self::Fits(moves) => moves,
            Self::Perhaps(legal) => std::slice::from_ref(legal),
            _ => &[],
        }
    }

    /// Unchanged if `others`, the moves of another transcript, share a move with this one. Otherwise a choice among the
    /// moves of both.
    pub fn beside(self, others: &[Move]) -> Self {
        let is_disputed = !others.iter().any(|other| self.moves().contains(other));
        if is_disputed { Self::Fits([self.moves(), others].concat()) } else { self }
    }

    /// Makes a single move need a yes, and treats an illegal move as no move.
    pub fn doubted(self) -> Self {
        match self {
            Self::Fits(moves) if moves.len() == 1 => Self::Perhaps(moves[0]),
            Self::Illegal(_) => Self::NotAMove,
            other => other,
        }
    }
}

/// The move that the player wants made now. A reason may follow it, as in "knight to f3, attacking the pawn".
pub fn hear_move(game: &Game, said: &Utterance) -> Heard {
    let hear = |said: &Utterance| if is_talk(said) { Heard::NotAMove } else { doubt(game, said, fit_move(game, said)) };
    let opens_reason = |context: &Context| {
        let is_aim = context.word(0).is(ATTACK | DEFEND | THREAT | PIN) && !context.word(0).is(TAKE);
        context.word(0).is(PURPOSE) || is_aim && (context.word(-1).is(TO | AND) || context.word(0).is_in_phrase)
    };
    let reason = said.contexts().skip(1).find(opens_reason);
    let before_reason =
        reason.filter(|reason| !said.words[reason.at..].iter().any(|word| word.is(TALK - BE))).map(|reason| {
            let is_link = reason.word(-1).is(TO | FROM | AND) && !reason.word(-1).is(PLACE);
            hear(&said.part(0..reason.at - usize::from(is_link)))
        });
    before_reason.filter(|heard| matches!(heard, Heard::Fits(_))).unwrap_or_else(|| hear(said))
}

fn is_talk(said: &Utterance) -> bool {
    // «Который» and "is" may be part of naming a piece, and «тебе» part of announcing a check.
    let is_relative = said.contexts().any(|context| context.word(0).is(RELATIVE) && context.word(-1).is(PIECE))
        && said.find(TALK) > said.find(PIECE)
        && (said.places() > 1 || said.has(WHICH | TAKE));
    let is_about_ladya = said.words.iter().any(|word| word.is(YOU) && (word.is(NAME) || !word.is(IDLE)));
    // «А второй» means "and the second one", not a2.
    let has_ordinal = said.has(ORDINALS) && !said.has(THING | CASTLE);
    said.has(if is_relative { TALK - WHAT - BE } else { TALK })
        || is_about_ladya
        || has_ordinal
        || said.opens_with(HAVE)
}

/// Holds back a move that has unknown words around it, or that may only say where a piece stands.
fn doubt(game: &Game, said: &Utterance, heard: Heard) -> Heard {
    // "Can you move my knight" asks for the move, but "can you move the knight" may ask about Ladya's knight.
    let is_polite = said.has(POLITE) && said.has(MY) && !said.has(TAKE);
    let is_strange = said.words.iter().any(|word| !(word.is_move_word() || is_polite && word.is(GLUE)));
    let is_nominative = said.has_token(|token| matches!(token, Token::Piece(_, Case::Nominative)));
    let is_led = |token: Token| token.is_act() || matches!(token, Token::Towards(_) | Token::Steps(_));
    let is_static = said.has(AT) && !said.has(TO) || said.has(MY) && said.has(ON) && is_nominative;
    let is_static = is_static && said.places() == 1 && !said.has(MOVE) && !said.has_token(is_led);
    let is_bare_check = said.has(CHECK | MATE) && !said.has(THING | MOVE | TAKE | CASTLE);
    // "Take your pick" is no capture, "take" may go on as "take back", and "give me e4" may ask what is there.
    let is_bare_capture = said.has(TAKE) && !said.has(THING) && !said.has_token(|token| token == Token::EnPassant);
    let is_idiom = is_bare_capture && !said.is_only(TAKE | GLUE | IT | UNDO | YES | CHECK)
        || orders::find(&said.words, true).is_some()
        || said.has(TELL) && !said.has(CHECK | MATE | PIECE);
    // "My castle" may be a rook, and "oh oh" a cry or the start of "oh oh oh".
    let zeros =
        said.words.iter().filter(|word| word.lower.chars().count() > 1 && word.can_be(|token| token == Token::Zero));
    let is_noun = said.opens_with(ARTICLE | MY) && said.has(CASTLE) && said.words.len() == 2 || zeros.count() == 2;
    // "Rook e to" is Re2, or else the start of a move of the rook on the e-file.
    let may_be_origin = |legal: Move| {
        let own = game.position().our(legal.role());
        said.words.last().is_some_and(|last| last.is(TO)) && own.intersects(Bitboard::from(legal.to().file()))
    };
    // A mere "to f3" does not say that a pawn goes there.
    let lacks_piece = |legal: Move| {
        let is_bare = said.is_linked() && !said.has(PIECE | TAKE) && legal.role() == Role::Pawn && said.places() == 1;
        is_bare && game.position().legal_moves().iter().any(|other| other.to() == legal.to() && *other != legal)
    };
    let claims_wrongly = |legal: Move| {
        let after = game.board().after(legal.into());
        said.has(CHECK) && !after.in_check() || said.has(MATE) && !after.is_checkmate()
    };
    // "H6 up" is a move, but "age six and up" has neither a piece nor a verb to make it one.
    let is_list = said.has(AND) && !said.has(PIECE | MOVE | TAKE | CASTLE) && said.has_token(is_led);
    let is_unclear = is_strange || is_list || is_static || is_bare_check || is_idiom || is_noun;
    let is_doubtful = is_unclear || said.is_question && !is_polite || said.has(RECALL | GOOD | SAFE);
    match heard {
        Heard::Fits(moves) => match moves[..] {
            [only] if is_strange && !said.has(PLACE | CASTLE | PIECE) && !only.is_en_passant() => Heard::NotAMove,
            [only] if is_doubtful || claims_wrongly(only) || may_be_origin(only) || lacks_piece(only) => {
                Heard::Perhaps(only)
            }
            _ if is_strange && !said.has(PLACE | CASTLE) => Heard::NotAMove,
            _ => Heard::Fits(moves),
        },
        Heard::Illegal(_) if is_doubtful => Heard::NotAMove,
        other => other,
    }
}

/// The moves that the words describe, whatever else they say.
pub fn fit_move(game: &Game, said: &Utterance) -> Heard {
    fit_readings(game, said, |tokens| describe(tokens, game.position().turn()))
}

/// The move that results when the words `new` correct the earlier words `old`. What `new` leaves unsaid is kept from
/// `old`.
pub fn amend(game: &Game, old: &Utterance, new: &Utterance) -> Heard {
    let side = game.position().turn();
    let olds: Vec<Description> = old.readings.iter().flat_map(|reading| outline(&reading.tokens, side)).collect();
    let merge = |old: &Description, new: &Description| {
        let has_target = new.to.square().is_some();
        let merged = match (has_target, new.mover) {
            _ if new.castles || has_target && (new.mover.is_some() || new.from.square().is_some()) => *new,
            (true, _) => Description {
                mover: old.mover,
                which: old.which,
                from: if new.from.file.is_some() { new.from } else { old.from },
                ..*new
            },
            (false, Some(role)) if old.promotion.is_some() && new.victim.is_none() => {
                Description { promotion: Some(role), ..*old }
            }
            _ if old.castles => Description { which: Some(new.which?), ..*old },
            _ if *new == Description::default() && old.to.square().is_none() => return None,
            _ => Description {
                mover: new.mover.or(old.mover),
                from: if new.from == Spot::default() { new.to } else { new.from },
                to: old.to,
                takes: old.takes || new.takes,
                victim: new.victim.or(old.victim),
                ..*new
            },
        };
        complete(Description { is_foreign: old.is_foreign || new.is_foreign, ..merged })
    };
    if is_talk(new) {
        return Heard::NotAMove;
    } else if !new.has(PLACE | PIECE | WHICH | CASTLE | OTHER | TAKE) {
        return by_sound(game, new, Heard::NotAMove);
    }
    let new = new.only(|word| !word.is(OTHER));
    let merged = |tokens: &[Token]| {
        let news = outline(tokens, side);
        olds.iter().take(16).flat_map(|old| news.iter().filter_map(|new| merge(old, new))).collect()
    };
    // After "knight f3", the knight cannot reach "e4", so that is read as a move by itself.
    match (doubt(game, &new, fit_readings(game, &new, merged)), hear_move(game, &new)) {
        (Heard::Illegal(_), alone @ Heard::Fits(_)) => alone,
        (Heard::NotAMove, alone) => by_sound(game, &new, alone),
        (amended @ Heard::Perhaps(_), _) => by_sound(game, &new, amended),
        (amended, _) => amended,
    }
}

fn fit_readings(game: &Game, utterance: &Utterance, read: impl Fn(&[Token]) -> Vec<Description>) -> Heard {
    let legal = game.position().legal_moves();
    let mut first_said = None;
    for far_fetched in [false, true] {
        let readings = utterance.readings.iter().filter(|reading| reading.far_fetched == far_fetched);
        let (foreign, said): (Vec<Description>, Vec<Description>) =
            readings.flat_map(|reading| read(&reading.tokens)).partition(|said| said.is_foreign);
        let is_carried = utterance.has(TAKE) && utterance.has(TO) && !far_fetched;
        if !foreign.is_empty() && !is_carried {
            return Heard::Foreign;
        }
        let mut fitting: Vec<Move> =
            legal.iter().copied().filter(|&legal| said.iter().any(|said| fits(said, game, legal))).collect();
        let checks = |legal: &Move| game.board().after((*legal).into()).in_check();
        let claims_check = utterance.has_token(|token| matches!(token, Token::Check | Token::Mate | Token::Plus));
        if claims_check && fitting.iter().any(checks) {
            fitting.retain(checks);
        }
        if said.iter().any(|said| said.takes && said.direction == Some(Direction::Back) && said.to == Spot::default())
            && let Some(last) = game.moves().last()
        {
            // To take back is to recapture. Where there is nothing to recapture, it may mean to undo or to retreat.
            fitting.retain(|legal| last.is_capture() && legal.to() == last.to());
            if fitting.is_empty() {
                return Heard::NotAMove;
            }
        }
        if let Some(hand) = said.iter().find_map(|said| said.which) {
            keep_outer_pawn(game, hand, &mut fitting);
        }
        if !fitting.is_empty() {
            return Heard::Fits(fitting);
        }
        // "To" can be misread as a rank and «а» as a file, so report the illegal reading that says least about the
        // origin.
        first_said =
            first_said.or(said.into_iter().max_by_key(|said| (said.mover.is_some(), said.from.squares().count())));
    }
    first_said.map_or(Heard::NotAMove, Heard::Illegal)
}

/// "The left pawn" is the leftmost of the pawns that can make the move, not of all pawns; likewise the right.
fn keep_outer_pawn(game: &Game, hand: Which, moves: &mut Vec<Move>) {
    if matches!(hand, Which::Left | Which::Right) && moves.iter().all(|legal| legal.role() == Role::Pawn) {
        let picked = pick(game, moves.iter().filter_map(|legal| legal.from()).collect(), hand, game.position().turn());
        moves.retain(|legal| legal.from().is_some_and(|from| picked.contains(from)));
    }
}

/// Whether the words describe a move that was or could be made in this position.
pub fn describes(game: &Game, said: &Utterance, legal: Move) -> bool {
    let mut all = said.readings.iter().flat_map(|reading| describe(&reading.tokens, game.position().turn()));
    all.any(|said| fits(&said, game, legal))
}

/// The square that a player would name: for castling, the king's.
pub fn target(game: &Game, legal: Move) -> Square {
    legal.castling_side().map_or(legal.to(), |side| side.king_to(game.position().turn()))
}

fn fits(said: &Description, game: &Game, legal: Move) -> bool {
    let Some(from) = legal.from() else { return false };
    let position = game.position();
    let to = target(game, legal);
    let sign = position.turn().fold_wb(1, -1);
    let rightward = sign * (legal.to().file() - from.file());
    let forward = sign * (to.rank() - from.rank());
    if said.castles {
        let is_leftward = said.which == Some(Which::Left) || said.direction == Some(Direction::Left);
        let is_rightward = said.which == Some(Which::Right) || said.direction == Some(Direction::Right);
        // People name where the king goes, where the rook goes, or where the rook stands.
        let named = |side: CastlingSide| [to, side.rook_to(position.turn()), legal.to()];
        let is_goal = |side: CastlingSide| named(side).iter().any(|&square| said.to.squares().contains(square));
        return legal.castling_side().is_some_and(|side| said.wing().is_none_or(|wing| wing == side) && is_goal(side))
            && said.from.squares().contains(from)
            && !(is_leftward && rightward > 0 || is_rightward && rightward < 0);
    }
    let has_target = said.to != Spot::default();
    // With no target square, a direction means a straight move, except for a knight or a bishop.
    let is_straight = has_target
        || said.takes
        || said.second_direction.is_some()
        || matches!(legal.role(), Role::Knight | Role::Bishop)
        || rightward * forward == 0;
    let keeps_course = [said.direction, said.second_direction].into_iter().flatten().all(|direction| match direction {
        Direction::Back if has_target && !said.takes => legal.role() != Role::Pawn,
        Direction::Forward | Direction::Back if has_target || said.takes => true,
        Direction::Forward => forward > 0 && is_straight,
        Direction::Back => forward < 0 && is_straight,
        Direction::Left => rightward < 0 && is_straight,
        Direction::Right => rightward > 0 && is_straight,
    });
    let is_the_one = said.which.is_none_or(|which| match which {
        Which::Left | Which::Right if legal.role() == Role::Pawn => true,
        _ => pick(game, position.our(legal.role()), which, position.turn()).contains(from),
    });
    let after = || game.board().after(legal.into());
    let is_named_by_check = !has_target && !said.takes && !said.blocks;
    let blocks = position.is_check() && legal.role() != Role::King && !legal.is_capture();
    let takes_own_rook = legal.is_castle() && said.from.square().is_some() && said.to.square() == Some(legal.to());
    said.mover.is_none_or(|role| role == legal.role())
        && said.from.squares().contains(from)
        && (said.to.squares().contains(to) || takes_own_rook)
        && (has_target || !legal.is_castle())
        && (blocks || has_target || !said.blocks)
        && is_the_one
        && keeps_course
        && said.steps.is_none_or(|steps| {
            from.distance(to) == steps && (said.takes || legal.role() != Role::Pawn || rightward == 0)
        })
        && (legal.is_capture() || !said.takes)
        && said.victim.is_none_or(|role| legal.capture() == Some(role))
        && (!said.trades || has_target || said.victim.is_some() || legal.capture() == Some(legal.role()))
        && (legal.is_en_passant() || !said.en_passant)
        && (legal.is_promotion() || !said.promotes)
        && said.promotion.is_none_or(|role| legal.promotion() == Some(role))
        && !(is_named_by_check && (said.checks && !after().in_check() || said.mates && !after().is_checkmate()))
}
