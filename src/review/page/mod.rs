//! The web pages: the review and the worksheet. Each needs no other file and runs no script.
//!
//! The templates escape every value. Only the drawings and the style sheet are marked as safe.

mod card;
mod diagram;
mod graph;
mod section;

use std::collections::HashSet;

use askama::Template;
use shakmaty::Color;

use super::exercises::Exercise;
use super::game::Game;
use super::summary::{Comparison, Mistake, Report, Results};
use super::words::Words;
use crate::coach::{Judgement, Task, capitalised};
use diagram::{Diagram, Shapes};
use section::Section;

const STYLE: &str = include_str!("page.css");
/// Every page that a release has written has this line among its first, and hardly any other page does.
const POLICY_LINE: &[u8] =
    br#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;
const HEAD_LINES: usize = 8;
/// The most positions or games that a finding links to, and the most of them that it shows as diagrams.
const MOST_LINKS: usize = 12;
const MOST_THUMBNAILS: usize = 3;
/// The diagrams that all the games share, at least one each, besides those that the report links to. With more, a
/// browser is slow to open the page.
const DIAGRAM_BUDGET: usize = 1200;
/// The diagrams that fit on a printed sheet.
const EXERCISES_A_SHEET: usize = 6;

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage<'a> {
    words: Words,
    report: &'a Report<'a>,
    sections: Vec<Section<'a>>,
}

#[derive(Template)]
#[template(path = "worksheet.html")]
struct Worksheet<'a> {
    words: Words,
    sets: &'a [Vec<Exercise>],
}

pub fn is_page(content: &[u8]) -> bool {
    let mut head = content.split(|&byte| byte == b'\n').take(HEAD_LINES);
    content.starts_with(b"<!DOCTYPE html>") && head.any(|line| line.trim_ascii() == POLICY_LINE)
}

pub fn review(report: &Report, games: &[Game]) -> askama::Result<String> {
    let comparisons = report.summaries.iter().flat_map(|summary| &summary.comparisons);
    let linked: HashSet<_> = comparisons.flat_map(linked).map(|mistake| (mistake.game, mistake.ply)).collect();
    let diagrams = (DIAGRAM_BUDGET / games.len().max(1)).max(1);
    let sections = games.iter().filter_map(|game| {
        let mut section = Section::new(game, report)?;
        section.limit_diagrams(diagrams, |ply| linked.contains(&(game.number, ply)));
        Some(section)
    });
    ReviewPage { words: report.words, report, sections: sections.collect() }.render()
}

pub fn worksheet(sets: &[Vec<Exercise>], words: Words) -> askama::Result<String> {
    Worksheet { words, sets }.render()
}

/// A blunder check shows the move in question.
fn task_diagram(exercise: &Exercise) -> Diagram {
    let verdict = &exercise.problem.verdict;
    let arrow = (exercise.problem.task == Task::BlunderCheck).then_some((verdict.played, "played"));
    Diagram::new(&verdict.position, Vec::from_iter(arrow))
}

fn linked<'a>(comparison: &Comparison<'a>) -> Vec<&'a Mistake> {
    comparison.mistakes.iter().copied().take(MOST_LINKS).collect()
}

impl ReviewPage<'_> {
    /// Each arrow's class and meaning.
    fn arrow_key(&self) -> [(&'static str, &'static str); 3] {
        [
            ("played", self.words.phrases().the_move_played),
            ("reply", self.words.phrases().the_punishment),
            ("better", self.words.phrases().the_best_move),
        ]
    }

    fn thumbnail(&self, mistake: &Mistake) -> Option<&Diagram> {
        let section = self.sections.iter().find(|section| section.number == mistake.game)?;
        let mut cards = section.sides.iter().flat_map(|side| &side.cards);
        cards.find(|card| card.ply == mistake.ply)?.diagram.as_ref()
    }
}

/// Keeps each move on one line with its number.
fn unbroken(text: &str) -> String {
    let is_number = |word: &str| word.ends_with(". ") && word.trim_matches(['(', '.', ' ']).parse::<u32>().is_ok();
    text.split_inclusive(' ')
        .map(|word| if is_number(word) { word.replace(' ', "\u{a0}") } else { word.into() })
        .collect()
}

fn percent(part: &usize, whole: &usize) -> String {
    format!("{:.0}%", 100.0 * *part as f32 / *whole as f32)
}

fn latest_games(results: &Results) -> &[usize] {
    &results.numbers[results.numbers.len().saturating_sub(MOST_LINKS)..]
}

fn class_of(judgement: &Judgement) -> &'static str {
    ["inaccuracy", "mistake", "blunder"][*judgement as usize]
}
