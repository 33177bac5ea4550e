//! From a request to a reply, by way of the dialogue.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::buttons::buttons;
use super::protocol::{Incoming, Outgoing};
use super::state;
use super::thinkers::Thinkers;
use crate::blindfold::{Adviser, Dialogue, Medium, Talk, say};
use crate::board::Game;
use crate::files::Journal;
use crate::language::Language;
use crate::session::record::record;
use crate::session::{Event, Player, Session, State, Table, Venue};

const PAUSE: &str = " sil <[300]> ";
/// A game that ends a second time does so within minutes, so only the latest games are checked for duplicates.
const GAMES_REMEMBERED: usize = 4096;

pub struct Skill {
    id: Option<String>,
    games: Option<Journal>,
    /// The games most recently written to `games`, oldest first.
    recorded: Mutex<VecDeque<Recorded>>,
    hasher: RandomState,
    thinkers: Thinkers,
}

/// Hashes of who played a game, and of its moves.
#[derive(PartialEq)]
struct Recorded {
    sender: u64,
    moves: u64,
}

impl Skill {
    pub fn new(id: Option<String>, games: Option<&Path>) -> io::Result<Self> {
        let open =
            |path: &Path| Journal::open(path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())));
        let games = games.map(open).transpose()?;
        Ok(Self { id, games, recorded: Mutex::default(), hasher: RandomState::new(), thinkers: Thinkers::new()? })
    }

    pub fn is_addressed_by(&self, incoming: &Incoming) -> bool {
        self.id.is_none() || self.id == incoming.session.skill_id
    }

    pub async fn answer(self: Arc<Self>, incoming: Incoming) -> Option<Value> {
        if incoming.is_health_check() {
            let pong = Outgoing {
                text: "pong".into(),
                tts: "pong".into(),
                buttons: Vec::new(),
                ends_session: false,
                state: None,
            };
            return Some(incoming.reply(pong));
        }
        let skill = self.clone();
        self.thinkers
            .run(move |thinker, time| {
                incoming.reply(skill.converse(&incoming, Adviser { thinker, seed: 0, time, has_deadline: true }))
            })
            .await
    }

    fn converse(&self, incoming: &Incoming, adviser: Adviser) -> Outgoing {
        let stored = incoming.states().find_map(|state| state::unpack(state.as_str()?));
        let is_damaged = stored.is_none() && incoming.states().next().is_some();
        let first_visit = || (Table::new(State::new(Player::default(), Game::default()), Venue::Talk), Talk::default());
        let (mut table, mut talk) = stored.unwrap_or_else(first_visit);
        if incoming.session.new {
            table.history.past.clear();
        }
        let mut session = Session::without_files(table);
        let mut dialogue = Dialogue::new(&mut session, &mut talk, adviser);
        if is_damaged {
            dialogue.report_damage();
        } else if incoming.session.new {
            dialogue.launch(incoming.words());
        } else {
            dialogue.hear(incoming.words());
        }
        dialogue.reply();
        for event in &dialogue.events {
            match event {
                Event::Ended(_) => self.record(dialogue.session.state(), incoming),
                // The same moves in a new game are another game.
                Event::Began { .. } => {
                    let sender = self.hasher.hash_one(incoming.sender());
                    self.recorded().retain(|game| game.sender != sender);
                }
                _ => {}
            }
        }
        let words = |medium, between| {
            dialogue
                .messages
                .iter()
                .map(|message| say(message, Language::Russian, medium))
                .collect::<Vec<_>>()
                .join(between)
        };
        Outgoing {
            text: words(Medium::Chat, "\n"),
            tts: words(Medium::Voice, PAUSE),
            ends_session: dialogue.wants_to_leave,
            buttons: if dialogue.wants_to_leave { Vec::new() } else { buttons(dialogue.talk) },
            state: Some(state::pack(dialogue.session.table(), dialogue.talk)),
        }
    }

    fn recorded(&self) -> MutexGuard<'_, VecDeque<Recorded>> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a finished game once, though it may end twice: when Alice repeats a request, or when the player undoes a
    /// resignation and resigns again. A game is identified by its sender and its moves up to the player's last, as
    /// Ladya's reply to that move may differ.
    fn record(&self, state: &State, incoming: &Incoming) {
        let Some(games) = &self.games else { return };
        let plies = state.plies_of(state.player.color).next().map_or(0, |last| last + 1);
        let game = Recorded { sender: self.hasher.hash_one(incoming.sender()), moves: state.game.fingerprint(plies) };
        let mut recorded = self.recorded();
        if recorded.contains(&game) {
            return;
        }
        if let Err(error) = games.append(&record(state).to_string()) {
            let _ = writeln!(io::stderr(), "a finished game was not recorded: {error}");
            return;
        }
        if recorded.len() == GAMES_REMEMBERED {
            recorded.pop_front();
        }
        recorded.push_back(game);
    }
}
