//! A request as Alice's state holds it. docs/alice.md gives the format.

use shakmaty::{CastlingSide, Color, File, Rank, Role};

use crate::blindfold::{Request, Spot, Subject, Topic, Which, Whose};

const OWNERS: [Whose; 5] =
    [Whose::Anyones, Whose::Mine, Whose::Yours, Whose::Color(Color::White), Whose::Color(Color::Black)];
const TWINS: [Which; 7] = [
    Which::Wing(CastlingSide::KingSide),
    Which::Wing(CastlingSide::QueenSide),
    Which::Light,
    Which::Dark,
    Which::Left,
    Which::Right,
    Which::Corner,
];
/// A request's `words` are dropped if they are longer than this, to leave room for the game.
const MOST_WORD_BYTES: usize = 80;

pub fn encode(request: &Request) -> Vec<u8> {
    let Subject { whose, role, which, place, other_place } = request.about;
    let mut bytes = vec![code(&OWNERS, Some(whose)), code(&Role::ALL, role), code(&TWINS, which)];
    bytes.extend([place, other_place].map(|spot| code(&File::ALL, spot.file) << 4 | code(&Rank::ALL, spot.rank)));
    bytes.extend([u8::from(request.has_more) | u8::from(request.number.is_some()) << 1, request.part]);
    bytes.extend(u16::try_from(request.number.unwrap_or(0)).unwrap_or(u16::MAX).to_le_bytes());
    let words = if request.words.len() <= MOST_WORD_BYTES { &request.words } else { "" };
    bytes.extend(format!("{:?} {words}", request.topic).bytes());
    bytes
}

pub fn decode(bytes: &[u8]) -> Option<Request> {
    let (&[whose, role, which, place, other_place, flags, part, low, high], text) = bytes.split_first_chunk()?;
    let (topic, words) = str::from_utf8(text).ok()?.split_once(' ')?;
    let [place, other_place] = [place, other_place]
        .map(|byte| Spot { file: value(&File::ALL, byte >> 4), rank: value(&Rank::ALL, byte & 15) });
    let about = Subject {
        whose: value(&OWNERS, whose)?,
        role: value(&Role::ALL, role),
        which: value(&TWINS, which),
        place,
        other_place,
    };
    let number = (flags & 2 != 0).then_some(u16::from_le_bytes([low, high]).into());
    Some(Request {
        about,
        number,
        part,
        has_more: flags & 1 != 0,
        ..Request::about_move(*Topic::ALL.iter().find(|known| format!("{known:?}") == topic)?, words.to_owned())
    })
}

/// The value's index in `all`, counted from 1; 0 for `None`.
fn code<T: PartialEq>(all: &[T], value: Option<T>) -> u8 {
    all.iter().position(|known| Some(known) == value.as_ref()).map_or(0, |index| index as u8 + 1)
}

fn value<T: Copy>(all: &[T], code: u8) -> Option<T> {
    all.get(usize::from(code).checked_sub(1)?).copied()
}
