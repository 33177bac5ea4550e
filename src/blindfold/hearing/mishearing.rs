//! When the sound of a phrase overrules its words, and when a move that was heard so is played without a question.

use shakmaty::{Move, Position, Role};

use super::sound::{Cost, Likeness, Ranking};
use super::word::Word;
use super::words::*;
use super::{Heard, MOST_CHOICES_READ, Utterance};
use crate::board::Game;

/// A move is played unasked up to this cost: one sound that is nearly right.
const EXACT: Cost = 3;
/// The limit in place of `EXACT` when the transcript has the square, and only the piece's name is in doubt.
const EXACT_BESIDE_SQUARE: Cost = 7;
/// The cost of one wrong or lost sound, as between two files whose names rhyme.
const ONE_SLIP: Cost = 12;
/// A move is a rival if it costs no more than this above the nearest.
const RIVAL_MARGIN: Cost = 5;
/// A move within this cost of the nearest is offered to the player too.
const CHOICE_MARGIN: Cost = 3;

/// Revises `heard`, the reading by words, according to which legal moves the phrase sounds like.
pub fn by_sound(game: &Game, said: &Utterance, heard: Heard) -> Heard {
    let has_unexplained_word = said.words.iter().any(|word| !word.is_move_word());
    let may_be_misheard = match &heard {
        Heard::Fits(moves) => hides_piece(said) || moves.len() > 1 && has_unexplained_word,
        Heard::Perhaps(_) => hides_piece(said) || said.has_unknown_word() || has_unexplained_word && !said.has(PIECE),
        Heard::Illegal(_) => hides_piece(said) || looks_transcribed(said),
        Heard::Foreign => hides_piece(said),
        Heard::NotAMove => said.has_unknown_word() || !speaks_of_move(said),
    };
    let Some(ranking) = may_be_misheard.then(|| Ranking::of(game, said)).flatten() else { return heard };
    let (cost, nearest) = ranking.nearest();
    let is_other_piece = hides_piece(said) && ranking.is(Likeness::Close) && said.last_square() == Some(nearest.to());
    // Unless the sound is close, the piece and the square that were written are believed.
    let is_written_otherwise = said.last_square().is_some_and(|square| square != nearest.to() || said.has(TALK | YOU))
        || said.has(PIECE) && !said.has_token(|token| token.role().is_some_and(|role| takes_part(role, nearest)));
    let is_like = ranking.is(Likeness::Close) || !is_written_otherwise && stands_out(&ranking);
    match heard {
        Heard::Fits(_) | Heard::Perhaps(_) | Heard::NotAMove
            if has_unexplained_word && is_nearly_exact(said, &ranking) =>
        {
            Heard::Fits(vec![nearest])
        }
        Heard::Fits(ref moves) if moves.len() > 1 && has_unexplained_word && is_like => offer(game, said, &ranking),
        // "White f3" is a pawn's move by its words, and a knight's by its sound.
        Heard::Fits(moves) if is_other_piece && !ranking.leaders(RIVAL_MARGIN).any(|near| moves.contains(&near)) => {
            Heard::Fits(ranking.leaders(0).chain(moves).collect())
        }
        Heard::Perhaps(_) if is_like && (has_unexplained_word || is_other_piece) => offer(game, said, &ranking),
        Heard::Perhaps(legal) => with_rivals_of_pawn(game, said, legal),
        Heard::Illegal(_) if is_other_piece || looks_transcribed(said) && cost <= ONE_SLIP => {
            offer(game, said, &ranking)
        }
        Heard::Foreign if is_other_piece => offer(game, said, &ranking),
        Heard::NotAMove if is_like => offer(game, said, &ranking),
        heard => heard,
    }
}

