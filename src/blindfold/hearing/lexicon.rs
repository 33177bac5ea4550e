//! The words of a move, with their usual mishearings. In these lists a final `*` stands for any ending.

use shakmaty::{CastlingSide, Color, File, Rank, Role};

use super::Whose;
use super::tokens::{Case, Direction, Sense, Token, Which};

const FILES: [&str; 8] = [
    "а эй анна альфа антон a ay aye eh alpha alfa anna able",
    "б бэ бе би борис браво b be bee bea bravo bella baker",
    "ц цэ це с си сэ эс цапля чарли c see sea cee si charlie cesar caesar",
    "д дэ де ди дмитрий дима дельта d dee de di delta david",
    "е э и елена эхо e ee echo eva easy",
    "ф эф фэ еф федор фокстрот f ef eff foxtrot felix fox",
    "г гэ ге ж же жэ жи джи женя гольф григорий g gee jee ji golf gustav george",
    "аш аж эйч х ха ш шура харитон h aitch age ach ache etch edge haitch hotel hector",
];

/// The tens are here because "d2 c3" with a file lost is heard as "d twenty-three".
const RANKS: [&str; 8] = [
    "один одна одну раз единиц* перв* one won first",
    "два две двойк* двадцать втор* two too to twenty second",
    "три тройк* тридцать трет* three tree free thirty third",
    "четыре сорок четверт* four for fore forty fourth",
    "пять пятьдесят пятая пятой пятую пятый five fifty fifth",
    "шесть шестьдесят шестая шестой шестую six sicks sex sixty sixth",
    "семь семьдесят седьм* seven seventy seventh",
    "восемь восемьдесят восьм* eight ate eighty eighth",
];
const TEENS: [&str; 8] = [
    "одиннадцать",
    "двенадцать",
    "тринадцать",
    "четырнадцать",
    "пятнадцать",
    "шестнадцать",
    "семнадцать",
    "восемнадцать",
];
/// Words that a recogniser makes of two.
const FUSED: [(&str, [Token; 2]); 15] = [
    ("едва", [Token::File(File::E), Token::Rank(Rank::Second)]),
    ("опять", [Token::File(File::A), Token::Rank(Rank::Fifth)]),
    ("before befor", [Token::File(File::B), Token::Rank(Rank::Fourth)]),
    ("defy defive", [Token::File(File::D), Token::Rank(Rank::Fifth)]),
    ("seafour", [Token::File(File::C), Token::Rank(Rank::Fourth)]),
    ("rookie rooky brookie rocky", [Token::Piece(Role::Rook, Case::Plain), Token::File(File::E)]),
    ("rugby", [Token::Piece(Role::Rook, Case::Plain), Token::File(File::B)]),
    ("queenie queeny", [Token::Piece(Role::Queen, Case::Plain), Token::File(File::E)]),
    ("quincy", [Token::Piece(Role::Queen, Case::Plain), Token::File(File::C)]),
    ("nighty nightie knightie", [Token::Piece(Role::Knight, Case::Plain), Token::File(File::E)]),
    ("knife", [Token::Piece(Role::Knight, Case::Plain), Token::File(File::F)]),
    ("конец", [Token::Piece(Role::Knight, Case::Nominative), Token::File(File::C)]),
    ("pawnee pony", [Token::Piece(Role::Pawn, Case::Plain), Token::File(File::E)]),
    ("kingy kinky", [Token::Piece(Role::King, Case::Plain), Token::File(File::E)]),
    ("recaptur* retake* отыгр* отбива*", [Token::Takes, Token::Towards(Direction::Back)]),
];
/// Ordinary words that name a file only before a rank.
pub const FILES_BEFORE_RANK: [(&str, File); 5] = [
    ("в ве вэ", File::B),
    ("she", File::C),
    ("he eve eat", File::E),
    ("if of off", File::F),
    ("each itch hutch", File::H),
];

/// By role: English and other forms, then the nominative, accusative and instrumental.
const PIECES: [[&str; 4]; 6] = [
    [
        "pawn pawns pond ponds porn prawn paun pon palm spawn pound пешки пешек пешке пешками пешкам",
        "пешка пешечка спешка",
        "пешку пешечку",
        "пешкой пешечкой пешкою",
    ],
    [
        "knight knights night nights nite horse horses кони коней коню коне конями коням лошади",
        "конь лошадь лошадка конек кон",
        "коня лошадку",
        "конем лошадью лошадкой",
    ],
    [
        "bishop bishops слоны слонов слону слоне слонами слонам офицеры",
        "слон офицер слоник сон салон",
        "слона офицера слоника",
        "слоном офицером слоником",
    ],
    [
        "rook rooks route root rock brook brooke ruck rug ruk roque tower castle ладьи ладье ладей ладьями \
        ладьям туры башни",
        "ладья тура башня ура лада ладя",
        "ладью туру башню",
        "ладьей турой башней",
    ],
    [
        "queen queens quinn lady ферзи ферзю ферзе ферзей ферзями королевы королеве королевами",
        "ферзь королева дама ферз",
        "ферзя королеву даму",
        "ферзем королевой дамой",
    ],
    ["king kings короли королю короле", "король", "короля", "королем"],
];

