//! A phrase that corrects itself, or what was said before it: "d4, sorry, e4", «не конём, а слоном», "no, I meant c3".

use super::Utterance;
use super::ideas::*;
use super::lexicon::is_listed;

/// After one of these the speaker begins again.
const RETRACTING: Ideas = MEANT | SORRY | OOPS | NO | ACTUALLY | WAIT | UNDO;

pub struct Revision {
    /// What is taken back; empty if that was said earlier.
    pub dropped: Utterance,
    /// What stands in its place; empty if nothing does.
    pub wanted: Utterance,
    /// The words that mark the change.
    pub signs: Ideas,
    /// For "not X but Y", everything after the "not". If that is one move, the phrase only denies it.
    pub denied: Option<Utterance>,
}

pub fn revision(said: &Utterance) -> Option<Revision> {
    contrast(said).or_else(|| fresh_start(said))
}

/// The phrase without a reason at its end, as in "knight to f3, attacking the pawn".
pub fn without_purpose(said: &Utterance) -> Option<Utterance> {
    let opens_reason = |index: usize| {
        let is_infinitive = is_listed("to and и", &said.runs[index - 1].lower)
            && said.ideas[index] & (ATTACK | DEFEND | THREAT | PIN) != 0;
        let reasons = "attacking hitting eyeing aiming targeting guarding covering supporting preparing \
        defending protecting threatening pinning forking developing blocking because \
            чтобы потому нападая защищая угрожая связывая атакуя прикрывая нападением атакой угрозой вилкой";
        is_infinitive
            || said.runs[index].lower == "going" && said.ideas[index] & ATTACK != 0
            || is_listed(reasons, &said.runs[index].lower)
    };
    let reason = (1..said.runs.len()).find(|&index| opens_reason(index))?;
    let is_link = is_listed("to с and и", &said.runs[reason - 1].lower) && said.ideas[reason - 1] & PLACE == 0;
    let is_plain = said.ideas[reason..].iter().all(|ideas| ideas & TALK & !BE == 0);
    is_plain.then(|| said.part(0..reason - usize::from(is_link)))
}

/// "X instead of Y" and "X, not Y"; "not Y but X" and "instead of Y, X".
fn contrast(said: &Utterance) -> Option<Revision> {
    let end = said.runs.len();
    let is_sign = |at: usize| {
        said.ideas[at] & INSTEAD != 0 || is_listed("not не", &said.runs[at].lower) && said.ideas[at] & NOT != 0
    };
    let sign = (0..end).find(|&at| is_sign(at))?;
    let after = (sign..end).find(|&at| !is_sign(at)).unwrap_or(end);
    let names = |words: &[Ideas]| words.iter().any(|ideas| ideas & (PLACE | PIECE | WHICH | CASTLE) != 0);
    let opening = said.ideas[..sign].iter().take_while(|&&ideas| ideas & RETRACTING != 0).count();
    let signs = said.ideas[..opening].iter().fold(0, |all, ideas| all | ideas);
    if names(&said.ideas[..sign]) {
        let is_bare_instead = said.ideas[sign] & INSTEAD != 0 && !names(&said.ideas[after..]);
        let is_link = is_listed("а and but", &said.runs[sign - 1].lower) && said.ideas[sign - 1] & PLACE == 0;
        let (wanted, dropped) = (said.part(opening..sign - usize::from(is_link)), said.part(after..end));
        if is_bare_instead {
            return Some(Revision { dropped: said.part(0..0), wanted, signs: signs | MEANT, denied: None });
        }
        // «Конём не на эф три» denies one move, and does not choose between two.
        let is_parallel = wanted.has(PLACE) || !dropped.has(PLACE) && wanted.has(WHICH | CASTLE);
        return (is_parallel && names(&dropped.ideas) && !dropped.has(MOVE | TAKE | TALK)).then_some(Revision {
            dropped,
            wanted,
            signs,
            denied: None,
        });
    }
    let begins_wanted = |at: usize| {
        let is_link = is_listed("а but play лучше", &said.runs[at].lower) && said.ideas[at] & PLACE == 0;
        let follows_square =
            said.ideas[sign] & INSTEAD != 0 && at > 1 && said.places.iter().any(|place| place.0 == at - 2);
        names(&said.ideas[after..at]) && (is_link || follows_square || said.runs[at - 1].ends_clause)
    };
    let turn = (after + 1..end).find(|&at| begins_wanted(at))?;
    let is_sign_word = |at: usize| is_listed("а but лучше", &said.runs[at].lower) || said.ideas[at] & MEANT != 0;
    let first = (turn..end).find(|&at| !is_sign_word(at) || said.ideas[at] & PLACE != 0)?;
    let (dropped, wanted) = (said.part(after..turn), said.part(first..end));
    let is_parallel = wanted.has(PLACE | CASTLE) || !dropped.has(PLACE) && wanted.has(PIECE | WHICH);
    let is_plain = said.ideas[opening..sign].iter().all(|ideas| ideas & TALK == 0) && !dropped.has(TALK);
    let denied = Some(said.part(after..end));
    (is_parallel && is_plain).then_some(Revision { dropped, wanted, signs, denied })
}

fn fresh_start(said: &Utterance) -> Option<Revision> {
    let is_sign = |at: usize| {
        let is_bare_not = said.runs[at].lower == "не" && said.ideas[at] & NOT != 0 && !said.runs[at].ends_clause;
        // «Не надо» and "not now" deny what follows, and «думаю» and "back" belong to a move.
        let denies = said.ideas[at] & NO != 0
            && (at..said.runs.len()).take(2).any(|at| {
                is_listed("надо нужно хочу стоит yet now really way", &said.runs[at].lower) && said.ideas[at] & NO != 0
            });
        let is_undo = is_listed("undo cancel scratch takeback отмени* отмена", &said.runs[at].lower)
            || said.runs[0].lower == "take" && said.ideas[0] & UNDO != 0 && !said.has_word("on with");
        let ideas = if is_undo { said.ideas[at] } else { said.ideas[at] & !UNDO };
        ideas & RETRACTING != 0
            && !is_bare_not
            && !denies
            && (ideas & WAIT == 0 || !said.is_move_word(at) || ideas & GLUE == 0)
    };
    let last = (0..said.runs.len()).rev().find(|&at| is_sign(at))?;
    // The noun of "wrong square" is part of the sign.
    let is_noun = |at: usize| {
        said.ideas
            .get(at)
            .is_some_and(|ideas| ideas & (SQUARE | PIECES) != 0 || ideas & PIECE != 0 && said.runs[at].ends_clause)
            || said.runs.get(at).is_some_and(|run| is_listed("move one ход", &run.lower))
    };
    let last = last + usize::from(said.ideas[last] & OOPS != 0 && is_noun(last + 1));
    let is_aside =
        |at: usize| is_sign(at) || said.ideas[at] & (GLUE | IT | YOU | YES) != 0 && said.ideas[at] & PLACE == 0;
    let first = (0..last).rev().take_while(|&at| is_aside(at)).last().unwrap_or(last);
    let signs = said.ideas[first..=last].iter().fold(0, |all, ideas| all | ideas);
    Some(Revision { dropped: said.part(0..first), wanted: said.part(last + 1..said.runs.len()), signs, denied: None })
}
