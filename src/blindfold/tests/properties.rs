//! What must hold around any legal move, in the positions of random games.

use std::ops::Range;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use shakmaty::san::SanPlus;
use shakmaty::{Bitboard, Color, Role, Square};

use super::*;
use crate::blindfold::continuation::understand;
use crate::blindfold::hearing::Heard;
use crate::blindfold::intent::Intent;
use crate::blindfold::message::{Man, Played};
use crate::board::tests::{random_game, seeded};

/// Two games each from the usual start, from Chess960 and from scattered pieces.
pub const SEEDS: Range<u64> = 0..6;
const LONG_QUESTIONS: &str = "помощь | позиция | вся партия | я запутался | какие у меня ходы возможны | \
    что я могу взять | какие есть шахи | что под боем | что без защиты | чем ты угрожаешь | мои пешки в безопасности | \
    куда может пойти ферзь | что на диагонали ферзя | последние 50 ходов | что атакуют мои кони | пешечная структура";
const CHANGES: &str = "undo | redo | undo 2 moves | new game | new game as black | start over | switch sides | \
    resign / yes | draw | level 1 | be brief | hint / play it | go back to move 1 | quiz me | knight to";
/// Each leaves a different context for the next phrase.
const OPENERS: [&str; 6] = ["thanks", "what is on d5", "hint", "quiz me", "what attacks e4", "я запутался"];

/// The ways to name a move: in notation, and as Ladya says it in full and briefly.
pub fn names(game: &Game, legal: Move, language: Language) -> Vec<String> {
    let played = Played::new(game.position(), legal);
    let media = [Medium::Terminal, Medium::Voice];
    let spoken = |(briefly, medium)| {
        let text = say(&Message::YourMove { played, briefly }, language, medium);
        text.split_once(": ").unwrap().1.replace(['+', '.'], "")
    };
    let mut names: Vec<String> =
        [false, true].into_iter().flat_map(|briefly| media.map(|medium| (briefly, medium))).map(spoken).collect();
    names.push(SanPlus::from_move(game.position().clone(), legal).to_string());
    names.dedup();
    names
}

/// Visits the unfinished positions of a random game. Searches are cut short.
pub fn at_tables(seed: u64, plies: usize, mut visit: impl FnMut(&mut Table, &dyn Fn(&mut Table), &Game)) {
    let mut table = Table { has_deadline: true, ..Table::of_case("en", START) };
    random_game(seed, plies, |game| {
        let seat = |table: &mut Table| table.conversation = Conversation::at(game.clone());
        seat(&mut table);
        if table.conversation.ending().is_none() {
            visit(&mut table, &seat, game);
        }
    });
}

/// All parts of the answer.
fn answers(table: &mut Table, question: &str) -> Vec<Answer> {
    let mut messages = table.messages(question);
    while matches!(messages.last(), Some(Message::More)) {
        messages.extend(table.messages("next"));
    }
    messages
        .into_iter()
        .filter_map(|message| if let Message::Answer(answer) = message { Some(answer) } else { None })
        .collect()
}

fn squares(men: &[Man]) -> Bitboard {
    men.iter().map(|man| man.0).collect()
}

#[test]
fn every_legal_move_as_ladya_says_it_or_in_notation_is_understood_back() {
    for seed in SEEDS {
        at_tables(seed, 24, |table, _, game| {
            for legal in game.position().legal_moves() {
                let mut texts =
                    [Language::English, Language::Russian].map(|language| names(game, legal, language)).concat();
                texts.extend((legal.role() != Role::King).then(|| uci(legal)));
                for text in texts {
                    let intent = understand(&table.conversation.context(), &[&text]).0;
                    assert_eq!(intent, Intent::Move(Heard::Fits(vec![legal])), "{text}, seed {seed}");
                }
            }
        });
    }
}

#[test]
fn talking_about_a_move_never_changes_the_game() {
    for seed in SEEDS {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut faults = String::new();
        at_tables(seed, 24, |table, reset, game| {
            let position = game.position();
            for row in rows("utterances_framed.tsv") {
                let language = language(&row[0]);
                let other = language.pick(["white", "black"], ["белые", "чёрные"])[position.turn() as usize];
                let names = names(game, *position.legal_moves().choose(&mut rng).unwrap(), language);
                let text = row[1].replace("{other}", other).replace("{}", names.choose(&mut rng).unwrap());
                let opener = OPENERS.choose(&mut rng).unwrap();
                reset(table);
                let before = table.state();
                table.messages(opener);
                table.messages(&text);
                faults.extend((table.state() != before).then(|| format!("{opener} / {text}\n")));
            }
        });
        assert!(faults.is_empty(), "{faults}");
    }
}