const MARKERS: &[(&str, Token)] = &[
    ("с со из от перед from front", Token::From),
    ("на в во до to too into onto on at", Token::To),
    ("with using by", Token::With),
    (
        "бьет бью бей бьем бить побить побью побил* берет беру бери берем брать взять взятие возьму возьми возьмем \
         взял* руб* сруб* ест ем ешь съе* забира* забер* забра* кушает снимаю take takes taking took taken captur* \
         eats eat grab grabs kill kills chop chops snatch* nab слопа* сожр* скуша* хвата* сбива* сниму снимаем \
         tex text x :",
        Token::Takes,
    ),
    (
        "trade* trading exchang* swap* размен* обмен* меняю* меняем* меняй* менять* поменя* махн* отдаю отдам отдаем",
        Token::Trades,
    ),
    ("преврат* превращ* promot* underpromot* equals equal becomes become =", Token::Promotes),
    ("проходе passant passent passing ampersand ep", Token::EnPassant),
    ("шах шахом шахую шахует check checks checking", Token::Check),
    ("мат матом матую checkmate mate mates", Token::Mate),
    ("+", Token::Plus),
    ("рокир* ракир* срокир* castle castles castling castled cassel", Token::Castles),
    ("ноль нуль ноля нуля о o zero zeros zeroes oh", Token::Zero),
    (
        "коротк* малая малую маленьк* королевск* short kingside king's",
        Token::Which(Which::Wing(CastlingSide::KingSide)),
    ),
    ("длинн* больш* ферзев* long queenside queen's", Token::Which(Which::Wing(CastlingSide::QueenSide))),
    ("белопольн* light", Token::Which(Which::Light)),
    ("чернопольн* dark", Token::Which(Which::Dark)),
    ("левая левой левую левый левым левого слева left leftmost", Token::Which(Which::Left)),
    ("правая правой правую правый правым правого справа right rightmost", Token::Which(Which::Right)),
    ("углов* углу угла corner", Token::Which(Which::Corner)),
    ("сторон* фланг* side wing", Token::Side),
    ("вперед вверх forward forwards ahead up", Token::Towards(Direction::Forward)),
    ("назад обратно вниз back backward backwards down", Token::Towards(Direction::Back)),
    ("влево налево левее left", Token::Towards(Direction::Left)),
    ("вправо направо правее right", Token::Towards(Direction::Right)),
    (
        "вывожу выведи выводим выведу выходит развива* разовью прыга* прыгн* скачет скачу скакн* закрыва* закроюсь \
         перекрыва* прикроюсь убираю убери уберу ухожу уходит уйду увожу уведу убега* им ею ей bring brings develop \
         develops slide slides jump jumps hop hops leap leaps swing swings block blocks interpose fianchetto \
         escape tuck hide прячу спрячу",
        Token::AnyPiece,
    ),
    (
        "отступ* отхожу отходит отходим отойд* отвожу отведи отведу верни верну возвращ* retreat* return \
        returns withdraw* pull оттяг* оттян* откат*",
        Token::Towards(Direction::Back),
    ),
    ("push* advanc* толка* продви*", Token::Push),
    ("мой моя мою моим моей моего свой свою своим своей своего my our", Token::Owner(Whose::Mine)),
    ("твой твоя твою твоего твоей твоим ваш* его ее их чуж* враж* соперник* противник*", Token::Owner(Whose::Yours)),
    ("your his her their opponent* enemy", Token::Owner(Whose::Yours)),
    ("белый белая белые белых белую белого белой белым белыми white white's", Token::Owner(Whose::Color(Color::White))),
    ("черный черная черные черных черную черного черной черным черными", Token::Owner(Whose::Color(Color::Black))),
    ("black black's", Token::Owner(Whose::Color(Color::Black))),
];

/// Verbs that say no more than that a move is made. None is in a past tense.
pub const VERBS_OF_MOVING: &str = "\
    ходит ходи хожу ходим ходить схожу сходи сходим сходить похожу походи походим пойду пойдет пойдем пойти иду идет \
    иди идем играю играем играет играй играть сыграю сыграем сыграй сыграть делаю делаем делай сделаю сделаем сделай \
    сделать ставлю ставь ставим ставить постав* двиг* двин* подвин* передви* сдви* перемещ* перемест* перестав* \
    перевожу переведи переведу переброс* перебрас* веду ведем провожу проведу проводим прохожу проходим выдви* встает \
    встаю встану встань становит* отвеча* отвечу попробу* пробую рискну жертвую пожертвую жертвуем жертва отправля* \
    отправь объявляю объявлю даю дам дать начнем начну начинаю открываю продолжаю продолжу выбираю шага* шагну \
    move moves moving play plays playing go goes put puts putting place places drop drops start begin open opening \
    try make making do give giving deliver send shift stick park sacrifice sacrifices sac answer reply respond \
    continue pick choose nudge step steps get comes come heads walk walks run runs plant lift lifts";

