//! Ladya's Russian. A `+` stands before a stressed vowel that a synthesiser might miss, and is dropped in writing.

mod answers;
mod nouns;

use shakmaty::{CastlingSide, Color, Move, Role, Square};

use super::{Character, MOST_CHOICES_READ, list};
use crate::blindfold::message::{Change, Message, Played};
use crate::board::Draw;
use crate::language::Language;
use crate::session::{Ending, Guide, Opponent};
use crate::skill::Style;
use nouns::{MOVE, Noun, noun, side};

const FILES: [&str; 8] = ["+а", "бэ", "цэ", "дэ", "+е", "эф", "жэ", "аш"];
const RANKS: [&str; 8] = ["од+ин", "два", "три", "чет+ыре", "пять", "шесть", "семь", "в+осемь"];

pub struct Russian {
    pub aloud: bool,
}

impl Russian {
    pub fn say(&self, message: &Message) -> String {
        match message {
            Message::Answer(answer) => self.answer(answer),
            Message::Welcome => "Сыграем в шахматы вслепую. В любой момент можно сказать «помощь».".into(),
            Message::Goodbye => "До встречи.".into(),
            Message::NotUnderstood => "Не поняла.".into(),
            Message::NameAMove => "Не поняла. Назовите ход, например «конь эф три», или скажите «помощь».".into(),
            Message::GoOn => "Слушаю.".into(),
            Message::Restored => "Вернула.".into(),
            Message::JustClose => "Партия сохранена, страницу можно просто закрыть.".into(),
            Message::NotPlayed => "Сейчас мой ход, поэтому ваш не сделан.".into(),
            Message::Warning(verdict) => super::warning(verdict, Language::Russian, self.aloud),
            Message::MyTurn => "Сейчас мой ход.".into(),
            Message::IfUnderstood => "Если я верно поняла вопрос:".into(),
            Message::More => "Скажите «дальше», и я продолжу.".into(),
            Message::NoMore => "Это всё.".into(),
            Message::TakeYourTime => "Не тороп+итесь.".into(),
            Message::AsYouWere => "Хорошо.".into(),
            Message::NewGame(color, opponent) => format!("Новая партия. {}", sides(*color, *opponent)),
            Message::Resumed(color, opponent) => format!("Продолжаем партию. {}", sides(*color, *opponent)),
            Message::Status(color, opponent) => sides(*color, *opponent),
            Message::Character(style) => super::character(*style, Language::Russian)
                .map_or_else(String::new, |Character { name, line }| format!("Сегодня я {name}. {line}")),
            Message::Imitating(name) => format!("Я играю как {name}."),
            Message::Faceless => "На уровнях 1, 2 и 20 у меня нет стиля, и я никому не подражаю.".into(),
            Message::FaceLost => {
                "Моя копия партий или репертуара потеряна, играю без неё. Дайте мне файл ещё раз.".into()
            }
            Message::KeepingToRepertoire => "Я держусь вашего репертуара.".into(),
            Message::Practising(opening) => format!("Тренируем дебют: {}.", opening.name(Language::Russian)),
            Message::LeftBook { guide, is_players, known } => self.left_book(*guide, *is_players, known),
            Message::MayReverse => "Если вы этого не хотели, скажите «нет».".into(),
            #[cfg(feature = "alice")]
            Message::DamagedState => "Сохранённая партия повреждена, и продолжить её не получится.".into(),
            Message::YourTurn => "Ваш ход.".into(),
            Message::YourTurnInCheck => "Ваш ход, вам шах.".into(),
            Message::YourMove { played, briefly } => format!("Вы: {}.", self.announced(played, *briefly)),
            Message::MyMove { played, briefly: true } => format!("Я: {}.", self.announced(played, true)),
            Message::MyMove { played, .. } => format!("Я сыграла: {}.", self.announced(played, false)),
            #[cfg(feature = "alice")]
            Message::BareMove(legal) => self.spoken(*legal),
            Message::DidYouMean(legal) => format!("Сделать такой ход: {}?", self.spoken(*legal)),
            Message::WhichMove(moves) if moves.len() > MOST_CHOICES_READ => {
                "Подходит несколько ход+ов. Назовите фигуру и её поле.".into()
            }
            Message::WhichMove(moves) => {
                format!("Какой ход: {}?", list(moves.iter().map(|&legal| self.spoken(legal)), "или"))
            }
            Message::WhichPromotion => "В какую фигуру превратить: в ферз+я, ладь+ю, слон+а или кон+я?".into(),
            Message::WhichCastling => "Какая рокир+овка: короткая или длинная?".into(),
            Message::NotYourPiece(color) => {
                format!("Вы играете {}: х+одите своими фигурами, а берёте мои.", color.fold_wb("белыми", "чёрными"))
            }
            Message::MoveStands(legal) => format!("Остаётся прежний ход: {}.", self.spoken(*legal)),
            Message::Confirm(change) => self.confirmation(*change),
            Message::DrawDeclined => "Спасибо, но на ничь+ю пока не согласна.".into(),
            Message::PlayingOn => "Я играю дальше.".into(),
            Message::Ended(ending, player) => result(*ending, *player).into(),
            Message::GameIsOver => "Партия окончена.".into(),
            Message::MayHearLessons => "Чтобы разобрать ошибки, скажите «разбор партии».".into(),
            Message::Streak { moves, best } => format!(
                "Без подглядывания и невозможных ход+ов вы продержались {moves} {}. Ваш рекорд: {best}.",
                MOVE.after(*moves)
            ),
            Message::TakenBack(moves) => format!("Отменяю. {}", self.record(moves)),
            Message::BackAt(number) => format!("Отменяю. Сейчас снова ход номер {number}."),
            Message::CannotTakeBack(0) => "Отменять нечего.".into(),
            Message::CannotTakeBack(moves) => format!("Отменить можно самое большее {moves} {}.", MOVE.after(*moves)),
            Message::FlagStands => "Партию, оконченную по времени, вернуть нельзя.".into(),
            Message::OutOfRange => "Уровень бывает от 1 до 20, а рейтинг от 400 до 2800.".into(),
            Message::Brevity(true) => "Буду говорить коротко.".into(),
            Message::Brevity(false) => "Буду называть ход+ы полностью.".into(),
            Message::Confirming(true) => "Буду переспрашивать каждый ваш ход.".into(),
            Message::Confirming(false) => "Буду делать ваши ход+ы сразу.".into(),
            Message::AskWhere { is_players, role, wing } => ask_where(*is_players, noun(*role), *wing),
            Message::AskWhat(square) => format!("По памяти: что сто+ит на {}?", self.square(*square)),
            Message::QuizEvery(0) => "Больше не буду задавать вопросов.".into(),
            Message::QuizEvery(1) => "Буду задавать вопрос после каждого х+ода.".into(),
            Message::QuizEvery(moves) => format!("Буду задавать вопрос раз в {moves} {}.", MOVE.after((*moves).into())),
        }
    }

