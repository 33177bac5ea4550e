//! The names of tactics in Russian.

use super::Theme;

pub fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Mate => "мат",
        Theme::BackRankMate => "мат по последней горизонтали",
        Theme::HangingPiece => "незащищённая фигура",
        Theme::Fork => "вилка",
        Theme::Pin => "связка",
        Theme::Skewer => "сквозной удар",
        Theme::DiscoveredAttack => "вскрытое нападение",
        Theme::TrappedPiece => "ловля фигуры",
        Theme::Deflection => "отвлечение",
        Theme::CapturingDefender => "уничтожение защиты",
        Theme::Promotion => "превращение пешки",
    }
}
