//! The review as lines for a terminal.

use shakmaty::Color;

use super::game::{Game, other_mistakes, outcome, player};
use super::summary::{Report, Summary};
use super::words::Words;
use crate::coach::{Judgement, Review, Side};

/// The most themes of each kind, and positions of a habit, that a summary names.
const MOST_NAMED: usize = 3;

pub fn game(game: &Game, review: &Review, words: Words) -> Vec<String> {
    let record = &game.record;
    let mut title = vec![format!("{}: {}", words.game(game.number), words.players(record))];
    title.extend(outcome(record).map(|outcome| outcome.to_string()));
    title.extend(words.labels(record).into_iter().map(str::to_owned));
    let mut body = Vec::from_iter(words.opening(record, review));
    for side in &review.sides {
        let name = player(record, side.color).map_or(String::new(), |name| format!(", {name}"));
        let heading = format!("{}{name}: {}", words.color(side.color), words.accuracy(side.accuracy));
        body.extend(section(heading, side_lines(side, words)));
    }
    section(title.join(", "), body).chain([String::new()]).collect()
}

fn side_lines(side: &Side, words: Words) -> Vec<String> {
    let mut lines = Vec::from(Judgement::ALL.map(|judgement| words.judged(side, judgement)));
    for verdict in other_mistakes(side) {
        let sentences = [Some(words.marked_move(verdict)), verdict.reason(&words.0), words.advice(verdict)];
        lines.push(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    }
    for lesson in &side.lessons {
        let verdict = &lesson.verdict;
        let sentences = [
            words.cost(verdict, ""),
            verdict.reason(&words.0),
            words.longer_punishment(verdict),
            words.longer_advice(verdict),
            Some(words.odds(&lesson.odds)),
            words.repeats(side, verdict),
        ];
        let heading = format!("{}: {}", words.lesson(), words.marked_move(verdict));
        lines.extend(section(heading, sentences.into_iter().flatten()));
    }
    for find in &side.finds {
        let heading = format!("{}: {}", words.well_found(), words.found_move(find));
        lines.extend(section(heading, [words.rarity(&find.odds)]));
    }
    lines
}

pub fn report(report: &Report) -> Vec<String> {
    let summaries = report.summaries.iter().flat_map(|summary| section(summary.heading(), summary_lines(summary)));
    section(report.heading(), summaries).chain(report.footnotes().into_iter().map(str::to_owned)).collect()
}

fn summary_lines(summary: &Summary) -> Vec<String> {
    let words = summary.words;
    let as_color = |color| {
        let results = summary.as_color(color);
        (results.games > 0).then(|| format!("{}: {}.", results.label, results.tally()))
    };
    let mut lines = vec![[Color::White, Color::Black].into_iter().filter_map(as_color).collect::<Vec<_>>().join(" ")];
    let count = |judgement| format!("{}: {}.", words.judgements(judgement), summary.judged(judgement));
    lines.push(Judgement::ALL.map(count).join(" "));
    lines.extend(summary.rating_sentence());
    for (heading, comparisons) in summary.themes() {
        let named = comparisons.iter().take(MOST_NAMED);
        let named: Vec<_> = named
            .map(|theme| format!("{} ({})", theme.topic.name(words), (words.phrases().in_games)(theme.games)))
            .collect();
        if !named.is_empty() {
            lines.push(format!("{heading}: {}.", named.join(", ")));
        }
    }
    lines.extend(summary.trend_sentence());
    let habits = summary.habits().into_iter().flat_map(|habit| {
        let places = habit.mistakes.iter().take(MOST_NAMED).map(|mistake| mistake.place(words));
        let places = places.collect::<Vec<_>>().join("; ");
        section(habit.topic.title(words), [summary.evidence(habit), places])
    });
    lines.extend(section(format!("{}:", summary.advice_heading()), habits.chain(summary.no_habit())));
    lines
}

fn section(heading: String, body: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    std::iter::once(heading).chain(body.into_iter().map(|line| format!("  {line}")))
}
