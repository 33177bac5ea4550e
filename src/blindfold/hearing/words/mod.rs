//! Every word that Ladya knows. The rest of `hearing` speaks only of their ideas and senses.

mod english;
pub mod homonyms;
pub mod lexicon;
pub mod numbers;
pub mod orders;
mod russian;
mod vocabulary;

pub use vocabulary::*;

/// Each idea with a list of its words. Both languages count at once, since a recogniser may mix them in one phrase.
pub fn word_lists() -> impl Iterator<Item = &'static (Ideas, &'static str)> {
    english::WORDS.iter().chain(russian::WORDS)
}

/// A final `*` in an entry stands for any ending.
pub fn is_entry(entry: &str, word: &str) -> bool {
    entry.strip_suffix('*').map_or(entry == word, |stem| word.starts_with(stem))
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| is_entry(entry, word))
}
