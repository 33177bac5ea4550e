//! What a request is about: whose piece, which one, and where.

use shakmaty::{Color, Role, Square};

use super::description::which;
use super::tokens::{Case, Which};
use super::word::{Context, Word};
use super::words::*;
use super::{Spot, Utterance};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Whose {
    #[default]
    Anyones,
    Mine,
    Yours,
    Color(Color),
}

impl Whose {
    fn of(word: &Word) -> Option<Self> {
        let colours = [(WHITE, Self::Color(Color::White)), (BLACK, Self::Color(Color::Black))];
        let mut owners = colours.into_iter().chain([(YOUR, Self::Yours), (MY, Self::Mine)]);
        owners.find(|&(idea, _)| word.is(idea)).map(|(_, whose)| whose)
    }

    /// Whose move is talked about: by the last pronoun before the move is named, or else by the owner of the piece.
    pub(super) fn move_is(said: &Utterance) -> Self {
        let words = &said.words;
        let named_at = said.find(THING | CASTLE).unwrap_or(words.len());
        let is_pronoun = |&at: &usize| words[at].is(SPEAKER) || words[at].is(YOU) && !words[at].is(YOUR);
        let owner = words[..said.find(TAKE).unwrap_or(words.len())].iter().find_map(Self::of);
        match (0..named_at).rev().chain(named_at..words.len()).find(is_pronoun) {
            Some(at) if at < named_at || owner.is_none() => {
                // In "what would you do after e4" the move is the speaker's.
                let is_supposed = words[at..named_at.max(at)].iter().any(|word| word.is(IF | LATER));
                if words[at].is(SPEAKER) || is_supposed { Self::Mine } else { Self::Yours }
            }
            _ => owner.unwrap_or_default(),
        }
    }

    /// The colour that the speaker asks for: the first after "I", or the other one if Ladya is to have it.
    pub(super) fn wanted(said: &Utterance) -> Self {
        let mut words = said.words[said.find(ME).unwrap_or(0)..].iter().chain(&said.words);
        let is_for_ladya = said.has(YOU) && !said.has(SPEAKER);
        words
            .find(|word| word.is(COLOURS))
            .map_or(Self::Anyones, |word| Self::Color(Color::from_white(word.is(WHITE) != is_for_ladya)))
    }

    /// The side that is meant when the speaker plays `player`.
    pub fn color(self, player: Color) -> Option<Color> {
        match self {
            Self::Anyones => None,
            Self::Mine => Some(player),
            Self::Yours => Some(!player),
            Self::Color(color) => Some(color),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Subject {
    pub whose: Whose,
    pub role: Option<Role>,
    pub which: Option<Which>,
    pub place: Spot,
    /// A place named before `place`: the other end of a diagonal, or the first of two squares.
    pub other_place: Spot,
}

impl Subject {
    /// If two pieces are named, the subject is the second, as in "does my knight attack your queen", unless that is the
    /// agent, as in "is my queen attacked by your knight".
    pub fn of(said: &Utterance) -> Self {
        let pieces = || said.contexts().rev().filter(|context| context.word(0).is(PIECE));
        let is_agent =
            |context: &Context| context.follows(BY) || matches!(context.word(0).piece, Some((_, Case::Instrumental)));
        let piece = pieces().find(|context| !is_agent(context)).or(pieces().next());
        // A square belongs to the piece before it.
        let is_its_place = |place: &Context| {
            pieces().count() < 2
                || pieces().find(|owner| owner.at <= place.at).map(|owner| owner.at) == piece.map(|piece| piece.at)
        };
        let mut places = said.contexts().rev().filter(is_its_place).filter_map(|context| context.word(0).place);
        let nearest = piece.and_then(|piece| said.words[..piece.at].iter().rev().find_map(Whose::of));
        // In "I forgot" and "I need to know" the speaker owns nothing.
        let speaker = (said.has(SPEAKER) && !said.has(FORGOT | TELL)).then_some(Whose::Mine);
        let person = said.has(YOU).then_some(Whose::Yours).or(speaker);
        Self {
            whose: nearest.or_else(|| said.words.iter().find_map(Whose::of)).or(person).unwrap_or_default(),
            role: piece.and_then(|piece| piece.word(0).senses.iter().find_map(|sense| sense.tokens.first()?.role())),
            which: said.readings.iter().find_map(|reading| which(&reading.tokens)).filter(|_| said.has(WHICH)),
            place: places.next().unwrap_or_default(),
            other_place: places.next().unwrap_or_default(),
        }
    }

    pub fn square(&self) -> Option<Square> {
        self.place.square()
    }

    pub fn has_place(&self) -> bool {
        self.place != Spot::default()
    }

    /// Words that name the piece and its square, as far as they are known.
    pub fn name(&self) -> String {
        format!("{} {}", self.role.map_or("", lexicon::name), self.square().map_or(String::new(), |at| at.to_string()))
    }
}
