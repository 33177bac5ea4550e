//! Requests that change the game or its settings.

use shakmaty::{Chess, Color, Position};

use super::Dialogue;
use super::hearing::{Heard, Request, Topic, Utterance, fit_move};
use super::message::{Answer, Change, Message};
use super::obstacle;
use super::sitting::{Ending, Opponent, Pending, Recent, Sitting, Talk};
use super::undo::Scope;
use crate::skill::{Level, Rating};

/// More plies than this are not read out when they are taken back.
const MOST_PLIES_READ: usize = 4;
/// In centipawns: Ladya takes a draw at any time when this far behind, and late in a game unless this far ahead.
const HOPELESS: i32 = -200;
const WORTH_PLAYING_ON: i32 = 40;
const LATE_MOVE: u32 = 25;
const FEW_PIECES: usize = 14;

impl Dialogue<'_> {
    /// Carries out an order, or asks first.
    pub(super) fn obey(&mut self, order: Request) {
        let Talk { recent, .. } = std::mem::take(&mut self.sitting.talk);
        let is_over = self.sitting.ending().is_some();
        let can_undo = !self.sitting.past.is_empty() || self.sitting.last_own_move().is_some();
        match order.topic {
            Topic::Resign | Topic::OfferDraw if is_over => self.offer_new_game(),
            Topic::PlayAs if self.wanted_colour(&order) == self.sitting.player.color && !is_over => self.status(),
            // A line that failed has left nothing to undo.
            Topic::Undo | Topic::TakeBack if recent == Recent::Failed => self.ask(Pending::Order(order)),
            Topic::Redo if self.sitting.future.is_empty() && can_undo => self.confirm(Topic::Undo),
            Topic::Resign => self.ask(Pending::Order(order)),
            topic if !order.is_sure && (topic.changes_game() || self.wanted_opponent(&order).is_some()) => {
                self.ask(Pending::Order(order))
            }
            _ => self.carry_out(order),
        }
    }

    pub(super) fn carry_out(&mut self, order: Request) {
        match order.topic {
            topic if topic.is_setting() => self.set(&order),
            Topic::Exit => {
                self.wants_to_leave = true;
                self.messages.push(Message::Goodbye);
            }
            Topic::Quiz => self.quiz(),
            Topic::YouResign => self.messages.push(Message::PlayingOn),
            Topic::Resign | Topic::OfferDraw if self.sitting.ending().is_some() => self.offer_new_game(),
            Topic::Resign => self.end(Ending::Resignation { winner: !self.sitting.player.color }),
            Topic::OfferDraw => self.consider_draw(),
            Topic::NewGame => self.new_game(self.wanted_colour(&order), Chess::default()),
            Topic::Restart => self.new_game(self.wanted_colour(&order), self.sitting.first_position.clone()),
            Topic::PlayAs | Topic::SwapSides => self.play_as(self.wanted_colour(&order)),
            Topic::Undo | Topic::TakeBack | Topic::BackToMove => self.undo(&order),
            Topic::Redo => match self.sitting.redo() {
                Some(scope) => {
                    self.began_new_game = scope == Scope::WholeGame;
                    self.sitting.talk.recent = Recent::Change;
                    self.announce_restored(scope);
                }
                None => self.messages.push(Message::CannotTakeBack(0)),
            },
            Topic::Replace => self.replace(self.replacement(&order), true),
            _ => self.status(),
        }
    }

    /// What an order would do, for asking whether it was meant.
    pub(super) fn effect(&self, order: &Request) -> Change {
        let latest =
            self.sitting.latest_change().filter(|step| order.topic == Topic::Undo || step.scope != Scope::Settings);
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

    pub(super) fn change(&mut self, scope: Scope, change: impl FnOnce(&mut Sitting)) {
        self.sitting.change(scope, change);
        self.sitting.talk.recent = Recent::Change;
    }

    fn wanted_colour(&self, order: &Request) -> Color {
        let color = self.sitting.player.color;
        if order.topic == Topic::SwapSides { !color } else { order.about.whose.color(color).unwrap_or(color) }
    }

    fn wanted_opponent(&self, order: &Request) -> Option<Opponent> {
        let number = order.number.unwrap_or(1).into();
        match order.topic {
            Topic::Level => Some(Opponent::Level(Level::clamped(number))),
            Topic::Rating => Some(Opponent::Rated(Rating::clamped(number))),
            Topic::Harder => Some(self.sitting.player.opponent.stepped(1)),
            Topic::Easier => Some(self.sitting.player.opponent.stepped(-1)),
            _ => None,
        }
    }

    fn replacement(&self, order: &Request) -> Heard {
        let before = self.sitting.last_own_move().map(|(before, _)| before);
        before.map_or(Heard::NotAMove, |before| fit_move(&before, &Utterance::new(&order.words)))
    }

    fn moves_to_take_back(&self, order: &Request) -> u16 {
        let number = order.number.unwrap_or(1);
        let is_undone =
            |(before, _): &(Chess, _)| before.turn() == self.sitting.player.color && before.fullmoves().get() >= number;
        let moves = match order.topic {
            Topic::BackToMove => self.sitting.history().filter(is_undone).count(),
            _ => number as usize,
        };
        moves.try_into().unwrap_or(u16::MAX)
    }

    fn status(&mut self) {
        self.messages.push(Message::Status(self.sitting.player.color, self.sitting.player.opponent));
        self.prompt();
    }

    fn set(&mut self, order: &Request) {
        let mut player = self.sitting.player;
        match order.topic {
            Topic::Brief | Topic::Full => player.wants_brevity = order.topic == Topic::Brief,
            Topic::ConfirmOn | Topic::ConfirmOff => player.confirms_moves = order.topic == Topic::ConfirmOn,
            Topic::QuizEvery => player.quiz_every = order.number.unwrap_or(1).try_into().unwrap_or(u8::MAX),
            Topic::QuizOff => player.quiz_every = 0,
            _ => player.opponent = self.wanted_opponent(order).unwrap_or(player.opponent),
        }
        if matches!(order.topic, Topic::Level | Topic::Rating) && order.number != Some(player.opponent.number()) {
            return self.messages.push(Message::OutOfRange);
        }
        self.change(Scope::Settings, |sitting| sitting.player = player);
        self.messages.push(match order.topic {
            Topic::Brief | Topic::Full => Message::Brevity(player.wants_brevity),
            Topic::ConfirmOn | Topic::ConfirmOff => Message::Confirming(player.confirms_moves),
            Topic::QuizEvery | Topic::QuizOff => Message::QuizEvery(player.quiz_every),
            _ => return self.status(),
        });
    }

    fn new_game(&mut self, color: Color, start: Chess) {
        let next = self.sitting.next_game(color, start);
        let was_under_way = self.sitting.ending().is_none() && self.sitting.last_own_move().is_some();
        self.change(Scope::WholeGame, |sitting| *sitting = next);
        self.began_new_game = true;
        self.messages.push(Message::NewGame(color, self.sitting.player.opponent));
        self.messages.extend(was_under_way.then_some(Message::MayReverse));
        self.prompt();
    }

    fn play_as(&mut self, color: Color) {
        let was_under_way = self.sitting.last_own_move().is_some();
        if self.sitting.ending().is_some() {
            return self.new_game(color, Chess::default());
        } else if !was_under_way && !self.sitting.game.moves().is_empty() {
            return self.new_game(color, self.sitting.first_position.clone());
        }
        self.change(Scope::Position, |sitting| sitting.player.color = color);
        self.status();
        self.messages.extend(was_under_way.then_some(Message::MayReverse));
    }

    /// Undoes the latest change, be it a move or not. Only the bare "undo" is of a setting.
    fn undo(&mut self, order: &Request) {
        let moves = self.moves_to_take_back(order);
        if order.topic != Topic::Undo {
            self.sitting.keep_settings();
        }
        let is_final = matches!(self.sitting.declared, Some(Ending::Time { .. }));
        let is_of_latest = moves == 1 && order.topic != Topic::BackToMove && !is_final;
        match is_of_latest.then(|| self.sitting.undo()).flatten() {
            Some(scope) => {
                self.returned_to_game = scope == Scope::WholeGame;
                self.sitting.talk.recent = Recent::Undoing;
                self.announce_restored(scope);
            }
            // Alice's state may hold a result without the step that led to it.
            None if is_of_latest && self.sitting.declared.is_some() => {
                self.sitting.rewind(self.sitting.game.moves().len());
                self.resume();
            }
            None => self.take_back(moves),
        }
    }

    fn announce_restored(&mut self, scope: Scope) {
        self.messages.push(Message::Restored);
        if scope == Scope::Settings { self.status() } else { self.resume() }
    }

    /// Takes back the player's last moves, with Ladya's replies. A loss on time stands.
    pub(super) fn take_back(&mut self, moves: u16) {
        let is_final = matches!(self.sitting.declared, Some(Ending::Time { .. }));
        let plies: Vec<usize> = self.sitting.plies_of(self.sitting.player.color).filter(|_| !is_final).collect();
        match moves.checked_sub(1).and_then(|skipped| plies.get(usize::from(skipped))) {
            Some(&kept) => {
                self.rewind(kept);
                self.prompt();
            }
            None => self.messages.push(Message::CannotTakeBack(plies.len().try_into().unwrap_or(u16::MAX))),
        }
    }

    fn rewind(&mut self, kept: usize) {
        let undone = self.sitting.last_moves(self.sitting.game.moves().len() - kept);
        self.sitting.rewind(kept);
        self.sitting.talk.recent = Recent::Undoing;
        let number = self.sitting.game.position().fullmoves().get();
        self.messages.push(if undone.len() > MOST_PLIES_READ {
            Message::BackAt(number)
        } else {
            Message::TakenBack(undone)
        });
    }

    /// Plays another move in place of the player's last. Nothing is taken back for one that cannot be played.
    pub(super) fn replace(&mut self, heard: Heard, is_sure: bool) {
        let Some((before, made)) = self.sitting.last_own_move() else { return self.not_understood(Pending::Nothing) };
        let wanted = match heard {
            Heard::Fits(moves) if is_sure => {
                self.rewind(before.moves().len());
                return if let [legal] = moves[..] { self.make_move(legal) } else { self.ask(Pending::Choice(moves)) };
            }
            Heard::Fits(moves) if moves.len() > 1 => return self.confirm(Topic::TakeBack),
            Heard::Fits(moves) => moves[0],
            Heard::Perhaps(legal) => legal,
            Heard::Illegal(description) => {
                self.tell(Answer::Illegal(obstacle::find(before.position(), &description)));
                // The talk is of that move again, so a second correction may be too.
                if self.sitting.talk.recent != Recent::Move {
                    self.sitting.talk.recent = Recent::Nothing;
                }
                return self.messages.push(Message::MoveStands(made));
            }
            Heard::Foreign | Heard::NotAMove => return self.not_understood(Pending::Nothing),
        };
        self.sitting.talk.recent = Recent::Nothing;
        self.sitting.talk.line.clear();
        let words = Utterance::of_move(before.position(), wanted).text();
        self.ask(Pending::Order(Request::about_move(Topic::Replace, words)));
    }

    fn consider_draw(&mut self) {
        let game = &self.sitting.game;
        let for_mover = self.mind.choose(self.sitting.player.opponent, game).centipawns;
        let lead = if self.sitting.is_ladyas_turn() { for_mover } else { -for_mover };
        let is_late = game.position().fullmoves().get() >= LATE_MOVE || game.board().occupied().count() <= FEW_PIECES;
        if lead <= HOPELESS || is_late && lead < WORTH_PLAYING_ON {
            return self.end(Ending::Agreement);
        }
        self.messages.extend([Message::DrawDeclined, Message::PlayingOn]);
        self.prompt();
    }
}
