//! The game in play. Every change goes through the dialogue and is saved before any page hears of it.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use shakmaty::{Chess, Color, Position};
use tokio::sync::watch;

use super::clock::Running;
use super::notation::legal_move;
use super::reply::{Morale, Reply, Turn};
use super::setup::Setup;
use super::transcript::{Said, Transcript};
use crate::archive::{Archive, GameClock, Terms};
use crate::blindfold::{Action, Dialogue, Ending, Message, Mind, Opponent, Player, Sitting};
use crate::board::Game;
use crate::coach::{Coach, Judgement, USUAL_NODES, Verdict};
use crate::engine::Thinker;
use crate::following::Following;
use crate::language::Language;
use crate::search::{Clock, Signals};
use crate::skill::{Dice, Rating};

/// For hints and answers. Ladya's moves have a thinker of their own.
const ADVICE_MEGABYTES: usize = 8;
const ADVICE_TIME: Duration = Duration::from_secs(1);
/// Where "follow me" begins for a new player.
const FIRST_RATING: i64 = 1000;
const LONGEST_PHRASE: usize = 2000;
const FULL_SET: usize = 32;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Command {
    /// `ply` is the number of moves that the page had seen.
    Move {
        uci: String,
        ply: usize,
    },
    Say {
        words: String,
    },
    TakeBack,
    Hint,
    Resign,
    OfferDraw,
    /// Plays on after the tutor's warning.
    KeepMove,
    Tutor {
        on: bool,
    },
    Blindfold {
        on: bool,
    },
    NewGame {
        setup: Setup,
    },
}

pub struct Table {
    pub sitting: Sitting,
    pub archive: Archive,
    pub transcript: Transcript,
    /// The player's last move, while the tutor holds Ladya's reply back.
    pub warning: Option<Verdict>,
    pub running: Option<Running>,
    /// Why the last save failed.
    pub save_error: Option<String>,
    /// Tells this process from an earlier one, whose revisions a page may have seen.
    pub run: u32,
    /// Counts the changes.
    pub revision: watch::Sender<u64>,
    /// The clocks wait for the player's first move, in a resumed game too.
    has_player_moved: bool,
    /// Those of Ladya's search, while it runs.
    thinking: Option<Signals>,
    morale: Morale,
    following: Option<Following>,
    adviser: Thinker,
    seed: u32,
    dice: Dice,
}

impl Table {
    pub fn open(path: &Path, opponent: Option<Opponent>, seed: u32) -> Result<Self> {
        let (mut archive, mut sitting) = Archive::open(path)?;
        if archive.was_empty {
            archive.preferences.follows = true;
            sitting.player.opponent = Opponent::Rated(Rating::clamped(FIRST_RATING));
        }
        if sitting.ending().is_some() {
            archive.begin_another();
            // As White, so that Ladya begins no game that nobody asked for.
            sitting = sitting.next_game(Color::White, Chess::default());
        }
        archive.preferences.follows &= opponent.is_none();
        sitting.player.opponent = opponent.unwrap_or(sitting.player.opponent);
        let run = rand::random();
        let mut table = Self {
            sitting,
            archive,
            transcript: Transcript::default(),
            warning: None,
            running: None,
            save_error: None,
            run,
            revision: watch::Sender::new(run.into()),
            has_player_moved: false,
            thinking: None,
            morale: Morale::default(),
            following: None,
            adviser: Thinker::new(ADVICE_MEGABYTES).context("out of memory")?,
            seed,
            dice: Dice::new(seed, 0, &Game::default()),
        };
        table.converse(|dialogue| dialogue.greet());
        Ok(table)
    }

    pub fn awaits_reply(&self) -> bool {
        self.sitting.is_ladyas_turn() && self.warning.is_none()
    }

    pub fn is_players_turn(&self) -> bool {
        self.sitting.ending().is_none() && !self.sitting.is_ladyas_turn()
    }

