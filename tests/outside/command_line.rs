//! Flags, commands and the standard streams.

use std::io::Write;

use crate::support::{best_moves, ladya, replies, run, text};

/// The search's fingerprint. A change that moves it needs a match to show that it is no loss.
const BENCH_NODES: &str = "2102497";

#[test]
fn bench_counts_the_recorded_nodes_on_the_vector_and_the_portable_path() {
    for portable in ["", "1"] {
        let output = run(ladya(&["bench"]).env("LADYA_PORTABLE", portable), "").stdout;
        assert!(portable.is_empty() || text(&output).starts_with("code path: portable"));
        let last: Vec<&str> = text(&output).lines().last().unwrap().split(' ').collect();
        assert_eq!([last[0], last[1], last[3]], [BENCH_NODES, "nodes", "nps"]);
    }
}

#[test]
fn perft_counts_from_the_command_line_and_in_a_session() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert!(text(&run(&mut ladya(&["perft", "3", "--fen", kiwipete]), "").stdout).ends_with("Nodes searched: 97862\n"));
    let session = replies("go perft 4");
    assert!(session.contains(&"e2e4: 13160".to_owned()));
    assert_eq!(session.last().unwrap(), "Nodes searched: 197281");
}

#[test]
fn flags_are_the_options_starting_values() {
    let output = run(&mut ladya(&["--skill=2", "--seed", "7"]), "uci\nposition startpos moves e2e4 d7d5\ngo\n");
    for wanted in ["Skill Level type spin default 2 min 1 max 20", "Seed type spin default 7", "bestmove e4d5"] {
        assert!(text(&output.stdout).contains(wanted), "{wanted}");
    }
    assert_eq!(text(&output.stderr), "");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [(&["--skill", "21"][..], "21"), (&["perft", "1", "--fen", "8/8/8/8/8/8/8/K7 w"], "king")]
    {
        let output = run(&mut ladya(arguments), "");
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn logs_go_to_standard_error_when_asked_for() {
    let output = run(ladya(&[]).env("RUST_LOG", "debug"), "isready\n");
    assert_eq!(text(&output.stdout), "readyok\n");
    assert!(text(&output.stderr).contains("isready"));
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut process = ladya(&[]).spawn().unwrap();
    drop(process.stdout.take());
    let mut input = process.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_log_file_has_both_sides_of_the_conversation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("the value of a log.txt");
    replies(format!("setoption name Debug Log File value {}\nisready", path.display()));
    assert_eq!(std::fs::read_to_string(path).unwrap(), ">> isready\n<< readyok\n");
}

#[test]
fn d_and_eval_describe_the_position() {
    let session = replies("position fen 4k3/8/8/8/8/8/8/3QK3 b\nd\neval");
    assert!(session.contains(&"Fen: 4k3/8/8/8/8/8/8/3QK3 b - - 0 1".to_owned()));
    assert!(session.last().unwrap().starts_with("Final evaluation +"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_had_is_named_and_play_goes_on() {
    let session = replies("setoption name Hash value 1048576\ngo depth 3");
    assert!(session[0].contains("stays at 16 MB"), "{session:?}");
    assert_eq!(best_moves(&session).len(), 1);
}

#[test]
fn the_example_scripts_run_without_a_complaint() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/examples")).unwrap() {
        let script = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let session = replies(script.as_str());
        assert_eq!(best_moves(&session).len(), script.lines().filter(|line| line.starts_with("go")).count());
        assert!(!session.iter().any(|line| line.contains("(none)") || line.contains("unknown")), "{session:?}");
    }
}
