//! The scripted conversations in tests/cases, against the real binary. Their time limits are left out.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use regex_lite::{Captures, Regex};

use crate::support::{Client, PATIENCE};

fn is_chatter(line: &str) -> bool {
    ["info", "id ", "option "].iter().any(|start| line.starts_with(start))
}

fn expand(text: &str) -> Vec<u8> {
    let repeat = Regex::new(r"\{(\d+)\*([^}]*)\}").unwrap();
    let text = repeat.replace_all(text, |found: &Captures| found[2].repeat(found[1].parse().unwrap()));
    let mut pieces = text.split(r"\x");
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    bytes
}

fn expect(client: &Client, pattern: &str) {
    let wanted = Regex::new(&format!("^(?:{pattern})")).unwrap();
    loop {
        let line = client.next_line();
        if wanted.is_match(&line) {
            return;
        }
        assert!(is_chatter(&line), "expected {pattern}, got {line}");
    }
}

/// Lets only chatter pass, and tells why the wait ended.
fn only_chatter(client: &Client, time: Duration) -> RecvTimeoutError {
    let deadline = Instant::now() + time;
    loop {
        match client.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => assert!(is_chatter(&line), "expected nothing, got {line}"),
            Err(why) => return why,
        }
    }
}

fn play(level: &str, steps: &[&str]) {
    let mut client = Client::start(&[]);
    if level != "raw" {
        client.send(format!("setoption name Skill Level value {level}"));
    }
    for step in steps {
        match step.split_once(' ').unwrap_or((step, "")) {
            (">", text) => client.send(expand(text)),
            ("quiet", seconds) => {
                let time = Duration::from_secs_f64(seconds.parse().unwrap());
                assert_eq!(only_chatter(&client, time), RecvTimeoutError::Timeout);
            }
            ("eof", _) => client.input = None,
            ("exit", _) => {
                assert_eq!(only_chatter(&client, PATIENCE), RecvTimeoutError::Disconnected);
                return assert!(client.process.wait().unwrap().success());
            }
            (verb, pattern) if verb.starts_with('<') => expect(&client, pattern),
            _ => panic!("unknown step {step}"),
        }
    }
    client.send("isready");
    expect(&client, "readyok");
}

fn play_all(cases: &str) {
    for case in cases.split("\n## ").skip(1) {
        let lines: Vec<&str> = case.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let (name, levels) = lines[0].split_once(" @ ").unwrap_or((lines[0], "1 2 10 20"));
        for level in levels.split(' ') {
            println!("{name} (level {level})");
            play(level, &lines[1..]);
        }
    }
}

#[test]
fn basic_conversations() {
    play_all(include_str!("../cases/uci.txt"));
}

#[test]
fn further_conversations() {
    play_all(include_str!("../cases/uci_more.txt"));
}

#[test]
fn conversations_on_long_searches_and_tools() {
    play_all(include_str!("../cases/uci_resources.txt"));
}
