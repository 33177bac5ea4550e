//! Words whose sense in a move depends on their neighbours.

use shakmaty::{File, Role};

use super::lexicon::{FILES_BEFORE_RANK, SOUNDS_OF_D};
use super::*;
use crate::blindfold::hearing::tokens::{self, Case, Sense, Token, Which};
use crate::blindfold::hearing::word::{Context, Word};

/// The word's senses in this context: the lexicon's, narrowed or replaced according to its neighbours.
pub fn senses(context: Context) -> Vec<Sense> {
    let (word, next) = (context.word(0), context.word(1));
    let mut senses = as_notation(context).unwrap_or_else(|| word.senses.clone());
    if let Some(tokens) = in_course(context) {
        senses = vec![Sense::plain(tokens.as_slice())];
    }
    let is_file = senses.iter().any(|sense| matches!(sense.tokens[..], [Token::File(_)]));
    let is_piece = |sense: &Sense| matches!(sense.tokens[..], [Token::Piece(..)]);
    let names_wing = |word: &Word| word.can_be(|token| matches!(token, Token::Which(Which::Wing(_)) | Token::Side));
    match word.lower.as_str() {
        "left" | "right" => {
            let is_which = names_twin(context);
            senses.retain(|sense| sense.tokens.is_empty() || matches!(sense.tokens[..], [Token::Which(_)]) == is_which);
        }
        "two" if next.is_blank() => senses.retain(|sense| sense.tokens != [Token::To]),
        // "Castle kingside to g1" is no rook's move.
        "castle" if context.words.iter().any(names_wing) => senses.retain(|sense| !is_piece(sense)),
        "a" if context.at == 0 && next.piece.is_some() => {
            senses.iter_mut().for_each(|sense| sense.far_fetched = sense.tokens.is_empty());
        }
        // In "take the knight to f3", "take" means to move, not to capture.
        "take" if context.words[context.at..].iter().any(|word| word.is(TO)) && !next.is(BACK) => {
            senses.push(Sense::far_fetched(&[]));
        }
        // Recognisers write "rook a one" as "rook 81".
        digits if digits.len() == 2 && digits.starts_with('8') && context.follows_a_piece() => {
            senses.push(Sense::far_fetched(&[Token::File(File::A), tokens::digit(digits.as_bytes()[1].into())]));
        }
        // «Опять» is a5 only beside a piece or a square, as in «а семь опять».
        "опять" | "едва" | "before"
            if context.words.iter().all(|other| other.lower == word.lower || is_mere(other)) =>
        {
            senses.retain(|sense| sense.tokens.is_empty());
        }
        _ if is_file && senses.iter().any(is_piece) => {
            senses.retain(|sense| letter_is_piece(context).is_none_or(|wanted| is_piece(sense) == wanted));
        }
        _ => {}
    }
    senses.retain(|sense| !(sense.tokens.is_empty() && is_file && is_surely_file(context)));
    if senses.is_empty() { vec![Sense::plain(&[Token::Unknown])] } else { senses }
}

fn is_mere(word: &Word) -> bool {
    !word.is_digits() && (word.senses.is_empty() || word.is_idle())
}

fn as_notation(context: Context) -> Option<Vec<Sense>> {
    let (word, next) = (context.word(0), context.word(1));
    let lower = word.lower.as_str();
    let length = lower.chars().count();
    let more = if word.is_digits() {
        vec![Sense::plain(&lower.chars().take(4).map(tokens::digit).collect::<Vec<_>>())]
    } else if is_listed("oo ooo оо ооо", lower) {
        vec![Sense::plain(&vec![Token::Zero; length])]
    } else if let Some(file) = file_before_rank(context) {
        return Some(vec![Sense::plain(&[Token::File(file)])]);
    } else if word.senses.is_empty() && lower != "he" || length == 1 && lower != "в" || lower == "de" {
        tokens::notation(&word.written)
    } else {
        // `Nd2` and «Ка3» begin with what is otherwise a filler, and `Be2` with a name of the b-file.
        let is_idle = word.senses.iter().all(|sense| sense.tokens.is_empty());
        let is_piece = word.joins_next && next.is_digits() && (is_idle || lower == "be" && !context.follows_a_piece());
        let bishop = Sense::plain(&[Token::Piece(Role::Bishop, Case::Plain), Token::File(File::E)]);
        return is_piece.then(|| if is_idle { tokens::notation(&word.written) } else { vec![bishop] });
    };
    Some([word.senses.clone(), more].concat())
}

