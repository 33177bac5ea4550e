//! `ladya board` as a server. tests/browser drives its page.

mod evening;
mod library;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Child;

use serde_json::{Value, json};

use crate::play::{file_with, play, saved};
use crate::support::{PATIENCE, ladya, run, text};

struct Server {
    process: Child,
    host: String,
    /// `/SECRET`.
    root: String,
}

impl Server {
    fn start(pgn: &Path, more: &[&str]) -> Self {
        let mut command = ladya(&["board", "--no-open", "--listen", "127.0.0.1:0", "--seed", "1", "--pgn"]);
        let mut process =
            command.arg(pgn).args(more).env("XDG_STATE_HOME", pgn.with_extension("state")).spawn().unwrap();
        let link = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, secret) = link.strip_prefix("http://").unwrap().strip_suffix('/').unwrap().split_once('/').unwrap();
        Self { process, host: host.to_owned(), root: format!("/{secret}") }
    }

    /// A header in `headers` takes the place of the usual one.
    fn send(&self, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let request = request.replacen(" /", &format!(" {}/", self.root), 1);
        let length = body.len().to_string();
        let usual = [("Host", &*self.host), ("Content-Type", "application/json"), ("Content-Length", &length)];
        let all = usual.iter().filter(|(name, _)| headers.iter().all(|(given, _)| given != name)).chain(headers);
        let lines: String = all.map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(format!("{request} HTTP/1.0\r\n{lines}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn response(&self, request: &str, headers: &[(&str, &str)], body: &str) -> String {
        let mut response = String::new();
        self.send(request, headers, body).read_to_string(&mut response).unwrap();
        response
    }

    fn ask(&self, request: &str, body: &str) -> Value {
        let response = self.response(request, &[], body);
        assert_eq!(status(&response), 200, "{response}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn command(&self, command: Value) -> Value {
        self.ask("POST /api/game", &command.to_string())
    }

    fn new_game(&self, setup: Value) -> Value {
        self.command(json!({ "do": "newGame", "setup": setup }))
    }

    fn say(&self, words: &str) -> Value {
        self.command(json!({ "do": "say", "words": words }))
    }

    fn wait_until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let mut game = self.ask("GET /api/game", "");
        while !holds(&game) {
            let seen = game["revision"].clone();
            game = self.ask(&format!("GET /api/game?seen={seen}"), "");
            assert_ne!(game["revision"], seen, "nothing changes any more");
        }
        game
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn status(response: &str) -> u16 {
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

fn plies(game: &Value) -> usize {
    game["line"]["steps"].as_array().unwrap().len()
}

#[test]
fn another_site_can_neither_read_nor_move() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let opening_move = json!({ "do": "move", "uci": "e2e4", "ply": 0 }).to_string();
    for header in [
        ("Origin", "http://example.com"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        assert_eq!(status(&server.response("GET /api/games.pgn", &[header], "")), 403, "{header:?}");
        assert_eq!(status(&server.response("POST /api/game", &[header], &opening_move)), 403, "{header:?}");
    }
    assert_eq!(saved(&path), "");
    let own = format!("http://{}", server.host);
    assert_eq!(status(&server.response("POST /api/game", &[("Origin", &own)], &opening_move)), 200);
    assert!(server.response("GET /", &[], "").contains("content-security-policy: default-src 'none';"));
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src/browser/page").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".js") || name.ends_with(".css") {
            assert_eq!(status(&server.response(&format!("GET /{name}"), &[], "")), 200, "{name}");
        }
    }
}

#[test]
fn a_busy_port_is_named_with_a_way_out() {
    let (_folder, path) = file_with(b"");
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = busy.local_addr().unwrap();
    let output = run(ladya(&["board", "--no-open", "--listen", &address.to_string(), "--pgn"]).arg(path), "");
    let error = text(&output.stderr);
    assert!(!output.status.success() && error.contains(&format!("port {} is busy", address.port())), "{error}");
}

#[test]
fn bad_input_is_refused_with_its_cause_and_changes_nothing() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let server = Server::start(&path, &[]);
    let start = |start: Value| json!({ "do": "newGame", "setup": { "start": start } });
    for (command, cause) in [
        (json!({ "do": "move", "uci": "e1e3", "ply": 2 }), "not legal"),
        (json!({ "do": "say", "words": "a".repeat(5000) }), "at most"),
        (start(json!({ "kind": "fen", "fen": "8/8/8/8/8/8/8/8 w" })), "one king"),
        (start(json!({ "kind": "fen", "fen": "7k/5Q2/6K1/8/8/8/8/8 b" })), "already over"),
        (start(json!({ "kind": "chess960", "number": 960 })), "0 to 959"),
    ] {
        let response = server.response("POST /api/game", &[], &command.to_string());
        assert!(status(&response) == 422 && response.contains(cause), "{response}");
    }
    // No body follows, so the answer cannot have waited for it.
    let response = server.response("POST /api/upload", &[("Content-Length", "70000000")], "");
    assert!(status(&response) == 413 && response.contains("64 MB"), "{response}");
    assert_eq!(plies(&server.command(json!({ "do": "move", "uci": "d2d4", "ply": 0 }))), 2, "a tab that is behind");
    assert_eq!(saved(&path), "1. e4 e5 *");
}

#[test]
fn the_board_and_the_terminal_take_turns_at_one_game() {
    let (_folder, path) = file_with(include_bytes!("../../cases/pgn/released-1.pgn"));
    let server = Server::start(&path, &[]);
    assert_eq!(plies(&server.say("a3")), 7);
    server.new_game(json!({ "opponent": { "level": 1 }, "start": { "kind": "chess960" } }));
    let clock = json!({ "seconds": 600, "increment": 5 });
    server.new_game(
        json!({ "opponent": { "level": 1 }, "color": "white", "clock": clock, "start": { "kind": "usual" } }),
    );
    server.say("e4");
    drop(server);

    play(&path, &[], "knight c3\n");
    let game = Server::start(&path, &[]).ask("GET /api/game", "");
    assert_eq!(plies(&game), 4);
    let clock = &game["clock"];
    assert_eq!(json!([clock["white"], clock["black"], clock["running"]]), json!([605_000, 600_000, null]));
    let all = saved(&path);
    assert!(all.contains("4. a3") && all.matches("[Event ").count() == 2, "the game without moves is gone: {all}");
}

#[test]
fn ladya_stops_thinking_when_nobody_waits_and_loses_no_time_by_it() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let clock = json!({ "seconds": 60_000, "increment": 0 });
    server.new_game(
        json!({ "opponent": { "level": 20 }, "color": "black", "clock": clock, "start": { "kind": "usual" } }),
    );
    let waiting = server.send("POST /api/reply", &[], "");
    server.wait_until(|game| game["clock"]["running"] == "white");
    drop(waiting);
    let game = server.wait_until(|game| game["clock"]["running"].is_null());
    assert_eq!(plies(&game), 0);
    assert_eq!(game["clock"]["white"], 60_000_000);
}

