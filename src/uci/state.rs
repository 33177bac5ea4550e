//! What a UCI session has been told so far, and the commands that only read or change that.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use shakmaty::{CastlingMode, Position};

use super::command::LongLine;
use super::faces::Faces;
use super::following::Following;
use super::input::Message;
use super::output::Output;
use super::reply::{self, Style};
use super::{Startup, position};
use crate::board::Game;
use crate::engine::{Engine, Settings, Thinker};
use crate::skill::Person;

pub const DEFAULT_HASH: usize = 16;
pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);
pub const NO_POSITION: &str = "there is no position, as the last one was refused";

pub struct State<'a> {
    pub output: Output<'a>,
    pub engine: Engine,
    /// `None` after a bad `position`, until a good one.
    pub game: Option<Arc<Game>>,
    pub faces: Faces,
    pub following: Following,
    /// `UCI_AnalyseMode`.
    pub is_analysing: bool,
    pub wants_human_pace: bool,
    pub chess960: bool,
    pub shows_wdl: bool,
    pub overhead: Duration,
    pub debug: bool,
    pub is_typed: bool,
    /// What the option being set has to tell the client.
    pub notices: Vec<String>,
    /// The settings at start-up, which are the options' defaults.
    pub start: Settings,
    /// Answers `policy`, which must not wait for the engine's search. Made when first asked.
    onlooker: Option<Person>,
}

impl<'a> State<'a> {
    pub fn new(client: &'a mut dyn Write, startup: Startup, session: Sender<Message>) -> io::Result<Self> {
        let thinker = Thinker::new(DEFAULT_HASH).ok_or(io::ErrorKind::OutOfMemory)?;
        let mut engine = Engine::new(thinker, move |event| drop(session.send(Message::Engine(event))))?;
        engine.settings = Settings::starting_with(startup.skill, startup.elo, startup.seed);
        Ok(Self {
            output: Output::new(client),
            start: engine.settings,
            engine,
            game: Some(Arc::default()),
            faces: Faces::default(),
            following: Following::new(startup.uses_state_folder),
            is_analysing: false,
            wants_human_pace: false,
            chess960: false,
            shows_wdl: false,
            overhead: DEFAULT_OVERHEAD,
            debug: false,
            is_typed: startup.is_typed,
            notices: Vec::new(),
            onlooker: None,
        })
    }

    pub fn set_position(&mut self, words: Result<String, LongLine>) -> io::Result<()> {
        self.game = None;
        let parse = |words: String| Ok(position::parse_game(&words, self.chess960)?);
        match words.map_err(anyhow::Error::from).and_then(parse) {
            Ok(game) => self.game = Some(Arc::new(game)),
            Err(cause) => self.output.inform(&format!("{cause}; there is no position now"))?,
        }
        Ok(())
    }

    /// Puts in force the rating that following has come to, or none while it is off.
    pub fn follow(&mut self) {
        self.following.apply(&mut self.engine.settings);
    }

    pub fn tell_notices(&mut self) -> io::Result<()> {
        self.notices.extend(self.following.complaint.take());
        std::mem::take(&mut self.notices).iter().try_for_each(|notice| self.output.inform(notice))
    }

    pub fn new_game(&mut self) {
        self.following.new_game();
        self.follow();
        self.engine.thinker().clear();
        self.engine.prepare();
    }

    pub fn show(&mut self, describe: fn(&Game) -> String) -> io::Result<()> {
        match &self.game {
            Some(game) => self.output.send(describe(game)),
            None => self.output.inform(NO_POSITION),
        }
    }

    pub fn show_policy(&mut self) -> io::Result<()> {
        let Some(game) = &self.game else { return self.output.inform(NO_POSITION) };
        self.onlooker = self.onlooker.take().or_else(Person::new);
        let Some(onlooker) = &mut self.onlooker else { return self.output.inform("policy failed: out of memory") };
        let habits = self.faces.preparation(game, None).habits;
        let chances = self.engine.settings.persona(habits.as_deref()).chances(&onlooker.appraise(game), game);
        self.output.send(reply::policy(&chances, self.style().castling))
    }

    /// Castling in a Chess960 position has only one unambiguous spelling, whatever the option says.
    pub fn style(&self) -> Style {
        let needs_960 = self.game.as_ref().is_some_and(|game| game.position().castles().mode().is_chess960());
        let wdl_for = self.game.clone().filter(|_| self.shows_wdl);
        Style { castling: CastlingMode::from_chess960(self.chess960 || needs_960), wdl_for }
    }
}
