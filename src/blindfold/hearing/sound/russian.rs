//! How Russian moves are said, and how Russian spelling sounds.

use super::english;
use super::phrasebook::Phrasebook;

pub const PHRASEBOOK: Phrasebook = Phrasebook {
    movers: ["пешка|пешкой", "конь|конем", "слон|слоном", "ладья|ладьей", "ферзь|ферзем", "король|королем"],
    victims: ["пешку", "коня", "слона", "ладью", "ферзя", "короля"],
    files: ["а", "бэ", "цэ|си", "дэ", "е", "эф", "жэ|гэ|джи", "аш|ха"],
    from: "с",
    to: "на",
    takes: "бьет|берет|бьет на|берет на",
    promotes: "превращение в|в",
    check: "шах|мат",
    short_castling: "короткая рокировка|рокировка в короткую сторону",
    long_castling: "длинная рокировка|рокировка в длинную сторону",
    point: "ноль",
    numbers: "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать \
        четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать тридцать сорок пятьдесят \
        шестьдесят семьдесят восемьдесят девяносто",
    letters: "a be tse de e ef ʒe aʃ i ʒi ka el em en o pe ku er es te u ve ve iks i zet",
    transcribe,
};

/// The sounds of the letters from а to я. Softness is left out. Spelling shows no stress, so о and и have the
/// sounds that they have without it, near to а and е.
const SOUNDS: &str = "a,b,v,g,d,e,ʒ,z,ɪ,j,k,l,m,n,ə,p,r,s,t,u,f,h,ts,tʃ,ʃ,ʃ,,ɪ,,e,u,a";

fn transcribe(word: &str) -> String {
    if word.is_ascii() {
        return (english::PHRASEBOOK.transcribe)(word);
    }
    word.chars().filter_map(|letter| SOUNDS.split(',').nth((letter as usize).checked_sub('а' as usize)?)).collect()
}
