//! Learns the rating that gives an opponent an even game.
//!
//! Their moves say whom they play like, which is known within a game or two. Results then correct that, Elo's way,
//! for those who score better or worse than their style.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use crate::board::{Game, Move};
use crate::eval::to_centipawns;
use crate::skill::{Person, Rating};

/// The standard deviation of the starting rating, and of an opponent's change from one game to the next.
const FIRST_DEVIATION: f32 = 250.0;
const DRIFT: f32 = 25.0;
/// A move's likelihood is compared this far above and below the estimate.
const SPAN: i64 = 150;
/// Added to every move's chance, so that a slip of the mouse proves little.
const SLIP: f32 = 0.002;
/// Elo's K: the first value, the games after which it is halved, and the least. One result says little, so with a
/// larger K luck carries the rating further than the moves could be wrong.
const FIRST_K: f32 = 100.0;
const GAMES_TO_HALVE_K: f32 = 8.0;
const LEAST_K: f32 = 40.0;
/// Of a game that is joined late, only so many of the last plies are weighed.
const MOST_UNSEEN_PLIES: usize = 80;
/// Going further back than this is taken for a new game.
const LONGEST_TAKEBACK: usize = 8;
/// A game that breaks off at this lead is taken to have been resigned.
const DECISIVE_CENTIPAWNS: i32 = 300;

pub struct Follower {
    onlooker: Person,
    estimate: Estimate,
    seen: Option<Seen>,
    /// Until a game has been watched after [`Follower::resume`].
    broken_off: Option<BrokenOff>,
    /// This game's moves that have counted, each with the key of its position. A take-back does not clear it.
    weighed: HashSet<(u64, u16)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Estimate {
    by_moves: f32,
    variance: f32,
    by_results: f32,
    games: u32,
}

/// All that must outlast a process.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Learnt {
    /// With the last game taken to be over.
    estimate: Estimate,
    broken_off: Option<BrokenOff>,
}

/// What is needed if a game that was taken to be over goes on after all.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct BrokenOff {
    /// The key of its last position.
    position: u64,
    estimate: Estimate,
}

/// The game in progress, as far as its moves have been weighed.
struct Seen {
    game: Game,
    our_side: Color,
    our_score: i32,
}

impl Follower {
    /// `None` if the memory cannot be had.
    pub fn new(start: Rating) -> Option<Self> {
        let estimate =
            Estimate { by_moves: start.number() as f32, variance: FIRST_DEVIATION.powi(2), by_results: 0.0, games: 0 };
        Some(Self { onlooker: Person::new()?, estimate, seen: None, broken_off: None, weighed: HashSet::new() })
    }

    pub fn rating(&self) -> Rating {
        Rating::clamped((self.estimate.by_moves + self.estimate.by_results).round() as i64)
    }

    /// A game in progress counts with the result that its last position suggests: UCI has no command to tell one.
    pub fn learnt(&self) -> Learnt {
        let Some(seen) = &self.seen else { return Learnt { estimate: self.estimate, broken_off: self.broken_off } };
        Learnt {
            estimate: self.estimate.after_game(seen.our_side, seen.likely_winner()),
            broken_off: Some(BrokenOff { position: seen.game.board().key(), estimate: self.estimate }),
        }
    }

    /// Leaves the game in progress, and goes on from what this follower or another has learnt.
    pub fn resume(&mut self, learnt: Learnt) {
        self.estimate = learnt.estimate.within_range();
        self.broken_off = learnt.broken_off;
        self.seen = None;
        self.weighed.clear();
    }

    /// Takes up a game without weighing the moves made so far.
    pub fn join(&mut self, game: &Game, our_side: Color) {
        self.take_up_broken_off(game);
        self.seen = Some(Seen { game: game.clone(), our_side, our_score: 0 });
    }

    /// If this is the game that was broken off, takes back its guessed result and says how many positions are known.
    fn take_up_broken_off(&mut self, game: &Game) -> Option<usize> {
        let broken_off = self.broken_off.take()?;
        let last_known = game.keys().iter().rposition(|&key| key == broken_off.position)?;
        self.estimate = broken_off.estimate.within_range();
        Some(last_known + 1)
    }

