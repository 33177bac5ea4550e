//! The dialogue as a whole, and the hearing against its cases.

use std::time::Duration;

use proptest::prelude::*;
use shakmaty::uci::UciMove;
use shakmaty::{Move, Position};

use super::answers::played;
use super::hearing::{Heard, Utterance, hear_move, hear_request};
use super::*;
use crate::board::tests::{random_game, seeded};
use crate::board::{Game, parse_fen};
use crate::engine::Thinker;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

/// What the words mean, in the terms of utterances.tsv.
fn meaning(game: &Game, text: &str) -> String {
    let said = Utterance::new(text);
    match hear_move(game, &said) {
        _ if hear_request(&said).is_some() => "not-a-move".to_owned(),
        Heard::NotAMove | Heard::Perhaps(_) => "not-a-move".to_owned(),
        Heard::Illegal(_) => "illegal".to_owned(),
        Heard::Fits(moves) => {
            let mut names: Vec<String> = moves.iter().map(|&legal| UciMove::from_standard(legal).to_string()).collect();
            names.sort();
            format!("{}{}", if names.len() > 1 { "ambiguous:" } else { "" }, names.join(","))
        }
    }
}

#[test]
fn every_case_means_what_it_should() {
    let tables =
        [include_str!("../../tests/cases/utterances.tsv"), include_str!("../../tests/cases/utterances_more.tsv")];
    let misheard = tables.iter().flat_map(|table| table.lines().skip(1)).filter_map(|row| {
        let [_, fen, text, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let heard = meaning(&Game::new(parse_fen(fen, false).unwrap()), text);
        (heard != expected).then(|| format!("{text}: {heard}, not {expected}\n"))
    });
    let misheard: String = misheard.collect();
    assert!(misheard.is_empty(), "{misheard}");
}

fn is_understood(game: &Game, text: &str, legal: Move) -> bool {
    let said = Utterance::new(text);
    hear_request(&said).is_none() && hear_move(game, &said) == Heard::Fits(vec![legal])
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_legal_move_as_ladya_says_it_or_in_san_is_understood_back(seed: u64) {
        random_game(seed, 30, |game| {
            for legal in game.position().legal_moves() {
                let message = Message::YourMove(played(game.position(), legal));
                for (language, medium) in [(Language::English, Medium::Terminal), (Language::Russian, Medium::Chat), (Language::Russian, Medium::Voice)] {
                    let text = say(&message, language, medium).split_once(": ").unwrap().1.replace('+', "");
                    assert!(is_understood(game, &text, legal), "{text}, seed {seed}");
                }
                let san = shakmaty::san::SanPlus::from_move(game.position().clone(), legal).to_string();
                assert!(is_understood(game, &san, legal), "{san}, seed {seed}");
                let uci = UciMove::from_move(legal, game.position().castles().mode()).to_string();
                assert!(is_understood(game, &uci, legal) || legal.is_castle() || legal.role() == shakmaty::Role::King, "{uci}, seed {seed}");
            }
        });
    }
}

struct Table {
    sitting: Sitting,
    thinker: Thinker,
    language: Language,
}

impl Table {
    fn new(fen: &str, language: Language) -> Self {
        let start = parse_fen(fen, false).unwrap();
        Self {
            sitting: Sitting::new(Player { color: start.turn(), ..Player::default() }, start),
            thinker: Thinker::new(1).unwrap(),
            language,
        }
    }

    fn answer(&mut self, text: &str) -> String {
        let mut dialogue = Dialogue::new(
            &mut self.sitting,
            Mind { thinker: &mut self.thinker, seed: 1, time: Duration::from_secs(60) },
        );
        dialogue.hear(text);
        dialogue.reply();
        dialogue.messages.iter().map(|message| say(message, self.language, Medium::Terminal) + " ").collect()
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_gets_an_answer(text in "(\\PC|[a-h1-8xOКФЛСр:=+?.'’ -]| конь | на | с | takes | to | level | что ){0,30}") {
        fuzz::words(format!("{START}\n{text}\n").as_bytes());
    }
}

/// Plays the conversations of dialogues.txt, whose first lines give the format.
#[test]
fn conversations_go_as_written() {
    let mut faults = String::new();
    for case in include_str!("../../tests/cases/dialogues.txt").split("\n## ").skip(1) {
        let mut lines = case.lines().filter(|line| !line.is_empty());
        let (language, fen) = lines.next().unwrap().split_once(' ').unwrap();
        let language = if language == "ru" { Language::Russian } else { Language::English };
        let mut table = Table::new(if fen == "start" { START } else { fen }, language);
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
fn the_third_repetition_ends_the_game() {
    // Black's king has only h8 and g8.
    let mut table = Table::new("7k/R7/8/8/8/8/8/K4R2 w", Language::English);
    let answers = ["Kb1", "Ka1", "Kb1", "Ka1"].map(|text| table.answer(text));
    assert!(!answers[2].contains("draw") && answers[3].contains("threefold repetition"), "{answers:?}");
}

#[test]
fn a_memory_question_is_marked_and_its_answer_is_no_move() {
    use shakmaty::Square;
    use sitting::{Pending, Question};
    let mut table = Table::new(START, Language::English);
    for (question, text, expected) in [
        (Question::WhereIs(Square::B1), "on b1", "Right."),
        (Question::WhereIs(Square::B1), "c3", "No. There is a white knight on b1."),
        (Question::WhereIs(Square::B1), "repeat", "where is your queen's knight?"),
        (Question::WhatIsOn(Square::D8), "a black queen", "Right."),
        (Question::WhatIsOn(Square::D8), "my queen", "No."),
        (Question::WhatIsOn(Square::D8), "nothing", "No."),
    ] {
        table.sitting.pending = Pending::Quiz(question);
        let answer = table.answer(text);
        assert!(answer.contains(expected) && table.sitting.game.moves().is_empty(), "{text}: {answer}");
    }
}
