//! The words that the board's server writes by itself. The page has its own.

use super::{english, russian};
use crate::language::Language;

pub struct Phrases {
    pub link_advice: &'static str,
    pub other_device: &'static str,
    pub chess960: &'static str,
    /// Those that Ladya gives, in one order for all languages.
    pub player_names: [&'static str; 5],
}

pub fn phrases(language: Language) -> &'static Phrases {
    language.pick(&english::PHRASES, &russian::PHRASES)
}
