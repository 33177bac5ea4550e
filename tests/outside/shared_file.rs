//! Several `ladya play` processes on one file.

use std::path::Path;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::play::{arguments, file_with, play, saved};
use crate::support::Client;

const ROUNDS: u64 = 100;
/// A first move tells whose game it is, and which. After any of them and any reply, `Nc3` is legal.
const FIRST_MOVES: [[&str; 3]; 4] = [["a3", "a4", "b3"], ["b4", "c4", "d3"], ["d4", "e3", "e4"], ["g3", "h3", "h4"]];

/// The words of each game's movetext, without the move numbers.
fn games(path: &Path) -> Vec<Vec<String>> {
    let words = |game: &str| {
        let movetext = game.lines().skip(1).filter(|line| !line.starts_with('['));
        movetext.flat_map(str::split_whitespace).filter(|word| !word.ends_with('.')).map(str::to_owned).collect()
    };
    saved(path).split("[Event ").skip(1).map(words).collect()
}

fn started(path: &Path) -> Client {
    let client = Client::start(&arguments(path));
    client.next_line();
    client
}

fn make_move(client: &mut Client, word: &str) {
    client.send(word);
    while !client.next_line().starts_with("You: ") {}
    while !client.next_line().starts_with("Ladya: ") {}
}

/// Plays and resigns three games of two moves. Returns how many moves were said back, and whether it was killed.
fn play_until_killed(mut client: Client, first_moves: [&str; 3], mut rng: ChaCha8Rng) -> (usize, bool) {
    client.send(first_moves.map(|first| format!("{first}\nNc3\nresign\nyes\n")).join("yes\n"));
    client.input = None;
    let is_killed = rng.random();
    let mut heard: Vec<String> = Vec::new();
    if is_killed {
        heard.extend(client.lines.iter().take(rng.random_range(0..20)));
        std::thread::sleep(Duration::from_micros(rng.random_range(0..3000)));
        client.process.kill().unwrap();
    }
    heard.extend(client.lines.iter());
    assert!(client.process.wait().unwrap().success() || is_killed);
    (heard.iter().filter(|line| line.starts_with("You: ")).count(), is_killed)
}

#[test]
fn four_processes_with_random_kills_lose_and_repeat_no_game() {
    let mut kills = 0;
    let mut kept = 0;
    for round in 0..ROUNDS {
        let (folder, path) = file_with(b"");
        // A file with a second name is written in place, and not renamed over.
        if round % 2 == 1 {
            std::fs::hard_link(&path, folder.path().join("link.pgn")).unwrap();
        }
        let mut rng = ChaCha8Rng::seed_from_u64(round);
        let clients = FIRST_MOVES.map(|first_moves| (started(&path), first_moves, rng.fork()));
        let ends = std::thread::scope(|scope| {
            let players =
                clients.map(|(client, moves, rng)| scope.spawn(move || play_until_killed(client, moves, rng)));
            // One more resumes whichever game is last just now, and answers in it if Ladya is to move.
            play(&path, &[], "");
            players.map(|player| player.join().unwrap())
        });

        let games = games(&path);
        let all = saved(&path);
        for (first_moves, (heard, is_killed)) in FIRST_MOVES.iter().zip(ends) {
            assert!(heard == 6 || is_killed);
            for (index, first) in first_moves.iter().enumerate() {
                let copies: Vec<_> = games.iter().filter(|game| game[0] == *first).collect();
                let heard_here = heard.saturating_sub(2 * index);
                assert!(copies.len() <= 1, "round {round}: {first} is repeated in {all}");
                assert!(copies.len() == 1 || heard_here == 0, "round {round}: {first} is lost from {all}");
                assert!(heard_here < 2 || copies[0][2] == "Nc3", "round {round}: {first} is cut in {all}");
                let is_finished = heard_here > 2 || !is_killed;
                assert!(!is_finished || copies[0][4..] == ["0-1"], "round {round}: {first} is not over in {all}");
            }
            kills += usize::from(is_killed && heard < 6);
        }
        assert!(games.iter().all(|game| ["*", "0-1"].contains(&game[game.len() - 1].as_str())), "{all}");
        kept += games.len();
    }
    println!("{kept} games were kept through {kills} kills in mid-play");
    assert!(kills > ROUNDS as usize / 2);
}

#[test]
fn two_that_resume_one_game_take_turns_at_it() {
    for before in [&b"[Event \"Club\"]\n\n1. e4 e5 *\n"[..], include_bytes!("../cases/pgn/released-3.pgn")] {
        let (_folder, path) = file_with(before);
        let mut clients = [started(&path), started(&path)];
        for words in [["a3", "h3"], ["Ra2", "Rh2"]] {
            clients.iter_mut().zip(words).for_each(|(client, word)| make_move(client, word));
        }
        let games = games(&path);
        let has = |word: &&str| games[0].iter().any(|known| known == word);
        assert!(games.len() == 1 && ["a3", "h3", "Ra2", "Rh2"].iter().all(has), "{games:?}");
    }
}

#[test]
fn one_whose_game_another_has_finished_is_told_so_and_adds_no_copy() {
    let (_folder, path) = file_with(b"");
    play(&path, &[], "e4\n");
    let mut slow = started(&path);
    play(&path, &[], "a3\nh3\nresign\nyes\n");
    let finished = saved(&path);
    slow.send("a3");
    while slow.next_line() != "You resigned, so I win." {}
    while !slow.next_line().starts_with("Shall we start a new game?") {}
    assert_eq!(saved(&path), finished);
}
