//! The words of the `Ladya` tag: the player's settings, and a number that tells a game from the others in its file.

use shakmaty::Chess;

use crate::blindfold::{Opponent, Player, Sitting};
use crate::pgn::{OWN_TAG, Tags};
use crate::skill::{Level, Rating};

pub fn settings(sitting: &Sitting) -> String {
    let Player { color, opponent, quiz_every, .. } = sitting.player;
    let scale = if matches!(opponent, Opponent::Level(_)) { "level" } else { "rating" };
    let Sitting { streak, streak_is_over: peeked, .. } = sitting;
    let number = opponent.number();
    let best = sitting.best_streak();
    let brief = flag("brief", sitting.player.wants_brevity);
    let confirm = flag("confirm", sitting.player.confirms_moves);
    format!(
        "player={color} {scale}={number} quiz={quiz_every} streak={streak} peeked={peeked} best={best}{brief}{confirm}"
    )
}

/// A word that is written only when it holds, with the space before it.
pub fn flag(name: &str, holds: bool) -> String {
    if holds { format!(" {name}=true") } else { String::new() }
}

fn words(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    tags.get(OWN_TAG).unwrap_or("").split(' ').filter_map(|word| word.split_once('='))
}

pub fn word<'a>(tags: &'a Tags, wanted: &str) -> Option<&'a str> {
    words(tags).find_map(|(name, value)| (name == wanted).then_some(value))
}

/// The player's side and opponent, if the game was played against Ladya.
pub fn player_in(tags: &Tags) -> Option<Player> {
    word(tags, "player")?;
    let mut sitting = Sitting::new(Player::default(), Chess::default());
    restore_settings(&mut sitting, tags);
    Some(sitting.player)
}

pub fn value(settings: &str, game: u32) -> String {
    format!("{settings} game={game}")
}

pub fn restore_settings(sitting: &mut Sitting, tags: &Tags) {
    for (name, value) in words(tags) {
        let number: u16 = value.parse().unwrap_or(0);
        match name {
            "player" => sitting.player.color = value.parse().unwrap_or(sitting.player.color),
            "level" => sitting.player.opponent = Opponent::Level(Level::clamped(number.into())),
            "rating" => sitting.player.opponent = Opponent::Rated(Rating::clamped(number.into())),
            "quiz" => sitting.player.quiz_every = number.try_into().unwrap_or(0),
            "streak" => sitting.streak = number,
            "peeked" => sitting.streak_is_over = value == "true",
            "best" => sitting.player.best_streak = number,
            "brief" => sitting.player.wants_brevity = value == "true",
            "confirm" => sitting.player.confirms_moves = value == "true",
            _ => {}
        }
    }
}

/// The numbers in a game or a whole file. Looking at lines alone is much faster than reading every game's tags.
pub fn game_numbers(text: &[u8]) -> impl Iterator<Item = u32> {
    text.split(|byte| b"\r\n".contains(byte)).filter_map(|line| {
        let words = str::from_utf8(line.strip_prefix(b"[")?.strip_prefix(OWN_TAG.as_bytes())?).ok()?;
        words.split([' ', '"']).find_map(|word| word.strip_prefix("game=")?.parse().ok())
    })
}
