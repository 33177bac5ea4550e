//! Numbers in digits and in words.

use super::lexicon::is_listed;
use super::runs::is_digits;

const NUMBERS: [(&str, u32); 36] = [
    ("один одна одну одно перв* one first once", 1),
    ("два две двух пару пара дважды оба втор* two second twice couple both", 2),
    ("три трех трижды трет* three third", 3),
    ("четыре четырех четверт* four fourth", 4),
    ("пять пяти пятый пятом пятому пятого пятая пятой пятую five fifth", 5),
    ("шесть шести шесто* шестая шестую six sixth", 6),
    ("семь семи седьм* seven seventh", 7),
    ("восемь восьм* eight eighth", 8),
    ("девят* nine ninth", 9),
    ("десят* ten tenth", 10),
    ("одиннадцат* eleven*", 11),
    ("двенадцат* twelve twelfth", 12),
    ("тринадцат* thirteen*", 13),
    ("четырнадцат* fourteen*", 14),
    ("пятнадцат* fifteen*", 15),
    ("шестнадцат* sixteen*", 16),
    ("семнадцат* seventeen*", 17),
    ("восемнадцат* eighteen*", 18),
    ("девятнадцат* nineteen*", 19),
    ("двадцат* twenty", 20),
    ("тридцат* thirty", 30),
    ("сорок* forty", 40),
    ("пятьдесят fifty", 50),
    ("шестьдесят sixty", 60),
    ("семьдесят seventy", 70),
    ("восемьдесят eighty", 80),
    ("сто", 100),
    ("двести", 200),
    ("триста", 300),
    ("четыреста", 400),
    ("пятьсот", 500),
    ("шестьсот", 600),
    ("семьсот", 700),
    ("восемьсот", 800),
    ("девятьсот", 900),
    ("полторы", 1500),
];
const SCALES: [(&str, u32); 2] = [("hundred", 100), ("thousand тысяч*", 1000)];

/// The value of one word.
pub fn term(word: &str) -> Option<u32> {
    if is_digits(word) {
        return Some(word.parse().unwrap_or(u32::MAX));
    }
    NUMBERS.iter().rev().chain(&SCALES).find(|(list, _)| is_listed(list, word)).map(|&(_, value)| value)
}

/// The sum of number words, as in «тысяча двести пятьдесят» or "fifteen hundred".
pub fn sum<'a>(words: impl Iterator<Item = &'a str>) -> Option<u32> {
    words.fold(None, |sum: Option<u32>, word| {
        let value = term(word)?;
        Some(match sum {
            Some(sum) if SCALES.iter().any(|(list, _)| is_listed(list, word)) => {
                (sum / value * value).saturating_add(sum % value * value)
            }
            _ => sum.unwrap_or(0).saturating_add(value),
        })
    })
}

pub fn is_ordinal(word: &str) -> bool {
    is_listed("first second third перв* втор* трет* четверт* пято* пяты* пятая пятую шесто* шестая шестую", word)
        || is_listed("седьм* восьмо* восьмая восьмую", word)
        || word.ends_with("th")
}
