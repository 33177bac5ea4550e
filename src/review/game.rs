//! A game of the input with its review, and what its tags and comments tell.

use shakmaty::{Chess, Color, Position};

use super::arguments::Arguments;
use super::signature;
use crate::coach::{Judgement, Moves, Orders, Progress, Pupil, Review, Side, Verdict, tagged_rating};
use crate::pgn::players::LONGEST_NAME;
pub use crate::pgn::players::{folded, outcome, player, tag_text};
use crate::pgn::{Ply, Record, Tags, parse_time};
use crate::skill::Rating;

const TAGS_OF_PAGE: [&str; 8] = ["Event", "Site", "Date", "White", "Black", "WhiteElo", "BlackElo", "Result"];

pub struct Game {
    /// The game's place in the input, from 1.
    pub number: usize,
    /// The game without what an earlier review said of the sides that are reviewed now.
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

    /// Drops the tags, variations and commands that the page does not show, as the page holds all the games in memory
    /// at once.
    pub fn for_page(mut self) -> Self {
        let words =
            |comments: &[String]| Vec::from_iter(Some(signature::prose(comments)).filter(|text| !text.is_empty()));
        let tag =
            |name: &&str| Some((name.to_string(), self.record.tags.get(name)?.chars().take(LONGEST_NAME).collect()));
        self.record.tags = Tags(TAGS_OF_PAGE.iter().filter_map(tag).collect());
        self.record.main.comments = words(&self.record.main.comments);
        for ply in &mut self.record.main.plies {
            *ply = Ply { comments: words(&ply.comments), ..ply.played.into() };
        }
        self
    }

    pub fn comment_bytes(&self) -> usize {
        let main = &self.record.main;
        main.plies.iter().flat_map(|ply| &ply.comments).chain(&main.comments).map(String::len).sum()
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

/// What tells one player from another. A side with no name is `White` or `Black`.
pub fn player_key(record: &Record, color: Color) -> String {
    folded(player(record, color).as_deref().unwrap_or(color.fold_wb("White", "Black")))
}

pub fn is_chess960(record: &Record) -> bool {
    record.start.castles().mode().is_chess960()
}

pub fn is_set_up(record: &Record) -> bool {
    record.start != Chess::default()
}

/// Whether neither the file nor the board gives a result. An arbiter's result, such as `1/2-0`, has no winner but does
/// finish the game.
pub fn is_unfinished(record: &Record) -> bool {
    outcome(record).is_none() && !record.tags.get("Result").is_some_and(|result| result.contains(['-', ':']))
}

/// For each ply, the mover's `[%clk]` as a share of the mover's time at the start.
pub fn time_left(record: &Record) -> Vec<Option<f32>> {
    let control = record.tags.get("TimeControl").unwrap_or("");
    // Chess.com writes clock times in correspondence games too, where they say nothing of time trouble.
    let is_correspondence = control.starts_with("1/");
    let clock = |ply: &Ply| Some(ply.clock()?.as_secs_f32()).filter(|_| !is_correspondence);
    let clocks: Vec<_> = record.main.plies.iter().map(clock).collect();
    let first_shown = |side: usize| clocks.iter().skip(side).step_by(2).find_map(|&clock| clock);
    // A player may start with less than the time control gives, so the clock at the first move is trusted over the tag.
    let at_start = [0, 1].map(|side| {
        let estimates = [first_period(control), first_shown(0), first_shown(1)];
        let estimate = estimates.into_iter().flatten().reduce(f32::max);
        clocks.get(side).copied().flatten().filter(|&seconds| seconds > 0.0).or(estimate)
    });
    let share = |(index, clock): (usize, &Option<f32>)| Some((*clock)? / at_start[index % 2].filter(|&at| at > 0.0)?);
    clocks.iter().enumerate().map(share).collect()
}

/// The seconds of the first period of a time control such as `600+5` or `40/5400+30:1800`.
fn first_period(time_control: &str) -> Option<f32> {
    Some(parse_time(time_control.split([':', '+']).next()?.rsplit('/').next()?)?.as_secs_f32())
}
