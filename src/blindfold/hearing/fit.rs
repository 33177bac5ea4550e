//! Matching what was said against the legal moves.

use shakmaty::{Move, Position, Square};

use super::Utterance;
use super::description::{Description, describe, spots, wing};
use super::tokens::Token;
use crate::blindfold::sitting::home_wing;
use crate::board::Game;

/// A move among these words is being asked or talked about, not made.
const TALK: &str = "что чем где куда откуда кто как какой какая какие почему зачем когда если ли разве можно могу может \
    нельзя не нет ни или был была было стоит стоят вчера what what's where where's who which why when how if can can't \
    could should shall may not no don't never or was were did does are";

#[derive(PartialEq, Debug)]
pub enum Heard {
    /// The legal moves that fit; never empty.
    Fits(Vec<Move>),
    /// A move, but among strange words or with a question mark, so it needs a yes.
    Perhaps(Move),
    Illegal(Description),
    NotAMove,
}

pub fn hear_move(game: &Game, utterance: &Utterance) -> Heard {
    if utterance.has(TALK) || utterance.words().next() == Some("is") {
        return Heard::NotAMove;
    }
    let legal = game.position().legal_moves();
    let is_doubtful = utterance.is_question
        || utterance.tokens().any(|token| token == Token::Unknown)
        || utterance.has("is") && !utterance.has("move");
    let mut first_said = None;
    for far_fetched in [false, true] {
        let readings = utterance.readings.iter().filter(|reading| reading.far_fetched == far_fetched);
        let said: Vec<Description> = readings.flat_map(|reading| describe(&reading.tokens)).collect();
        let mut fitting: Vec<Move> =
            legal.iter().copied().filter(|&legal| said.iter().any(|said| fits(said, game, legal))).collect();
        let gives_check = |&legal: &Move| game.board().after(legal.into()).in_check();
        if said.iter().any(|said| said.checks) && fitting.iter().any(gives_check) {
            fitting.retain(gives_check);
        }
        match fitting[..] {
            [] => {}
            [only] if is_doubtful && said.iter().any(|said| said.castles || said.to.square().is_some()) => {
                return Heard::Perhaps(only);
            }
            _ if is_doubtful => return Heard::NotAMove,
            _ => return Heard::Fits(fitting),
        }
        // "To" is also a rank and «а» a file, so the reading that claims least is the one to explain.
        first_said =
            first_said.or(said.into_iter().max_by_key(|said| (said.mover.is_some(), said.from.squares().count())));
    }
    first_said.filter(|_| !is_doubtful).map_or(Heard::NotAMove, Heard::Illegal)
}

/// The square that a player would name: for castling, the king's.
fn target(game: &Game, legal: Move) -> Square {
    legal.castling_side().map_or(legal.to(), |side| side.king_to(game.position().turn()))
}

fn fits(said: &Description, game: &Game, legal: Move) -> bool {
    let Some(from) = legal.from() else { return false };
    if said.castles {
        return legal.castling_side().is_some_and(|side| said.wing.is_none_or(|wing| wing == side));
    }
    let takes_own_rook = legal.is_castle() && said.from.square().is_some() && said.to.square() == Some(legal.to());
    said.mover.is_none_or(|role| role == legal.role())
        && said.from.squares().contains(from)
        && (said.to.squares().contains(target(game, legal)) || takes_own_rook)
        && said.wing.is_none_or(|wing| home_wing(game, from) == wing)
        && (legal.is_capture() || !said.takes)
        && said.victim.is_none_or(|role| legal.capture() == Some(role))
        && (legal.is_en_passant() || !said.en_passant)
        && (legal.is_promotion() || !said.promotes)
        && said.promotion.is_none_or(|role| legal.promotion() == Some(role))
}

/// The candidates that a short answer such as «с бэ один», "the knight" or "long" leaves; none if it is no such answer.
pub fn narrow(game: &Game, candidates: &[Move], utterance: &Utterance) -> Vec<Move> {
    let answers = |tokens: &[Token], legal: Move, by_target: bool| {
        let (places, wing, takes) = (spots(tokens), wing(tokens), tokens.contains(&Token::Takes));
        let is_piece = |token: &Token| if let Token::Piece(role, _) = token { Some(*role) } else { None };
        let roles: Vec<_> = tokens.iter().filter_map(is_piece).filter(|_| !tokens.contains(&Token::Side)).collect();
        let Some(from) = legal.from() else { return false };
        let square = if by_target { target(game, legal) } else { from };
        let names_something = places.len() + roles.len() > 0 || wing.is_some() || takes;
        names_something
            && places.len() <= 1
            && !tokens.contains(&Token::Unknown)
            && places.iter().all(|placed| placed.spot.squares().contains(square))
            && roles.iter().all(|&role| {
                role == legal.role() || Some(role) == if takes { legal.capture() } else { legal.promotion() }
            })
            && (legal.is_capture() || !takes)
            && wing.is_none_or(|wing| legal.castling_side().unwrap_or_else(|| home_wing(game, from)) == wing)
    };
    if utterance.is_question || utterance.has(TALK) {
        return Vec::new();
    }
    // The tightest reading that fits anything is the answer, since dropping a word like «а» only loosens it.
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
