//! Requests that change the game or its settings.

use shakmaty::{Chess, Color, Position};

use super::Dialogue;
use super::hearing::{Heard, Request, Topic, Utterance, fit_move};
use super::message::{Change, Message};
use super::sitting::{Opponent, Pending, Player, Recent, Reversal, Sitting};
use crate::skill::{Level, Rating};

/// More plies than this are not read out when they are taken back.
const MOST_PLIES_READ: usize = 4;
/// In centipawns: Ladya takes a draw at any time when this far behind, and late in a game unless this far ahead.
const HOPELESS: i32 = -200;
const WORTH_PLAYING_ON: i32 = 40;
const LATE_MOVE: u32 = 25;
const FEW_PIECES: usize = 14;

impl Dialogue<'_> {
    pub(super) fn obey(&mut self, order: Request) {
        let Player { color, opponent, .. } = self.sitting.player;
        let number = order.number.unwrap_or(1);
        let is_over = self.sitting.ending().is_some();
        match order.topic {
            Topic::Exit => {
                self.wants_to_leave = true;
                self.messages.push(Message::Goodbye);
            }
            Topic::Status => self.status(),
            Topic::Brief | Topic::Full => {
                self.sitting.player.wants_brevity = order.topic == Topic::Brief;
                self.messages.push(Message::Brevity(self.sitting.player.wants_brevity));
            }
            Topic::Quiz => self.quiz(),
            Topic::QuizEvery | Topic::QuizOff => {
                let moves = if order.topic == Topic::QuizOff { 0 } else { number.try_into().unwrap_or(u8::MAX) };
                self.sitting.player.quiz_every = moves;
                self.messages.push(Message::QuizEvery(moves));
            }
            Topic::Resign | Topic::OfferDraw if is_over => self.offer_new_game(),
            Topic::Resign => self.ask(Pending::Resignation),
            Topic::PlayAs if self.wanted_colour(&order) == color && !is_over => self.status(),
            Topic::TakeBack if self.sitting.reversal.is_some() => self.reverse(),
            _ if !order.is_sure => self.ask(Pending::Order(order)),
            Topic::NewGame => self.new_game(self.wanted_colour(&order)),
            Topic::PlayAs | Topic::SwapSides => self.play_as(self.wanted_colour(&order)),
            Topic::TakeBack | Topic::BackToMove => self.take_back(self.moves_to_take_back(&order)),
            Topic::Replace => self.replace(self.replacement(&order), true, &Utterance::new(&order.words)),
            Topic::OfferDraw => self.consider_draw(),
            Topic::Level => self.set_opponent(Opponent::Level(Level::clamped(number.into())), Some(number)),
            Topic::Rating => self.set_opponent(Opponent::Rated(Rating::clamped(number.into())), Some(number)),
            Topic::Harder => self.set_opponent(opponent.stepped(1), None),
            Topic::Easier => self.set_opponent(opponent.stepped(-1), None),
            _ => self.not_understood(Pending::Nothing),
        }
    }

    /// What an order would do, for asking whether it was meant.
    pub(super) fn change(&self, order: &Request) -> Change {
        match order.topic {
            Topic::NewGame => Change::NewGame,
            Topic::PlayAs | Topic::SwapSides => Change::PlayAs(self.wanted_colour(order)),
            Topic::OfferDraw => Change::Draw,
            Topic::Level | Topic::Rating | Topic::Harder | Topic::Easier => Change::Strength,
            Topic::Replace if let Heard::Fits(moves) = self.replacement(order) => Change::Replace(moves[0]),
            _ => Change::TakeBack(self.moves_to_take_back(order)),
        }
    }

    fn wanted_colour(&self, order: &Request) -> Color {
        let color = self.sitting.player.color;
        if order.topic == Topic::SwapSides { !color } else { order.about.whose.color(color).unwrap_or(color) }
    }

    fn replacement(&self, order: &Request) -> Heard {
        self.sitting
            .last_own_move()
            .map_or(Heard::NotAMove, |(before, _)| fit_move(&before, &Utterance::new(&order.words)))
    }

    fn moves_to_take_back(&self, order: &Request) -> u16 {
        let (number, player) = (order.number.unwrap_or(1), self.sitting.player.color);
        let is_undone = |(before, _): &(Chess, _)| before.turn() == player && before.fullmoves().get() >= number;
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

    fn set_opponent(&mut self, opponent: Opponent, asked_for: Option<u32>) {
        if asked_for.is_some_and(|number| number != opponent.number()) {
            return self.messages.push(Message::OutOfRange);
        }
        self.sitting.player.opponent = opponent;
        self.sitting.recent = Recent::Nothing;
        self.status();
    }

    pub(super) fn new_game(&mut self, color: Color) {
        let player = Player { color, best_streak: self.sitting.best_streak(), ..self.sitting.player };
        let mut left = std::mem::replace(self.sitting, Sitting::new(player, Chess::default()));
        (left.pending, left.recent) = Default::default();
        let was_under_way = left.ending().is_none() && left.last_own_move().is_some();
        left.reversal = None;
        self.sitting.reversal = Some(Reversal::NewGame(Box::new(left)));
        self.began_new_game = true;
        self.messages.push(Message::NewGame(color, player.opponent));
        self.messages.extend(was_under_way.then_some(Message::MayReverse));
        self.prompt();
    }

    fn play_as(&mut self, color: Color) {
        let only_ladya_has_moved = self.sitting.player.color.is_black() && self.sitting.game.moves().len() == 1;
        if self.sitting.ending().is_some() || only_ladya_has_moved && self.sitting.start == Chess::default() {
            return self.new_game(color);
        }
        let was_under_way = self.sitting.last_own_move().is_some();
        self.sitting.player.color = color;
        (self.sitting.recent, self.sitting.reversal) = (Recent::Nothing, Some(Reversal::Sides));
        self.status();
        self.messages.extend(was_under_way.then_some(Message::MayReverse));
    }

    /// Undoes a new game or a change of sides, with the move that Ladya has made since.
    pub(super) fn reverse(&mut self) {
        match self.sitting.reversal.take() {
            Some(Reversal::NewGame(left)) => {
                *self.sitting = *left;
                self.returned_to_game = true;
            }
            Some(Reversal::Sides) => {
                self.sitting.player.color = !self.sitting.player.color;
                let kept = self.sitting.plies_of(self.sitting.player.color).next();
                let is_latest = |&ply: &usize| ply + 1 == self.sitting.game.moves().len();
                if let Some(ply) = kept.filter(is_latest) {
                    self.sitting.game = self.sitting.game_after(ply);
                }
                (self.sitting.resigned, self.sitting.agreed_draw, self.sitting.recent) = Default::default();
            }
            None => {}
        }
        self.resume();
    }

    /// Takes back the player's last moves, with Ladya's replies. After a resignation or an agreed draw it undoes that.
    fn take_back(&mut self, moves: u16) {
        if (self.sitting.resigned || self.sitting.agreed_draw) && moves == 1 {
            (self.sitting.resigned, self.sitting.agreed_draw) = (false, false);
            return self.resume();
        }
        let plies = || self.sitting.plies_of(self.sitting.player.color);
        match moves.checked_sub(1).and_then(|skipped| plies().nth(skipped.into())) {
            Some(kept) => {
                self.rewind(kept);
                self.prompt();
            }
            None => self.messages.push(Message::CannotTakeBack(plies().count().try_into().unwrap_or(u16::MAX))),
        }
    }

    pub(super) fn rewind(&mut self, kept: usize) {
        let sitting = &mut *self.sitting;
        let undone = sitting.last_moves(sitting.game.moves().len() - kept);
        if !sitting.streak_is_over {
            sitting.streak = sitting.streak.saturating_sub(undone.len().div_ceil(2).try_into().unwrap_or(u16::MAX));
        }
        sitting.game = sitting.game_after(kept);
        (sitting.resigned, sitting.agreed_draw, sitting.recent, sitting.reversal) = Default::default();
        self.messages.push(if undone.len() > MOST_PLIES_READ {
            Message::BackAt(sitting.game.position().fullmoves().get())
        } else {
            Message::TakenBack(undone)
        });
    }

    fn consider_draw(&mut self) {
        let game = &self.sitting.game;
        let for_mover = self.mind.consider(game, &[]).centipawns;
        let lead = if self.sitting.is_ladyas_turn() { for_mover } else { -for_mover };
        let is_late = game.position().fullmoves().get() >= LATE_MOVE || game.board().occupied().count() <= FEW_PIECES;
        self.sitting.recent = Recent::Nothing;
        if lead <= HOPELESS || is_late && lead < WORTH_PLAYING_ON {
            self.sitting.agreed_draw = true;
            self.close_if_over();
        } else {
            self.messages.push(Message::DrawDeclined);
            self.prompt();
        }
    }
}
