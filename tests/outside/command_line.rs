//! Flags, commands and the standard streams.

use std::io::Write;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

use crate::support::{best_moves, code_paths, ladya, replies, run, text};

/// The search's fingerprint. A change that moves it needs a match to show that it is no loss.
const BENCH_NODES: &str = "1102724";

#[test]
fn bench_counts_the_recorded_nodes_on_every_code_path() {
    for path in code_paths() {
        let output = run(ladya(&["bench"]).env("LADYA_CODE_PATH", &path), "").stdout;
        assert!(text(&output).starts_with(&format!("code path: {path}\n")));
        let last: Vec<&str> = text(&output).lines().last().unwrap().split(' ').collect();
        assert_eq!([last[0], last[1], last[3]], [BENCH_NODES, "nodes", "nps"]);
    }
}

#[test]
fn bench_in_a_session_counts_as_on_the_command_line_whatever_the_options() {
    let total = |last: &str| last.split_once(" nodes ").unwrap().0.to_owned();
    let session = replies("setoption name Threads value 2\nsetoption name Skill Level value 1\nbench 3");
    let output = run(&mut ladya(&["bench", "3"]), "").stdout;
    assert_eq!(total(session.last().unwrap()), total(text(&output).lines().last().unwrap()));
}

fn genfens(command: &str) -> Vec<String> {
    let output = run(&mut ladya(&[command, "quit"]), "");
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout).lines().map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned()).collect()
}

#[test]
fn genfens_gives_playable_openings_that_depend_on_the_seed_alone() {
    for (extra, mode) in [("", CastlingMode::Standard), ("chess960 true", CastlingMode::Chess960)] {
        let with_seed = |seed: u64| genfens(&format!("genfens 6 seed {seed} book None {extra}"));
        let fens = with_seed(1);
        assert_eq!((fens.len(), &fens), (6, &with_seed(1)));
        assert!(with_seed(1 + (1 << 32)).iter().all(|other| !fens.contains(other)));
        for fen in fens {
            assert!(!fen.parse::<Fen>().unwrap().into_position::<Chess>(mode).unwrap().is_game_over());
        }
    }
}

#[test]
fn genfens_starts_from_a_book_however_lopsided() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("won games.epd");
    std::fs::write(&book, "4k3/8/8/8/8/8/8/3QK3 w - - id \"won\";\n").unwrap();
    let fens = genfens(&format!("genfens 2 seed 5 book {} plies 0", book.display()));
    assert_eq!(fens, ["4k3/8/8/8/8/8/8/3QK3 w - - 0 1"; 2]);
}

#[test]
fn genfens_reads_a_book_as_chess960_if_openbench_would() {
    let folder = tempfile::tempdir().unwrap();
    let from_book = |name| {
        let book = folder.path().join(name);
        std::fs::write(&book, "rk5r/8/8/8/8/8/8/RK5R w KQkq -\n").unwrap();
        genfens(&format!("genfens 1 seed 5 book {} plies 0", book.display())).concat()
    };
    assert_eq!(from_book("frc.epd"), "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1");
    assert_eq!(from_book("usual.epd"), "rk5r/8/8/8/8/8/8/RK5R w - - 0 1");
}

#[cfg(feature = "tune")]
#[test]
fn each_line_for_the_tuner_is_an_option_and_the_options_reach_the_search() {
    let output = |script: &str| text(&run(&mut ladya(&[]), script).stdout).to_owned();
    let options = output("uci\n");
    let inputs = run(&mut ladya(&["spsa"]), "").stdout;
    let mut scripts = [const { String::new() }; 3];
    // OpenBench splits in this way, and refuses an empty last line.
    for line in text(&inputs).split('\n') {
        let [name, "int", default, least, most, _, _] = line.split(", ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert!(options.contains(&format!("name {name} type spin default {default} min {least} max {most}\n")));
        for (script, value) in scripts.iter_mut().zip([default, least, most]) {
            *script += &format!("setoption name {name} value {value}\n");
        }
    }
    let nodes = |script: &str| {
        output(&format!("{script}bench 5\n")).lines().last().unwrap().split_once(" nodes ").unwrap().0.to_owned()
    };
    let untouched = nodes("");
    assert_eq!(scripts.map(|script| nodes(&script) == untouched), [true, false, false]);
}

/// The replies of the binary under a limit that the shell's `ulimit` sets.
#[cfg(target_os = "linux")]
pub fn replies_under(limit: &str, script: &str) -> Vec<String> {
    use std::process::{Command, Stdio};
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\""), env!("CARGO_BIN_EXE_ladya")]);
    let output = run(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), script);
    assert!(output.status.success(), "ulimit {limit}: {output:?}");
    text(&output.stdout).lines().map(str::to_owned).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_be_had_are_named_and_the_others_play() {
    for kilobytes in (150_000..300_000).step_by(25_000) {
        let script = "setoption name Threads value 64\ngo nodes 5000\nsetoption name Hash value 40\ngo nodes 5000\n";
        let session = replies_under(&format!("-v {kilobytes}"), script);
        assert!(session[0].contains("64 cannot be had"), "{session:?}");
        assert_eq!(best_moves(&session).len(), 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn hash_changes_where_there_is_no_room_for_both_tables() {
    let script = [300, 290, 310, 900].map(|size| format!("setoption name Hash value {size}\n")).concat();
    let session = replies_under("-v 500000", &format!("{script}go depth 1\n"));
    assert!(session[0].ends_with("900 MB of memory cannot be had, so the table stays at 310 MB"), "{session:?}");
    assert_eq!(best_moves(&session).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_log_file_that_blocks_holds_up_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut client = crate::support::Client::start(&[]);
    client.send(format!("setoption name Debug Log File value {}\nisready", pipe.display()));
    assert_eq!(client.next_line(), "readyok");
    // Now it opens, but nobody reads it.
    let _reader = std::fs::File::open(&pipe).unwrap();
    client.send(format!("{}isready", format!("# {}\n", "x".repeat(100_000)).repeat(50)));
    assert!(client.next_line().contains("Debug Log File is closed"));
    assert_eq!(client.next_line(), "readyok");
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
