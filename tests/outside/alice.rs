//! `ladya alice`, on a loopback port of the system's choosing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::ladya;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(more: &[&str]) -> Self {
        let mut command = ladya(&["alice", "--listen", "127.0.0.1:0", "--secret", "s3cret", "--skill-id", "ours"]);
        let mut process = command.args(more).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { address: line.trim().strip_prefix("listening on ").unwrap().to_owned(), process }
    }

    fn http(&self, method_and_path: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head =
            format!("{method_and_path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {}", body.len());
        // The server may answer and hang up before an oversize body is all sent.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut reply = String::new();
        let _ = stream.read_to_string(&mut reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, request: &Value) -> Value {
        let (status, body) = self.http("POST /s3cret", &request.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn say(&self, words: &str, last_reply: &Value) -> Value {
        self.post(&request(words, false, json!({ "session": last_reply["session_state"] })))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn request(words: &str, new: bool, state: Value) -> Value {
    json!({
        "version": "1.0",
        "meta": { "interfaces": { "screen": {} } },
        "session": { "new": new, "skill_id": "ours", "application": { "application_id": "device-17" } },
        "request": { "type": "SimpleUtterance", "original_utterance": words, "command": words },
        "state": state,
    })
}

#[track_caller]
fn assert_says(reply: &Value, wanted: &str) {
    assert!(reply["response"]["text"].as_str().unwrap().contains(wanted), "{reply}");
}

#[test]
fn a_game_travels_in_the_state_resumes_later_and_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    let server = Server::start(&["--games", games.to_str().unwrap()]);
    let launch = server.post(&request("конь эф три", true, Value::Null));
    assert_says(&launch, "Вы: конь с g1 на f3.");
    assert!(launch["response"]["tts"].as_str().unwrap().contains("конь с жэ од+ин на эф три"));
    let farewell = server.say("хватит", &launch);
    assert_eq!(farewell["response"]["end_session"], true);

    let resumed = server.post(&request("", true, json!({ "application": farewell["application_state"] })));
    assert_says(&resumed, "Продолжаем партию");
    let asked = server.say("сдаюсь", &resumed);
    let mut press = request("", false, json!({ "session": asked["session_state"] }));
    press["request"] = json!({ "type": "ButtonPressed", "payload": asked["response"]["buttons"][0]["payload"] });
    // Alice repeats a request whose answer was slow.
    for _ in 0..2 {
        assert_says(&server.post(&press), "Вы сдались");
    }
    let undone = server.say("отмени", &server.post(&press));
    assert_says(&server.say("да", &server.say("сдаюсь", &undone)), "Вы сдались");
    let record = std::fs::read_to_string(games).unwrap();
    assert_eq!(record.matches("[Event ").count(), 1);
    assert!(record.contains("1. Nf3") && record.ends_with("0-1\n\n") && !record.contains("device-17"), "{record}");
}

#[test]
fn a_second_user_of_a_device_does_not_get_the_first_ones_game() {
    let server = Server::start(&[]);
    let launch = |user: &str, words, state| {
        let mut launch = request(words, true, state);
        launch["session"]["user"] = json!({ "user_id": user });
        server.post(&launch)
    };
    let first = launch("first", "е4", Value::Null);
    assert!(first["application_state"].is_null(), "{first}");
    assert_says(&launch("first", "", json!({ "user": first["user_state_update"] })), "Продолжаем партию");
    // Release 0.1.0 left a copy of each user's game on the device.
    assert_says(&launch("second", "", json!({ "application": first["user_state_update"] })), "Новая партия");
}

#[test]
fn damaged_state_is_explained_and_a_new_game_offered() {
    let server = Server::start(&[]);
    for game in [json!("AQAAAgAAAAAA"), json!(17), json!({ "moves": [] }), json!("ы".repeat(3000))] {
        let reply = server.post(&request("е4", false, json!({ "session": { "game": game } })));
        assert_says(&reply, "повреждена");
        assert_says(&server.say("да", &reply), "Новая партия");
    }
}

#[test]
fn help_begins_with_instructions_and_long_answers_are_not_cut() {
    let server = Server::start(&[]);
    for (words, start) in [("помощь", "Мы играем"), ("что ты умеешь", "Мы играем"), ("позиция", "Белые")]
    {
        let response = &server.post(&request(words, true, Value::Null))["response"];
        assert!(response["text"].as_str().unwrap().starts_with(start), "{response}");
        assert!(response["tts"].as_str().unwrap().chars().count() < 1024);
    }
}

#[test]
fn strangers_and_bad_requests_are_refused_and_health_is_told() {
    let server = Server::start(&[]);
    let mut foreign = request("", true, Value::Null);
    foreign["session"]["skill_id"] = json!("theirs");
    assert_eq!(server.http("POST /s3cret", &foreign.to_string()).0, 403);
    assert_eq!(server.http("POST /", "{}").0, 404);
    assert_eq!(server.http("POST /s3cret", "{\"session\":").0, 400);
    assert_eq!(server.http("POST /s3cret", &" ".repeat(64 * 1024 + 1)).0, 413);
    assert_eq!(server.http("GET /health", ""), (200, "ok\n".to_owned()));
    let mut ping = request("ping", true, Value::Null);
    ping["request"]["command"] = json!("");
    assert_says(&server.post(&ping), "pong");
}

#[cfg(unix)]
#[test]
fn sigterm_is_a_clean_stop() {
    let mut server = Server::start(&[]);
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", server.process.id())]).status().unwrap();
    assert!(server.process.wait().unwrap().success());
}
