//! `ladya play` and its file of games.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{Client, ladya, run, text};

pub fn file_with(content: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, content).unwrap();
    (folder, path)
}

pub fn arguments(path: &Path) -> Vec<&str> {
    vec!["play", "--lang", "en", "--seed", "1", "--pgn", path.to_str().unwrap()]
}

pub fn play(path: &Path, more: &[&str], input: &str) -> String {
    let output = run(ladya(&arguments(path)).args(more), input);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    text(&output.stdout).to_owned()
}

pub fn saved(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

#[test]
fn a_game_resumes_with_its_level_and_finished_games_are_kept() {
    let (_folder, path) = file_with(b"");
    play(&path, &["--skill", "1"], "e4\n");
    let second_visit = play(&path, &[], "knight f3\nresign\nyes\n");
    assert!(second_visit.contains("level 1") && second_visit.contains("White: pawn from e2 to e4"), "{second_visit}");
    let first_game = saved(&path);
    assert!(first_game.contains("2. Nf3") && first_game.ends_with(" 0-1\n"), "{first_game}");
    let third_visit = play(&path, &[], "d4\nwhat is on d4\nc3\ntake back\nresign\nyes\nyes\na3\n");
    assert!(
        third_visit.contains("You lasted 1 move without a peek or an illegal move. Your best is 2."),
        "{third_visit}"
    );
    let all = saved(&path);
    assert!(all.starts_with(&first_game) && all.matches("[Event ").count() == 3 && !all.contains("2. c3"), "{all}");
}

#[test]
fn a_game_that_is_returned_to_stays_one_game_and_resumes_and_so_do_brief_replies() {
    let (_folder, path) = file_with(b"");
    play(&path, &[], "be brief\ne4\nnew game\nno\nd4\nnew game as black\nno\n");
    assert!(play(&path, &[], "knight f3\n").contains("You: knight f3."));
    let all = saved(&path);
    assert!(all.matches("2. d4").count() == 1 && all.contains("3. Nf3"), "{all}");
}

#[test]
fn a_move_that_was_said_back_survives_a_kill() {
    let (_folder, path) = file_with(b"");
    let mut client = Client::start(&arguments(&path));
    client.send("e4");
    while !client.next_line().starts_with("You: ") {}
    drop(client);
    assert!(play(&path, &[], "what is on e4\n").contains("There is a white pawn on e4."));
}

const FOREIGN: &[u8] = b"\xef\xbb\xbf[Event \"Old [club] game\"]\r\n[White \"Ren\xe9\"]\r\n[Result \"*\"]\r\n\r\n\
    1.e4 {best [%clk 1:00:00] by test} e5 2. Nf3 (2. f4 exf4 (2... d5)) Nc6 $1 3. Bc4!? Bc5 ; Italian\r\n4. 0-0 4...Nf6 *\r\n{after}";

#[test]
fn another_programs_game_goes_on_in_place_with_all_its_text() {
    let (_folder, path) = file_with(FOREIGN);
    assert!(play(&path, &[], "where is my king\n").contains("White king on g1."));
    assert_eq!(fs::read(&path).unwrap(), FOREIGN);
    play(&path, &[], "d3\n");
    play(&path, &[], "Kh1\n");
    let bytes = fs::read(&path).unwrap();
    let all = saved(&path);
    assert!(bytes.starts_with(b"\xef\xbb\xbf[Event \"Old [club] game\"]\r\n[White \"Ren\xe9\"]"));
    for kept in
        ["{best [%clk 1:00:00] by test}", "(2. f4 exf4 (2... d5))", "; Italian\r\n4. 0-0", "{after}", "5. d3", "6. Kh1"]
    {
        assert_eq!(all.matches(kept).count(), 1, "{kept} in {all}");
    }
}

#[test]
fn taking_back_another_programs_moves_leaves_its_game_whole() {
    let (_folder, path) = file_with(FOREIGN);
    play(&path, &[], "take back\nd3\n");
    assert!(fs::read(&path).unwrap().starts_with(FOREIGN));
    assert!(saved(&path).contains("3. Bc4 Bc5 4. d3"));
}

#[test]
fn what_another_program_saves_meanwhile_is_kept() {
    let (_folder, path) = file_with(b"");
    let mut client = Client::start(&arguments(&path));
    client.next_line();
    fs::write(&path, FOREIGN).unwrap();
    client.send("a3");
    while !client.next_line().starts_with("Ladya: ") {}
    assert!(fs::read(&path).unwrap().starts_with(FOREIGN) && saved(&path).contains("1. a3"));
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_cause_and_left_alone() {
    for (content, cause) in [
        (&b"1. e4 e5\n2. Ke3 *"[..], "line 2: 'Ke3' is not a legal move"),
        (b"1. e4 {never closed", "comment that is not closed"),
        (b"Dear diary", "'Dear diary'"),
        (b"1\0.\0", "not text"),
        (b"[Variant \"Atomic\"]\n\n1. e4 *", "variant"),
    ] {
        let (_folder, path) = file_with(content);
        let output = run(&mut ladya(&arguments(&path)), "d4\n");
        let error = text(&output.stderr);
        assert!(!output.status.success() && error.contains("games.pgn") && error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

#[test]
fn with_a_fen_the_player_has_the_side_to_move() {
    let (_folder, path) = file_with(b"");
    let answer = play(&path, &["--fen", "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30"], "rook a1\n");
    assert!(answer.contains("You are Black") && answer.contains("checkmate"), "{answer}");
    assert!(saved(&path).ends_with("\n\n30... Ra1# 0-1\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_and_the_file_come_from_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    let output =
        run(ladya(&["play"]).env_clear().env("LANG", "ru_RU.UTF-8").env("XDG_STATE_HOME", folder.path()), "е4\n");
    assert!(text(&output.stdout).contains("Вы: пешка с e2 на e4."));
    assert!(saved(&folder.path().join("ladya/games.pgn")).contains("1. e4"));
}
