//! Gives each word of a phrase its ideas: by the vocabulary, by its ending, and by its neighbours.

use std::sync::LazyLock;

use super::ideas::*;
use super::lexicon::{self, is_listed};
use super::numbers;
use super::runs::Run;
use super::spot::Spot;
use super::tokens::{Sense, Token};

/// Each entry's words, its idea, and whether it counts only as a whole phrase.
static ENTRIES: LazyLock<Vec<(Vec<&str>, Ideas, bool)>> = LazyLock::new(|| {
    let entries = |&(ideas, list): &(Ideas, &'static str)| {
        list.split_whitespace()
            .map(move |entry| (entry.trim_start_matches('=').split('_').collect(), ideas, entry.starts_with('=')))
    };
    VOCABULARY.iter().flat_map(entries).collect()
});

/// Names of files that are far more often ordinary words.
const ORDINARY: &str = "a be see each if of off he а и с в б же";

/// Each word's ideas, and the places that are named, with the word that each begins at.
pub fn mark(runs: &[Run], senses: &[Vec<Sense>]) -> (Vec<Ideas>, Vec<(usize, Spot)>) {
    let mut ideas = by_vocabulary(runs);
    let mut places = Vec::new();
    let mut index = 0;
    while index < runs.len() {
        let Some((spot, length)) = place_at(runs, senses, &ideas, index) else {
            ideas[index] |= by_form(&runs[index].lower, &senses[index], ideas[index]);
            index += 1;
            continue;
        };
        places.push((index, spot));
        ideas[index..index + length].fill(PLACE);
        if senses[index].iter().all(|sense| matches!(sense.tokens[..], [Token::Piece(..), _, ..])) {
            ideas[index] |= PIECE;
        }
        index += length;
    }
    for (index, run) in runs.iter().enumerate() {
        let (word, next) = (run.lower.as_str(), runs.get(index + 1).map(|next| next.lower.as_str()));
        // "Rook right" is a way to move, and "rook e1, right" asks for agreement.
        let follows_move = ideas[..index].iter().any(|ideas| ideas & (PLACE | PIECE | CASTLE) != 0)
            && (word != "right" || ideas[index - 1] & (PLACE | CHECK | MATE) != 0 || runs[index - 1].ends_clause);
        let denies = next.is_some_and(|next| is_listed("draw hint* new quiz* question* castling resign* need", next));
        if word == "no" && denies && !run.ends_clause {
            ideas[index] = NOT;
        } else if is_listed("ok okay alright good fine хорошо", word)
            && ideas[index] & IN_PHRASE == 0
            && is_interjection(&ideas, index, word)
        {
            ideas[index] = ideas[index] & !GOOD | GLUE | YES;
        } else if word == "is" && next.is_none() && follows_move && runs[index - 1].lower == "it" {
            // "E4 it is".
            ideas[index] = GLUE;
        } else if is_listed("ladya alice алиса", word)
            && !run.ends_clause
            && next.is_some_and(is_third_person)
            && ideas[index + 1] & VERBS != 0
        {
            ideas[index] = YOU;
        } else if word == "like" && index > 0 && next.is_some_and(|next| next != "to") && runs[index - 1].lower == "i" {
            ideas[index] = GOOD;
        } else if next.is_none() && follows_move && is_listed("да так right correct yes yeah no нет", word) {
            ideas[index] = TAG;
        } else if word == "one" && index > 0 && ideas[index - 1] & (NUMBER | WHICH | LAST | OTHER | IT | WHAT) != 0 {
            ideas[index] = GLUE;
        }
    }
    (ideas.into_iter().map(|ideas| ideas & !IN_PHRASE).collect(), places)
}

/// "Okay, e4" and "e4, okay" pass no judgement, and "is e4 okay" does.
fn is_interjection(ideas: &[Ideas], index: usize, word: &str) -> bool {
    let opens = ideas[..index].iter().all(|ideas| ideas & (GLUE | YES | NO) != 0);
    let is_judged = ideas[..index].iter().any(|ideas| ideas & (BE | ASK | PAST | IT) != 0);
    opens || !is_judged && !matches!(word, "good" | "fine")
}

fn by_vocabulary(runs: &[Run]) -> Vec<Ideas> {
    let mut marked = Vec::new();
    while let rest @ [_, ..] = &runs[marked.len()..] {
        let (mut length, mut ideas) = (1, 0);
        for (phrase, more, is_alone) in ENTRIES.iter() {
            let fits = phrase.iter().zip(rest).all(|(entry, run)| lexicon::is_entry(entry, &run.lower));
            if fits && (length..=rest.len()).contains(&phrase.len()) && (!is_alone || phrase.len() == runs.len()) {
                ideas = if phrase.len() > length { *more } else { ideas | more };
                length = phrase.len();
            }
        }
        marked.extend(std::iter::repeat_n(ideas | if length > 1 { IN_PHRASE } else { 0 }, length));
    }
    marked
}

