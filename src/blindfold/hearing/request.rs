//! Everything that a player may say besides a move, and how a phrase is held against the rules for it.

use super::ideas::*;
use super::lexicon::{is_listed, piece};
use super::rules::{BELIEF, Form, RECOLLECTION, RULES, Rule};
use super::tokens::{Case, Token};
use super::{Subject, Topic, Utterance, Whose};

/// With more unknown words than this, a phrase is not guessed at.
const MOST_STRANGE_WORDS: usize = 2;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Request {
    pub topic: Topic,
    pub about: Subject,
    pub number: Option<u32>,
    /// The words of the move that it is about, if any.
    pub words: String,
    /// Unset if it may have been a question, or had unknown words. Then it changes nothing without a yes.
    pub is_sure: bool,
    /// It had unknown words.
    pub is_guess: bool,
    /// Where an answer that comes in parts has got to.
    pub part: u8,
    pub has_more: bool,
}

impl Request {
    pub fn new(topic: Topic, about: Subject) -> Self {
        Self {
            topic,
            about,
            number: None,
            words: String::new(),
            is_sure: true,
            is_guess: false,
            part: 0,
            has_more: false,
        }
    }

    pub fn about_move(topic: Topic, words: String) -> Self {
        Self { words, ..Self::new(topic, Subject::default()) }
    }
}

/// The first rule that accounts for every word.
pub fn hear_request(said: &Utterance) -> Option<Request> {
    RULES.iter().find_map(|rule| read(rule, said, 0))
}

/// The first rule with a telling key word that accounts for every word that Ladya knows.
pub fn guess_request(said: &Utterance) -> Option<Request> {
    let guess = RULES.iter().filter(|rule| rule.is_telling).find_map(|rule| read(rule, said, MOST_STRANGE_WORDS))?;
    Some(Request { is_sure: false, is_guess: true, ..guess })
}

/// A piece and a square that make no move, taken as the player's belief that it stands there.
pub fn belief(said: &Utterance) -> Option<Request> {
    read(&BELIEF, said, 0)
}

/// The piece or the square that the words give in answer to a memory question.
pub fn recollection(said: &Utterance) -> Option<Subject> {
    let is_about_two = said.places.len() > 1 || said.has(WHAT | WHERE);
    read(&RECOLLECTION, said, MOST_STRANGE_WORDS).filter(|_| !is_about_two).map(|request| request.about)
}

fn read(rule: &Rule, said: &Utterance, most_strange: usize) -> Option<Request> {
    let asks = |need: Ideas| need & ASK != 0 && said.is_question;
    if said.is_empty() || said.places.len() > 2 || !rule.needs.iter().all(|&need| said.has(need) || asks(need)) {
        return None;
    }
    let frame = rule.needs.iter().fold(rule.allows, |all, need| all | need);
    let known = frame | GLUE | if rule.form == Form::Order { 0 } else { ASKING };
    let is_in_move = |index: usize| rule.form == Form::AboutMove && said.is_move_word(index);
    let mut strange = 0;
    for (index, &ideas) in said.ideas.iter().enumerate() {
        // A tense is part of its verb, so knowing the verb is not enough.
        let is_accounted = (ideas & known != 0 || is_in_move(index) && ideas & TALK == 0) && ideas & PAST & !known == 0;
        strange += usize::from(!is_accounted);
        if !is_accounted && (ideas != 0 || strange > most_strange) {
            return None;
        }
    }
    let is_polite = said.has_word("you we можешь давай please пожалуйста") || rule.topic == Topic::OfferDraw;
    let is_sure = rule.is_sure && (!said.is_question || is_polite);
    let mut request = Request { number: said.number(), is_sure, ..Request::new(rule.topic, Subject::of(said)) };
    if rule.form == Form::AboutMove {
        request.words = move_within(said, frame | ASKING)?;
        request.about = Subject { whose: actor(said), ..Subject::default() };
    }
    refine(request, said)
}

/// The words that are left for the move once those of the frame around it are taken away.
pub(super) fn move_within(said: &Utterance, frame: Ideas) -> Option<String> {
    let of_moves = PLACE | PIECE | WHICH | TAKE | CASTLE | CHECK | MATE | ON;
    let is_frame = |index: usize| said.ideas[index] & (frame | WHOSE) != 0 && said.ideas[index] & of_moves == 0;
    let rest = said.only(|index| said.is_move_word(index) && !is_frame(index));
    let is_act =
        |token| matches!(token, Token::Takes | Token::Trades | Token::Castles | Token::EnPassant | Token::Promotes);
    let has_way = rest.has(PIECE) && rest.has_token(|token| matches!(token, Token::Towards(_) | Token::Check));
    (rest.has(PLACE) || rest.has_token(is_act) || has_way).then(|| rest.text())
}

/// Whose move is talked about: by the last pronoun before it is named, or else by the owner of its piece.
pub(super) fn actor(said: &Utterance) -> Whose {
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

/// What depends on the order of the words, and not just on their presence.
fn refine(mut request: Request, said: &Utterance) -> Option<Request> {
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
        Topic::Captured if said.has(PIECE) && said.has_word("captures") => return None,
        Topic::Believe if said.has(NOT) => request.topic = Topic::OnSquare,
        // "Bishop takes back" recaptures, and only "take back" undoes.
        Topic::TakeBack if said.has(TAKE) && !said.has_word("take taking взять беру возьм* забер* забрать") => {
            return None;
        }
        Topic::TakeBack
            if about.whose == Whose::Yours && said.has(YOUR) && !said.has(MY) && !said.has_word("его ее") =>
        {
            request.is_sure = false
        }
        // "I am White" and "Black plays" tell, and do not ask.
        Topic::PlayAs if said.has_word("am is are i'm it's you're plays takes moves ходят играют играет") => {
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
        Topic::OnSquare if !said.has(WHAT | ASK | BE | SQUARE | EMPTY | TELL | FILE | RANK | TAG | ABOUT | PIECES) => {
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
