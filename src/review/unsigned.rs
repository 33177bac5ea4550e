//! Verdicts as release 4fb37a2 wrote them. It signed nothing, so they are known by their sentences.

use std::collections::HashSet;
use std::ops::Range;

use shakmaty::{Chess, Position};

use crate::coach::Notation;
use crate::language::Language;
use crate::pgn::{Nag, Ply, Variation};

/// A verdict has one wording from each of these parts, in order; the empty wording makes a part optional.
/// `#` stands for a number, and `…` for moves up to a full stop.
const VERDICT: [&[&str]; 5] = [
    &["Inaccuracy:", "Mistake:", "Blunder:", "Неточность:", "Ошибка:", "Зевок:"],
    &[
        "it allows a forced mate.",
        "it misses a forced mate.",
        "winning chances fall from # to #",
        "теперь мат неизбежен.",
        "упущен форсированный мат.",
        "шансы на победу падают с # до #",
    ],
    &["Better was …", "Лучше было …"],
    &[
        "The move played is stalemate.",
        "The move played is punished by …",
        "После сделанного хода — пат.",
        "Сделанный ход опровергает …",
        "",
    ],
    &[
        "A good move is found here by # of people rated # and # of those rated #",
        "A good move is found here by # of people rated #",
        "Хороший ход здесь находят # игроков с рейтингом # и # — с рейтингом #",
        "Хороший ход здесь находят # игроков с рейтингом #",
        "",
    ],
];
const PRAISE: [&[&str]; 1] =
    [&["Only # of people rated # find a good move here.", "Хороший ход здесь находят лишь # игроков с рейтингом #"]];
const GLYPHS: [(Nag, [&str; 2]); 4] = [
    (Nag::DUBIOUS_MOVE, ["Inaccuracy", "Неточность"]),
    (Nag::MISTAKE, ["Mistake", "Ошибка"]),
    (Nag::BLUNDER, ["Blunder", "Зевок"]),
    (Nag::GOOD_MOVE, ["Only", "Хороший"]),
];
/// That release's variations had at most this many plies, unless they ended in mate.
const VARIATION_PLIES: usize = 6;
/// No line of moves in that release's verdicts is longer.
const LONGEST_LINE_BYTES: usize = 1000;

/// Removes each such verdict on the move, with the glyph and the variation that came with it.
pub fn remove_verdict(ply: &mut Ply, position: &Chess) {
    let mut verdicts = Vec::new();
    for comment in &mut ply.comments {
        let mut kept = String::new();
        let mut rest = comment.as_str();
        while let Some(span) = find(rest) {
            kept += &rest[..span.start];
            verdicts.push(rest[span.clone()].split_whitespace().collect::<Vec<_>>().join(" "));
            rest = &rest[span.end..];
        }
        if rest.len() < comment.len() {
            *comment = (kept + rest).trim().to_owned();
        }
    }
    if verdicts.is_empty() {
        return;
    }
    ply.comments.retain(|comment| !comment.is_empty());
    // The release added no glyph or variation where another annotator, such as Lichess, had given the same advice.
    let words = ply.comments.iter().flat_map(|comment| comment.split_whitespace());
    let words: HashSet<&str> = words.map(|word| word.trim_end_matches('.')).collect();
    let is_named_by_another =
        |line: &Variation| words.contains(&*Language::English.move_name(position, line.plies[0].played));
    if ply.variations.iter().any(is_named_by_another) {
        return;
    }
    for verdict in verdicts {
        let is_given = |names: &[&str; 2]| names.iter().any(|name| verdict.starts_with(name));
        ply.glyphs.retain(|glyph| !GLYPHS.iter().any(|(known, names)| known == glyph && is_given(names)));
        ply.variations.retain(|line| !is_better_line(line, position, &verdict));
    }
}

fn is_better_line(line: &Variation, position: &Chess, verdict: &str) -> bool {
    let mut end = position.clone();
    line.plies.iter().for_each(|ply| end.play_unchecked(ply.played));
    let is_named =
        |language: Language| verdict.contains(&format!(" {}.", language.line(position, &[line.plies[0].played])));
    (line.plies.len() <= VARIATION_PLIES || end.is_checkmate())
        && !line.is_annotated()
        && (is_named(Language::English) || is_named(Language::Russian))
}

fn find(comment: &str) -> Option<Range<usize>> {
    comment.char_indices().filter(|(_, letter)| letter.is_uppercase()).find_map(|(start, _)| {
        let rest = after_parts(&comment[start..], &VERDICT).or_else(|| after_parts(&comment[start..], &PRAISE))?;
        Some(start..comment.len() - rest.len())
    })
}

/// What follows in `text`, if it begins with these parts.
fn after_parts<'a>(text: &'a str, parts: &[&[&str]]) -> Option<&'a str> {
    parts.iter().try_fold(text, |text, wordings| {
        wordings.iter().find_map(|wording| wording.split_whitespace().try_fold(text, after_word))
    })
}

fn after_word<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let text = text.trim_start();
    let length = match wanted {
        "…" => {
            let line = &text[..text.floor_char_boundary(LONGEST_LINE_BYTES)];
            let mut length = 0;
            line.split_inclusive(char::is_whitespace).find_map(|word| {
                let start = length;
                length += word.len();
                (word.trim_end().ends_with('.') && !is_number(word)).then(|| start + word.trim_end().len())
            })?
        }
        "#" => text.split_whitespace().next().filter(|word| is_number(word))?.len(),
        _ => text
            .strip_prefix(wanted)
            .filter(|rest| rest.chars().next().is_none_or(char::is_whitespace))
            .map(|_| wanted.len())?,
    };
    Some(&text[length..])
}
