//! Reasons for given lines, so that no search has a say.

mod false_claims;
mod quiet_causes;
mod tactics;

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Move};

use super::{Blame, Charge, ScoredLine, Stance};
use crate::board::Game;
use crate::coach::{Score, Themes};
use crate::language::Language::{self, English, Russian};

/// A move with its two lines. The scores are the mover's, in centipawns or as a mate.
#[derive(Clone, Copy)]
struct Case {
    fen: &'static str,
    /// The move played, and its punishment.
    played: (&'static str, i32),
    better: (&'static str, i32),
    /// What a search would find in any other position that it is asked about.
    searched: &'static str,
}

fn line(game: &Game, text: &str) -> Option<Vec<Move>> {
    let mut game = game.clone();
    let play = |word: &str| {
        let legal = word.parse::<SanPlus>().unwrap().san.to_move(game.position()).ok()?;
        game.play(legal);
        Some(legal)
    };
    text.split_whitespace().map(play).collect()
}

impl Case {
    fn new(fen: &'static str, played: (&'static str, i32), better: (&'static str, i32)) -> Self {
        Self { fen, played, better, searched: "" }
    }

    fn blame(self) -> Blame {
        let game = Game::new(self.fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap());
        let played = line(&game, self.played.0).expect(self.played.0);
        let punishment = ScoredLine { moves: played[1..].to_vec(), score: Score(-self.played.1) };
        let better =
            ScoredLine { moves: line(&game, self.better.0).expect(self.better.0), score: Score(self.better.1) };
        let mut search = |game: &Game| Some(ScoredLine { moves: line(game, self.searched)?, score: Score(900) });
        Blame::new(&game, played[0], &better, &punishment, Charge::Error, &mut search)
    }

    fn told(self, language: Language) -> String {
        let Blame { allowed, missed, .. } = self.blame();
        let allowed = allowed.map(|reason| reason.told(Stance::Allowed, &language));
        let missed = missed.map(|reason| reason.told(Stance::Missed, &language));
        allowed.into_iter().chain(missed).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn assert(self, themes: impl Into<Themes>, english: &str, russian: &str) {
        let Blame { allowed, missed, .. } = self.blame();
        assert_eq!([self.told(English), self.told(Russian)], [english, russian]);
        assert_eq!(allowed.or(missed).unwrap().themes(), themes.into());
    }
}