    /// Weighs, while there is time, the opponent's new moves in a game where it is our turn.
    pub fn watch(&mut self, game: &Game, has_time: &dyn Fn() -> bool) {
        if self.seen.as_ref().is_some_and(|seen| seen.game.board().key() == game.board().key()) {
            return;
        }
        // Some clients send a position without the moves that led to it.
        let continued = self.seen.as_ref().and_then(|seen| seen.continued_to(game));
        let game = continued.as_ref().unwrap_or(game);
        let shared = self.seen.as_ref().map_or(0, |seen| seen.shared_positions(game));
        let known = self.take_up_broken_off(game).unwrap_or(shared);
        if self.seen.as_ref().is_some_and(|seen| !seen.is_same_game(game)) {
            self.guess_result();
        }
        let our_side = game.position().turn();
        let first_unseen = known.saturating_sub(1).max(game.moves().len().saturating_sub(MOST_UNSEEN_PLIES));
        let mut before = game.truncated(first_unseen);
        for &played in &game.moves()[first_unseen..] {
            let choice = (before.board().key(), Move::from(played).0);
            if before.position().turn() != our_side && has_time() && self.weighed.insert(choice) {
                self.weigh(&before, played.into());
            }
            before.play(played);
        }
        self.join(game, our_side);
    }

    /// Notes our answer in the game last watched.
    pub fn answer(&mut self, played: Move, score: i32) {
        if let Some(seen) = &mut self.seen
            && let Some(legal) = seen.game.checked(played)
        {
            seen.our_side = seen.game.position().turn();
            seen.our_score = score;
            seen.game.play(legal);
        }
    }

    /// Ends the game last watched; with no winner it is a draw.
    pub fn finish(&mut self, winner: Option<Color>) {
        let Some(seen) = self.seen.take() else { return };
        self.estimate = self.estimate.after_game(seen.our_side, winner);
        self.weighed.clear();
    }

    fn guess_result(&mut self) {
        self.finish(self.seen.as_ref().and_then(Seen::likely_winner));
    }

    /// One step of Fisher scoring on the likelihood of the move, with a normal belief about the rating.
    fn weigh(&mut self, before: &Game, played: Move) {
        let appraisal = self.onlooker.appraise(before);
        let ratings = [-SPAN, SPAN].map(|offset| Rating::clamped(self.estimate.by_moves as i64 + offset));
        let [weaker, stronger] = ratings.map(|rating| {
            let mut chances = appraisal.chances(rating);
            chances.sort_by_key(|(legal, _)| legal.0);
            chances
        });
        let distance = (ratings[1].number() - ratings[0].number()) as f32;
        let mut slope_of_played = 0.0;
        let mut mean_slope = 0.0;
        let mut mean_square = 0.0;
        for (&(legal, low), &(_, high)) in weaker.iter().zip(&stronger) {
            let chance = (low + high) / 2.0;
            let slope = ((high + SLIP) / (low + SLIP)).ln() / distance;
            mean_slope += chance * slope;
            mean_square += chance * slope * slope;
            if legal == played {
                slope_of_played = slope;
            }
        }
        let information = mean_square - mean_slope * mean_slope;
        let Estimate { by_moves, variance, .. } = &mut self.estimate;
        *variance /= 1.0 + *variance * information;
        *by_moves = within_scale(*by_moves + *variance * (slope_of_played - mean_slope));
    }
}

impl Estimate {
    fn after_game(mut self, our_side: Color, winner: Option<Color>) -> Self {
        self.variance = (self.variance + DRIFT.powi(2)).min(FIRST_DEVIATION.powi(2));
        let Some(winner) = winner else { return self };
        let k = (FIRST_K / (1.0 + self.games as f32 / GAMES_TO_HALVE_K)).max(LEAST_K);
        let corrected = self.by_moves + self.by_results + k * if winner == our_side { -0.5 } else { 0.5 };
        // Results at the ends of the scale must not pile up, or it would be slow to come back.
        self.by_results = within_scale(corrected) - self.by_moves;
        self.games = self.games.saturating_add(1);
        self
    }

    /// A file can hold any numbers.
    fn within_range(self) -> Self {
        let whole_scale = (Rating::HIGHEST - Rating::LOWEST) as f32;
        Self {
            by_moves: within_scale(self.by_moves),
            variance: self.variance.clamp(0.0, FIRST_DEVIATION.powi(2)),
            by_results: self.by_results.clamp(-whole_scale, whole_scale),
            games: self.games,
        }
    }
}

fn within_scale(rating: f32) -> f32 {
    rating.clamp(Rating::LOWEST as f32, Rating::HIGHEST as f32)
}

impl Seen {
    /// This game with one more move, if that leads to the other's position.
    fn continued_to(&self, other: &Game) -> Option<Game> {
        let leads_there = |&legal: &shakmaty::Move| self.game.board().after(legal.into()).key() == other.board().key();
        self.game.position().legal_moves().into_iter().find(leads_there).map(|legal| self.game.after(legal))
    }

    fn shared_positions(&self, other: &Game) -> usize {
        self.game.keys().iter().zip(other.keys()).take_while(|(ours, theirs)| ours == theirs).count()
    }

