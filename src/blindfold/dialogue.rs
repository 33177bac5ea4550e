//! The conversation: what each thing that the player says does to the game, and what Ladya answers.

use shakmaty::{Move, Position};

use super::answers::answer;
use super::continuation::{loose_end, understand};
use super::hearing::words::{MEANT, NO, OOPS};
use super::hearing::{Heard, Request, Subject, Topic, Utterance, fit_move};
use super::intent::Intent;
use super::message::{Answer, Message, Played};
use super::mind::Mind;
use super::obstacle;
use super::sitting::{Ending, Pending, Player, Recent, Sitting, Talk};
use super::undo::Scope;
use crate::skill::Dice;

const PLIES_WORTH_LESSONS: usize = 10;

/// What a player does by hand, which leaves nothing to confirm.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(Move),
    /// The player's last move, and never a setting or a new game.
    TakeBack,
    /// Makes Ladya ask whether to take the last move back.
    AskTakeBack,
    Hint,
    Resign,
    OfferDraw,
}

/// One exchange. A front end calls [`Dialogue::greet`], [`Dialogue::hear`] or [`Dialogue::act`], then [`Dialogue::reply`].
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
        let [began_new_game, returned_to_game, ended_game, wants_to_leave] = [false; 4];
        Self { sitting, mind, messages: Vec::new(), began_new_game, returned_to_game, ended_game, wants_to_leave }
    }

    /// Opens a visit: resumes an unfinished game, or else begins one.
    pub fn greet(&mut self) {
        self.sitting.talk = Talk::default();
        self.sitting.past.clear();
        let Player { color, opponent, .. } = self.sitting.player;
        if self.sitting.game.moves().is_empty() && self.sitting.declared.is_none() {
            self.messages.extend([Message::Welcome, Message::NewGame(color, opponent)]);
            self.prompt();
        } else if self.sitting.ending().is_some() {
            self.carry_out(Request::new(Topic::NewGame));
        } else {
            self.resume();
        }
    }

    /// Opens a visit that may come with a request. Words that mean nothing are taken for the way of launching.
    #[cfg(feature = "alice")]
    pub fn launch(&mut self, text: &str) {
        self.greet();
        let is_move = match understand(self.sitting, text).0 {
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
        self.confirm(Topic::NewGame);
    }

    pub fn hear(&mut self, text: &str) {
        let (intent, said) = understand(self.sitting, text);
        let asked = match &intent {
            // These leave the talk as it is, for the next line to go on with.
            Intent::Unfinished => {
                self.sitting.talk.unfinished = said.text();
                return self.messages.push(Message::GoOn);
            }
            Intent::Request(request) if request.topic == Topic::Wait => {
                return self.messages.push(Message::TakeYourTime);
            }
            _ => std::mem::take(&mut self.sitting.talk.pending),
        };
        self.sitting.talk.unfinished.clear();
        match intent {
            Intent::Request(request) => {
                self.grant(request, asked, &said);
                // «А» asks to hear it again, and is also half of «а три».
                if said.may_be_lone_file() {
                    self.sitting.talk.unfinished = said.text();
                }
            }
            // To name the move again is to confirm it.
            Intent::Move(Heard::Fits(moves)) if moves.len() == 1 && asked == Pending::Choice(moves.clone()) => {
                self.make_move(moves[0]);
            }
            Intent::Move(Heard::NotAMove) | Intent::Unfinished => {
                self.note_failure(&said);
                self.not_understood(asked);
            }
            Intent::Move(heard) => self.try_move(heard, &said),
            Intent::Replace(heard, is_sure) => self.replace(heard, is_sure && !self.sitting.player.confirms_moves),
            Intent::Recollection(is_right) => {
                self.tell(if is_right { Answer::Yes } else { Answer::No });
                self.solve(&asked);
            }
        }
    }

    pub fn act(&mut self, action: Action) {
        self.sitting.talk = Talk::default();
        let is_players_turn = !self.sitting.is_ladyas_turn() && self.sitting.ending().is_none();
        match action {
            Action::Move(legal) if is_players_turn && self.sitting.game.position().is_legal(legal) => {
                self.make_move(legal)
            }
            Action::Move(_) => self.prompt(),
            Action::TakeBack => self.take_back(1),
            Action::AskTakeBack => self.confirm(Topic::TakeBack),
            Action::Hint => self.answer(Request::new(Topic::Hint)),
            Action::Resign => self.carry_out(Request::new(Topic::Resign)),
            Action::OfferDraw => self.carry_out(Request::new(Topic::OfferDraw)),
        }
    }

    /// Makes Ladya's move, if it is her turn.
    pub fn reply(&mut self) {
        if self.sitting.is_ladyas_turn()
            && !self.wants_to_leave
            && let Some(legal) = self.mind.choose(self.sitting.player.opponent, &self.sitting.game).best
        {
            self.reply_with(legal);
        }
    }

    /// Makes a legal move that was chosen for Ladya elsewhere.
    pub fn reply_with(&mut self, legal: Move) {
        let Player { quiz_every, wants_brevity, .. } = self.sitting.player;
        let played = Played::new(self.sitting.game.position(), legal);
        self.messages.push(Message::MyMove { played, briefly: wants_brevity });
        self.sitting.game.play(legal);
        self.close_if_over();
        let moves_made = self.sitting.game.position().fullmoves().get() - 1;
        let may_ask = self.sitting.talk.pending == Pending::Nothing && self.sitting.talk.recent != Recent::Change;
        if may_ask && moves_made > 0 && moves_made.is_multiple_of(quiz_every.into()) {
            self.quiz();
        }
    }

    /// Ends the game in a way that the position does not show.
    pub fn end(&mut self, ending: Ending) {
        self.change(Scope::Position, |sitting| sitting.declared = Some(ending));
        self.close_if_over();
    }

    /// Whether a correction that was not understood was of the move before it is not known.
    fn note_failure(&mut self, said: &Utterance) {
        let was_correction = self.sitting.talk.recent == Recent::Move && said.opens_with(NO | OOPS | MEANT);
        self.sitting.talk.recent = if was_correction { Recent::Nothing } else { Recent::Failed };
        self.sitting.talk.line = said.text();
    }

    fn try_move(&mut self, heard: Heard, said: &Utterance) {
        if self.sitting.ending().is_some() {
            return self.offer_new_game();
        } else if self.sitting.is_ladyas_turn() {
            return self.prompt();
        }
        self.sitting.talk.recent = Recent::Failed;
        self.sitting.talk.line = said.text();
        match heard {
            Heard::Fits(moves) if moves.len() == 1 && !self.sitting.player.confirms_moves => self.make_move(moves[0]),
            Heard::Fits(moves) => self.ask(Pending::Choice(moves)),
            Heard::Perhaps(legal) => self.ask(Pending::Choice(vec![legal])),
            Heard::Illegal(description) => {
                self.sitting.streak_is_over = true;
                self.tell(Answer::Illegal(obstacle::find(self.sitting.game.position(), &description)));
            }
            Heard::Foreign => self.messages.push(Message::NotYourPiece(self.sitting.player.color)),
            Heard::NotAMove => self.not_understood(Pending::Nothing),
        }
    }

    pub(super) fn make_move(&mut self, legal: Move) {
        let played = Played::new(self.sitting.game.position(), legal);
        self.messages.push(Message::YourMove { played, briefly: self.sitting.player.wants_brevity });
        self.sitting.play(legal);
        self.sitting.talk.recent = Recent::Move;
        self.close_if_over();
    }

    fn grant(&mut self, request: Request, asked: Pending, said: &Utterance) {
        let undoes = |topic| matches!(topic, Topic::Oops | Topic::Undo | Topic::TakeBack);
        let is_yes = matches!(request.topic, Topic::Yes | Topic::PlayIt) && request.is_sure;
        // Once the game is over, to undo is no answer to the offer of a new one.
        let is_no = matches!(request.topic, Topic::No | Topic::Remark)
            || undoes(request.topic) && self.sitting.ending().is_none();
        match (request.topic, asked) {
            (_, Pending::Order(order)) if is_yes => self.carry_out(order),
            (_, Pending::Choice(moves)) if is_yes && moves.len() == 1 => self.make_move(moves[0]),
            (Topic::Undo | Topic::TakeBack, Pending::Order(order)) if undoes(order.topic) && request.is_sure => {
                self.carry_out(request)
            }
            (Topic::Resign, Pending::Order(order)) if order.topic == Topic::Resign && !request.is_guess => {
                self.carry_out(order)
            }
            (Topic::No | Topic::Recap | Topic::Hint | Topic::Next, asked @ Pending::Quiz(_)) => self.solve(&asked),
            (_, Pending::Choice(_) | Pending::Order(_)) if is_no => {
                self.sitting.talk = Talk::default();
                self.carry_on();
            }
            (Topic::Repeat | Topic::Thanks | Topic::Yes | Topic::PlayIt | Topic::Why, asked)
                if asked != Pending::Nothing =>
            {
                if self.sitting.ending().is_some() {
                    self.go_on(&request, said);
                }
                self.ask(asked);
            }
            (topic, _) if topic.needs_context() => self.go_on(&request, said),
            (topic, _) if topic.is_question() => {
                self.sitting.talk.line = loose_end(&request, said);
                self.answer(request);
            }
            _ => self.obey(request),
        }
    }

    /// Replies whose meaning comes from what was just said.
    fn go_on(&mut self, reply: &Request, said: &Utterance) {
        let failed = Utterance::new(&self.sitting.talk.line);
        let failed_move = fit_move(&self.sitting.game, &failed) != Heard::NotAMove;
        match (reply.topic, self.sitting.talk.recent.clone()) {
            (Topic::No | Topic::Oops, Recent::Change) if reply.is_sure => self.carry_out(Request::new(Topic::Undo)),
            (Topic::Oops, Recent::Move) if reply.is_sure => self.carry_out(Request::new(Topic::TakeBack)),
            (Topic::No | Topic::Oops, Recent::Undoing) => self.confirm(Topic::Redo),
            (Topic::No, Recent::Move) | (Topic::Oops, Recent::Move | Recent::Nothing | Recent::Answer(_))
                if self.sitting.last_own_move().is_some() =>
            {
                self.confirm(Topic::TakeBack);
            }
            (Topic::No | Topic::Oops, Recent::Change) => self.confirm(Topic::Undo),
            (Topic::No | Topic::Oops | Topic::Remark, _) => {
                self.note_failure(said);
                self.carry_on();
            }
            (Topic::PlayIt | Topic::Yes, Recent::Answer(earlier)) if self.is_proposal(&earlier) => {
                let proposed = Utterance::new(&earlier.words);
                let heard = fit_move(&self.sitting.game, &proposed);
                self.try_move(
                    if reply.topic == Topic::PlayIt && reply.is_sure { heard } else { heard.doubted() },
                    &proposed,
                );
            }
            (Topic::Why, Recent::Answer(earlier)) if !earlier.words.is_empty() => {
                self.answer(Request { topic: Topic::WhatIf, ..earlier })
            }
            (Topic::Why | Topic::Repeat, Recent::Failed) if failed_move => {
                self.answer(Request::about_move(Topic::MayPlay, failed.text()))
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
        use Topic::{Ahead, Dangers, Hint, MayPlay, Threats, WhatIf};
        if matches!(request.topic, Hint | WhatIf | MayPlay | Threats | Dangers | Ahead)
            && self.sitting.ending().is_some()
        {
            return self.offer_new_game();
        }
        // After a hint, "is that good" is about the hint.
        if let Some(earlier) = self.sitting.talk.question()
            && request == Request::new(Topic::Review)
            && self.is_proposal(earlier)
        {
            request = Request { topic: WhatIf, ..earlier.clone() };
        }
        let mut parts = answer(self.sitting, &mut self.mind, &mut request).into_iter().skip(request.part.into());
        let Some(part) = parts.next().filter(|part| !part.is_empty()) else {
            self.sitting.talk.recent = Recent::Failed;
            return self.not_understood(Pending::Nothing);
        };
        // Before the first move there is nothing to have forgotten, and a set-up position has to be learnt somehow.
        self.sitting.streak_is_over |= self.sitting.streak > 0 && part.iter().any(Answer::reveals_board);
        self.messages.extend(request.is_guess.then_some(Message::IfUnderstood));
        self.messages.extend(part.into_iter().map(Message::Answer));
        request.has_more = parts.next().is_some();
        if request.has_more {
            self.messages.push(Message::More);
        } else if request.topic == Topic::Lessons && self.sitting.ending().is_some() {
            self.confirm(Topic::NewGame);
        } else if request.part > 0 || request.topic == Topic::MoveNumber {
            self.prompt();
        }
        self.sitting.talk.recent = Recent::Answer(Request { is_guess: false, ..request });
    }

    pub(super) fn tell(&mut self, answer: Answer) {
        self.messages.push(Message::Answer(answer));
    }

    pub(super) fn confirm(&mut self, order: Topic) {
        self.ask(Pending::Order(Request::new(order)));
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
            Pending::Quiz(question) => Some(self.sitting.ask(*question)),
            Pending::Order(order) => Some(Message::Confirm(self.effect(order))),
        });
        self.sitting.talk.pending = question;
    }

    pub(super) fn not_understood(&mut self, asked: Pending) {
        self.messages.push(if asked == Pending::Nothing { Message::NameAMove } else { Message::NotUnderstood });
        self.ask(asked);
    }

    pub(super) fn carry_on(&mut self) {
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
        match self.sitting.ending() {
            Some(ending) => self.messages.push(Message::Ended(ending, self.sitting.player.color)),
            None if self.sitting.is_ladyas_turn() => {
                self.messages.extend(self.messages.is_empty().then_some(Message::MyTurn))
            }
            None if self.sitting.game.position().is_check() => self.messages.push(Message::YourTurnInCheck),
            None if self.sitting.player.wants_brevity && !self.messages.is_empty() => {}
            None => self.messages.push(Message::YourTurn),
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
            self.sitting.talk =
                Talk { recent: Recent::Answer(Request::about(Topic::OnSquare, about)), ..Talk::default() };
        }
        self.prompt();
    }

    pub(super) fn offer_new_game(&mut self) {
        self.messages.push(Message::GameIsOver);
        self.confirm(Topic::NewGame);
    }

    fn close_if_over(&mut self) {
        if self.sitting.ending().is_some() {
            self.ended_game = true;
            self.prompt();
            self.sitting.player.best_streak = self.sitting.best_streak();
            self.messages.push(Message::Streak { moves: self.sitting.streak, best: self.sitting.player.best_streak });
            let was_long = self.sitting.game.moves().len() >= PLIES_WORTH_LESSONS;
            self.messages.extend((was_long && !self.sitting.player.wants_brevity).then_some(Message::MayHearLessons));
            self.confirm(Topic::NewGame);
        }
    }
}
