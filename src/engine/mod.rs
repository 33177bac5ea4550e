//! The engine as a front end sees it: settings, a thinker for any strength, and a thread to run it on.

mod background;
mod bench;
mod book;
mod estimate;
mod follow_file;
mod follower;
mod imitation;
mod memory;
mod openings;
mod reports;
mod roster;
mod settings;
#[cfg(feature = "coach")]
mod theory;
mod thinker;

pub use background::{Engine, Event, Job};
pub use bench::{BENCH_DEPTH, bench};
pub use book::Book;
pub use estimate::{Estimate, GameResult};
pub use follow_file::{FollowFile, Followed};
pub use follower::Follower;
pub use imitation::{Imitation, OpeningPlayed};
pub use memory::set_up_allocator;
pub use openings::{Openings, Start};
pub use roster::Roster;
pub use settings::{LARGEST_SEED, Settings};
pub use thinker::{Preparation, Thinker};
