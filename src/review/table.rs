//! The figures of each reviewed move, for scripts and spreadsheets. No text from the input gets into it.

use super::game::{Game, time_left, verdict_on};
use super::summary::phase_key;
use super::words::mark;
use crate::coach::{Habit, Notation, Phase, Review, Theme, Themes, Verdict};
use crate::language::Language;

/// Scripts count on the order, so a new column goes last.
pub const HEADER: &str = "game\tply\tmove\teval\tloss\tmark\trating\tshare\tstronger_rating\tstronger_share\t\
    themes\tmissed_themes\tphase\ttime_left\thabit\n";

pub fn is_table(content: &[u8]) -> bool {
    content.starts_with(b"game\tply\t")
}

pub fn rows(game: &Game, review: &Review) -> String {
    let analysis = &review.analysis;
    let scores: Vec<_> = analysis.white_scores().collect();
    let phases = Phase::of_each(&analysis.moves);
    let time_left = time_left(&game.record);
    let mut moves: Vec<_> = review.sides.iter().flat_map(|side| side.odds.iter().copied()).collect();
    moves.sort_by_key(|&(ply, _)| ply);
    let rows = moves.into_iter().map(|(ply, odds)| {
        let verdict = verdict_on(review, ply);
        let cells = [
            game.number.to_string(),
            (ply + 1).to_string(),
            Language::English.move_name(&game.record.position_after(ply), analysis.moves.played[ply]),
            scores[ply + 1].to_string(),
            format!("{:.1}", analysis.loss(ply)),
            verdict.map_or("", mark).to_owned(),
            odds.rating.number().to_string(),
            format!("{:.1}", 100.0 * odds.share),
            odds.stronger_rating.number().to_string(),
            format!("{:.1}", 100.0 * odds.stronger_share),
            keys(verdict.map(Verdict::allowed_themes)),
            keys(verdict.map(Verdict::missed_themes)),
            phase_key(phases[ply]).to_owned(),
            time_left[ply].map_or(String::new(), |share| format!("{:.1}", 100.0 * share)),
            verdict.and_then(Verdict::habit).map_or("", Habit::key).to_owned(),
        ];
        cells.join("\t") + "\n"
    });
    rows.collect()
}

fn keys(themes: Option<Themes>) -> String {
    themes.into_iter().flatten().map(Theme::key).collect::<Vec<_>>().join(" ")
}
