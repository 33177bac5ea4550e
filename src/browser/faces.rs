//! Who Ladya plays as, and the player's own repertoire, as the page chooses and shows them.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, explain};
use super::setup::NamedOpponent;
use super::upload::{MOST_FAULTS, unpack};
use crate::blindfold::character;
use crate::engine::{Book, Imitation};
use crate::language::Language;
use crate::pgn::Record;
use crate::session::archive::player_in;
use crate::session::{Face, Session, ShelfId};
use crate::skill::Style;

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FaceChoice {
    style: Style,
    imitated: Option<ShelfId>,
    repertoire: Option<ShelfId>,
}

impl From<FaceChoice> for Face {
    fn from(FaceChoice { style, imitated, repertoire }: FaceChoice) -> Self {
        Self { style, imitated, repertoire }
    }
}

/// The imitated player of a saved game, as a new game names them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rival {
    opponent: NamedOpponent,
    face: FaceChoice,
}

impl Rival {
    pub fn of(record: &Record) -> Option<Self> {
        let player = player_in(&record.tags)?;
        let face = FaceChoice { style: player.face.style, imitated: Some(player.face.imitated?), repertoire: None };
        Some(Self { opponent: player.opponent.into(), face })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FaceView {
    character: Option<CharacterView>,
    imitated: Option<Imitated>,
    repertoire: Option<Repertoire>,
    /// Levels 1, 2 and 20 play as nobody.
    is_in_force: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Character"))]
pub struct CharacterView {
    style: Style,
    name: &'static str,
    line: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imitated {
    id: ShelfId,
    #[serde(flatten)]
    person: Person,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Person {
    name: String,
    rating: i32,
    /// If not, it was judged from the moves.
    is_rating_tagged: bool,
    games: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Repertoire {
    id: ShelfId,
    moves: usize,
}

impl FaceView {
    pub fn new(session: &Session, language: Language) -> Self {
        let player = session.state().player;
        let Face { style, imitated, repertoire } = player.face;
        Self {
            character: CharacterView::new(style, language),
            imitated: imitated.zip(session.imitation()).map(|(id, known)| Imitated { id, person: Person::of(known) }),
            repertoire: repertoire
                .zip(session.repertoire())
                .map(|(id, book)| Repertoire { id, moves: book.move_count() }),
            is_in_force: player.settings(0).plays_like_a_person(),
        }
    }
}

impl CharacterView {
    pub fn new(style: Style, language: Language) -> Option<Self> {
        character(style, language).map(|character| Self { style, name: character.name, line: character.line })
    }
}

impl Person {
    pub fn of(imitation: &Imitation) -> Self {
        Self {
            name: imitation.name.clone(),
            rating: imitation.rating.number(),
            is_rating_tagged: imitation.is_rating_tagged,
            games: imitation.games.len(),
        }
    }
}

impl Imitated {
    pub fn kept(imitation: Imitation, session: &mut Session) -> Result<Self> {
        Ok(Self { person: Person::of(&imitation), id: session.keep_imitation(imitation)? })
    }
}

impl Repertoire {
    pub fn kept(book: Book, session: &mut Session) -> Result<Self> {
        Ok(Self { moves: book.move_count(), id: session.keep_repertoire(book)? })
    }
}

/// The book in an uploaded file, and why any of its games were left out.
pub fn read_book(upload: &[u8], language: Language) -> Result<(Book, Vec<String>)> {
    let bytes = unpack(upload)?;
    let mut faults = Vec::new();
    let book = Book::read(&bytes[..], bytes.len() as u64, &mut |fault| faults.push(fault));
    let mut faults = faults.into_iter().take(MOST_FAULTS).map(anyhow::Error::from);
    match book {
        Ok(book) => Ok((book, faults.map(|fault| explain(&fault, language)).collect())),
        Err(error) => Err(faults.next().unwrap_or_else(|| anyhow::Error::from(error).context(Refusal::NoBook))),
    }
}
