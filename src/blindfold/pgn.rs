//! A sitting as a PGN record.

use shakmaty::{Color, Outcome};

use super::{Opponent, Sitting};
use crate::pgn::{Record, Tags};

pub const EVENT: &str = "Blindfold game with Ladya";

/// A game that was played today.
pub fn record(sitting: &Sitting) -> Record {
    let name = |color: Color| match sitting.player.opponent {
        _ if color == sitting.player.color => "Player".to_owned(),
        Opponent::Level(level) => format!("Ladya level {}", level.number()),
        Opponent::Rated(rating) => format!("Ladya rated {}", rating.number()),
    };
    let outcome = sitting.ending().map_or(Outcome::Unknown, |ending| Outcome::Known(ending.outcome()));
    let mut tags = Tags::default();
    tags.set("Event", EVENT);
    tags.set("Site", "?");
    tags.set("Date", chrono::Local::now().format("%Y.%m.%d"));
    tags.set("Round", "-");
    tags.set("White", name(Color::White));
    tags.set("Black", name(Color::Black));
    tags.set("Result", outcome);
    Record { tags, start: sitting.start.clone(), main: sitting.game.moves().iter().copied().collect(), outcome }
}

/// Whether [`record`] could have given a player this name, so that a change of level or side may replace it.
pub fn is_own_name(name: &str) -> bool {
    name == "Player" || name.starts_with("Ladya level ") || name.starts_with("Ladya rated ")
}
