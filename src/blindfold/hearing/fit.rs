//! Matching what was said against the legal moves.

use shakmaty::{Move, Position, Role, Square};

use super::Utterance;
use super::description::{Description, complete, describe, outline};
use super::ideas::*;
use super::lexicon::{VERBS_OF_MOVING, is_listed};
use super::numbers::is_ordinal;
use super::spot::Spot;
use super::tokens::{Direction, Token, Which};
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
    /// The same, but needing a yes.
    pub fn doubted(self) -> Self {
        match self {
            Self::Fits(moves) if moves.len() == 1 => Self::Perhaps(moves[0]),
            Self::Illegal(_) => Self::NotAMove,
            other => other,
        }
    }
}

/// The move that the player wants made now.
pub fn hear_move(game: &Game, said: &Utterance) -> Heard {
    if is_talk(said) {
        return Heard::NotAMove;
    }
    doubt(game, said, fit_move(game, said))
}

fn is_talk(said: &Utterance) -> bool {
    // «Который» and "is" may be part of naming a piece, and "you" is told of a check.
    let follows_piece =
        |at: usize| said.ideas[at - 1] & PIECE != 0 && is_listed("котор* что that that's which", &said.runs[at].lower);
    let is_relative = (1..said.runs.len()).any(follows_piece) && said.find(TALK) > said.find(PIECE);
    let talk = if is_relative && (said.places.len() > 1 || said.has(WHICH | TAKE)) { TALK & !WHAT & !BE } else { TALK };
    // «А второй» is no a2.
    let has_ordinal = said.runs.iter().any(|run| is_ordinal(&run.lower)) && !said.has(PIECE | PLACE | CASTLE);
    has_ordinal || said.has(talk) || said.has(YOU) && !said.has_word("тебе вам") || said.opens_with(HAVE)
}

/// Holds back a move that has unknown words around it, or that may only say where a piece stands.
fn doubt(game: &Game, said: &Utterance, heard: Heard) -> Heard {
    // "Can you move my knight" asks for the move, and "can you move the knight" may ask about hers.
    let is_polite = said.has_word("you можешь можете") && said.has(MY) && !said.has(TAKE);
    let is_unknown = |at: usize| said.senses[at].iter().any(|sense| sense.tokens.contains(&Token::Unknown));
    let is_strange = (0..said.runs.len()).any(|at| is_unknown(at) && !(is_polite && said.ideas[at] & GLUE != 0));
    let has_verb = said.has(MOVE | TAKE) || said.has_word(VERBS_OF_MOVING);
    let is_static = said.has_word("on at") && !said.has_word("to") || said.has_word("мой моя") && said.has(ON);
    let is_static = is_static && !has_verb && said.places.len() == 1 && !said.has_token(is_act);
    let is_bare_check =
        said.has(CHECK | MATE) && !said.has(PIECE | PLACE | MOVE | TAKE | CASTLE) && !said.has_word("give даю ставлю");
    // "Take your pick" is no capture, and "give me e4" may ask what is there.
    let is_idiom = said.has(TAKE)
        && !said.has(PIECE | PLACE)
        && !said.has_token(|token| token == Token::EnPassant)
        && said.ideas.iter().any(|ideas| ideas & (TAKE | GLUE | IT | UNDO | YES | CHECK) == 0)
        || said.has(TELL) && !said.has(CHECK | MATE | PIECE);
    // "My castle" may be a rook.
    let is_noun = said.has_word("the my") && said.has_word("castle") && said.runs.len() == 2;
    let claims_wrongly = |legal: Move| {
        let after = game.board().after(legal.into());
        said.has(CHECK) && !after.in_check() || said.has(MATE) && !after.is_checkmate()
    };
    let is_doubtful = is_strange
        || said.is_question && !is_polite
        || said.has(RECALL | GOOD | SAFE)
        || is_static
        || is_bare_check
        || is_idiom
        || is_noun;
    match heard {
        Heard::Fits(moves) => match moves[..] {
            [only] if is_strange && !said.has(PLACE | CASTLE | PIECE) && !only.is_en_passant() => Heard::NotAMove,
            [only] if is_doubtful || claims_wrongly(only) => Heard::Perhaps(only),
            _ if is_strange && !said.has(PLACE | CASTLE) => Heard::NotAMove,
            _ => Heard::Fits(moves),
        },
        Heard::Illegal(_) if is_doubtful => Heard::NotAMove,
        other => other,
    }
}

