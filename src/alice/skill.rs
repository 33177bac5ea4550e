//! From a request to a reply, by way of the dialogue.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;
use shakmaty::Chess;

use super::buttons::buttons;
use super::protocol::{Incoming, Outgoing};
use super::state;
use super::thinkers::Thinkers;
use crate::blindfold::{Dialogue, Medium, Mind, Player, Sitting, pgn, say};
use crate::files::Journal;
use crate::language::Language;

const PAUSE: &str = " sil <[300]> ";
/// Alice repeats a request within seconds, so only the latest games need be known.
const GAMES_REMEMBERED: usize = 4096;

pub struct Skill {
    id: Option<String>,
    games: Option<Journal>,
    /// A hash of each request that ended a game, the latest last.
    recorded: Mutex<VecDeque<u64>>,
    hasher: RandomState,
    thinkers: Thinkers,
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
                incoming.reply(skill.converse(&incoming, Mind { thinker, seed: 0, time, has_deadline: true }))
            })
            .await
    }

    fn converse(&self, incoming: &Incoming, mind: Mind) -> Outgoing {
        let stored = incoming.states().find_map(|state| state::unpack(state.as_str()?));
        let is_damaged = stored.is_none() && incoming.states().next().is_some();
        let mut sitting = stored.unwrap_or_else(|| Sitting::new(Player::default(), Chess::default()));
        let mut dialogue = Dialogue::new(&mut sitting, mind);
        if is_damaged {
            dialogue.report_damage();
        } else if incoming.session.new {
            dialogue.launch(incoming.words());
        } else {
            dialogue.hear(incoming.words());
        }
        dialogue.reply();
        if dialogue.ended_game {
            self.record(dialogue.sitting, incoming);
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
            buttons: if dialogue.wants_to_leave { Vec::new() } else { buttons(&sitting) },
            state: Some(state::pack(&sitting)),
        }
    }

    /// A request that comes again has the same sender, state and words, though Ladya's last move may differ.
    fn record(&self, sitting: &Sitting, incoming: &Incoming) {
        let Some(games) = &self.games else { return };
        let request = self.hasher.hash_one((incoming.sender(), incoming.states().next(), incoming.words()));
        let mut recorded = self.recorded.lock().unwrap_or_else(PoisonError::into_inner);
        if recorded.contains(&request) {
            return;
        }
        if let Err(error) = games.append(&pgn::record(sitting).to_string()) {
            let _ = writeln!(io::stderr(), "a finished game was not recorded: {error}");
            return;
        }
        if recorded.len() == GAMES_REMEMBERED {
            recorded.pop_front();
        }
        recorded.push_back(request);
    }
}
