//! A language's words for moves, and how a transcript in that language sounds.

use super::phoneme::{Phoneme, phonemes};
use crate::blindfold::hearing::word::Word;

/// One language's words for moves. Within a string, `|` separates the ways to say one thing.
pub struct Phrasebook {
    /// The name of the moving piece, by role.
    pub movers: [&'static str; 6],
    pub victims: [&'static str; 6],
    pub files: [&'static str; 8],
    pub from: &'static str,
    pub to: &'static str,
    pub takes: &'static str,
    pub promotes: &'static str,
    pub check: &'static str,
    pub short_castling: &'static str,
    pub long_castling: &'static str,
    /// The word that a recogniser writes as the `0.` of `0.4`.
    pub point: &'static str,
    /// The number words from 0 to 19, and then the tens.
    pub numbers: &'static str,
    /// The sounds of the names of the Latin letters.
    pub letters: &'static str,
    /// The sounds of a word in lower case.
    pub transcribe: fn(&str) -> String,
}

/// How a transcript is read aloud. Both ways are tried, as it does not show whether `95` was said as one number, nor
/// whether `Rokf1` has the letter f in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Whole,
    Spelt,
}

impl Phrasebook {
    /// The sounds of each way to say a thing.
    pub fn ways(&self, choices: &str) -> Vec<Vec<Phoneme>> {
        let sounds = |phrase: &str| phrase.split(' ').map(|word| self.word(word)).collect::<String>();
        choices.split('|').map(|phrase| phonemes(&sounds(phrase)).collect()).collect()
    }

    pub fn pronounce(&self, words: &[Word], delivery: Delivery) -> Vec<Phoneme> {
        let mut sounds = String::new();
        for word in words {
            let lower = word.lower.replace('\'', "");
            let is_initials = lower.len() == 2 && word.written == lower.to_uppercase();
            sounds += &match lower.parse::<usize>() {
                Ok(0) if word.ends_clause => self.word(self.point),
                Ok(number @ 0..20) if delivery == Delivery::Whole => self.number(number),
                Ok(number @ 20..100) if delivery == Delivery::Whole => self.tens(number),
                _ if lower == "x" => self.word(self.takes.split('|').next().unwrap_or_default()),
                _ if !lower.is_ascii() => self.word(&lower),
                _ if is_initials || !lower.contains(['a', 'e', 'i', 'o', 'u', 'y']) => self.spell(&lower),
                _ if delivery == Delivery::Spelt && word.joins_next => {
                    let (stem, letter) = lower.split_at(lower.len() - 1);
                    self.word(stem) + &self.spell(letter)
                }
                _ => self.word(&lower),
            };
        }
        phonemes(&sounds).collect()
    }

    fn word(&self, word: &str) -> String {
        if word.len() == 1 { self.spell(word) } else { (self.transcribe)(word) }
    }

    /// Each Latin letter and each digit by its name.
    fn spell(&self, word: &str) -> String {
        let name = |sign: u8| match sign {
            b'0'..=b'9' => Some(self.number(usize::from(sign - b'0'))),
            _ => self.letters.split(' ').nth(usize::from(sign.checked_sub(b'a')?)).map(str::to_owned),
        };
        word.bytes().filter_map(name).collect()
    }

    fn number(&self, index: usize) -> String {
        self.numbers.split_whitespace().nth(index).map(self.transcribe).unwrap_or_default()
    }

    fn tens(&self, number: usize) -> String {
        let tens = self.number(18 + number / 10);
        if number.is_multiple_of(10) { tens } else { tens + &self.number(number % 10) }
    }
}
