//! One game's review, with the coach's pieces of work spread over the threads.

use rayon::prelude::*;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move};

use crate::coach::{Analysis, Coach, Evidence, Find, Judgement, Lesson, Moves, Odds, accuracy};
use crate::pgn::Record;
use crate::skill::Rating;

pub const LONGEST_GAME_PLIES: usize = 2000;

pub struct Orders<'a> {
    pub player: Option<&'a str>,
    pub rating: Option<Rating>,
    pub nodes: u64,
    /// Not only those that a lesson or a find needs.
    pub all_odds: bool,
}

pub struct Review {
    /// The game's place in the input, from 1.
    pub number: usize,
    pub record: Record,
    /// `None` if the game is someone else's.
    pub analysis: Option<Analysis>,
    /// Those that are reviewed and made a move.
    pub sides: Vec<Side>,
}

pub struct Side {
    pub color: Color,
    /// `None` if only the moves tell it.
    pub given_rating: Option<Rating>,
    pub accuracy: f32,
    pub evidence: Evidence,
    /// By ply, in the game's order.
    pub odds: Vec<(usize, Odds)>,
    pub lessons: Vec<Lesson>,
    pub finds: Vec<Find>,
}

/// `None` if the name is unknown.
pub fn player(record: &Record, color: Color) -> Option<&str> {
    record.tags.get(color.fold_wb("White", "Black")).map(str::trim).filter(|name| !["", "?", "-"].contains(name))
}

/// The number in `WhiteElo` or `BlackElo`. Lichess marks a provisional one with `?`, and 0 means none.
pub fn tagged_rating(record: &Record, color: Color) -> Option<u16> {
    let tag = record.tags.get(color.fold_wb("WhiteElo", "BlackElo"))?;
    tag.trim().trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
}

/// Does each job with a coach of its thread's, and keeps their order. `None` if memory runs out.
fn each<J: Send, R: Send>(jobs: Vec<J>, nodes: u64, work: impl Fn(&mut Coach, J) -> R + Sync) -> Option<Vec<R>> {
    jobs.into_par_iter().map_init(|| Coach::new(nodes), |coach, job| Some(work(coach.as_mut()?, job))).collect()
}

impl Review {
    /// `None` if memory runs out.
    pub fn new(number: usize, record: Record, orders: &Orders) -> Option<Self> {
        let is_named = |color, wanted: &str| {
            player(&record, color).unwrap_or(color.fold_wb("White", "Black")).to_lowercase()
                == wanted.trim().to_lowercase()
        };
        let mut colors = vec![Color::White, Color::Black];
        colors.retain(|&color| orders.player.is_none_or(|wanted| is_named(color, wanted)));
        if colors.is_empty() {
            return Some(Self { number, record, analysis: None, sides: Vec::new() });
        }
        let moves = Moves { start: record.start.clone(), played: record.moves().collect() };
        let stretches = each(moves.stretches(), orders.nodes, |coach, stretch| coach.search_stretch(&moves, stretch))?;
        let analysis = Analysis::new(moves, stretches);
        let mut sides = Vec::new();
        for color in colors {
            let Some(accuracy) = accuracy(&analysis, color) else { continue };
            let tagged = tagged_rating(&record, color).map(|rating| Rating::clamped(rating.into()));
            sides.push(Side::new(&analysis, color, accuracy, orders.rating.or(tagged), orders)?);
        }
        Some(Self { number, record, analysis: Some(analysis), sides })
    }
}

impl Side {
    fn new(analysis: &Analysis, color: Color, accuracy: f32, given: Option<Rating>, orders: &Orders) -> Option<Self> {
        let (moves, nodes) = (&analysis.moves, orders.nodes);
        let by_move = each(moves.plies_of(color).collect(), nodes, |coach, ply| (ply, coach.evidence(moves, ply)))?;
        let mut evidence = Evidence::default();
        by_move.iter().for_each(|(_, of_move)| evidence += of_move);
        let rating = given.unwrap_or_else(|| evidence.estimate().rating);

        let matters =
            |ply: usize| analysis.is_costly(ply) || analysis.may_be_find(ply, by_move[ply / 2].1.chance(rating));
        let wanted = moves.plies_of(color).filter(|&ply| orders.all_odds || matters(ply)).collect();
        let odds = each(wanted, nodes, |coach, ply| (ply, coach.odds(analysis, ply, rating)))?;
        let mattering: Vec<_> = odds.iter().copied().filter(|&(ply, _)| matters(ply)).collect();
        let (lessons, finds) = (analysis.lessons(&mattering), analysis.finds(&mattering));
        Some(Self { color, given_rating: given, accuracy, evidence, odds, lessons, finds })
    }

    /// The plies of this side's moves that were judged so.
    pub fn judged(&self, analysis: &Analysis, judgement: Judgement) -> Vec<usize> {
        analysis.moves.plies_of(self.color).filter(|&ply| analysis.judgement(ply) == Some(judgement)).collect()
    }
}

/// A move of the game with its position, as standard notation needs.
pub fn move_at(analysis: &Analysis, ply: usize) -> (Chess, Move) {
    (analysis.moves.before(ply).position().clone(), analysis.moves.played[ply])
}

pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(position.clone(), played).to_string()
}
