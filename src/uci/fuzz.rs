//! The fuzzer's way into the UCI reader: a session's steps on one thread, with every search cut short.

use shakmaty::Position;

use super::command::{self, Command};
use super::go::Go;
use super::state::State;
use super::{Startup, options, reply};
use crate::lines::Lines;
use crate::search::Signals;

/// `Hash` and `Threads` would use up the fuzzer's memory and cores, and the others would let it open any file.
const OPTIONS_LEFT_ALONE: [&str; 7] =
    ["Hash", "Threads", "Follow File", "Imitate File", "SyzygyPath", "BookFile", "Debug Log File"];
const NODES: u64 = 100;

/// Reads any bytes as a script, and panics if a `go` gets an illegal line or no move where there is one.
pub fn script(bytes: &[u8]) {
    let mut client = std::io::sink();
    let mut lines = Lines::new(bytes);
    let startup = Startup { seed: 1, ..Startup::default() };
    let mut state = State::new(&mut client, startup, std::sync::mpsc::channel().0).unwrap();
    options::set(&mut state, "Hash", "1").unwrap();
    while let Some(line) = lines.read().unwrap() {
        match command::parse(&line) {
            Some(Command::SetOption { name, value })
                if !OPTIONS_LEFT_ALONE.iter().any(|option| option.eq_ignore_ascii_case(&name)) =>
            {
                options::set(&mut state, &name, &value).unwrap()
            }
            Some(Command::Position(words)) => state.set_position(words).unwrap(),
            Some(Command::Display) => state.show(reply::diagram).unwrap(),
            Some(Command::Eval) => state.show(reply::evaluation).unwrap(),
            Some(Command::Policy) => state.show_policy().unwrap(),
            Some(Command::Go(go)) => search(&state, *go),
            _ => {}
        }
    }
}

fn search(state: &State, mut go: Go) {
    let Some(game) = &state.game else { return };
    let mut limits = go.resolve(game, state.overhead).0;
    limits.nodes = Some(NODES);
    let signals = Signals::starting_now();
    signals.stop();
    let report = state.engine.thinker().think(&state.engine.settings, game, &limits, &signals, &mut |_| {});
    assert_eq!(reply::info_lines(&report, &state.style()).count(), report.lines.len());
    assert_eq!(report.best_move().is_none(), game.position().legal_moves().is_empty());
    for line in &report.lines {
        let mut game = (**game).clone();
        line.moves.iter().for_each(|&played| game.play(game.checked(played).expect("an illegal move")));
    }
}

#[test]
fn the_fuzzers_checks_hold_for_the_written_conversations() {
    let sent = include_str!("../../tests/cases/uci.txt").lines().filter_map(|line| line.strip_prefix("> "));
    script(sent.collect::<Vec<_>>().join("\n").as_bytes());
}
