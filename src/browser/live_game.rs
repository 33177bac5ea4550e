//! The session as the pages use it: their commands become actions, and its events become lines of the transcript.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use shakmaty::Move;
use tokio::sync::watch;

use super::command::Command;
use super::notation::legal_move;
use super::refusal::{LONGEST_PHRASE, Refusal};
use super::reply::Turn;
use super::transcript::{Said, Transcript};
use crate::blindfold::{Adviser, Dialogue, Talk};
use crate::board::Game;
use crate::engine::Thinker;
use crate::search::Signals;
use crate::session::{Action, Event, Launch, Opponent, Reply, Session, State, Switches, Venue};
use crate::skill::Dice;

/// For hints and answers. Ladya's moves have a thinker of their own.
const ADVICE_MEGABYTES: usize = 8;
const ADVICE_TIME: Duration = Duration::from_secs(1);

pub struct LiveGame {
    pub session: Session,
    pub talk: Talk,
    pub transcript: Transcript,
    /// Shown until the next event.
    pub hint: Option<Move>,
    /// Tells this process from an earlier one, whose revisions a page may have seen.
    pub run: u32,
    /// Counts the changes.
    pub revision: watch::Sender<u64>,
    thinking: Option<Thinking>,
    adviser: Thinker,
    seed: u32,
    dice: Dice,
}

/// Ladya's search for her move.
struct Thinking {
    signals: Signals,
    about: State,
}

impl LiveGame {
    pub fn open(path: &Path, opponent: Option<Opponent>, seed: u32) -> Result<Self> {
        let mut session = Session::open(Launch { opponent, ..Launch::plain(path.to_owned(), Venue::Board) })?;
        session.refresh();
        let run = rand::random();
        let mut game = Self {
            session,
            talk: Talk::default(),
            transcript: Transcript::default(),
            hint: None,
            run,
            revision: watch::Sender::new(run.into()),
            thinking: None,
            adviser: Thinker::new(ADVICE_MEGABYTES).context("out of memory")?,
            seed,
            dice: Dice::new(seed, 0, &Game::default()),
        };
        game.converse(|dialogue| dialogue.greet());
        Ok(game)
    }

    /// How long Ladya has been thinking, if she is.
    pub fn thinking_time(&self) -> Option<Duration> {
        self.thinking.as_ref().map(|thinking| thinking.signals.elapsed())
    }

    pub fn poll(&mut self) {
        self.catch_up(Session::poll);
    }

    /// Shows what time and other processes have done to the game.
    fn catch_up(&mut self, look: fn(&mut Session) -> Vec<Event>) {
        let was_saved = self.session.is_saved();
        let events = look(&mut self.session);
        if !events.is_empty() {
            self.transcript.begin_exchange();
            self.converse(|dialogue| dialogue.narrate(events));
        } else if self.session.is_saved() != was_saved {
            self.announce();
        }
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.catch_up(Session::refresh);
        let state = self.session.state();
        let switches = state.player.switches;
        match command {
            // The page is out of date, as another tab has moved or the flag has fallen. The answer brings it up to
            // date.
            Command::Move { ply, .. } if ply != state.game.moves().len() || !state.is_players_turn() => {}
            Command::TakeBack { erases_result: false } if state.ending().is_some() => {}
            Command::Move { uci, .. } => self.act(Action::Move(legal_move(state.game.position(), &uci)?)),
            Command::Say { words, alternatives } => self.hear(words, alternatives)?,
            Command::Answer { yes } => self.exchange(|dialogue| dialogue.answer_question(yes)),
            Command::TakeBack { .. } => self.act(Action::TakeBack(1)),
            Command::Hint => self.exchange(|dialogue| dialogue.give_hint()),
            Command::Resign => self.act(Action::Resign),
            Command::OfferDraw => {
                let ladyas_lead = adviser(&mut self.adviser, self.seed).ladyas_lead(state);
                self.act(Action::OfferDraw { ladyas_lead });
            }
            Command::KeepMove => self.act(Action::KeepMove),
            Command::Tutor { on } => self.act(Action::SetSwitches(Switches { has_tutor: on, ..switches })),
            Command::Blindfold { on } => self.act(Action::SetSwitches(Switches { is_blindfold: on, ..switches })),
            Command::Sound { on } => self.act(Action::SetSwitches(Switches { is_muted: !on, ..switches })),
            Command::NewGame { setup } => {
                let setup = setup.chosen(&mut self.dice)?;
                self.transcript.clear();
                self.act(Action::NewGame(setup.into()));
            }
            Command::StartOver => {
                let setup = state.restart(state.player.color);
                self.transcript.clear();
                self.act(Action::NewGame(setup.into()));
            }
            Command::Resume { key } => {
                let events = self.session.resume(key)?;
                self.transcript.clear();
                self.exchange(|dialogue| dialogue.witness(events));
            }
        }
        Ok(())
    }

