//! One web page that needs no other file and runs no script. Every sentence in it passes through [`escaped`].

use shakmaty::{Color, Position};

use super::diagram::{Arrow, SHAPES, diagram};
use super::game::{Review, Side};
use super::tally::Tally;
use super::words::{Words, mark};
use crate::coach::{Analysis, Judgement, Phase};

const STYLE: &str = include_str!("page.css");
/// By judgement.
const CLASSES: [&str; 3] = ["inaccuracy", "mistake", "blunder"];

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Escapes a sentence, and keeps each move on one line with its number, and a rating with its margin.
fn with_whole_moves(text: &str) -> String {
    let is_number = |word: &str| word.ends_with(". ") && word.trim_matches(['(', '.', ' ']).parse::<u32>().is_ok();
    let word = |word: &str| if is_number(word) { word.replace(' ', "\u{a0}") } else { word.to_owned() };
    escaped(text).replace(" ± ", "\u{a0}±\u{a0}").split_inclusive(' ').map(word).collect()
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escaped(text))
}

fn paragraphs(sentences: &[impl AsRef<str>]) -> String {
    sentences.iter().map(|sentence| format!("<p>{}</p>", with_whole_moves(sentence.as_ref()))).collect()
}

pub fn beginning(words: Words) -> String {
    let (language, title) = words.pick(("en", "Review by Ladya"), ("ru", "Разбор от Ладьи"));
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{SHAPES}<main>
<h1>{title}</h1>
"#
    )
}

/// The totals are known last, and the style sheet moves them to the top.
pub fn end(tally: &Tally, passed_over: usize, words: Words) -> String {
    let players = tally.regulars().into_iter().map(|totals| {
        let (heading, sentences) = words.totals(totals);
        format!("<div>{}{}</div>", element("h3", &heading), paragraphs(&sentences))
    });
    format!(
        "<section id=\"totals\">{}<div class=\"columns\">{}</div><footer>{}</footer></section>\n</main>\n</body>\n</html>\n",
        element("h2", &words.overall(tally, passed_over)),
        players.collect::<String>(),
        paragraphs(&words.footnotes(tally)),
    )
}

pub fn game(review: &Review, analysis: &Analysis, words: Words) -> String {
    let Review { number, record, sides, .. } = review;
    let facts = ["Event", "Site", "Date", "Opening"].into_iter().filter_map(|name| record.tags.get(name));
    let facts: Vec<_> = facts.filter(|fact| fact.contains(char::is_alphanumeric)).collect();
    let mut page = format!("<section id=\"game-{number}\">{}", element("h2", &words.title(*number, record)));
    page += &format!("<p class=\"faint\">{}</p>\n", escaped(&facts.join(" · ")));
    if !sides.is_empty() {
        page += &graph(review, analysis, words);
    }
    page += "<div class=\"columns\">";
    for side in sides {
        page += &format!("<div>{}", element("h3", &words.side(record, side)));
        for judgement in Judgement::ALL {
            let (class, moves) =
                (CLASSES[judgement as usize], with_whole_moves(&words.judged(analysis, side, judgement)));
            page += &format!("<p class=\"count {class}\">{moves}</p>");
        }
        page += &format!("<p class=\"faint\">{}</p>\n", escaped(&words.side_rating(side)));
        page += &cards(*number, analysis, side, words);
        page += "</div>";
    }
    page + "</div>" + &all_moves(review, analysis, words) + "</section>\n"
}

/// The lessons and the finds, each with its diagram.
fn cards(game: usize, analysis: &Analysis, side: &Side, words: Words) -> String {
    let lessons = side.lessons.iter().map(|lesson| {
        let arrows = vec![(lesson.played, Arrow::Bad), (lesson.better[0], Arrow::Good)];
        (lesson.ply, &lesson.position, arrows, words.lesson(analysis, lesson))
    });
    let finds =
        side.finds.iter().map(|find| (find.ply, &find.position, vec![(find.played, Arrow::Good)], words.find(find)));
    let cards = lessons.chain(finds).map(|(ply, position, arrows, (heading, sentences))| {
        let board = diagram(position.board(), side.color, &arrows, &escaped(&heading));
        let (heading, sentences) = (element("h4", &heading), paragraphs(&sentences));
        format!("<figure id=\"move-{game}-{ply}\">{board}<figcaption>{heading}{sentences}</figcaption></figure>\n")
    });
    cards.collect()
}

