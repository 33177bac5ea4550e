//! The characters. Each multiplies a move's chance by e to the sum of its likings for the move's traits, and has a
//! repertoire, which scripts/style_repertoires.py takes from people's games.
//!
//! That costs strength, so a character plays by the rule of a higher rating. `ladya train styles` fits style_costs.json.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use shakmaty::san::San;

use super::traits::{Candidate, Trait};
use super::{Curve, Rating};
use crate::board::{Board, Game, Move};

/// A liking is halved for a move that people play this seldom, so that a character too plays only moves with a motive.
const RARE: f32 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default, Serialize, Deserialize, ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Usual,
    Attacker,
    Gambiteer,
    Solid,
    Trader,
    Pusher,
}

/// For each character, the rating points that it adds, by the rating.
#[derive(Clone, Serialize, Deserialize)]
pub struct StyleCosts(pub BTreeMap<Style, Curve>);

impl StyleCosts {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<StyleCosts> = LazyLock::new(|| {
            serde_json::from_str(include_str!("style_costs.json")).expect("style_costs.json is well formed")
        });
        &FITTED
    }

    /// The rating by whose rule the style is as strong as `rating`.
    pub fn made_up(&self, style: Style, rating: Rating) -> Rating {
        let cost = self.0.get(&style).map_or(0.0, |curve| curve.at(rating.number() as f32));
        Rating::clamped(i64::from(rating.number()) + cost as i64)
    }
}

impl Style {
    pub const CHARACTERS: [Self; 5] = [Self::Attacker, Self::Gambiteer, Self::Solid, Self::Trader, Self::Pusher];

    /// In any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, true).ok()
    }

    fn likings(self) -> &'static [(Trait, f32)] {
        use Trait::*;
        match self {
            Self::Usual => &[],
            Self::Attacker => &[(Checks, 1.2), (EyesKing, 1.6), (Storms, 1.8), (Trades, -1.0), (TradesQueens, -1.0)],
            Self::Gambiteer => {
                &[(OffersPawn, 2.0), (Sacrifices, 1.5), (Develops, 0.7), (Retreats, -0.7), (GrabsPawn, -1.0)]
            }
            Self::Solid => {
                &[(Castles, 1.5), (StaysHome, 0.8), (Ventures, -1.0), (OffersPawn, -0.8), (Sacrifices, -1.0)]
            }
            Self::Trader => &[(Trades, 2.5), (OffersTrade, 2.2), (TradesQueens, 1.0)],
            Self::Pusher => &[(PushesPawn, 1.3), (GainsSpace, 1.0)],
        }
    }

    /// The sum of the likings for the move's traits.
    pub fn liking(self, game: &Game, played: Move) -> f32 {
        if self == Self::Usual {
            return 0.0;
        }
        let candidate = Candidate::new(game, played);
        self.likings().iter().filter(|&&(wanted, _)| candidate.has(wanted)).map(|(_, liking)| liking).sum()
    }

    /// What is added to the logit of a move that people play with this chance.
    pub(super) fn tilt(self, game: &Game, played: Move, chance: f32) -> f32 {
        let liking = self.liking(game, played);
        liking.min(liking * chance / (chance + RARE))
    }

    /// The move of the character's repertoire.
    pub(super) fn opening_move(self, board: &Board) -> Option<Move> {
        static REPERTOIRES: LazyLock<HashMap<(Style, u64), Move>> =
            LazyLock::new(|| read_repertoires().expect("style_repertoires.txt is well formed"));
        (self != Self::Usual).then(|| REPERTOIRES.get(&(self, board.key())).copied()).flatten()
    }
}

/// Each line has a style, its colour, and both sides' moves.
fn read_repertoires() -> Option<HashMap<(Style, u64), Move>> {
    let mut moves = HashMap::new();
    for line in include_str!("style_repertoires.txt").lines() {
        let mut words = line.split(' ');
        let style = Style::named(words.next()?)?;
        let color = words.next()?.parse().ok()?;
        let mut game = Game::default();
        for word in words {
            let legal = word.parse::<San>().ok()?.to_move(game.position()).ok()?;
            if game.board().turn() == color {
                moves.insert((style, game.board().key()), legal.into());
            }
            game.play(legal);
        }
    }
    Some(moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

    #[test]
    fn each_character_has_a_cost_and_an_answer_to_the_usual_first_moves() {
        for style in Style::CHARACTERS {
            assert!(StyleCosts::fitted().0.contains_key(&style));
            for moves in ["", "e2e4", "d2d4", "c2c4", "g1f3"] {
                assert!(style.opening_move(game_from(START, moves).board()).is_some(), "{style:?} after {moves}");
            }
        }
        assert_eq!(Style::Usual.opening_move(Game::default().board()), None);
    }

    #[test]
    fn a_liking_fades_for_a_rare_move_and_a_dislike_does_not() {
        let game = game_from(START, "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6");
        let tilt = |style: Style, chance| style.tilt(&game.truncated(6), game.moves()[6].into(), chance);
        assert!(tilt(Style::Trader, 0.3) > 5.0 * tilt(Style::Trader, 0.002) && tilt(Style::Trader, 0.002) > 0.0);
        let gambit = game_from(START, "e2e4 e7e5 f2f4");
        assert!(Style::Solid.tilt(&gambit.truncated(2), gambit.moves()[2].into(), 0.002) < -0.5);
    }
}