    fn hear(&mut self, words: String, alternatives: Vec<String>) -> Result<()> {
        let heard = Vec::from_iter([&words].into_iter().chain(&alternatives).map(String::as_str));
        ensure!(heard.iter().all(|phrase| phrase.len() <= LONGEST_PHRASE), Refusal::LongPhrase);
        self.transcript.begin_exchange();
        self.transcript.add(Said::Player(words.clone()));
        self.converse(|dialogue| dialogue.hear_one_of(&heard));
        Ok(())
    }

    /// Starts Ladya's clock, which runs only while she thinks. `None` if it is not her move.
    pub fn begin_reply(&mut self, signals: Signals) -> Option<Turn> {
        self.poll();
        let state = Some(self.session.state()).filter(|state| state.awaits_reply())?;
        let turn = Turn::new(&self.session, self.seed, signals.clone());
        self.thinking = Some(Thinking { signals, about: state.clone() });
        self.announce();
        Some(turn)
    }

    /// Ladya is charged only for a search that gives her move, so a reload costs her nothing.
    pub fn finish_reply(&mut self, reply: Option<Reply>) {
        self.catch_up(Session::refresh);
        // If the game has changed under her, she is no longer thinking.
        let events = self.thinking.take().and(reply).map(|reply| self.session.apply(Action::Reply(reply)));
        self.converse(|dialogue| dialogue.narrate(events.unwrap_or_default()));
    }

    fn act(&mut self, action: Action) {
        let events = self.session.apply(action);
        self.exchange(|dialogue| dialogue.witness(events));
    }

    /// Runs a player's action as a new exchange, which takes Ladya's last answer off the screen.
    fn exchange(&mut self, deed: impl FnOnce(&mut Dialogue)) {
        self.transcript.begin_exchange();
        self.converse(deed);
    }

    /// Every change ends here, and the pages are told of it.
    fn converse(&mut self, deed: impl FnOnce(&mut Dialogue)) {
        let mut dialogue = Dialogue::new(&mut self.session, &mut self.talk, adviser(&mut self.adviser, self.seed));
        deed(&mut dialogue);
        let Dialogue { messages, hint, .. } = dialogue;
        self.hint = hint;
        messages.into_iter().for_each(|message| self.transcript.add(Said::Ladya(message)));
        let now = self.session.state();
        let is_in_vain = |Thinking { about, .. }: &mut Thinking| {
            about.id != now.id || !about.stands_as(now) || about.player.opponent != now.player.opponent
        };
        if let Some(thinking) = self.thinking.take_if(is_in_vain) {
            thinking.signals.stop();
        }
        self.announce();
    }

    fn announce(&self) {
        self.revision.send_modify(|revision| *revision += 1);
    }
}

fn adviser(thinker: &mut Thinker, seed: u32) -> Adviser<'_> {
    Adviser { thinker, seed, time: ADVICE_TIME, has_deadline: false }
}
