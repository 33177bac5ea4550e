//! The game in play, and what each action does to it.

use std::time::Duration;

use shakmaty::{Chess, Color, Move, Position};

use super::clock::GameClock;
use super::following::FIRST_RATING;
use super::history::{History, Scope};
use super::manners::{self, Morale};
use super::state::GameId;
use super::{Action, Ending, Event, Opponent, Played, Player, Reply, Setup, State};
use crate::coach::{Coach, USUAL_NODES, Verdict};
use crate::skill::Rating;

/// Where a game is being played just now.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Venue {
    /// Clocks run, the tutor watches, and Ladya resigns a lost game.
    Board,
    /// By words alone: clocks stand, and Ladya plays on to mate, as seeing that through is the exercise.
    Talk,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub state: State,
    pub history: History,
    pub venue: Venue,
    /// Why the tutor holds the last move.
    pub warning: Option<Box<Verdict>>,
    /// The player's clock waits for a move of theirs at this ply or later, so that nobody is charged for sitting down.
    first_timed_ply: usize,
    morale: Morale,
    latest_id: GameId,
}

impl Table {
    pub fn new(state: State, venue: Venue) -> Self {
        let mut table = Self {
            latest_id: state.id,
            state,
            history: History::default(),
            venue,
            warning: None,
            first_timed_ply: 0,
            morale: Morale::default(),
        };
        table.sit_down();
        table.recall_warning();
        table
    }

