//! The `--threads` flag of each step.

use anyhow::{Context, Result};

use crate::search::STACK_BYTES;

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on
    #[arg(id = "threads", long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    pub count: u8,
}

impl Threads {
    /// Gives rayon this many threads, each with the stack that a search needs.
    pub fn start(&self) -> Result<()> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.count.into()).stack_size(STACK_BYTES);
        threads.build_global().context("the threads cannot be started; lower --threads")
    }
}
