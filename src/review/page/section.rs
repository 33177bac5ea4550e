//! One game's part of the page.

use shakmaty::{Color, Position};

use super::card::Card;
use super::graph::Graph;
use super::{class_of, unbroken};
use crate::coach::{Judgement, Notation, Review, Side, tagged_rating};
use crate::pgn::Record;
use crate::review::game::{Game, outcome, player, player_key, tag_text};
use crate::review::signature::prose;
use crate::review::summary::Report;
use crate::review::words::{Words, mark};

pub struct Section<'a> {
    pub number: usize,
    /// White's, then Black's.
    pub players: [Name; 2],
    pub result: String,
    pub labels: Vec<&'static str>,
    /// From the tags.
    pub facts: Vec<String>,
    pub date: Option<String>,
    pub family: &'static str,
    pub opening: Option<String>,
    pub graph: Graph,
    /// The graph's side is first.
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
    /// Lessons and finds.
    pub cards: Vec<Card>,
    /// The other mistakes.
    pub briefs: Vec<Card>,
}

/// A stretch of the list of moves.
pub enum Run {
    Plain(String),
    Marked(&'static str, String),
    Comment(String),
}

impl<'a> Section<'a> {
    /// `None` if the game was not reviewed. `has_diagram` is asked about each mistake that is no lesson, by its ply.
    pub fn new(game: &'a Game, report: &Report, has_diagram: &dyn Fn(usize) -> bool) -> Option<Self> {
        let Game { number, record, review } = game;
        let review = review.as_ref()?;
        let words = report.words;
        let part = |side: &'a Side| SidePart {
            side,
            name: player(record, side.color),
            is_opponent: report.is_opponent(&player_key(record, side.color)),
            cards: cards(side, words),
            briefs: briefs(side, has_diagram, words),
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
            graph: Graph::new(*number, &review.analysis, &graphed, words),
            sides,
            moves: runs(record, review, words),
        })
    }

    /// White's comes first, as the names do.
    pub fn accuracies(&self, words: Words) -> String {
        let mut sides: Vec<_> = self.sides.iter().filter(|part| !part.is_opponent).map(|part| part.side).collect();
        sides.sort_by_key(|side| side.color == Color::Black);
        let second = sides.get(1).map_or(String::new(), |side| format!(" – {:.0}%", side.accuracy));
        sides.first().map_or(String::new(), |side| words.accuracy(side.accuracy) + &second)
    }

    pub fn graph_caption(&self, words: Words) -> &'static str {
        self.sides[0].side.color.fold_wb(
            words.pick("White's winning chances, move by move", "Шансы белых на победу по ходу партии"),
            words.pick("Black's winning chances, move by move", "Шансы чёрных на победу по ходу партии"),
        )
    }
}

fn cards(side: &Side, words: Words) -> Vec<Card> {
    let lessons = side.lessons.iter().map(|lesson| Card::of_verdict(&lesson.verdict, Some(&lesson.odds), true, words));
    lessons.chain(side.finds.iter().map(|find| Card::of_find(find, words))).collect()
}

fn briefs(side: &Side, has_diagram: &dyn Fn(usize) -> bool, words: Words) -> Vec<Card> {
    let mistakes = side.verdicts.iter().filter(|verdict| verdict.judgement != Some(Judgement::Inaccuracy));
    let others = mistakes.filter(|verdict| side.lessons.iter().all(|lesson| lesson.verdict.ply != verdict.ply));
    others.map(|verdict| Card::of_verdict(verdict, None, has_diagram(verdict.ply), words)).collect()
}

/// The main line, with the review's marks and people's comments.
fn runs(record: &Record, review: &Review, words: Words) -> Vec<Run> {
    let comment = |comments| Some(prose(comments)).filter(|prose| !prose.is_empty()).map(Run::Comment);
    let mut runs = Vec::from_iter(comment(&record.main.comments));
    let mut position = record.start.clone();
    for (index, ply) in record.main.plies.iter().enumerate() {
        let word = if index == 0 || position.turn() == Color::White {
            unbroken(&words.0.line(&position, &[ply.played]))
        } else {
            words.0.move_name(&position, ply.played)
        };
        let verdict = review.sides.iter().flat_map(|side| &side.verdicts).find(|verdict| verdict.ply == index);
        runs.push(match verdict.and_then(|verdict| Some((verdict.judgement?, mark(verdict)))) {
            Some((judgement, mark)) => Run::Marked(class_of(&judgement), word + mark),
            None => Run::Plain(word),
        });
        runs.extend(comment(&ply.comments));
        position.play_unchecked(ply.played);
    }
    runs
}
