//! `Debug Log File`. A thread of its own opens and writes it, so that a file that blocks holds up nothing else.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

const WAIT_TO_OPEN: Duration = Duration::from_millis(100);
/// On closing, a file that accepts no line for this long is given up.
const WAIT_TO_CLOSE: Duration = Duration::from_secs(1);
const MOST_WAITING_BYTES: usize = 4 << 20;

pub struct Transcript {
    /// `None` only while the transcript is dropped.
    lines: Option<Sender<String>>,
    waiting_bytes: Arc<AtomicUsize>,
    /// From the writing thread: `Ok` once the file is open, and an error if opening or a write fails.
    news: Receiver<io::Result<()>>,
}

impl Transcript {
    /// Adds to the file at `path`. If it is slow to open, the lines wait for it.
    pub fn open(path: &str) -> io::Result<Self> {
        let (lines, inbox) = channel::<String>();
        let (tell, news) = channel();
        let waiting_bytes = Arc::new(AtomicUsize::new(0));
        let path = path.to_owned();
        let waiting = waiting_bytes.clone();
        std::thread::Builder::new().spawn(move || {
            let written = File::options().create(true).append(true).open(path).and_then(|mut file| {
                let _ = tell.send(Ok(()));
                inbox.iter().try_for_each(|line| {
                    waiting.fetch_sub(line.len(), Relaxed);
                    file.write_all(line.as_bytes())
                })
            });
            let _ = tell.send(written);
        })?;
        news.recv_timeout(WAIT_TO_OPEN).unwrap_or(Ok(()))?;
        Ok(Self { lines: Some(lines), waiting_bytes, news })
    }

    /// Never waits. An error means that an earlier line could not be written, or that too many lines are waiting.
    pub fn add(&self, line: String) -> io::Result<()> {
        self.news.try_iter().collect::<io::Result<()>>()?;
        if self.waiting_bytes.fetch_add(line.len(), Relaxed) > MOST_WAITING_BYTES {
            return Err(io::Error::other(format!("{} MiB are waiting for it", MOST_WAITING_BYTES >> 20)));
        }
        let _ = self.lines.as_ref().map(|lines| lines.send(line));
        Ok(())
    }
}

impl Drop for Transcript {
    /// Waits for the last lines for as long as the file goes on taking them.
    fn drop(&mut self) {
        self.lines = None;
        let mut waiting = self.waiting_bytes.load(Relaxed);
        loop {
            let news = self.news.recv_timeout(WAIT_TO_CLOSE);
            let before = std::mem::replace(&mut waiting, self.waiting_bytes.load(Relaxed));
            if news.is_err_and(|why| why == RecvTimeoutError::Disconnected || waiting == before) {
                return;
            }
        }
    }
}
