//! Ladya's Russian. A `+` stands before a stressed vowel that a synthesiser might miss, and is dropped in writing.

use shakmaty::{CastlingSide, Color, Move, Piece, Role, Square};

use super::{MOST_CHOICES_READ, by_role, list};
use crate::blindfold::message::{Message, Played};
use crate::blindfold::obstacle::Obstacle;
use crate::blindfold::sitting::{Ending, Opponent};

const HELP: &str = "Мы играем в шахматы вслепую. Назовите ход: «е два е четыре», «конь эф три», «слон берёт кон+я», \
    «короткая рокировка».\n\
    Если сбились, спрос+ите: «что на е четыре», «где мои к+они», «мои фигуры», «позиция», «покажи д+оску», «повтори», \
    «последние ход+ы», «что съедено».\n\
    Для игры: «отмени ход», «подсказка», «новая игра», «играю чёрными», «уровень пять», «рейтинг 1200», «сдаюсь», «выход».\n\
    Для тренировки памяти: «проверь меня», «спрашивай каждые пять ход+ов», «не спрашивай».";

const FILES: [&str; 8] = ["+а", "бэ", "цэ", "дэ", "+е", "эф", "жэ", "аш"];
const RANKS: [&str; 8] = ["од+ин", "два", "три", "чет+ыре", "пять", "шесть", "семь", "в+осемь"];

struct Noun {
    nominative: &'static str,
    accusative: &'static str,
    genitive: &'static str,
    plural: &'static str,
    genitive_plural: &'static str,
    is_feminine: bool,
}

impl Noun {
    const fn new(
        [nominative, accusative, genitive, plural, genitive_plural]: [&'static str; 5],
        is_feminine: bool,
    ) -> Self {
        Self { nominative, accusative, genitive, plural, genitive_plural, is_feminine }
    }

    fn agreeing(&self, masculine: &'static str, feminine: &'static str) -> &'static str {
        if self.is_feminine { feminine } else { masculine }
    }

    /// After a number, in the nominative.
    fn after(&self, count: u16) -> &'static str {
        match (count % 100, count % 10) {
            (11..=14, _) | (_, 0 | 5..) => self.genitive_plural,
            (_, 1) => self.nominative,
            _ => self.genitive,
        }
    }
}

const PIECES: [Noun; 6] = [
    Noun::new(["п+ешка", "п+ешку", "п+ешки", "п+ешки", "п+ешек"], true),
    Noun::new(["конь", "кон+я", "кон+я", "к+они", "кон+ей"], false),
    Noun::new(["слон", "слон+а", "слон+а", "слон+ы", "слон+ов"], false),
    Noun::new(["ладь+я", "ладь+ю", "ладь+и", "ладь+и", "лад+ей"], true),
    Noun::new(["ферзь", "ферз+я", "ферз+я", "ферз+и", "ферз+ей"], false),
    Noun::new(["кор+оль", "корол+я", "корол+я", "корол+и", "корол+ей"], false),
];
const MOVE: Noun = Noun::new(["ход", "ход", "х+ода", "ход+ы", "ход+ов"], false);

fn noun(role: Role) -> &'static Noun {
    &PIECES[role as usize - 1]
}

pub struct Russian {
    pub aloud: bool,
}

