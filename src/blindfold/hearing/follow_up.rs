//! Follow-up questions, which take their topic from the question before.

use super::request::move_within;
use super::tokens::Token;
use super::words::*;
use super::{Request, Spot, Subject, Topic, Utterance};

/// The earlier question, asked about something else: "and on e5", «а твой». In a correction, after "no" or "I mean",
/// the linking "and" is not needed.
pub fn follow_up(earlier: &Request, said: &Utterance, is_correction: bool) -> Option<Request> {
    if let Some(part) = earlier_part(earlier, said) {
        return Some(Request { part, ..earlier.clone() });
    }
    if said.has(EARLIER) && said.is_only(EARLIER | ASKING | MOVE | PAST | GLUE) {
        return match (earlier.topic, earlier.number) {
            (Topic::LastMove, _) => Some(Request::about(Topic::Earlier, earlier.about)),
            (Topic::Earlier, number) => Some(Request { number: number.unwrap_or(1).checked_add(1), ..earlier.clone() }),
            (Topic::MoveAt, number) => Some(Request { number: number?.checked_sub(1), ..earlier.clone() }),
            _ => None,
        };
    }
    let linking = said.find(AND | ABOUT | ON);
    let is_linked =
        linking.is_some_and(|at| said.find(THING).is_none_or(|thing| at < thing) || at + 1 == said.words.len());
    let is_linked = (is_linked || said.is_question || is_correction) && !said.has(THEN);
    let new = Subject::of(said);
    let is_rival_of_hint = earlier.topic == Topic::Hint && (said.has(ABOUT) || said.is_question);
    if is_rival_of_hint || matches!(earlier.topic, Topic::WhatIf | Topic::MayPlay | Topic::Happened) {
        let is_plain = said.words.iter().all(|word| word.is_move_word() || word.is(ABOUT | GLUE));
        let words = move_within(said, ABOUT).filter(|_| is_linked && is_plain && !said.has(TALK - ABOUT))?;
        let topic = if is_rival_of_hint { Topic::WhatIf } else { earlier.topic };
        return Some(Request { about: earlier.about, ..Request::about_move(topic, words) });
    }
    let allowed = SUBJECT | AND | ABOUT | ON | FILE | RANK | NUMBER | OTHER | GLUE;
    let is_move = new.role.is_some() && new.has_place() && !said.has(ON | ABOUT) || said.has(TO);
    let is_other_question = said.has(WEIGHTY - THING) || said.has(PIECES) && !new.has_place() || !said.is_only(allowed);
    if is_move || is_other_question || new.square().is_some() && !is_linked {
        return None;
    }
    let old = earlier.about;
    let has_owner = said.has(WHOSE);
    let about = if new.has_place() || new.role.is_some() {
        let keeps_owner = !has_owner && !new.has_place();
        Subject { whose: if keeps_owner { old.whose } else { new.whose }, ..new }
    } else if old.role.is_some() && said.has(OTHER | NTH) {
        // For "and the other one", answer about both pieces of that kind.
        Subject { whose: old.whose, role: old.role, ..Subject::default() }
    } else if has_owner || new.which.is_some() {
        Subject { whose: if has_owner { new.whose } else { old.whose }, which: new.which.or(old.which), ..old }
    } else {
        let number = said.number().filter(|_| is_linked)?;
        return match earlier.topic {
            Topic::MoveAt => Some(Request { number: Some(number), ..earlier.clone() }),
            Topic::OnSquare if old.place.file.is_none() => {
                let rank = shakmaty::Rank::ALL.get(number.checked_sub(1)? as usize).copied();
                let place = Spot { file: None, rank: Some(rank?) };
                Some(Request::about(Topic::OnSquare, Subject { place, ..old }))
            }
            _ => None,
        };
    };
    let names_something = new.has_place() || new.role.is_some();
    let topic = match earlier.topic {
        topic @ (Topic::Attackers | Topic::Defenders | Topic::Safety | Topic::Targets | Topic::Guarded) => topic,
        topic @ (Topic::Mobility | Topic::Arrivals | Topic::Pins | Topic::Around | Topic::Captures) => topic,
        Topic::Hanging | Topic::Undefended | Topic::UnderAttack if names_something => Topic::Safety,
        Topic::Count if !new.has_place() => Topic::Count,
        Topic::Shade if new.square().is_some() => earlier.topic,
        Topic::Hint => return None,
        _ if new.role.is_some() && new.square().is_some() => Topic::Believe,
        _ if new.has_place() => Topic::OnSquare,
        _ if new.role.is_some() => Topic::Locate,
        Topic::Believe => Topic::Locate,
        topic => topic,
    };
    Some(Request { number: earlier.number.filter(|_| topic == Topic::MoveAt), ..Request::about(topic, about) })
}

/// In the middle of a long answer, "back" and "start over" are about the answer and not about the game.
fn earlier_part(earlier: &Request, said: &Utterance) -> Option<u8> {
    let is_just = |wanted: Ideas| said.has(wanted) && said.is_only(wanted | UNDO | GLUE | REPEAT);
    if is_just(BACK) && !said.has_token(Token::is_act) {
        earlier.part.checked_sub(1)
    } else {
        (is_just(RESTART | BEGINNING) && (earlier.part > 0 || said.has(REPEAT))).then_some(0)
    }
}
