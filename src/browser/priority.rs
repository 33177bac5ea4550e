//! The library is reviewed only while nobody waits for the engine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tasks::OnHangUp;
use crate::coach::Progress;

#[derive(Default)]
pub struct Priority(Mutex<Work>);

#[derive(Default)]
struct Work {
    urgent: usize,
    background: Option<Progress>,
}

impl Priority {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Cancels the background work, and lets none begin until the returned guard is dropped.
    pub fn urgent(&self) -> impl Sized {
        let mut work = self.work();
        work.urgent += 1;
        work.background.iter().for_each(Progress::cancel);
        OnHangUp(|| self.work().urgent -= 1)
    }

    /// `None` if any other work is under way. Urgent work that begins before the returned guard is dropped cancels
    /// `progress`.
    pub fn background(&self, progress: &Progress) -> Option<impl Sized + use<'_>> {
        let mut work = self.work();
        if work.urgent > 0 || work.background.is_some() {
            return None;
        }
        work.background = Some(progress.clone());
        Some(OnHangUp(|| self.work().background = None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urgent_work_cancels_the_background_and_keeps_it_waiting() {
        let priority = Priority::default();
        let progress = Progress::default();
        let background = priority.background(&progress);
        assert!(background.is_some() && priority.background(&Progress::default()).is_none());
        let urgent = priority.urgent();
        assert!(progress.is_cancelled());
        drop(background);
        assert!(priority.background(&Progress::default()).is_none());
        drop(urgent);
        assert!(priority.background(&Progress::default()).is_some());
    }
}
