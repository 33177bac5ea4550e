//! The talk while the tutor holds a move back.

use super::Dialogue;
use super::continuation::understand;
use super::hearing::{Heard, Request, Topic, Utterance, fit_move};
use super::intent::Intent;
use super::message::Message;
use super::talk::{Context, Pending, Talk};
use crate::session::{Action, State, Table, Venue};

/// The starts of lines that answer the tutor in the words of the board's buttons.
const KEEPING: [&str; 5] = ["keep", "leave it", "оставить", "оставь", "оставляю"];
const TAKING_BACK: [&str; 4] = ["try another", "another move", "пойти иначе", "другой ход"];

impl Talk {
    /// Whether the open question is the tutor's, given that a move is held.
    pub fn asks_about_held_move(&self) -> bool {
        self.pending == Pending::Order(Request::new(Topic::TakeBack))
    }
}

impl Dialogue<'_> {
    pub(super) fn warn(&mut self) {
        self.messages.extend(self.session.table().warning.clone().map(Message::Warning));
        self.talk.pending = Pending::Nothing;
        self.keep_asking_about_held_move();
    }

    /// Keeps the tutor's question open while the move is held. A sighted player has it on the screen, so it is not
    /// repeated.
    pub(super) fn keep_asking_about_held_move(&mut self) {
        if !self.state().is_held || self.talk.pending != Pending::Nothing || self.wants_to_leave {
            return;
        }
        if self.is_sighted() {
            self.talk.pending = Pending::Order(Request::new(Topic::TakeBack));
        } else {
            self.confirm(Topic::TakeBack);
        }
    }

    /// The game without the move that the tutor holds, if it holds one.
    pub(super) fn before_held_move(&self) -> Option<Table> {
        let (before, _) = self.state().last_own_move().filter(|_| self.state().is_held)?;
        Some(Table::new(State::new(self.state().player, before), Venue::Talk))
    }

    /// Keeps the held move, takes it back, or plays one that is named or agreed to in its place. Returns whether the
    /// line was about that.
    pub(super) fn settle_held_move(&mut self, alternatives: &[&str]) -> bool {
        let Some(earlier) = self.before_held_move() else { return false };
        let line = alternatives.first().map(|line| line.trim().to_lowercase()).unwrap_or_default();
        let opens_with =
            |phrases: &[&str]| !line.ends_with('?') && phrases.iter().any(|phrase| line.starts_with(phrase));
        let proposal = self.talk.question().filter(|request| self.is_proposal(request));
        let is_asked = self.talk.asks_about_held_move();
        let (intent, _) = understand(&Context { table: &earlier, talk: &Talk::default() }, alternatives);
        match (intent, proposal) {
            _ if opens_with(&KEEPING) => self.perform(Action::KeepMove),
            _ if opens_with(&TAKING_BACK) => self.perform(Action::TakeBack(1)),
            (Intent::Request(reply), Some(proposal)) if reply.topic == Topic::PlayIt => {
                self.replace_held_move(fit_move(&earlier.state.game, &Utterance::new(&proposal.words)));
            }
            (Intent::Request(Request { topic: Topic::No | Topic::PlayIt, is_sure: true, .. }), _) if is_asked => {
                self.perform(Action::KeepMove);
            }
            (Intent::Request(Request { topic: Topic::Why | Topic::Repeat, .. }), _) if is_asked => {
                self.talk.pending = Pending::Nothing;
                self.answer(Request::new(Topic::Review));
            }
            (Intent::Move(heard), _) if heard != Heard::NotAMove => self.replace_held_move(heard),
            _ => return false,
        }
        true
    }

    fn replace_held_move(&mut self, heard: Heard) {
        self.talk.pending = Pending::Nothing;
        match heard {
            Heard::Fits(moves) if self.state().game.moves().ends_with(&moves) => self.perform(Action::KeepMove),
            heard => self.replace(heard, !self.state().player.switches.confirms_moves),
        }
    }
}
