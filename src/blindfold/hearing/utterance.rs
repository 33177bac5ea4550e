//! What the player said: its words, and every way to read them as tokens.

use shakmaty::Square;

use super::description::spots;
use super::lexicon::is_listed;
use super::tokens::{Sense, Token};
use super::word::{Word, is_digits};

/// No move or request takes more, and the bounds keep any input cheap.
const MOST_WORDS: usize = 40;
const MOST_READINGS: usize = 2048;

const NUMBERS: [(&str, u32); 31] = [
    ("один одна перв* one first", 1),
    ("два две втор* two second", 2),
    ("три трет* three third", 3),
    ("четыре четверт* four", 4),
    ("пять пятый пятом five", 5),
    ("шесть шесто* six", 6),
    ("семь седьм* seven", 7),
    ("восемь восьм* eight", 8),
    ("девять девят* nine", 9),
    ("десят* ten", 10),
    ("одиннадцат* eleven", 11),
    ("двенадцат* twelve", 12),
    ("тринадцат* thirteen", 13),
    ("четырнадцат* fourteen", 14),
    ("пятнадцат* fifteen", 15),
    ("шестнадцат* sixteen", 16),
    ("семнадцат* seventeen", 17),
    ("восемнадцат* eighteen", 18),
    ("девятнадцат* nineteen", 19),
    ("двадцат* twenty", 20),
    ("пятьдесят fifty", 50),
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

pub struct Utterance {
    /// In lower case, with е for ё, split at punctuation and between letters and digits.
    words: Vec<String>,
    pub is_question: bool,
    pub readings: Vec<Sense>,
}

impl Utterance {
    pub fn new(text: &str) -> Self {
        let runs = split(without_move_number(text));
        let words: Vec<String> =
            runs.iter().map(|run| run.to_lowercase().replace('ё', "е").replace('’', "'")).collect();
        let mut readings = vec![Sense::plain(&[])];
        for (index, run) in runs.iter().enumerate() {
            let neighbour = |offset| words.get(index.checked_add_signed(offset)?).map(String::as_str);
            let senses =
                Word { written: run, lower: &words[index], before: neighbour(-1), after: neighbour(1) }.senses(&words);
            if readings.len() * senses.len() > MOST_READINGS {
                readings.clear();
            }
            let join = |start: &Sense, end: &Sense| Sense {
                tokens: [&start.tokens[..], &end.tokens[..]].concat(),
                far_fetched: start.far_fetched || end.far_fetched,
            };
            readings = readings.iter().flat_map(|start| senses.iter().map(move |end| join(start, end))).collect();
        }
        let is_question = text.contains('?') && !text.contains("!?") && !text.contains("?!");
        Self { words, is_question, readings }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Whether any word is in a list of the lexicon's form.
    pub fn has(&self, list: &str) -> bool {
        self.words().any(|word| is_listed(list, word))
    }

    pub fn has_only(&self, list: &str) -> bool {
        self.words().all(|word| is_listed(list, word))
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        self.readings.iter().flat_map(|reading| reading.tokens.iter().copied())
    }

    /// The last square that is named.
    pub fn square(&self) -> Option<Square> {
        self.readings
            .iter()
            .find_map(|reading| spots(&reading.tokens).iter().rev().find_map(|placed| placed.spot.square()))
    }

    /// The number in digits, or the sum of the number words.
    pub fn number(&self) -> Option<u32> {
        let in_digits = self.words().find(|word| is_digits(word));
        in_digits.map(|digits| digits.parse().unwrap_or(u32::MAX)).or_else(|| {
            self.words().fold(None, |sum: Option<u32>, word| {
                let scale =
                    [("hundred", 100), ("thousand тысяч*", 1000)].into_iter().find(|(list, _)| is_listed(list, word));
                let term = NUMBERS.iter().rev().find(|(list, _)| is_listed(list, word));
                match (scale, term) {
                    (Some((_, scale)), _) => Some(sum.map_or(scale, |sum| sum / scale * scale + sum % scale * scale)),
                    (None, Some((_, term))) => Some(sum.unwrap_or(0) + term),
                    (None, None) => sum,
                }
            })
        })
    }
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) && rest.contains(char::is_alphanumeric) { rest } else { text }
}

/// Runs of letters, runs of digits, and the signs of notation. Too many give none.
fn split(text: &str) -> Vec<String> {
    let text = text.replace("e.p", " ep").replace('×', "x").replace(": ", " ");
    let mut runs: Vec<String> = Vec::new();
    let mut previous = ' ';
    for character in text.chars() {
        let is_letter = |c: char| c.is_alphabetic();
        let joins_letters = is_letter(character) && (is_letter(previous) || "'’".contains(previous))
            || "'’".contains(character) && is_letter(previous);
        let continues = joins_letters || character.is_ascii_digit() && previous.is_ascii_digit();
        match runs.last_mut() {
            Some(run) if continues => run.push(character),
            _ if character.is_alphanumeric() || ":=+".contains(character) => runs.push(character.into()),
            _ => {
                previous = ' ';
                continue;
            }
        }
        if runs.len() > MOST_WORDS {
            return Vec::new();
        }
        previous = character;
    }
    runs
}
