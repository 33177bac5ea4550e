//! The answer to "which move?".

use shakmaty::{Bitboard, Move, Position};

use super::Utterance;
use super::description::which;
use super::fit::target;
use super::spot::spots;
use super::tokens::{Direction, Token, Which};
use super::words::*;
use crate::blindfold::twins::{home_wing, pick};
use crate::board::Game;

/// More moves than this are not listed when Ladya asks which was meant.
pub const MOST_CHOICES_READ: usize = 4;

/// The candidate chosen by its place in the list: "the first one", «второй вариант», "the latter".
fn by_order(candidates: &[Move], said: &Utterance) -> Option<Move> {
    // «С первой» names a rank.
    let is_plain = said.is_only(NUMBER | LAST | ORDINAL | GLUE | MOVE | CAN | IT | YES) && !said.has(FROM);
    match said.number() {
        _ if !is_plain || candidates.len() > MOST_CHOICES_READ => None,
        Some(number) => {
            candidates.get((number as usize).checked_sub(1)?).filter(|_| said.has(ORDINALS | ORDINAL | CAN))
        }
        None if said.has(FIRST) => candidates.first(),
        None => candidates.last().filter(|_| said.has(LAST) && !said.has(COUNTED)),
    }
    .copied()
}

/// The candidates that fit a short answer such as «с бэ один», "the knight", "the left one" or "long". Empty if the
/// words are not such an answer.
pub fn narrow(game: &Game, candidates: &[Move], utterance: &Utterance) -> Vec<Move> {
    // "The one that is on a1" is an answer, but «а какие есть» is a question.
    let asks =
        utterance.opens_with(BE | WHAT) || utterance.words.iter().any(|word| word.is(WHAT) && !word.is(RELATIVE));
    if asks || utterance.is_question {
        return Vec::new();
    } else if let Some(chosen) = by_order(candidates, utterance) {
        return vec![chosen];
    } else if utterance.has((TALK - BE - WHAT) | UNDO | WAIT) {
        return Vec::new();
    }
    let utterance = utterance.only(|word| word.is_move_word() || !word.is(GLUE | YES | THANKS | WHAT | BE));
    let origins: Bitboard = candidates.iter().filter_map(|legal| legal.from()).collect();
    let side = game.position().turn();
    let answers = |tokens: &[Token], legal: Move, by_target: bool| {
        let places = spots(tokens);
        let which = which(tokens);
        let takes = tokens.contains(&Token::Takes);
        let roles: Vec<_> =
            tokens.iter().filter_map(|token| token.role()).filter(|_| !tokens.contains(&Token::Side)).collect();
        let Some(from) = legal.from() else { return false };
        let square = if by_target { target(game, legal) } else { from };
        let has_steps = tokens.iter().any(|token| matches!(token, Token::Steps(_)));
        let is_accounted = |token: &Token| match *token {
            Token::Steps(steps) => from.distance(legal.to()) == steps,
            Token::Owner(whose) => takes || whose.color(side) == Some(side),
            Token::Castles => legal.is_castle(),
            Token::Unknown | Token::Towards(Direction::Left | Direction::Right) => false,
            _ => true,
        };
        (places.len() + roles.len() > 0 || which.is_some() || takes || has_steps)
            && places.len() <= 1
            && tokens.iter().all(is_accounted)
            && places.iter().all(|placed| placed.spot.squares().contains(square))
            && roles.iter().all(|&role| {
                role == legal.role() || Some(role) == if takes { legal.capture() } else { legal.promotion() }
            })
            && (legal.is_capture() || !takes)
            && which.is_none_or(|which| match which {
                Which::Wing(wing) => legal.castling_side().unwrap_or_else(|| home_wing(game, from)) == wing,
                Which::Left | Which::Right if legal.is_castle() => {
                    (legal.to() < from) == (side.is_white() == (which == Which::Left))
                }
                _ => pick(game, origins, which, side).contains(from),
            })
    };
    // Take the reading that leaves the fewest moves, as one that drops a word like «а» can only leave more.
    let readings = [false, true]
        .into_iter()
        .flat_map(|by_target| utterance.readings.iter().map(move |reading| (reading, by_target)));
    let left = readings.map(|(reading, by_target)| {
        let left: Vec<Move> =
            candidates.iter().copied().filter(|&legal| answers(&reading.tokens, legal, by_target)).collect();
        (reading.far_fetched, by_target, left)
    });
    left.filter(|(.., left)| !left.is_empty())
        .min_by_key(|(far_fetched, by_target, left)| (*far_fetched, *by_target, left.len()))
        .map_or_else(Vec::new, |best| best.2)
}
