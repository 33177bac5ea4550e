//! One game of the file: the sitting that it resumes as, and its text after more play.

use shakmaty::{Chess, Outcome, Position};

use super::own_tag;
use super::terms::BOARD_EVENT;
use crate::blindfold::{Ending, Player, Sitting, pgn};
use crate::board::to_fen;
use crate::pgn::{Fault, OWN_TAG, Record, Source, sources};

/// A game as it was found in the file. Its tags last, and so does any movetext that Ladya did not write.
#[derive(Clone)]
pub struct Origin {
    text: Vec<u8>,
    /// The game, if its movetext is someone else's: that is added to, never rewritten.
    inherited: Option<Box<Record>>,
}

impl Origin {
    pub fn new(source: &Source, record: &Record) -> Self {
        let is_own = matches!(record.tags.get("Event"), Some(pgn::EVENT | BOARD_EVENT)) && !record.main.is_annotated();
        Self { text: source.bytes().to_vec(), inherited: (!is_own).then(|| record.clone().into()) }
    }

    /// False after a take-back into someone else's moves.
    pub fn leads_to(&self, game: &Record) -> bool {
        self.inherited.as_ref().is_none_or(|inherited| game.continues(inherited))
    }

    pub fn without_movetext(self) -> Self {
        Self { inherited: None, ..self }
    }
}

/// A game that is over comes back as drawn and without its moves: only its player carries over.
pub fn read(source: &Source) -> Result<(Sitting, Option<Record>), Fault> {
    let record = if source.is_closed() { None } else { Some(source.read()?) };
    let record = record.filter(|record| record.outcome == Outcome::Unknown);
    let mut sitting = Sitting::new(Player::default(), record.as_ref().map_or_else(Chess::default, |r| r.start.clone()));
    record.iter().flat_map(Record::moves).for_each(|played| sitting.game.play(played));
    sitting.player.color = sitting.game.position().turn();
    sitting.declared = record.is_none().then_some(Ending::Agreement);
    own_tag::restore_settings(&mut sitting, &source.tags());
    Ok((sitting, record))
}

/// With LF for new line ends, and no blank at the end.
pub fn text(game: &Record, origin: Option<&Origin>, own_tag: String) -> Vec<u8> {
    let mut record = game.clone();
    let source = origin.and_then(|origin| sources(&origin.text).next());
    if let Some(source) = &source {
        record.tags = source.tags();
        for (side, name) in ["White", "Black"].into_iter().filter_map(|side| Some((side, game.tags.get(side)?))) {
            if record.tags.get(side).is_none_or(pgn::is_own_name) {
                record.tags.set(side, name);
            }
        }
        let position = game.position_after(game.main.plies.len());
        record.tags.update("CurrentPosition", to_fen(&position));
        record.tags.update("Termination", if game.outcome == Outcome::Unknown { "unterminated" } else { "normal" });
        if let Some(termination) = game.tags.get("Termination") {
            record.tags.set("Termination", termination);
        }
    }
    record.tags.set(OWN_TAG, own_tag);
    let kept_plies = origin.and_then(|origin| Some(origin.inherited.as_ref()?.main.plies.len()));
    let text = source.map_or_else(|| record.to_string().into(), |source| source.amended(&record, kept_plies));
    text.trim_ascii_end().to_vec()
}