/// White's winning chances after each move. Only the curve is stretched to the width, so dots and words keep their shape.
fn graph(review: &Review, analysis: &Analysis, words: Words) -> String {
    let heights: Vec<f32> = analysis.white_scores().map(|score| 100.0 - score.percent()).collect();
    let plies = heights.len() - 1;
    let across = |position: usize| format!("{:.2}%", 100.0 * position as f32 / plies as f32);
    let curve: String =
        heights.iter().enumerate().map(|(position, height)| format!("L{position} {height:.1}")).collect();
    let label = words.pick("White's winning chances", "Шансы белых на победу");
    let mut svg = format!(
        r#"<svg class="graph" role="group" aria-label="{label}"><rect width="100%" height="100%"/><svg viewBox="0 0 {plies} 100" preserveAspectRatio="none"><path d="M0 100{curve}V100z"/></svg><line x2="100%" y1="50%" y2="50%"/>"#
    );
    let phases = Phase::of_each(&analysis.moves);
    for ply in (1..plies).filter(|&ply| phases[ply] != phases[ply - 1]) {
        svg += &format!(r#"<line x1="{0}" x2="{0}" y2="100%"/>"#, across(ply));
    }
    let numbers = (0..plies).filter(|&ply| analysis.moves.turn(ply) == Color::White);
    let numbers = numbers.map(|ply| (ply, analysis.moves.before(ply).position().fullmoves().get()));
    for (ply, number) in numbers.filter(|(_, number)| number % (5 * (1 + plies as u32 / 80)) == 0) {
        svg += &format!(r#"<text x="{}" y="100%" dy="15">{number}</text>"#, across(ply + 1));
    }
    for side in &review.sides {
        for ply in analysis.moves.plies_of(side.color) {
            let Some(judgement) = analysis.judgement(ply) else { continue };
            let (class, x, y) = (CLASSES[judgement as usize], across(ply + 1), heights[ply + 1]);
            let title = element("title", &words.marked_move(analysis, ply));
            let dot = format!(r#"<circle class="{class}" cx="{x}" cy="{y:.1}%" r="5">{title}</circle>"#);
            let is_lesson = side.lessons.iter().any(|lesson| lesson.ply == ply);
            svg += &if is_lesson { format!(r##"<a href="#move-{}-{ply}">{dot}</a>"##, review.number) } else { dot };
        }
    }
    format!("<p class=\"faint\">{label}</p>{svg}</svg>\n")
}

/// The main line, with the file's own comments but not its commands such as `[%clk 0:10:00]`.
fn all_moves(review: &Review, analysis: &Analysis, words: Words) -> String {
    let comments = |comments: &[String]| -> String {
        let prose = comments.iter().map(|comment| without_commands(comment)).filter(|prose| !prose.trim().is_empty());
        prose.map(|prose| element("i", prose.trim()) + " ").collect()
    };
    let (main, mut position) = (&review.record.main, review.record.start.clone());
    let mut text = comments(&main.comments);
    for (index, ply) in main.plies.iter().enumerate() {
        let is_numbered = index == 0 || position.turn() == Color::White;
        let word = if is_numbered { words.line(&position, &[ply.played]) } else { words.san(&position, ply.played) };
        let is_reviewed = review.sides.iter().any(|side| side.color == position.turn());
        text += &match analysis.judgement(index).filter(|_| is_reviewed) {
            Some(judgement) => format!("<b class=\"{}\">{word}{}</b> ", CLASSES[judgement as usize], mark(judgement)),
            None => word + " ",
        };
        text += &comments(&ply.comments);
        position.play_unchecked(ply.played);
    }
    format!("<details>{}<p>{text}</p></details>", element("summary", words.pick("All the moves", "Все ходы")))
}

fn without_commands(comment: &str) -> String {
    let mut pieces = comment.split("[%");
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |prose, piece| prose + piece.split_once(']').map_or(piece, |(_, rest)| rest))
}
