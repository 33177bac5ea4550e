//! The conversation: what each thing that the player says does to the game, and what Ladya answers.

use shakmaty::{Move, Position};

use super::answers::answer;
use super::hearing::{Heard, Request, Subject, Topic, Utterance, fit_move};
use super::intent::{Intent, understand};
use super::message::{Answer, Change, Message, Played};
use super::mind::Mind;
use super::obstacle;
use super::sitting::{Pending, Player, Recent, Sitting};
use crate::skill::Dice;

const PLIES_WORTH_LESSONS: usize = 10;

/// One exchange. A front end calls [`Dialogue::greet`] or [`Dialogue::hear`], then [`Dialogue::reply`].
pub struct Dialogue<'a> {
    pub sitting: &'a mut Sitting,
    pub(super) mind: Mind<'a>,
    pub messages: Vec<Message>,
    pub began_new_game: bool,
    /// The new game was undone, and the one before it goes on.
    pub returned_to_game: bool,
    pub ended_game: bool,
    pub wants_to_leave: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(sitting: &'a mut Sitting, mind: Mind<'a>) -> Self {
        let (began_new_game, returned_to_game, ended_game, wants_to_leave) = Default::default();
        Self { sitting, mind, messages: Vec::new(), began_new_game, returned_to_game, ended_game, wants_to_leave }
    }

    /// Opens a visit: resumes an unfinished game, or else begins one.
    pub fn greet(&mut self) {
        (self.sitting.pending, self.sitting.recent, self.sitting.reversal) = Default::default();
        let Player { color, opponent, .. } = self.sitting.player;
        if self.sitting.game.moves().is_empty() && !self.sitting.resigned && !self.sitting.agreed_draw {
            self.messages.extend([Message::Welcome, Message::NewGame(color, opponent)]);
            self.prompt();
        } else if self.sitting.ending().is_some() {
            self.new_game(color);
        } else {
            self.resume();
        }
    }

    /// Opens a visit that may come with a request. Words that mean nothing are taken for the way of launching.
    #[cfg(feature = "alice")]
    pub fn launch(&mut self, text: &str) {
        self.greet();
        let is_move = match understand(self.sitting, &Utterance::new(text)) {
            Intent::Request(request) if request.is_sure && !request.topic.needs_context() => false,
            Intent::Move(heard) if heard != Heard::NotAMove && !self.sitting.is_ladyas_turn() => true,
            _ => return,
        };
        self.messages.retain(|message| matches!(message, Message::NewGame(..) | Message::Resumed(..)) && is_move);
        self.hear(text);
    }

    /// Opens a visit whose stored game cannot be read.
    #[cfg(feature = "alice")]
    pub fn report_damage(&mut self) {
        self.messages.push(Message::DamagedState);
        self.ask(Pending::NewGame);
    }

    pub fn hear(&mut self, text: &str) {
        let said = Utterance::new(text);
        let intent = understand(self.sitting, &said);
        let asked = std::mem::take(&mut self.sitting.pending);
        match intent {
            Intent::Request(request) => self.grant(request, asked),
            Intent::Move(Heard::NotAMove) => self.not_understood(asked),
            Intent::Move(heard) => self.try_move(heard, &said),
            Intent::Replace { heard, is_sure } => self.replace(heard, is_sure, &said),
            Intent::Recollection { is_right } => {
                self.tell(if is_right { Answer::Yes } else { Answer::No });
                self.solve(&asked);
            }
        }
    }

    /// Makes Ladya's move, if it is her turn.
    pub fn reply(&mut self) {
        if !self.sitting.is_ladyas_turn() || self.wants_to_leave {
            return;
        }
        let Player { opponent, quiz_every, wants_brevity, .. } = self.sitting.player;
        let Some(legal) = self.mind.choose(opponent, &self.sitting.game) else { return };
        let played = Played::new(self.sitting.game.position(), legal);
        self.messages.push(Message::MyMove { played, briefly: wants_brevity });
        self.sitting.game.play(legal);
        self.close_if_over();
        let moves_made = self.sitting.game.position().fullmoves().get() - 1;
        let may_ask = !self.ended_game && self.sitting.reversal.is_none();
        if may_ask && moves_made > 0 && moves_made.is_multiple_of(quiz_every.into()) {
            self.quiz();
        }
    }

    fn try_move(&mut self, heard: Heard, said: &Utterance) {
        if self.sitting.ending().is_some() {
            return self.offer_new_game();
        }
        self.sitting.recent = Recent::Answer(Request::about_move(Topic::Attempt, said.text()));
        match heard {
            Heard::Fits(moves) => self.choose(moves),
            Heard::Perhaps(legal) => self.ask(Pending::Choice(vec![legal])),
            Heard::Illegal(description) => {
                self.sitting.streak_is_over = true;
                self.tell(Answer::Illegal(obstacle::find(self.sitting.game.position(), &description)));
            }
            Heard::Foreign => self.messages.push(Message::NotYourPiece(self.sitting.player.color)),
            Heard::NotAMove => self.not_understood(Pending::Nothing),
        }
    }

    /// Plays a unique fit, and asks if there are several.
    fn choose(&mut self, moves: Vec<Move>) {
        let [legal] = moves[..] else { return self.ask(Pending::Choice(moves)) };
        let played = Played::new(self.sitting.game.position(), legal);
        self.messages.push(Message::YourMove { played, briefly: self.sitting.player.wants_brevity });
        self.sitting.game.play(legal);
        self.sitting.streak = self.sitting.streak.saturating_add((!self.sitting.streak_is_over).into());
        (self.sitting.recent, self.sitting.reversal) = (Recent::Move, None);
        self.close_if_over();
    }

    /// Plays another move in place of the player's last. Nothing is taken back for one that cannot be played.
    pub(super) fn replace(&mut self, heard: Heard, is_sure: bool, said: &Utterance) {
        let Some((before, made)) = self.sitting.last_own_move() else { return self.not_understood(Pending::Nothing) };
        let wanted = match heard {
            Heard::Fits(_) if is_sure => {
                self.rewind(before.moves().len());
                return self.try_move(heard, said);
            }
            Heard::Fits(moves) if moves.len() > 1 => {
                return self.ask(Pending::Order(Request::new(Topic::TakeBack, Subject::default())));
            }
            Heard::Fits(moves) => moves[0],
            Heard::Perhaps(legal) => legal,
            Heard::Illegal(description) => {
                self.tell(Answer::Illegal(obstacle::find(before.position(), &description)));
                return self.messages.push(Message::MoveStands(made));
            }
            Heard::Foreign | Heard::NotAMove => return self.not_understood(Pending::Nothing),
        };
        let words = Utterance::of_move(before.position(), wanted).text();
        self.ask(Pending::Order(Request::about_move(Topic::Replace, words)));
    }

    fn grant(&mut self, request: Request, asked: Pending) {
        let has_asked = asked != Pending::Nothing;
        // An unsure "oops" or "play it" acts only after a yes, as "no" and "yes" do.
        let topic = match request.topic {
            Topic::Oops if !request.is_sure => Topic::No,
            Topic::PlayIt if !request.is_sure => Topic::Yes,
            topic => topic,
        };
        match (topic, asked) {
            (Topic::TakeBack, Pending::Order(order)) if order.topic == Topic::TakeBack => self.obey(request),
            (Topic::Yes | Topic::PlayIt | Topic::Resign, Pending::Resignation) => {
                self.sitting.resigned = true;
                self.sitting.recent = Recent::Nothing;
                self.close_if_over();
            }
            (Topic::Yes | Topic::PlayIt, Pending::NewGame) => self.new_game(self.sitting.player.color),
            (Topic::Yes | Topic::PlayIt, Pending::Choice(moves)) => self.choose(moves),
            (Topic::Yes | Topic::PlayIt, Pending::Order(order)) => self.obey(Request { is_sure: true, ..order }),
            (Topic::No | Topic::Recap | Topic::Hint | Topic::Next, asked @ Pending::Quiz(_)) => self.solve(&asked),
            // These turn down what Ladya asked about. After the last move of a game, they are about that move.
            (Topic::No | Topic::Remark, _)
            | (Topic::Oops | Topic::TakeBack, Pending::Choice(_) | Pending::Resignation | Pending::Order(_))
                if has_asked =>
            {
                self.sitting.recent = Recent::Nothing;
                self.carry_on();
            }
            (Topic::Wait, asked) => {
                self.messages.push(Message::TakeYourTime);
                self.sitting.pending = asked;
            }
            (
                Topic::Repeat | Topic::Thanks | Topic::Yes | Topic::Why,
                asked @ (Pending::Choice(_) | Pending::Quiz(_) | Pending::Order(_) | Pending::Resignation),
            ) => self.ask(asked),
            (topic, asked) if topic.needs_context() => {
                self.go_on(topic);
                if asked == Pending::NewGame && matches!(topic, Topic::Repeat | Topic::Thanks) {
                    self.ask(asked);
                }
            }
            (topic, _) if topic.is_question() => self.answer(request),
            _ => self.obey(request),
        }
    }

    /// Replies whose meaning comes from what was just said.
    fn go_on(&mut self, topic: Topic) {
        let plain = |topic| Request::new(topic, Subject::default());
        match (topic, self.sitting.recent.clone()) {
            (Topic::No | Topic::Oops, Recent::Nothing) if self.sitting.reversal.is_some() => self.reverse(),
            (Topic::Oops, Recent::Move) => self.obey(plain(Topic::TakeBack)),
            (Topic::No, Recent::Move) => self.ask(Pending::Order(plain(Topic::TakeBack))),
            (Topic::Oops, Recent::Answer(earlier)) if earlier.topic == Topic::Attempt => self.carry_on(),
            (Topic::Oops, _) if self.sitting.last_own_move().is_some() => {
                self.ask(Pending::Order(plain(Topic::TakeBack)))
            }
            (Topic::No | Topic::Oops | Topic::Remark, _) => self.carry_on(),
            (Topic::PlayIt | Topic::Yes, Recent::Answer(earlier)) if self.is_proposal(&earlier) => {
                let said = Utterance::new(&earlier.words);
                let heard = fit_move(&self.sitting.game, &said);
                self.try_move(if topic == Topic::Yes { heard.doubted() } else { heard }, &said);
            }
            (Topic::Why, Recent::Answer(earlier)) if !earlier.words.is_empty() => {
                self.answer(Request { topic: Topic::WhatIf, ..earlier })
            }
            (Topic::Why, _) => self.not_understood(Pending::Nothing),
            (Topic::Next | Topic::Yes | Topic::PlayIt, Recent::Answer(earlier)) if earlier.has_more => {
                self.answer(Request { part: earlier.part.saturating_add(1), ..earlier })
            }
            (Topic::Next, Recent::Answer(earlier)) if earlier.part > 0 => {
                self.messages.push(Message::NoMore);
                self.prompt();
            }
            (Topic::Repeat, Recent::Answer(earlier)) => self.answer(earlier),
            (Topic::Repeat, _) => {
                self.tell(Answer::Moves(self.sitting.last_moves(2)));
                self.prompt();
            }
            _ => self.prompt(),
        }
    }

    /// Whether the answer was about a move that the player might make.
    fn is_proposal(&self, request: &Request) -> bool {
        let player = self.sitting.player.color;
        matches!(request.topic, Topic::Hint | Topic::WhatIf | Topic::MayPlay)
            && !request.words.is_empty()
            && request.about.whose.color(player) != Some(!player)
    }

    fn answer(&mut self, mut request: Request) {
        let is_about_next_move =
            matches!(request.topic, Topic::Hint | Topic::WhatIf | Topic::MayPlay | Topic::Threats | Topic::Ahead);
        if is_about_next_move && self.sitting.ending().is_some() {
            return self.offer_new_game();
        }
        // After a hint, "is that good" is about the hint.
        if let Recent::Answer(earlier) = &self.sitting.recent
            && (request.topic, request.about, request.words.is_empty()) == (Topic::Review, Subject::default(), true)
            && self.is_proposal(earlier)
        {
            request = Request { topic: Topic::WhatIf, ..earlier.clone() };
        }
        let mut parts = answer(self.sitting, &mut self.mind, &mut request).into_iter().skip(request.part.into());
        let part = match parts.next() {
            Some(part) if !part.is_empty() => part,
            _ if request.part > 0 => return self.messages.push(Message::NoMore),
            _ => return self.not_understood(Pending::Nothing),
        };
        // Before the first move there is nothing to have forgotten, and a set-up position has to be learnt somehow.
        self.sitting.streak_is_over |= self.sitting.streak > 0 && part.iter().any(Answer::reveals_board);
        self.messages.extend(request.is_guess.then_some(Message::IfUnderstood));
        self.messages.extend(part.into_iter().map(Message::Answer));
        request.has_more = parts.next().is_some();
        if request.has_more {
            self.messages.push(Message::More);
        } else if request.topic == Topic::Lessons && self.sitting.ending().is_some() {
            self.ask(Pending::NewGame);
        } else if request.part > 0 || matches!(request.topic, Topic::MoveNumber) {
            self.prompt();
        }
        self.sitting.recent = Recent::Answer(Request { is_guess: false, ..request });
    }

    pub(super) fn tell(&mut self, answer: Answer) {
        self.messages.push(Message::Answer(answer));
    }

    pub(super) fn ask(&mut self, question: Pending) {
        self.messages.extend(match &question {
            Pending::Nothing => None,
            Pending::Choice(moves) => Some(match moves[..] {
                [only] => Message::DidYouMean(only),
                [first, second] if first.is_castle() && second.is_castle() => Message::WhichCastling,
                [first, ..] if moves.iter().all(|other| (other.from(), other.to()) == (first.from(), first.to())) => {
                    Message::WhichPromotion
                }
                _ => Message::WhichMove(moves.clone()),
            }),
            Pending::Resignation => Some(Message::Confirm(Change::Resign)),
            Pending::NewGame => Some(Message::Confirm(Change::NewGame)),
            Pending::Quiz(question) => Some(self.sitting.ask(*question)),
            Pending::Order(order) => Some(Message::Confirm(self.change(order))),
        });
        self.sitting.pending = question;
    }

    pub(super) fn not_understood(&mut self, asked: Pending) {
        self.messages.push(Message::NotUnderstood { asks_again: asked != Pending::Nothing });
        self.ask(asked);
    }

    fn carry_on(&mut self) {
        self.messages.push(Message::AsYouWere);
        if self.sitting.ending().is_none() {
            self.prompt();
        }
    }

    pub(super) fn resume(&mut self) {
        self.messages.push(Message::Resumed(self.sitting.player.color, self.sitting.player.opponent));
        self.tell(Answer::Moves(self.sitting.last_moves(2)));
        self.prompt();
    }

    pub(super) fn prompt(&mut self) {
        let in_check = self.sitting.game.position().is_check();
        match self.sitting.ending() {
            Some(ending) => self.messages.push(Message::Ended { ending, player: self.sitting.player.color }),
            None if self.sitting.is_ladyas_turn() => {}
            None if self.sitting.player.wants_brevity && !in_check && !self.messages.is_empty() => {}
            None => self.messages.push(Message::YourTurn { in_check }),
        }
    }

    pub(super) fn quiz(&mut self) {
        let question = self.sitting.choose_question(&mut Dice::new(self.mind.seed, 0, &self.sitting.game));
        self.ask(Pending::Quiz(question));
    }

    /// Gives the answer to a memory question, which is no peek.
    fn solve(&mut self, asked: &Pending) {
        if let Pending::Quiz(question) = asked {
            self.tell(self.sitting.on_square(question.square()));
            let about = Subject { place: question.square().into(), ..Subject::default() };
            self.sitting.recent = Recent::Answer(Request::new(Topic::OnSquare, about));
        }
        self.prompt();
    }

    pub(super) fn offer_new_game(&mut self) {
        self.messages.push(Message::GameIsOver);
        self.ask(Pending::NewGame);
    }

    pub(super) fn close_if_over(&mut self) {
        if self.sitting.ending().is_some() {
            self.ended_game = true;
            self.prompt();
            self.sitting.player.best_streak = self.sitting.best_streak();
            self.messages.push(Message::Streak { moves: self.sitting.streak, best: self.sitting.player.best_streak });
            let was_long = self.sitting.game.moves().len() >= PLIES_WORTH_LESSONS;
            self.messages.extend((was_long && !self.sitting.player.wants_brevity).then_some(Message::MayHearLessons));
            self.ask(Pending::NewGame);
        }
    }
}
