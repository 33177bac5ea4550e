//! What depends on the order and the forms of the words, and not just on their presence.

use super::ideas::*;
use super::lexicon::{is_listed, piece};
use super::tokens::Case;
use super::{Request, Topic, Utterance, Whose};

/// Whose move is talked about: by the last pronoun before it is named, or else by the owner of its piece.
pub fn actor(said: &Utterance) -> Whose {
    let named_at = said.find(PLACE | PIECE | CASTLE).unwrap_or(said.ideas.len());
    let is_speaker = |at: usize| is_listed("i i'm i've i'd я мне могу", &said.runs[at].lower);
    let is_listener = |at: usize| said.ideas[at] & YOU != 0 && said.ideas[at] & YOUR == 0;
    let pronoun = (0..named_at).rev().chain(named_at..said.ideas.len()).find(|&at| is_speaker(at) || is_listener(at));
    let owners = &said.ideas[..said.find(TAKE).unwrap_or(said.ideas.len())];
    let owner = owners.iter().find_map(|&ideas| Whose::of(ideas));
    match pronoun {
        // In "what would you do after e4" the move is the speaker's.
        Some(at)
            if is_listener(at) && said.ideas[at..named_at.max(at)].iter().any(|ideas| ideas & (IF | LATER) != 0) =>
        {
            Whose::Mine
        }
        Some(at) if at < named_at || owner.is_none() => {
            if is_speaker(at) {
                Whose::Mine
            } else {
                Whose::Yours
            }
        }
        _ => owner.unwrap_or_default(),
    }
}

/// Corrects what a rule has read, or rules it out.
pub fn refine(mut request: Request, said: &Utterance) -> Option<Request> {
    let about = request.about;
    match request.topic {
        Topic::Attackers | Topic::Defenders if is_about_what_a_piece_does(said, ATTACK | DEFEND) => {
            request.topic = if request.topic == Topic::Attackers { Topic::Targets } else { Topic::Guarded };
        }
        Topic::Captures
            if said.has(PIECE | PLACE)
                && !said.has_word("i я могу")
                && !said.has(YOU)
                && !is_about_what_a_piece_does(said, TAKE) =>
        {
            request.topic = if about.role.is_some() { Topic::Attackers } else { Topic::Captures };
        }
        Topic::Threats
            if about.whose == Whose::Mine && !said.has_word("threatening have my угрожаю грожу мои моя меня") =>
        {
            request.about.whose = Whose::Anyones;
        }
        Topic::OnSquare if said.has_word("open") && said.has_word("with") => return None,
        Topic::OnSquare if said.has(OOPS | NO | MEANT) && !said.has(WHAT) => return None,
        Topic::OfferDraw if said.has_word("should if whether ли стоит") => request.is_sure = false,
        Topic::Happened if said.has(WHAT | HOW) && said.has_word("answer* repl* respon* ответ* отвеч* after после") => {
            request.about.whose = Whose::Anyones
        }
        Topic::InCheck if said.has_word("тебе вам") => request.about.whose = Whose::Yours,
        Topic::Mobility if !said.has(CAN | WHERE | WHAT) && !said.has_word("moves ходы ходов") => return None,
        Topic::Mobility if said.has(HAVE) && !said.has(CAN | PIECE) && !said.has_word("moves ходы ходов") => {
            return None;
        }
        Topic::Locate if said.has(PAST) && !said.has_word("end ended оказал* делся делась делись") => {
            request.topic = Topic::LastMove
        }
        // "What captures" may as well ask what has been taken.
        Topic::Captures if !said.has(CAN | HAVE | BE | MY | YOUR) && said.has(LOSSES) => return None,
        Topic::TakeBack if said.has(GAME) => request.is_sure = false,
        Topic::Captured if said.has(PIECE) && said.has_word("captures") => return None,
        Topic::Believe if said.has(NOT) => request.topic = Topic::OnSquare,
        // "Bishop takes back" recaptures, and only "take back" undoes.
        Topic::TakeBack if said.has(TAKE) && !said.has_word("take taking взять беру возьм* забер* забрать забираю") =>
        {
            return None;
        }
        Topic::TakeBack
            if about.whose == Whose::Yours && said.has(YOUR) && !said.has(MY) && !said.has_word("его ее") =>
        {
            request.is_sure = false
        }
        // "I am White" and "Black plays" tell, and do not ask.
        Topic::PlayAs
            if said.has_word("am is are i'm it's you're plays takes move moves turn ход ходят играют играет") =>
        {
            return None;
        }
        Topic::PlayAs | Topic::NewGame => {
            let is_for_ladya = said.has(YOU) && !said.has_word("i я") || said.has_word("играй");
            if let (Whose::Color(color), true) = (colour(said), is_for_ladya) {
                request.about.whose = Whose::Color(!color);
            } else {
                request.about.whose = colour(said);
            }
        }
        // "Knight to f3 is my move" states no belief.
        Topic::Believe if about.other_place.square().is_some() && said.has_word("to from") => return None,
        Topic::Believe if said.has_word("to") && said.ideas.last().is_some_and(|last| last & TAG == 0) => return None,
        Topic::OnSquare
            if !said
                .has(WHAT | ASK | BE | SQUARE | EMPTY | TELL | FILE | RANK | TAG | ABOUT | PIECES | QUIZ | SHOW) =>
        {
            // English "on e4" points at a square, but Russian «на е четыре» is also a move to it.
            said.has_word("on at").then_some(())?;
        }
        Topic::BackToMove if said.find(NUMBER) < said.find(MOVE) && !said.has_word("к до") => return None,
        Topic::LastMoves | Topic::WholeGame if said.has_word("first первые") => request.topic = Topic::WholeGame,
        Topic::MoveAt if said.has_word("moves ходы ходов хода") => return None,
        _ => {}
    }
    Some(request)
}

/// The colour that the speaker takes: the one nearest after "I", if there are two.
fn colour(said: &Utterance) -> Whose {
    let speaker = said.find(ME).unwrap_or(0);
    let named = said.ideas[speaker..].iter().chain(&said.ideas).find(|&ideas| ideas & (WHITE | BLACK) != 0);
    named.map_or(Whose::Anyones, |ideas| Whose::Color(shakmaty::Color::from_white(ideas & WHITE != 0)))
}

/// "What does my bishop attack" and «кого атакует слон», as against "what attacks my bishop".
fn is_about_what_a_piece_does(said: &Utterance, verbs: Ideas) -> bool {
    let Some(verb) = said.find(verbs) else { return false };
    let has = |words: &[Ideas]| words.iter().any(|ideas| ideas & (PIECE | PLACE) != 0);
    let (before, after) = (has(&said.ideas[..verb]), has(&said.ideas[verb..]));
    let is_doer =
        said.runs.iter().rev().find_map(|run| piece(&run.lower)).is_some_and(|(_, case)| case == Case::Nominative);
    // «Конь атакует е пять» has two things, and «конь на эф три атакует» one.
    let is_one_thing = !(before && after) && (said.has(WHAT) || !said.has(PLACE));
    let is_noun = said.has_word("attacker* defender* защитник* нападени*");
    match said.runs[verb].lower.is_ascii() {
        _ if is_noun || before && after => false,
        true => before || !after && said.has_word("i"),
        false => is_doer && is_one_thing || !before && !after && said.has_word("я"),
    }
}
