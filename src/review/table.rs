//! The figures of each reviewed move, for scripts and spreadsheets. No text from the input gets into it.

use super::game::{Review, move_at, san};
use super::words::mark;
use crate::coach::Analysis;

pub const HEADER: &str = "game\tply\tmove\teval\tloss\tmark\trating\tshare\tstronger_rating\tstronger_share\n";

pub fn rows(review: &Review, analysis: &Analysis) -> String {
    let scores: Vec<_> = analysis.white_scores().collect();
    let mut moves: Vec<_> = review.sides.iter().flat_map(|side| side.odds.iter().copied()).collect();
    moves.sort_by_key(|&(ply, _)| ply);
    let rows = moves.into_iter().map(|(ply, odds)| {
        let (position, played) = move_at(analysis, ply);
        let cells = [
            review.number.to_string(),
            (ply + 1).to_string(),
            san(&position, played),
            scores[ply + 1].to_string(),
            format!("{:.1}", analysis.loss(ply)),
            analysis.judgement(ply).map_or("", mark).to_owned(),
            odds.rating.number().to_string(),
            format!("{:.1}", 100.0 * odds.share),
            odds.stronger_rating.number().to_string(),
            format!("{:.1}", 100.0 * odds.stronger_share),
        ];
        cells.join("\t") + "\n"
    });
    rows.collect()
}
