//! The conversation: what each thing that the player says does to the game, and what Ladya answers.

use std::time::Duration;

use shakmaty::{Chess, Color, Move, Position};

use super::answers::played;
use super::hearing::{Heard, Request, Utterance, hear_move, hear_request, narrow};
use super::message::Message;
use super::obstacle;
use super::sitting::{Opponent, Pending, Player, Sitting};
use crate::engine::{Settings, Thinker};
use crate::search::{Limits, Signals};
use crate::skill::{Dice, Level, Rating};

const USUAL_LAST_MOVES: u32 = 3;
const MOST_LAST_MOVES: u32 = 6;
const HINT_NODES: u64 = 100_000;

/// The engine, and how long it may think.
pub struct Mind<'a> {
    pub thinker: &'a mut Thinker,
    pub seed: u32,
    pub time: Duration,
}

/// One exchange. A front end calls [`Dialogue::greet`] or [`Dialogue::hear`], then [`Dialogue::reply`].
pub struct Dialogue<'a> {
    pub sitting: &'a mut Sitting,
    mind: Mind<'a>,
    pub messages: Vec<Message>,
    pub began_new_game: bool,
    pub ended_game: bool,
    pub wants_to_leave: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(sitting: &'a mut Sitting, mind: Mind<'a>) -> Self {
        Self { sitting, mind, messages: Vec::new(), began_new_game: false, ended_game: false, wants_to_leave: false }
    }

    /// Opens a visit: resumes an unfinished game, or else begins one.
    pub fn greet(&mut self) {
        self.sitting.pending = Pending::Nothing;
        let Player { color, opponent, .. } = self.sitting.player;
        if self.sitting.game.moves().is_empty() && !self.sitting.resigned {
            self.messages.extend([Message::Welcome, Message::NewGame(color, opponent)]);
            self.prompt();
        } else if self.sitting.ending().is_some() {
            self.new_game(color);
        } else {
            self.messages.extend([Message::Resumed(color, opponent), Message::LastMoves(self.sitting.last_moves(2))]);
            self.prompt();
        }
    }

    /// Opens a visit that may come with a request. Words that mean nothing are taken for the way of launching.
    #[cfg(feature = "alice")]
    pub fn launch(&mut self, text: &str) {
        self.greet();
        let said = Utterance::new(text);
        let is_move = !self.sitting.is_ladyas_turn() && hear_move(&self.sitting.game, &said) != Heard::NotAMove;
        if is_move || hear_request(&said).is_some() {
            self.messages.retain(|message| matches!(message, Message::NewGame(..) | Message::Resumed(..)) && is_move);
            self.hear(text);
        }
    }

    pub fn hear(&mut self, text: &str) {
        let said = Utterance::new(text);
        let (asked, request) = (std::mem::take(&mut self.sitting.pending), hear_request(&said));
        match (&asked, request) {
            (Pending::Resignation, Some(Request::Yes | Request::Resign)) => {
                self.sitting.resigned = true;
                self.close_if_over();
            }
            (Pending::NewGame, Some(Request::Yes)) => self.new_game(self.sitting.player.color),
            (Pending::Choice(moves), Some(Request::Yes)) => self.choose(moves.clone()),
            (Pending::Quiz(question), Some(Request::DoNotKnow | Request::No | Request::Hint)) => {
                self.messages.push(self.sitting.solution(*question));
                self.prompt();
            }
            (Pending::Quiz(question), None) if let Some(is_right) = self.sitting.mark(*question, &said) => {
                self.messages.extend([
                    if is_right { Message::Correct } else { Message::Wrong },
                    self.sitting.solution(*question),
                ]);
                self.prompt();
            }
            (Pending::Choice(moves), None) if let left @ [_, ..] = &narrow(&self.sitting.game, moves, &said)[..] => {
                self.choose(left.to_vec())
            }
            (_, Some(request)) => self.grant(request, asked),
            (_, None) => self.try_move(&said, asked),
        }
    }

    /// Makes Ladya's move, if it is her turn.
    pub fn reply(&mut self) {
        if !self.sitting.is_ladyas_turn() || self.wants_to_leave {
            return;
        }
        let mut settings = Settings { seed: self.mind.seed, ..Settings::default() };
        match self.sitting.player.opponent {
            Opponent::Level(level) => settings.level = level,
            Opponent::Rated(rating) => (settings.rating, settings.plays_to_rating) = (rating, true),
        }
        let Some(legal) = self.think(&settings, None) else { return };
        self.messages.push(Message::MyMove(played(self.sitting.game.position(), legal)));
        self.sitting.game.play(legal);
        self.close_if_over();
        let (every, moves_made) =
            (u32::from(self.sitting.player.quiz_every), self.sitting.game.position().fullmoves().get() - 1);
        if !self.ended_game && moves_made > 0 && moves_made.is_multiple_of(every) {
            self.quiz();
        }
    }

    fn think(&mut self, settings: &Settings, nodes: Option<u64>) -> Option<Move> {
        let (game, limits) =
            (&self.sitting.game, Limits { nodes, move_time: Some(self.mind.time), ..Limits::default() });
        game.checked(
            self.mind.thinker.think(settings, game, &limits, &Signals::starting_now(), &mut |_| {}).best_move()?,
        )
    }

    fn try_move(&mut self, said: &Utterance, asked: Pending) {
        if self.sitting.ending().is_some() {
            return self.offer_new_game();
        }
        match hear_move(&self.sitting.game, said) {
            Heard::Fits(moves) => self.choose(moves),
            Heard::Perhaps(legal) => self.ask(Pending::Choice(vec![legal])),
            Heard::Illegal(description) => {
                self.sitting.streak_is_over = true;
                self.messages.push(Message::Illegal(obstacle::find(self.sitting.game.position(), &description)));
            }
            Heard::NotAMove => self.not_understood(asked),
        }
    }

    /// Plays a unique fit, and asks if there are several.
    fn choose(&mut self, moves: Vec<Move>) {
        let [legal] = moves[..] else { return self.ask(Pending::Choice(moves)) };
        self.messages.push(Message::YourMove(played(self.sitting.game.position(), legal)));
        self.sitting.game.play(legal);
        self.sitting.streak = self.sitting.streak.saturating_add((!self.sitting.streak_is_over).into());
        self.close_if_over();
    }

    fn grant(&mut self, request: Request, asked: Pending) {
        let Player { color, opponent, .. } = self.sitting.player;
        let is_over = self.sitting.ending().is_some();
        match request {
            Request::Exit => {
                self.wants_to_leave = true;
                self.messages.push(Message::Goodbye);
            }
            Request::Help => self.messages.push(Message::Help),
            Request::No if asked != Pending::Nothing => {
                self.messages.push(Message::AsYouWere);
                if !is_over {
                    self.prompt();
                }
            }
            Request::Courtesy if asked != Pending::Nothing => self.ask(asked),
            Request::Courtesy => self.prompt(),
            Request::OfferDraw => self.messages.push(Message::NoDrawOffers),
            Request::Yes | Request::No | Request::DoNotKnow => self.not_understood(asked),
            Request::Repeat if asked != Pending::Nothing => self.ask(asked),
            Request::Repeat => {
                self.messages.push(Message::LastMoves(self.sitting.last_moves(2)));
                self.prompt();
            }
            Request::NewGame(wanted) => self.new_game(wanted.unwrap_or(color)),
            Request::PlayAs(wanted) => self.play_as(wanted),
            Request::SwapSides => self.play_as(!color),
            Request::Level(number) => self.set_opponent(Opponent::Level(Level::clamped(number.into())), Some(number)),
            Request::Rating(number) => self.set_opponent(Opponent::Rated(Rating::clamped(number.into())), Some(number)),
            Request::Step(step) => self.set_opponent(opponent.stepped(step), None),
            Request::Resign | Request::Hint | Request::TakeBack | Request::MayCastle(_) if is_over => {
                self.offer_new_game()
            }
            Request::Resign => self.ask(Pending::Resignation),
            Request::TakeBack => self.take_back(),
            Request::MayCastle(wing) => self.messages.push(self.sitting.may_castle(wing)),
            Request::Hint => {
                let best = self.think(&Settings::default(), Some(HINT_NODES));
                self.messages.extend(best.map(|legal| Message::Hint(played(self.sitting.game.position(), legal))));
            }
            Request::Quiz => self.quiz(),
            Request::QuizEvery(moves) => {
                self.sitting.player.quiz_every = moves.try_into().unwrap_or(u8::MAX);
                self.messages.push(Message::QuizEvery(self.sitting.player.quiz_every));
            }
            Request::Status => {
                self.messages.push(Message::Status(color, opponent));
                self.prompt();
            }
            Request::LastMoves(moves) => {
                let plies = 2 * moves.unwrap_or(USUAL_LAST_MOVES).clamp(1, MOST_LAST_MOVES);
                self.messages.push(Message::LastMoves(self.sitting.last_moves(plies as usize)));
            }
            Request::Captured => self.messages.extend(self.sitting.captured()),
            Request::OnSquare(square) => self.peek(vec![self.sitting.on_square(square)]),
            Request::Locate(whose, role, wing) => self.peek(self.sitting.locate(whose, role, wing)),
            Request::Pieces(whose) => self.peek(self.sitting.pieces(whose)),
            Request::Board => self.peek(vec![Message::Diagram(color, self.sitting.game.position().board().clone())]),
        }
    }

    fn ask(&mut self, question: Pending) {
        self.messages.extend(match &question {
            Pending::Nothing => None,
            Pending::Choice(moves) => Some(match moves[..] {
                [only] => Message::DidYouMean(only),
                [first, ..] if moves.iter().all(|other| (other.from(), other.to()) == (first.from(), first.to())) => {
                    Message::WhichPromotion
                }
                _ => Message::WhichMove(moves.clone()),
            }),
            Pending::Resignation => Some(Message::ConfirmResignation),
            Pending::NewGame => Some(Message::OfferNewGame),
            Pending::Quiz(question) => Some(self.sitting.ask(*question)),
        });
        self.sitting.pending = question;
    }

    fn not_understood(&mut self, asked: Pending) {
        self.messages.push(Message::NotUnderstood { asks_again: asked != Pending::Nothing });
        self.ask(asked);
    }

    fn prompt(&mut self) {
        match self.sitting.ending() {
            Some(ending) => self.messages.push(Message::Ended { ending, player: self.sitting.player.color }),
            None if self.sitting.is_ladyas_turn() => {}
            None => self.messages.push(Message::YourTurn { in_check: self.sitting.game.position().is_check() }),
        }
    }

    fn peek(&mut self, answers: Vec<Message>) {
        // Before the first move there is nothing to have forgotten, and a set-up position has to be learnt somehow.
        self.sitting.streak_is_over |= self.sitting.streak > 0;
        self.messages.extend(answers);
    }

    fn quiz(&mut self) {
        let question = self.sitting.choose_question(&mut Dice::new(self.mind.seed, 0, &self.sitting.game));
        self.ask(Pending::Quiz(question));
    }

    fn offer_new_game(&mut self) {
        self.messages.push(Message::GameIsOver);
        self.ask(Pending::NewGame);
    }

    fn close_if_over(&mut self) {
        if self.sitting.ending().is_some() {
            self.ended_game = true;
            self.prompt();
            self.sitting.player.best_streak = self.sitting.best_streak();
            self.messages.push(Message::Streak { moves: self.sitting.streak, best: self.sitting.player.best_streak });
            self.ask(Pending::NewGame);
        }
    }

    fn new_game(&mut self, color: Color) {
        let player = Player { color, best_streak: self.sitting.best_streak(), ..self.sitting.player };
        *self.sitting = Sitting::new(player, Chess::default());
        self.began_new_game = true;
        self.messages.push(Message::NewGame(color, player.opponent));
        self.prompt();
    }

    fn play_as(&mut self, color: Color) {
        let only_ladya_has_moved = self.sitting.player.color.is_black() && self.sitting.game.moves().len() == 1;
        if self.sitting.ending().is_some()
            || color.is_white() && only_ladya_has_moved && self.sitting.start == Chess::default()
        {
            return self.new_game(color);
        }
        self.sitting.player.color = color;
        self.grant(Request::Status, Pending::Nothing);
    }

    fn set_opponent(&mut self, opponent: Opponent, asked_for: Option<u32>) {
        if asked_for.is_some_and(|number| number != opponent.number()) {
            return self.messages.push(Message::OutOfRange);
        }
        self.sitting.player.opponent = opponent;
        self.grant(Request::Status, Pending::Nothing);
    }

    /// Takes back Ladya's last move and the player's.
    fn take_back(&mut self) {
        let Some(kept) = self.sitting.game.moves().len().checked_sub(2) else {
            return self.messages.push(Message::NothingToTakeBack);
        };
        self.messages.push(Message::TakenBack(self.sitting.last_moves(2)));
        self.sitting.game = self.sitting.game_after(kept);
        self.sitting.streak = self.sitting.streak.saturating_sub((!self.sitting.streak_is_over).into());
        self.prompt();
    }
}
