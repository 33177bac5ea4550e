//! Everything that a player may say besides a move, and how a phrase is held against the rules for it.

use super::ideas::*;
use super::lexicon::is_listed;
use super::rules::{Form, RECOLLECTION, RULES, Rule, STATEMENTS};
use super::tokens::Token;
use super::word_order::{actor, refine};
use super::{Subject, Topic, Utterance};

/// With more than this, a phrase is not guessed at.
const MOST_WORDS_LEFT_OVER: usize = 3;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Request {
    pub topic: Topic,
    pub about: Subject,
    pub number: Option<u32>,
    /// The words of the move that it is about, if any.
    pub words: String,
    /// Unset if it may have been a question, or had words left over. Then it changes nothing without a yes.
    pub is_sure: bool,
    /// It had words left over.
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
    RULES.iter().find_map(|rule| read(rule, said, false)).map(|(request, _)| request)
}

/// The rule that leaves fewest words over, if none of those is weighty. A rule with no telling key word may leave
/// only slight ones.
pub fn guess_request(said: &Utterance, only_telling: bool) -> Option<Request> {
    let rules = RULES.iter().filter(|rule| rule.is_telling || !only_telling && rule.topic.is_question());
    let (guess, _) = rules.filter_map(|rule| read(rule, said, true)).min_by_key(|&(_, left_over)| left_over)?;
    Some(Request { is_sure: false, is_guess: true, ..guess })
}

/// Words about a move that do not make it: the belief that a piece stands on a square, or a denial.
pub fn statement(said: &Utterance) -> Option<Request> {
    STATEMENTS.iter().find_map(|rule| read(rule, said, false)).map(|(request, _)| request)
}

/// The piece or the square that the words give in answer to a memory question.
pub fn recollection(said: &Utterance) -> Option<Subject> {
    let is_about_two = said.places.len() > 1
        || said.has(WHAT | WHERE | NO | MEANT | OOPS | UNDO | HINT | LOST | REPEAT | WAIT | FORGOT | HELP);
    read(&RECOLLECTION, said, true).filter(|_| !is_about_two).map(|(request, _)| request.about)
}

/// Also counts the words that are left over.
fn read(rule: &Rule, said: &Utterance, is_guess: bool) -> Option<(Request, usize)> {
    let asks = |need: Ideas| need & ASK != 0 && said.is_question;
    if said.is_empty() || said.places.len() > 2 || !rule.needs.iter().all(|&need| said.has(need) || asks(need)) {
        return None;
    }
    let frame = rule.needs.iter().fold(rule.allows, |all, need| all | need);
    let known = frame | GLUE | if rule.form == Form::Order { 0 } else { ASKING };
    let is_in_move = |index: usize| rule.form == Form::AboutMove && said.is_move_word(index);
    let mut left_over = 0;
    for (index, &ideas) in said.ideas.iter().enumerate() {
        // A tense is part of its verb, and the rule must know both.
        let is_known = ideas & known & !PAST != 0 || ideas == PAST;
        if ideas & PAST & !known != 0 {
            return None;
        } else if is_known || is_in_move(index) && ideas & TALK & !PAST == 0 {
            continue;
        } else if ideas & WEIGHTY == 0 && (rule.is_telling || ideas & SLIGHT != 0) {
            left_over += 1;
        } else {
            return None;
        }
    }
    if left_over > if is_guess { MOST_WORDS_LEFT_OVER } else { 0 } {
        return None;
    }
    let is_polite = said.has_word("you we можешь давай please пожалуйста") || rule.topic == Topic::OfferDraw;
    // A recogniser writes no question mark.
    let is_question = said.is_question || is_listed("did was were is are am should", &said.runs[0].lower);
    let is_sure = rule.is_sure && (!is_question || is_polite);
    let mut request = Request { number: said.number(), is_sure, ..Request::new(rule.topic, Subject::of(said)) };
    if rule.form == Form::AboutMove {
        request.words = move_within(said, frame | ASKING)?;
        request.about = Subject { whose: actor(said), ..Subject::default() };
    }
    Some((refine(request, said)?, left_over))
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
