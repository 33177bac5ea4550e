//! What belongs to the player and to no one game. It lies beside the archive, as JSON.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Switches;
use super::archive::own_tag::{holds, number, word};
use super::following::Following;
use crate::json_file::{JsonFile, Versioned};
use crate::pgn::Tags;
use crate::skill::Rating;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    pub switches: Switches,
    pub best_streak: u16,
    /// `None` until the player has been followed.
    pub following: Option<Following>,
}

impl Versioned for PlayerRecord {
    const VERSION: u32 = 1;
}

impl PlayerRecord {
    pub fn file_beside(archive: &Path) -> JsonFile<Self> {
        JsonFile::at(archive.with_extension("player.json"))
    }

    /// Releases up to 83ca50c kept all this in the `Ladya` tag of the file's last game.
    pub fn migrated_from(tags: &Tags) -> Self {
        let switches = Switches {
            quiz_every: number(tags, "quiz"),
            wants_brevity: holds(tags, "brief"),
            confirms_moves: holds(tags, "confirm"),
            has_tutor: holds(tags, "tutor"),
            is_blindfold: holds(tags, "blindfold"),
            is_muted: false,
        };
        let followed = word(tags, "followed").and_then(|rating| rating.parse().ok()).map(Rating::clamped);
        Self { switches, best_streak: number(tags, "best"), following: followed.map(Following::starting_at) }
    }
}
