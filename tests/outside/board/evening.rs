//! What goes wrong in a real evening: other accounts, Ctrl-C, restarts, a second process, and stray words.

use std::time::{Duration, Instant};

use super::*;

fn usual_game(clock: Value) -> Value {
    json!({ "opponent": { "level": 1 }, "color": "white", "clock": clock, "start": { "kind": "usual" } })
}

/// What the screen shows of Ladya's last answer.
fn remark(game: &Value) -> String {
    let is_shown = |line: &&Value| line["id"].as_u64() >= game["exchange"].as_u64() && line["kind"] == "answer";
    game["talk"].as_array().unwrap().iter().filter(is_shown).map(|line| line["text"].as_str().unwrap()).collect()
}

fn moves(game: &Value) -> String {
    Vec::from_iter(game["line"]["steps"].as_array().unwrap().iter().map(|step| step["san"].as_str().unwrap())).join(" ")
}

fn wait_for(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never came to hold");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn set_read_only(path: &Path, is_read_only: bool) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions).unwrap();
}

#[cfg(unix)]
impl Server {
    /// Presses Ctrl-C, and returns all that was printed on standard error.
    fn interrupt(mut self) -> String {
        let kill = format!("kill -INT {}", self.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let mut printed = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut printed).unwrap();
        printed
    }
}

#[test]
fn without_the_secret_nothing_is_read_or_done_and_a_restart_keeps_the_link() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let mut server = Server::start(&path, &[]);
    let root = std::mem::take(&mut server.root);
    for request in ["GET /", "GET /api/games.pgn", "POST /api/game"] {
        assert_eq!(status(&server.response(request, &[], r#"{"do": "resign"}"#)), 403, "{request}");
    }
    assert!(server.response("GET /", &[("Accept-Language", "ru-RU")], "").contains("Откройте"));
    assert_eq!(saved(&path), "1. e4 e5 *");
    assert_eq!(Server::start(&path, &[]).root, root);
}

#[test]
fn a_position_with_notes_outlasts_a_hint_and_a_new_game() {
    let study = "[FEN \"7k/8/8/8/8/8/R7/K7 w - - 0 1\"]\n\n{ Cut the king off. } *\n";
    let (_folder, path) = file_with(study.as_bytes());
    let server = Server::start(&path, &[]);
    assert!(server.command(json!({ "do": "hint" }))["hint"].is_object());
    server.new_game(usual_game(Value::Null));
    assert!(saved(&path).starts_with(study));
}

#[test]
fn a_game_is_saved_as_soon_as_its_file_can_be_written_again() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let server = Server::start(&path, &[]);
    set_read_only(&path, true);
    let game = server.command(json!({ "do": "resign" }));
    assert!(game["unsaved"]["cause"].as_str().unwrap().contains("read-only"));
    set_read_only(&path, false);
    server.wait_until(|game| game["unsaved"].is_null());
    assert!(saved(&path).contains("0-1"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_a_game_that_could_not_be_saved() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let server = Server::start(&path, &[]);
    set_read_only(&path, true);
    server.say("Nf3");
    server.command(json!({ "do": "resign" }));
    let printed = server.interrupt();
    assert!(printed.contains("read-only") && printed.contains("1. e4 e5 2. Nf3 0-1"), "{printed}");
}

/// To resume the first game of a long file with a second name is to move all the others, in place.
#[cfg(unix)]
#[test]
fn ctrl_c_in_the_middle_of_a_long_save_leaves_a_whole_file() {
    use std::os::unix::fs::FileExt;

    let first = "[Event \"First\"]\n\n1. e4 e5 *\n\n";
    let others = format!("[Event \"Club\"]\n\n1. d4 {{ {} }} 1-0\n\n", "note ".repeat(200_000)).repeat(25);
    let (folder, path) = file_with([first, &others].concat().as_bytes());
    fs::hard_link(&path, folder.path().join("link.pgn")).unwrap();
    let server = Server::start(&path, &[]);
    let key = server.ask("GET /api/games", "")["games"][1]["resume"].clone();
    assert!(!key.is_null());
    let file = fs::File::open(&path).unwrap();
    let _waiting = server.send("POST /api/game", &[], &json!({ "do": "resume", "key": key }).to_string());
    let began = Instant::now();
    let mut head = [0; 10];
    while file.read_exact_at(&mut head, 0).is_ok() && head != *b"[Event \"Cl" {
        assert!(began.elapsed() < PATIENCE);
    }
    server.interrupt();
    let after = saved(&path);
    assert!(after.strip_prefix(&others).is_some_and(|last| last.contains("1. e4 e5")), "the file is torn");
}

#[test]
fn moves_in_a_terminal_show_on_a_running_board_and_stay_one_game() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    play(&path, &[], "e4\na3\n");
    server.wait_until(|game| plies(game) == 4);
    assert_eq!(plies(&server.say("h3")), 5);
    assert_eq!(saved(&path).matches("[Event ").count(), 1);
}

#[test]
fn time_stays_spent_through_a_kill_and_a_flag_falls_with_no_page_open() {
    let (_folder, path) = file_with(b"");
    let server = Server::start(&path, &[]);
    server.new_game(usual_game(json!({ "seconds": 600, "increment": 0 })));
    server.say("e4");
    server.ask("POST /api/reply", "");
    let second_spent = regex_lite::Regex::new(r"clock=600\+0/5([0-8]|9[0-8])").unwrap();
    wait_for(|| second_spent.is_match(&saved(&path)));
    drop(server);
    let server = Server::start(&path, &[]);
    assert!(server.ask("GET /api/game", "")["clock"]["white"].as_u64() <= Some(599_000));

    server.new_game(usual_game(json!({ "seconds": 2, "increment": 0 })));
    server.say("e4");
    server.ask("POST /api/reply", "");
    wait_for(|| saved(&path).contains("time forfeit"));
}

#[test]
fn a_result_is_erased_only_after_a_yes() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let server = Server::start(&path, &[]);
    server.command(json!({ "do": "resign" }));
    assert!(server.command(json!({ "do": "takeBack" }))["ending"].is_object());
    for words in ["no", "oops", "no", "undo", "no", "take back"] {
        assert!(server.say(words)["ending"].is_object(), "{words}");
    }
    assert!(server.say("yes")["ending"].is_null());
}

#[test]
fn a_better_move_takes_the_place_of_one_that_the_tutor_holds() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let server = Server::start(&path, &[]);
    server.command(json!({ "do": "tutor", "on": true }));
    server.say("Ba6");
    drop(server);
    let server = Server::start(&path, &[]);
    assert!(server.ask("POST /api/reply", "")["warning"].is_object());
    let game = server.say("knight to f3");
    assert_eq!((moves(&game).as_str(), &game["awaitsReply"]), ("e4 e5 Nf3", &json!(true)));

    for (words, awaits_reply) in [("keep it", true), ("Пойти иначе", false)] {
        server.command(json!({ "do": "takeBack" }));
        server.say("Ba6");
        let game = server.say(words);
        assert!(game["warning"].is_null() && game["awaitsReply"] == awaits_reply, "{words}");
    }
    server.say("Ba6");
    assert_eq!([server.say("resign")["asksYesOrNo"].clone(), server.say("no")["asksYesOrNo"].clone()], [true, false]);
    server.say("hint");
    let game = server.say("play it");
    assert!(plies(&game) == 3 && !moves(&game).contains("Ba6"), "{}", moves(&game));
}

