//! What the board's server says in English, besides its errors.

use super::phrases::Phrases;

pub const PHRASES: Phrases = Phrases {
    link_advice: "The board is at this link until you press Ctrl-C. Anyone who has it can play and read your games.",
    other_device: "On another device, put this computer's address into it.",
    chess960: "Chess960",
    player_names: ["You", "White", "Black", "Ladya, level", "Ladya"],
};