fn is_act(token: Token) -> bool {
    matches!(
        token,
        Token::Takes
            | Token::Trades
            | Token::Castles
            | Token::EnPassant
            | Token::Towards(_)
            | Token::Steps(_)
            | Token::Push
    )
}

/// The moves that the words describe, whatever else they say.
pub fn fit_move(game: &Game, said: &Utterance) -> Heard {
    fit_readings(game, said, |tokens| describe(tokens, game.position().turn()))
}

/// The move that a correction makes of `old`, the words of an earlier one: it keeps what the new words leave unsaid.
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
    if is_talk(new) || !new.has(PLACE | PIECE | WHICH | CASTLE | OTHER | TAKE) {
        return Heard::NotAMove;
    }
    let new = new.only(|index| new.ideas[index] & OTHER == 0);
    let merged = |tokens: &[Token]| {
        let news = outline(tokens, side);
        olds.iter().take(16).flat_map(|old| news.iter().filter_map(|new| merge(old, new))).collect()
    };
    // After "knight f3", "e4" is no knight's move, and so stands by itself.
    match (doubt(game, &new, fit_readings(game, &new, merged)), hear_move(game, &new)) {
        (Heard::Illegal(_), alone @ Heard::Fits(_)) | (Heard::NotAMove, alone) => alone,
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
        let is_carried = utterance.has_word("take") && utterance.has_word("to") && !far_fetched;
        if !foreign.is_empty() && !is_carried {
            return Heard::Foreign;
        }
        let mut fitting: Vec<Move> =
            legal.iter().copied().filter(|&legal| said.iter().any(|said| fits(said, game, legal))).collect();
        let mut prefer = |wanted: &dyn Fn(&Move) -> bool| {
            if fitting.iter().any(wanted) {
                fitting.retain(wanted);
            }
        };
        if utterance.has_token(|token| matches!(token, Token::Check | Token::Mate | Token::Plus)) {
            prefer(&|&legal| game.board().after(legal.into()).in_check());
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
        // "To" is also a rank and «а» a file, so the reading that claims least is the one to explain.
        first_said =
            first_said.or(said.into_iter().max_by_key(|said| (said.mover.is_some(), said.from.squares().count())));
    }
    first_said.map_or(Heard::NotAMove, Heard::Illegal)
}

/// The left pawn is the left one of those that can make the move.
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
    let (position, to) = (game.position(), target(game, legal));
    let sign = position.turn().fold_wb(1, -1);
    let (rightward, forward) = (sign * (legal.to().file() - from.file()), sign * (to.rank() - from.rank()));
    if said.castles {
        let is_leftward = said.which == Some(Which::Left) || said.direction == Some(Direction::Left);
        let is_rightward = said.which == Some(Which::Right) || said.direction == Some(Direction::Right);
        return legal.castling_side().is_some_and(|side| said.wing().is_none_or(|wing| wing == side))
            && !(is_leftward && rightward > 0 || is_rightward && rightward < 0);
    }
    let has_target = said.to != Spot::default();
    // With no target, a piece that can go straight does, and "forward" is straight ahead.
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
    let is_named_by_check = !has_target && !said.takes;
    let takes_own_rook = legal.is_castle() && said.from.square().is_some() && said.to.square() == Some(legal.to());
    said.mover.is_none_or(|role| role == legal.role())
        && said.from.squares().contains(from)
        && (said.to.squares().contains(to) || takes_own_rook)
        && (has_target || !legal.is_castle())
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