impl Russian {
    pub fn say(&self, message: &Message) -> String {
        match message {
            Message::Welcome => "Сыграем в шахматы вслепую. В любой момент можно сказать «помощь».".into(),
            Message::Help => HELP.into(),
            Message::Goodbye => "До встречи.".into(),
            Message::NoDrawOffers => "Я играю дальше. Ничь+я бывает только по правилам.".into(),
            Message::MayCastle(moves) => {
                format!("Да, возможна {}.", list(moves.iter().map(|&legal| self.spoken(legal)), "или"))
            }
            Message::NotUnderstood { asks_again: true } => "Не поняла.".into(),
            Message::NotUnderstood { asks_again: false } => {
                "Не поняла. Назовите ход, например «конь эф три», или скажите «помощь».".into()
            }
            Message::AsYouWere => "Хорошо.".into(),
            Message::NewGame(color, opponent) => format!("Новая партия. {}", sides(*color, *opponent)),
            Message::Resumed(color, opponent) => format!("Продолжаем партию. {}", sides(*color, *opponent)),
            Message::Status(color, opponent) => sides(*color, *opponent),
            #[cfg(feature = "alice")]
            Message::DamagedState => "Сохранённая партия повреждена, и продолжить её не получится.".into(),
            Message::OfferNewGame => "Начнём новую партию?".into(),
            Message::YourTurn { in_check: false } => "Ваш ход.".into(),
            Message::YourTurn { in_check: true } => "Ваш ход, вам шах.".into(),
            Message::YourMove(played) => format!("Вы: {}.", self.with_effect(played)),
            Message::MyMove(played) => format!("Мой ход: {}.", self.with_effect(played)),
            Message::Hint(played) => format!("Я бы сыграла так: {}.", self.with_effect(played)),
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
            Message::Illegal(obstacle) => format!("Так пойти нельзя: {}.", self.reason(*obstacle)),
            Message::ConfirmResignation => "Вы точно хотите сдаться?".into(),
            Message::Ended { ending, player } => result(*ending, *player).into(),
            Message::GameIsOver => "Партия окончена.".into(),
            Message::Streak { moves, best } => {
                format!(
                    "Без подглядывания и невозможных ход+ов вы продержались {moves} {}. Ваш рекорд: {best}.",
                    MOVE.after(*moves)
                )
            }
            Message::TakenBack(moves) => format!("Отменяю. {}", self.record(moves)),
            Message::NothingToTakeBack => "Отменять нечего.".into(),
            Message::LastMoves(moves) if moves.is_empty() => "Ход+ов ещё н+е было.".into(),
            Message::LastMoves(moves) => self.record(moves),
            Message::OutOfRange => "Уровень бывает от 1 до 20, а рейтинг от 400 до 2800.".into(),
            Message::OnSquare(square, None) => format!("На {} пусто.", self.square(*square)),
            Message::OnSquare(square, Some(piece)) => {
                format!("На {} {} {}.", self.square(*square), colour_of(*piece), noun(piece.role).nominative)
            }
            Message::Located(piece, squares) if squares.is_empty() => {
                format!("У {} нет {}.", piece.color.fold_wb("белых", "чёрных"), noun(piece.role).genitive_plural)
            }
            Message::Located(piece, squares) => {
                format!("У {} {}.", piece.color.fold_wb("белых", "чёрных"), self.placed(piece.role, squares))
            }
            Message::Pieces(color, board) => {
                let kinds: Vec<String> =
                    by_role(board, *color).map(|(role, squares)| self.placed(role, &squares)).collect();
                format!("{}: {}.", side(*color), kinds.join("; "))
            }
            Message::Diagram(_, board) => {
                Color::ALL.map(|color| self.say(&Message::Pieces(color, board.clone()))).join(" ")
            }
            Message::Losses(color, losses) => {
                let lost = list(
                    Role::ALL
                        .into_iter()
                        .rev()
                        .filter(|&role| losses[role] > 0)
                        .map(|role| counted(losses[role], role)),
                    "и",
                );
                let owner = color.fold_wb("белых", "чёрных");
                if lost.is_empty() {
                    format!("У {owner} потерь нет.")
                } else {
                    format!("Потери {owner}: {lost}.")
                }
            }
            Message::AskWhere { is_players, role, wing } => ask_where(*is_players, noun(*role), *wing),
            Message::AskWhat(square) => format!("По памяти: что сто+ит на {}?", self.square(*square)),
            Message::Correct => "Верно.".into(),
            Message::Wrong => "Нет.".into(),
            Message::QuizEvery(0) => "Больше не буду задавать вопросов.".into(),
            Message::QuizEvery(1) => "Буду задавать вопрос после каждого х+ода.".into(),
            Message::QuizEvery(moves) => format!("Буду задавать вопрос раз в {moves} {}.", MOVE.after((*moves).into())),
        }
    }

    fn square(&self, square: Square) -> String {
        if self.aloud {
            format!("{} {}", FILES[square.file() as usize], RANKS[square.rank() as usize])
        } else {
            square.to_string()
        }
    }

    fn placed(&self, role: Role, squares: &[Square]) -> String {
        let name = if squares.len() > 1 { noun(role).plural } else { noun(role).nominative };
        format!("{name} на {}", list(squares.iter().map(|&square| self.square(square)), "и"))
    }