    /// What is left on the player's clock, if it is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        let color = self.state.player.color;
        let clock = self.state.clock.as_ref().filter(|_| self.venue == Venue::Board)?;
        let has_begun = self.state.plies_of(color).next().is_some_and(|last| last >= self.first_timed_ply);
        (has_begun && self.state.is_players_turn()).then_some(clock.left[color])
    }

    pub fn apply(&mut self, action: Action) -> Vec<Event> {
        let id = self.state.id;
        let may_end = self.state.ending().is_none() && !matches!(action, Action::Undo { .. } | Action::Redo);
        let mut events = self.carry_out(action);
        if self.state.id != id {
            self.sit_down();
        }
        self.first_timed_ply = self.first_timed_ply.min(self.state.game.moves().len());
        self.recall_warning();
        if let Some(ending) = self.state.ending().filter(|_| may_end && self.state.id == id) {
            self.state.player.best_streak = self.state.best_streak();
            events.push(Event::Ended(ending));
        }
        events
    }

    /// Replaces the game in play with another process's version. That cannot be undone.
    pub(super) fn take_up(&mut self, state: State) {
        self.state = state;
        self.history = History::default();
        self.warning = None;
        self.sit_down();
        self.recall_warning();
    }

    pub(super) fn new_id(&mut self) -> GameId {
        self.latest_id.0 += 1;
        self.latest_id
    }

    fn sit_down(&mut self) {
        self.first_timed_ply = self.state.game.moves().len();
        self.morale = Morale::default();
    }

    fn carry_out(&mut self, action: Action) -> Vec<Event> {
        let state = &mut self.state;
        let is_over = state.ending().is_some();
        let is_legal = |legal| state.game.position().is_legal(legal);
        match action {
            Action::Move(legal) if state.is_players_turn() && is_legal(legal) => self.play_own_move(legal),
            Action::Reply(reply) if state.awaits_reply() && is_legal(reply.chosen) => self.reply(reply),
            Action::Elapse(time) if self.time_to_flag().is_some() => {
                self.charge(self.state.player.color, time).unwrap_or_default()
            }
            Action::Elapse(_) => Vec::new(),
            Action::KeepMove if self.state.is_held => {
                self.state.is_held = false;
                vec![Event::MoveKept]
            }
            Action::TakeBack(_) | Action::Undo { .. } if self.state.is_out_of_time() => vec![Event::FlagStands],
            Action::TakeBack(moves) => self.take_back(moves),
            Action::Undo { keeps_settings } => self.undo(keeps_settings),
            Action::Redo => vec![self.history.redo(&mut self.state).map_or(Event::CannotTakeBack(0), Event::Redone)],
            Action::Resign if !is_over => self.end(Ending::Resignation { winner: !self.state.player.color }),
            Action::OfferDraw { ladyas_lead } if !is_over => {
                let accepts = manners::accepts_draw(&self.state.game, ladyas_lead);
                if accepts { self.end(Ending::Agreement) } else { vec![Event::DrawDeclined] }
            }
            Action::NewGame(setup) => self.begin(*setup),
            Action::Resume(resumed) => {
                self.history.change(&mut self.state, Scope::WholeGame, |state| *state = *resumed);
                vec![Event::Resumed]
            }
            Action::PlayAs(color) => self.play_as(color),
            Action::SetOpponent(opponent) => self.set(Player { opponent, is_followed: false, ..self.state.player }),
            Action::SetFace(face) => self.set(Player { face, ..self.state.player }),
            Action::SetSwitches(switches) => {
                self.state.is_held &= switches.has_tutor;
                let shows_pieces = self.state.player.switches.is_blindfold && !switches.is_blindfold;
                self.state.streak_is_over |= shows_pieces && self.state.streak > 0;
                self.set(Player { switches, ..self.state.player })
            }
            Action::EndStreak => {
                self.state.streak_is_over = true;
                Vec::new()
            }
            Action::Move(_) | Action::Reply(_) | Action::KeepMove | Action::Resign | Action::OfferDraw { .. } => {
                vec![Event::Refused]
            }
        }
    }

    fn play_own_move(&mut self, legal: Move) -> Vec<Event> {
        let switches = self.state.player.switches;
        let is_on_board = self.venue == Venue::Board;
        self.history.note_move();
        self.state.streak_is_over |= is_on_board && !switches.is_blindfold;
        self.state.streak = self.state.streak.saturating_add((!self.state.streak_is_over).into());
        let mut events = vec![Event::PlayerMoved(self.play(legal))];
        if is_on_board && switches.has_tutor {
            self.warning = self.consult_tutor();
            self.state.is_held = self.warning.is_some();
            events.extend(self.state.is_held.then_some(Event::MoveHeld));
        }
        events
    }

    fn reply(&mut self, Reply { chosen, score, time_taken }: Reply) -> Vec<Event> {
        let Player { color, opponent, .. } = self.state.player;
        if self.venue == Venue::Board {
            if let Some(flag) = self.charge(!color, time_taken) {
                return flag;
            }
            let players_time = self.state.clock.as_ref().map(|clock| clock.left[color]);
            if self.morale.resigns(opponent.settings(0).strength(), score, players_time) {
                return self.end(Ending::Resignation { winner: color });
            }
        }
        vec![Event::LadyaMoved(self.play(chosen))]
    }

    fn play(&mut self, legal: Move) -> Played {
        let played = Played::new(self.state.game.position(), legal);
        self.state.game.play(legal);
        if let Some(clock) = &mut self.state.clock {
            clock.press(played.color, self.venue == Venue::Board);
        }
        played
    }

    /// `Some` if the flag falls.
    fn charge(&mut self, side: Color, time: Duration) -> Option<Vec<Event>> {
        let has_fallen = self.state.clock.as_mut()?.charge(side, time);
        has_fallen.then(|| self.end(Ending::on_time(&self.state.game, side)))
    }

    /// Ends the game. Returns no event, as [`Table::apply`] reports every ending.
    fn end(&mut self, ending: Ending) -> Vec<Event> {
        self.history.change(&mut self.state, Scope::Position, |state| {
            state.declared = Some(ending);
            state.is_held = false;
        });
        Vec::new()
    }

    fn take_back(&mut self, moves: u16) -> Vec<Event> {
        self.history.keep_settings();
        let state = &mut self.state;
        let plies = Vec::from_iter(state.plies_of(state.player.color));
        let Some(&kept) = moves.checked_sub(1).and_then(|skipped| plies.get(usize::from(skipped))) else {
            return vec![Event::CannotTakeBack(plies.len().try_into().unwrap_or(u16::MAX))];
        };
        let undone = state.moves_after(kept);
        self.history.rewind(state, kept);
        vec![Event::TakenBack(undone)]
    }

    fn undo(&mut self, keeps_settings: bool) -> Vec<Event> {
        if keeps_settings {
            self.history.keep_settings();
        }
        match self.history.undo(&mut self.state) {
            Some(scope) => vec![Event::Undone(scope)],
            // A stored game may hold a result without the state that led to it.
            None if self.state.declared.is_some() => {
                let plies = self.state.game.moves().len();
                self.history.rewind(&mut self.state, plies);
                vec![Event::Resumed]
            }
            None => self.take_back(1),
        }
    }

    fn begin(&mut self, Setup { color, opponent, face, game, time_control, drill, exercise }: Setup) -> Vec<Event> {
        let last = self.state.player;
        let unlearnt = if last.is_followed { last.opponent } else { Opponent::Rated(Rating::clamped(FIRST_RATING)) };
        let player = Player {
            color,
            opponent: opponent.unwrap_or(unlearnt),
            is_followed: opponent.is_none(),
            face: face.unwrap_or(last.face),
            best_streak: self.state.best_streak(),
            ..last
        };
        let next = State {
            id: self.new_id(),
            clock: time_control.map(|control| GameClock::new(control, game.moves().len())),
            drill,
            exercise,
            began_on_board: self.venue == Venue::Board,
            ..State::new(player, game)
        };
        let left_game_under_way = self.state.is_under_way();
        self.history.change(&mut self.state, Scope::WholeGame, |state| *state = next);
        vec![Event::Began { left_game_under_way }]
    }

    /// Changes sides in the present game. A new game begins instead if this one is over, or has moves but none of the
    /// player's.
    fn play_as(&mut self, color: Color) -> Vec<Event> {
        let was_under_way = self.state.has_own_move();
        if self.state.ending().is_some() {
            return self.begin(self.state.rematch(color, Chess::default()));
        } else if !was_under_way && !self.state.game.moves().is_empty() {
            return self.begin(self.state.restart(color));
        }
        self.history.change(&mut self.state, Scope::Position, |state| {
            state.player.color = color;
            state.is_held = false;
        });
        vec![Event::SidesChanged { was_under_way }]
    }

    fn set(&mut self, player: Player) -> Vec<Event> {
        self.history.change(&mut self.state, Scope::Settings, |state| state.player = player);
        vec![Event::SettingsChanged]
    }

    fn consult_tutor(&self) -> Option<Box<Verdict>> {
        let (before, played) = self.state.last_own_move()?;
        Coach::new(USUAL_NODES)?.warn(&before, played).map(Box::new)
    }

    /// A state records only that a move is held, so for one from the file or the history the tutor works out the
    /// warning again.
    fn recall_warning(&mut self) {
        self.state.is_held &= self.state.is_ladyas_turn();
        let is_current = |warning: &Verdict| warning.position_after() == *self.state.game.position();
        let known = self.warning.take().filter(|warning| is_current(warning));
        self.warning = self.state.is_held.then(|| known.or_else(|| self.consult_tutor())).flatten();
        self.state.is_held = self.warning.is_some();
    }
}
