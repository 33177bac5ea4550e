//! A sitting as PGN text.

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, EnPassantMode, Position};

use super::{Opponent, Sitting};

const LINE_WIDTH: usize = 79;
pub const EVENT: &str = "Blindfold game with Ladya";

pub type Tags = Vec<(String, String)>;

pub fn set_tag(tags: &mut Tags, name: &str, value: String) {
    match tags.iter_mut().find(|(known, _)| known == name) {
        Some(tag) => tag.1 = value,
        None => tags.push((name.to_owned(), value)),
    }
}

pub fn result(sitting: &Sitting) -> String {
    sitting.ending().map_or("*".to_owned(), |ending| ending.outcome().to_string())
}

/// The seven standard tags, and the starting position if it is not the usual one.
pub fn tags(sitting: &Sitting, date: &str) -> Tags {
    let name = |color: Color| match sitting.player.opponent {
        _ if color == sitting.player.color => "Player".to_owned(),
        Opponent::Level(level) => format!("Ladya level {}", level.number()),
        Opponent::Rated(rating) => format!("Ladya rated {}", rating.number()),
    };
    let (white, black, result) = (name(Color::White), name(Color::Black), result(sitting));
    let fen = Fen::from_position(&sitting.start, EnPassantMode::Legal).to_string();
    let mut tags = vec![("Event", EVENT), ("Site", "?"), ("Date", date), ("Round", "-")];
    tags.extend([("White", &*white), ("Black", &black), ("Result", &result)]);
    if sitting.start.castles().mode().is_chess960() {
        tags.push(("Variant", "Chess960"));
    }
    if fen != Fen::from_position(&Chess::default(), EnPassantMode::Legal).to_string() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

/// Whether [`tags`] could have given a player this name, so that a change of level or side may replace it.
pub fn is_own_name(name: &str) -> bool {
    name == "Player" || name.starts_with("Ladya level ") || name.starts_with("Ladya rated ")
}

/// Values must be escaped already.
pub fn tag_lines(tags: &[(String, String)]) -> String {
    tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect()
}

/// The moves from ply `first` on, and the result.
pub fn movetext(sitting: &Sitting, first: usize) -> String {
    let moves = sitting.history().skip(first).enumerate().map(|(index, (before, played))| {
        let number = match before.turn() {
            Color::White => format!("{}. ", before.fullmoves()),
            Color::Black if index == 0 => format!("{}... ", before.fullmoves()),
            Color::Black => String::new(),
        };
        format!("{number}{}", SanPlus::from_move(before, played))
    });
    let (mut text, mut column) = (String::new(), 0);
    for unit in moves.chain([result(sitting)]) {
        if column > 0 {
            let fits = column + unit.len() < LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        column += unit.len();
        text += &unit;
    }
    text + "\n"
}

pub fn today() -> String {
    chrono::Local::now().format("%Y.%m.%d").to_string()
}