    fn left_book(&self, guide: Guide, is_players: bool, known: &[Played]) -> String {
        let who = if is_players { "Вы вышли" } else { "Я вышла" };
        let book = if guide == Guide::Theory { "теории" } else { "вашего репертуара" };
        if known.is_empty() {
            return format!("{who} из {book}: дальше там ход+ов нет.");
        }
        format!("{who} из {book}: там {}.", list(known.iter().map(|played| self.announced(played, true)), "или"))
    }

    fn confirmation(&self, change: Change) -> String {
        match change {
            Change::NewGame => "Начнём новую партию?".into(),
            Change::Resign => "Вы точно хотите сдаться?".into(),
            Change::Draw => "Вы предлагаете ничь+ю?".into(),
            Change::PlayAs(color) => format!("Хотите дальше играть за {}?", nouns::side_genitive(color)),
            Change::Strength => "Изменить силу моей игры?".into(),
            Change::TakeBack(0 | 1) => "Отменить ваш последний ход?".into(),
            Change::TakeBack(moves) => format!("Вернуться на {moves} {} назад?", MOVE.after(moves)),
            Change::Undo => "Отменить последнее изменение?".into(),
            Change::Redo => "Вернуть отменённое?".into(),
            Change::Replace(legal) => format!("Заменить ваш последний ход на такой: {}?", self.spoken(legal)),
        }
    }

    pub fn square(&self, square: Square) -> String {
        if self.aloud {
            format!("{} {}", FILES[square.file() as usize], RANKS[square.rank() as usize])
        } else {
            square.to_string()
        }
    }

