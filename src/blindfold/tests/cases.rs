//! The phrases and talks in tests/cases.

use std::collections::BTreeSet;

use regex_lite::Regex;
use shakmaty::Square;

use super::*;
use crate::blindfold::talk::Question;
use crate::board::tests::game_from;
use crate::skill::Level;

/// What the words do, in the terms of utterances.tsv.
fn effect(fen: &str, text: &str) -> String {
    let mut table = Table::of_case("en", fen);
    let before = table.conversation.clone();
    match (&table.messages(text)[0], &table.conversation.talk.pending) {
        (Message::YourMove { played, .. }, _) => uci(played.legal),
        (Message::Answer(Answer::Illegal(_)), _) if table.conversation.talk.question().is_none() => "illegal".into(),
        (_, Pending::Choice(moves)) if moves.len() > 1 => {
            let names: BTreeSet<String> = moves.iter().copied().map(uci).collect();
            format!("ambiguous:{}", Vec::from_iter(names).join(","))
        }
        _ if table.conversation.ending().is_none() && table.conversation.game.position() == before.game.position() => {
            "not-a-move".into()
        }
        _ => "a change of the game".into(),
    }
}

#[test]
fn every_utterance_does_what_it_should() {
    let mut misheard = utterances();
    misheard.retain(|row| effect(&row[1], &row[2]) != row[3]);
    assert!(misheard.is_empty(), "{misheard:?}");
}

/// The patterns may open with look-aheads, which regex-lite lacks.
fn matches(pattern: &str, text: &str) -> bool {
    let is_found = |pattern: &str| Regex::new(&pattern.to_lowercase()).unwrap().is_match(&text.to_lowercase());
    let look_ahead = Regex::new(r"\(\?([=!])([^)]*)\)").unwrap();
    look_ahead.captures_iter(pattern).all(|found| is_found(&found[2]) == (&found[1] == "="))
        && is_found(&look_ahead.replace_all(pattern, ""))
}

