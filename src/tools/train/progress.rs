//! A progress line with the time left, on standard error.

use std::io::Write;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(10);

pub struct Progress {
    unit: &'static str,
    first: u64,
    total: u64,
    started: Instant,
    shown: Instant,
}

impl Progress {
    /// `first` is the work that an earlier run finished, which must not count towards the speed.
    pub fn new(unit: &'static str, first: u64, total: u64) -> Self {
        Self { unit, first, total, started: Instant::now(), shown: Instant::now() }
    }

    pub fn update(&mut self, done: u64) {
        if self.shown.elapsed() < INTERVAL {
            return;
        }
        self.shown = Instant::now();
        let speed = (done - self.first) as f64 / self.started.elapsed().as_secs_f64();
        let left = (self.total.saturating_sub(done) as f64 / speed) as u64;
        let (total, unit) = (self.total, self.unit);
        report(format_args!("{done} of {total} {unit}, {speed:.0} a second, {}:{:02} left", left / 60, left % 60));
    }
}

/// Prints a line for the operator. A closed terminal must not end hours of work.
pub fn report(line: std::fmt::Arguments) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
