//! One game between the player and Ladya, at one moment.

use shakmaty::{ByColor, ByRole, Chess, Color, Move, Position};

use super::clock::GameClock;
use super::{Drill, Ending, Exercise, Played, Player, Setup};
use crate::board::Game;

/// Tells a table's games apart, through all their changes. It is not stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct GameId(pub u32);

#[derive(Clone, Debug)]
pub struct State {
    pub id: GameId,
    pub player: Player,
    /// Where "start over" goes. `game` starts later if its oldest moves have been forgotten.
    pub first_position: Chess,
    pub game: Game,
    /// Each side's losses before the start of `game`.
    pub earlier_losses: ByColor<ByRole<u8>>,
    /// An ending that the position does not show.
    pub declared: Option<Ending>,
    pub clock: Option<GameClock>,
    pub drill: Option<Drill>,
    pub exercise: Option<Exercise>,
    /// The tutor holds Ladya's reply to the last move back.
    pub is_held: bool,
    pub began_on_board: bool,
    /// The player's moves before the first peek or illegal move.
    pub streak: u16,
    pub streak_is_over: bool,
}

impl State {
    pub fn new(player: Player, game: Game) -> Self {
        Self {
            id: GameId::default(),
            player,
            first_position: game.start().clone(),
            game,
            earlier_losses: ByColor::default(),
            declared: None,
            clock: None,
            drill: None,
            exercise: None,
            is_held: false,
            began_on_board: false,
            streak: 0,
            streak_is_over: false,
        }
    }

    /// A stalemate that the tutor holds back has not ended the game yet.
    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| Ending::shown_by(&self.game).filter(|_| !self.is_held))
    }

    /// No take-back undoes a fallen flag.
    pub fn is_out_of_time(&self) -> bool {
        matches!(self.declared, Some(Ending::Time { .. }))
    }

    pub fn is_players_turn(&self) -> bool {
        self.game.position().turn() == self.player.color && self.ending().is_none()
    }

    pub fn is_ladyas_turn(&self) -> bool {
        self.game.position().turn() != self.player.color && self.ending().is_none()
    }

    pub fn awaits_reply(&self) -> bool {
        self.is_ladyas_turn() && !self.is_held
    }

    pub fn has_own_move(&self) -> bool {
        self.plies_of(self.player.color).next().is_some()
    }

    /// The player has moved, and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.has_own_move() && self.ending().is_none()
    }

    /// Whether both states have the same moves, sides, result and held move, so that a move chosen for one suits the
    /// other.
    pub fn stands_as(&self, other: &Self) -> bool {
        self.game.keys() == other.game.keys()
            && self.player.color == other.player.color
            && self.declared == other.declared
            && self.is_held == other.is_held
    }

    pub fn best_streak(&self) -> u16 {
        self.player.best_streak.max(self.streak)
    }

    /// Another game against the same opponent, with the same time control.
    pub fn rematch(&self, color: Color, start: Chess) -> Setup {
        Setup {
            color,
            opponent: (!self.player.is_followed).then_some(self.player.opponent),
            drill: self.drill.filter(|_| start == self.first_position && color == self.player.color),
            face: None,
            exercise: None,
            game: Game::new(start),
            time_control: self.clock.as_ref().map(|clock| clock.control),
        }
    }

    /// The same game from its beginning, with its exercise.
    pub fn restart(&self, color: Color) -> Setup {
        let setup = self.rematch(color, self.first_position.clone());
        let game = self.exercise.map_or(setup.game, |exercise| self.game.truncated(exercise.plies));
        Setup { game, exercise: self.exercise, ..setup }
    }

    /// How many of the first plies belong to the exercise.
    pub fn set_plies(&self) -> usize {
        self.exercise.map_or(0, |exercise| exercise.plies)
    }

    /// Each remembered move with the position before it.
    pub fn replay(&self) -> impl Iterator<Item = (Chess, Move)> {
        self.game.moves().iter().scan(self.game.start().clone(), |position, &played| {
            let before = position.clone();
            position.play_unchecked(played);
            Some((before, played))
        })
    }

    /// The moves after the first `plies`.
    pub fn moves_after(&self, plies: usize) -> Vec<Played> {
        self.replay().skip(plies).map(|(before, legal)| Played::new(&before, legal)).collect()
    }

    /// The plies at which `color` moved, the latest first. An exercise's moves count for neither side.
    pub fn plies_of(&self, color: Color) -> impl Iterator<Item = usize> + use<> {
        let set_plies = self.set_plies();
        let plies = (usize::from(self.game.start().turn() != color)..self.game.moves().len()).step_by(2);
        plies.rev().take_while(move |&ply| ply >= set_plies)
    }

    /// The game before the player's last move, and that move.
    pub fn last_own_move(&self) -> Option<(Game, Move)> {
        self.plies_of(self.player.color).next().map(|ply| (self.game.truncated(ply), self.game.moves()[ply]))
    }

    /// Each side's losses in the first `plies` remembered moves and before them.
    pub fn losses_after(&self, plies: usize) -> ByColor<ByRole<u8>> {
        let mut losses = self.earlier_losses;
        for (before, played) in self.replay().take(plies) {
            if let Some(role) = played.capture() {
                losses[!before.turn()][role] = losses[!before.turn()][role].saturating_add(1);
            }
        }
        losses
    }

    /// Goes back to the game's first `plies` moves, with the clocks of that moment and no result.
    pub(super) fn rewind(&mut self, plies: usize) {
        let undone = self.plies_of(self.player.color).take_while(|&ply| ply >= plies).count();
        if !self.streak_is_over {
            self.streak = self.streak.saturating_sub(undone.try_into().unwrap_or(u16::MAX));
        }
        if let Some(clock) = &mut self.clock {
            clock.rewind(plies, self.game.start().turn());
        }
        self.game = self.game.truncated(plies);
        self.declared = None;
        self.is_held = false;
    }
}
