//! The library: each game once, whatever other processes and crashes do.

use std::fs;

use serde_json::{Value, json};

use super::{Server, status};
use crate::play::file_with;

const EXPORT: &str = include_str!("../../cases/export.pgn");

impl Server {
    /// How many games were added, and how many were known.
    fn upload(&self, games: &str) -> [usize; 2] {
        let uploaded = self.ask("POST /api/upload", games);
        ["added", "known"].map(|kind| uploaded[kind].as_array().unwrap().len())
    }

    fn listed(&self) -> Vec<Value> {
        self.ask("GET /api/games", "")["games"].as_array().unwrap().clone()
    }

    fn all_games(&self) -> String {
        self.response("GET /api/games.pgn", &[], "").split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    fn review_library(&self) {
        assert!((0..100).any(|_| self.ask("POST /api/advance", "")["isDone"] == true));
    }
}

fn rounds(count: usize) -> String {
    (0..count).map(|round| format!("[Round \"{round}\"]\n[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 1-0\n\n")).collect()
}

#[test]
fn a_game_is_known_again_in_another_layout_with_notes_or_at_another_stage() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let game = |movetext: &str| format!("[White \"Zoë\"]\n[Black \"Max\"]\n\n{movetext}\n");
    assert_eq!(server.upload(&game("1. e4 e5 *")), [1, 0]);
    assert_eq!(server.upload(&game("1. e4 e5 2. Nf3 1-0")), [1, 0]);
    assert_eq!(server.upload(&game("1. e4 *")), [0, 1]);
    assert_eq!(server.upload(&game("1.e4 {Best by test} e5 2.Nf3 1-0").replace("Zoë", "ZOE\u{308}")), [0, 1]);
    assert_eq!(server.upload(&game("1. e4 e5 2. Nf3 1-0").replace('\n', "\r\n")), [0, 1]);
    assert_eq!(server.listed().len(), 1);
    assert!(server.all_games().contains("Best by test"));

    assert_eq!(server.upload(&game("1. e4 e5 2. Nf3 Nc6 0-1")), [1, 0], "the first game was over");
    assert_eq!(server.upload("1. d4 *\n\n1. d4 d5 *\n"), [2, 0], "a line of analysis is no earlier stage");
    assert_eq!(server.upload(&server.all_games()), [0, 4]);
}

#[test]
fn no_copy_of_a_game_loses_anothers_notes_and_one_that_was_cut_short_gives_way() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let game = |movetext: &str| format!("[White \"Zoë\"]\n[Black \"Max\"]\n[Result \"0-1\"]\n\n{movetext}\n");
    assert_eq!(server.upload(&game("1. e4 {Adjourned} e5")), [1, 0]);
    assert_eq!(server.upload(&game("1. e4 e5 (1... c5) 2. Nf3 0-1")), [1, 0]);
    assert_eq!(server.upload(&game("1. e4 {[%clk 0:09:58]} e5 2. Nf3 0-1")), [0, 1]);
    assert_eq!(server.upload(&game("1. e4 e5 {Solid}")), [0, 1]);
    let kept = server.all_games();
    assert_eq!(server.upload(&kept), [0, 1]);
    assert_eq!(server.listed().len(), 1);
    for note in ["Adjourned", "c5", "0:09:58", "Solid", "Nf3"] {
        assert_eq!(server.all_games().matches(note).count(), 1, "{note} in {kept}");
    }
}

#[test]
fn the_list_follows_the_archive_and_its_games_are_not_doubled_by_a_drop() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &["--skill", "1"]);
    let stages =
        |server: &Server| Value::from_iter(server.listed().iter().map(|game| json!([game["moves"], game["result"]])));
    server.say("e4");
    assert_eq!(stages(&server), json!([[1, "*"]]));
    assert_eq!(server.upload(&server.all_games()), [0, 1]);
    server.ask("POST /api/reply", "");
    server.say("a3");
    server.command(json!({ "do": "resign" }));
    assert_eq!(stages(&server), json!([[2, "0-1"]]));
    server.ask("POST /api/remove", &json!([server.listed()[0]["number"]]).to_string());
    assert_eq!(server.listed().len(), 1, "only the file of games can lose a game with Ladya");
    drop(server);
    fs::write(&path, "[White \"Other\"]\n\n1. d4 d5 1-0\n\n[White \"Bad\"]\n\n1. Ke2 1-0\n").unwrap();
    let server = Server::start(&path, &[]);
    assert_eq!(stages(&server), json!([[1, "1-0"]]));
    assert!(server.ask("GET /api/overview", "")["faults"][0].as_str().unwrap().starts_with("game 2"));
}

