//! What the player chooses for a new game.

use std::collections::BTreeSet;
use std::num::NonZeroU16;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Chess, Color, Square};

use super::faces::{CharacterView, FaceChoice};
use super::notation::{self, MovesFrom, Side};
use super::refusal::Refusal;
use crate::board::{CHESS960_STARTS, Game, parse_fen};
use crate::language::Language;
use crate::opening_names::{UnknownOpening, find, named_lines};
use crate::session::{self, Drill, Ending, Exercise, Opponent, TimeControl};
use crate::skill::{Dice, Level, Rating, Strength, Style};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    /// None is "follow me".
    opponent: Option<NamedOpponent>,
    /// None is either.
    color: Option<Side>,
    clock: Option<ClockChoice>,
    start: Start,
    /// None keeps the present one.
    face: Option<FaceChoice>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Opponent"))]
#[serde(rename_all = "lowercase")]
pub enum NamedOpponent {
    Level(u32),
    Rating(u32),
}

impl From<NamedOpponent> for Opponent {
    fn from(named: NamedOpponent) -> Self {
        match named {
            NamedOpponent::Level(level) => Self::Level(Level::clamped(level.into())),
            NamedOpponent::Rating(rating) => Self::Rated(Rating::clamped(rating.into())),
        }
    }
}

impl From<Opponent> for NamedOpponent {
    fn from(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Level(_) => Self::Level(opponent.number()),
            Opponent::Rated(_) => Self::Rating(opponent.number()),
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockChoice {
    seconds: NonZeroU16,
    increment: u8,
}

impl ClockChoice {
    /// `None` for a time control that only a saved game can have.
    pub fn of(TimeControl { base, increment }: TimeControl) -> Option<Self> {
        let seconds = NonZeroU16::new(base.as_secs().try_into().ok()?)?;
        Some(Self { seconds, increment: increment.as_secs().try_into().ok()? })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Start {
    Usual,
    Chess960 { number: Option<u32> },
    Odds { piece: Odds, from_ladya: bool },
    Mate { pieces: Drill },
    Fen { fen: String },
    Opening { name: String },
    Line(MovesFrom),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Odds {
    Queen,
    Rook,
    Knight,
    Pawn,
}

impl Setup {
    /// The session's setup, with all that was left to chance decided.
    pub fn chosen(&self, dice: &mut Dice) -> Result<session::Setup> {
        let color = Color::from_white(self.color.map_or_else(|| dice.happens(0.5), |side| matches!(side, Side::White)));
        let game = self.game(color, dice)?;
        ensure!(Ending::shown_by(&game).is_none(), Refusal::AlreadyOver);
        let time_control = self.clock.map(|ClockChoice { seconds, increment }| TimeControl {
            base: Duration::from_secs(seconds.get().into()),
            increment: Duration::from_secs(increment.into()),
        });
        let drill = if let Start::Mate { pieces } = self.start { Some(pieces) } else { None };
        let exercise = match self.start {
            Start::Opening { .. } => Some(Exercise::opening(&game)),
            Start::Line(_) if !game.moves().is_empty() => Some(Exercise::line(&game)),
            _ => None,
        };
        let opponent = self.opponent.map(Opponent::from);
        Ok(session::Setup { color, opponent, face: self.face.map(Into::into), game, time_control, drill, exercise })
    }

    /// The game to start from, with the moves of a chosen opening or line already made.
    fn game(&self, player: Color, dice: &mut Dice) -> Result<Game> {
        let start = match &self.start {
            Start::Usual => Chess::default(),
            Start::Chess960 { number } => {
                let number = number.unwrap_or_else(|| dice.below(CHESS960_STARTS as usize) as u32);
                ensure!(number < CHESS960_STARTS, Refusal::NoSuchChess960);
                notation::position(&format!("{} w KQkq", Board::chess960(number)))?
            }
            Start::Odds { piece, from_ladya } => at_odds(*piece, player ^ *from_ladya)?,
            Start::Mate { pieces } => pieces.position(player, dice),
            Start::Fen { fen } => notation::foreign_position(fen)?,
            Start::Opening { name } => {
                let line = find(name).ok_or_else(|| Refusal::UnknownOpening(UnknownOpening(name.clone())))?;
                return Ok(line.game());
            }
            Start::Line(line) => return line.game(),
        };
        Ok(Game::new(start))
    }
}

/// By custom it is the queen's rook or knight that is given, or the king's bishop's pawn.
fn at_odds(odds: Odds, giver: Color) -> Result<Chess> {
    let square = match odds {
        Odds::Queen => Square::D1,
        Odds::Rook => Square::A1,
        Odds::Knight => Square::B1,
        Odds::Pawn => Square::F2,
    };
    let mut board = Board::new();
    board.discard_piece_at(giver.fold_wb(square, square.flip_vertical()));
    Ok(parse_fen(&format!("{board} w KQkq"), false)?)
}

/// What the page's form has to offer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Menu {
    /// The rating that each level plays like, if it plays like a person.
    level_ratings: Vec<Option<i32>>,
    openings: BTreeSet<String>,
    characters: Vec<CharacterView>,
}

pub fn menu(language: Language) -> Menu {
    let rating = |level: u8| match Level::clamped(level.into()).strength() {
        Strength::Person(rating) => Some(rating.number()),
        _ => None,
    };
    let openings = named_lines().iter().map(|line| line.opening.name(language)).collect();
    let characters = Style::CHARACTERS.into_iter().filter_map(|style| CharacterView::new(style, language)).collect();
    Menu { level_ratings: (1..=Level::FULL.number()).map(rating).collect(), openings, characters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rook_given_as_odds_takes_its_castling_with_it() {
        let position = at_odds(Odds::Rook, Color::Black).unwrap();
        assert_eq!(crate::board::to_fen(&position), "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
    }
}
