//! What the operator sees, on standard error.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar with the time left, or a count if the total is unknown. `done` is the work of an earlier run.
pub fn bar(unit: &'static str, done: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {human_pos} of {human_len} {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{human_pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are well formed");
    let bar = bar.with_style(style).with_message(unit).with_position(done).with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}

/// Prints a line. A closed terminal must not end hours of work.
pub fn report(line: std::fmt::Arguments) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