/// No idea of its own: it keeps the words of a set phrase from being read one by one.
const IN_PHRASE: Ideas = 1 << (Ideas::BITS - 1);

fn by_form(word: &str, senses: &[Sense], known: Ideas) -> Ideas {
    if known & IN_PHRASE != 0 {
        return 0;
    }
    let has = |wanted: fn(&Token) -> bool| senses.iter().any(|sense| sense.tokens.iter().any(wanted));
    let is_piece = lexicon::piece(word).is_some() && word != "castle";
    let is_verb = known & VERBS != 0 || known == 0 && !is_piece && !has(|token| *token == Token::Unknown);
    [
        (is_piece, PIECE),
        (known & (MOVE | TAKE | CASTLE) != 0 && is_second_person(word), YOU),
        (known == 0 && word.len() > 2 && has(|token| *token == Token::Takes), TAKE),
        (known == 0 && (is_listed(lexicon::VERBS_OF_MOVING, word) || has(|token| *token == Token::AnyPiece)), MOVE),
        (has(|token| matches!(token, Token::Which(_) | Token::Side)), WHICH),
        (numbers::term(word).is_some(), NUMBER),
        (is_verb && has_past_ending(word), PAST),
    ]
    .into_iter()
    .fold(0, |ideas, (fits, idea)| if fits { ideas | idea } else { ideas })
}

/// «Ходишь», but not the order «съешь».
fn is_second_person(word: &str) -> bool {
    ["ешь", "ишь", "ешься"].iter().any(|ending| word.ends_with(ending)) && word.chars().count() > 5
}

fn is_third_person(word: &str) -> bool {
    ["s", "ет", "ит", "ется"].iter().any(|ending| word.ends_with(ending))
}

fn has_past_ending(word: &str) -> bool {
    let stem = word.strip_suffix("ся").or(word.strip_suffix("сь")).unwrap_or(word);
    let stem = stem.strip_suffix(['а', 'и', 'о']).unwrap_or(stem);
    stem.ends_with('л') && stem.chars().count() > 3 || word.ends_with("ed") && word.len() > 4 && word != "squared"
}

/// The place that begins at a word, and how many words it takes.
fn place_at(runs: &[Run], senses: &[Vec<Sense>], ideas: &[Ideas], index: usize) -> Option<(Spot, usize)> {
    let word = |at: usize| runs.get(at).map_or("", |run| run.lower.as_str());
    let last_tokens = |at: usize| senses.get(at).into_iter().flatten().filter_map(|sense| sense.tokens.last());
    let file = last_tokens(index).find_map(|token| if let Token::File(file) = token { Some(*file) } else { None });
    let rank = |at| last_tokens(at).find_map(|token| if let Token::Rank(rank) = token { Some(*rank) } else { None });
    let near = |idea: Ideas, reach: usize| {
        (index.saturating_sub(1)..=index + reach).any(|at| at != index && ideas.get(at).is_some_and(|i| i & idea != 0))
    };
    let (is_ordinary, is_last) = (is_listed(ORDINARY, word(index)), index + 1 == runs.len());

    for sense in &senses[index] {
        if let [.., Token::File(file), Token::Rank(rank)] = sense.tokens[..] {
            return Some((Spot { file: Some(file), rank: Some(rank) }, 1));
        }
    }
    // Not in «с пятого хода», "each 3 moves" or "be to blame".
    let is_count = is_listed("ход* move*", word(index + 2)) || is_listed("to too for free won", word(index + 1));
    let is_square = !(numbers::is_ordinal(word(index + 1)) || is_ordinary && is_count && index + 2 < runs.len());
    if file.is_some() && rank(index + 1).is_some() && is_square {
        return Some((Spot { file, rank: rank(index + 1) }, 2));
    }
    let is_pawn = |at: usize| lexicon::piece(word(at)).is_some_and(|(role, _)| role == shakmaty::Role::Pawn);
    let precedes_file =
        ideas.get(index + 1).is_some_and(|next| next & FILE != 0) && index > 0 && !is_russian(word(index));
    let owns_pawn = is_pawn(index + 1) && index > 0 && is_listed("my your the", word(index - 1));
    let is_lone_file = if is_ordinary { precedes_file || owns_pawn || is_last && index > 0 } else { ideas[index] == 0 };
    if file.is_some() && is_lone_file && senses[index].iter().any(|sense| sense.tokens.len() == 1) {
        return Some((Spot { file, rank: None }, 1));
    }
    let is_number = numbers::term(word(index)).is_some_and(|number| number <= 8);
    (is_number && near(RANK, 2) && rank(index).is_some()).then(|| (Spot { file: None, rank: rank(index) }, 1))
}

fn is_russian(word: &str) -> bool {
    !word.is_ascii()
}