#[test]
fn a_flag_against_a_lone_king_is_a_draw() {
    let game = "[FEN \"7k/8/8/8/8/8/P7/K7 w\"]\n[Ladya \"player=white level=1 clock=600+0/50/600000\"]\n\n*";
    let (_folder, path) = file_with(game.as_bytes());
    let server = Server::start(&path, &[]);
    server.say("a3");
    server.ask("POST /api/reply", "");
    assert_eq!(server.wait_until(|game| !game["ending"].is_null())["ending"]["result"], "1/2-1/2");
}

#[test]
fn the_tutor_waits_through_a_question_until_it_is_answered() {
    let (_folder, path) = file_with(b"1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 *");
    let server = Server::start(&path, &[]);
    server.command(json!({ "do": "tutor", "on": true }));
    for words in ["Ba6", "why", "what attacks a6", "zzyx", "level 3"] {
        assert_eq!(server.say(words)["awaitsReply"], false, "{words}");
    }
    assert_eq!(server.say("no")["awaitsReply"], true);
}

#[test]
fn the_first_version_of_the_retries_opens_whole_and_knows_its_games() {
    let (_folder, path) = file_with(include_bytes!("../../cases/retries-1.pgn"));
    let record = path.with_extension("retries.json");
    let stored = include_str!("../../cases/retries-1.json");
    fs::write(&record, stored).unwrap();
    let server = Server::start(&path, &[]);
    // A second line would mean that a game was reviewed again.
    let agenda = &server.ask("POST /api/gather", "")["agenda"];
    assert_eq!(json!([agenda["due"], agenda["later"], agenda["nextDay"]]), json!([1, 1, "2999-01-01"]));
    assert_eq!(saved(&record), stored);

    let attempt = json!({ "puzzle": agenda["next"]["puzzle"], "uci": "e2e4" });
    assert_eq!(server.ask("POST /api/attempt", &attempt.to_string())["isGood"], true);
    let mut rest: Value = serde_json::from_str(stored).unwrap();
    rest["cards"].as_array_mut().unwrap().remove(0);
    assert_eq!(serde_json::from_str::<Value>(&saved(&record)).unwrap(), rest);
}

#[test]
fn follow_me_remembers_its_rating_past_other_opponents_and_drills() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let rating = |game: Value| game["opponent"]["rating"].as_u64().unwrap();
    let first = rating(server.ask("GET /api/game", ""));
    server.say("f3");
    let after_loss = rating(server.command(json!({ "do": "resign" })));
    assert!(after_loss < first, "{after_loss}");
    server.new_game(json!({ "start": { "kind": "mate", "pieces": "rook" } }));
    server.command(json!({ "do": "resign" }));
    server.new_game(json!({ "opponent": { "level": 20 }, "start": { "kind": "usual" } }));
    drop(server);
    assert_eq!(rating(Server::start(&path, &[]).new_game(json!({ "start": { "kind": "usual" } }))), after_loss);
}
