//! The tags that say where a game starts, and by which rules.

use shakmaty::{Chess, Position};

use super::Tags;
use crate::board::{PositionError, is_chess960_start, parse_fen, to_fen};
use crate::text::quote;

/// Cute Chess opens Chess960 under no other name, and python-chess knows this one too.
const CHESS960: &str = "fischerandom";

/// The `Variant` tag in lower case, without spaces or signs.
fn variant(tags: &Tags) -> String {
    tags.get("Variant").unwrap_or("").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_chess960(tags: &Tags) -> bool {
    ["960", CHESS960, "fischerrandom", "fischer", "frc", "freestyle"].contains(&&*variant(tags).replace("chess", ""))
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StartError {
    #[error("there are two different {0} tags")]
    Twice(&'static str),
    #[error("the variant {} is not chess", quote(.0))]
    Variant(String),
    #[error("bad FEN: {0}")]
    Fen(#[from] PositionError),
    #[error("a Chess960 game needs a FEN tag")]
    NoFen,
}

/// Without a `Variant` tag, `KQkq` may be the rights of Chess960, or may have been left in the FEN by mistake.
pub struct Starts {
    pub likely: Chess,
    /// The position with the rights of Chess960, if `likely` lacks them.
    pub as_chess960: Option<Chess>,
}

pub fn read(tags: &Tags) -> Result<Starts, StartError> {
    for name in ["FEN", "Variant"] {
        let first = tags.get(name);
        if tags.all(name).any(|value| Some(value) != first) {
            return Err(StartError::Twice(name));
        }
    }
    let chess960 = is_chess960(tags);
    if !chess960 && !["", "standard", "normal", "chess", "fromposition"].contains(&&*variant(tags)) {
        return Err(StartError::Variant(tags.get("Variant").unwrap_or("").to_owned()));
    }
    let Some(fen) = tags.get("FEN").filter(|fen| !fen.trim().is_empty()) else {
        return if chess960 {
            Err(StartError::NoFen)
        } else {
            Ok(Starts { likely: Chess::default(), as_chess960: None })
        };
    };
    let usual = parse_fen(fen, chess960)?;
    let shuffled = parse_fen(fen, true)?;
    Ok(if shuffled.castles().castling_rights() == usual.castles().castling_rights() {
        Starts { likely: usual, as_chess960: None }
    } else if is_chess960_start(usual.board()) {
        Starts { likely: shuffled, as_chess960: None }
    } else {
        Starts { likely: usual, as_chess960: Some(shuffled) }
    })
}

/// Whether the `FEN` tag gives more rights to castle than `start` has.
pub fn drops_castling_rights(tags: &Tags, start: &Chess) -> bool {
    let rights = tags.get("FEN").and_then(|fen| fen.split_whitespace().nth(2)).unwrap_or("");
    rights.matches(char::is_alphabetic).count() > start.castles().castling_rights().count()
}

/// Makes the tags describe `start` in a way that other programs accept.
pub fn write(tags: &mut Tags, start: &Chess) {
    if is_chess960(tags) || start.castles().mode().is_chess960() {
        tags.set("Variant", CHESS960);
    } else if variant(tags) == "fromposition" {
        tags.set("Variant", "Standard");
    }
    if is_chess960(tags) || tags.get("FEN").is_some() || to_fen(start) != to_fen(&Chess::default()) {
        tags.set("SetUp", 1);
        tags.set("FEN", to_fen(start));
    }
}
