//! "It" and "there", which stand for what was just talked about.

use shakmaty::{Role, Square};

use super::Utterance;
use super::ideas::*;
use super::lexicon::is_listed;

/// The phrase with a piece or a square in place of its pronoun, if it has one that needs them.
pub fn with_referent(said: &Utterance, role: Option<Role>, square: Option<Square>) -> Option<Utterance> {
    let is_word = |list: &str, at: usize| said.runs.get(at).is_some_and(|run| is_listed(list, &run.lower));
    let is_question = said.has(ATTACK | DEFEND | ATTACKED | DEFENDED | HANGING | LOOSE | SAFE | PIN | AROUND)
        || said.has(WHERE | WHAT) && said.has(CAN);
    let stands_for_piece = |at: usize| {
        // Not in «его ферзь», "take it back" or "is it safe to castle".
        let is_possessive = said.ideas.get(at + 1).is_some_and(|next| next & (PIECE | PIECES | WHICH) != 0);
        let is_dummy = said.has(BE) && said.has(MOVE | TAKE | CASTLE | PLACE) || is_word("make", at.wrapping_sub(1));
        let is_moved = said.has(PLACE) && !said.has(PIECE);
        let is_taken = said.has(TAKE) && !said.has(UNDO | PLACE | PAST);
        is_word("it him she her он она его ее него нее им ею ей ему нему", at)
            && !is_possessive
            && !is_dummy
            && (is_question && !said.has(PLACE) || is_moved || is_taken)
    };
    let stands_for_square = |at: usize| {
        let is_dummy = is_word("is are", at.wrapping_sub(1)) || is_word("is are", at + 1);
        is_word("there туда там", at)
            && !is_dummy
            && !said.has(PLACE)
            && (said.has(PIECE | TAKE) || is_question)
            && !said.has(WHERE)
    };
    let square = square.map(|square| square.to_string());
    let (at, name) = match (0..said.runs.len()).find(|&at| stands_for_piece(at)) {
        Some(at) => {
            let piece =
                role.map_or("", |role| ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]);
            (at, format!("{piece} {}", square.unwrap_or_default()))
        }
        None => ((0..said.runs.len()).find(|&at| stands_for_square(at))?, square?),
    };
    let (before, after) = (said.part(0..at).text(), said.part(at + 1..said.runs.len()).text());
    Some(Utterance::new(&format!("{before} {name} {after}{}", if said.is_question { "?" } else { "" })))
}
