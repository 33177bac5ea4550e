//! What the player said: its words with their ideas, and every way to read them as the tokens of a move.

use std::ops::Range;

use shakmaty::san::San;
use shakmaty::{Chess, Move};

use super::ideas::{GLUE, IT, Ideas, MOVE, NUMBER, THANKS, YES};
use super::lexicon::is_listed;
use super::runs::{Run, split};
use super::spot::Spot;
use super::tokens::{Sense, Token};
use super::word::Word;
use super::{marking, numbers};

/// No move has more, and the bound keeps any input cheap.
const MOST_READINGS: usize = 2048;

pub struct Utterance {
    pub(super) runs: Vec<Run>,
    /// For each word.
    pub(super) ideas: Vec<Ideas>,
    pub(super) senses: Vec<Vec<Sense>>,
    /// Each with the word that it begins at.
    pub(super) places: Vec<(usize, Spot)>,
    pub(super) readings: Vec<Sense>,
    pub is_question: bool,
}

impl Utterance {
    pub fn new(text: &str) -> Self {
        Self::of_runs(split(text), text.contains('?') && !text.contains("!?") && !text.contains("?!"))
    }

    pub fn of_move(before: &Chess, legal: Move) -> Self {
        Self::new(&San::from_move(before, legal).to_string())
    }

    fn of_runs(runs: Vec<Run>, is_question: bool) -> Self {
        let senses: Vec<Vec<Sense>> = (0..runs.len()).map(|index| Word { runs: &runs, index }.senses()).collect();
        let mut readings = vec![Sense::plain(&[])];
        for senses in &senses {
            if readings.len() * senses.len() > MOST_READINGS {
                readings.clear();
            }
            let join = |start: &Sense, end: &Sense| Sense {
                tokens: [&start.tokens[..], &end.tokens[..]].concat(),
                far_fetched: start.far_fetched || end.far_fetched,
            };
            readings = readings.iter().flat_map(|start| senses.iter().map(move |end| join(start, end))).collect();
        }
        let (ideas, places) = marking::mark(&runs, &senses);
        Self { runs, ideas, senses, places, readings, is_question }
    }

    /// The phrase with only the words at some indices.
    pub(super) fn only(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let runs = self.runs.iter().enumerate().filter(|&(index, _)| keeps(index)).map(|(_, run)| run.clone());
        Self::of_runs(runs.collect(), self.is_question)
    }

    pub(super) fn part(&self, words: Range<usize>) -> Self {
        self.only(|index| words.contains(&index))
    }

    /// Text that reads as these words do.
    pub fn text(&self) -> String {
        let text: String =
            self.runs.iter().flat_map(|run| [run.written.as_str(), if run.joins_next { "" } else { " " }]).collect();
        text.trim_end().to_owned()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether the words, if there are any, say nothing by themselves.
    pub fn is_filler(&self) -> bool {
        self.ideas.iter().all(|ideas| ideas & (GLUE | IT | MOVE | YES | THANKS) != 0)
    }

    pub fn has_unknown_word(&self) -> bool {
        (0..self.runs.len()).any(|index| self.ideas[index] == 0 && !self.is_move_word(index))
    }

    pub fn has(&self, ideas: Ideas) -> bool {
        self.find(ideas).is_some()
    }

    pub(super) fn find(&self, ideas: Ideas) -> Option<usize> {
        self.ideas.iter().position(|word| word & ideas != 0)
    }

    pub fn opens_with(&self, ideas: Ideas) -> bool {
        self.find(ideas) == Some(0)
    }

    /// Whether any word is in a list of the lexicon's form.
    pub fn has_word(&self, list: &str) -> bool {
        self.runs.iter().any(|run| is_listed(list, &run.lower))
    }

    pub(super) fn is_move_word(&self, index: usize) -> bool {
        self.senses[index].iter().any(|sense| sense.tokens != [Token::Unknown])
    }

    pub(super) fn has_token(&self, wanted: impl Fn(Token) -> bool) -> bool {
        self.senses.iter().flatten().any(|sense| sense.tokens.iter().any(|&token| wanted(token)))
    }

    pub fn number(&self) -> Option<u32> {
        let words = self.runs.iter().zip(&self.ideas).filter(|(_, ideas)| *ideas & NUMBER != 0);
        numbers::sum(words.map(|(run, _)| run.lower.as_str()))
    }
}
