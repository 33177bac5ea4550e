//! The games of the archive or of an upload, a page at a time.

use std::io::Read;

use anyhow::{Result, ensure};
use chrono::NaiveDate;
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Outcome, Position, Rank};

use super::guard::LARGEST_UPLOAD;
use super::notation::{Side, foreign_position};
use super::refusal::{Refusal, explain};
use crate::board::to_fen;
use crate::input::unpacked;
use crate::language::Language;
use crate::opening_names::Theory;
use crate::pgn::{Fault, Record, Source, sources};
use crate::session::Opponent;
use crate::session::archive::{GameKey, as_text, player_in};
use crate::session::record::is_own_name;

const PAGE: usize = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    games: Vec<Listed>,
    faults: Vec<String>,
    has_more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    white: String,
    black: String,
    date: Option<String>,
    result: &'static str,
    opening: Option<String>,
    moves: usize,
    /// The side that the user played, if the game says.
    player: Option<Side>,
    /// For an unfinished game of the archive.
    resume: Option<GameKey>,
    pgn: String,
}

/// The latest first. A game that was only set up is left out.
pub fn own_games(archive: &[u8], skip: usize, language: Language) -> Listing {
    let all: Vec<Source> = sources(archive).collect();
    let has_moves = |game: &Result<Record, Fault>| !game.as_ref().is_ok_and(|record| record.main.plies.is_empty());
    let resumable = |record: &Record| Listed {
        resume: (record.outcome == Outcome::Unknown).then(|| GameKey::of(record)),
        ..listed(record, language)
    };
    page(all.iter().rev().map(Source::read).filter(has_moves).skip(skip), resumable, language)
}

pub fn uploaded_games(upload: &[u8], skip: usize, language: Language) -> Result<Listing> {
    let text = uploaded_text(upload)?;
    Ok(page(sources(&text).skip(skip).map(|source| source.read()), |record| listed(record, language), language))
}

/// It has at least one game. A bare FEN becomes a game without moves.
pub fn uploaded_text(upload: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    unpacked(upload)?.take(LARGEST_UPLOAD as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LARGEST_UPLOAD, Refusal::LargeUpload);
    let text = as_text(bytes).unwrap_or_default();
    if let Some(line) = bare_fen(&text) {
        let start = foreign_position(line)?;
        let variant = if start.castles().mode().is_chess960() { "[Variant \"Chess960\"]\n" } else { "" };
        return Ok(format!("{variant}[FEN \"{}\"]\n\n*", to_fen(&start)).into_bytes());
    }
    ensure!(sources(&text).next().is_some(), Refusal::NoGame);
    Ok(text)
}

/// One line whose first word is a board's eight ranks, right or wrong.
fn bare_fen(text: &[u8]) -> Option<&str> {
    let line = str::from_utf8(text).ok()?.trim_start_matches('\u{feff}').trim();
    let ranks = line.split_whitespace().next()?.split('/').count();
    (ranks == Rank::ALL.len() && !line.contains('\n')).then_some(line)
}

fn page(
    mut all: impl Iterator<Item = Result<Record, Fault>>,
    list: impl Fn(&Record) -> Listed,
    language: Language,
) -> Listing {
    let mut games = Vec::new();
    let mut faults = Vec::new();
    for game in all.by_ref().take(PAGE) {
        match game {
            Ok(record) => games.push(list(&record)),
            Err(fault) => faults.push(explain(&fault.into(), language)),
        }
    }
    Listing { games, faults, has_more: all.next().is_some() }
}

pub fn listed(record: &Record, language: Language) -> Listed {
    let moves = Vec::from_iter(record.moves());
    let date = record.tags.get("Date").and_then(|date| NaiveDate::parse_from_str(date, "%Y.%m.%d").ok());
    Listed {
        white: name(record, Color::White, language),
        black: name(record, Color::Black, language),
        date: date.map(|date| date.to_string()),
        result: record.outcome.as_str(),
        opening: opening_name(&record.start, &moves, language),
        moves: moves.len().div_ceil(2),
        player: player_in(&record.tags).map(|player| player.color.into()),
        resume: None,
        pgn: record.to_string(),
    }
}

/// Names that [`name`] has given in any language, in this one.
pub fn translated_name(name: &str, language: Language) -> String {
    const NAMES: [(&str, &str); 5] = [
        ("You", "Вы"),
        ("White", "Белые"),
        ("Black", "Чёрные"),
        ("Ladya, level", "Ладья, уровень"),
        ("Ladya", "Ладья"),
    ];
    let words = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let known = NAMES.iter().find(|&&(english, russian)| words == english || words == russian);
    known
        .map_or(name.to_owned(), |&(english, russian)| [language.pick(english, russian), &name[words.len()..]].concat())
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
    named.or_else(|| is_chess960.then(|| language.pick("Chess960", "Шахматы-960").to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_fen_is_a_game_without_moves_and_a_wrong_one_is_told_as_a_fen() {
        let read = |text: &str| uploaded_text(text.as_bytes());
        let game = read("\u{feff}8/8/8/8/8/5k2/8/5K1R b - - 0 1\r\n").unwrap();
        assert_eq!(game, b"[FEN \"8/8/8/8/8/5k2/8/5K1R b - - 0 1\"]\n\n*");
        let error = read("8/8/8/8/8/8/8/5K1R w").unwrap_err();
        assert_eq!(error.to_string(), "Bad FEN: each side needs exactly one king");
    }
}
