//! The order of things: which commands act at once, which wait behind a search, and when `bestmove` is sent.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use vampirc_uci::UciMessage;

use super::command::{self, Command};
use super::go::Go;
use super::input::{BACKLOG_BYTES, Message, Receipt};
use super::state::{NO_POSITION, State};
use super::task::Task;
use super::{options, reply};
use crate::engine::{Event, Job};
use crate::search::{Line, Report, Signals, score};
use crate::skill::Strength;

/// If the input ends within this time after `quit`, it was a script's last line, and bounded searches may finish.
const QUIT_GRACE: Duration = Duration::from_millis(40);

const WHAT_TO_TYPE: &str = "This is Ladya's UCI mode: try uci, d or go depth 12. To play, type quit and run 'ladya board'; 'ladya help' has more.";

#[derive(PartialEq, Eq)]
enum Input {
    Open,
    /// `quit` was read; at this time it becomes an order to stop at once.
    Quitting(Instant),
    Ended,
}

struct Search {
    signals: Signals,
    infinite: bool,
    /// The search is not for a move in a game, so neither the book nor `Follow Opponent` has a part in it.
    is_analysis: bool,
    /// Nothing but `stop` would end it.
    unlimited: bool,
    /// The last report, once the engine has it.
    result: Option<Report>,
    /// `result` was sent to the client while pondering.
    is_reported_early: bool,
}

impl Search {
    fn new(signals: Signals, stopped: bool) -> Self {
        if stopped {
            signals.stop();
        }
        Self { signals, infinite: false, is_analysis: false, unlimited: false, result: None, is_reported_early: false }
    }

    /// UCI forbids a `bestmove` while pondering or in `go infinite`, even if the search is over.
    fn holds_its_move(&self) -> bool {
        !self.signals.is_stopped() && (self.infinite || self.signals.on_the_clock().is_none())
    }

    fn is_endless(&self) -> bool {
        self.holds_its_move() || self.unlimited && !self.signals.is_stopped()
    }
}

pub struct Session<'a> {
    state: State<'a>,
    input: Input,
    search: Option<Search>,
    /// When the last search ended. A queued search's time starts no earlier.
    idle_since: Instant,
    /// How many of the waiting commands, from the front, were sent before a `stop`.
    waiting_stopped: usize,
    waiting: VecDeque<(Command, Receipt)>,
    waiting_bytes: usize,
    /// How many of the waiting commands would end an endless search.
    waiting_enders: usize,
    /// Waiting `isready` commands. They wait only for a search that is winding down.
    waiting_pings: usize,
}

