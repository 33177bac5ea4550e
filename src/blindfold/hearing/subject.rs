//! What a request is about: whose piece, which one, and where.

use shakmaty::{Color, Role, Square};

use super::description::which;
use super::ideas::*;
use super::lexicon::piece;
use super::tokens::{Case, Token, Which};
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
    pub(super) fn of(ideas: Ideas) -> Option<Self> {
        let colours = [(WHITE, Self::Color(Color::White)), (BLACK, Self::Color(Color::Black))];
        let mut owners = colours.into_iter().chain([(YOUR, Self::Yours), (MY, Self::Mine), (YOU, Self::Yours)]);
        owners.find(|(idea, _)| ideas & idea != 0).map(|(_, whose)| whose)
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
    /// Of two pieces the later is the one asked about, as in "does my knight attack your queen", unless it is the
    /// agent, as in "is my queen attacked by your knight".
    pub fn of(said: &Utterance) -> Self {
        let pieces: Vec<usize> = (0..said.ideas.len()).filter(|&at| said.ideas[at] & PIECE != 0).collect();
        let is_agent = |at: usize| {
            said.runs[..at].iter().any(|run| run.lower == "by")
                || piece(&said.runs[at].lower).is_some_and(|(_, case)| case == Case::Instrumental)
        };
        let piece_at = pieces.iter().rev().find(|&&at| !is_agent(at)).or(pieces.last()).copied();
        // A square belongs to the piece before it.
        let is_its_place =
            |at: usize| pieces.len() < 2 || pieces.iter().rev().find(|&&piece| piece <= at).copied() == piece_at;
        let role = piece_at.and_then(|at| {
            let mut tokens = said.senses[at].iter().flat_map(|sense| &sense.tokens);
            tokens.find_map(|token| if let Token::Piece(role, _) = token { Some(*role) } else { None })
        });
        let mut places = said.places.iter().rev().filter(|&&(at, _)| is_its_place(at)).map(|&(_, spot)| spot);
        Self {
            whose: whose(said, piece_at),
            role,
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
}

fn whose(said: &Utterance, piece_at: Option<usize>) -> Whose {
    let owner = |ideas: &Ideas| Whose::of(*ideas & !YOU);
    let nearest = piece_at.and_then(|at| said.ideas[..at].iter().rev().find_map(owner));
    // «Тебе» is told or asked, and owns nothing.
    let listener = (said.has(YOU) && !said.has_word("тебе вам")).then_some(Whose::Yours);
    // The "me" of "tell me" owns nothing.
    let speaker = said.has_word("i i'm i've я").then_some(Whose::Mine).filter(|_| !said.has(FORGOT | TELL));
    nearest.or_else(|| said.ideas.iter().find_map(owner)).or(listener).or(speaker).unwrap_or_default()
}
