//! The names of tactics in English.

use super::Theme;

pub fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Mate => "mate",
        Theme::BackRankMate => "back-rank mate",
        Theme::HangingPiece => "hanging piece",
        Theme::Fork => "fork",
        Theme::Pin => "pin",
        Theme::Skewer => "skewer",
        Theme::DiscoveredAttack => "discovered attack",
        Theme::TrappedPiece => "trapped piece",
        Theme::Deflection => "deflection",
        Theme::CapturingDefender => "removing the defender",
        Theme::Promotion => "promotion",
    }
}
