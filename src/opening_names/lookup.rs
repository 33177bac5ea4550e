//! The opening that a player means by an ECO code, or by a name in English or Russian.
//!
//! Among the names that contain all the player's words, the one that most games reach wins, with a bonus for a whole
//! family and a penalty for each word left unsaid. So "Sicilian" is not the Sicilian Invitation, nor "Fried Liver" the
//! Anti-Fried Liver.

use std::sync::LazyLock;

use super::{NamedLine, Opening, english, named_lines, russian};
use crate::language::Language;
use crate::text::{plain_words, quote};

/// These three multiply the number of games that reach a name, to rank it.
const FOR_A_FAMILY: f64 = 8.0;
const FOR_THE_EXACT_NAME: f64 = 100.0;
const FOR_AN_UNSAID_WORD: f64 = 1.0 / 30.0;
/// No opening's name has this many words.
const MOST_WORDS: usize = 32;
const NAMES_SUGGESTED: usize = 5;
/// A misspelt word is matched with the words that share this many of its first letters.
const LETTERS_ALIKE: usize = 3;

/// Stems, in their order.
type Words = Vec<String>;

struct Name {
    line: &'static NamedLine,
    /// The family and each variation, in English, and in Russian where that is known.
    parts: Vec<[Words; 2]>,
}

struct Index {
    names: Vec<Name>,
    /// Words that say nothing, such as "variation".
    fillers: Words,
    /// Words that players leave out, such as "defence".
    kinds: Words,
    /// What players say, and the list's words for it.
    nicknames: Vec<(Words, Words)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| Index {
    names: named_lines().iter().map(Name::new).collect(),
    fillers: [english::FILLERS, russian::FILLERS].map(stems).concat(),
    kinds: [english::KINDS, russian::KINDS].map(stems).concat(),
    nicknames: english::NICKNAMES
        .iter()
        .chain(russian::NICKNAMES)
        .map(|(said, meant)| (stems(said), stems(meant)))
        .collect(),
});

#[derive(Debug, thiserror::Error)]
#[error("no opening is called {}; the nearest are: {}", quote(.0), self.nearest(Language::English))]
pub struct UnknownOpening(pub String);

impl UnknownOpening {
    /// The names most like the unknown one, separated by semicolons.
    pub fn nearest(&self, language: Language) -> String {
        let mut names = Vec::from_iter(nearest(&self.0).into_iter().map(|opening| opening.name(language)));
        names.dedup();
        names.join("; ")
    }
}

pub fn find(name: &str) -> Option<&'static NamedLine> {
    by_eco_code(name).or_else(|| by_words(name))
}

/// The line that most games reach among those with the code.
fn by_eco_code(code: &str) -> Option<&'static NamedLine> {
    let lines = named_lines().iter().filter(|line| line.opening.eco.eq_ignore_ascii_case(code.trim()));
    lines.max_by_key(|line| (line.games, std::cmp::Reverse(line.moves.len())))
}

fn by_words(name: &str) -> Option<&'static NamedLine> {
    let said = stems(name);
    let telling = Vec::from_iter(said.iter().filter(|word| INDEX.is_telling(word)).cloned());
    let meaning =
        |words: &[String]| INDEX.nicknames.iter().find(|(nick, _)| nick == words).map(|(_, meant)| meant.clone());
    let word_by_word = || said.chunks(1).flat_map(|word| meaning(word).unwrap_or_else(|| word.to_vec())).collect();
    if telling.is_empty() {
        return None;
    }
    let meant = meaning(&said).or_else(|| meaning(&telling));
    INDEX.best(meant.as_ref().unwrap_or(&said)).or_else(|| INDEX.best(&word_by_word()))
}

/// The names whose last part has the most words that begin as the given ones do, the commonest first.
fn nearest(name: &str) -> Vec<Opening> {
    let start = |word: &String| String::from_iter(word.chars().take(LETTERS_ALIKE));
    let starts = Vec::from_iter(stems(name).iter().filter(|word| INDEX.is_telling(word)).map(start));
    let mut names = Vec::from_iter(&INDEX.names);
    names.sort_by_cached_key(|name| {
        let last = name.parts.last().into_iter().flatten().flatten();
        let alike = starts.iter().filter(|said| last.clone().any(|word| start(word) == **said));
        std::cmp::Reverse((alike.count(), name.line.games))
    });
    names.iter().take(NAMES_SUGGESTED).map(|name| name.line.opening).collect()
}

