//! How far a review has come, and the way to cancel it.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::Signals;

const WHOLE: f32 = 1e6;

/// Clones share their state: the coach works with one, and another thread watches or cancels through its own.
#[derive(Clone, Debug)]
pub struct Progress {
    millionths: Arc<AtomicU32>,
    pub(super) signals: Signals,
}

impl Default for Progress {
    fn default() -> Self {
        Self { millionths: Arc::default(), signals: Signals::starting_now() }
    }
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.millionths.load(Relaxed) as f32 / WHOLE).min(1.0)
    }

    /// The work ends within milliseconds, and gives no result.
    pub fn cancel(&self) {
        self.signals.stop();
    }

    pub fn is_cancelled(&self) -> bool {
        self.signals.is_stopped()
    }

    pub(super) fn advance(&self, share: f32) {
        self.millionths.fetch_add((share * WHOLE).ceil() as u32, Relaxed);
    }
}
