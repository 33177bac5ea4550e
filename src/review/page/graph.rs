//! One side's winning chances through a game. Only the curve is stretched to the width, so dots and numbers keep
//! their shape.

use askama::Template;
use askama::filters::HtmlSafe;
use shakmaty::{Color, Position};

use super::class_of;
use crate::coach::{Analysis, Judgement, Side};
use crate::review::words::mark;

/// About the most move numbers that the axis shows.
const AXIS_NUMBERS: usize = 8;

#[derive(Template)]
#[template(path = "graph.html")]
pub struct Graph {
    game: usize,
    /// For each position, the curve's distance from the top, in percent.
    heights: Vec<f32>,
    /// Move numbers, each with its ply.
    numbers: Vec<(usize, usize)>,
    dots: Vec<Dot>,
}

struct Dot {
    ply: usize,
    class: &'static str,
    mark: &'static str,
}

impl HtmlSafe for Graph {}

impl Graph {
    /// Shows the chances of the first of `sides`, and the mistakes and blunders of them all.
    pub fn new(game: usize, analysis: &Analysis, sides: &[&Side]) -> Self {
        let heights: Vec<_> =
            analysis.white_scores().map(|score| 100.0 - score.for_white(sides[0].color).percent()).collect();
        let step = 5 * (1 + heights.len() / (10 * AXIS_NUMBERS));
        let first_number = analysis.moves.start.fullmoves().get() as usize;
        let plies_before = usize::from(analysis.moves.start.turn() == Color::Black);
        let numbers = analysis.moves.plies_of(Color::White).map(|ply| (ply, first_number + (plies_before + ply) / 2));
        let dots = sides.iter().flat_map(|side| &side.verdicts).filter_map(|verdict| {
            let judgement = verdict.judgement.filter(|&judgement| judgement >= Judgement::Mistake)?;
            Some(Dot { ply: verdict.ply, class: class_of(&judgement), mark: mark(verdict) })
        });
        Self {
            game,
            heights,
            numbers: numbers.filter(|(_, number)| number % step == 0).collect(),
            dots: dots.collect(),
        }
    }

    /// The x coordinate of the position after a move, as a percentage.
    fn across(&self, ply: &usize) -> String {
        format!("{:.1}%", 100.0 * (ply + 1) as f32 / (self.heights.len() - 1) as f32)
    }

    fn curve(&self) -> String {
        self.heights.iter().enumerate().map(|(position, height)| format!("{position},{height:.0} ")).collect()
    }
}
