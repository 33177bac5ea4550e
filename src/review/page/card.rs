//! One move on the page: a lesson, another mistake, or a good find.

use shakmaty::Move;

use super::class_of;
use super::diagram::Diagram;
use crate::coach::{Find, Odds, Verdict};
use crate::review::words::Words;

const FIND: &str = "find";

pub struct Card {
    pub ply: usize,
    pub class: &'static str,
    /// The label of a lesson or a find. Empty for a plain mistake.
    pub kind: &'static str,
    pub played: String,
    pub reason: String,
    /// The best move, unless the reason names it.
    pub advice: String,
    pub loss: f32,
    /// `None` if the page has no room for the diagram.
    pub diagram: Option<Diagram>,
    /// The key to the diagram's arrows.
    pub lines: Vec<KeyedLine>,
    pub notes: String,
}

pub struct KeyedLine {
    pub class: &'static str,
    pub text: String,
}

impl Card {
    /// Whether the card is a lesson or a find that is shown whole. Other mistakes get a line each.
    pub fn is_featured(&self) -> bool {
        !self.kind.is_empty() && self.diagram.is_some()
    }

    pub fn is_find(&self) -> bool {
        self.class == FIND
    }

    /// `odds` is given only for a lesson.
    pub fn of_verdict(verdict: &Verdict, odds: Option<&Odds>, words: Words) -> Self {
        let played = words.marked_move(verdict);
        let mut arrows: Vec<(Move, &str)> = vec![(verdict.played, "played")];
        let mut texts = vec![words.game_went(&played)];
        if let Some(punishment) = words.punishment(verdict) {
            arrows.push((verdict.punishment[0], "reply"));
            texts.push(punishment);
        }
        arrows.push((verdict.better[0], "better"));
        texts.push(words.better(&verdict.position, &verdict.better));
        let lines = arrows.iter().zip(texts).map(|(&(_, class), text)| KeyedLine { class, text }).collect();
        let notes = [words.cost(verdict, ""), odds.map(|odds| words.odds(odds))];
        Self {
            ply: verdict.ply,
            class: verdict.judgement.as_ref().map_or("note", class_of),
            kind: odds.map_or("", |_| words.lesson()),
            played,
            reason: verdict.reason(&words.0).unwrap_or_default(),
            advice: words.advice(verdict).unwrap_or_default(),
            loss: verdict.best_score.percent() - verdict.played_score.percent(),
            diagram: Some(Diagram::new(&verdict.position, arrows)),
            lines,
            notes: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }

    pub fn of_find(find: &Find, words: Words) -> Self {
        Self {
            ply: find.ply,
            class: FIND,
            kind: words.well_found(),
            played: words.found_move(find),
            reason: words.rarity(&find.odds),
            advice: String::new(),
            loss: 0.0,
            diagram: Some(Diagram::new(&find.position, vec![(find.played, "better")])),
            lines: vec![KeyedLine { class: "better", text: words.game_went(&words.found_move(find)) }],
            notes: String::new(),
        }
    }
}
