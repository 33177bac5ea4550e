//! A game with its review written in. All that it had stays: the review adds only what a move lacks.

use pgn_reader::Nag;

use super::game::{Review, move_at};
use super::words::Words;
use crate::pgn::{Ply, Record};

/// For an inaccuracy, a mistake and a blunder.
const GLYPHS: [Nag; 3] = [Nag::DUBIOUS_MOVE, Nag::MISTAKE, Nag::BLUNDER];

pub fn annotated(review: &Review, words: Words) -> Record {
    let mut record = review.record.clone();
    let Some(analysis) = &review.analysis else { return record };
    if record.tags.get("Annotator").is_none() {
        record.tags.set("Annotator", concat!("Ladya ", env!("CARGO_PKG_VERSION")));
    }
    let plies = &mut record.main.plies;
    for (ply, score) in plies.iter_mut().zip(analysis.white_scores().skip(1)) {
        if ply.command("eval").is_none() && !score.is_checkmate() {
            ply.comments.insert(0, format!("[%eval {score}]"));
        }
    }
    for side in &review.sides {
        for index in analysis.moves.plies_of(side.color) {
            let Some(judgement) = analysis.judgement(index) else { continue };
            let (ply, better) = (&mut plies[index], analysis.best_line(index));
            let mut sentences = vec![words.verdict(analysis, index, judgement)];
            sentences.push(words.better(&move_at(analysis, index).0, &better[..1]));
            if let Some(lesson) = side.lessons.iter().find(|lesson| lesson.ply == index) {
                sentences.extend([words.punishment(lesson), words.odds(&lesson.odds)]);
            }
            remark(ply, GLYPHS[judgement as usize], sentences.join(" "));
            if ply.variations.iter().all(|known| known.plies[0].played != better[0]) {
                ply.variations.push(better.into_iter().collect());
            }
        }
        for find in &side.finds {
            remark(&mut plies[find.ply], Nag::GOOD_MOVE, words.find(find).1.join(" "));
        }
    }
    record
}

fn remark(ply: &mut Ply, glyph: Nag, comment: String) {
    // Glyphs 1 to 6 judge the move, and it can have only one of them.
    if !ply.glyphs.iter().any(|known| (1..=6).contains(&known.0)) {
        ply.glyphs.insert(0, glyph);
    }
    if !ply.comments.contains(&comment) {
        ply.comments.push(comment);
    }
}
