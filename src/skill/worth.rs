//! What a score means to a player.

use crate::search::score;

/// Leads are capped at this, and a mate counts only slightly more: people who are far ahead often pass one by.
const GREATEST_LEAD: i32 = 2000;
const GAIN_PER_PLY_SOONER: i32 = 30;
const LONGEST_MATE_PLIES: i32 = 15;

/// Roughly the chance of winning, in points. The linear term keeps material worth fighting for when the game is as good
/// as decided, and makes a quicker mate better than a slower one.
pub fn worth(value: i32) -> f32 {
    let plies_sooner = score::plies_to_mate(value).map_or(0, |plies| (LONGEST_MATE_PLIES - plies as i32).max(0));
    let lead = value.clamp(-GREATEST_LEAD, GREATEST_LEAD) + value.signum() * GAIN_PER_PLY_SOONER * plies_sooner;
    let lead = lead as f32;
    60.0 * lead / (lead.abs() + 500.0) + 0.015 * lead
}
