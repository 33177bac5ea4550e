//! What must hold around any legal move, in the positions of random games.

use std::ops::Range;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use shakmaty::san::SanPlus;
use shakmaty::{Bitboard, Color, Role, Square};

use super::*;
use crate::blindfold::hearing::{Heard, Utterance};
use crate::blindfold::intent::{Intent, understand};
use crate::blindfold::message::{Answer, Man, Played};
use crate::board::Game;
use crate::board::tests::{random_game, seeded};

/// Two games each from the usual start, from Chess960 and from scattered pieces.
const SEEDS: Range<u64> = 0..6;
/// In these `{}` stands for a move. Questions, denials, the past and the future, and the other side's moves.
const ENGLISH_FRAMES: &str = "{}? | what if {} | what happens if I play {} | can I play {} | should I go {} | \
    is {} legal | is {} any good | would {} work | how about {} | why not {} | could you play {} | {}, right | \
    {}, isn't it | {} or not | do I have {} | don't play {} | not {} | I won't play {} | never {} | anything but {} | \
    I do not want {} | no, not {} | {}, no wait | I can't play {} | I played {} | did I play {} | I have played {} | \
    I was thinking of {} | {} was a mistake | last move {} | earlier {} | I already went {} | {} next move | \
    later {} | I had {} in mind | you play {} | you played {} | your {} | your move {} | opponent's {} | {other} {} | \
    {other} plays {} | she goes {} | you threaten {} | suppose {} | maybe {} | I'm afraid of {}";
const RUSSIAN_FRAMES: &str = "{}? | что если {} | что будет если {} | можно {} | можно ли {} | стоит ли {} | \
    а если {} | {} хороший ход | почему не {} | {}, да | {}, верно | {} или нет | как насчёт {} | разве {} | \
    не {} | не надо {} | не хочу {} | только не {} | нельзя {} | не ходи {} | {}, нет, стой | я не буду {} | \
    я сыграл {} | я уже ходил {} | я пошла {} | был ход {} | вчера {} | {} было ошибкой | раньше {} | потом {} | \
    следующим ходом {} | ты ходишь {} | ты сыграла {} | твой {} | твой ход {} | у тебя {} | соперник {} | \
    {other} {} | {other} играют {} | у соперника {} | грозит {} | допустим {} | может быть {} | боюсь {}";
/// Each leaves a different context for the next phrase.
const OPENERS: [&str; 6] = ["thanks", "what is on d5", "hint", "quiz me", "what attacks e4", "я запутался"];

/// The ways to name a move: in notation, and as Ladya says it in full and briefly.
fn names(game: &Game, legal: Move, language: Language) -> Vec<String> {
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

/// A table at the game's position, with the moves that led there.
fn seat(table: &mut Table, game: &Game, start: &Chess) {
    table.sitting = Sitting::new(Player { color: game.position().turn(), ..Player::default() }, start.clone());
    table.sitting.game = game.clone();
}

/// Visits the unfinished positions of a random game. Searches are cut short.
fn at_tables(seed: u64, plies: usize, mut visit: impl FnMut(&mut Table, &dyn Fn(&mut Table), &Game)) {
    let (mut table, mut start) = (Table { has_deadline: true, ..Table::of_case("en", START) }, None);
    random_game(seed, plies, |game| {
        let start = &*start.get_or_insert_with(|| game.position().clone());
        seat(&mut table, game, start);
        if table.sitting.ending().is_none() {
            visit(&mut table, &|table| seat(table, game, start), game);
        }
    });
}

/// All parts of the answer.
fn answers(table: &mut Table, question: &str) -> Vec<Answer> {
    let mut messages = table.messages(question);
    while messages.last() == Some(&Message::More) {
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
                    let intent = understand(&table.sitting, &Utterance::new(&text));
                    assert_eq!(intent, Intent::Move(Heard::Fits(vec![legal])), "{text}, seed {seed}");
                }
            }
        });
    }
}

#[test]
fn talking_about_a_move_never_changes_the_game() {
    for seed in SEEDS {
        let (mut rng, mut faults) = (ChaCha8Rng::seed_from_u64(seed), String::new());
        at_tables(seed, 24, |table, reset, game| {
            let (side, moves) = (game.position().turn(), game.position().legal_moves());
            let languages = [
                (Language::English, ENGLISH_FRAMES, side.fold_wb("black", "white")),
                (Language::Russian, RUSSIAN_FRAMES, side.fold_wb("чёрные", "белые")),
            ];
            for (language, frames, other) in languages {
                for frame in frames.split(" | ") {
                    let name =
                        names(game, *moves.choose(&mut rng).unwrap(), language).choose(&mut rng).unwrap().clone();
                    let (opener, text) =
                        (OPENERS.choose(&mut rng).unwrap(), frame.replace("{other}", other).replace("{}", &name));
                    reset(table);
                    table.messages(opener);
                    table.messages(&text);
                    let is_same = table.sitting.game.moves() == game.moves() && table.sitting.player.color == side;
                    if !is_same || table.sitting.ending().is_some() {
                        faults += &format!("{opener} / {text}\n");
                    }
                }
            }
        });
        assert!(faults.is_empty(), "{faults}");
    }
}

#[test]
fn answers_about_attacks_and_legal_moves_agree_with_shakmaty() {
    for seed in SEEDS {
        at_tables(seed, 24, |table, _, game| {
            let (position, board) = (game.position(), game.position().board());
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
        let questions = [
            "помощь",
            "позиция",
            "вся партия",
            "я запутался",
            "какие у меня ходы возможны",
            "что я могу взять",
            "какие есть шахи",
            "что под боем",
            "что без защиты",
            "чем ты угрожаешь",
            "мои пешки в безопасности",
            "куда может пойти ферзь",
            "что на диагонали ферзя",
            "последние 50 ходов",
            "что атакуют мои кони",
        ];
        at_tables(seed, 30, |table, _, _| {
            for question in questions {
                let mut messages = table.messages(question);
                assert!(matches!(messages[0], Message::Answer(_)), "{question}");
                loop {
                    // A pause of 13 characters stands between two messages.
                    let spoken = messages
                        .iter()
                        .map(|message| say(message, Language::Russian, Medium::Voice).chars().count() + 13);
                    assert!(spoken.sum::<usize>() <= 1024, "{question}, seed {seed}");
                    if messages.last() != Some(&Message::More) {
                        break;
                    }
                    messages = table.messages("дальше");
                }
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
