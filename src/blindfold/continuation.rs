//! A line is first tried as the rest of the one before it, since people pause in the middle of a phrase.

use super::hearing::words::*;
use super::hearing::{Heard, Request, Topic, Utterance, amend, describes, hear_move, hear_request};
use super::intent::{Intent, read};
use super::talk::{Context, Pending, Recent};

/// The most transcripts of one phrase that are read. Browsers give up to five.
const MOST_ALTERNATIVES: usize = 10;

/// What a line means, and the words that were read for it, including any from earlier lines. A recogniser may give
/// several transcripts, the likeliest first. Ladya asks before playing a move that only a later transcript gives, or on
/// which they disagree.
pub fn understand(context: &Context, alternatives: &[&str]) -> (Intent, Utterance) {
    let mut readings = alternatives.iter().take(MOST_ALTERNATIVES).map(|text| after_unfinished(context, text));
    let first = readings.next().unwrap_or_else(|| after_unfinished(context, ""));
    // To name a move that Ladya has just offered is to choose it, whatever else it sounds like.
    if let (Intent::Move(Heard::Fits(moves)), Pending::Choice(offered)) = (&first.0, &context.talk.pending)
        && matches!(moves[..], [chosen] if offered.contains(&chosen))
    {
        return first;
    }
    readings.fold(first, |(intent, said), (later, later_said)| match intent {
        Intent::Move(Heard::NotAMove | Heard::Illegal(_) | Heard::Foreign) if later.is_offer() => {
            (later.doubted(), later_said)
        }
        _ => (intent.despite(later), said),
    })
}

fn after_unfinished(context: &Context, text: &str) -> (Intent, Utterance) {
    let (alone, said) = after_last_line(context, text);
    let is_pause = matches!(&alone, Intent::Request(request) if request.topic == Topic::Wait);
    if context.talk.unfinished.is_empty() || said.is_empty() || is_pause {
        return (alone, said);
    }
    let begun = Utterance::new(&context.talk.unfinished);
    let (joined, whole) = after_last_line(context, &format!("{} {text}", context.talk.unfinished));
    let is_move = |intent: &Intent| matches!(intent, Intent::Move(Heard::Fits(_)) | Intent::Replace(..));
    let begins_afresh = match (&alone, &joined) {
        (_, Intent::Request(request)) if !request.is_guess => said.opens_with(QUESTION_WORD) && !begun.has(THING),
        (Intent::Request(request), _) if matches!(request.topic, Topic::No | Topic::Oops) => {
            return (Intent::Request(Request::new(Topic::Remark)), said);
        }
        (Intent::Request(request), _) => request.topic.changes_game() || !request.is_guess && !is_move(&joined),
        (_, joined) if is_move(joined) => false,
        (Intent::Move(Heard::Fits(_)), Intent::Move(Heard::Illegal(_) | Heard::NotAMove))
            if (said.has(PIECE | CASTLE) || said.places() > 1) && !begun.has(TALK) =>
        {
            return (alone, said);
        }
        (Intent::Move(Heard::NotAMove), _) => false,
        _ => joined == Intent::Move(Heard::NotAMove),
    };
    if begins_afresh { (alone.doubted(), said) } else { (joined, whole) }
}

/// Reads `text` as the rest of the last line where that fits: that line was answered, but may have been only half of
/// what the player had to say.
fn after_last_line(context: &Context, text: &str) -> (Intent, Utterance) {
    let said = Utterance::new(text);
    let alone = read(context, &said);
    let is_own = matches!(&alone, Intent::Request(request) if request.topic.changes_game());
    if context.talk.line.is_empty() || is_own || said.has_unknown_word() && context.talk.recent == Recent::Move {
        return (alone, said);
    }
    let last = Utterance::new(&context.talk.line);
    let whole = Utterance::new(&format!("{} {text}", context.talk.line));
    if context.talk.recent == Recent::Move {
        // "Knight takes" was played at once, so a following "e5" only completes it and is not a new move.
        let is_tail = context.last_own_move().is_some_and(|(before, made)| describes(&before, &whole, made));
        return match alone {
            _ if !is_tail || last.has(TAKE) && said.has(TAKE) => (alone, said),
            Intent::Move(Heard::Illegal(_) | Heard::NotAMove) => (Intent::Request(Request::new(Topic::Repeat)), said),
            _ => (alone.doubted(), said),
        };
    }
    let is_linked = said.is_linked() || last.ends_in_file();
    let has_failed = context.talk.recent == Recent::Failed;
    if let Some(request) = hear_request(&whole).filter(|_| last.dangles() || !last.has(PLACE))
        && (is_linked || !matches!(alone, Intent::Request(_) | Intent::Unfinished))
    {
        return (Intent::Request(request), whole);
    }
    let joined = match hear_move(&context.game, &whole) {
        // After "knight f4" was refused, "f3" may well mean the knight's move to f3.
        Heard::Illegal(_) if has_failed && said.has(PLACE) => amend(&context.game, &last, &said),
        joined => joined,
    };
    let Heard::Fits(mut moves) = joined else { return (alone, said) };
    let adds_nothing = context.talk.pending == Pending::Choice(moves.clone());
    match alone {
        Intent::Request(_) if adds_nothing || !has_failed && !is_linked => return (alone, said),
        Intent::Replace(..) | Intent::Recollection(_) => return (alone, said),
        Intent::Move(Heard::Fits(ref own)) if own.iter().all(|legal| moves.contains(legal)) => return (alone, said),
        _ if adds_nothing || alone == Intent::Unfinished && context.talk.pending == Pending::Nothing => {
            return (Intent::Move(Heard::Fits(moves).doubted()), said);
        }
        // The line gives one move alone and another when joined to the last, so Ladya asks which.
        Intent::Move(Heard::Fits(own)) if !is_linked && !moves.iter().all(|legal| own.contains(legal)) => {
            moves.retain(|legal| !own.contains(legal));
            return (Intent::Move(Heard::Fits([moves, own].concat())), said);
        }
        _ => {}
    }
    (Intent::Move(Heard::Fits(moves)), whole)
}

/// The words of an answered question that the next line could continue; empty if there are none.
pub fn loose_end(request: &Request, said: &Utterance) -> String {
    let is_whole = said.has(PLACE | CASTLE) || said.has(QUESTION_WORD | TELL) && !said.has(IF | ABOUT);
    let may_be_move =
        (said.has(PIECE) && !said.has(AND) || said.ends_in_file()) && !said.has(TALK | TELL | SHOW | FILE);
    if said.dangles() || said.may_go_on() && !is_whole || may_be_move {
        said.text()
    } else if request.topic == Topic::Mobility {
        request.about.name()
    } else {
        String::new()
    }
}
