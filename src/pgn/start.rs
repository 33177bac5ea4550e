//! The tags that say where a game starts, and by which rules.

use shakmaty::{Chess, Position};

use super::Tags;
use crate::board::{parse_fen, to_fen};
use crate::text::quote;

/// Cute Chess opens Chess960 under no other name, and python-chess knows this one too.
const CHESS960: &str = "fischerandom";

/// Lower case, without spaces or signs.
fn variant(tags: &Tags) -> String {
    tags.get("Variant").unwrap_or("").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_chess960(tags: &Tags) -> bool {
    ["960", CHESS960, "fischerrandom", "fischer", "frc", "freestyle"].contains(&&*variant(tags).replace("chess", ""))
}

pub fn read(tags: &Tags) -> Result<Chess, String> {
    if let Some(name) = ["FEN", "Variant"].iter().find(|name| tags.all(name).any(|value| Some(value) != tags.get(name)))
    {
        return Err(format!("there are two different {name} tags"));
    }
    let chess960 = is_chess960(tags);
    if !chess960 && !["", "standard", "normal", "chess", "fromposition"].contains(&&*variant(tags)) {
        return Err(format!("the variant {} is not chess", quote(tags.get("Variant").unwrap_or(""))));
    }
    match tags.get("FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(fen) => parse_fen(fen, chess960).map_err(|error| format!("bad FEN: {error}")),
        None if chess960 => Err("a Chess960 game needs a FEN tag".to_owned()),
        None => Ok(Chess::default()),
    }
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
