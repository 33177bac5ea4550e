//! The report of `ladya review` on the user's games, as the page is told it.

use std::collections::HashMap;

use anyhow::Result;
use serde::Serialize;
use shakmaty::Color;

use super::library::{GameNumber, Library, Slip};
use super::notation::{Diagram, Step, legal_move, position};
use super::retries::Puzzle;
use crate::coach::{Evidence, Judgement, capitalised};
use crate::language::Language;
use crate::review::summary::{Comparison, Mistake, Results, Summary};
use crate::review::words::Words;

/// The report is on the latest games, as older ones say little about the player of today.
const MOST_GAMES: u32 = 1000;
const MOST_PLACES: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    all: ResultsRow,
    /// Inaccuracies, mistakes and blunders.
    judged: [usize; 3],
    rating_sentence: Option<String>,
    advice_heading: &'static str,
    habits: Vec<Finding>,
    no_habit: Option<String>,
    /// That of the people whom the user is compared with.
    rating: i32,
    themes: Vec<(&'static str, Vec<Finding>)>,
    circumstances: Vec<Finding>,
    /// The time left, the moves made with it, and the mistakes among them.
    clock: Vec<(&'static str, usize, usize)>,
    /// All the games with a colour, and its openings.
    colors: Vec<(ResultsRow, Vec<ResultsRow>)>,
    periods: Vec<ResultsRow>,
    trend_sentence: Option<String>,
}

/// A kind of mistake.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    title: String,
    /// For a table whose heading gives the kind.
    name: String,
    evidence: String,
    games: usize,
    occasions: usize,
    usual: String,
    /// The costliest first.
    places: Vec<Place>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    game: GameNumber,
    ply: usize,
    label: String,
    diagram: Diagram,
    played: Step,
    puzzle: Puzzle,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultsRow {
    label: String,
    games: usize,
    tally: String,
    score: String,
    accuracy: f32,
}

impl From<&Results> for ResultsRow {
    fn from(results: &Results) -> Self {
        let Results { label, games, accuracy, .. } = results;
        Self {
            label: label.clone(),
            games: *games,
            tally: results.tally(),
            score: results.score(),
            accuracy: *accuracy,
        }
    }
}

/// `None` until a game of the user's is reviewed.
pub fn findings(library: &Library, language: Language) -> Result<Option<Findings>> {
    let (performances, by_game): (Vec<_>, Vec<_>) = library.performances(MOST_GAMES, language)?.into_iter().unzip();
    if performances.is_empty() {
        return Ok(None);
    }
    let mut evidence = Evidence::default();
    by_game.iter().for_each(|of_game| evidence += of_game);
    let words = Words(language);
    let summary = Summary::new("", &performances, evidence.estimate(), words);

    let shown = summary.comparisons.iter().flat_map(|kind| kind.mistakes.iter().take(MOST_PLACES));
    let games = Vec::from_iter(shown.map(|mistake| mistake.game as GameNumber));
    let slips: HashMap<_, _> = games.iter().copied().zip(library.slips(&games)?).collect();
    let place = |mistake: &&Mistake| {
        let game = mistake.game as GameNumber;
        let Slip { puzzle, .. } = slips.get(&game)?.as_ref()?.iter().find(|slip| slip.ply == mistake.ply)?;
        let position = position(&puzzle.fen).ok()?;
        Some(Place {
            game,
            ply: mistake.ply,
            label: mistake.label.clone(),
            diagram: Diagram::new(&position),
            played: Step::new(&position, legal_move(&position, &puzzle.played).ok()?, language),
            puzzle: puzzle.translated(language),
        })
    };
    let finding = |kind: &Comparison| Finding {
        title: kind.topic.title(words),
        name: capitalised(kind.topic.name(words)),
        evidence: summary.evidence(kind),
        games: kind.games,
        occasions: kind.occasions,
        usual: kind.usual_games(),
        places: kind.mistakes.iter().take(MOST_PLACES).filter_map(place).collect(),
    };
    let list = |kinds: Vec<&Comparison>| Vec::from_iter(kinds.into_iter().map(finding));
    let rows = |groups: Vec<Results>| Vec::from_iter(groups.iter().map(ResultsRow::from));
    let colors = Color::ALL.map(|color| (ResultsRow::from(&summary.as_color(color)), rows(summary.openings(color))));
    Ok(Some(Findings {
        all: (&summary.results).into(),
        judged: Judgement::ALL.map(|judgement| summary.judged(judgement)),
        rating_sentence: summary.rating_sentence(),
        advice_heading: summary.advice_heading(),
        habits: list(summary.habits()),
        no_habit: summary.no_habit(),
        rating: summary.rating,
        themes: summary.themes().into_iter().map(|(heading, kinds)| (heading, list(kinds))).collect(),
        circumstances: list(summary.circumstances()),
        clock: summary.clock().into_iter().map(|row| (row.label, row.moves, row.mistakes)).collect(),
        colors: colors.into_iter().filter(|(all, _)| all.games > 0).collect(),
        periods: rows(summary.periods()),
        trend_sentence: summary.trend_sentence(),
    }))
}
