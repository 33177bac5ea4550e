//! All that is remembered between two things that the player says.

use shakmaty::{ByColor, ByRole, Chess, Color, KnownOutcome, Move, Position, Square};

use super::hearing::Request;
use super::undo::Step;
use crate::board::Game;
use crate::engine::Settings;
use crate::skill::{Level, Rating};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Opponent {
    Level(Level),
    Rated(Rating),
}

impl Opponent {
    /// The level or the rating.
    pub fn number(self) -> u32 {
        match self {
            Self::Level(level) => level.number().into(),
            Self::Rated(rating) => rating.number() as u32,
        }
    }

    pub fn settings(self, seed: u32) -> Settings {
        let settings = Settings { seed, ..Settings::default() };
        match self {
            Self::Level(level) => Settings { level, ..settings },
            Self::Rated(rating) => Settings { rating, plays_to_rating: true, ..settings },
        }
    }

    pub fn stepped(self, levels: i8) -> Self {
        let (number, levels) = (i64::from(self.number()), i64::from(levels));
        match self {
            Self::Level(_) => Self::Level(Level::clamped(number + levels)),
            Self::Rated(_) => Self::Rated(Rating::clamped(number + levels * i64::from(Rating::PER_LEVEL))),
        }
    }
}

/// What carries over from game to game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Player {
    pub color: Color,
    pub opponent: Opponent,
    /// Moves between memory questions; 0 for none.
    pub quiz_every: u8,
    pub best_streak: u16,
    pub wants_brevity: bool,
    pub confirms_moves: bool,
}

impl Default for Player {
    fn default() -> Self {
        let opponent = Opponent::Level(Level::clamped(2));
        Self {
            color: Color::White,
            opponent,
            quiz_every: 0,
            best_streak: 0,
            wants_brevity: false,
            confirms_moves: false,
        }
    }
}

/// A memory question about the piece on a square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Question {
    WhereIs(Square),
    WhatIsOn(Square),
}

/// What Ladya has just asked.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Pending {
    #[default]
    Nothing,
    /// Which of these moves; for a single move, whether it was meant.
    Choice(Vec<Move>),
    Quiz(Question),
    /// Whether this order was meant.
    Order(Request),
}

/// What the talk was last about. It gives "it", "again", "and on e5" and "no" their meaning.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Recent {
    #[default]
    Nothing,
    /// The player made a move.
    Move,
    Answer(Request),
    /// A line that did nothing: it was not understood, refused, asked about or withdrawn.
    Failed,
    /// Any change but a move.
    Change,
    Undoing,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Talk {
    pub pending: Pending,
    pub recent: Recent,
    /// The words of `recent`, if the next line could go on from them.
    pub line: String,
    /// Words since then that wait for the rest of their phrase.
    pub unfinished: String,
}

impl Talk {
    pub fn question(&self) -> Option<&Request> {
        if let Recent::Answer(request) = &self.recent { Some(request) } else { None }
    }
}

/// On time there is no winner if the other side cannot mate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    Checkmate { winner: Color },
    Resignation { winner: Color },
    Time { winner: Option<Color> },
    Agreement,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

impl Ending {
    pub fn outcome(self) -> KnownOutcome {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } | Self::Time { winner: Some(winner) } => {
                KnownOutcome::Decisive { winner }
            }
            _ => KnownOutcome::Draw,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sitting {
    pub player: Player,
    /// Where "start over" goes.
    pub first_position: Chess,
    /// Where the remembered moves begin.
    pub start: Chess,
    pub game: Game,
    /// Each side's losses before `start`.
    pub earlier_losses: ByColor<ByRole<u8>>,
    /// An ending that the position does not show.
    pub declared: Option<Ending>,
    /// The player's moves before the first peek or illegal move.
    pub streak: u16,
    pub streak_is_over: bool,
    pub talk: Talk,
    /// What undo and redo lead to, the nearest last.
    pub past: Vec<Step>,
    pub future: Vec<Step>,
}

impl Sitting {
    pub fn new(player: Player, start: Chess) -> Self {
        Self {
            player,
            game: Game::new(start.clone()),
            first_position: start.clone(),
            start,
            earlier_losses: ByColor::default(),
            declared: None,
            streak: 0,
            streak_is_over: false,
            talk: Talk::default(),
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    /// Repetition and the fifty-move rule end the game without a claim, as a blindfold player could not count them.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.game.position();
        if self.declared.is_some() {
            self.declared
        } else if position.is_checkmate() {
            Some(Ending::Checkmate { winner: !position.turn() })
        } else if position.is_stalemate() {
            Some(Ending::Stalemate)
        } else if position.is_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if self.game.repetitions() >= 3 {
            Some(Ending::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(Ending::FiftyMoves)
        }
    }

    pub fn best_streak(&self) -> u16 {
        self.player.best_streak.max(self.streak)
    }

    /// The next game, which keeps the player's settings and best streak.
    pub fn next_game(&self, color: Color, start: Chess) -> Self {
        Self::new(Player { color, best_streak: self.best_streak(), ..self.player }, start)
    }

    pub fn is_ladyas_turn(&self) -> bool {
        self.game.position().turn() != self.player.color && self.ending().is_none()
    }

    /// Each remembered move with the position before it.
    pub fn history(&self) -> impl Iterator<Item = (Chess, Move)> {
        self.game.moves().iter().scan(self.start.clone(), |position, &played| {
            let before = position.clone();
            position.play_unchecked(played);
            Some((before, played))
        })
    }

    /// The plies at which `color` moved, the latest first.
    pub fn plies_of(&self, color: Color) -> impl Iterator<Item = usize> + use<> {
        (usize::from(self.start.turn() != color)..self.game.moves().len()).step_by(2).rev()
    }

    /// The game before the player's last move, and that move.
    pub fn last_own_move(&self) -> Option<(Game, Move)> {
        self.plies_of(self.player.color).next().map(|ply| (self.game.truncated(ply), self.game.moves()[ply]))
    }

    /// Each side's losses in the first `plies` remembered moves and before them.
    pub fn losses_after(&self, plies: usize) -> ByColor<ByRole<u8>> {
        let mut losses = self.earlier_losses;
        for (before, played) in self.history().take(plies) {
            if let Some(role) = played.capture() {
                losses[!before.turn()][role] = losses[!before.turn()][role].saturating_add(1);
            }
        }
        losses
    }
}
