//! Sharing work among threads so that the result does not depend on which thread did what.

use std::sync::{Mutex, PoisonError};

/// Does every job on up to `threads` threads, and returns the results in the jobs' order.
pub fn map<J: Send, R: Send>(
    threads: u8,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let (jobs, results) = (Mutex::new(jobs.enumerate()), Mutex::new(Vec::new()));
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_jobs = || {
        while let Some((index, job)) = next_job() {
            let result = work(job);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // The other threads do the share of one that cannot be started.
            drop(std::thread::Builder::new().stack_size(crate::search::STACK_BYTES).spawn_scoped(scope, take_jobs));
        }
        take_jobs();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on
    #[arg(id = "threads", long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    pub count: u8,
}
