//! The fuzzer's way into the spoken-move reader, through the whole dialogue.

use std::time::Duration;

use shakmaty::Position;

use super::{Adviser, Dialogue, Medium, Message, Talk, say};
use crate::board::{Game, parse_fen};
use crate::engine::Thinker;
use crate::language::Language;
use crate::session::{Player, Session, State, Table, Venue};

/// Starts from the FEN in the first line, or else from the usual start, and passes each later line to [`converse`].
pub fn words(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (fen, said) = text.split_once('\n').unwrap_or(("", &text));
    let start = parse_fen(fen, false).unwrap_or_default();
    let player = Player { color: start.turn(), ..Player::default() };
    let mut table = Table::new(State::new(player, Game::new(start)), Venue::Talk);
    let mut talk = Talk::default();
    said.lines().for_each(|line| drop(converse(&mut table, &mut talk, line)));
}

/// One exchange. Panics if Ladya has nothing to say, or if either side makes an illegal move.
pub fn converse(table: &mut Table, talk: &mut Talk, text: &str) -> Vec<Message> {
    let mut thinker = Thinker::new(0).unwrap();
    let adviser = Adviser { thinker: &mut thinker, seed: 1, time: Duration::ZERO, has_deadline: true };
    let messages = exchange(table, talk, adviser, text);
    assert!(!messages.is_empty());
    for message in &messages {
        assert!(!say(message, Language::English, Medium::Terminal).is_empty());
        assert!(!say(message, Language::Russian, Medium::Voice).is_empty());
    }
    assert!(table.state.replay().all(|(before, played)| before.is_legal(played)));
    messages
}

/// Hears a line, and lets Ladya move.
pub fn exchange(table: &mut Table, talk: &mut Talk, adviser: Adviser, text: &str) -> Vec<Message> {
    let mut session = Session::without_files(table.clone());
    let mut dialogue = Dialogue::new(&mut session, talk, Adviser { thinker: adviser.thinker, ..adviser });
    dialogue.hear(text);
    dialogue.reply();
    table.clone_from(dialogue.session.table());
    dialogue.messages
}