    pub fn obey(&mut self, command: Command, language: Language) -> Result<()> {
        self.check_flag();
        if self.thinking.is_none() {
            self.charge_clock();
        }
        match command {
            // The page was behind another tab or the clock. It learns that from the answer.
            Command::Move { ply, .. } if ply != self.sitting.game.moves().len() || !self.is_players_turn() => {
                return Ok(());
            }
            Command::Move { uci, .. } => self.act(Action::Move(legal_move(self.sitting.game.position(), &uci)?)),
            Command::Say { words } => {
                ensure!(words.len() <= LONGEST_PHRASE, "a phrase may have {LONGEST_PHRASE} bytes at most");
                self.exchange(Some(&words), |dialogue| dialogue.hear(&words));
            }
            Command::TakeBack => self.act(Action::TakeBack),
            Command::Hint => self.act(Action::Hint),
            Command::Resign => self.act(Action::Resign),
            Command::OfferDraw => self.act(Action::OfferDraw),
            Command::KeepMove => self.warning = None,
            Command::Tutor { on } => {
                self.archive.preferences.has_tutor = on;
                self.warning.take_if(|_| !on);
            }
            Command::Blindfold { on } => {
                self.sitting.streak_is_over |= self.sitting.streak > 0 && !on;
                self.archive.preferences.is_blindfold = on;
            }
            Command::NewGame { setup } => self.set_up(&setup, language)?,
        }
        self.publish();
        Ok(())
    }

    /// How long the clock that is running has left.
    pub fn time_to_flag(&self) -> Option<Duration> {
        Some(self.running?.time_left(self.archive.terms.clock.as_ref()?))
    }

    /// Ends the game if the running clock has run out.
    pub fn check_flag(&mut self) {
        if let (Some(running), Some(Duration::ZERO)) = (self.running, self.time_to_flag()) {
            self.charge_clock();
            let other = !running.side;
            let winner = (!self.sitting.game.position().has_insufficient_material(other)).then_some(other);
            self.stop_thinking();
            self.converse(|dialogue| dialogue.end(Ending::Time { winner }));
            self.publish();
        }
    }

    /// Ladya is charged only for a search that gives her move, so a reload costs her nothing.
    fn charge_clock(&mut self) {
        if let (Some(running), Some(clock)) = (&mut self.running, &mut self.archive.terms.clock) {
            running.charge(clock);
        }
    }

    /// Starts Ladya's clock, which runs only while she thinks. `None` if it is not her move.
    pub fn begin_reply(&mut self, signals: Signals) -> Option<Turn> {
        if !self.awaits_reply() {
            return None;
        }
        let ladya = !self.sitting.player.color;
        let clock = self.archive.terms.clock;
        self.thinking = Some(signals.clone());
        self.running = Some(Running::start(ladya));
        self.announce();
        Some(Turn {
            settings: self.sitting.player.opponent.settings(self.seed),
            game: self.sitting.game.clone(),
            clock: clock.map(|clock| Clock {
                remaining: clock.left[ladya],
                increment: clock.increment,
                moves_to_go: None,
            }),
            signals,
        })
    }

    pub fn finish_reply(&mut self, reply: Option<Reply>) {
        if reply.is_some() {
            self.check_flag();
        }
        // The game has changed under her.
        if self.thinking.take().is_none() {
            return;
        }
        let Some(Reply { chosen, score }) = reply else {
            self.running = None;
            return self.announce();
        };
        self.charge_clock();
        let Player { color: player, opponent, .. } = self.sitting.player;
        let players_time = self.archive.terms.clock.map(|clock| clock.left[player]);
        if self.morale.resigns(opponent.settings(self.seed).strength(), score, players_time) {
            self.converse(|dialogue| dialogue.end(Ending::Resignation { winner: player }));
        } else {
            self.converse(|dialogue| dialogue.reply_with(chosen));
            self.add_increment(!player);
        }
        self.publish();
    }

    fn act(&mut self, action: Action) {
        self.exchange(None, |dialogue| dialogue.act(action));
    }

    /// Lets the player say or do one thing, and sees to what follows from it.
    fn exchange(&mut self, words: Option<&str>, deed: impl FnOnce(&mut Dialogue)) {
        let before = self.sitting.clone();
        self.sitting.streak_is_over |= !self.archive.preferences.is_blindfold;
        self.transcript.begin_exchange();
        if let Some(words) = words {
            self.transcript.add(Said::Player(words.to_owned()));
        }
        let has_moved = self.converse(deed);
        let Sitting { game, player, talk, .. } = &self.sitting;
        // The tutor waits for as long as Ladya's question stands.
        self.warning.take_if(|_| talk.pending != before.talk.pending);
        if game.keys() != before.game.keys() || *player != before.player || self.sitting.ending().is_some() {
            self.stop_thinking();
        }
        if has_moved {
            self.has_player_moved = true;
            self.add_increment(self.sitting.player.color);
            self.consult_tutor();
        }
    }