fn stems(text: &str) -> Words {
    plain_words(text).iter().take(MOST_WORDS).map(|word| russian::stem(&english::stem(word)).to_owned()).collect()
}

impl Name {
    fn new(line: &'static NamedLine) -> Self {
        let part = |(index, english): (usize, &str)| {
            let russian = if index == 0 { russian::family(english) } else { russian::variation(english) };
            [english, russian.unwrap_or(english)].map(stems)
        };
        Self { line, parts: line.opening.english.split([':', ',']).map(str::trim).enumerate().map(part).collect() }
    }

    fn is_exactly(&self, said: &Words) -> bool {
        (0..2).any(|language| self.parts.iter().flat_map(|part| &part[language]).eq(said))
    }
}

impl Index {
    fn is_telling(&self, word: &String) -> bool {
        !self.fillers.contains(word) && !self.kinds.contains(word)
    }

    fn best(&self, said: &Words) -> Option<&'static NamedLine> {
        let has_words = |name: &&Name| {
            said.iter()
                .all(|word| self.fillers.contains(word) || name.parts.iter().flatten().any(|part| part.contains(word)))
        };
        let rated = self.names.iter().filter(has_words).map(|name| (self.likelihood(name, said), name.line));
        rated.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.moves.len().cmp(&a.1.moves.len()))).map(|(_, line)| line)
    }

    fn likelihood(&self, name: &Name, said: &Words) -> f64 {
        let unsaid = |part: &Words| part.iter().filter(|word| self.is_telling(word) && !said.contains(word)).count();
        let unsaid = name.parts.last().into_iter().flatten().map(unsaid).min().unwrap_or(0);
        let bonus = match (name.parts.len(), name.is_exactly(said)) {
            (1, true) => FOR_A_FAMILY * FOR_THE_EXACT_NAME,
            (1, false) => FOR_A_FAMILY,
            // Nobody spells out a family and its variation, and means another.
            (_, true) => f64::from(u32::MAX),
            (_, false) => 1.0,
        };
        (f64::from(name.line.games) + 1.0) * bonus * FOR_AN_UNSAID_WORD.powi(unsaid as i32)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;
    use shakmaty::san::SanPlus;

    use super::*;

    fn moves_of(name: &str) -> Option<String> {
        let mut position = Chess::default();
        let sans = find(name)?.moves.iter().map(|&legal| SanPlus::from_move_and_play_unchecked(&mut position, legal));
        Some(Vec::from_iter(sans.map(|san| san.to_string())).join(" "))
    }

    #[test]
    fn a_name_means_what_a_player_means_by_it_in_the_usual_order_of_moves() {
        let mut wrong = Vec::new();
        for row in include_str!("../../tests/cases/openings.tsv").lines().filter(|row| !row.starts_with('#')) {
            let (names, wanted) = row.split_once('\t').unwrap();
            let found = names.split("; ").map(|name| (name, moves_of(name)));
            wrong.extend(found.filter(|(_, moves)| moves.as_deref() != Some(wanted)));
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn a_variations_name_from_the_menu_finds_itself() {
        for line in named_lines().iter().step_by(20).filter(|line| line.opening.english.contains(':')) {
            assert_eq!(find(line.opening.english).unwrap().opening, line.opening);
            assert!(find(&line.opening.name(Language::Russian)).is_some(), "{}", line.opening.english);
        }
    }

    #[test]
    fn an_eco_code_means_its_main_line() {
        assert_eq!(["B90", " c60"].map(moves_of), ["Najdorf", "Ruy Lopez"].map(moves_of));
        assert!(moves_of("B90").is_some() && moves_of("F90").is_none());
    }

    #[test]
    fn other_words_find_nothing_and_a_misspelling_gets_a_suggestion() {
        assert_eq!(["no such opening", " ", "gambit", "защита"].map(moves_of), [const { None }; 4]);
        assert_eq!(nearest("Sicillian defence")[0].english, "Sicilian Defense");
    }
}
