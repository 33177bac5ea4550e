//! The games of the archive or of an upload, a page at a time.

use std::io::Read;

use anyhow::{Result, ensure};
use chrono::NaiveDate;
use serde_json::{Value, json};
use shakmaty::{Chess, Color, Move, Position, Rank};

use super::guard::{LARGEST_UPLOAD, too_large};
use super::notation::foreign_position;
use crate::archive::{as_text, player_in};
use crate::blindfold::Opponent;
use crate::blindfold::pgn::is_own_name;
use crate::board::to_fen;
use crate::files::unpacked;
use crate::language::Language;
use crate::opening_names::Theory;
use crate::pgn::{Fault, Record, Source, sources};

const PAGE: usize = 30;

/// The latest first. A game that was only set up is left out.
pub fn own_games(archive: &[u8], skip: usize, language: Language) -> Value {
    let all: Vec<Source> = sources(archive).collect();
    let has_moves = |game: &Result<Record, Fault>| !game.as_ref().is_ok_and(|record| record.main.plies.is_empty());
    page(all.iter().rev().map(Source::read).filter(has_moves).skip(skip), language)
}

pub fn uploaded_games(upload: &[u8], skip: usize, language: Language) -> Result<Value> {
    let text = uploaded_text(upload, language)?;
    Ok(page(sources(&text).skip(skip).map(|source| source.read()), language))
}

/// It has at least one game. A bare FEN becomes a game without moves.
pub fn uploaded_text(upload: &[u8], language: Language) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    unpacked(upload)?.take(LARGEST_UPLOAD as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LARGEST_UPLOAD, too_large());
    let text = as_text(&bytes).unwrap_or_default();
    if let Some(line) = bare_fen(&text) {
        let start = foreign_position(line, language)?;
        let variant = if start.castles().mode().is_chess960() { "[Variant \"Chess960\"]\n" } else { "" };
        return Ok(format!("{variant}[FEN \"{}\"]\n\n*", to_fen(&start)).into_bytes());
    }
    let has_none = language.pick("There is no PGN game in this.", "Здесь нет партий в формате PGN.");
    ensure!(sources(&text).next().is_some(), has_none);
    Ok(text)
}

/// One line whose first word is a board's eight ranks, right or wrong.
fn bare_fen(text: &[u8]) -> Option<&str> {
    let line = str::from_utf8(text).ok()?.trim_start_matches('\u{feff}').trim();
    let ranks = line.split_whitespace().next()?.split('/').count();
    (ranks == Rank::ALL.len() && !line.contains('\n')).then_some(line)
}

fn page(mut all: impl Iterator<Item = Result<Record, Fault>>, language: Language) -> Value {
    let mut games = Vec::new();
    let mut faults = Vec::new();
    for game in all.by_ref().take(PAGE) {
        match game {
            Ok(record) => games.push(listed(&record, language)),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    json!({ "games": games, "faults": faults, "hasMore": all.next().is_some() })
}

pub fn listed(record: &Record, language: Language) -> Value {
    let moves = Vec::from_iter(record.moves());
    let date = record.tags.get("Date").and_then(|date| NaiveDate::parse_from_str(date, "%Y.%m.%d").ok());
    json!({
        "white": name(record, Color::White, language),
        "black": name(record, Color::Black, language),
        "date": date.map(|date| date.to_string()),
        "result": record.outcome.as_str(),
        "opening": opening_name(&record.start, &moves, language),
        "moves": moves.len().div_ceil(2),
        "player": player_in(&record.tags).map(|player| player.color.to_string()),
        "pgn": record.to_string(),
    })
}

/// The names that Ladya writes are put into the page's language.
pub fn name(record: &Record, side: Color, language: Language) -> String {
    let tagged = record.tags.get(side.fold_wb("White", "Black")).filter(|name| !matches!(name.trim(), "" | "?"));
    let Some(tagged) = tagged else {
        return side.fold_wb(language.pick("White", "Белые"), language.pick("Black", "Чёрные")).to_owned();
    };
    let ladya = language.pick("Ladya", "Ладья");
    match player_in(&record.tags).filter(|_| is_own_name(tagged)) {
        None => tagged.to_owned(),
        Some(player) if player.color == side => language.pick("You", "Вы").to_owned(),
        Some(player) => match player.opponent {
            Opponent::Level(level) => format!("{ladya}, {} {}", language.pick("level", "уровень"), level.number()),
            Opponent::Rated(rating) => format!("{ladya} {}", rating.number()),
        },
    }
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
        let read = |text: &str| uploaded_text(text.as_bytes(), Language::English);
        let game = read("\u{feff}8/8/8/8/8/5k2/8/5K1R b - - 0 1\r\n").unwrap();
        assert_eq!(game, b"[FEN \"8/8/8/8/8/5k2/8/5K1R b - - 0 1\"]\n\n*");
        let error = read("8/8/8/8/8/8/8/5K1R w").unwrap_err();
        assert_eq!(error.to_string(), "Bad FEN: each side needs exactly one king");
    }
}
