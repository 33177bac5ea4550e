//! A game as a PGN record.

use std::time::Duration;

use shakmaty::{Color, Outcome};

use super::{Ending, Opponent, State};
use crate::pgn::{Ply, Record, Tags, Variation};

const TALK_EVENT: &str = "Blindfold game with Ladya";
const BOARD_EVENT: &str = "Game with Ladya";
const PLAYER: &str = "Player";
const LEVEL: &str = "Ladya level ";
const RATED: &str = "Ladya rated ";
pub(super) const TIME_FORFEIT: &str = "time forfeit";

/// The game's PGN record, dated today.
pub fn record(state: &State) -> Record {
    let name = |color: Color| match state.player.opponent {
        _ if color == state.player.color => PLAYER.to_owned(),
        Opponent::Level(level) => format!("{LEVEL}{}", level.number()),
        Opponent::Rated(rating) => format!("{RATED}{}", rating.number()),
    };
    let ending = state.ending();
    let outcome = ending.map_or(Outcome::Unknown, |ending| Outcome::Known(ending.outcome()));
    let mut tags = Tags::default();
    tags.set("Event", if state.began_on_board { BOARD_EVENT } else { TALK_EVENT });
    tags.set("Site", "?");
    tags.set("Date", chrono::Local::now().format("%Y.%m.%d"));
    tags.set("Round", "-");
    tags.set("White", name(Color::White));
    tags.set("Black", name(Color::Black));
    tags.set("Result", outcome);
    let mut main: Variation = state.game.moves().iter().copied().collect();
    if let Some(clock) = &state.clock {
        tags.set("TimeControl", format!("{}+{}", clock.control.base.as_secs(), clock.control.increment.as_secs()));
        for (ply, reading) in main.plies.iter_mut().zip(&clock.readings) {
            ply.comments.extend(reading.map(clock_comment));
        }
    }
    if matches!(ending, Some(Ending::Time { .. })) {
        tags.set("Termination", TIME_FORFEIT);
    }
    Record { tags, start: state.game.start().clone(), main, outcome }
}

/// Whether [`record`] could have given a player this name, so that a change of level or side may replace it.
pub fn is_own_name(name: &str) -> bool {
    name == PLAYER || name.starts_with(LEVEL) || name.starts_with(RATED)
}

/// Whether the movetext is all Ladya's, so that writing it anew loses nothing.
pub(super) fn has_own_movetext(record: &Record) -> bool {
    has_own_event(record) && record.main.comments.is_empty() && record.main.plies.iter().all(is_without_notes)
}

pub(super) fn has_own_event(record: &Record) -> bool {
    matches!(record.tags.get("Event"), Some(TALK_EVENT | BOARD_EVENT))
}

/// Whether the move has nothing but what Ladya writes.
pub(super) fn is_without_notes(ply: &Ply) -> bool {
    let comments = Vec::from_iter(ply.clock().map(clock_comment));
    *ply == Ply { comments, ..ply.played.into() }
}

fn clock_comment(left: Duration) -> String {
    let seconds = left.as_secs();
    format!("[%clk {}:{:02}:{:02}.{:03}]", seconds / 3600, seconds / 60 % 60, seconds % 60, left.subsec_millis())
}