impl<'a> Session<'a> {
    pub fn new(state: State<'a>) -> Self {
        Self {
            state,
            input: Input::Open,
            search: None,
            idle_since: Instant::now(),
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            waiting_enders: 0,
            waiting_pings: 0,
            waiting_stopped: 0,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) -> io::Result<()> {
        if self.state.is_typed {
            self.state.output.send(WHAT_TO_TYPE)?;
            self.state.output.flush()?;
        }
        let mut ending = Ok(());
        while self.input == Input::Open || self.search.is_some() {
            let message = match self.input {
                Input::Quitting(deadline) if Instant::now() >= deadline => None,
                Input::Quitting(deadline) => {
                    inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                }
                _ => inbox.recv().ok(),
            };
            match message {
                Some(Message::Line(line, receipt)) if self.input == Input::Open => {
                    self.state.output.record(">>", &line.text)?;
                    if let Some(command) = command::parse(&line) {
                        self.receive(command, receipt)?;
                    }
                }
                Some(Message::Line(..)) => {}
                Some(Message::End(result)) => {
                    self.input = Input::Ended;
                    ending = result;
                }
                Some(Message::Engine(event)) => self.relay(event)?,
                None => {
                    self.input = Input::Ended;
                    self.stop_all();
                }
            }
            self.advance()?;
            self.state.output.flush()?;
        }
        ending
    }

    fn receive(&mut self, command: Command, receipt: Receipt) -> io::Result<()> {
        let behind_endless = self.search.as_ref().is_some_and(Search::is_endless) && self.waiting_enders == 0;
        match command {
            Command::Stop | Command::PonderHit | Command::Quit | Command::Debug(_) | Command::IsReady => {
                self.execute(command, &receipt)
            }
            Command::Uci
            | Command::Display
            | Command::Eval
            | Command::Policy
            | Command::Help
            | Command::Complaint(_)
                if behind_endless =>
            {
                self.execute(command, &receipt)
            }
            _ => {
                self.waiting_bytes += receipt.bytes;
                self.waiting_enders += usize::from(ends_endless_search(&command));
                self.waiting.push_back((command, receipt));
                Ok(())
            }
        }
    }

    /// Does all that can be done without another message.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            if let Some(search) = &self.search {
                let nobody_can_stop_it = self.input != Input::Open || self.waiting_bytes >= BACKLOG_BYTES;
                if search.is_endless() && (self.waiting_enders > 0 || nobody_can_stop_it) {
                    search.signals.stop();
                }
                match &search.result {
                    Some(report) if !search.holds_its_move() => {
                        let report = report.clone();
                        let is_on_the_clock = search.signals.on_the_clock().is_some();
                        let is_for_a_game = !search.is_analysis && is_on_the_clock;
                        // python-chess drops the lines that came before `ponderhit`, and bots resign by the score.
                        if search.is_reported_early && is_on_the_clock {
                            self.show(&report)?;
                        }
                        self.play(&report.lines[0], is_for_a_game)?;
                    }
                    _ if search.signals.is_stopped() => return Ok(()),
                    _ => return self.answer_pings(),
                }
            }
            let Some((command, receipt)) = self.waiting.pop_front() else {
                if self.waiting_pings > 0 {
                    self.state.engine.prepare();
                }
                return self.answer_pings();
            };
            self.waiting_bytes -= receipt.bytes;
            self.waiting_enders -= usize::from(ends_endless_search(&command));
            self.state.output.flush()?;
            self.execute(command, &receipt)?;
            self.waiting_stopped = self.waiting_stopped.saturating_sub(1);
        }
    }

    fn execute(&mut self, command: Command, receipt: &Receipt) -> io::Result<()> {
        match command {
            Command::Uci => options::introduce(&mut self.state)?,
            Command::Debug(on) => self.state.debug = on,
            Command::IsReady => self.waiting_pings += 1,
            Command::SetOption { name, value } => options::set(&mut self.state, &name, &value)?,
            Command::NewGame => self.state.new_game(),
            Command::Position(words) => self.state.set_position(words)?,
            Command::Go(go) => self.start(*go, receipt.time.max(self.idle_since), self.waiting_stopped > 0)?,
            Command::Task(task) => self.start_task(task, self.waiting_stopped > 0),
            Command::Stop => self.stop_all(),
            Command::PonderHit => self.ponder_hit(),
            Command::Quit => self.input = Input::Quitting(Instant::now() + QUIT_GRACE),
            Command::Display => self.state.show(reply::diagram)?,
            Command::Eval => self.state.show(reply::evaluation)?,
            Command::Policy => self.state.show_policy()?,
            Command::Help if self.state.is_typed => self.state.output.send(WHAT_TO_TYPE)?,
            Command::Help => self.state.output.inform("unknown command 'help'")?,
            Command::Complaint(cause) => self.state.output.inform(&cause)?,
        }
        Ok(())
    }

    fn start(&mut self, mut go: Go, started: Instant, stopped: bool) -> io::Result<()> {
        if let Some(depth) = go.perft {
            let Some(game) = self.state.game.clone() else { return self.state.output.inform(NO_POSITION) };
            go.resolve(&game, Duration::ZERO).1.map_or(Ok(()), |complaint| self.state.output.inform(&complaint))?;
            self.start_task(Task::Perft { game, depth, castling: self.state.style().castling }, stopped);
            return Ok(());
        }
        let mut search = Search { infinite: go.infinite, ..Search::new(Signals::new(started, go.ponder), stopped) };
        let Some(game) = self.state.game.clone() else {
            self.search = Some(search);
            let nothing = Report::of_one_line(Line::unsearched(Vec::new(), score::DRAW), 0, Duration::ZERO);
            return self.relay(Event::Finished(nothing));
        };
        let (limits, complaint) = go.resolve(&game, self.state.overhead);
        if let Some(complaint) = complaint {
            self.state.output.inform(&complaint)?;
        }
        search.is_analysis = self.state.is_analysing || go.infinite || limits.mate.is_some();
        self.state.engine.settings.human_pace = self.state.wants_human_pace && !self.state.is_analysing;
        if !search.is_analysis && !go.ponder {
            self.state.following.before_move(&game, &limits);
            self.state.follow();
        }
        let settings = self.state.engine.settings;
        let strength = settings.strength();
        if settings.followed.is_some() && !go.infinite {
            self.state.output.inform(&format!("Follow Opponent plays {}", reply::manner(strength)))?;
        }
        let book_move = self.state.faces.book_move(&game, &limits, settings.seed).filter(|_| !search.is_analysis);
        if let Some(chosen) = book_move {
            self.state.output.inform(&format!("book move {}", chosen.to_uci(self.state.style().castling)))?;
        }
        if self.state.debug {
            let soft = limits.soft_time();
            let hard = limits.hard_time();
            self.state
                .output
                .inform(&format!("strength {strength:?}, soft time limit {soft:?}, hard time limit {hard:?}"))?;
        }
        if go.infinite && strength != Strength::Full {
            self.state.output.inform(&reply::whose_view(strength))?;
        }
        search.unlimited = !limits.is_bounded() && strength == Strength::Full;
        let preparation = self.state.faces.preparation(&game, book_move);
        let job = Job { game, limits, signals: search.signals.clone(), preparation };
        self.search = Some(search);
        self.state.engine.go(job).map_or(Ok(()), |report| self.relay(Event::Finished(report)))
    }

    fn start_task(&mut self, task: Task, stopped: bool) {
        let search = self.search.insert(Search::new(Signals::starting_now(), stopped));
        self.state.engine.run(search.signals.clone(), move |signals, tell| task.run(signals, tell));
    }

    fn show(&mut self, report: &Report) -> io::Result<()> {
        reply::info_lines(report, &self.state.style()).try_for_each(|line| self.state.output.send(line))
    }

    fn relay(&mut self, event: Event) -> io::Result<()> {
        let castling = self.state.style().castling;
        let output = &mut self.state.output;
        match event {
            Event::Report(report) => self.show(&report)?,
            Event::Progress(progress) => output.send(reply::progress_line(&progress, castling))?,
            Event::Notice(notice) => output.inform(&notice)?,
            Event::Shares(rating, shares) => output.inform(&reply::shares(rating, &shares, castling))?,
            Event::Text(text) => output.send(text)?,
            Event::Finished(report) => {
                self.show(&report)?;
                if let Some(search) = &mut self.search {
                    search.is_reported_early = search.signals.on_the_clock().is_none();
                    search.result = Some(report);
                }
            }
            Event::Done => self.end_search(),
            Event::Failed => return Err(io::Error::other("the search has panicked")),
        }
        Ok(())
    }

    fn play(&mut self, line: &Line, is_for_a_game: bool) -> io::Result<()> {
        self.state.output.send(reply::best_move(&line.moves, self.state.style().castling))?;
        self.end_search();
        if let Some(game) = self.state.game.as_ref().filter(|_| is_for_a_game && self.state.following.is_on) {
            self.state.output.flush()?;
            self.state.following.after_move(game, line);
            self.state.follow();
        }
        self.state.tell_notices()
    }

    fn end_search(&mut self) {
        self.search = None;
        self.idle_since = Instant::now();
    }

    fn answer_pings(&mut self) -> io::Result<()> {
        (0..std::mem::take(&mut self.waiting_pings)).try_for_each(|_| self.state.output.send(UciMessage::ReadyOk))
    }

    fn stop_all(&mut self) {
        self.waiting_stopped = self.waiting.len();
        if let Some(search) = &self.search {
            search.signals.stop();
        }
    }

    /// Applies `ponderhit` to the last `go` that was sent, whether it has started or not.
    fn ponder_hit(&mut self) {
        let mut unstopped = self.waiting.range_mut(self.waiting_stopped..).rev();
        if let Some((Command::Go(go), _)) = unstopped.find(|(command, _)| matches!(command, Command::Go(_))) {
            go.ponder = false;
        } else if let Some(search) = &self.search {
            search.signals.ponder_hit();
        }
    }
}

fn ends_endless_search(command: &Command) -> bool {
    matches!(command, Command::NewGame | Command::Position(_) | Command::Go(_) | Command::Task(_))
}
