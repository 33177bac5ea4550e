//! One move on the page: a lesson, another mistake, or a good find.

use shakmaty::Move;

use super::class_of;
use super::diagram::Diagram;
use crate::coach::{Find, Notation, Odds, Verdict};
use crate::review::words::Words;

pub struct Card {
    pub ply: usize,
    pub class: &'static str,
    /// `Lesson`, or nothing for a plain mistake.
    pub kind: &'static str,
    pub played: String,
    pub reason: String,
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
    /// It has odds if it is a lesson.
    pub fn of_verdict(verdict: &Verdict, odds: Option<&Odds>, has_diagram: bool, words: Words) -> Self {
        let played = words.marked_move(verdict);
        let mut arrows: Vec<(Move, &str)> = vec![(verdict.played, "played")];
        let mut texts = vec![format!("{} {played}", words.pick("Played was", "В партии было"))];
        if let Some(punishment) = words.punishment(verdict) {
            arrows.push((verdict.punishment[0], "reply"));
            texts.push(punishment);
        }
        arrows.push((verdict.better[0], "better"));
        texts.push(words.better(&verdict.position, &verdict.better));
        let lines = arrows.iter().zip(texts).map(|(&(_, class), text)| KeyedLine { class, text }).collect();
        let notes = [words.cost(verdict, ""), odds.map(|odds| words.odds(odds))];
        let mut reason = Vec::from_iter(verdict.reason(&words.0));
        if odds.is_none() {
            reason.push(words.better(&verdict.position, &verdict.better[..1]));
        }
        Self {
            ply: verdict.ply,
            class: verdict.judgement.as_ref().map_or("note", class_of),
            kind: odds.map_or("", |_| words.lesson()),
            played,
            reason: reason.join(" "),
            diagram: has_diagram.then(|| Diagram::new(&verdict.position, arrows)),
            lines,
            notes: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }

    pub fn of_find(find: &Find, words: Words) -> Self {
        let lead = words.pick("The best move was played:", "Сделан сильнейший ход:");
        let text = format!("{lead} {}", words.0.line(&find.position, &[find.played]));
        Self {
            ply: find.ply,
            class: "find",
            kind: words.well_found(),
            played: words.found_move(find),
            reason: words.rarity(&find.odds),
            diagram: Some(Diagram::new(&find.position, vec![(find.played, "better")])),
            lines: vec![KeyedLine { class: "better", text }],
            notes: String::new(),
        }
    }
}
