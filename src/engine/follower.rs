//! Tracks an opponent's rating from what a UCI client shows of the games. The client reports no results, and does not
//! always mark where one game ends and the next begins.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::{Estimate, GameResult};
use crate::board::{Game, Move};
use crate::eval::to_centipawns;
use crate::skill::{Person, Rating};

/// In a game that is joined late, only this many of the last plies are weighed.
const MOST_UNSEEN_PLIES: usize = 80;
/// Going back by more plies than this is taken for a new game.
const LONGEST_TAKEBACK: usize = 8;
/// A game that breaks off at this lead is taken to have been resigned.
const DECISIVE_CENTIPAWNS: i32 = 300;

pub struct Follower {
    onlooker: Person,
    estimate: Estimate,
    /// The estimate without the moves of the game in progress.
    before_game: Estimate,
    seen: Option<Seen>,
    /// The last game, in case it goes on. Set by [`Follower::resume`], and cleared when a game is next watched.
    broken_off: Option<BrokenOff>,
    /// This game's moves that have counted, each with the key of its position. A take-back does not clear it.
    weighed: HashSet<(u64, u16)>,
}

/// All that must outlast a process.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Learnt {
    /// The estimate on the assumption that the last game is over.
    estimate: Estimate,
    broken_off: Option<BrokenOff>,
}

/// What is needed if a game that was taken to be over goes on after all.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct BrokenOff {
    /// The key of its last position.
    position: u64,
    estimate: Estimate,
    /// The estimate before that game. A stored file may lack it.
    before_game: Option<Estimate>,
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
        let estimate = Estimate::starting_at(start);
        Some(Self {
            onlooker: Person::new()?,
            estimate,
            before_game: estimate,
            seen: None,
            broken_off: None,
            weighed: HashSet::new(),
        })
    }

    pub fn rating(&self) -> Rating {
        self.estimate.rating()
    }

    /// What to save. A game in progress counts with the result that its last position suggests, as UCI has no command
    /// to report a result.
    pub fn learnt(&self) -> Learnt {
        let Self { estimate, before_game, broken_off, .. } = *self;
        let Some(seen) = &self.seen else { return Learnt { estimate, broken_off } };
        Learnt {
            estimate: estimate.after_game(before_game, seen.likely_result()),
            broken_off: Some(BrokenOff { position: seen.game.board().key(), estimate, before_game: Some(before_game) }),
        }
    }

    /// Leaves the game in progress, and goes on from what this follower or another has learnt.
    pub fn resume(&mut self, learnt: Learnt) {
        self.estimate = learnt.estimate;
        self.before_game = learnt.estimate;
        self.broken_off = learnt.broken_off;
        self.seen = None;
        self.weighed.clear();
    }

    /// If this is the game that was broken off, takes back its guessed result and says how many positions are known.
    fn take_up_broken_off(&mut self, game: &Game) -> Option<usize> {
        let broken_off = self.broken_off.take()?;
        let last_known = game.keys().iter().rposition(|&key| key == broken_off.position)?;
        self.estimate = broken_off.estimate;
        self.before_game = broken_off.before_game.unwrap_or(broken_off.estimate);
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
                self.estimate = self.estimate.after_move(&mut self.onlooker, &before, played.into());
            }
            before.play(played);
        }
        self.seen = Some(Seen { game: game.clone(), our_side, our_score: 0 });
    }

    /// Records our reply and its score in the game last watched.
    pub fn answer(&mut self, played: Move, score: i32) {
        if let Some(seen) = &mut self.seen
            && let Some(legal) = seen.game.checked(played)
        {
            seen.our_side = seen.game.position().turn();
            seen.our_score = score;
            seen.game.play(legal);
        }
    }

    /// Ends the game last watched.
    fn finish(&mut self, result: GameResult) {
        self.resume(Learnt { estimate: self.estimate.after_game(self.before_game, result), broken_off: None });
    }

    fn guess_result(&mut self) {
        if let Some(seen) = &self.seen {
            self.finish(seen.likely_result());
        }
    }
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

    /// Guesses the opponent's result. A client sends nothing after a move of theirs that ends the game, so if they had
    /// such a move, they are assumed to have played it.
    fn likely_result(&self) -> GameResult {
        let game = &self.game;
        let position = game.position();
        let mut replies = position.legal_moves();
        replies.retain(|_| position.turn() != self.our_side);
        let lead = to_centipawns(self.our_score);
        if position.is_checkmate() {
            GameResult::of(!self.our_side, Some(!position.turn()))
        } else if game.is_drawn() {
            GameResult::Drawn
        } else if replies.iter().any(|&reply| game.after(reply).position().is_checkmate()) {
            GameResult::Won
        } else if replies.iter().any(|&reply| game.after(reply).is_drawn()) {
            GameResult::Drawn
        } else if lead.abs() < DECISIVE_CENTIPAWNS {
            GameResult::Unknown
        } else if lead > 0 {
            GameResult::Lost
        } else {
            GameResult::Won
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
                follower.finish(GameResult::Drawn);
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
        let mut rating_after = |result| {
            follower.finish(result);
            follower.rating().number()
        };
        assert_eq!((0..100).map(|_| rating_after(GameResult::Won)).max(), Some(Rating::HIGHEST));
        assert!(rating_after(GameResult::Lost) < Rating::HIGHEST);
    }
}
