//! The JSON of Yandex Dialogs. Any field that we can do without may be absent, null or of a type that we do not know.

use serde::Deserialize;
use serde_json::{Value, json};

const LONGEST_TEXT: usize = 1024;
const STATE_KEY: &str = "game";

#[derive(Deserialize)]
pub struct Incoming {
    pub session: Session,
    request: Value,
    #[serde(default)]
    meta: Value,
    #[serde(default)]
    state: Value,
}

#[derive(Deserialize)]
pub struct Session {
    #[serde(default)]
    pub new: bool,
    pub skill_id: Option<String>,
    #[serde(default)]
    session_id: Value,
    #[serde(default)]
    application: Value,
    #[serde(default)]
    user: Value,
}

pub struct Outgoing {
    pub text: String,
    pub tts: String,
    pub buttons: Vec<String>,
    pub ends_session: bool,
    pub state: Option<String>,
}

impl Incoming {
    /// The words as they were said or typed, since notation does not survive in `command`. A launch is the
    /// exception: there only `command` is free of the skill's name.
    pub fn words(&self) -> &str {
        let request = &self.request;
        let original = request["original_utterance"].as_str();
        let command = request["command"].as_str();
        let first = if self.session.new { command.or(original) } else { original };
        [first, command, request["payload"]["say"].as_str()]
            .into_iter()
            .flatten()
            .find(|text| !text.is_empty())
            .unwrap_or("")
    }

    pub fn is_health_check(&self) -> bool {
        self.request["original_utterance"] == "ping" && self.request["command"].as_str().is_none_or(str::is_empty)
    }

    /// The keys, in a request and in a reply, of the state that outlasts a session. A device may be shared, so a
    /// signed-in user neither reads nor writes the device's state.
    fn lasting_state(&self) -> (&'static str, &'static str) {
        if self.session.user.is_null() { ("application", "application_state") } else { ("user", "user_state_update") }
    }

    /// Each stored copy of the game, the freshest first.
    pub fn states(&self) -> impl Iterator<Item = &Value> {
        ["session", self.lasting_state().0]
            .into_iter()
            .map(|kind| &self.state[kind][STATE_KEY])
            .filter(|state| !state.is_null())
    }

    /// Who is playing, as far as the request tells.
    pub fn sender(&self) -> [&Value; 3] {
        [&self.session.session_id, &self.session.user["user_id"], &self.session.application["application_id"]]
    }

    pub fn reply(&self, outgoing: Outgoing) -> Value {
        let cut = |text: String| text.chars().take(LONGEST_TEXT).collect::<String>();
        let mut reply = json!({
            "version": "1.0",
            "response": { "text": cut(outgoing.text), "tts": cut(outgoing.tts), "end_session": outgoing.ends_session },
        });
        if !self.meta["interfaces"]["screen"].is_null() && !outgoing.buttons.is_empty() {
            let button = |title: &String| json!({ "title": title, "payload": { "say": title }, "hide": true });
            reply["response"]["buttons"] = outgoing.buttons.iter().map(button).collect();
        }
        if let Some(state) = outgoing.state {
            for kind in ["session_state", self.lasting_state().1] {
                reply[kind] = json!({ STATE_KEY: state });
            }
        }
        reply
    }
}
