//! Requests that change the game or its settings.

use shakmaty::{Chess, Color, Move, Position};

use super::Dialogue;
use super::hearing::{Heard, Request, Topic, Utterance, fit_move};
use super::message::{Answer, Change, Message};
use super::obstacle;
use super::talk::{Pending, Recent, Talk};
use crate::session::history::Scope;
use crate::session::{Action, Event, Opponent, Setup};
use crate::skill::{Level, Rating};

impl Dialogue<'_> {
    /// Carries out an order, or asks first.
    pub(super) fn obey(&mut self, order: Request) {
        let Talk { recent, .. } = std::mem::take(self.talk);
        let is_over = self.state().ending().is_some();
        let history = &self.session.table().history;
        let can_undo = !history.past.is_empty() || self.state().has_own_move();
        match order.topic {
            Topic::Resign | Topic::OfferDraw if is_over => self.offer_new_game(),
            Topic::PlayAs if self.wanted_colour(&order) == self.state().player.color && !is_over => self.status(),
            // After a line that failed, "undo" may refer to that line, which changed nothing, so ask first.
            Topic::Undo | Topic::TakeBack if recent == Recent::Failed => self.ask(Pending::Order(order)),
            Topic::Redo if history.future.is_empty() && can_undo => self.confirm(Topic::Undo),
            Topic::Resign => self.ask(Pending::Order(order)),
            topic if !order.is_sure && (topic.changes_game() || self.wanted_opponent(&order).is_some()) => {
                self.ask(Pending::Order(order))
            }
            Topic::Undo | Topic::TakeBack | Topic::BackToMove => self.undo_or_ask(order),
            _ => self.carry_out(order),
        }
    }

    /// A board offers no redo, so there a result is erased only after a yes.
    pub(super) fn undo_or_ask(&mut self, order: Request) {
        if self.would_erase_result() { self.ask(Pending::Order(order)) } else { self.undo(&order) }
    }

    fn would_erase_result(&self) -> bool {
        self.is_on_board() && self.state().ending().is_some() && !self.state().is_out_of_time()
    }

    pub(super) fn carry_out(&mut self, order: Request) {
        match order.topic {
            topic if topic.is_setting() => self.set(&order),
            Topic::Exit if self.is_on_board() => self.messages.push(Message::JustClose),
            Topic::Exit => {
                self.wants_to_leave = true;
                self.messages.push(Message::Goodbye);
            }
            Topic::Quiz => self.quiz(),
            Topic::YouResign => self.messages.push(Message::PlayingOn),
            Topic::Resign | Topic::OfferDraw if self.state().ending().is_some() => self.offer_new_game(),
            Topic::Resign => self.perform(Action::Resign),
            Topic::OfferDraw => {
                let ladyas_lead = self.adviser.ladyas_lead(self.session.state());
                self.perform(Action::OfferDraw { ladyas_lead });
            }
            Topic::NewGame => self.new_game(self.state().rematch(self.wanted_colour(&order), Chess::default())),
            Topic::Restart => self.new_game(self.state().restart(self.wanted_colour(&order))),
            Topic::PlayAs | Topic::SwapSides => self.perform(Action::PlayAs(self.wanted_colour(&order))),
            Topic::Undo | Topic::TakeBack | Topic::BackToMove => self.undo(&order),
            Topic::Redo => self.perform(Action::Redo),
            Topic::Replace if let Heard::Fits(moves) = self.replacement(&order) => self.play_instead(moves),
            Topic::Replace => self.replace(self.replacement(&order), true),
            _ => self.status(),
        }
    }

    /// What an order would do, for asking whether it was meant.
    pub(super) fn effect(&self, order: &Request) -> Change {
        let latest = self.session.table().history.latest_change(self.state());
        let latest = latest.filter(|snapshot| order.topic == Topic::Undo || snapshot.scope != Scope::Settings);
        match order.topic {
            Topic::NewGame | Topic::Restart => Change::NewGame,
            Topic::Resign => Change::Resign,
            Topic::PlayAs | Topic::SwapSides => Change::PlayAs(self.wanted_colour(order)),
            Topic::OfferDraw => Change::Draw,
            Topic::Redo => Change::Redo,
            topic if topic.is_setting() => Change::Strength,
            Topic::Replace if let Heard::Fits(moves) = self.replacement(order) => Change::Replace(moves[0]),
            _ if latest.is_some() && self.moves_to_take_back(order) == 1 => Change::Undo,
            _ => Change::TakeBack(self.moves_to_take_back(order)),
        }
    }

    fn wanted_colour(&self, order: &Request) -> Color {
        let color = self.state().player.color;
        if order.topic == Topic::SwapSides { !color } else { order.about.whose.color(color).unwrap_or(color) }
    }

    fn wanted_opponent(&self, order: &Request) -> Option<Opponent> {
        let number = order.number.unwrap_or(1).into();
        match order.topic {
            Topic::Level => Some(Opponent::Level(Level::clamped(number))),
            Topic::Rating => Some(Opponent::Rated(Rating::clamped(number))),
            Topic::Harder => Some(self.state().player.opponent.stepped(1)),
            Topic::Easier => Some(self.state().player.opponent.stepped(-1)),
            _ => None,
        }
    }

    fn replacement(&self, order: &Request) -> Heard {
        let before = self.state().last_own_move().map(|(before, _)| before);
        before.map_or(Heard::NotAMove, |before| fit_move(&before, &Utterance::new(&order.words)))
    }

    fn moves_to_take_back(&self, order: &Request) -> u16 {
        let number = order.number.unwrap_or(1);
        let is_undone =
            |(before, _): &(Chess, _)| before.turn() == self.state().player.color && before.fullmoves().get() >= number;
        let moves = match order.topic {
            Topic::BackToMove => self.state().replay().filter(is_undone).count(),
            _ => number as usize,
        };
        moves.try_into().unwrap_or(u16::MAX)
    }

    fn set(&mut self, order: &Request) {
        let mut switches = self.state().player.switches;
        match order.topic {
            Topic::Brief | Topic::Full => switches.wants_brevity = order.topic == Topic::Brief,
            Topic::ConfirmOn | Topic::ConfirmOff => switches.confirms_moves = order.topic == Topic::ConfirmOn,
            Topic::QuizEvery => switches.quiz_every = order.number.unwrap_or(1).try_into().unwrap_or(u8::MAX),
            Topic::QuizOff => switches.quiz_every = 0,
            _ => return self.set_opponent(order),
        }
        self.perform(Action::SetSwitches(switches));
        self.messages.push(match order.topic {
            Topic::Brief | Topic::Full => Message::Brevity(switches.wants_brevity),
            Topic::ConfirmOn | Topic::ConfirmOff => Message::Confirming(switches.confirms_moves),
            _ => Message::QuizEvery(switches.quiz_every),
        });
    }

    fn set_opponent(&mut self, order: &Request) {
        let opponent = self.wanted_opponent(order).unwrap_or(self.state().player.opponent);
        if matches!(order.topic, Topic::Level | Topic::Rating) && order.number != Some(opponent.number()) {
            return self.messages.push(Message::OutOfRange);
        }
        self.perform(Action::SetOpponent(opponent));
        self.status();
    }

    fn new_game(&mut self, setup: Setup) {
        self.perform(Action::NewGame(setup.into()));
    }

    /// Undoes the latest change, whether or not it was a move. Only a bare "undo" reverts a setting.
    fn undo(&mut self, order: &Request) {
        self.perform(match self.moves_to_take_back(order) {
            1 if order.topic != Topic::BackToMove => Action::Undo { keeps_settings: order.topic != Topic::Undo },
            moves => Action::TakeBack(moves),
        });
    }

    /// Takes the player's last move back, and plays the one that fits or asks which.
    fn play_instead(&mut self, moves: Vec<Move>) {
        let events = self.session.apply(Action::TakeBack(1));
        let [Event::TakenBack(undone)] = &events[..] else { return self.narrate(events) };
        self.tell_taken_back(undone);
        self.events.extend(events);
        if let [legal] = moves[..] { self.make_move(legal) } else { self.ask(Pending::Choice(moves)) }
    }

    /// Plays another move in place of the player's last. Nothing is taken back for one that cannot be played.
    pub(super) fn replace(&mut self, heard: Heard, is_sure: bool) {
        let Some((before, made)) = self.state().last_own_move() else { return self.not_understood(Pending::Nothing) };
        let wanted = match heard {
            Heard::Fits(moves) if is_sure && !self.would_erase_result() => return self.play_instead(moves),
            Heard::Fits(moves) if moves.len() > 1 => return self.confirm(Topic::TakeBack),
            Heard::Fits(moves) => moves[0],
            Heard::Perhaps(legal) => legal,
            Heard::Illegal(description) => {
                self.tell(Answer::Illegal(obstacle::find(before.position(), &description)));
                // The player's move is the topic again, so a second correction may apply to it too.
                if self.talk.recent != Recent::Move {
                    self.talk.recent = Recent::Nothing;
                }
                return self.messages.push(Message::MoveStands(made));
            }
            Heard::Foreign | Heard::NotAMove => return self.not_understood(Pending::Nothing),
        };
        self.talk.recent = Recent::Nothing;
        self.talk.line.clear();
        let words = Utterance::of_move(before.position(), wanted).text();
        self.ask(Pending::Order(Request::about_move(Topic::Replace, words)));
    }
}