    /// Returns whether the player has made a move.
    fn converse(&mut self, deed: impl FnOnce(&mut Dialogue)) -> bool {
        let mind = Mind { thinker: &mut self.adviser, seed: self.seed, time: ADVICE_TIME, has_deadline: false };
        let mut dialogue = Dialogue::new(&mut self.sitting, mind);
        deed(&mut dialogue);
        // A drill or a game at odds says nothing of the player's rating.
        if self.archive.preferences.follows && dialogue.sitting.start.board().occupied().count() == FULL_SET {
            self.following = self.following.take().or_else(|| Following::start(dialogue.sitting).ok());
            self.following.take_if(|following| following.update(&mut dialogue).is_err());
            if let Opponent::Rated(rating) = dialogue.sitting.player.opponent {
                self.archive.preferences.followed = Some(rating);
            }
        }
        let Dialogue { messages, began_new_game, returned_to_game, .. } = dialogue;
        if began_new_game {
            self.leave_game(self.archive.terms.clock.map(|clock| GameClock::new(clock.base, clock.increment)));
        } else if returned_to_game {
            self.archive.return_to_game();
        }
        let has_moved = messages.iter().any(|message| matches!(message, Message::YourMove { .. }));
        messages.into_iter().for_each(|message| self.transcript.add(Said::Ladya(message)));
        has_moved
    }

    fn consult_tutor(&mut self) {
        let is_wanted = self.archive.preferences.has_tutor && self.sitting.is_ladyas_turn();
        let Some((before, played)) = self.sitting.last_own_move().filter(|_| is_wanted) else { return };
        let verdict = Coach::new(USUAL_NODES).and_then(|mut coach| coach.judge(&before, played));
        let Some(blunder) = verdict.filter(|verdict| verdict.judgement == Some(Judgement::Blunder)) else { return };
        self.transcript.add(Said::Tutor(blunder.clone().into()));
        self.converse(|dialogue| dialogue.act(Action::AskTakeBack));
        self.warning = Some(blunder);
    }

    fn set_up(&mut self, setup: &Setup, language: Language) -> Result<()> {
        let color = setup.color(&mut self.dice);
        let game = setup.game(color, &mut self.dice, language)?;
        let followed = self.archive.preferences.followed.unwrap_or(Rating::clamped(FIRST_RATING));
        let mut sitting = self.sitting.next_game(color, game.truncated(0).position().clone());
        sitting.player.opponent = setup.opponent.map_or(Opponent::Rated(followed), Opponent::from);
        sitting.game = game;
        let is_over =
            language.pick("The game is already over in this position.", "В этой позиции партия уже окончена.");
        ensure!(sitting.ending().is_none(), is_over);

        self.sitting = sitting;
        self.archive.preferences.follows = setup.opponent.is_none();
        self.leave_game(setup.clock());
        self.transcript.clear();
        self.transcript.begin_exchange();
        self.converse(|dialogue| dialogue.greet());
        Ok(())
    }

    /// Forgets the old game, now that the sitting holds a new one with this clock.
    fn leave_game(&mut self, clock: Option<GameClock>) {
        if let Some(game) = self.archive.unsaved.take() {
            let _ = write!(io::stderr(), "ladya: this game was not saved:\n\n{game}");
        }
        self.archive.begin_another();
        self.archive.terms = Terms { is_on_board: true, clock };
        self.stop_thinking();
        self.warning = None;
        self.has_player_moved = false;
        self.morale = Morale::default();
    }

    fn add_increment(&mut self, side: Color) {
        if let Some(clock) = &mut self.archive.terms.clock {
            clock.left[side] += clock.increment;
        }
    }

    fn stop_thinking(&mut self) {
        if let Some(signals) = self.thinking.take() {
            signals.stop();
        }
    }

    /// Saves the game, sets the player's clock going if it should, and tells the pages.
    fn publish(&mut self) {
        self.archive.terms.is_on_board = true;
        self.save_error = self.archive.save(&self.sitting).err().map(|error| format!("{error:#}"));
        if self.thinking.is_none() {
            let is_on_the_clock = self.has_player_moved && self.is_players_turn();
            self.running = is_on_the_clock.then(|| Running::start(self.sitting.player.color));
        }
        self.announce();
    }

    fn announce(&self) {
        self.revision.send_modify(|revision| *revision += 1);
    }
}
