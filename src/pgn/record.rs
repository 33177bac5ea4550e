//! A game with all that PGN can say about it.

use std::time::Duration;

use shakmaty::{Chess, Move, Outcome, Position};

use super::{Nag, Tags};

/// Every move is legal, in the variations too. It prints as standard PGN that ends with a blank line.
#[derive(Clone, Debug)]
pub struct Record {
    pub tags: Tags,
    pub start: Chess,
    pub main: Variation,
    pub outcome: Outcome,
}

/// A run of moves. The main line is one too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ply {
    pub played: Move,
    pub glyphs: Vec<Nag>,
    pub comments: Vec<String>,
    /// Each begins with another move in place of this one.
    pub variations: Vec<Variation>,
}

impl Record {
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main.plies.iter().map(|ply| ply.played)
    }

    /// Whether this game begins with the whole main line of `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.start == earlier.start && self.moves().take(earlier.main.plies.len()).eq(earlier.moves())
    }

    /// The position after the first `plies` moves of the main line.
    pub fn position_after(&self, plies: usize) -> Chess {
        let mut position = self.start.clone();
        self.moves().take(plies).for_each(|played| position.play_unchecked(played));
        position
    }
}

impl Variation {
    /// Whether the line has comments, glyphs or variations.
    pub fn is_annotated(&self) -> bool {
        !self.comments.is_empty() || self.plies.iter().any(|ply| *ply != Ply::from(ply.played))
    }

    /// Adds the comments, glyphs and variations that this line lacks from `copy`, which has the same first moves.
    pub fn adopt_notes(&mut self, copy: &Self) {
        add_missing(&mut self.comments, &copy.comments);
        for (own, other) in self.plies.iter_mut().zip(&copy.plies) {
            add_missing(&mut own.comments, &other.comments);
            add_missing(&mut own.glyphs, &other.glyphs);
            add_missing(&mut own.variations, &other.variations);
        }
    }
}

fn add_missing<T: Clone + PartialEq>(own: &mut Vec<T>, others: &[T]) {
    let missing = Vec::from_iter(others.iter().filter(|other| !own.contains(other)).cloned());
    own.extend(missing);
}

impl FromIterator<Move> for Variation {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { comments: Vec::new(), plies: moves.into_iter().map(Ply::from).collect() }
    }
}

impl From<Move> for Ply {
    fn from(played: Move) -> Self {
        Self { played, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

/// A time such as `1:05:00`, `0:09.5` or `300`, to the millisecond.
pub fn parse_time(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |total, part| Some(60.0 * total + part.parse::<f64>().ok()?))?;
    (0.0..u32::MAX.into()).contains(&seconds).then(|| Duration::from_millis((1000.0 * seconds).round() as u64))
}

impl Ply {
    /// The mover's time after the move, by its `[%clk]`.
    pub fn clock(&self) -> Option<Duration> {
        parse_time(self.command("clk")?)
    }

    /// The argument of a command in the comments: `command("eval")` is `0.17` for `{ [%eval 0.17] }`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.comments.iter().flat_map(|comment| comment.split("[%").skip(1)).find_map(|command| {
            let argument = command.strip_prefix(name)?.strip_prefix(char::is_whitespace)?;
            Some(argument.split_once(']')?.0.trim())
        })
    }
}
