//! The engine as a front end sees it: settings, a thinker for any strength, and a thread to run it on.

mod background;
mod settings;
mod thinker;

pub use background::{Engine, Event, Job};
pub use settings::{LARGEST_SEED, Settings};
pub use thinker::Thinker;
