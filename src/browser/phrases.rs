//! The words that the board's server writes by itself. The page has its own.

use super::{english, russian};
use crate::language::Language;

pub struct Phrases {
    pub link_advice: &'static str,
    pub other_device: &'static str,
    pub chess960: &'static str,
    /// The names that Ladya gives to players, in the same order in every language.
    pub player_names: [&'static str; 5],
}

pub fn phrases(language: Language) -> &'static Phrases {
    language.pick(&english::PHRASES, &russian::PHRASES)
}