fn file_before_rank(context: Context) -> Option<File> {
    let [word, next, third] = [0, 1, 2].map(|offset| context.word(offset));
    let ends_move = third.is_blank() && (context.follows_a_piece() || context.word(-1).is(TAKE));
    let is_rank = numbers::term(&next.lower).is_some_and(|number| number <= 8) && !next.is(ORDINALS)
        || next.is_rank() && ends_move;
    if is_rank && ends_move && next.lower != "one" && is_listed(SOUNDS_OF_D, &word.lower) {
        return Some(File::D);
    }
    let found = FILES_BEFORE_RANK.iter().find(|(list, _)| is_listed(list, &word.lower));
    found.filter(|_| is_rank && !third.is(COUNTED)).map(|&(_, file)| file)
}

/// Whether "left" or "right" picks a piece, as in "left rook" and "the one on the left", and is not a direction, as in
/// "rook left".
fn names_twin(context: Context) -> bool {
    let [before, next] = [-1, 1].map(|offset| context.word(offset));
    next.piece.is_some() && !context.follows_a_piece()
        || is_listed("one hand", &next.lower) && !context.word(2).is(STEP)
        || before.is(ARTICLE) && context.word(-2).is(PREPOSITION - TO)
        || context.words.len() <= 2 && before.piece.is_none()
}

/// The sense that the neighbours force on a word, such as a trade, or a number of steps in place of a rank.
/// `Some(None)` means that the word is filler here, and `None` that nothing is forced.
fn in_course(context: Context) -> Option<Option<Token>> {
    let [before, word, next] = [-1, 0, 1].map(|offset| context.word(offset));
    let leads = |word: &Word| word.can_be(|token| matches!(token, Token::Towards(_)));
    match word.lower.as_str() {
        "right" if context.at == 0 && word.ends_clause => Some(None),
        "back" if word.is(HOME_RANK) => Some(None),
        "for" | "за" if context.follows_a_piece() && next.piece.or(context.word(2).piece).is_some() => {
            Some(Some(Token::Trades))
        }
        "off" if next.is_blank() && before.piece.is_some() => Some(Some(Token::Trades)),
        "it" if next.is(TO | AT) || leads(next) => Some(Some(Token::AnyPiece)),
        _ if word.is(STEP) && before.is(ON) && !context.words.iter().any(|word| word.is_digits() || word.is_rank()) => {
            Some(Some(Token::Steps(1)))
        }
        // In "the second knight", "second" means "other" and is not a rank.
        lower if word.is(ORDINALS) => (numbers::term(lower) == Some(2) && next.piece.is_some()).then_some(None),
        lower => {
            let steps = numbers::term(lower).filter(|steps| (1..8).contains(steps))?;
            let follows_file = before.joins_next || before.can_be(|token| matches!(token, Token::File(_)));
            let has_unit = next.is(if steps == 1 { STEP } else { STEPS });
            let is_led = (leads(before) || leads(next) || before.is(BY)) && !context.word(-2).is(ARTICLE);
            let ends_push = next.is_blank() && before.is_pawn();
            (has_unit && !word.is_digits() || !follows_file && (is_led || ends_push || has_unit))
                .then_some(Some(Token::Steps(steps)))
        }
    }
}

/// Whether a letter that can be a piece or a file (B, С, Ф) is a piece here. `None` if it could be either.
fn letter_is_piece(context: Context) -> Option<bool> {
    let (word, next) = (context.word(0), context.word(1));
    let is_capital = word.written != word.lower;
    match next.lower.as_str() {
        ":" | "x" if is_capital => Some(true),
        "" | "+" => None,
        _ if context.at == 0 && (is_capital || word.lower != "b" && !next.is_rank() && !next.is_digits()) => None,
        _ => Some(false),
    }
}

/// Whether a word that may be filler must be read as a file: «а», «б» and «же» before a rank, and «а» after a piece or
/// before "takes". Dropping the file could move the wrong piece.
fn is_surely_file(context: Context) -> bool {
    let [before, word, next] = [-1, 0, 1].map(|offset| context.word(offset));
    let is_a = word.can_be(|token| token == Token::File(File::A));
    // In «а бью на б3» it is the speaker who takes.
    let takes = next.is(TAKE) && (next.lower.is_ascii() || lexicon::is_third_person(&next.lower));
    next.is_digits()
        || next.is_rank()
        || is_a && (before.piece.is_some() || takes)
        || word.is(ARTICLE) && before.is(ARTICLE | MY)
}
