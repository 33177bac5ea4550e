//! The input thread. It reads ahead of the session, so that `stop` is seen behind any number of waiting commands.

use std::io::{self, BufRead};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Instant;

use crate::engine::Event;
use crate::lines::{InputLine, Lines};

/// Reading pauses while this many bytes of commands wait, which bounds the memory that a huge script takes.
pub const BACKLOG_BYTES: usize = 8 << 20;
/// What a waiting command costs besides its text.
const BYTES_PER_COMMAND: usize = 400;

/// All that the session waits for comes through one channel, so it needs no locks and cannot deadlock.
pub enum Message {
    Line(InputLine, Receipt),
    End(io::Result<()>),
    Engine(Event),
}

#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

/// A line's share of the backlog's bytes, given back on drop.
pub struct Receipt {
    pub time: Instant,
    pub bytes: usize,
    backlog: Arc<Backlog>,
}

impl Receipt {
    fn wait_for(backlog: &Arc<Backlog>, line: &InputLine) -> Self {
        let waiting =
            backlog.bytes.lock().and_then(|bytes| backlog.shrunk.wait_while(bytes, |bytes| *bytes >= BACKLOG_BYTES));
        let bytes = line.text.len() + BYTES_PER_COMMAND;
        *waiting.unwrap_or_else(PoisonError::into_inner) += bytes;
        Self { time: Instant::now(), bytes, backlog: backlog.clone() }
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        let mut bytes = self.backlog.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        if *bytes >= BACKLOG_BYTES {
            self.backlog.shrunk.notify_one();
        }
        *bytes -= self.bytes;
    }
}

pub fn spawn_reader(mut lines: Lines<impl BufRead + Send + 'static>, session: Sender<Message>) -> io::Result<()> {
    let read_all = move || {
        let backlog = Arc::default();
        let ending = loop {
            let line = match lines.read() {
                Ok(Some(line)) => line,
                other => break other.map(drop),
            };
            let receipt = Receipt::wait_for(&backlog, &line);
            if session.send(Message::Line(line, receipt)).is_err() {
                return;
            }
        };
        let _ = session.send(Message::End(ending));
    };
    std::thread::Builder::new().spawn(read_all).map(drop)
}
