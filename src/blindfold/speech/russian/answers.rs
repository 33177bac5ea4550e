//! Ladya's answers in Russian.

use shakmaty::{Color, Piece, Role, Square};

use super::nouns::{PIECE, POINT, accusative, counted, nominative, noun, side, side_genitive};
use super::{FILES, Russian};
use crate::blindfold::message::{Answer, Area, Kind, Lead, Man, Played, Trouble};
use crate::blindfold::obstacle::Obstacle;
use crate::blindfold::speech::{Judged, by_role, capitalised, finders, list, spelt};
use crate::language::Language;

const HELP: &str = "Мы играем в шахматы вслепую. Назовите ход: «е два е четыре», «конь эф три», «слон берёт кон+я», \
    «короткая рокировка». Чтобы поправиться: «нет, дэ четыре», «отмени ход».\n\
    Если сбились, скажите «я запутался» или спрос+ите: «что на е четыре», «где мои к+они», «позиция», «последние \
    ход+ы», «повтори», «по буквам».\n\
    Для игры: «подсказка», «новая игра», «играю чёрными», «уровень пять», «рейтинг 1200», «ничь+я», «сдаюсь», «выход».";
const MORE_HELP: &str = "О позиции: «кто нападает на е четыре», «что висит», «чем ты угрожаешь», «куда может пойти \
    ферзь», «кто выигрывает», «что если дэ четыре», «это был хороший ход», а после игры — «разбор партии».\n\
    Чтобы проверить себя: «мой слон сто+ит на цэ четыре», «что на вертикали е», «вся партия», «что съедено».\n\
    Для тренировки памяти: «проверь меня», «спрашивай каждые пять ход+ов», «не спрашивай». А ещё: «короче», \
    «переспрашивай ход+ы».";
const GRADES: [&str; 5] = ["лучший ход, который я вижу", "хороший ход", "неточность", "ошибка", "грубая ошибка"];
const FILE_NAMES: [&str; 8] = ["Анна", "Борис", "цапля", "Дмитрий", "Елена", "Фёдор", "Женя", "Шура"];

