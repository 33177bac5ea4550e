//! Verdicts as release 4fb37a2 wrote them. It signed nothing, so they are known by their sentences.

use std::ops::Range;

use shakmaty::{Chess, Position};

use crate::coach::Notation;
use crate::language::Language;
use crate::pgn::{Line, Nag, Ply};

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
/// Its variations were no longer, unless they ended in mate.
const VARIATION_PLIES: usize = 6;

/// Removes each such verdict on the move, with the glyph and the variation that came with it.
pub fn remove_verdict(ply: &mut Ply, position: &Chess) {
    let mut verdicts = Vec::new();
    for comment in &mut ply.comments {
        while let Some(span) = find(comment) {
            verdicts.push(comment.drain(span).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" "));
            *comment = comment.trim().to_owned();
        }
    }
    if verdicts.is_empty() {
        return;
    }
    ply.comments.retain(|comment| !comment.is_empty());
    // The release added no glyph or variation where another annotator, such as Lichess, had given the same advice.
    let is_named_by_another = |line: &Line| {
        let san = Language::English.move_name(position, line.plies[0].played);
        ply.comments.iter().any(|comment| comment.split_whitespace().any(|word| word.trim_end_matches('.') == san))
    };
    if ply.variations.iter().any(is_named_by_another) {
        return;
    }
    for verdict in verdicts {
        let is_given = |names: &[&str; 2]| names.iter().any(|name| verdict.starts_with(name));
        ply.glyphs.retain(|glyph| !GLYPHS.iter().any(|(known, names)| known == glyph && is_given(names)));
        ply.variations.retain(|line| !is_better_line(line, position, &verdict));
    }
}

fn is_better_line(line: &Line, position: &Chess, verdict: &str) -> bool {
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

fn after_word<'a>(mut text: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        text = text.trim_start();
        let word = text.split_whitespace().next()?;
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        text = &text[word.len()..];
        match wanted {
            "…" if is_number || !word.ends_with('.') => continue,
            "…" => return Some(text),
            "#" => return is_number.then_some(text),
            _ => return (word == wanted).then_some(text),
        }
    }
}
