//! The fuzzer's way into the spoken-move reader, through the whole dialogue.

use std::time::Duration;

use shakmaty::Position;

use super::{Dialogue, Medium, Message, Mind, Player, Sitting, say};
use crate::board::parse_fen;
use crate::engine::Thinker;
use crate::language::Language;

/// Reads a FEN, or else starts as usual, and then hears each later line as in [`converse`].
pub fn words(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (fen, said) = text.split_once('\n').unwrap_or(("", &text));
    let start = parse_fen(fen, false).unwrap_or_default();
    let mut sitting = Sitting::new(Player { color: start.turn(), ..Player::default() }, start);
    said.lines().for_each(|line| drop(converse(&mut sitting, line)));
}

/// One exchange. Panics if Ladya has nothing to say, or if either side makes an illegal move.
pub fn converse(sitting: &mut Sitting, text: &str) -> Vec<Message> {
    let mut thinker = Thinker::new(0).unwrap();
    let mut dialogue =
        Dialogue::new(sitting, Mind { thinker: &mut thinker, seed: 1, time: Duration::ZERO, has_deadline: true });
    dialogue.hear(text);
    dialogue.reply();
    assert!(!dialogue.messages.is_empty());
    for message in &dialogue.messages {
        assert!(!say(message, Language::English, Medium::Terminal).is_empty());
        assert!(!say(message, Language::Russian, Medium::Voice).is_empty());
    }
    assert!(dialogue.sitting.history().all(|(before, played)| before.is_legal(played)));
    dialogue.messages
}
