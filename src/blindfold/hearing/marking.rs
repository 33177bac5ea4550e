//! Gives each word of a phrase its ideas and senses: by the vocabulary, by its ending, and by its neighbours.

use std::sync::LazyLock;

use super::Spot;
use super::tokens::{Case, Sense, Token};
use super::word::{Context, Word};
use super::words::*;

/// Each entry's words, its idea, and whether it counts only when it is all that was said.
static ENTRIES: LazyLock<Vec<(Vec<&str>, Ideas, bool)>> = LazyLock::new(|| {
    let entries = |&(ideas, list): &(Ideas, &'static str)| {
        let entry = move |entry: &'static str| {
            (entry.trim_start_matches('=').split('_').collect(), ideas, entry.starts_with('='))
        };
        list.split_whitespace().map(entry)
    };
    word_lists().flat_map(entries).collect()
});

pub fn mark(words: &mut [Word]) {
    look_up(words);
    let senses: Vec<_> = (0..words.len()).map(|at| homonyms::senses(Context { words, at })).collect();
    words.iter_mut().zip(senses).for_each(|(word, senses)| word.senses = senses);
    let mut at = 0;
    while at < words.len() {
        let place = place_at(Context { words, at });
        let length = place.map_or(1, |(_, length)| length);
        for word in &mut words[at..at + length] {
            word.ideas = if place.is_some() { word.ideas & FORMS | PLACE } else { word.ideas | by_form(word) };
        }
        words[at].place = place.map(|(spot, _)| spot);
        if words[at].senses.iter().all(|sense| matches!(sense.tokens[..], [Token::Piece(..), _, ..])) {
            words[at].ideas |= PIECE;
        }
        at += length;
    }
    for at in 0..words.len() {
        words[at].ideas = by_neighbours(Context { words, at });
    }
}

fn look_up(words: &mut [Word]) {
    let mut phrase_end = 0;
    let mut phrase_ideas = NONE;
    let mut is_phrase = false;
    for at in 0..words.len() {
        let fits = |(phrase, _, is_alone): &&(Vec<&str>, Ideas, bool)| {
            phrase.iter().zip(&words[at..]).all(|(entry, word)| is_entry(entry, &word.lower))
                && if *is_alone { at == 0 && phrase.len() == words.len() } else { at + phrase.len() <= words.len() }
        };
        let found: Vec<_> = ENTRIES.iter().filter(fits).collect();
        let of_length =
            |length| found.iter().filter(|entry| entry.0.len() == length).fold(NONE, |all, entry| all | entry.1);
        if at >= phrase_end {
            let length = found.iter().map(|entry| entry.0.len()).max().unwrap_or(1);
            phrase_end = at + length;
            phrase_ideas = of_length(length);
            is_phrase = length > 1;
        }
        let word = &mut words[at];
        word.ideas = phrase_ideas | of_length(1) & FORMS;
        word.is_in_phrase = is_phrase;
        word.piece = lexicon::piece(&word.lower);
        let is_filler = is_phrase && word.is(FILLER);
        word.senses = if is_filler { vec![Sense::plain(&[])] } else { lexicon::senses(&word.lower, of_length(1)) };
    }
}

fn by_form(word: &Word) -> Ideas {
    let is_piece = word.piece.is_some() && !word.is(CASTLE);
    let is_new = !word.has_meaning();
    let is_verb = word.is(VERBS) || is_new && !is_piece && word.is_move_word();
    let tests = [
        (is_piece, PIECE),
        (word.is(MOVE | TAKE | CASTLE) && lexicon::is_second_person(&word.lower), YOU),
        (is_new && word.lower.len() > 2 && word.can_be(|token| token == Token::Takes), TAKE),
        (is_new && word.can_be(|token| matches!(token, Token::AnyPiece | Token::Blocks)), MOVE),
        (word.can_be(|token| matches!(token, Token::Which(_) | Token::Side)), WHICH),
        (numbers::term(&word.lower).is_some(), NUMBER),
        (is_verb && lexicon::is_past(&word.lower), PAST),
    ];
    tests.into_iter().filter(|&(fits, _)| fits && !word.is_in_phrase).fold(NONE, |all, (_, idea)| all | idea)
}

