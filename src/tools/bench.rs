//! `ladya bench`.

use std::io::{self, Write};

use crate::engine::{BENCH_DEPTH, bench};
use crate::search::{MAX_DEPTH, Signals};

#[derive(clap::Args)]
pub struct Arguments {
    /// Depth of each search
    #[arg(default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,
}

pub fn run(arguments: &Arguments, output: &mut impl Write) -> io::Result<()> {
    bench(arguments.depth, &Signals::starting_now(), &mut |line| writeln!(output, "{line}"))
}
