//! One game of the file: the state that it resumes as, and its text after more play.

use shakmaty::{Outcome, Position};

use super::own_tag;
use crate::board::{Game, to_fen};
use crate::pgn::{OWN_TAG, Ply, Record, Source, Tags, sources};
use crate::session::record::{TIME_FORFEIT, has_own_event, has_own_movetext, is_own_name, is_without_notes};
use crate::session::state::GameId;
use crate::session::{Ending, Player, State};

/// A game as it was found in the file. Later saves keep its tags, and any movetext that Ladya did not write.
#[derive(Clone)]
pub struct Origin {
    text: Vec<u8>,
    /// The game, if its movetext is someone else's: that is added to, never rewritten.
    inherited: Option<Box<Record>>,
}

impl Origin {
    pub fn new(text: &[u8], record: &Record) -> Self {
        Self { text: text.to_vec(), inherited: (!has_own_movetext(record)).then(|| record.clone().into()) }
    }

    /// Whether `game` continues the inherited movetext. False after a take-back into someone else's moves.
    pub fn leads_to(&self, game: &Record) -> bool {
        self.inherited.as_ref().is_none_or(|inherited| game.continues(inherited))
    }

    /// Whether it is a game with Ladya, and nobody has written a note on the moves that `game` has taken back.
    pub fn may_be_cut_to(&self, game: &Record) -> bool {
        self.own_game().is_some_and(|own| own.main.plies[shared_plies(own, game)..].iter().all(is_without_notes))
    }

    /// Gives `game` the notes on the moves that it shares, if this is a game with Ladya. Returns whether it is.
    pub fn copy_notes(&self, game: &mut Record) -> bool {
        let Some(own) = self.own_game() else { return false };
        let shared = shared_plies(own, game);
        game.main.comments.clone_from(&own.main.comments);
        game.main.plies[..shared].clone_from_slice(&own.main.plies[..shared]);
        true
    }

    fn own_game(&self) -> Option<&Record> {
        self.inherited.as_deref().filter(|game| has_own_event(game))
    }

    pub fn without_movetext(self) -> Self {
        Self { inherited: None, ..self }
    }
}

fn shared_plies(one: &Record, other: &Record) -> usize {
    one.moves().zip(other.moves()).take_while(|(one, other)| one == other).count()
}

/// Without a `Ladya` tag the player has the side to move.
pub fn state(record: &Record, id: GameId) -> State {
    let mut game = Game::new(record.start.clone());
    record.moves().for_each(|played| game.play(played));
    let mut state = State { id, ..State::new(Player { color: game.position().turn(), ..Player::default() }, game) };
    own_tag::restore(&mut state, &record.tags, record.main.plies.iter().map(Ply::clock).collect());
    if let (Outcome::Known(outcome), None) = (record.outcome, state.ending()) {
        state.declared = Some(match outcome.winner() {
            winner if record.tags.get("Termination") == Some(TIME_FORFEIT) => Ending::Time { winner },
            Some(winner) => Ending::Resignation { winner },
            None => Ending::Agreement,
        });
    }
    state
}

/// A placeholder for a finished game. Only the player's side and opponent matter, so its moves need not be readable.
pub fn closed_state(tags: &Tags) -> State {
    let player = own_tag::player_in(tags).unwrap_or_default();
    State { declared: Some(Ending::Agreement), ..State::new(player, Game::default()) }
}

/// The game's PGN. New lines end in LF, and there is no trailing white space.
pub fn text(game: &Record, origin: Option<&Origin>, words: &str, saves: u32, number: u32) -> Vec<u8> {
    let mut record = game.clone();
    let source: Option<Source> = origin.and_then(|origin| sources(&origin.text).next());
    if let Some(source) = &source {
        record.tags = source.tags();
        for (side, name) in ["White", "Black"].into_iter().filter_map(|side| Some((side, game.tags.get(side)?))) {
            if record.tags.get(side).is_none_or(is_own_name) {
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
    record.tags.set(OWN_TAG, own_tag::value(words, &record.tags, saves, number));
    let kept_plies = origin.and_then(|origin| Some(origin.inherited.as_ref()?.main.plies.len()));
    let text = source.map_or_else(|| record.to_string().into(), |source| source.amended(&record, kept_plies));
    text.trim_ascii_end().to_vec()
}