impl Russian {
    pub(super) fn answer(&self, answer: &Answer) -> String {
        let full = |played: &Played| self.announced(played, false);
        match answer {
            Answer::Yes => "Да.".into(),
            Answer::No => "Нет.".into(),
            Answer::Help => HELP.into(),
            Answer::MoreHelp => MORE_HELP.into(),
            Answer::Illegal(obstacle) => format!("Так нельзя: {}.", self.reason(*obstacle)),
            Answer::OnSquare(square, None) => format!("На {} пусто.", self.square(*square)),
            Answer::OnSquare(square, Some(piece)) => format!("На {} {}.", self.square(*square), nominative(*piece)),
            Answer::Located(piece, squares) if squares.is_empty() => {
                format!("У {} нет {}.", side_genitive(piece.color), noun(piece.role).genitive_plural)
            }
            Answer::Located(piece, squares) => {
                format!("У {} {}.", side_genitive(piece.color), self.placed(piece.role, squares))
            }
            Answer::Pieces(color, board) => {
                let kinds: Vec<String> =
                    by_role(board, *color).map(|(role, squares)| self.placed(role, &squares)).collect();
                format!("{}: {}.", side(*color), kinds.join("; "))
            }
            Answer::Diagram(_, board) => {
                Color::ALL.map(|color| self.answer(&Answer::Pieces(color, board.clone()))).join(" ")
            }
            Answer::Within(area, men) if men.is_empty() => format!("{} пусто.", self.within(*area)),
            Answer::Within(area, men) => {
                format!("{}: {}.", self.within(*area), list(men.iter().map(|&man| self.coloured(man)), "и"))
            }
            Answer::Count(color, role, count) => {
                format!("У {} {}.", side_genitive(*color), counted(*count, role.map_or(&PIECE, noun)))
            }
            Answer::Losses(color, losses) => {
                let lost = Role::ALL.into_iter().rev().filter(|&role| losses[role] > 0);
                let lost = list(lost.map(|role| counted(losses[role].into(), noun(role))), "и");
                let owner = side_genitive(*color);
                if lost.is_empty() {
                    format!("У {owner} потерь нет.")
                } else {
                    format!("Потери {owner}: {lost}.")
                }
            }
            Answer::MoveNumber(number) => format!("Сейчас ход номер {number}."),
            Answer::Moves(moves) if moves.is_empty() => "Ход+ов ещё н+е было.".into(),
            Answer::Moves(moves) => self.record(moves),
            Answer::NumberedMoves(moves) => {
                let one = |pair: &[Played]| format!("Ход {}. {}", pair[0].number, self.record(pair));
                moves.chunk_by(|first, second| first.number == second.number).map(one).collect::<Vec<_>>().join(" ")
            }
            Answer::NoSuchMove(None) => "Такого х+ода н+е было.".into(),
            Answer::NoSuchMove(Some(number)) => {
                format!("Моя запись начинается с х+ода номер {number}, и в ней такого х+ода нет.")
            }
            Answer::Bearing { on, occupant, side, men } => self.bearing(*on, *occupant, *side, men),
            Answer::Reaching { man, defends, men } => {
                let subject = capitalised(&self.coloured(*man));
                let verb = if *defends { "защищает" } else { "атакует" };
                let object =
                    |&(square, piece): &Man| format!("{} на {}", noun(piece.role).accusative, self.square(square));
                if men.is_empty() {
                    format!("{subject} никого не {verb}.")
                } else {
                    format!("{subject} {verb} {}.", list(men.iter().map(object), "и"))
                }
            }
            Answer::Troubled(trouble, color, men) => self.troubled(*trouble, *color, men),
            Answer::Check(color, men) if men.is_empty() => format!("{} ш+аха нет.", color.fold_wb("Белым", "Чёрным")),
            Answer::Check(color, men) => {
                let verb = if men.len() == 1 { "даёт" } else { "дают" };
                format!("{} {verb} шах {}.", color.fold_wb("Белым", "Чёрным"), self.men(men))
            }
            Answer::Destinations(man, squares) if squares.is_empty() => {
                format!("{} ходить не может.", capitalised(&self.coloured(*man)))
            }
            Answer::Destinations(man, squares) => {
                let squares = list(squares.iter().map(|&square| self.square(square)), "или");
                format!("{} может пойти на {squares}.", capitalised(&self.coloured(*man)))
            }
            Answer::Choices(kind, color, moves) => self.choices(*kind, *color, moves),
            Answer::Hint(played) => format!("Я бы сыграла так: {}.", self.announced(played, false)),
            Answer::Forecast(verdict) => {
                let Judged { played, grade, reason, reply, .. } = Judged::new(verdict, Language::Russian, self.aloud);
                let reply = reply.map(|reply| format!(" Лучший ответ: {}.", full(&reply))).unwrap_or_default();
                format!("{} — {}.{reason}{reply}", capitalised(&full(&played)), GRADES[grade])
            }
            Answer::Verdict(verdict) => {
                let Judged { played, grade, reason, better, .. } = Judged::new(verdict, Language::Russian, self.aloud);
                let better = better.map(|better| format!(" Сильнее было так: {}.", full(&better))).unwrap_or_default();
                format!("Ход {}: {} — {}.{reason}{better}", played.number, full(&played), GRADES[grade])
            }
            Answer::Odds(odds) => {
                let [own, stronger] =
                    finders(odds).map(|(percent, rating)| format!("{percent}% игроков с рейтингом {rating}"));
                format!("Хороший ход здесь находят {own} и {stronger}.")
            }
            Answer::Spelt(legal) => {
                let [from, to] = spelt(*legal, FILE_NAMES);
                format!("{}: {from}, {to}.", capitalised(noun(legal.role()).nominative))
            }
            Answer::Opening(None) => "Названия этого дебюта я не знаю.".into(),
            Answer::Opening(Some(opening)) => format!("{}.", opening.name(Language::Russian)),
            Answer::Shade(square) => {
                format!("Поле {} {}.", self.square(*square), if square.is_light() { "белое" } else { "чёрное" })
            }
            Answer::Route(role, way) if way.is_empty() => {
                format!("{} туда не попадёт.", capitalised(noun(*role).nominative))
            }
            Answer::Route(role, way) => {
                format!("Путь {}: {}.", noun(*role).genitive, list(way.iter().map(|&at| self.square(at)), "и"))
            }
            Answer::NoLessons => "Я не нашла серьёзных ошибок, которых избежал бы игрок чуть сильнее.".into(),
            Answer::Standing(None) => "Позиция примерно равная.".into(),
            Answer::Standing(Some((color, lead))) => {
                let state = match lead {
                    Lead::Slight => "немного лучше",
                    Lead::Clear => "заметный перевес",
                    Lead::Winning => "выигранная позиция",
                    Lead::Mating => "есть форсированный мат",
                };
                format!("У {} {state}.", side_genitive(*color))
            }
            Answer::Material(None) => "Материал равный.".into(),
            Answer::Material(Some((color, points))) => {
                format!("По материалу у {} на {points} {} больше.", side_genitive(*color), POINT.after(*points))
            }
        }
    }

