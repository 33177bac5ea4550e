//! A game with its review written in. All that others wrote stays.

use shakmaty::Position;

use super::signature::{glyph_mark, sign_tags, signed};
use super::words::Words;
use crate::coach::{Judgement, Review, Side, Verdict};
use crate::pgn::{Nag, Ply, Record, Variation};

pub fn annotated(record: &Record, review: &Review, words: Words) -> Record {
    let mut record = record.clone();
    sign_tags(&mut record);
    let plies = &mut record.main.plies;
    for (ply, score) in plies.iter_mut().zip(review.analysis.white_scores().skip(1)) {
        if ply.command("eval").is_none() && !score.is_checkmate() {
            ply.comments.insert(0, format!("[%eval {score}]"));
        }
    }
    for side in &review.sides {
        for verdict in &side.verdicts {
            add_verdict(&mut plies[verdict.ply], verdict, side, words);
        }
        for find in &side.finds {
            let ply = &mut plies[find.ply];
            let mark = add_glyph(ply, Some(Nag::GOOD_MOVE));
            ply.comments.push(signed(&format!("{}{mark}. {}", words.well_found(), words.rarity(&find.odds))));
        }
    }
    // Some programs keep only a move's last comment.
    for ply in plies.iter_mut().filter(|ply| ply.comments.len() > 1) {
        ply.comments = vec![ply.comments.join(" ")];
    }
    record
}

fn add_verdict(ply: &mut Ply, verdict: &Verdict, side: &Side, words: Words) {
    let mark = add_glyph(ply, verdict.judgement.map(glyph));
    let mut sentences = Vec::from_iter(words.cost(verdict, &mark));
    sentences.extend(verdict.reason(&words.0));
    let lesson = side.lessons.iter().find(|lesson| lesson.verdict.ply == verdict.ply);
    sentences.extend(lesson.and_then(|_| words.longer_punishment(verdict)));
    sentences.extend(words.advice(verdict));
    sentences.extend(lesson.map(|lesson| words.odds(&lesson.odds)));
    ply.comments.push(signed(&sentences.join(" ")));

    if ply.variations.iter().all(|known| known.plies[0].played != verdict.better[0]) {
        let mut better: Variation = verdict.better.iter().copied().collect();
        let score = verdict.best_score.for_white(verdict.position.turn());
        better.plies[verdict.better.len() - 1].comments.push(signed(&score.to_string()));
        ply.variations.push(better);
    }
}

pub fn glyph(judgement: Judgement) -> Nag {
    match judgement {
        Judgement::Inaccuracy => Nag::DUBIOUS_MOVE,
        Judgement::Mistake => Nag::MISTAKE,
        Judgement::Blunder => Nag::BLUNDER,
    }
}

/// Adds the glyph, and returns the mark by which the review's comment claims it. Both are left out if someone else has
/// judged the move.
fn add_glyph(ply: &mut Ply, glyph: Option<Nag>) -> String {
    // Glyphs 1 to 6 judge the move, and it can have only one of them.
    let is_judged = ply.glyphs.iter().any(|known| (1..=6).contains(&known.0));
    let Some(glyph) = glyph.filter(|_| !is_judged) else { return String::new() };
    ply.glyphs.insert(0, glyph);
    format!(" {}", glyph_mark(glyph))
}