    fn spoken(&self, legal: Move) -> String {
        let (mover, from, to) =
            (noun(legal.role()).nominative, self.square(legal.from().unwrap_or(legal.to())), self.square(legal.to()));
        let promotion =
            legal.promotion().map(|role| format!(", превращение в {}", noun(role).accusative)).unwrap_or_default();
        match (legal.castling_side(), legal.capture()) {
            (Some(CastlingSide::KingSide), _) => "короткая рокир+овка".into(),
            (Some(CastlingSide::QueenSide), _) => "длинная рокир+овка".into(),
            _ if legal.is_en_passant() => format!("{mover} с {from} берёт на прох+оде на {to}"),
            (None, Some(victim)) => format!("{mover} с {from} берёт {} на {to}{promotion}", noun(victim).accusative),
            (None, None) => format!("{mover} с {from} на {to}{promotion}"),
        }
    }

    fn with_effect(&self, played: &Played) -> String {
        self.spoken(played.legal)
            + if played.mates {
                ", мат"
            } else if played.checks {
                ", шах"
            } else {
                ""
            }
    }

    fn record(&self, moves: &[Played]) -> String {
        moves
            .iter()
            .map(|played| format!("{}: {}.", side(played.color), self.with_effect(played)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn reason(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::NoSuchPiece(role, Some(square)) => {
                let owned = role.map_or("вашей фигуры".into(), |role| {
                    format!("{} {}", noun(role).agreeing("вашего", "вашей"), noun(role).genitive)
                });
                format!("на {} нет {owned}", self.square(square))
            }
            Obstacle::NoSuchPiece(None, None) => "у вас нет такой фигуры".into(),
            Obstacle::NoSuchPiece(Some(role), None) => {
                format!("у вас нет {} {}", noun(role).agreeing("такого", "такой"), noun(role).genitive)
            }
            Obstacle::OutOfReach(role, square) => {
                format!("{} не может так попасть на {}", noun(role).nominative, self.square(square))
            }
            Obstacle::OwnPieceThere(square) => format!("на {} сто+ит ваша фигура", self.square(square)),
            Obstacle::Blocked(square) => format!("путь закрыт на {}", self.square(square)),
            Obstacle::NothingToTake => "там нечего брать".into(),
            Obstacle::OtherVictim(role, square) => {
                format!("на {} сто+ит {}", self.square(square), noun(role).nominative)
            }
            Obstacle::Pinned(role, square) => {
                format!(
                    "{} на {} {}",
                    noun(role).nominative,
                    self.square(square),
                    noun(role).agreeing("св+язан", "св+язана")
                )
            }
            Obstacle::InCheck => "вашему корол+ю шах".into(),
            Obstacle::KingWouldBeAttacked => "кор+оль окажется под ш+ахом".into(),
            Obstacle::BadPromotion => {
                "п+ешка превращается на последней горизонтали в ферз+я, ладь+ю, слон+а или кон+я".into()
            }
            Obstacle::NoCastlingRight => "право на эту рокир+овку потеряно".into(),
            Obstacle::CastlingThroughCheck => "поле на пути корол+я под боем".into(),
            Obstacle::NoSuchMove => "ни одна ваша фигура не может сделать такой ход".into(),
        }
    }
}

fn side(color: Color) -> &'static str {
    color.fold_wb("Белые", "Чёрные")
}

fn colour_of(piece: Piece) -> &'static str {
    piece.color.fold_wb(noun(piece.role).agreeing("белый", "белая"), noun(piece.role).agreeing("чёрный", "чёрная"))
}

/// One and two have genders, which a synthesiser cannot read off a digit.
fn counted(count: u8, role: Role) -> String {
    let (noun, name) = (noun(role), noun(role).after(count.into()));
    match count {
        1 => name.into(),
        2 => format!("{} {name}", noun.agreeing("два", "две")),
        _ => format!("{count} {name}"),
    }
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
        Ending::Resignation { .. } => "Вы сдал+ись, победа за мной.",
        Ending::Stalemate => "Пат, ничь+я.",
        Ending::Repetition => "Ничь+я: позиция повторилась три раза.",
        Ending::FiftyMoves => "Ничь+я по правилу пятидесяти ход+ов.",
        Ending::InsufficientMaterial => "Ничь+я: для мата недостаточно материала.",
    }
}
