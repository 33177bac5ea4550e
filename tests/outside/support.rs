//! Ways to run the engine.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};

/// Only a hang takes this long. Speed is for the benchmarks to judge.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The replies of an in-process session to a whole script.
pub fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    ladya::uci::serve(Cursor::new(script.into()), &mut output, Default::default()).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

pub fn best_moves(replies: &[String]) -> Vec<&str> {
    replies.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

/// `LADYA_UNDER_TEST` names another binary to try, such as one for another platform behind its emulator.
pub fn ladya(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("LADYA_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_ladya").into()));
    command.args(arguments).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(command: &mut Command, input: &str) -> Output {
    let mut process = command.spawn().unwrap();
    // A process that refuses its arguments is gone before it reads.
    let _ = process.stdin.take().unwrap().write_all(input.as_bytes());
    process.wait_with_output().unwrap()
}

/// Those that this processor runs, as the refusal of any other lists them.
pub fn code_paths() -> Vec<String> {
    let refusal = run(ladya(&[]).env("LADYA_CODE_PATH", "abacus"), "");
    assert!(!refusal.status.success());
    let list = text(&refusal.stderr).strip_prefix("ladya: LADYA_CODE_PATH is abacus, but this processor runs only ");
    let paths: Vec<String> = list.unwrap().trim_end().split(", ").map(str::to_owned).collect();
    assert_eq!(paths.last().unwrap(), "portable");
    paths
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// The binary, with its input held open as by a chess program.
pub struct Client {
    pub process: Child,
    pub input: Option<ChildStdin>,
    pub lines: Receiver<String>,
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        let mut process = ladya(arguments).stderr(Stdio::inherit()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: process.stdin.take(), process, lines }
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn next_line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine fell silent")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
