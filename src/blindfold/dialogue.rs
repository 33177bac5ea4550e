//! The conversation: what each thing that the player says does to the game, and what Ladya answers.

use shakmaty::Move;

use super::adviser::Adviser;
use super::answers::answer;
use super::continuation::{loose_end, understand};
use super::hearing::words::{MEANT, NO, OOPS};
use super::hearing::{Heard, Request, Subject, Topic, Utterance, fit_move};
use super::intent::Intent;
use super::message::{Answer, Message};
use super::obstacle;
use super::talk::{Context, Pending, Recent, Talk};
use crate::session::{Action, Event, Player, Session, State, Venue};
use crate::skill::Dice;

/// One exchange. A front end calls [`Dialogue::greet`] or [`Dialogue::hear`], then [`Dialogue::reply`].
pub struct Dialogue<'a> {
    pub session: &'a mut Session,
    pub talk: &'a mut Talk,
    pub(super) adviser: Adviser<'a>,
    pub messages: Vec<Message>,
    /// What has happened to the game in this exchange.
    pub events: Vec<Event>,
    /// The move that Ladya has suggested in this exchange.
    pub hint: Option<Move>,
    pub wants_to_leave: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(session: &'a mut Session, talk: &'a mut Talk, adviser: Adviser<'a>) -> Self {
        Self { session, talk, adviser, messages: Vec::new(), events: Vec::new(), hint: None, wants_to_leave: false }
    }

    pub(super) fn state(&self) -> &State {
        self.session.state()
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { table: self.session.table(), talk: self.talk }
    }

    pub(super) fn is_on_board(&self) -> bool {
        self.session.table().venue == Venue::Board
    }

    /// The player sees the pieces, so Ladya asks nothing that they did not bring up.
    pub(super) fn is_sighted(&self) -> bool {
        self.is_on_board() && !self.state().player.switches.is_blindfold
    }

    /// Opens a visit: resumes an unfinished game, or else begins one.
    pub fn greet(&mut self) {
        *self.talk = Talk::default();
        let Player { color, opponent, .. } = self.state().player;
        if self.state().game.moves().len() == self.state().set_plies() && self.state().declared.is_none() {
            self.messages.extend((!self.is_sighted()).then_some(Message::Welcome));
            self.messages.push(Message::NewGame(color, opponent));
            self.introduce_game();
            self.prompt();
        } else if self.state().ending().is_some() {
            self.carry_out(Request::new(Topic::NewGame));
        } else {
            self.resume();
        }
    }

    /// Opens a visit whose launch phrase may hold a request or a move. Any other words are ignored, as part of
    /// launching the skill.
    #[cfg(feature = "alice")]
    pub fn launch(&mut self, text: &str) {
        self.greet();
        let is_move = match understand(&self.context(), &[text]).0 {
            Intent::Request(request) if request.is_sure && !request.topic.needs_context() => false,
            Intent::Move(heard) if heard != Heard::NotAMove && !self.state().is_ladyas_turn() => true,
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
        self.hear_one_of(&[text]);
    }

    /// As [`Dialogue::hear`], for a recogniser's several transcripts of one phrase, the likeliest first.
    pub fn hear_one_of(&mut self, alternatives: &[&str]) {
        if !self.settle_held_move(alternatives) {
            let (intent, said) = understand(&self.context(), alternatives);
            self.respond(intent, &said);
        }
        self.keep_asking_about_held_move();
    }

    /// As if the player had said yes or no, if a question waits for that.
    pub fn answer_question(&mut self, is_yes: bool) {
        if self.talk.awaits_yes_or_no() {
            self.hear(if is_yes { "yes" } else { "no" });
        }
    }

    fn respond(&mut self, intent: Intent, said: &Utterance) {
        let asked = match &intent {
            // An unfinished phrase and "wait" keep any question open, for the next line to answer.
            Intent::Unfinished => {
                self.talk.unfinished = said.text();
                return self.messages.push(Message::GoOn);
            }
            Intent::Request(request) if request.topic == Topic::Wait => {
                return self.messages.push(Message::TakeYourTime);
            }
            _ => std::mem::take(&mut self.talk.pending),
        };
        self.talk.unfinished.clear();
        match intent {
            Intent::Request(request) => {
                self.grant(request, asked, said);
                // A lone «а» asks Ladya to repeat, but may also be the first half of «а три».
                if said.may_be_lone_file() {
                    self.talk.unfinished = said.text();
                }
            }
            // To name the move again is to confirm it.
            Intent::Move(Heard::Fits(moves)) if moves.len() == 1 && asked == Pending::Choice(moves.clone()) => {
                self.make_move(moves[0]);
            }
            Intent::Move(Heard::NotAMove) | Intent::Unfinished => {
                self.note_failure(said);
                self.not_understood(asked);
            }
            Intent::Move(heard) => self.try_move(heard, said),
            Intent::Replace(heard, is_sure) => {
                self.replace(heard, is_sure && !self.state().player.switches.confirms_moves)
            }
            Intent::Recollection(is_right) => {
                self.tell(if is_right { Answer::Yes } else { Answer::No });
                self.solve(&asked);
            }
        }
    }

    /// Gives a hint as if the player had asked for it in words.
    pub fn give_hint(&mut self) {
        *self.talk = Talk::default();
        self.answer(Request::new(Topic::Hint));
        self.keep_asking_about_held_move();
    }

    /// Makes Ladya's move, if it is her turn.
    pub fn reply(&mut self) {
        if self.state().awaits_reply()
            && !self.wants_to_leave
            && let Some(reply) = self.adviser.reply(self.session)
        {
            self.perform(Action::Reply(reply));
        }
    }

    /// Remembers a line that did nothing, so that the next can correct it. If it was itself a correction of a move, a
    /// second correction could refer to either the line or the move, so neither is kept as the recent topic.
    fn note_failure(&mut self, said: &Utterance) {
        let was_correction = self.talk.recent == Recent::Move && said.opens_with(NO | OOPS | MEANT);
        self.talk.recent = if was_correction { Recent::Nothing } else { Recent::Failed };
        self.talk.line = said.text();
    }

    fn try_move(&mut self, heard: Heard, said: &Utterance) {
        if self.state().ending().is_some() {
            return self.offer_new_game();
        } else if self.state().is_ladyas_turn() {
            return self.messages.push(Message::NotPlayed);
        }
        self.talk.recent = Recent::Failed;
        self.talk.line = said.text();
        match heard {
            Heard::Fits(moves) if moves.len() == 1 && !self.state().player.switches.confirms_moves => {
                self.make_move(moves[0])
            }
            Heard::Fits(moves) => self.ask(Pending::Choice(moves)),
            Heard::Perhaps(legal) => self.ask(Pending::Choice(vec![legal])),
            Heard::Illegal(description) => {
                self.perform(Action::EndStreak);
                self.tell(Answer::Illegal(obstacle::find(self.state().game.position(), &description)));
            }
            Heard::Foreign => self.messages.push(Message::NotYourPiece(self.state().player.color)),
            Heard::NotAMove => self.not_understood(Pending::Nothing),
        }
    }

    pub(super) fn make_move(&mut self, legal: Move) {
        self.perform(Action::Move(legal));
    }

    fn grant(&mut self, request: Request, asked: Pending, said: &Utterance) {
        let undoes = |topic| matches!(topic, Topic::Oops | Topic::Undo | Topic::TakeBack);
        let is_yes = matches!(request.topic, Topic::Yes | Topic::PlayIt) && request.is_sure;
        // Once the game is over, "undo" is a request to undo, and not a "no" to the offer of a new game.
        let is_no = matches!(request.topic, Topic::No | Topic::Remark)
            || undoes(request.topic) && self.state().ending().is_none();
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
                *self.talk = Talk::default();
                self.carry_on();
            }
            (Topic::Repeat | Topic::Thanks | Topic::Yes | Topic::PlayIt | Topic::Why, asked)
                if asked != Pending::Nothing =>
            {
                if self.state().ending().is_some() {
                    self.go_on(&request, said);
                }
                self.ask(asked);
            }
            (topic, _) if topic.needs_context() => self.go_on(&request, said),
            (topic, _) if topic.is_question() => {
                self.talk.line = loose_end(&request, said);
                self.answer(request);
            }
            _ => self.obey(request),
        }
    }

    /// Handles replies such as "yes", "no" and "why", whose meaning comes from what was just said.
    fn go_on(&mut self, reply: &Request, said: &Utterance) {
        let failed = Utterance::new(&self.talk.line);
        let failed_move = fit_move(&self.state().game, &failed) != Heard::NotAMove;
        match (reply.topic, self.talk.recent.clone()) {
            (Topic::No | Topic::Oops, Recent::Change) if reply.is_sure => self.undo_or_ask(Request::new(Topic::Undo)),
            (Topic::Oops, Recent::Move) if reply.is_sure => self.undo_or_ask(Request::new(Topic::TakeBack)),
            (Topic::No | Topic::Oops, Recent::Undoing) => self.confirm(Topic::Redo),
            (Topic::No, Recent::Move) | (Topic::Oops, Recent::Move | Recent::Nothing | Recent::Answer(_))
                if self.state().has_own_move() =>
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
                let heard = fit_move(&self.state().game, &proposed);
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
            (Topic::Next, Recent::Answer(earlier)) if earlier.part > 0 || earlier.topic == Topic::Lessons => {
                self.messages.push(Message::NoMore);
                self.prompt();
            }
            (Topic::Repeat, Recent::Answer(earlier)) => self.answer(earlier),
            (Topic::Repeat, _) => {
                self.tell(Answer::Moves(self.context().last_moves(2)));
                self.prompt();
            }
            _ => self.prompt(),
        }
    }

    /// Whether the answer was about a move that the player might make.
    pub(super) fn is_proposal(&self, request: &Request) -> bool {
        let player = self.state().player.color;
        matches!(request.topic, Topic::Hint | Topic::WhatIf | Topic::MayPlay)
            && !request.words.is_empty()
            && request.about.whose.color(player) != Some(!player)
    }

    pub(super) fn answer(&mut self, mut request: Request) {
        use Topic::{Ahead, Dangers, Hint, MayPlay, Threats, WhatIf};
        if matches!(request.topic, Hint | WhatIf | MayPlay | Threats | Dangers | Ahead)
            && self.state().ending().is_some()
        {
            return self.offer_new_game();
        }
        // After a hint, "is that good" is about the hint.
        if let Some(earlier) = self.talk.question()
            && request == Request::new(Topic::Review)
            && self.is_proposal(earlier)
        {
            request = Request { topic: WhatIf, ..earlier.clone() };
        }
        let earlier = self.before_held_move().filter(|_| matches!(request.topic, Hint | WhatIf | MayPlay));
        let context = Context { table: earlier.as_ref().unwrap_or(self.session.table()), talk: self.talk };
        let mut parts = answer(&context, &mut self.adviser, &mut request).into_iter().skip(request.part.into());
        let Some(part) = parts.next().filter(|part| !part.is_empty()) else {
            self.talk.recent = Recent::Failed;
            return self.not_understood(Pending::Nothing);
        };
        // Before the first move there is nothing to have forgotten, and a set-up position has to be learnt somehow.
        if self.state().streak > 0 && part.iter().any(Answer::reveals_board) {
            self.perform(Action::EndStreak);
        }
        self.hint = part.iter().find_map(Answer::suggested_move);
        self.messages.extend(request.is_guess.then_some(Message::IfUnderstood));
        self.messages.extend(part.into_iter().map(Message::Answer));
        request.has_more = parts.next().is_some();
        if request.has_more {
            self.messages.push(Message::More);
        } else if request.topic == Topic::Lessons && self.state().ending().is_some() && !self.is_sighted() {
            self.confirm(Topic::NewGame);
        } else if request.part > 0 || request.topic == Topic::MoveNumber {
            self.prompt();
        }
        self.talk.recent = Recent::Answer(Request { is_guess: false, ..request });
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
            Pending::Quiz(question) => Some(self.context().ask(*question)),
            Pending::Order(order) => Some(Message::Confirm(self.effect(order))),
        });
        self.talk.pending = question;
    }

    pub(super) fn not_understood(&mut self, asked: Pending) {
        self.messages.push(if asked == Pending::Nothing { Message::NameAMove } else { Message::NotUnderstood });
        self.ask(asked);
    }

    pub(super) fn carry_on(&mut self) {
        self.messages.push(Message::AsYouWere);
        if self.state().ending().is_none() {
            self.prompt();
        }
    }

    pub(super) fn quiz(&mut self) {
        let question = self.context().choose_question(&mut Dice::new(self.adviser.seed, 0, &self.state().game));
        self.ask(Pending::Quiz(question));
    }

    /// Gives the answer to a memory question. That does not count as a peek at the board.
    fn solve(&mut self, asked: &Pending) {
        if let Pending::Quiz(question) = asked {
            self.tell(self.context().on_square(question.square()));
            let about = Subject { place: question.square().into(), ..Subject::default() };
            *self.talk = Talk { recent: Recent::Answer(Request::about(Topic::OnSquare, about)), ..Talk::default() };
        }
        self.prompt();
    }

    pub(super) fn offer_new_game(&mut self) {
        self.messages.push(Message::GameIsOver);
        self.confirm(Topic::NewGame);
    }
}
