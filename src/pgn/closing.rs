//! Words between the last move and the result, which are no moves of the game: "Black resigns", or the king that a
//! player put in the centre of an electronic board.

use super::tokens::{Kind, Token, Tokens};
use super::{notation, scan};

/// Each player puts one king in the centre of an electronic board.
const MOST_KINGS: usize = 2;

pub struct ClosingWords<'a> {
    /// Where the last word ends.
    pub end: usize,
    /// The tokens after the last word.
    pub rest: Tokens<'a>,
}

/// The words from `first` to the end of a game that is over on the board. No move can be missing from it, so they may
/// name moves and have stray brackets, as in "I should have played g6 :(", unless they begin with a move or hold a game.
pub fn after_last_possible_move<'a>(text: &str, first: &Token, mut later: Tokens<'a>) -> Option<ClosingWords<'a>> {
    let mut closing = ClosingWords { end: first.span.end, rest: later.clone() };
    while let Some(token) = later.next() {
        match token.kind {
            Kind::Result(_) => break,
            Kind::Word if scan::begins_with_first_move(&text.as_bytes()[token.span.start..]) => return None,
            Kind::Tag | Kind::BrokenTag | Kind::UnclosedComment => return None,
            Kind::Comment if !text[token.span.clone()].starts_with('[') => {}
            _ => closing = ClosingWords { end: token.span.end, rest: later.clone() },
        }
    }
    (!notation::may_be_move(&text[first.span.clone()])).then_some(closing)
}

/// The words from `first` to the game's end, unless one of them may be a move. `later` has the tokens after `first`.
/// Kings count as closing words only in a game that has a result.
pub fn find<'a>(text: &str, first: &Token, mut later: Tokens<'a>, has_result_tag: bool) -> Option<ClosingWords<'a>> {
    let mut closing = ClosingWords { end: first.span.end, rest: later.clone() };
    let mut has_result = has_result_tag;
    let mut has_language = false;
    let mut kings = 0;
    let mut next = Some(first.clone());
    while let Some(token) = next {
        let word = &text[token.span.clone()];
        match token.kind {
            Kind::Result(_) if !later.is_in_variation() => {
                has_result |= word != "*";
                break;
            }
            Kind::Word if !has_language && notation::is_king_to_centre(word) => kings += 1,
            Kind::Word if notation::may_be_move(word) => return None,
            Kind::Word => has_language |= notation::is_language(word),
            // A bracket that closes nothing shows that moves of a variation were read as the game's.
            Kind::Close if !closing.rest.is_in_variation() => return None,
            Kind::Tag | Kind::BrokenTag | Kind::UnclosedComment => return None,
            _ => {}
        }
        if token.kind != Kind::Comment || word.starts_with('[') {
            closing = ClosingWords { end: token.span.end, rest: later.clone() };
        }
        next = later.next();
    }
    let opens_with_king = notation::is_king_to_centre(&text[first.span.clone()]);
    let is_closing = if opens_with_king { has_result && kings <= MOST_KINGS } else { has_language && kings == 0 };
    (is_closing && !later.is_in_variation()).then_some(closing)
}
