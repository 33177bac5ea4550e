//! A game of the input with its review, and what its tags and comments tell.

use shakmaty::{Chess, Color, KnownOutcome, Position};
use unicode_normalization::UnicodeNormalization;

use super::arguments::Arguments;
use super::signature;
use crate::coach::{Judgement, Moves, Orders, Progress, Pupil, Review, Side, Verdict, tagged_rating};
use crate::pgn::Record;
use crate::skill::Rating;

const LONGEST_NAME: usize = 200;

pub struct Game {
    /// Its place in the input, from 1.
    pub number: usize,
    /// Without what an earlier review said of the sides that are reviewed now.
    pub record: Record,
    /// `None` if no one who is reviewed made a move.
    pub review: Option<Review>,
}

impl Game {
    /// `None` if memory runs out.
    pub fn review(number: usize, mut record: Record, arguments: &Arguments) -> Option<Self> {
        let moves = Moves::of(&record);
        let is_wanted = |color| {
            let key = player_key(&record, color);
            arguments.players.is_empty() || arguments.players.iter().any(|name| folded(name) == key)
        };
        let mut colors = vec![Color::White, Color::Black];
        colors.retain(|&color| is_wanted(color) && moves.plies_of(color).next().is_some());
        if colors.is_empty() {
            return Some(Self { number, record, review: None });
        }
        signature::remove_earlier(&mut record, &colors);
        let pupil = |color| {
            let rating = arguments.elo.or(tagged_rating(&record, color));
            Pupil { color, rating: rating.map(|rating| Rating::clamped(rating.into())) }
        };
        let orders = Orders {
            pupils: colors.into_iter().map(pupil).collect(),
            nodes: 1000 * arguments.effort,
            all_odds: arguments.table.is_some(),
            exercises: !arguments.exercises.is_empty(),
        };
        let review = Review::new(moves, &orders, &Progress::default())?;
        Some(Self { number, record, review: Some(review) })
    }
}

pub fn verdict_on(review: &Review, ply: usize) -> Option<&Verdict> {
    review.sides.iter().flat_map(|side| &side.verdicts).find(|verdict| verdict.ply == ply)
}

/// The mistakes, blunders and missed mates in one that are not lessons.
pub fn other_mistakes(side: &Side) -> impl Iterator<Item = &Verdict> {
    let mistakes = side.verdicts.iter().filter(|verdict| verdict.judgement != Some(Judgement::Inaccuracy));
    mistakes.filter(|verdict| side.lessons.iter().all(|lesson| lesson.verdict.ply != verdict.ply))
}

/// A tag's value as one short line that cannot reorder the text around it. `None` if it is unknown.
pub fn tag_text(record: &Record, name: &str) -> Option<String> {
    let is_bidi_control = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text: String = record.tags.get(name)?.chars().take(LONGEST_NAME).collect();
    let text = text.replace(char::is_control, " ").replace(is_bidi_control, "");
    text.contains(|letter| !"?-. ".contains(letter)).then(|| text.trim().to_owned())
}

pub fn player(record: &Record, color: Color) -> Option<String> {
    tag_text(record, color.fold_wb("White", "Black"))
}

/// The same for each way of writing a name: letter case, kinds of space, and accents as characters of their own.
pub fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What tells one player from another. A side with no name is `White` or `Black`.
pub fn player_key(record: &Record, color: Color) -> String {
    folded(player(record, color).as_deref().unwrap_or(color.fold_wb("White", "Black")))
}

/// The result that the file gives, or else the board.
pub fn outcome(record: &Record) -> Option<KnownOutcome> {
    record.outcome.known().or_else(|| record.position_after(record.main.plies.len()).outcome().known())
}

pub fn is_chess960(record: &Record) -> bool {
    record.start.castles().mode().is_chess960()
}

pub fn is_set_up(record: &Record) -> bool {
    record.start != Chess::default()
}

/// For each ply, the mover's `[%clk]` as a share of what the mover's clock first showed.
pub fn time_left(record: &Record) -> Vec<Option<f32>> {
    // Chess.com gives clocks in games of a day or more a move too.
    let is_correspondence = record.tags.get("TimeControl").is_some_and(|control| control.starts_with("1/"));
    let clock = |index: usize| seconds(record.main.plies[index].command("clk")?).filter(|_| !is_correspondence);
    (0..record.main.plies.len()).map(|index| Some(clock(index)? / clock(index % 2).filter(|&at| at > 0.0)?)).collect()
}

/// Of `1:05:09.5`.
fn seconds(clock: &str) -> Option<f32> {
    let total = clock.split(':').try_fold(0.0, |total, part| Some(60.0 * total + part.parse::<f32>().ok()?))?;
    (0.0..f32::MAX).contains(&total).then_some(total)
}
