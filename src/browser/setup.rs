//! What the player chooses for a new game.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shakmaty::{Bitboard, Board, Chess, Color, File, Rank, Role, Square};

use super::notation::{self, CHESS960_POSITIONS, Line};
use crate::archive::GameClock;
use crate::blindfold::Opponent;
use crate::board::{Game, parse_fen};
use crate::language::Language;
use crate::opening_names::{NamedLine, named_lines};
use crate::skill::{Dice, Level, Rating, Strength};

#[derive(Deserialize)]
pub struct Setup {
    /// `None` is "follow me".
    pub opponent: Option<NamedOpponent>,
    /// `None` is either.
    color: Option<Side>,
    clock: Option<TimeControl>,
    start: Start,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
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

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

#[derive(Deserialize)]
struct TimeControl {
    seconds: std::num::NonZeroU16,
    increment: u8,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Start {
    Usual,
    Chess960 { number: Option<u32> },
    Odds { piece: Odds, from_ladya: bool },
    Mate { pieces: Force },
    Fen { fen: String },
    Opening { name: String },
    Line(Line),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Odds {
    Queen,
    Rook,
    Knight,
    Pawn,
}

/// What mates a lone king.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Force {
    Queen,
    TwoRooks,
    Rook,
    TwoBishops,
    BishopAndKnight,
}

impl Setup {
    pub fn color(&self, dice: &mut Dice) -> Color {
        Color::from_white(self.color.as_ref().map_or_else(|| dice.happens(0.5), |side| matches!(side, Side::White)))
    }

    pub fn clock(&self) -> Option<GameClock> {
        let TimeControl { seconds, increment } = *self.clock.as_ref()?;
        Some(GameClock::new(Duration::from_secs(seconds.get().into()), Duration::from_secs(increment.into())))
    }

    /// With the moves that are already made.
    pub fn game(&self, player: Color, dice: &mut Dice, language: Language) -> Result<Game> {
        let start = match &self.start {
            Start::Usual => Chess::default(),
            Start::Chess960 { number } => {
                let number = number.unwrap_or_else(|| dice.below(CHESS960_POSITIONS as usize) as u32);
                ensure!(number < CHESS960_POSITIONS, "Chess960 has the positions 0 to 959");
                notation::position(&format!("{} w KQkq", Board::chess960(number)))?
            }
            Start::Odds { piece, from_ladya } => at_odds(*piece, player ^ *from_ladya)?,
            Start::Mate { pieces } => mating_drill(*pieces, player, dice)?,
            Start::Fen { fen } => notation::foreign_position(fen, language)?,
            Start::Opening { name } => return practice(name, language),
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

/// The lone king stands in the centre, and the player's men on their back rank, by turns on dark and light squares.
fn mating_drill(force: Force, player: Color, dice: &mut Dice) -> Result<Chess> {
    let roles: &[Role] = match force {
        Force::Queen => &[Role::Queen],
        Force::TwoRooks => &[Role::Rook, Role::Rook],
        Force::Rook => &[Role::Rook],
        Force::TwoBishops => &[Role::Bishop, Role::Bishop],
        Force::BishopAndKnight => &[Role::Bishop, Role::Knight],
    };
    let lone_king = Square::from_coords([File::D, File::E][dice.below(2)], player.relative_rank(Rank::Fifth));
    let mut board = Board::empty();
    board.set_piece_at(lone_king, Role::King.of(!player));
    let shades = [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES].into_iter().cycle();
    for (role, shade) in roles.iter().chain(&[Role::King]).zip(shades) {
        let checking = shakmaty::attacks::attacks(lone_king, role.of(player), Bitboard::EMPTY);
        let free = Bitboard::from_rank(player.backrank()) & shade & !checking & !board.occupied();
        let square = free.into_iter().nth(dice.below(free.count())).context("there is no room for the drill")?;
        board.set_piece_at(square, role.of(player));
    }
    Ok(parse_fen(&format!("{board} {}", player.char()), false)?)
}

/// The opening of that name, or else the shortest whose name has all those words.
fn practice(name: &str, language: Language) -> Result<Game> {
    let wanted = searchable(name);
    let names = |line: &NamedLine| [language, Language::English].map(|each| searchable(&line.opening.name(each)));
    let fits = |line: &&NamedLine| names(line).iter().any(|known| wanted.split(' ').all(|word| known.contains(word)));
    let rank = |line: &&NamedLine| (!names(line).contains(&wanted), line.moves.len());
    let unknown = language.pick("Ladya knows no opening of that name.", "Такого дебюта Ладья не знает.");
    let line = named_lines().iter().filter(fits).min_by_key(rank).filter(|_| !wanted.is_empty()).context(unknown)?;
    let mut game = Game::default();
    line.moves.iter().for_each(|&played| game.play(played));
    Ok(game)
}

fn searchable(name: &str) -> String {
    let plain = name.to_lowercase().replace(['\'', '’'], "").replace("defence", "defense").replace('ё', "е");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What the page's form has to offer.
pub fn menu(language: Language) -> Value {
    let rating = |level: u8| match Level::clamped(level.into()).strength() {
        Strength::Person(rating) => Some(rating.number()),
        _ => None,
    };
    let openings: BTreeSet<String> = named_lines().iter().map(|line| line.opening.name(language)).collect();
    json!({ "levelRatings": Vec::from_iter((1..=Level::FULL.number()).map(rating)), "openings": openings })
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;

    #[test]
    fn every_drill_is_the_players_move_and_can_be_won() {
        let mut dice = Dice::new(1, 0, &Game::default());
        for force in [Force::Queen, Force::TwoRooks, Force::Rook, Force::TwoBishops, Force::BishopAndKnight] {
            for player in Color::ALL.into_iter().cycle().take(200) {
                let position = mating_drill(force, player, &mut dice).unwrap();
                assert_eq!(position.turn(), player);
                assert!(!position.is_game_over() && position.them().count() == 1, "{}", position.board());
            }
        }
    }

    #[test]
    fn a_rook_given_as_odds_takes_its_castling_with_it() {
        let position = at_odds(Odds::Rook, Color::Black).unwrap();
        assert_eq!(crate::board::to_fen(&position), "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
    }

    #[test]
    fn an_opening_is_found_as_people_type_it() {
        let plies = |name, language| practice(name, language).ok().map(|game| game.moves().len());
        assert_eq!(plies("sicilian defence", Language::English), Some(2));
        assert_eq!(plies("Najdorf", Language::English), Some(10));
        assert_eq!(plies("queens gambit", Language::Russian), Some(3));
        assert_eq!(plies("итальянская", Language::Russian), Some(5));
        assert_eq!(plies("no such opening", Language::English), None);
        assert_eq!(plies(" ", Language::English), None);
    }
}
