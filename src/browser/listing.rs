//! The games of the library, a page at a time.

use anyhow::Result;
use chrono::NaiveDate;
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Outcome, Position};

use super::faces::Rival;
use super::library::{GameNumber, Headway, Library, Namesake, Shelved};
use super::notation::Side;
use super::phrases::phrases;
use super::refusal::explain;
use super::upload::MOST_FAULTS;
use crate::language::Language;
use crate::opening_names::Theory;
use crate::pgn::Record;
use crate::session::Opponent;
use crate::session::archive::{GameKey, player_in};
use crate::session::record::is_own_name;

const PAGE: usize = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    games: Vec<Listed>,
    has_more: bool,
}

/// What the page shows around the list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    /// The user's.
    names: Vec<String>,
    /// One of them may be the user, who has not been asked yet.
    candidates: Vec<Namesake>,
    headway: Headway,
    /// Of games in the archive.
    faults: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    /// None for a game that is not in the library.
    number: Option<GameNumber>,
    white: String,
    black: String,
    date: Option<String>,
    result: &'static str,
    opening: Option<String>,
    moves: usize,
    /// The side that the user played, if that is known.
    player: Option<Side>,
    /// The user's, once the game is reviewed.
    accuracy: Option<f32>,
    /// For an unfinished game of the archive.
    resume: Option<GameKey>,
    is_removable: bool,
    rival: Option<Rival>,
}

/// One page of the games in which a player's name contains `name`, the latest first.
pub fn page(library: &Library, name: &str, only_users: bool, skip: u32, language: Language) -> Result<Listing> {
    let unread = library.follow_archive(skip as usize + PAGE + 1)?;
    let games = library.games(name, only_users, skip, PAGE as u32 + 1)?;
    let listed = |game: &Shelved| Ok(Listed::in_library(game, &game.record()?, language));
    Ok(Listing {
        has_more: games.len() > PAGE || unread > 0,
        games: games.iter().take(PAGE).map(listed).collect::<Result<_>>()?,
    })
}

pub fn overview(library: &Library, language: Language) -> Result<Overview> {
    library.follow_archive(PAGE)?;
    let faults = library.archive_faults(MOST_FAULTS)?;
    Ok(Overview {
        names: library.users_names()?,
        candidates: library.candidates()?,
        headway: library.headway()?,
        faults: faults.into_iter().map(|fault| explain(&fault.into(), language)).collect(),
    })
}

impl Listed {
    pub fn new(record: &Record, player: Option<Color>, language: Language) -> Self {
        let moves = Vec::from_iter(record.moves());
        let date = |name| NaiveDate::parse_from_str(record.tags.get(name)?, "%Y.%m.%d").ok();
        Self {
            number: None,
            white: name(record, Color::White, language),
            black: name(record, Color::Black, language),
            date: date("Date").or_else(|| date("UTCDate")).map(|date| date.to_string()),
            result: record.outcome.as_str(),
            opening: opening_name(&record.start, &moves, language),
            moves: moves.len().div_ceil(2),
            player: player.map(Side::from),
            accuracy: None,
            resume: None,
            is_removable: false,
            rival: Rival::of(record),
        }
    }

    pub fn in_library(game: &Shelved, record: &Record, language: Language) -> Self {
        Self {
            number: Some(game.number),
            accuracy: game.accuracy,
            resume: (game.is_in_archive && record.outcome == Outcome::Unknown).then(|| GameKey::of(record)),
            is_removable: !game.is_in_archive,
            ..Self::new(record, game.side, language)
        }
    }
}

/// Translates into `language` a name that [`name`] gave in any language. Other names stay as they are.
pub fn translated_name(name: &str, language: Language) -> String {
    let words = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let place_in = |language| phrases(language).player_names.iter().position(|&known| known == words);
    let place = place_in(Language::English).or_else(|| place_in(Language::Russian));
    place.map_or(name.to_owned(), |place| [phrases(language).player_names[place], &name[words.len()..]].concat())
}

/// The names that Ladya writes are put into the page's language.
pub fn name(record: &Record, side: Color, language: Language) -> String {
    let tagged = record.tags.get(side.fold_wb("White", "Black")).filter(|name| !matches!(name.trim(), "" | "?"));
    let Some(tagged) = tagged else {
        return translated_name(side.fold_wb("White", "Black"), language);
    };
    let english = match player_in(&record.tags).filter(|_| is_own_name(tagged)) {
        None => return tagged.to_owned(),
        Some(player) if player.color == side => "You".to_owned(),
        Some(player) => match player.opponent {
            Opponent::Level(level) => format!("Ladya, level {}", level.number()),
            Opponent::Rated(rating) => format!("Ladya {}", rating.number()),
        },
    };
    translated_name(&english, language)
}

pub fn opening_name(start: &Chess, moves: &[Move], language: Language) -> Option<String> {
    let is_chess960 = start.castles().mode().is_chess960();
    let named = Theory::of(start, moves).map(|theory| theory.opening.name(language));
    named.or_else(|| is_chess960.then(|| phrases(language).chess960.to_owned()))
}
