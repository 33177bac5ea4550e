//! The words of a move, with their usual mishearings.

use shakmaty::{CastlingSide, Color, File, Rank, Role};

use super::*;
use crate::blindfold::hearing::Whose;
use crate::blindfold::hearing::tokens::{Case, Direction, Sense, Token, Which};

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
/// Single words that stand for two tokens, mostly because a recogniser has run two words together.
const FUSED: [(&str, [Token; 2]); 7] = [
    ("едва", [Token::File(File::E), Token::Rank(Rank::Second)]),
    ("опять", [Token::File(File::A), Token::Rank(Rank::Fifth)]),
    ("before", [Token::File(File::B), Token::Rank(Rank::Fourth)]),
    ("rookie", [Token::Piece(Role::Rook, Case::Plain), Token::File(File::E)]),
    ("knife", [Token::Piece(Role::Knight, Case::Plain), Token::File(File::F)]),
    ("конец", [Token::Piece(Role::Knight, Case::Nominative), Token::File(File::C)]),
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
/// Words that sound like "d". They are so common that they name the d-file only in a move's last square.
pub const SOUNDS_OF_D: &str = "the где до да";
/// "Too" may be a misheard rank 2, but after a square it means "also".
pub const ALSO: &str = "too";

/// By role: English and other forms, then the nominative, accusative and instrumental.
const PIECES: [[&str; 4]; 6] = [
    ["pawn pawns пешки пешек пешке пешками пешкам", "пешка пешечка", "пешку пешечку", "пешкой пешечкой пешкою"],
    [
        "knight knights horse horses horsey horsie кони коней коню коне конями коням лошади",
        "конь лошадь лошадка конек",
        "коня лошадку",
        "конем лошадью лошадкой",
    ],
    [
        "bishop bishops слоны слонов слону слоне слонами слонам офицеры",
        "слон офицер слоник",
        "слона офицера слоника",
        "слоном офицером слоником",
    ],
    [
        "rook rooks tower castle ладьи ладье ладей ладьями \
        ладьям туры башни",
        "ладья тура башня",
        "ладью туру башню",
        "ладьей турой башней",
    ],
    [
        "queen queens lady ферзи ферзю ферзе ферзей ферзями королевы королеве королевами",
        "ферзь королева дама",
        "ферзя королеву даму",
        "ферзем королевой дамой",
    ],
    ["king kings короли королю короле", "король", "короля", "королем"],
];

/// What recognisers often write for a piece, by role. Questions need these too; any other mishearing of a move is
/// left to `sound`.
const MISHEARD_PIECES: [&str; 6] = [
    "pond ponds porn prawn palm spawn pound спешка",
    "night nights кон",
    "сон салон",
    "route root rock rocks brook brooke ура лада",
    "quinn",
    "",
];

const MARKERS: &[(&str, Token)] = &[
    ("с со из от перед from front", Token::From),
    ("на в во до to too into onto on at", Token::To),
    ("with using by", Token::With),
    (
        "trade* trading exchang* swap* размен* обмен* меняю* меняем* меняй* менять* поменя* махн* отдаю отдам отдаем",
        Token::Trades,
    ),
    ("преврат* превращ* promot* underpromot* equals equal becomes become =", Token::Promotes),
    ("проходе passant passent passing ampersand ep", Token::EnPassant),
    ("+", Token::Plus),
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
        "вывожу выведи выводим выведу выходит развива* разовью прыга* прыгн* скачет скачу скакн* убираю убери уберу \
         ухожу уходит уйду уйти увожу уведу убега* убежать сбежать им ею ей bring brings develop develops slide slides \
         jump* hop hops leap leaps swing swings fianchetto escape tuck hide прячу спрячу",
        Token::AnyPiece,
    ),
    (
        "отступ* отхожу отходит отходим отойд* отойти отвожу отведи отведу верни верну возвращ* retreat* return \
        returns withdraw* pull оттяг* оттян* откат*",
        Token::Towards(Direction::Back),
    ),
    ("push* advanc* толка* продви*", Token::Push),
    ("block blocks interpose закрыва* закро* закрыться перекрыва* перекро* прикро* заслон*", Token::Blocks),
];
/// The tokens whose words are listed in the vocabulary, each with its idea there.
const OF_IDEAS: [(Ideas, Token); 8] = [
    (TAKE, Token::Takes),
    (CHECK, Token::Check),
    (MATE, Token::Mate),
    (CASTLE, Token::Castles),
    (MY, Token::Owner(Whose::Mine)),
    (YOUR, Token::Owner(Whose::Yours)),
    (WHITE, Token::Owner(Whose::Color(Color::White))),
    (BLACK, Token::Owner(Whose::Color(Color::Black))),
];

