//! Finding words and numbers in a command.

/// The text before the first whole word that is one of `words` in any case, that word, and the text after it.
pub fn split_at_word<'a>(text: &'a str, words: &[&'static str]) -> Option<(&'a str, &'static str, &'a str)> {
    text.split_whitespace().find_map(|found| {
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(found))?;
        let start = found.as_ptr().addr() - text.as_ptr().addr();
        Some((text[..start].trim(), *word, text[start + found.len()..].trim()))
    })
}

/// Any decimal number, rounded towards zero and saturated, as clients send `50.000000` and worse.
pub fn parse_number(text: &str) -> Option<i64> {
    let is_numeric = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    text.parse().ok().or_else(|| text.parse::<f64>().ok().filter(|_| is_numeric).map(|number| number as i64))
}
