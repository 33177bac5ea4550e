//! A phrase that corrects itself, or the line before it: "d4, sorry, e4", «не конём, а слоном», "no, I meant c3".

use super::Utterance;
use super::word::Word;
use super::words::*;

pub struct Correction {
    /// The words that are retracted; empty if they were in an earlier line.
    pub dropped: Utterance,
    /// The words that replace `dropped`; empty if none do.
    pub wanted: Utterance,
    /// The ideas of the words that mark the change.
    pub signs: Ideas,
    /// For "not X, Y", all the words after "not". If they name a single move, the phrase only denies that move.
    pub denied: Option<Utterance>,
}

impl Correction {
    pub fn of(said: &Utterance) -> Option<Self> {
        contrast(said).or_else(|| fresh_start(said))
    }

    pub fn has_sign(&self, any: Ideas) -> bool {
        !self.signs.is_disjoint(any)
    }
}

/// Whether the speaker starts again after this word. «Не надо» only denies what follows, and «думаю» is part of naming
/// a move, so neither counts.
fn retracts(word: &Word) -> bool {
    word.is(MEANT | SORRY | OOPS | NO | ACTUALLY | UNDO) && (!word.is(NOT) || word.ends_clause)
        || word.is(WAIT) && !word.is(GLUE)
}

fn ideas(words: &[Word]) -> Ideas {
    words.iter().fold(NONE, |all, word| all | word.ideas)
}

/// A correction by contrast: "X instead of Y", "X, not Y", "not Y but X" or "instead of Y, X".
fn contrast(said: &Utterance) -> Option<Correction> {
    let words = &said.words;
    let end = said.words.len();
    let is_sign = |word: &Word| word.is(INSTEAD) || word.is(NOT) && !word.is_in_phrase && !word.is(CAN);
    let sign = words.iter().position(is_sign)?;
    let after = (sign..end).find(|&at| !is_sign(&words[at])).unwrap_or(end);
    let opening = words[..sign].iter().take_while(|word| retracts(word)).count();
    let names = |words: &[Word]| words.iter().any(|word| word.is(OF_A_MOVE));
    let mut signs = ideas(&words[..opening]);
    if names(&words[..sign]) {
        let is_link = words[sign - 1].is(AND | BUT) && !words[sign - 1].is(PLACE);
        let wanted = said.part(opening..sign - usize::from(is_link));
        let dropped = said.part(after..end);
        let is_bare = words[sign].is(INSTEAD) && dropped.is_filler();
        signs |= if is_bare { MEANT } else { NONE };
        // «Конём не на эф три» denies one move, and does not choose between two.
        let is_parallel = wanted.has(PLACE) || !dropped.has(PLACE) && wanted.has(WHICH | CASTLE);
        let is_choice = is_parallel && dropped.has(OF_A_MOVE) && !dropped.has(MOVE | TAKE | TALK);
        return (is_bare || is_choice).then_some(Correction { dropped, wanted, signs, denied: None });
    }
    let is_link = |word: &Word| word.is(BUT | ACTUALLY | MEANT) && !word.is(PLACE);
    let begins_wanted = |&at: &usize| {
        let follows_square = words[sign].is(INSTEAD) && words[at - 2].place.is_some();
        names(&words[after..at]) && (is_link(&words[at]) || follows_square || words[at - 1].ends_clause)
    };
    let turn = (after + 1..end).find(begins_wanted)?;
    let first = (turn..end).find(|&at| !is_link(&words[at]))?;
    let dropped = said.part(after..turn);
    let wanted = said.part(first..end);
    let is_parallel = wanted.has(PLACE | CASTLE) || !dropped.has(PLACE) && wanted.has(PIECE | WHICH);
    let is_plain = ideas(&words[opening..sign]).is_disjoint(TALK) && !dropped.has(TALK);
    (is_parallel && is_plain).then(|| Correction { dropped, wanted, signs, denied: Some(said.part(after..end)) })
}

fn fresh_start(said: &Utterance) -> Option<Correction> {
    // "Back" by itself tells which way a piece goes.
    let is_sign = |word: &Word| retracts(word) && (word.is_in_phrase || !word.is(BACK));
    let sign = said.contexts().rev().find(|context| is_sign(context.word(0)))?;
    // In "wrong square" the noun is part of the correction's marker, and not of the new move.
    let noun = sign.word(1);
    let has_noun = sign.word(0).is(OOPS) && (noun.is(SQUARE | PIECES | COUNTED) || noun.is(PIECE) && noun.ends_clause);
    let last = sign.at + usize::from(has_noun);
    let is_aside = |word: &&Word| is_sign(word) || word.is(GLUE | IT | YOU | YES);
    let first = sign.at - said.words[..sign.at].iter().rev().take_while(is_aside).count();
    let dropped = said.part(0..first);
    let wanted = said.part(last + 1..said.words.len());
    Some(Correction { dropped, wanted, signs: ideas(&said.words[first..=last]), denied: None })
}