    fn is_same_game(&self, other: &Game) -> bool {
        self.game.keys().iter().rev().take(LONGEST_TAKEBACK + 1).any(|key| other.keys().contains(key))
    }

    /// A client sends nothing after the opponent's move that ends a game, so one that could have is taken to have.
    fn likely_winner(&self) -> Option<Color> {
        let game = &self.game;
        let position = game.position();
        let mut replies = position.legal_moves();
        replies.retain(|_| position.turn() != self.our_side);
        let lead = to_centipawns(self.our_score);
        if position.is_checkmate() {
            Some(!position.turn())
        } else if game.is_drawn() {
            None
        } else if replies.iter().any(|&reply| game.after(reply).position().is_checkmate()) {
            Some(!self.our_side)
        } else if replies.iter().any(|&reply| game.after(reply).is_drawn()) || lead.abs() < DECISIVE_CENTIPAWNS {
            None
        } else {
            Some(if lead > 0 { self.our_side } else { !self.our_side })
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::board::tests::game_from;
    use crate::eval::from_centipawns;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    fn follower() -> Follower {
        Follower::new(Rating::clamped(1500)).unwrap()
    }

    #[test]
    fn moves_drawn_from_the_chances_of_a_rating_lead_to_that_rating() {
        let mut person = Person::new().unwrap();
        let mut dice = ChaCha8Rng::seed_from_u64(2026);
        for truth in [800, 2200] {
            let mut follower = follower();
            for _ in 0..8 {
                let mut game = Game::default();
                while game.moves().len() < 60 && !game.position().is_game_over() {
                    let chances = person.appraise(&game).chances(Rating::clamped(truth));
                    game.play(game.checked(chances.choose_weighted(&mut dice, |choice| choice.1).unwrap().0).unwrap());
                }
                follower.watch(&game, &|| true);
                follower.finish(None);
            }
            let found = i64::from(follower.rating().number());
            assert!((found - truth).abs() < 350, "{found} for {truth}");
        }
    }

    #[test]
    fn each_of_the_opponents_moves_counts_once_however_the_client_sends_it() {
        let rating_after = |games: &[Game]| {
            let mut follower = follower();
            games.iter().for_each(|game| follower.watch(game, &|| true));
            follower.rating()
        };
        let game = game_from(START, "h2h4 e7e5 h1h3 d7d5 h3a3");
        let whole = rating_after(std::slice::from_ref(&game));
        assert!(whole.number() < 1500, "{whole:?}");
        assert_eq!(rating_after(&[1, 3, 3, 5, 5].map(|plies| game.truncated(plies))), whole);
        assert_eq!(rating_after(&[5, 3, 5, 1, 5, 3, 5].map(|plies| game.truncated(plies))), whole);

        let mut without_history = follower();
        without_history.watch(&game.truncated(1), &|| true);
        for plies in [3, 5] {
            without_history.answer(game.moves()[plies - 2].into(), 0);
            without_history.watch(&Game::new(game.truncated(plies).position().clone()), &|| true);
        }
        assert_eq!(without_history.rating(), whole);
    }

    #[test]
    fn the_result_is_read_from_the_board_or_else_from_the_last_score() {
        for (fen, answer, centipawns, direction) in [
            ("7k/5K2/8/8/8/8/8/6Q1 w", "g1g7", 0, -1),
            ("7k/5K2/8/8/8/8/8/6Q1 w", "g1g6", 900, 0),
            ("7k/5K2/8/8/8/8/8/6Q1 w", "g1g2", 900, -1),
            ("7k/5K2/8/8/8/8/8/6Q1 w - - 98 90", "g1g2", 900, 0),
            ("r5k1/8/8/8/8/7Q/5PPP/6K1 w", "h3h4", 900, 1),
            (START, "e2e4", 30, 0),
            (START, "e2e4", -900, 1),
        ] {
            let mut follower = follower();
            follower.watch(&game_from(fen, ""), &|| true);
            follower.answer(game_from(fen, answer).moves()[0].into(), from_centipawns(centipawns));
            follower.guess_result();
            assert_eq!((follower.rating().number() - 1500).signum(), direction, "{fen} {answer}");
        }
    }

    #[test]
    fn one_win_brings_it_back_from_any_run_of_losses_at_the_top_of_the_scale() {
        let mut follower = follower();
        let mut rating_after = |winner| {
            follower.join(&Game::default(), Color::White);
            follower.finish(Some(winner));
            follower.rating().number()
        };
        assert_eq!((0..100).map(|_| rating_after(Color::Black)).max(), Some(Rating::HIGHEST));
        assert!(rating_after(Color::White) < Rating::HIGHEST);
    }
}
