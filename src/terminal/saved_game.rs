//! A sitting in a PGN game: the tags that Ladya adds, and the way back from text.

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::scan::{Fault, Scanned};
use crate::blindfold::pgn::{Tags, set_tag};
use crate::blindfold::{Opponent, Player, Sitting};
use crate::board::parse_fen;
use crate::lines::quote;
use crate::skill::{Level, Rating};

/// Holds `name=value` words. A reader passes over names that it does not know, so later releases can add some.
pub const OWN_TAG: &str = "Ladya";

pub fn add_own_tag(tags: &mut Tags, sitting: &Sitting) {
    let Player { color, opponent, quiz_every, .. } = sitting.player;
    let scale = if matches!(opponent, Opponent::Level(_)) { "level" } else { "rating" };
    let (number, streak, over, best) =
        (opponent.number(), sitting.streak, sitting.streak_is_over, sitting.best_streak());
    set_tag(
        tags,
        OWN_TAG,
        format!("player={color} {scale}={number} quiz={quiz_every} streak={streak} peeked={over} best={best}"),
    );
}

pub fn find_tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
}

/// A game that has a result comes back as resigned and without its moves: only its player carries over.
pub fn read(scanned: &Scanned) -> Result<Sitting, Fault> {
    let mut results = scanned.result.as_deref().into_iter().chain(find_tag(&scanned.tags, "Result"));
    let mut sitting = if results.any(|result| !matches!(result, "*" | "?" | "")) && !scanned.tags.is_empty() {
        Sitting { resigned: true, ..Sitting::new(Player::default(), Chess::default()) }
    } else {
        let mut sitting = replay(scanned)?;
        sitting.player.color = sitting.game.position().turn();
        sitting.resigned = scanned.result.as_deref().is_some_and(|result| result != "*");
        sitting
    };
    for (name, value) in
        find_tag(&scanned.tags, OWN_TAG).unwrap_or("").split(' ').filter_map(|word| word.split_once('='))
    {
        let number: u16 = value.parse().unwrap_or(0);
        match name {
            "player" => sitting.player.color = value.parse().unwrap_or(sitting.player.color),
            "level" => sitting.player.opponent = Opponent::Level(Level::clamped(number.into())),
            "rating" => sitting.player.opponent = Opponent::Rated(Rating::clamped(number.into())),
            "quiz" => sitting.player.quiz_every = number.try_into().unwrap_or(0),
            "streak" => sitting.streak = number,
            "peeked" => sitting.streak_is_over = value == "true",
            "best" => sitting.player.best_streak = number,
            _ => {}
        }
    }
    Ok(sitting)
}

fn replay(scanned: &Scanned) -> Result<Sitting, Fault> {
    let variant = find_tag(&scanned.tags, "Variant").unwrap_or("").to_lowercase();
    let chess960 = variant.contains("960") || variant.contains("fischer");
    if !chess960 && !["", "standard", "normal", "chess", "from position"].contains(&&*variant) {
        return Err((scanned.start, format!("the variant {} is not chess", quote(&variant))));
    }
    let start = find_tag(&scanned.tags, "FEN").map(|fen| parse_fen(fen, chess960)).transpose();
    let start = start.map_err(|error| (scanned.start, format!("bad FEN: {error}")))?;
    let mut sitting = Sitting::new(Player::default(), start.unwrap_or_default());
    for (at, word) in &scanned.words {
        // Any other bytes in movetext are a typographer's ellipsis or dash, in one encoding or another.
        let word = word.replace(|c: char| !c.is_ascii(), if word.starts_with(['O', '0']) { "-" } else { "." });
        let bare = word.rsplit('.').next().filter(|_| !word.ends_with("e.p.")).unwrap_or(word.trim_end_matches("e.p."));
        let bare = bare.trim_end_matches(['!', '?', '+', '#']);
        if bare.bytes().all(|byte| byte.is_ascii_digit()) || ["=", "+-", "-", "+/-", "-/", "+=", "=/"].contains(&bare) {
            continue;
        }
        let legal = read_move(bare, sitting.game.position());
        sitting.game.play(legal.ok_or_else(|| (*at, format!("{} is not a legal move", quote(bare))))?);
    }
    Ok(sitting)
}

fn read_move(text: &str, position: &Chess) -> Option<Move> {
    let san = match text.matches(['O', '0', 'o']).count() {
        2 => "O-O".to_owned(),
        3 => "O-O-O".to_owned(),
        _ => text.replace('-', ""),
    };
    let by_san = san.parse::<SanPlus>().ok().and_then(|parsed| parsed.san.to_move(position).ok());
    by_san.or_else(|| san.parse::<UciMove>().ok()?.to_move(position).ok())
}
