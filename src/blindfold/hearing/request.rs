//! Everything that a player may say besides a move, and how a phrase is matched against the rules for requests.

use super::rules::{self, Form, RULES, Rule};
use super::tokens::Token;
use super::word::Word;
use super::words::*;
use super::{Subject, Topic, Utterance, Whose};

/// A phrase is not guessed at if a rule leaves more than this many of its words unexplained.
const MOST_WORDS_LEFT_OVER: usize = 3;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Request {
    pub topic: Topic,
    pub about: Subject,
    pub number: Option<u32>,
    /// The words of the move that the request is about, if any.
    pub words: String,
    /// If false, Ladya asks for a yes before the request changes anything.
    pub is_sure: bool,
    /// The request is a guess, as when its rule left words unexplained.
    pub is_guess: bool,
    /// The index of the current part, for an answer that comes in parts.
    pub part: u8,
    pub has_more: bool,
}

impl Request {
    pub fn new(topic: Topic) -> Self {
        Self::about_move(topic, String::new())
    }

    pub fn about_move(topic: Topic, words: String) -> Self {
        let about = Subject::default();
        Self { topic, about, number: None, words, is_sure: true, is_guess: false, part: 0, has_more: false }
    }

    pub fn about(topic: Topic, about: Subject) -> Self {
        Self { about, ..Self::new(topic) }
    }

    fn of(topic: Topic, said: &Utterance) -> Self {
        let about = Subject::of(said);
        let whose = if topic.changes_game() { Whose::wanted(said) } else { about.whose };
        Self { number: said.number(), ..Self::about(topic, Subject { whose, ..about }) }
    }
}

/// The request by a fixed phrase of `words::orders`, or else by the first rule that accounts for every word.
pub fn hear_request(said: &Utterance) -> Option<Request> {
    let order = orders::find(&said.words, false).filter(|&topic| !said.is_question || topic == Topic::OfferDraw);
    order.map(|topic| Request::of(topic, said)).or_else(|| first_fit(&RULES, said))
}

fn first_fit(rules: &[Rule], said: &Utterance) -> Option<Request> {
    rules.iter().find_map(|rule| read(rule, said, false)).map(|(request, _)| request)
}

/// Guesses by the rule that leaves the fewest words unexplained. None of those may be `WEIGHTY`, and unless the rule
/// `is_telling` they must all be `SLIGHT`.
pub fn guess_request(said: &Utterance, only_telling: bool) -> Option<Request> {
    let rules = RULES.iter().filter(|rule| rule.is_telling || !only_telling && rule.topic.is_question());
    let (guess, _) = rules.filter_map(|rule| read(rule, said, true)).min_by_key(|&(_, left_over)| left_over)?;
    Some(Request { is_sure: false, is_guess: true, ..guess })
}

/// Words about a move that do not make it: the belief that a piece stands on a square, or a denial.
pub fn statement(said: &Utterance) -> Option<Request> {
    first_fit(&rules::statements(), said)
}

/// The piece or the square that the words give in answer to a memory question.
pub fn recollection(said: &Utterance) -> Option<Subject> {
    let is_about_two = said.places() > 1
        || said.has(WHAT | WHERE | NO | MEANT | OOPS | UNDO | HINT | LOST | REPEAT | WAIT | FORGOT | HELP);
    read(&rules::recollection(), said, true).filter(|_| !is_about_two).map(|(request, _)| request.about)
}

/// The request, if the phrase fits the rule, and how many words are left unexplained.
fn read(rule: &Rule, said: &Utterance, is_guess: bool) -> Option<(Request, usize)> {
    let is_met = |&need: &Ideas| said.has(need) || need.is_superset(ASK) && said.is_question;
    if !rule.needs.iter().all(is_met) || said.has(rule.forbids) || said.places() > 2 {
        return None;
    }
    let frame = rule.needs.iter().fold(rule.allows, |all, &need| all | need);
    let known = frame | GLUE | if rule.form == Form::Order { NONE } else { ASKING };
    let mut left_over = 0;
    for word in &said.words {
        // A verb in the past tense fits only if the rule allows both the verb and `PAST`.
        let is_known = word.is(known - PAST) || word.ideas - FORMS == PAST;
        let is_in_move = rule.form == Form::AboutMove && word.is_move_word() && !word.is(TALK - PAST);
        let may_be_left = !word.is(WEIGHTY) && (rule.is_telling || word.is(SLIGHT));
        if word.is(PAST - known) || !(is_known || is_in_move || may_be_left) {
            return None;
        }
        left_over += usize::from(!is_known && !is_in_move);
    }
    if left_over > if is_guess { MOST_WORDS_LEFT_OVER } else { 0 } {
        return None;
    }
    // A recogniser writes no question mark.
    let is_asked = (said.is_question || said.opens_with(PAST | SHOULD)) && !said.has(POLITE | COURTESY);
    let is_sure = !(is_asked || rule.topic.changes_game() || rule.topic == Topic::Oops);
    let mut request = Request { is_sure, ..Request::of(rule.topic, said) };
    if rule.form == Form::AboutMove {
        request.words = move_within(said, frame | ASKING)?;
        request.about = Subject { whose: Whose::move_is(said), ..Subject::default() };
    }
    Some((request, left_over))
}

/// The words that name the move, without those of the surrounding `frame`, such as "what if".
pub(super) fn move_within(said: &Utterance, frame: Ideas) -> Option<String> {
    let is_frame = |word: &Word| word.is((frame - FORMS) | WHOSE) && !word.is(OF_A_MOVE | TAKE | CHECK | MATE | ON);
    let rest = said.only(|word| word.is_move_word() && !is_frame(word) || word.can_be(Token::is_act));
    let has_way = rest.has(PIECE) && rest.has_token(|token| matches!(token, Token::Towards(_) | Token::Check));
    (rest.has(PLACE) || rest.has_token(Token::is_act) || has_way).then(|| rest.text())
}