/// A row has the language, the FEN, the player's lines, the moves of the first side afterwards, and a pattern for the
/// last reply, which `.` leaves to be anything but puzzled. A further column says if the game is resigned or drawn by
/// agreement, or the sides are swapped.
#[test]
fn talks_end_rightly() {
    let mut faults = String::new();
    for row in ["talks.tsv", "talks_pauses.tsv", "talks_more.tsv", "talks_transcribed.tsv", "talks_sound.tsv"]
        .into_iter()
        .flat_map(rows)
    {
        let [language, fen, lines, expected, pattern, state @ ..] = &row[..] else { panic!("{row:?}") };
        let mut table = Table::of_case(language, fen);
        let side = table.conversation.player.color;
        let reply = lines.split(" / ").map(|line| table.answer(line)).last().unwrap();
        let is_answered = matches(if pattern == "." { "(?!did not understand|не поняла)" } else { pattern }, &reply);
        let moves = table.conversation.game.moves().iter().step_by(2).copied().map(uci).collect::<Vec<_>>().join(" ");
        let actual = match table.conversation.declared {
            Some(Ending::Agreement) => "drawn",
            Some(_) => "resigned",
            None if table.conversation.player.color != side => "swapped",
            None => "",
        };
        if moves != *expected || !is_answered || actual != state.concat() {
            faults += &format!("{lines} -> [{moves}] {actual} {reply}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

/// Plays the conversations of dialogues.txt, whose first lines give the format.
#[test]
fn conversations_go_as_written() {
    let mut faults = String::new();
    for case in include_str!("../../../tests/cases/dialogues.txt").split("\n## ").skip(1) {
        let mut lines = case.lines().filter(|line| !line.is_empty());
        let (language, fen) = lines.next().unwrap().split_once(' ').unwrap();
        let mut table = Table::of_case(language, fen);
        for (text, expected) in lines.map(|line| line.split_once(" -> ").unwrap()) {
            let answer = table.answer(text);
            if !expected.split(" … ").all(|part| answer.contains(part)) {
                faults += &format!("{text} -> {answer}\n");
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_memory_question_is_marked_and_its_answer_is_no_move() {
    let mut table = Table::of_case("en", START);
    for (question, text, expected) in [
        (Question::WhereIs(Square::B1), "on b1", "Yes."),
        (Question::WhereIs(Square::B1), "I think it's still on b1", "Yes."),
        (Question::WhereIs(Square::B1), "c3", "No. There is a white knight on b1."),
        (Question::WhereIs(Square::B1), "конь на цэ три", "No."),
        (Question::WhereIs(Square::B1), "pawn to e4", "Do you want to move the pawn"),
        (Question::WhereIs(Square::B1), "repeat", "where is your queen's knight?"),
        (Question::WhatIsOn(Square::D8), "a black queen", "Yes."),
        (Question::WhatIsOn(Square::D8), "my queen", "No."),
        (Question::WhatIsOn(Square::D8), "nothing", "No."),
        (Question::WhatIsOn(Square::D8), "d4", "Do you want to move the pawn"),
    ] {
        table.conversation.talk.pending = Pending::Quiz(question);
        let answer = table.answer(text);
        assert!(answer.contains(expected) && table.conversation.game.moves().is_empty(), "{text}: {answer}");
    }
}

#[test]
fn only_answers_that_reveal_the_board_end_the_streak() {
    let is_peek = |text| {
        let mut table = Table::of_case("en", START);
        table.answer("e4");
        assert!(matches!(table.messages(text)[0], Message::Answer(_)), "{text}");
        table.conversation.streak_is_over
    };
    let peeks = ["what attacks e4", "what hangs", "my pawn is on e4", "where can my queen go", "what if I play d4"];
    let others = ["what move is it", "the whole game", "am I in check", "who is ahead", "I lost track", "hint"];
    assert_eq!((peeks.map(is_peek), others.map(is_peek)), ([true; 5], [false; 6]));
}

#[test]
fn the_lessons_of_a_lost_game_are_told_one_by_one_and_also_once_a_new_game_has_begun() {
    let mut table = Table::of_case("en", START);
    // White gives up a knight and then the queen.
    table.conversation.table.state.game =
        game_from(START, "e2e4 e7e5 g1f3 b8c6 f3e5 c6e5 d2d4 e5g6 d1h5 g8f6 a2a3 f6h5");
    table.answer("resign");
    assert!(table.answer("yes").contains("say \"lessons\""));
    let mut told = table.answer("what did I do wrong");
    let first = told.clone();
    while told.ends_with("for more. ") {
        told += &table.answer("next");
    }
    assert!(told.starts_with("Move 3, knight on f3 takes") && told.contains("It was better to"), "{told}");
    assert!(table.answer("yes").starts_with("New game."), "{told}");
    for question in ["lessons", "what should I have played"] {
        assert_eq!(table.answer(question).split(':').next(), first.split(':').next());
    }
    let aloud = |message: &Message| say(message, Language::Russian, Medium::Voice);
    let spoken: String = table.messages("разбор партии").iter().map(aloud).collect();
    assert!(spoken.contains("Сильнее было так") && spoken.chars().count() < 512, "{spoken}");
    table.answer("lessons");
    let mut later_parts = (0..10).map(|_| table.answer("next"));
    assert!(later_parts.find(|part| !part.starts_with("Move ")).unwrap().starts_with("That is all."));
}

/// A time limit of zero makes every search overrun, as on a machine that has stalled.
#[test]
fn a_seeded_game_does_not_depend_on_the_time_taken() {
    for level in [3, 11, 19] {
        let [stalled, unhurried] = [Duration::ZERO, Duration::from_secs(3600)].map(|time| {
            let mut table = Table { time, ..Table::of_case("en", START) };
            table.conversation.table.state.player.opponent = Opponent::Level(Level::clamped(level));
            for _ in 0..4 {
                assert!(matches!(table.messages("hint")[..], [Message::Answer(Answer::Hint(_))]));
                table.messages("play it");
            }
            table.conversation.game.moves().to_vec()
        });
        assert_eq!((stalled.len(), stalled), (8, unhurried), "level {level}");
    }
}