fn by_neighbours(context: Context) -> Ideas {
    let [before, word, next] = [-1, 0, 1].map(|offset| context.word(offset));
    // "Rook right" is a way to move, and "rook e1, right" asks for agreement.
    let ends_move = next.is_blank()
        && context.follows(THING | CASTLE)
        && (!word.can_be(|token| matches!(token, Token::Which(_) | Token::Towards(_)))
            || before.is(PLACE | CHECK | MATE)
            || before.ends_clause);
    let meaning = if word.is(NO)
        && word.is(TAG_WORD)
        && !word.ends_clause
        && word.lower.is_ascii()
        && next.is(DRAW | HINT | NEW | QUIZ | RESIGN)
    {
        NOT
    } else if word.is(GOOD) && word.is_idle() && !word.is_in_phrase && is_interjection(context) {
        (word.ideas - GOOD) | FILLER | YES
    } else if word.is(NAME) && !word.ends_clause && next.is(VERBS) && lexicon::is_third_person(&next.lower) {
        YOU
    } else if ends_move && word.is(TAG_WORD) {
        TAG
    } else if ends_move && word.is(BE) && before.is(PRONOUN) {
        // The "is" of "e4 it is" does not make a question.
        FILLER
    } else if ends_move && before.is(PLACE) && lexicon::ALSO == word.lower {
        AND
    } else if word.is(NUMBER) && word.is_idle() && before.is(NUMBER | WHICH | LAST | OTHER | IT | WHAT) {
        // The "one" of "the first one" is not a number.
        FILLER
    } else if word.is(ATTACK | DEFEND | TAKE) && is_active(context) {
        word.ideas | ACTIVE
    } else {
        word.ideas
    };
    word.ideas & FORMS | meaning
}

/// "Okay, e4" and "e4, okay" pass no judgement, and "is e4 okay" does.
fn is_interjection(context: Context) -> bool {
    let opens = context.words[..context.at].iter().all(|word| word.is(GLUE | YES | NO));
    opens || context.word(0).is(YES) && !context.follows(BE | ASK | PAST | IT)
}

/// Whether the named piece is the verb's subject: "what does my bishop attack" and «кого атакует слон», as against
/// "what attacks my bishop".
fn is_active(context: Context) -> bool {
    let has = |any| context.words.iter().any(|word| word.is(any));
    let before = context.follows(THING);
    let after = context.words[context.at..].iter().any(|word| word.is(THING));
    let is_nominative = matches!(context.words.iter().rev().find_map(|word| word.piece), Some((_, Case::Nominative)));
    match (before, after) {
        (true, true) => false,
        (false, false) => has(SPEAKER),
        _ if context.word(0).lower.is_ascii() => before,
        _ => is_nominative && (has(WHAT) || !has(PLACE)),
    }
}

/// The place that begins at a word, and how many words it takes.
fn place_at(context: Context) -> Option<(Spot, usize)> {
    let [before, word, next, third] = [-1, 0, 1, 2].map(|offset| context.word(offset));
    let ends = |word: &Word| word.senses.iter().filter_map(|sense| sense.tokens.last().copied()).collect::<Vec<_>>();
    let file = ends(word).into_iter().find_map(Token::file);
    let rank = |word| ends(word).into_iter().find_map(Token::rank);
    for sense in &word.senses {
        if let [.., Token::File(file), Token::Rank(rank)] = sense.tokens[..] {
            return Some((Spot { file: Some(file), rank: Some(rank) }, 1));
        }
    }
    // Words that only sound like a file and a rank are not a square: «с пятого хода», "each 3 moves", "be to blame".
    let is_count = third.is(COUNTED) || numbers::term(&next.lower).is_none() && !third.is_blank();
    if file.is_some() && rank(next).is_some() && !(next.is(ORDINALS) || word.is(COMMON) && is_count) {
        return Some((Spot { file, rank: rank(next) }, 2));
    }
    let is_named_file = word.lower.is_ascii() && (next.is(TAKE) || next.is(FILE) && !before.is_blank())
        || next.is_pawn() && before.is(MY | YOUR | ARTICLE)
        || next.is_blank() && !before.is_blank();
    let is_lone_file = if word.is(COMMON) { is_named_file } else { !word.has_meaning() };
    if file.is_some() && is_lone_file && word.senses.iter().any(|sense| sense.tokens.len() == 1) {
        return Some((Spot { file, rank: None }, 1));
    }
    let is_number = numbers::term(&word.lower).is_some_and(|number| number <= 8);
    let is_named_rank = is_number && [before, next, third].iter().any(|near| near.is(RANK));
    rank(word).filter(|_| is_named_rank).map(|rank| (Spot { file: None, rank: Some(rank) }, 1))
}