/// Words that may stand around a move without changing what it means. None tells whose piece it is, or when.
const FILLERS: &str = "\
    а и б же ну так вот тогда теперь сейчас опять снова еще да ладно хорошо окей ок ага угу хм эм ээ эээ алиса \
    пожалуйста давай давайте ка я мы будет пусть пускай пожалуй наверное наверно думаю хочу хотел хотела бы просто это \
    этот эта эту значит итак ход хода ходом поле поля полей клетк* клеточк* шаг шага линии линию вертикал* горизонтал* \
    ряд фигур* тот та котор* тебе вам за ним ней что которая сюда сразу прямо спокойно смело для начала первым мне \
    разок слушай короче типа вобщем общем значится хочется решено прям диагонали по стоящ* свое своими пора конца \
    упора другого другой другую другим другая этого этой этим наконец конечно естественно разумеется блин эх ах ох мм \
    ммм ладненько центр центре себе быстро тихонько потихоньку аккуратно уж таки кстати при к ко a an the that this \
    one it i i'll i'd i'm let let's lets me we we'll will would like want wanna going gonna think guess just then now \
    so well ok okay alright yes yeah and um uh er hmm oh please thanks alice ladya is over out square squares squared \
    space spaces file rank row piece en for of in hand th st nd rd suppose am way past straight away diagonally \
    quickly quietly simply gotta shall guy little here which that's cool great fine sure hey hi umm uhh hm ah ahh mm \
    mmm mhm all nice good onward own course obviously definitely things off other another towards toward ugh wow aha \
    anyway finally again also very really totally safety along across through near center centre middle home kindly \
    sir yep yup alrighty righto";

pub fn is_entry(entry: &str, word: &str) -> bool {
    entry.strip_suffix('*').map_or(entry == word, |stem| word.starts_with(stem))
}

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| is_entry(entry, word))
}

pub fn is_rank(word: &str) -> bool {
    RANKS.iter().any(|list| is_listed(list, word))
}

pub fn piece(word: &str) -> Option<(Role, Case)> {
    let cases = [Case::Plain, Case::Nominative, Case::Accusative, Case::Instrumental];
    PIECES
        .iter()
        .zip(Role::ALL)
        .find_map(|(forms, role)| Some((role, cases[forms.iter().position(|list| is_listed(list, word))?])))
}

/// All that a lower-case word can mean in a move.
pub fn senses(word: &str) -> Vec<Sense> {
    let find = |lists: &[&str; 8]| lists.iter().position(|list| is_listed(list, word));
    let mut senses: Vec<Sense> = [
        find(&FILES).map(|index| Token::File(File::ALL[index])),
        find(&RANKS).map(|index| Token::Rank(Rank::ALL[index])),
        piece(word).map(|(role, case)| Token::Piece(role, case)),
    ]
    .into_iter()
    .flatten()
    .chain(MARKERS.iter().filter(|(list, _)| is_listed(list, word)).map(|&(_, token)| token))
    .map(|token| Sense::plain(&[token]))
    .collect();
    senses.extend(find(&TEENS).map(|index| Sense::plain(&[Token::Rank(Rank::First), Token::Rank(Rank::ALL[index])])));
    senses.extend(FUSED.iter().filter(|(list, _)| is_listed(list, word)).map(|(_, tokens)| Sense::plain(tokens)));
    if senses.is_empty() {
        senses.extend(run_together(word).map(|tokens| Sense::plain(&tokens)));
    }
    if senses.is_empty() && !word.is_ascii() {
        senses.extend(piece_and_file(word).map(|tokens| Sense::plain(&tokens)));
    }
    if matches!(word, "two" | "2") {
        senses.push(Sense::far_fetched(&[Token::To]));
    }
    if is_listed(FILLERS, word) || is_listed(VERBS_OF_MOVING, word) {
        senses.push(Sense { tokens: Vec::new(), far_fetched: word == "one" });
    }
    senses
}

/// As in «коньжэ».
fn piece_and_file(word: &str) -> Option<[Token; 2]> {
    let mut names = ["пешка", "конь", "слон", "ладья", "ферзь", "король"].into_iter().zip(Role::ALL);
    let (rest, role) = names.find_map(|(name, role)| Some((word.strip_prefix(name)?, role)))?;
    let file = FILES.iter().position(|list| is_listed(list, rest))?;
    Some([Token::Piece(role, Case::Nominative), Token::File(File::ALL[file])])
}

/// A Russian square written as one word, such as «ечетыре».
fn run_together(word: &str) -> Option<[Token; 2]> {
    let mut ranks = ["один", "два", "три", "четыре", "пять", "шесть", "семь", "восемь"].into_iter().zip(Rank::ALL);
    let (name, rank) = ranks.find_map(|(number, rank)| Some((word.strip_suffix(number)?, rank)))?;
    let file = FILES.iter().position(|list| is_listed(list, name))?;
    Some([Token::File(File::ALL[file]), Token::Rank(rank)])
}
