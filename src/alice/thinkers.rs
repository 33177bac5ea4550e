//! One thinker for each core, and the share of time that keeps a crowd within Alice's deadline.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use crate::engine::Thinker;

const TABLE_MEGABYTES: usize = 8;
const LONGEST_THOUGHT: Duration = Duration::from_millis(700);
/// Every request should be answered within this time of arriving. Alice allows 4.5 seconds, the network included.
const TARGET_AGE: Duration = Duration::from_millis(1800);

pub struct Thinkers {
    idle: Arc<Mutex<Vec<Thinker>>>,
    turns: Arc<Semaphore>,
    count: u32,
    waiting: AtomicU32,
}

/// Takes a request off the waiting count when dropped, so the count stays right if the client hangs up.
struct Waiting<'a>(&'a AtomicU32);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Thinkers {
    pub fn new() -> io::Result<Self> {
        let count = std::thread::available_parallelism().map_or(1, usize::from);
        let idle = (0..count)
            .map(|_| Thinker::new(TABLE_MEGABYTES))
            .collect::<Option<_>>()
            .ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self {
            idle: Arc::new(Mutex::new(idle)),
            turns: Arc::new(Semaphore::new(count)),
            count: count as u32,
            waiting: AtomicU32::new(0),
        })
    }

    /// Waits in line, then runs `work` off the network's thread with a thinker and the time that it may take.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Thinker, Duration) -> T + Send + 'static,
    ) -> Option<T> {
        let arrived = Instant::now();
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let place = Waiting(&self.waiting);
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        drop(place);
        let time = share(arrived.elapsed(), self.waiting.load(Ordering::Relaxed), self.count);
        let idle = self.idle.clone();
        let think = move || {
            let spare = idle.lock().ok()?.pop();
            let mut thinker = spare.or_else(|| Thinker::new(TABLE_MEGABYTES))?;
            let outcome = work(&mut thinker, time);
            idle.lock().ok()?.push(thinker);
            drop(turn);
            Some(outcome)
        };
        tokio::task::spawn_blocking(think).await.ok()?
    }
}

fn share(waited: Duration, others_waiting: u32, thinkers: u32) -> Duration {
    (TARGET_AGE.saturating_sub(waited) / (1 + others_waiting.div_ceil(thinkers))).min(LONGEST_THOUGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_that_comes_at_once_is_served_by_the_target_age() {
        assert_eq!(share(Duration::ZERO, 0, 2), LONGEST_THOUGHT);
        let last_answer = (0..500).rev().fold(Duration::ZERO, |waited, behind| waited + share(waited, behind, 1));
        assert!(last_answer <= TARGET_AGE && last_answer > TARGET_AGE / 2);
    }
}