/// The move to ask about, if a phrase that has a meaning of its own sounds like one: "look to c4".
pub fn sound_alike(game: &Game, said: &Utterance, likeness: Likeness) -> Option<Heard> {
    let ranking = Ranking::of(game, said).filter(|ranking| ranking.is(likeness))?;
    // A square after a small word is more often a question: "on e4", "or d3".
    (ranking.nearest().1.role() != Role::Pawn || said.has(TO)).then(|| offer(game, said, &ranking))
}

/// Any phrase sounds loosely like some moves, so a loose likeness counts only if one move is clearly the nearest.
fn stands_out(ranking: &Ranking) -> bool {
    ranking.is(Likeness::Loose) && ranking.leaders(CHOICE_MARGIN).count() == 1
}

fn offer(game: &Game, said: &Utterance, ranking: &Ranking) -> Heard {
    match ranking.leaders(CHOICE_MARGIN).take(MOST_CHOICES_READ).collect::<Vec<_>>()[..] {
        [only] if ranking.nearest().0 <= ONE_SLIP => Heard::Perhaps(only),
        [only] => with_rivals_of_pawn(game, said, only),
        ref several => Heard::Fits(several.to_vec()),
    }
}

/// An unknown word before a square may be any piece's name.
fn with_rivals_of_pawn(game: &Game, said: &Utterance, legal: Move) -> Heard {
    let mut before_square = said.words.iter().take_while(|word| word.place.is_none());
    let mut moves = vec![legal];
    if legal.role() == Role::Pawn && hides_piece(said) && before_square.any(is_unknown) {
        let is_rival = |other: &Move| other.to() == legal.to() && other.role() != Role::Pawn && !other.is_castle();
        moves.extend(game.position().legal_moves().into_iter().filter(is_rival));
    }
    Heard::Fits(moves).doubted()
}

/// Whether the sound leaves no doubt of the move, and no word says that the move is only being talked of.
fn is_nearly_exact(said: &Utterance, ranking: &Ranking) -> bool {
    let (cost, nearest) = ranking.nearest();
    let is_written = said.last_square() == Some(nearest.to());
    // Without a digit, "rocky two" may be just what was said.
    let has_digit = said.words.iter().any(Word::is_digits);
    let is_near =
        if is_written || nearest.is_castle() { cost <= EXACT_BESIDE_SQUARE } else { has_digit && cost <= EXACT };
    // A square in the transcript is trusted as in any other move, so only moves to that square are rivals.
    let mut rivals = ranking.leaders(RIVAL_MARGIN).skip(1).filter(|rival| !is_written || rival.to() == nearest.to());
    let is_talk = said.is_question || said.has(TALK);
    let is_plain = said.words.iter().all(|word| word.is_move_word() || is_unknown(word));
    is_near && is_plain && !is_talk && rivals.next().is_none()
}

/// Whether the phrase has one square, no piece, and words before the square that may be a misheard piece: "light f3",
/// "4-d6".
fn hides_piece(said: &Utterance) -> bool {
    !said.has_token(|token| token.role().is_some()) && said.places() == 1 && !said.opens_with(PLACE)
}

/// Whether the text seems to come from a recogniser: people neither type "pond" nor end with a full stop. A typed
/// illegal move is explained, not matched by sound.
fn looks_transcribed(said: &Utterance) -> bool {
    said.words.iter().any(|word| lexicon::is_mishearing(&word.lower))
        || said.words.last().is_some_and(|last| last.ends_clause)
}

/// Whether known words mention a move without asking for it: "she castles", "knight from d2".
fn speaks_of_move(said: &Utterance) -> bool {
    let is_half = said.has(PIECE) && said.has(FROM) && said.places() == 1;
    is_half || said.has(CASTLE | ORDINALS) || said.has(PLACE) && said.has(TALK | YOU | ATTACK)
}

fn takes_part(role: Role, legal: Move) -> bool {
    [Some(legal.role()), legal.capture(), legal.promotion()].contains(&Some(role))
}

fn is_unknown(word: &Word) -> bool {
    !word.is_move_word() && (word.is_digits() || !word.has_meaning())
}