    fn coloured(&self, (square, piece): Man) -> String {
        format!("{} на {}", nominative(piece), self.square(square))
    }

    fn men(&self, men: &[Man]) -> String {
        list(men.iter().map(|&(square, piece)| self.placed(piece.role, &[square])), "и")
    }

    fn placed(&self, role: Role, squares: &[Square]) -> String {
        let name = if squares.len() > 1 { noun(role).plural } else { noun(role).nominative };
        format!("{name} на {}", list(squares.iter().map(|&square| self.square(square)), "и"))
    }

    fn within(&self, area: Area) -> String {
        match area {
            Area::File(file) if self.aloud => format!("На вертикали {}", FILES[file as usize]),
            Area::File(file) => format!("На вертикали {file}"),
            Area::Rank(rank) => {
                let ordinals = ["первой", "второй", "третьей", "четвёртой", "пятой", "шестой", "седьмой", "восьмой"];
                format!("На {} горизонтали", ordinals[rank as usize])
            }
            Area::Diagonal(left, right) => format!("На диагонали от {} до {}", self.square(left), self.square(right)),
            Area::Around(square) => format!("Рядом с {}", self.square(square)),
        }
    }

    fn bearing(&self, on: Square, occupant: Option<Piece>, color: Color, men: &[Man]) -> String {
        let ending = if men.len() > 1 { "ют" } else { "ет" };
        let on = self.square(on);
        let by = self.men(men);
        let Some(piece) = occupant else {
            return if men.is_empty() {
                format!("{} поле {on} не атакуют.", side(color))
            } else {
                format!("У {} поле {on} атаку{ending} {by}.", side_genitive(color))
            };
        };
        let object = capitalised(&accusative(piece));
        let stem = if piece.color == color { "защища" } else { "атаку" };
        if men.is_empty() {
            format!("{object} на {on} никто не {stem}ет.")
        } else {
            format!("{object} на {on} {stem}{ending} {by}.")
        }
    }

    fn troubled(&self, trouble: Trouble, color: Color, men: &[Man]) -> String {
        let (some, none) = match trouble {
            Trouble::Attacked => ("под боем", "под боем ничего нет"),
            Trouble::Hanging => (if men.len() == 1 { "висит" } else { "висят" }, "ничего не висит"),
            Trouble::Undefended => ("без защиты", "всё защищено"),
            Trouble::Pinned => ("под связкой", "связанных фигур нет"),
            Trouble::Doubled => ("сдвоены", ""),
            Trouble::Isolated => (if men.len() == 1 { "изолирована" } else { "изолированы" }, ""),
            Trouble::Passed => (if men.len() == 1 { "проходная" } else { "проходные:" }, ""),
        };
        let owner = side_genitive(color);
        if men.is_empty() { format!("У {owner} {none}.") } else { format!("У {owner} {some} {}.", self.men(men)) }
    }

    fn choices(&self, kind: Kind, color: Color, moves: &[Played]) -> String {
        if moves.is_empty() {
            let none = match kind {
                Kind::Legal => "такого х+ода",
                Kind::Captures => "взятий",
                Kind::Checks => "ш+ахов",
                Kind::Mates => "мата в один ход",
                Kind::Threats => "прямых угроз",
            };
            return format!("У {} нет {none}.", side_genitive(color));
        }
        let verb = if kind == Kind::Threats { "грозят" } else { "могут" };
        let moves: Vec<String> = moves.iter().map(|played| self.announced(played, false)).collect();
        format!("{} {verb} сыграть так: {}.", side(color), moves.join("; "))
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
                let noun = noun(role);
                format!(
                    "{} {} не может пойти на {}",
                    noun.agreeing("ваш", "ваша"),
                    noun.nominative,
                    self.square(square)
                )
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