#[test]
fn two_boards_that_take_the_same_games_at_once_add_each_once() {
    let (_folder, path) = file_with(b"");
    let servers = [(); 2].map(|()| Server::start(&path, &[]));
    let games = rounds(2000);
    let [first, second] = std::thread::scope(|scope| {
        servers.each_ref().map(|server| scope.spawn(|| server.upload(&games))).map(|upload| upload.join().unwrap())
    });
    assert_eq!([first[0] + second[0], first[1] + second[1]], [2000, 2000]);
    assert_eq!(servers[0].all_games().matches("[Round ").count(), 2000);
}

#[test]
fn after_a_kill_during_a_drop_the_same_file_adds_just_what_is_missing() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let games = rounds(10_000);
    let _waiting = server.send("POST /api/upload", &[], &games);
    while server.listed().is_empty() {}
    drop(server);
    let server = Server::start(&path, &[]);
    let kept = server.all_games().matches("[Round ").count();
    assert!(kept > 0);
    assert_eq!(server.upload(&games), [10_000 - kept, kept]);
}

#[test]
fn the_user_is_inferred_once_and_a_second_players_export_is_asked_about() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    let known = || {
        let overview = server.ask("GET /api/overview", "");
        json!([overview["names"], overview["candidates"][0]["name"], overview["headway"]["left"]])
    };
    server.upload(&rounds(5));
    assert_eq!(known(), json!([[], "A", 0]), "a match does not tell which of the two is the user");
    server.ask("POST /api/claim", r#"{"is": "noCandidate"}"#);
    server.upload(EXPORT);
    assert_eq!(known(), json!([["Dana"], null, 10]));
    server.upload(&EXPORT.replace("Dana", "Rival"));
    assert_eq!(known(), json!([["Dana"], "Rival", 10]));
    assert_eq!(server.ask("GET /api/games?mine=true", "")["games"].as_array().unwrap().len(), 10);
    server.ask("POST /api/claim", r#"{"is": "named", "name": " rival"}"#);
    assert_eq!(known(), json!([["Dana", "Rival"], null, 20]));
}

#[test]
fn the_library_is_not_reviewed_while_a_clock_runs() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    server.upload(EXPORT);
    let clock = json!({ "seconds": 6000, "increment": 0 });
    server.new_game(
        json!({ "opponent": { "level": 1 }, "color": "white", "clock": clock, "start": { "kind": "usual" } }),
    );
    server.say("e4");
    server.ask("POST /api/reply", "");
    assert_eq!(server.ask("POST /api/advance", "")["headway"]["reviewed"], 0);
    server.command(json!({ "do": "resign" }));
    assert_eq!(server.ask("POST /api/advance", "")["headway"]["reviewed"], 1);
}

/// The sample holds the export, reviewed by another build.
#[test]
fn the_first_version_opens_whole_and_another_builds_reviews_are_made_again() {
    let (_folder, path) = file_with(b"");
    fs::write(path.with_extension("library.sqlite"), include_bytes!("../../cases/library-1.sqlite")).unwrap();
    let server = Server::start(&path, &[]);
    let games = server.listed();
    assert!(games.len() == 10 && games.iter().all(|game| game["accuracy"].is_null() && game["player"].is_string()));
    assert_eq!(server.ask("GET /api/findings", ""), Value::Null);
    assert_eq!(server.upload(EXPORT), [0, 10]);
    server.review_library();
    assert_eq!(server.ask("GET /api/findings", "")["all"]["tally"], "+1 =1 −8");
}

#[test]
fn a_damaged_library_or_a_later_version_is_named_and_left_alone() {
    let (_folder, path) = file_with(b"");
    let library = path.with_extension("library.sqlite");
    let mut later = include_bytes!("../../cases/library-1.sqlite").to_vec();
    // The last byte of SQLite's user version.
    later[63] = 2;
    for (content, cause) in [(later, "version 2"), (EXPORT.into(), "not a database")] {
        fs::write(&library, &content).unwrap();
        let server = Server::start(&path, &[]);
        let response = server.response("POST /api/upload", &[], EXPORT);
        assert!(
            status(&response) == 422 && response.contains(cause) && response.contains(".library.sqlite"),
            "{response}"
        );
        assert!(fs::read(&library).unwrap() == content);
    }
}

#[test]
fn the_moves_that_set_up_an_exercise_give_no_puzzles() {
    let game =
        |tag: &str| format!("[Ladya \"player=white rating=1200{tag}\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ng5 Qxg5 0-1\n");
    for (tag, puzzles) in [("", 1), (" line=5", 0)] {
        let (_folder, path) = file_with(game(tag).as_bytes());
        let response = Server::start(&path, &[]).response("POST /api/gather", &[], "");
        let gathered: Value = serde_json::from_str(response.lines().last().unwrap()).unwrap();
        assert_eq!(gathered["agenda"]["due"], puzzles, "{tag}");
    }
}
