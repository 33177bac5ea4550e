//! The words of a move, with their usual mishearings. In these lists a final `*` stands for any ending.

use shakmaty::{CastlingSide, File, Rank, Role};

use super::tokens::{Case, Sense, Token};

const FILES: [&str; 8] = [
    "а эй анна альфа антон a ay aye eh alpha alfa anna able",
    "б бэ бе би борис браво b be bee bea bravo bella baker",
    "ц цэ це с си сэ эс цапля чарли c see sea cee charlie cesar caesar",
    "д дэ де ди дмитрий дима дельта d dee de delta david",
    "е э и елена эхо e ee echo eva easy",
    "ф эф фэ еф федор фокстрот f ef eff foxtrot felix fox",
    "г гэ ге ж же жэ жи джи женя гольф григорий g gee jee golf gustav george",
    "аш аж эйч х ха ш шура харитон h aitch age haitch hotel hector",
];

/// The tens are here because "d2 c3" with a file lost is heard as "d twenty-three".
const RANKS: [&str; 8] = [
    "один одна одну раз единиц* перв* one won first",
    "два две двойк* двадцать втор* two too to twenty second",
    "три тройк* тридцать трет* three tree free thirty third",
    "четыре сорок четверт* four for fore forty fourth",
    "пять пятьдесят пятая пятой пятую пятый five fifty fifth",
    "шесть шестьдесят шестая шестой шестую six sicks sixty sixth",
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
const SQUARES: [(&str, File, Rank); 3] =
    [("едва", File::E, Rank::Second), ("опять", File::A, Rank::Fifth), ("before", File::B, Rank::Fourth)];

/// By role: English and other forms, then the nominative, accusative and instrumental.
const PIECES: [[&str; 4]; 6] = [
    [
        "pawn pawns pond ponds porn prawn paun pon пешки пешек пешке",
        "пешка пешечка спешка",
        "пешку пешечку",
        "пешкой пешечкой пешкою",
    ],
    [
        "knight knights night nights nite horse кони коней коню коне лошади",
        "конь лошадь лошадка конек кон",
        "коня лошадку",
        "конем лошадью лошадкой",
    ],
    [
        "bishop bishops слоны слонов слону слоне офицеры",
        "слон офицер слоник сон салон",
        "слона офицера слоника",
        "слоном офицером слоником",
    ],
    [
        "rook rooks rock brook brooke ruck rug tower castle ладьи ладье ладей туры башни",
        "ладья тура башня ура лада ладя",
        "ладью туру башню",
        "ладьей турой башней",
    ],
    [
        "queen queens ферзи ферзю ферзе ферзей королевы",
        "ферзь королева дама ферз",
        "ферзя королеву даму",
        "ферзем королевой дамой",
    ],
    ["king kings короли королю короле", "король", "короля", "королем"],
];

const MARKERS: [(&str, Token); 14] = [
    ("с со из от from", Token::From),
    ("на в во до to too into onto on at", Token::To),
    ("with using by", Token::With),
    (
        "бьет бью бей бьем бить побить побью берет беру бери берем брать взять взятие возьму возьми взял взяла руб* \
         сруб* ест ем ешь съе* забира* забер* забрать кушает take takes taking took captur* recaptur* eats eat x",
        Token::Takes,
    ),
    ("преврат* превращ* promot* underpromot* equals equal becomes become =", Token::Promotes),
    ("проход* passant passing ep", Token::EnPassant),
    ("шах шахом мат матом check checkmate mate", Token::Check),
    ("рокир* ракир* срокир* castle castles castling", Token::Castles),
    ("ноль нуль ноля нуля о o zero zeros zeroes oh", Token::Zero),
    ("коротк* малая малую маленьк* королевск* short kingside king's", Token::Wing(CastlingSide::KingSide)),
    ("длинн* больш* ферзев* long queenside queen's", Token::Wing(CastlingSide::QueenSide)),
    ("сторон* фланг* side wing", Token::Side),
    (":", Token::Takes),
    ("+", Token::Check),
];

/// Words that may stand around a move without making it chatter.
const FILLERS: &str = "\
    а и б же ну так вот тогда теперь сейчас потом затем дальше опять снова еще да ладно хорошо окей ок ага угу хм эм ээ \
    эээ алиса пожалуйста давай давайте ка я мой моя мою моим моей моего свой свою своим своей своего твой твою твоего \
    ваш вашу вашего его ее мы будет пусть пускай пожалуй наверное наверно думаю хочу хотел бы просто это этот эта эту \
    значит итак ход хода ходом ходит ходи хожу ходим ходить схожу сходи сходим сходить похожу походи походить пойду \
    пойдет пойдем пойти иду идет иди идем играю играем играет играй сыгра* делаю делаем делай сдела* ставлю ставь \
    ставим постав* двиг* двину подвин* передви* продвин* перемещ* перемест* перевожу переведи вывожу выведи выводим \
    развиваю отступ* отхожу отойд* отвожу убираю ухожу прыга* прыгн* отвеча* отвечу попробую объявляю даю закрываюсь \
    вперед назад обратно поле поля клетк* линии вертикал* горизонтал* фигур* бел* черн* тот та котор* тебе за \
    a an the my your his its our that this one it i i'll i'd i'm let let's lets me we will would like want wanna going \
    gonna think guess just then now next so well ok okay alright right yes yeah and um uh er hmm oh please thanks \
    alice ladya move moves moving play plays playing go goes put puts place push pushes advance advances bring \
    develop retreat retreats slide jump jumps try make do is up over out back forward square file rank piece white \
    black en for of in give giving";

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry.strip_suffix('*').map_or(entry == word, |stem| word.starts_with(stem)))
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
    let square = SQUARES.iter().find(|(spelling, ..)| *spelling == word);
    senses.extend(square.map(|&(_, file, rank)| Sense::plain(&[Token::File(file), Token::Rank(rank)])));
    if matches!(word, "two" | "2") {
        senses.push(Sense::far_fetched(&[Token::To]));
    }
    if is_listed(FILLERS, word) {
        senses.push(Sense { tokens: Vec::new(), far_fetched: word == "one" });
    }
    senses
}