#[test]
fn answers_about_attacks_and_legal_moves_agree_with_shakmaty() {
    for seed in SEEDS {
        at_tables(seed, 24, |table, _, game| {
            let position = game.position();
            let board = game.position().board();
            let attackers = |square, side| board.attacks_to(square, side, board.occupied());
            let is_russian = game.moves().len() % 2 == 0;
            let mut ask = |english: &str, russian: &str, square: Square| {
                answers(table, &if is_russian { russian } else { english }.replace("{}", &square.to_string()))
            };
            for square in Square::ALL {
                let bearing = |answers: Vec<Answer>| -> Vec<(Color, Bitboard)> {
                    let read = |answer| match answer {
                        Answer::Bearing { on, side, men, .. } if on == square => (side, squares(&men)),
                        other => panic!("{other:?} about {square}, seed {seed}"),
                    };
                    answers.into_iter().map(read).collect()
                };
                let sides = board.color_at(square).map_or(Color::ALL.to_vec(), |color| vec![!color]);
                let expected: Vec<_> = sides.into_iter().map(|side| (side, attackers(square, side))).collect();
                assert_eq!(bearing(ask("what attacks {}", "кто нападает на {}", square)), expected);
                let Some(piece) = board.piece_at(square) else { continue };
                let expected = [(piece.color, attackers(square, piece.color))];
                assert_eq!(bearing(ask("what defends {}", "кто защищает {}", square)), expected);
                if piece.color == position.turn() {
                    let moves = position.legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
                    let goal = |legal: Move| legal.castling_side().map_or(legal.to(), |side| side.king_to(piece.color));
                    let told = ask("where can the piece on {} go", "куда может пойти фигура с {}", square);
                    let [Answer::Destinations(_, told)] = &told[..] else { panic!("{told:?}") };
                    assert_eq!(told.iter().copied().collect::<Bitboard>(), moves.map(goal).collect::<Bitboard>());
                }
            }
            let told = ask("am I in check", "мне шах?", Square::A1);
            assert!(matches!(&told[..], [Answer::Check(_, men)] if squares(men) == position.checkers()), "{told:?}");
            let moves = |answer| if let Answer::Choices(_, _, moves) = answer { moves } else { panic!("{answer:?}") };
            let told = ask("what can I take", "что я могу взять", Square::A1).into_iter().flat_map(moves);
            assert_eq!(told.map(|played| played.legal).collect::<Vec<_>>(), position.capture_moves().to_vec());
        });
    }
}

#[test]
fn every_part_of_every_answer_is_short_enough_for_alice() {
    for seed in SEEDS {
        at_tables(seed, 30, |table, _, _| {
            for mut question in LONG_QUESTIONS.split(" | ") {
                loop {
                    let messages = table.messages(question);
                    // A pause of 13 characters stands between two messages.
                    let length = |message| say(message, Language::Russian, Medium::Voice).chars().count() + 13;
                    assert!(matches!(messages[0], Message::Answer(_)), "{question}");
                    assert!(messages.iter().map(length).sum::<usize>() <= 1024, "{question}, seed {seed}");
                    let Some(Message::More) = messages.last() else { break };
                    question = "дальше";
                }
            }
        });
    }
}

#[test]
fn undo_and_then_redo_restore_the_game_from_any_state() {
    for seed in SEEDS {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let changes: Vec<&str> = CHANGES.split(" | ").collect();
        at_tables(seed, 24, |table, _, _| {
            for _ in 0..12 {
                let legal = table.conversation.game.position().legal_moves().choose(&mut rng).map(|&legal| uci(legal));
                let lines = [legal.as_deref().unwrap_or("undo"), changes.choose(&mut rng).unwrap()];
                lines.choose(&mut rng).unwrap().split(" / ").for_each(|line| drop(table.messages(line)));
                let before = table.state();
                let kept = table.conversation.clone();
                table.messages(["undo", "take back", "undo 2 moves"].choose(&mut rng).unwrap());
                if table.conversation.table.history.future.len() > kept.table.history.future.len() {
                    table.messages("redo");
                }
                assert_eq!(table.state(), before, "{lines:?}, seed {seed}");
                table.conversation = kept;
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_gets_an_answer(text in "(\\PC|[a-h1-8xOКФЛСр:=+?.,'’ \n-]| конь | на | с | не | а \
        | takes | to | no | not | level | что | instead | I meant | e4 ){0,30}") {
        fuzz::words(format!("{START}\n{text}\n").as_bytes());
    }
}
