//! The game in play, as the page is told it.

use serde_json::{Value, json};
use shakmaty::{Color, Position};

use super::listing::opening_name;
use super::notation::{Step, legal_steps, line};
use super::reviewing::verdict_view;
use super::setup::NamedOpponent;
use super::table::Table;
use crate::blindfold::{Answer, Ending, Medium, Message, say};
use crate::language::Language;

pub fn game_view(table: &Table, language: Language) -> Value {
    let Table { sitting, archive, transcript, .. } = table;
    let position = sitting.game.position();
    let ending = sitting.ending().map(|ending| {
        let text = say(&Message::Ended(ending, sitting.player.color), language, Medium::Terminal);
        json!({ "result": ending.outcome().as_str(), "text": text })
    });
    let hint = transcript.messages().find_map(|message| match message {
        Message::Answer(Answer::Hint(played)) if position.legal_moves().contains(&played.legal) => {
            Some(Step::new(position, played.legal, language))
        }
        _ => None,
    });
    let is_out_of_time = matches!(sitting.ending(), Some(Ending::Time { .. }));
    json!({
        "run": table.run,
        "revision": *table.revision.borrow(),
        "line": line(&sitting.start, sitting.game.moves(), language),
        "legal": if table.is_players_turn() { legal_steps(position, language) } else { Vec::new() },
        "player": sitting.player.color.to_string(),
        "opponent": NamedOpponent::from(sitting.player.opponent),
        "follows": archive.preferences.follows,
        "tutor": archive.preferences.has_tutor,
        "blindfold": archive.preferences.is_blindfold,
        "opening": opening_name(&sitting.start, sitting.game.moves(), language),
        "clock": clock_view(table),
        "ending": ending,
        "awaitsReply": table.awaits_reply(),
        "canTakeBack": sitting.last_own_move().is_some() && !is_out_of_time,
        "hint": hint,
        "warning": table.warning.as_ref().map(|verdict| verdict_view(verdict, language)),
        "talk": transcript.view(archive.preferences.is_blindfold, language),
        "exchange": transcript.exchange,
        "unsaved": table.save_error,
        "pgn": archive.record(sitting).to_string(),
    })
}

fn clock_view(table: &Table) -> Option<Value> {
    let clock = table.archive.terms.clock?;
    let running = table.running.map(|running| running.side);
    let left = |side| table.time_to_flag().filter(|_| running == Some(side)).unwrap_or(clock.left[side]).as_millis();
    Some(json!({
        "white": left(Color::White),
        "black": left(Color::Black),
        "running": running.map(|side| side.to_string()),
    }))
}