    fn spoken(&self, legal: Move) -> String {
        let mover = noun(legal.role()).nominative;
        let from = self.square(legal.from().unwrap_or(legal.to()));
        let to = self.square(legal.to());
        let words = match (legal.castling_side(), legal.capture()) {
            (Some(CastlingSide::KingSide), _) => "короткая рокир+овка".into(),
            (Some(CastlingSide::QueenSide), _) => "длинная рокир+овка".into(),
            _ if legal.is_en_passant() => format!("{mover} с {from} берёт на прох+оде на {to}"),
            (None, Some(victim)) => format!("{mover} с {from} берёт {} на {to}", noun(victim).accusative),
            (None, None) => format!("{mover} с {from} на {to}"),
        };
        words + &promotion(legal)
    }

    pub fn announced(&self, played: &Played, briefly: bool) -> String {
        let legal = played.legal;
        let words = if briefly && played.is_unrivalled && !legal.is_castle() && !legal.is_en_passant() {
            let mover =
                if legal.role() == Role::Pawn && !legal.is_capture() { "" } else { noun(legal.role()).nominative };
            let verb = if legal.is_capture() { " берёт" } else { "" };
            format!("{mover}{verb} {}{}", self.square(legal.to()), promotion(legal))
        } else {
            self.spoken(legal)
        };
        let effect = match (played.mates, played.checks) {
            (true, _) => ", мат",
            (false, true) => ", шах",
            (false, false) => "",
        };
        words.trim_start().to_owned() + effect
    }

    fn record(&self, moves: &[Played]) -> String {
        let one = |played: &Played| format!("{}: {}.", side(played.color), self.announced(played, false));
        moves.iter().map(one).collect::<Vec<_>>().join(" ")
    }
}

fn promotion(legal: Move) -> String {
    legal.promotion().map(|role| format!(", превращение в {}", noun(role).accusative)).unwrap_or_default()
}

/// The name and one-line description of a style's character; `None` for the usual style.
pub fn character(style: Style) -> Option<(&'static str, &'static str)> {
    Some(match style {
        Style::Usual => return None,
        Style::Attacker => ("Сокол", "Идёт на короля всеми фигурами и не меняет ферзей."),
        Style::Gambiteer => ("Лиса", "Отдаёт за инициативу пешку, а иногда и больше."),
        Style::Solid => ("Черепаха", "Рано рокирует, всё защищает и ждёт вашей ошибки."),
        Style::Trader => ("Сорока", "Меняет всё, что можно разменять, и спешит в эндшпиль."),
        Style::Pusher => ("Зубр", "Двигает пешки и теснит, пока вам не станет негде ходить."),
    })
}

fn sides(color: Color, opponent: Opponent) -> String {
    let scale = if matches!(opponent, Opponent::Level(_)) { "уровень" } else { "рейтинг" };
    format!("Вы играете {}, мой {scale} {}.", color.fold_wb("белыми", "чёрными"), opponent.number())
}

fn ask_where(is_players: bool, piece: &Noun, wing: Option<CastlingSide>) -> String {
    let owner = if is_players { piece.agreeing("ваш", "ваша") } else { piece.agreeing("мой", "моя") };
    let wing = match wing {
        None => "",
        Some(CastlingSide::KingSide) => piece.agreeing("королевский ", "королевская "),
        Some(CastlingSide::QueenSide) => piece.agreeing("ф+ерзевый ", "ф+ерзевая "),
    };
    format!("По памяти: где {owner} {wing}{}?", piece.nominative)
}

fn result(ending: Ending, player: Color) -> &'static str {
    match ending {
        Ending::Checkmate { winner } if winner == player => "Вы победили. Поздравляю!",
        Ending::Checkmate { .. } => "Я победила.",
        Ending::Resignation { winner } if winner == player => "Я сдаюсь. Поздравляю!",
        Ending::Time { winner: None } => "Время вышло, но мат поставить нечем: ничь+я.",
        Ending::Time { winner } if winner == Some(player) => "Моё время вышло, вы победили.",
        Ending::Time { .. } => "Ваше время вышло, победа за мной.",
        Ending::Resignation { .. } => "Вы сдал+ись, победа за мной.",
        Ending::Agreement => "Согласна, ничь+я.",
        Ending::ByRule(Draw::Stalemate) => "Пат, ничь+я.",
        Ending::ByRule(Draw::Repetition) => "Ничь+я: позиция повторилась три раза.",
        Ending::ByRule(Draw::FiftyMoves) => "Ничь+я по правилу пятидесяти ход+ов.",
        Ending::ByRule(Draw::InsufficientMaterial) => "Ничь+я: для мата недостаточно материала.",
    }
}
