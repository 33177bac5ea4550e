//! What a recogniser writes: moves, sentences that are none, and several alternatives of one phrase.

use super::*;
use crate::blindfold::continuation::understand;
use crate::blindfold::hearing::{Heard, Topic};
use crate::blindfold::intent::Intent;

/// Each sentence is tried in this many positions.
const POSITIONS_A_SENTENCE: usize = 4;

fn conversation_at(fen: &str) -> Conversation {
    Conversation::at(Game::new(parse_fen(fen, false).unwrap()))
}

/// The intent as text: `play e2e4`, `ask e2e4`, `ask e2e4 d2d4`, or empty if it offers no move.
fn effect(intent: &Intent) -> String {
    let Intent::Move(heard) = intent else { return String::new() };
    let moves: Vec<String> = heard.moves().iter().copied().map(uci).collect();
    match (heard, &moves[..]) {
        (_, []) => String::new(),
        (Heard::Fits(_), [only]) => format!("play {only}"),
        _ => format!("ask {}", moves.join(" ")),
    }
}

#[test]
fn nine_transcripts_in_ten_are_played_or_offered_and_none_is_played_wrongly() {
    let rows = rows("transcripts.tsv");
    let mut right = 0;
    for row in &rows {
        let effect = effect(&understand(&conversation_at(&row[1]).context(), &[&row[2]]).0);
        let is_right = ["play", "ask"].iter().any(|verb| effect == format!("{verb} {}", row[3]));
        assert!(is_right || !effect.starts_with("play"), "{row:?}: {effect}");
        right += usize::from(is_right);
    }
    assert!(10 * right >= 9 * rows.len(), "{right} of {}", rows.len());
}

#[test]
fn a_sentence_that_is_no_move_neither_plays_one_nor_ends_the_game() {
    let conversations: Vec<Conversation> = rows("transcripts.tsv").iter().map(|row| conversation_at(&row[1])).collect();
    let mut conversations = conversations.iter().cycle();
    for row in rows("not_moves.tsv") {
        for conversation in conversations.by_ref().take(POSITIONS_A_SENTENCE) {
            let intent = understand(&conversation.context(), &[&row[1]]).0;
            let is_drastic = matches!(&intent, Intent::Request(order)
                if order.is_sure && (order.topic.changes_game() || order.topic == Topic::Exit));
            assert!(!is_drastic && !effect(&intent).starts_with("play"), "{row:?}: {intent:?}");
        }
    }
}

#[test]
fn alternatives_play_a_move_only_if_the_first_gives_it_and_none_differs() {
    let conversation = conversation_at(START);
    for (alternatives, right) in [
        ("knight f3 | night F3 | zzyx qwv | knight f5", "play g1f3"),
        ("e4 | d4 | e4 | b4", "ask e2e4 d2d4 b2b4"),
        ("zzyx qwv | knight f3", "ask g1f3"),
        ("zzyx qwv | knight f3 | knight f3", "ask g1f3"),
        ("knight e3 | knight c3 | knight a3", "ask b1c3 b1a3"),
        ("e4 | resign | take back", "play e2e4"),
        ("where is my king | e4", ""),
    ] {
        let alternatives: Vec<&str> = alternatives.split(" | ").collect();
        assert_eq!(effect(&understand(&conversation.context(), &alternatives).0), right, "{alternatives:?}");
    }
    assert_eq!(understand(&conversation.context(), &[""; 0]).0, understand(&conversation.context(), &[""]).0);
}

#[test]
fn a_later_alternative_may_ask_a_question_but_gives_no_order() {
    let mut table = Table::of_case("en", START);
    table.messages("a3");
    let intent = |alternatives: &[&str]| understand(&table.conversation.context(), alternatives).0;
    for order in ["exit", "new game", "take back", "level 5", "yes"] {
        assert_eq!(intent(&["zzyx qwv", order]), Intent::Move(Heard::NotAMove), "{order}");
    }
    let question = intent(&["zzyx qwv", "where is my king"]);
    assert!(matches!(question, Intent::Request(request) if request.topic == Topic::Locate && request.is_guess));
    assert!(matches!(intent(&["I meant e4"]), Intent::Replace(_, true)));
    assert!(matches!(intent(&["I meant e4", "I meant d4"]), Intent::Replace(_, false)));
}

#[test]
fn a_move_that_was_offered_is_chosen_despite_the_alternatives() {
    let mut table = Table::of_case("en", START);
    table.messages("zzyx e4");
    assert_eq!(effect(&understand(&table.conversation.context(), &["e4", "d4"]).0), "play e2e4");
}
