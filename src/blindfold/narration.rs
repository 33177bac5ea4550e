//! What Ladya says of each event in the game.

use shakmaty::Position;

use super::Dialogue;
use super::hearing::Topic;
use super::message::{Answer, Message};
use super::talk::{Pending, Recent, Talk};
use crate::opening_names::Theory;
use crate::session::history::Scope;
use crate::session::{Action, Ending, Event, Played, Player};
use crate::skill::Style;

const PLIES_WORTH_LESSONS: usize = 10;
/// More plies than this are not read out when they are taken back.
const MOST_PLIES_READ: usize = 4;

impl Dialogue<'_> {
    pub(super) fn perform(&mut self, action: Action) {
        let events = self.session.apply(action);
        self.narrate(events);
    }

    /// Tells of events in the session, whoever caused them.
    pub fn narrate(&mut self, events: Vec<Event>) {
        for event in events {
            self.narrate_one(&event);
            self.events.push(event);
        }
    }

    /// Narrates what the player has done on the board and not by words. That resets the talk, so a bare "no" does not
    /// undo it, unless it was a move.
    pub fn witness(&mut self, events: Vec<Event>) {
        *self.talk = Talk::default();
        self.narrate(events);
        if self.talk.recent != Recent::Move {
            self.talk.recent = Recent::Nothing;
        }
        self.keep_asking_about_held_move();
    }

    fn narrate_one(&mut self, event: &Event) {
        let Player { color, opponent, switches, .. } = self.state().player;
        let briefly = switches.wants_brevity;
        match *event {
            Event::PlayerMoved(played) => {
                self.messages.push(Message::YourMove { played, briefly });
                self.talk.recent = Recent::Move;
            }
            Event::LadyaMoved(played) => {
                self.messages.push(Message::MyMove { played, briefly });
                self.quiz_if_due();
            }
            Event::LeftBook { guide, side, ref known } => {
                // A memory question after the move must stay the last thing said.
                let place = self
                    .messages
                    .iter()
                    .rposition(|message| matches!(message, Message::YourMove { .. } | Message::MyMove { .. }));
                let message = Message::LeftBook { guide, is_players: side == color, known: known.clone() };
                self.messages.insert(place.map_or(self.messages.len(), |place| place + 1), message);
            }
            Event::MoveHeld => self.warn(),
            Event::MoveKept => *self.talk = Talk::default(),
            Event::Ended(ending) => self.close(ending),
            Event::Began { left_game_under_way } => {
                self.talk_of(Recent::Change);
                self.messages.push(Message::NewGame(color, opponent));
                self.introduce_game();
                self.messages.extend(left_game_under_way.then_some(Message::MayReverse).filter(|_| !self.is_sighted()));
                self.prompt();
            }
            Event::Resumed | Event::TakenUp => {
                *self.talk = Talk::default();
                self.resume();
            }
            Event::SidesChanged { was_under_way } => {
                self.talk_of(Recent::Change);
                self.status();
                self.messages.extend(was_under_way.then_some(Message::MayReverse));
            }
            Event::SettingsChanged => self.talk_of(Recent::Change),
            Event::RatingMoved if self.is_sighted() => {}
            Event::RatingMoved => self.messages.push(Message::Status(color, opponent)),
            Event::TakenBack(ref undone) => {
                self.tell_taken_back(undone);
                self.prompt();
            }
            Event::CannotTakeBack(moves) => self.messages.push(Message::CannotTakeBack(moves)),
            Event::FlagStands => self.messages.push(Message::FlagStands),
            Event::Undone(scope) => self.tell_restored(scope, Recent::Undoing),
            Event::Redone(scope) => self.tell_restored(scope, Recent::Change),
            Event::DrawDeclined => {
                self.messages.extend([Message::DrawDeclined, Message::PlayingOn]);
                self.prompt();
            }
            Event::Refused => self.prompt(),
        }
    }

    /// A change of the game closes whatever was being talked about.
    fn talk_of(&mut self, recent: Recent) {
        *self.talk = Talk { recent, ..Talk::default() };
    }

    pub(super) fn tell_taken_back(&mut self, undone: &[Played]) {
        self.talk_of(Recent::Undoing);
        self.messages.push(if undone.len() > MOST_PLIES_READ {
            Message::BackAt(self.state().game.position().fullmoves().get())
        } else {
            Message::TakenBack(undone.to_vec())
        });
    }

    fn tell_restored(&mut self, scope: Scope, recent: Recent) {
        self.talk_of(recent);
        self.messages.push(Message::Restored);
        if scope == Scope::Settings { self.status() } else { self.resume() }
    }

    fn quiz_if_due(&mut self) {
        let state = self.state();
        let moves_made = state.game.position().fullmoves().get() - 1;
        let is_due = moves_made > 0 && moves_made.is_multiple_of(state.player.switches.quiz_every.into());
        let may_ask = self.talk.pending == Pending::Nothing && self.talk.recent != Recent::Change;
        if is_due && may_ask && state.ending().is_none() && !self.is_sighted() {
            self.quiz();
        }
    }

    /// Announces the game's end. A sighted player hears only the result, as the board has buttons for what comes next.
    fn close(&mut self, ending: Ending) {
        let state = self.state();
        let Player { color, best_streak, switches, .. } = state.player;
        let streak = Message::Streak { moves: state.streak, best: best_streak };
        let may_have_lessons = state.game.moves().len() >= PLIES_WORTH_LESSONS && !switches.wants_brevity;
        if state.declared.is_some() {
            self.talk_of(Recent::Change);
        }
        self.talk.pending = Pending::Nothing;
        self.messages.push(Message::Ended(ending, color));
        if !self.is_sighted() {
            self.messages.push(streak);
            self.messages.extend(may_have_lessons.then_some(Message::MayHearLessons));
            self.confirm(Topic::NewGame);
        }
    }

    /// Says who Ladya plays as, and which moves are already made.
    pub(super) fn introduce_game(&mut self) {
        self.introduce_face();
        let state = self.session.state();
        let Some(exercise) = state.exercise else { return };
        let theory = Theory::of(state.game.start(), state.game.moves()).filter(|_| exercise.keeps_to_theory);
        self.messages.extend(theory.map(|theory| Message::Practising(theory.opening)));
        if !self.is_sighted() && exercise.plies > 0 {
            self.tell(Answer::NumberedMoves(self.state().moves_after(0)));
        }
    }

    fn introduce_face(&mut self) {
        let player = self.state().player;
        let imitation = self.session.imitation().map(|imitation| Message::Imitating(imitation.name.clone()));
        let character = (player.face.style != Style::Usual).then_some(Message::Character(player.face.style));
        let repertoire = self.session.repertoire().map(|_| Message::KeepingToRepertoire);
        let is_lost = player.face.imitated.is_some() != imitation.is_some()
            || player.face.repertoire.is_some() != repertoire.is_some();
        if player.settings(0).plays_like_a_person() {
            self.messages.extend(imitation.into_iter().chain(character));
        } else {
            self.messages.extend(imitation.or(character).map(|_| Message::Faceless));
        }
        self.messages.extend(repertoire.into_iter().chain(is_lost.then_some(Message::FaceLost)));
    }

    pub(super) fn status(&mut self) {
        let Player { color, opponent, .. } = self.state().player;
        self.messages.push(Message::Status(color, opponent));
        self.introduce_face();
        self.prompt();
    }

    pub(super) fn resume(&mut self) {
        let Player { color, opponent, .. } = self.state().player;
        self.messages.push(Message::Resumed(color, opponent));
        self.introduce_face();
        if !self.is_sighted() {
            self.tell(Answer::Moves(self.context().last_moves(2)));
        }
        if self.state().is_held { self.warn() } else { self.prompt() }
    }

    pub(super) fn prompt(&mut self) {
        let state = self.state();
        let is_first = self.messages.is_empty();
        let prompt = match state.ending() {
            Some(ending) => Some(Message::Ended(ending, state.player.color)),
            None if state.is_ladyas_turn() => (is_first && !state.is_held).then_some(Message::MyTurn),
            None if state.game.position().is_check() => Some(Message::YourTurnInCheck),
            None => (is_first || !state.player.switches.wants_brevity).then_some(Message::YourTurn),
        };
        self.messages.extend(prompt);
    }
}
