//! One game's part of the page.

use std::cmp::Reverse;

use shakmaty::{Color, Position};

use super::card::Card;
use super::graph::Graph;
use super::unbroken;
use crate::coach::{Notation, Review, Side, tagged_rating};
use crate::pgn::Record;
use crate::review::game::{Game, other_mistakes, outcome, player, player_key, tag_text, verdict_on};
use crate::review::signature::prose;
use crate::review::summary::Report;
use crate::review::words::{Words, mark};

pub struct Section<'a> {
    pub number: usize,
    /// White's, then Black's.
    pub players: [Name; 2],
    pub result: String,
    pub labels: Vec<&'static str>,
    /// The event, site and date, from the tags.
    pub facts: Vec<String>,
    pub date: Option<String>,
    pub family: &'static str,
    pub opening: Option<String>,
    pub graph: Graph,
    /// The side whose chances the graph shows comes first.
    pub sides: Vec<SidePart<'a>>,
    pub moves: Vec<Run>,
}

pub struct Name {
    pub name: String,
    pub rating: Option<u16>,
}

pub struct SidePart<'a> {
    pub side: &'a Side,
    pub name: Option<String>,
    /// The report is about the other player, so this part is folded away.
    pub is_opponent: bool,
    /// Lessons, then finds, then the other mistakes.
    pub cards: Vec<Card>,
}

/// Moves of the main line, up to one that someone has commented on.
#[derive(Default)]
pub struct Run {
    pub moves: String,
    pub comment: String,
}

impl SidePart<'_> {
    pub fn featured(&self) -> Vec<&Card> {
        self.cards.iter().filter(|card| card.is_featured()).collect()
    }

    /// The mistakes that get a line each, in the game's order.
    pub fn briefs(&self) -> Vec<&Card> {
        let mut briefs: Vec<_> = self.cards.iter().filter(|card| !card.is_featured() && !card.is_find()).collect();
        briefs.sort_by_key(|card| card.ply);
        briefs
    }
}

impl<'a> Section<'a> {
    /// `None` if the game was not reviewed.
    pub fn new(game: &'a Game, report: &Report) -> Option<Self> {
        let Game { number, record, review } = game;
        let review = review.as_ref()?;
        let words = report.words;
        let part = |side: &'a Side| SidePart {
            side,
            name: player(record, side.color),
            is_opponent: report.is_opponent(&player_key(record, side.color)),
            cards: cards(side, words),
        };
        let mut sides: Vec<_> = review.sides.iter().map(part).collect();
        sides.sort_by_key(|part| part.is_opponent);
        let graphed = sides.iter().filter(|part| part.is_opponent == sides[0].is_opponent);
        let graphed: Vec<_> = graphed.map(|part| part.side).collect();
        let name = |color| Name { name: words.name(record, color), rating: tagged_rating(record, color) };
        Some(Self {
            number: *number,
            players: [Color::White, Color::Black].map(name),
            result: outcome(record).map_or(String::new(), |outcome| outcome.to_string().replace("1/2", "½")),
            labels: words.labels(record),
            facts: ["Event", "Site", "Date"].into_iter().filter_map(|name| tag_text(record, name)).collect(),
            date: tag_text(record, "Date"),
            family: review.theory.map_or("", |theory| theory.opening.family(words.0)),
            opening: words.opening(record, review),
            graph: Graph::new(*number, &review.analysis, &graphed),
            sides,
            moves: runs(record, review, words),
        })
    }

    /// Keeps the diagrams of the `count` most instructive moves, and of those that `is_linked` by their ply.
    pub fn limit_diagrams(&mut self, count: usize, is_linked: impl Fn(usize) -> bool) {
        let mut cards = Vec::new();
        for part in &mut self.sides {
            cards.extend(part.cards.iter_mut().map(|card| (part.is_opponent, card)));
        }
        cards.sort_by_key(|(is_opponent, card)| (*is_opponent, !card.is_featured(), Reverse(card.loss as u32)));
        for (_, card) in cards.into_iter().skip(count).filter(|(_, card)| !is_linked(card.ply)) {
            card.diagram = None;
        }
    }

    /// White's accuracy comes first, as White's name does.
    pub fn accuracies(&self, words: Words) -> String {
        let mut sides: Vec<_> = self.sides.iter().filter(|part| !part.is_opponent).map(|part| part.side).collect();
        sides.sort_by_key(|side| side.color == Color::Black);
        let second = sides.get(1).map_or(String::new(), |side| format!(" – {:.0}%", side.accuracy));
        sides.first().map_or(String::new(), |side| words.accuracy(side.accuracy) + &second)
    }

    pub fn graph_caption(&self, words: Words) -> &'static str {
        self.sides[0].side.color.fold_wb(words.phrases().whites_chances, words.phrases().blacks_chances)
    }
}

fn cards(side: &Side, words: Words) -> Vec<Card> {
    let lessons = side.lessons.iter().map(|lesson| {
        let mut card = Card::of_verdict(&lesson.verdict, Some(&lesson.odds), words);
        card.notes.extend(words.repeats(side, &lesson.verdict).map(|repeats| format!(" {repeats}")));
        card
    });
    let finds = side.finds.iter().map(|find| Card::of_find(find, words));
    let others = other_mistakes(side).map(|verdict| Card::of_verdict(verdict, None, words));
    lessons.chain(finds).chain(others).collect()
}

/// The main line, with the review's marks and people's comments.
fn runs(record: &Record, review: &Review, words: Words) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut run = Run { moves: String::new(), comment: prose(&record.main.comments) };
    let mut position = record.start.clone();
    for (index, ply) in record.main.plies.iter().enumerate() {
        if !run.comment.is_empty() {
            runs.push(std::mem::take(&mut run));
        }
        run.moves += &if run.moves.is_empty() || position.turn() == Color::White {
            unbroken(&words.0.line(&position, &[ply.played]))
        } else {
            words.0.move_name(&position, ply.played)
        };
        run.moves += verdict_on(review, index).map_or("", mark);
        run.moves += " ";
        run.comment = prose(&ply.comments);
        position.play_unchecked(ply.played);
    }
    runs.push(run);
    runs
}