pub fn piece(word: &str) -> Option<(Role, Case)> {
    let cases = [Case::Plain, Case::Nominative, Case::Accusative, Case::Instrumental];
    let named =
        |(forms, role): ([&str; 4], _)| Some((role, cases[forms.iter().position(|list| is_listed(list, word))?]));
    let misheard = || {
        let role = Role::ALL[MISHEARD_PIECES.iter().position(|list| is_listed(list, word))?];
        Some((role, if word.is_ascii() { Case::Plain } else { Case::Nominative }))
    };
    PIECES.into_iter().zip(Role::ALL).find_map(named).or_else(misheard)
}

pub fn is_mishearing(word: &str) -> bool {
    MISHEARD_PIECES.iter().any(|list| is_listed(list, word))
}

pub fn name(role: Role) -> &'static str {
    PIECES[role as usize - 1][0].split(' ').next().unwrap_or_default()
}

/// All that a lower-case word with these ideas can mean in a move.
pub fn senses(word: &str, ideas: Ideas) -> Vec<Sense> {
    let has = |any| !ideas.is_disjoint(any);
    let find = |lists: &[&str; 8]| lists.iter().position(|list| is_listed(list, word));
    let mut senses: Vec<Sense> = [
        find(&FILES).map(|index| Token::File(File::ALL[index])),
        find(&RANKS).map(|index| Token::Rank(Rank::ALL[index])),
        piece(word).map(|(role, case)| Token::Piece(role, case)),
    ]
    .into_iter()
    .flatten()
    .chain(MARKERS.iter().filter(|(list, _)| is_listed(list, word)).map(|&(_, token)| token))
    .chain(OF_IDEAS.iter().filter(|&&(idea, _)| has(idea)).map(|&(_, token)| token))
    .map(|token| Sense::plain(&[token]))
    .collect();
    let teen = numbers::term(word)
        .filter(|_| word.ends_with("надцать"))
        .and_then(|teen| Rank::ALL.get(teen.checked_sub(11)? as usize));
    senses.extend(teen.map(|&rank| Sense::plain(&[Token::Rank(Rank::First), Token::Rank(rank)])));
    senses.extend(FUSED.iter().filter(|(list, _)| is_listed(list, word)).map(|(_, tokens)| Sense::plain(tokens)));
    if senses.is_empty() && !word.is_ascii() {
        senses.extend(run_together(word).map(|tokens| Sense::plain(&tokens)));
    }
    if matches!(word, "two" | "2") {
        senses.push(Sense::far_fetched(&[Token::To]));
    }
    if has(FILLER | IDLE) || has(MOVE) && !has(PAST) && senses.is_empty() {
        senses.push(Sense { tokens: Vec::new(), far_fetched: word == "one" });
    }
    senses
}

/// A file that is written as one word with its rank or its piece: «ечетыре», «коньжэ».
fn run_together(word: &str) -> Option<[Token; 2]> {
    let file = |name| Some(Token::File(File::ALL[FILES.iter().position(|list| is_listed(list, name))?]));
    let first = |list: &'static str| list.split(' ').next().unwrap_or_default();
    let square = |(list, rank)| Some([file(word.strip_suffix(first(list))?)?, Token::Rank(rank)]);
    let placed = |([_, names, ..], role): ([_; 4], _)| {
        Some([Token::Piece(role, Case::Nominative), file(word.strip_prefix(first(names))?)?])
    };
    RANKS.into_iter().zip(Rank::ALL).find_map(square).or_else(|| PIECES.into_iter().zip(Role::ALL).find_map(placed))
}

/// Whether a Russian verb is in the second person: «ходишь», but not the imperative «съешь».
pub fn is_second_person(word: &str) -> bool {
    ["ешь", "ишь", "ешься"].iter().any(|ending| word.ends_with(ending)) && word.chars().count() > 5
}

pub fn is_third_person(word: &str) -> bool {
    ["s", "ет", "ит", "ется"].iter().any(|ending| word.ends_with(ending))
}

pub fn is_past(verb: &str) -> bool {
    let stem = verb.strip_suffix("ся").or(verb.strip_suffix("сь")).unwrap_or(verb);
    let stem = stem.strip_suffix(['а', 'и', 'о']).unwrap_or(stem);
    stem.ends_with('л') && stem.chars().count() > 3 || verb.ends_with("ed") && verb.len() > 4 && verb != "squared"
}
