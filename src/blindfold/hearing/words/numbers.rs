//! Numbers in digits and in words.

use super::is_listed;

/// From 1 to 19. A comma divides the numbers.
const UNITS: &str = "один одна одну одно перв* one first once, два две двух пару пара дважды оба втор* two second \
    twice couple both, три трех трижды трет* three third, четыре четырех четверт* four fourth, пять пяти пятый пятом \
    пятому пятого пятая пятой пятую five fifth, шесть шести шесто* шестая шестую six sixth, семь семи седьм* seven \
    seventh, восемь восьм* eight eighth, девят* nine ninth, десят* ten tenth, одиннадцат* eleven*, двенадцат* twelve \
    twelfth, тринадцат* thirteen*, четырнадцат* fourteen*, пятнадцат* fifteen*, шестнадцат* sixteen*, семнадцат* \
    seventeen*, восемнадцат* eighteen*, девятнадцат* nineteen*";
/// From 20 to 80.
const TENS: &str = "двадцат* twenty, тридцат* thirty, сорок* forty, пятьдесят fifty, шестьдесят sixty, семьдесят \
    seventy, восемьдесят eighty";
/// From 100 to 900.
const HUNDREDS: &str = "сто, двести, триста, четыреста, пятьсот, шестьсот, семьсот, восемьсот, девятьсот";
const SCALES: [(&str, u32); 2] = [("hundred", 100), ("thousand тысяч*", 1000)];

/// The value of one word.
pub fn term(word: &str) -> Option<u32> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(word.parse().unwrap_or(u32::MAX));
    }
    let number =
        |table: &str| (1..).zip(table.split(',')).filter(|(_, list)| is_listed(list, word)).map(|found| found.0).last();
    let tables = [(UNITS, 0, 1), (TENS, 10, 10), (HUNDREDS, 0, 100), ("полторы", 0, 1500)];
    tables.into_iter().rev().find_map(|(table, base, step)| Some(base + step * number(table)?)).or_else(|| scale(word))
}

fn scale(word: &str) -> Option<u32> {
    SCALES.iter().find(|(list, _)| is_listed(list, word)).map(|&(_, value)| value)
}

/// The sum of number words, as in «тысяча двести пятьдесят» or "fifteen hundred".
pub fn sum<'a>(words: impl Iterator<Item = &'a str>) -> Option<u32> {
    words.fold(None, |sum: Option<u32>, word| {
        let value = term(word)?;
        Some(match sum {
            Some(sum) if scale(word).is_some() => (sum / value * value).saturating_add(sum % value * value),
            _ => sum.unwrap_or(0).saturating_add(value),
        })
    })
}
