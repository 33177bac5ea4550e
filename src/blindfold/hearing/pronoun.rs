//! "It" and "there", which stand for what was just talked about.

use super::word::Context;
use super::words::*;
use super::{Subject, Utterance};

/// The phrase with "it" or "there" replaced by `referent`'s piece or square; `None` if no pronoun needs replacing.
pub fn with_referent(said: &Utterance, referent: Subject) -> Option<Utterance> {
    let is_question = said.has(ATTACK | DEFEND | ATTACKED | DEFENDED | HANGING | LOOSE | SAFE | PIN | AROUND)
        || said.has(WHERE | WHAT) && said.has(CAN);
    let stands_for_piece = |context: &Context| {
        // The pronoun does not stand for a piece in «его ферзь», "make it e4", "take it back" or "is it safe to
        // castle".
        let is_possessive = context.word(1).is(PIECE | PIECES | WHICH);
        let is_dummy = said.has(BE) && said.has(MOVE | TAKE | CASTLE | PLACE) || context.word(0).is(MEANT | UNDO | TAG);
        let is_needed =
            if said.has(PLACE) { !said.has(PIECE) } else { is_question || said.has(TAKE) && !said.has(PAST) };
        context.word(0).is(PRONOUN) && is_needed && !is_possessive && !is_dummy
    };
    let stands_for_square = |context: &Context| {
        let is_dummy = context.word(0).lower.is_ascii() && (context.word(-1).is(BE) || context.word(1).is(BE));
        context.word(0).is(THERE) && !is_dummy && !said.has(PLACE | WHERE) && (said.has(PIECE | TAKE) || is_question)
    };
    let (at, name) = match said.contexts().find(stands_for_piece) {
        Some(pronoun) => (pronoun.at, referent.name()),
        None => (said.contexts().find(stands_for_square)?.at, referent.square()?.to_string()),
    };
    let (before, after) = (said.part(0..at).text(), said.part(at + 1..said.words.len()).text());
    Some(Utterance::new(&format!("{before} {name} {after}{}", if said.is_question { "?" } else { "" })))
}