#[test]
fn with_the_pieces_in_sight_words_do_only_what_the_screen_shows_or_asks() {
    let (_folder, path) = file_with(b"");
    play(&path, &[], "quiz every move\n");
    let server = Server::start(&path, &[]);
    server.say("e4");
    let early = server.say("d4");
    assert_eq!((plies(&early), remark(&early).as_str()), (1, "It is my move, so that was not played."));
    assert!(!server.ask("POST /api/reply", "").to_string().contains("From memory"));
    assert!(remark(&server.say("exit")).contains("close the page"));
    server.command(json!({ "do": "resign" }));
    assert!(server.say("yes")["ending"].is_object());

    server.new_game(usual_game(Value::Null));
    assert_eq!(plies(&server.say("no")), 0);
}

#[test]
fn errors_and_openings_are_russian_on_the_russian_page() {
    let (_folder, path) = file_with(b"1. Nh3 e5 *");
    let server = Server::start(&path, &[]);
    let start = |start: Value| json!({ "do": "newGame", "setup": { "start": start } }).to_string();
    let mut texts = Vec::from_iter(
        [
            ("game", start(json!({ "kind": "fen", "fen": "8/8/8/8/8/8/8/8 w" }))),
            ("game", start(json!({ "kind": "fen", "fen": "?" }))),
            ("game", start(json!({ "kind": "chess960", "number": 960 }))),
            ("game", json!({ "do": "move", "uci": "e1e3", "ply": 2 }).to_string()),
            ("review", "1. e4 e5 2. Ke3 *".to_owned()),
            ("upload", "PK\x03\x04 and so on".to_owned()),
        ]
        .map(|(route, body)| server.response(&format!("POST /api/{route}?lang=ru"), &[], &body))
        .map(|response| response.split_once("\r\n\r\n").unwrap().1.replace("refusal", "")),
    );
    texts.push(server.ask("GET /api/game?lang=ru", "")["opening"].to_string());
    texts.push(server.ask("GET /api/menu?lang=ru", "")["openings"].to_string());
    assert!(texts[4].contains("'Ke3' — невозможный ход") && texts[5].contains("архив ZIP"), "{texts:?}");
    let english_word = regex_lite::Regex::new("[a-z]{3}").unwrap();
    for text in texts {
        assert!(text.len() > 10 && !english_word.is_match(&text), "{text}");
    }
}

#[test]
fn the_files_of_release_83ca50c_open_whole() {
    let (_folder, path) = file_with(include_bytes!("../../cases/stored-83ca50c/games.pgn"));
    let retries = include_str!("../../cases/stored-83ca50c/games.retries.json").replace("2027-01-02", "2020-01-01");
    fs::write(path.with_extension("retries.json"), retries).unwrap();
    let server = Server::start(&path, &[]);
    let game = server.ask("GET /api/game", "");
    assert_eq!(moves(&game), "d4 e6 c4 c5");
    let kept =
        json!([game["clock"]["white"], game["clock"]["black"], game["tutor"], game["follows"], game["opponent"]]);
    assert_eq!(kept, json!([303_996, 298_386, true, true, { "rating": 760 }]));
    let gathered = server.ask("POST /api/gather?lang=ru", "");
    assert_eq!(json!([gathered["gamesLeft"], gathered["agenda"]["due"]]), json!([0, 2]));
    assert_eq!(gathered["agenda"]["next"]["puzzle"]["source"], "Вы – Ладья 749");
}
