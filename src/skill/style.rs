//! The characters. Each multiplies a move's chance by e to the sum of its likings for the move's traits, and has a
//! repertoire, which scripts/style_repertoires.py takes from people's games.
//!
//! A style changes the strength, so a character plays by another rating's rule. `ladya train styles` fits the offsets
//! in style_costs.json.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use shakmaty::san::San;

use super::traits::{Candidate, Trait};
use super::worth::worth;
use super::{Appraisal, Curve, Rating};
use crate::board::{Board, Game, Move};

/// A liking is halved for a move that people play this seldom, so that a character too plays only moves with a motive.
const RARE: f32 = 0.005;
/// In points of winning chances: a liking fades between the loss of a pawn and that of a piece.
const SMALL_LOSS: f32 = 12.0;
const LARGE_LOSS: f32 = 26.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default, Serialize, Deserialize, ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Usual,
    #[value(alias = "falcon")]
    Attacker,
    #[value(alias = "fox")]
    Gambiteer,
    #[value(alias = "tortoise")]
    Solid,
    #[value(alias = "magpie")]
    Trader,
    #[value(alias = "bison")]
    Pusher,
}

/// For each character, the rating points added to make up for its style, as a curve over the rating.
#[derive(Clone, Serialize, Deserialize)]
pub struct StyleCosts(pub BTreeMap<Style, Curve>);

impl StyleCosts {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<StyleCosts> = LazyLock::new(|| {
            serde_json::from_str(include_str!("style_costs.json")).expect("style_costs.json is well formed")
        });
        &FITTED
    }

    /// The rating whose rule, played in this style, is as strong as `rating`.
    pub fn made_up(&self, style: Style, rating: Rating) -> Rating {
        let cost = self.0.get(&style).map_or(0.0, |curve| curve.at(rating.number() as f32));
        Rating::clamped(i64::from(rating.number()) + cost as i64)
    }
}

impl Style {
    pub const CHARACTERS: [Self; 5] = [Self::Attacker, Self::Gambiteer, Self::Solid, Self::Trader, Self::Pusher];

    /// Finds a style by its own name or its character's English name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, true).ok()
    }

    fn likings(self) -> &'static [(Trait, f32)] {
        use Trait::*;
        match self {
            Self::Usual => &[],
            Self::Attacker => {
                &[(Checks, 3.0), (EyesKing, 4.0), (Storms, 4.0), (Retreats, -1.5), (Trades, -2.0), (TradesQueens, -1.5)]
            }
            Self::Gambiteer => {
                &[(OffersPawn, 5.0), (Sacrifices, 4.0), (Develops, 2.0), (Retreats, -1.5), (GrabsPawn, -1.5)]
            }
            Self::Solid => {
                &[(Castles, 2.0), (StaysHome, 1.2), (Ventures, -1.5), (OffersPawn, -1.0), (Sacrifices, -1.5)]
            }
            Self::Trader => &[(Trades, 3.5), (OffersTrade, 3.5), (TradesQueens, 1.0)],
            Self::Pusher => &[(PushesPawn, 2.5), (GainsSpace, 1.5)],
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

    /// What is added to the logit of each move, given people's chance for it.
    ///
    /// A character has tastes, but is not blind: against the best move, one that loses material is no likelier than usual.
    pub(super) fn tilts(self, game: &Game, appraisal: &Appraisal, chances: &[(Move, f32)]) -> Vec<f32> {
        let tilted = |&(played, chance): &(Move, f32)| {
            let liking = self.liking(game, played);
            let line = appraisal.lines().find(|line| line.moves[0] == played);
            (liking.min(liking * chance / (chance + RARE)), line.map_or(0.0, |line| worth(line.score)))
        };
        let moves = Vec::from_iter(chances.iter().map(tilted));
        let (tilt_of_best, best) = moves.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let faded = |&(tilt, own): &(f32, f32)| {
            let fading = ((best - own - SMALL_LOSS) / (LARGE_LOSS - SMALL_LOSS)).clamp(0.0, 1.0);
            tilt - fading * (tilt - tilt_of_best).max(0.0)
        };
        moves.iter().map(faded).collect()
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
    use shakmaty::CastlingMode;

    use super::*;
    use crate::board::tests::game_from;
    use crate::skill::Person;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

    #[test]
    fn a_style_is_found_by_its_characters_name_too() {
        assert_eq!(["solid", "Tortoise", "hare"].map(Style::named), [Some(Style::Solid), Some(Style::Solid), None]);
    }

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

    /// The tilts of the moves in the position, if people played each with this chance.
    fn tilts<const N: usize>(style: Style, line: &str, moves: [&str; N], chance: f32) -> [f32; N] {
        let game = game_from(START, line);
        let appraisal = Person::new().unwrap().appraise(&game);
        let chances = Vec::from_iter(appraisal.lines().map(|line| (line.moves[0], chance)));
        let tilts = style.tilts(&game, &appraisal, &chances);
        let place = |name| chances.iter().position(|(own, _)| own.to_uci(CastlingMode::Standard).to_string() == name);
        moves.map(|name| tilts[place(name).unwrap()])
    }

    #[test]
    fn a_liking_fades_for_a_rare_move_and_a_dislike_does_not() {
        let trade = |chance| tilts(Style::Trader, "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6", ["b5c6"], chance)[0];
        assert!(trade(0.3) > 5.0 * trade(0.001) && trade(0.001) > 0.0);
        assert!(tilts(Style::Solid, "e2e4 e7e5", ["f2f4"], 0.001)[0] < -0.5);
    }

    #[test]
    fn no_liking_leaves_the_queen_to_be_taken() {
        let [push, retreat] = tilts(Style::Pusher, "e2e4 d7d5 e4d5 d8d5 b1c3", ["e7e5", "d5a5"], 0.3);
        assert_eq!(push, retreat);
        assert!(tilts(Style::Pusher, "e2e4 d7d5 e4d5 d8d5 g1f3", ["e7e6"], 0.3)[0] > 1.0);
    }
}
